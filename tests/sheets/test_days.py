from datetime import date

import pytest

from tests.sheets.files import doubts, read_sheet


def read(*days, **options):
    rows = (f"{day};Ann;Bo;21-{n}" for n, day in enumerate(days))
    return read_sheet("\n".join(["Date;P1;P2;Score", *rows]).encode(), **options)


def days(sheet):
    return [game.day and f"{game.day:%y%m%d}" for game in sheet.games]


@pytest.mark.parametrize(
    "text",
    [
        "2026-11-13",
        "2026/11/13 19:05",
        "2026.11.13",
        "13/11/2026",
        "11/13/26",
        "13.11.26",
        "13-11-2026 7:05 PM",
        "13 Nov 2026",
        "13-Nov-26",
        "Friday 13th November 2026",
        "Nov 13, 2026",
        "Fri Nov 13 19:05:00 GMT 2026",
        "2026年11月13日(金)",
        "令和8年11月13日",
        "R8.11.13",
        "２０２６／１１／１３",
        "20261113",
        "46339",
        "46339.8",
        "1794596700",
        "1794596700000",
        "2026-11-13T23:30:00-05:00",
        "13. 11. 2026",
    ],
)
def test_spellings(text):
    assert read(text).games[0].day == date(2026, 11, 13)


def test_one_date_settles_the_order_for_the_whole_file():
    assert days(read("06/11/2026", "13/11/2026")) == ["261106", "261113"]
    assert days(read("06/11/2026", "11/13/2026")) == ["260611", "261113"]
    assert not read("06/11/2026", "11/13/2026").doubts


def test_the_organisers_word_outranks_one_odd_date():
    sheet = read("06/11/2026", "11/13/2026", day_first=True)
    assert days(sheet) == ["261106", None] and "Row 3: “11/13/2026” is not a whole date" in sheet.notes[0]


def test_a_file_that_cannot_tell_is_asked_about():
    assert "come first in “06/11/2026”" in doubts(read("05/05/2026", "06/11/2026"))
    assert days(read("06/11/2026", day_first=True)) == ["261106"]
    assert days(read("06/11/2026", day_first=False)) == ["260611"]
    assert days(read("05/05/2026")) == ["260505"]


def test_a_file_that_shows_both_orders():
    mixed = "06/11/2026", "13/11/2026", "11/20/2026"
    assert "the day or the month" in doubts(read(*mixed))
    assert days(read(*mixed, day_first=True)) == ["261106", "261113", None]


def test_a_date_on_each_evenings_first_row_only():
    assert days(read("2026-11-06", "", "", "2026-11-13", "")) == ["261106"] * 3 + ["261113"] * 2
    assert days(read("2026-11-06", "2026-11-06", "〃")) == ["261106"] * 3


def test_a_missing_date_among_full_ones_stays_missing():
    assert days(read("", "2026-11-06", "2026-11-06", "", "2026-11-13")) == [
        None,
        "261106",
        "261106",
        None,
        "261113",
    ]


def test_a_skipped_row_still_dates_its_evening():
    text = "Date,P1,P2,Score\n2026-11-06,Ann,Bo,21-1\n,Ann,Bo,21-2\n2026-11-13,Ann,Bo,0-0\n,Ann,Bo,21-3"
    assert days(read_sheet(text.encode())) == ["261106", "261106", "261113"]


@pytest.mark.parametrize(
    "text",
    [
        "P1,P2,Score\nFriday 6 Nov 2026\nAnn,Bo,21-1\nAnn,Bo,21-2\n13/11/2026\nAnn,Bo,21-3",
        "Club night 6 Nov 2026\nP1,P2,Score\nAnn,Bo,21-1\nAnn,Bo,21-2\nClub night 13 Nov\nP1,P2,Score\nAnn,Bo,21-3",
        "2026-11-06\nAnn,Bo,21-1\nAnn,Bo,21-2\n\n2026-11-13\nAnn,Bo,21-3",
        "2026-11-06,P1,P2,Score\n,Ann,Bo,21-1\n,Ann,Bo,21-2\n2026-11-13,P1,P2,Score\n,Ann,Bo,21-3",
        "Date,P1,P2,Score\n2026-11-06,,,\n,Ann,Bo,21-1\n,Ann,Bo,21-2\n2026-11-13,,,\n,Ann,Bo,21-3",
        "Date,P1,P2,Score\n2026-11-13,Ann,Bo,21-3\n2026-11-06,Ann,Bo,21-1\n,Ann,Bo,21-2",
        "Date,P1,P2,Score\n2026-11-13,Ann,Bo,21-3\n2026-11-06,Ann,Bo,21-2\n2026-11-06,Ann,Bo,21-1",
        "2026年度\n日付,選手1,選手2,スコア\n11/6,Ann,Bo,21-1\n11/6,Ann,Bo,21-2\n11/13,Ann,Bo,21-3",
    ],
)
def test_date_rows_and_newest_first(text):
    sheet = read_sheet(text.encode())
    assert [(game.day, game.score.b) for game in sheet.games] == [
        (date(2026, 11, 6), 1),
        (date(2026, 11, 6), 2),
        (date(2026, 11, 13), 3),
    ]
    assert sheet.skipped == []


def test_one_evening_newest_first():
    assert [game.score.b for game in read("2026-11-06 20:10", "2026-11-06 19:50").games] == [1, 0]


def test_dates_without_a_year():
    assert days(read("18 Dec 2026", "8 Jan", "15/1")) == ["261218", "270108", "270115"]
    unknown = read("18 Dec", "8 Jan")
    assert days(unknown) == [None, None]
    assert "“18 Dec” is not a whole date" in unknown.notes[0]


@pytest.mark.parametrize("title", ["Exported 2027-01-02", "Results Nov 2026", "Season 2026-27", "Courts 1-4"])
def test_a_title_that_is_not_the_day_of_play(title):
    assert days(read_sheet(f"{title}\nP1,P2,Score\nAnn,Bo,21-1".encode())) == [None]


def test_a_column_of_unreadable_dates_is_shown_as_unused():
    sheet = read("week one", "week two")
    assert (days(sheet), sheet.layouts[0][1].roles[0]) == ([None, None], "skip")


@pytest.mark.parametrize("text", ["2025-??-??", "2026-02-30", "last week", "1026-11-06"])
def test_a_game_whose_date_cannot_be_read_is_kept_undated(text):
    sheet = read("2026-11-06", "2026-11-06", text, "2026-11-13")
    assert (days(sheet), sheet.skipped, sheet.doubts) == (["261106", "261106", None, "261113"], [], [])
    assert sheet.notes == [f"Row 4: “{text}” is not a whole date. Games with such dates are kept, undated."]


def test_a_date_in_the_future_is_doubted_and_never_stored():
    sheet = read("2026-11-06", "2062-11-06", "2026-11-13", today=date(2026, 11, 13))
    assert days(sheet) == ["261106", None, "261113"] and "Row 3: 2062-11-06 is in the future" in doubts(sheet)


def test_rows_out_of_time_order():
    sheet = read(
        "2026-11-06 19:30", "2026-11-13 19:00", "2026-11-06 19:05", "2026-11-13 20:10", "2026-11-20 9:00"
    )
    assert [game.score.b for game in sheet.games] == [2, 0, 1, 3, 4]
