from datetime import date

import pytest

from bot.errors import UserError
from bot.games.days import read_day


@pytest.mark.parametrize(
    "typed",
    [
        "2026-12-27",
        "2026/12/27",
        "27.12.2026",
        "12/27/26",
        "27 Dec",
        "December 27th, 2026",
        "12月27日",
        "Sunday",
        "6 days ago",
    ],
)
def test_date_spellings_agree(typed):
    assert read_day(typed, date(2027, 1, 2)) == date(2026, 12, 27)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("03/04/2026", "could be"),
        ("2027-01-03", "future"),
        ("2026-02-30", "not a date"),
        ("2026-13-01", "not a date"),
    ],
)
def test_doubtful_dates_are_refused(typed, cause):
    with pytest.raises(UserError, match=cause):
        read_day(typed, date(2027, 1, 2))
