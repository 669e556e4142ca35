from datetime import date, time, timedelta

import pytest

from cogs.sheets.show import no_games
from tests.sheets.files import read_sheet

HEADER = "Date,Team A,Team B,Score,Winner,Notes"
GOOD = "2026-11-06,Ann & Bo,Cy & Dev,21-15,A,"


@pytest.mark.parametrize("position", [0, 1, 3])
@pytest.mark.parametrize(
    ("row", "reason"),
    [
        ("2026-11-06,Ann,Bo,0-0,,", "0-0"),
        ("2026-11-06,Ann,Bo,,,", "no score"),
        ("2026-11-06,Ann,Bo,forfeit,A,", "not played out"),
        ("2026-11-06,Ann,Bo,11-5 ret.,A,", "not played out"),
        ("2026-11-06,Ann,Bo,11-5,A,Bo retired", "not played out"),
        ("2026-11-06,Ann,Bo,21-0,A,walkover", "not played out"),
        ("2026-11-06,Ann,BYE,21-0,A,", "not a player"),
        ("2026-11-06,Ann,#REF!,21-3,A,", "not a player"),
        ("2026-11-06,Ann & ?,Cy & Dev,21-3,A,", "not a player"),
        ("2026-11-06,Ann,Cy & Dev,21-15,A,", "1 against 2"),
        ("2026-11-06,Ann & Bo,ann & Dev,21-15,A,", "Ann is named twice"),
        ("2026-11-06,Ann,Bo,21-15,Bo,", "does not agree"),
        ("2026-11-06,Ann,Bo,21-15,Cy,", "neither side"),
        ("2026-11-06,Ann,Bo,210-15,A,", "not a possible score"),
        ("2026-11-06,Ann,Bo,21-Sep,A,", "into the date"),
        ("2026-11-06,Ann,Bo,11月9日,A,", "into the date"),
        ("2026-11-06,Ann,Bo,2026-11-09,A,", "into the date"),
        ("2026-11-06,Ann,Bo,46335,A,", "not a score"),
        ("2026-11-06,Ann,Bo &,21-15,A,", "not a player"),
        (f"2026-11-06,Ann,{'x' * 33},21-15,A,", "at most 32"),
        ("Total,,,63-45,,", "totals"),
        ("hall closed,,,,,", "No players"),
    ],
)
def test_an_odd_row_is_reported_by_number(row, reason, position):
    rows = [GOOD] * 3
    rows.insert(position, row)
    sheet = read_sheet("\n".join(["Our club", "", HEADER, *rows]).encode())
    assert len(sheet.games) == 3
    [(place, why)] = sheet.skipped
    assert place == f"Row {4 + position}"
    assert reason in why


def test_the_first_row_of_a_file_without_a_header_is_not_taken_for_one():
    sheet = read_sheet(b"Ann,Bo,retired\nAnn,Cy,21-3\nBo,Cy,21-9")
    assert [place for place, _why in sheet.skipped] == ["Row 1"]


def test_repeated_headers_and_unused_numbered_rows_are_passed_over():
    sheet = read_sheet(b"No,P1,P2,Score\n1,Ann,Bo,21-3\nNo,P1,P2,Score\n2,Ann,Bo,21-3\n3,,,\n4,,,")
    assert (len(sheet.games), sheet.skipped) == (2, [])


def test_a_forfeit_column():
    sheet = read_sheet(b"P1,P2,Score,Forfeit\nAnn,Bo,21-3,no\nAnn,Bo,21-0,yes\nAnn,Bo,21-0,")
    assert [place for place, _why in sheet.skipped] == ["Row 3"]


def test_one_spelling_for_each_player():
    sheet = read_sheet("P1,P2,Score\nタロウさん,mei  lin,21-3\nＭei Lin,たろう,21-4".encode())
    assert [game.players for game in sheet.games] == [("タロウ", "mei lin"), ("mei lin", "タロウ")]


@pytest.mark.parametrize("nobody", ["", "-", "n/a", "0", "None"])
def test_ways_to_write_no_partner(nobody):
    sheet = read_sheet(f"a1,a2,b1,b2,score\nAnn,Bo,Cy,Dev,21-3\nAnn,{nobody},Cy,{nobody},21-4".encode())
    assert sheet.games[1].players == ("Ann", "Cy")


def test_scores_that_a_workbook_keeps_as_times_and_dates(workbook):
    scores = [time(21, 15), timedelta(hours=24, minutes=22), time(9, 21), date(2026, 9, 21), "21-19"]
    sheet = read_sheet(workbook({"Games": [[], ["P1", "P2", "Score"], *(["Ann", "Bo", s] for s in scores)]}))
    assert [(game.score.a, game.score.b) for game in sheet.games] == [(21, 15), (24, 22), (9, 21), (21, 19)]
    assert [place for place, _why in sheet.skipped] == ["Row 6"]


def test_a_file_with_only_odd_rows_gives_the_first_reason():
    said = no_games(read_sheet(b"P1,P2,Score\nAnn,Bo,11-Sep\nAnn,Bo,11-Aug"))
    assert "no games in that file. Row 2: The spreadsheet has turned the score into the date" in said


def test_one_sheet_an_evening(workbook):
    header = ["Team 1", "Team 2", "Score"]
    first = [header, ["Ann", "Bo", "21-1"], ["Ann", "Cy", "21-2"]]
    sheets = {
        "Table": [["Player", "Played", "Won", "Points"], ["Ann", 3, 3, 63], ["Bo", 2, 0, 4]],
        "13.11.2026": [header, ["Ann", "Bo", "21-3"], ["Ann", "Bo", "0-0"]],
        "6 Nov 2026": first,
        "6 Nov 2026 (2)": first,
    }
    sheet = read_sheet(workbook(sheets))
    assert [(game.day.day, game.score.b) for game in sheet.games] == [(6, 1), (6, 2), (13, 3)]
    assert [place for place, _why in sheet.skipped] == ["Row 3 of “13.11.2026”"]
    assert (sheet.notes, sheet.doubts) == ([], [])


def test_progress_rises_to_the_number_of_rows():
    heard = []
    read_sheet("\n".join([HEADER, *[GOOD] * 4500]).encode(), progress=lambda *rows: heard.append(rows))
    assert heard == [(2000, 4500), (4000, 4500), (4500, 4500)]
