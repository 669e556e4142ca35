import pytest

from bot.ratings.methods import METHODS
from tests.ratings.typed_log import typed_log


@pytest.mark.parametrize(
    ("games", "expected"),
    [
        ("A B 21-15", [5 / 8, 3 / 8]),
        ("A B 21-0", [5 / 8, 3 / 8]),
        ("A B 21-15, A B 9-9", [7 / 12, 5 / 12]),
        ("AB CD 21-15", [7 / 12, 7 / 12, 5 / 12, 5 / 12]),
    ],
)
def test_by_hand(games, expected):
    assert METHODS["colley"].rate(typed_log(games)) == pytest.approx(expected)
