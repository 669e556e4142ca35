from datetime import date

import pytest

from bot.errors import UserError
from cogs.sheets import read as sheets
from tests.sheets.files import doubts, played, read_sheet


def test_typed_lines_go_through_the_notation():
    sheet = read_sheet(
        "Thursday\nPia Raj vs Olu Mei 21-15, 18-21\n!result Pia Olu beat Raj Mei\n\n"
        "13 Nov 2026\nRaj and Olu lost to Pia and Kim 21-9\nwhat a night\nme Raj 21-3"
    )
    assert played(sheet) == [
        "Pia+Raj 21-15 Olu+Mei",
        "Pia+Raj 18-21 Olu+Mei",
        "Pia+Olu 1-0 Raj+Mei",
        "Raj+Olu 9-21 Pia+Kim",
    ]
    assert [game.day for game in sheet.games] == [None, None, None, date(2026, 11, 13)]
    assert ([place for place, _why in sheet.skipped], sheet.doubts) == (["Row 7", "Row 8"], [])


def test_a_chats_export():
    sheet = read_sheet(
        "[13/11/2026, 19:05:01] Tom King: Pia Raj 11-4\n[13/11/2026, 19:20:44] Mei: Raj Mei 9-11"
    )
    assert (played(sheet), sheet.length, sheet.doubts) == (["Pia 11-4 Raj", "Raj 9-11 Mei"], 11, [])
    assert {game.day for game in sheet.games} == {date(2026, 11, 13)}


def test_full_names_are_not_taken_for_pairs_unasked():
    text = "Raj Patel vs Lucy Wong 21-16\nLucy Wong vs Tom King 21-3"
    assert "Is “Raj Patel” two partners" in doubts(read_sheet(text))
    assert played(read_sheet(text, pairs=False)) == ["Raj Patel 21-16 Lucy Wong", "Lucy Wong 21-3 Tom King"]


def test_a_line_with_two_readings_is_doubted():
    assert "Row 2: Which side won" in doubts(read_sheet("Pia Raj 21-3\nPia vs Raj w/o\nRaj Olu 21-9"))


def test_the_limit_on_lines():
    with pytest.raises(UserError, match="at most 2,000 lines"):
        read_sheet("Pia Raj 21-3\n" * (sheets.MOST_LINES + 1))
