import csv
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.games.game import Game
from bot.games.names import name_key, new_name
from bot.games.score import Format, Score
from bot.sheets.writing import write_csv
from tests.sheets.files import read_sheet

AWKWARD = [
    *(
        "=1+1",
        "-x",
        "+1",
        "@everyone",
        "'quoted",
        "007",
        "A & B",
        "Jo, L",
        "Mei Lin",
        "retired",
        "1/2",
        "翔太",
    ),
    *(
        "-",
        "0",
        "n/a",
        "BYE",
        "Total",
        "date",
        "score",
        "a1",
        "21-15",
        '"',
        "a;b;c",
        "May 1",
        "TRUE",
        "#REF!",
    ),
]
WON = Score(21, 15, Format.usual(21))


def legal(text):
    try:
        return new_name(text)
    except UserError:
        return "Ann"


@st.composite
def logs(draw):
    name = st.sampled_from(AWKWARD) | st.text(max_size=32).map(legal)
    people = draw(st.lists(name, min_size=4, max_size=6, unique_by=name_key))
    games = []
    for _ in range(draw(st.integers(1, 5))):
        four, size = draw(st.permutations(people)), draw(st.integers(1, 2))
        rules = Format(draw(st.integers(7, 50)), draw(st.booleans()), draw(st.none() | st.integers(50, 99)))
        starts = draw(st.integers(-9, 6)), draw(st.integers(-9, 0))
        points = (
            draw(st.integers(7, 99) | st.just(rules.target)),
            draw(st.integers(0, 99) | st.integers(0, 5)),
        )
        score = Score(*points, rules, *starts, "finished" if rules.finishes(*points) else "timed")
        score = draw(
            st.sampled_from([score, score, Score.bare(rules), Score(10, 8, rules, ending="tiebreak")])
        )
        day = draw(st.none() | st.dates())
        games.append(Game(tuple(four[:size]), tuple(four[2 : 2 + size]), score, day))
    return games


@given(logs())
@settings(max_examples=150, deadline=None, derandomize=True)
def test_an_export_reads_back_exactly(games):
    sheet = read_sheet(write_csv(games))
    assert (sheet.games, sheet.skipped, sheet.doubts) == (games, [], [])


@pytest.mark.parametrize("name", [*AWKWARD, "Aさん"])
def test_awkward_names_survive(name):
    games = [Game((name,), ("Winner",), WON), Game(("Result", name), ("Points", "Team"), WON)]
    assert read_sheet(write_csv(games)).games == games


def test_the_bytes():
    assert write_csv([Game(("翔太",), ("Jo, L",), WON, date(2026, 11, 6))]).decode() == (
        "\ufeffdate,a1,a2,b1,b2,score_a,score_b,target,setting,cap,start_a,start_b,timed\r\n"
        '2026-11-06,翔太,,"Jo, L",,21,15,21,yes,30,0,0,no\r\n'
    )


@pytest.mark.parametrize("name", ["=1+1", "-x", "+1", "@everyone", "007", "1/2", "May 1", "true"])
def test_names_stay_text(name):
    rows = list(csv.reader(write_csv([Game((name,), ("p01",), WON)]).decode().splitlines()))
    assert rows[1][1:4] == [f"'{name}", "", "p01"]


def test_a_row_added_by_hand_needs_no_rules():
    sheet = read_sheet(write_csv([Game(("Ann",), ("Bo",), WON)]) + b",Ann,,Bo,,15,9")
    assert sheet.games[1].score == Score(15, 9, Format.usual(15))


def test_an_empty_export():
    with pytest.raises(UserError, match="holds no games"):
        read_sheet(write_csv([]))


@pytest.mark.parametrize(
    ("cells", "reason"),
    [("91,10,21,yes,30", "to 21 cannot end 91-10"), ("21,10,2,yes,", "to 2 cannot end 21-10")],
)
def test_a_score_that_its_own_rules_forbid_is_skipped(cells, reason):
    sheet = read_sheet(write_csv([Game(("Ann",), ("Bo",), WON)]) + f",Ann,,Bo,,{cells},0,0,no".encode())
    assert len(sheet.games) == 1 and sheet.skipped == [("Row 3", f"A game {reason}.")]


def test_an_export_is_never_doubted():
    games = [
        Game((a,), (b,), Score(2, 1, WON.format, ending="timed")) for a, b in ["AB", "CD", ("E*", "F")]
    ] * 4
    sheet = read_sheet(write_csv(games))
    assert (sheet.games, sheet.doubts) == (games, [])
