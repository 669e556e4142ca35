"""What is certain is mended and said. What is not is asked, and each answer settles it."""

import pytest

from tests.sheets.files import doubts, played, read_sheet

LOG = ["Pia,Raj,21-4", "Raj,Olu,21-17", "Olu,Pia,9-21", "Mei,Pia,21-12"]
ONCE = ["Pia 21-4 Raj", "Raj 21-17 Olu", "Olu 9-21 Pia", "Mei 21-12 Pia"]
FOUR = "P1,P2,Score\n" + "\n".join(LOG)
PEOPLE = ["AB CD", "AC BD", "AD BC", "BE AC", "CE AD", "DE AB", "AE BC"]


def answered(data, label):
    [doubt] = read_sheet(data).doubts
    sheet = read_sheet(data, **doubt.answers[label])
    assert not sheet.doubts
    return sheet


def test_a_score_column_for_each_side_gives_each_set_once():
    sheet = read_sheet("Us;Them;Our result;Their result\nPia/Raj;Olu/Mei;6-2 3-6 7-6(4);2-6 6-3 6-7(4)")
    assert (
        played(sheet) == [f"Pia+Raj {score} Olu+Mei" for score in ("6-2", "3-6", "7-6")] and not sheet.doubts
    )


def test_margins_that_cancel_are_doubted_whoever_named_the_columns():
    text = "P1,P2,X,Y\nPia,Raj,21-4,4-21\nRaj,Olu,21-17,17-21\nOlu,Pia,9-21,21-9"
    assert "their own reverse" in doubts(read_sheet(text, columns=("a", "b", "score", "score")))


def test_names_run_together_are_doubles_where_partners_change():
    kanji = str.maketrans("ABCDE", "森原関辻東")
    text = "休み,組,,,\n" + "\n".join(
        f"堀,{g[:2]},21,{n},{g[3:]}".translate(kanji) for n, g in enumerate(PEOPLE)
    )
    sheet = read_sheet(text)
    assert (played(sheet)[:2], sheet.doubts, sheet.skipped) == (
        ["森+原 21-0 関+辻", "森+関 21-1 原+辻"],
        [],
        [],
    )
    assert played(read_sheet(text, pairs=False))[0] == "森原 21-0 関辻"


def test_too_few_games_to_tell_pairs_from_names():
    text = "P1,P2,Score\nPia Raj,Olu Mei,21-4\nPia Olu,Kim Lee,21-9"
    assert doubts(read_sheet(text)) == "Is “Pia Raj” two partners, or one name?"
    assert played(answered(text, "Two partners"))[1] == "Pia+Olu 21-9 Kim+Lee"
    assert played(answered(text, "One name"))[1] == "Pia Olu 21-9 Kim Lee"


def test_a_tiny_table_beside_the_real_one(workbook):
    games = [line.split(",") for line in FOUR.splitlines()]
    labels = workbook({"Log": games, "Odds": [["Red", "Blue", "Score"], ["Elo before", "Elo after", "21-9"]]})
    sheet = read_sheet(labels)
    assert (played(sheet), sheet.doubts) == (ONCE, [])
    assert sheet.notes == []
    real = workbook({"Log": games, "Final": [["Red", "Blue", "Score"], ["Pia", "Raj", "21-9"]]})
    assert "“Final” may hold games too, but are left out" in doubts(read_sheet(real))
    assert played(read_sheet(real, sheet="*")) == [*ONCE, "Pia 21-9 Raj"]
    assert played(read_sheet(real, sheet="final")) == ["Pia 21-9 Raj"]


def test_a_log_pasted_again_counts_once_if_its_times_repeat():
    rows = [f"2026-02-03T18:{10 + n}:07,{row}" for n, row in enumerate(LOG)]
    text = "\n".join(["When,P1,P2,Score", *rows * 3, f"2026-02-03T19:00:00,{LOG[0]}"])
    sheet = read_sheet(text)
    assert (played(sheet), sheet.doubts) == ([*ONCE, ONCE[0]], [])
    assert sheet.notes == ["Rows that repeat others, time and all, count once: 8, first Row 6."]
    assert len(read_sheet(text, repeats=True).games) == 13


def test_an_evenings_starting_time_proves_no_repeat():
    sheet = read_sheet(
        "\n".join(["When,P1,P2,Score", *(f"2026-02-03 19:00,{row}" for row in [*LOG, LOG[3]])])
    )
    assert (len(sheet.games), sheet.doubts, sheet.notes) == (5, [], [])


@pytest.mark.parametrize(
    "rows",
    [
        LOG * 2,
        [
            "Pia,Raj,21-4",
            "Raj,Pia,4-21",
            "Raj,Olu,21-17",
            "Olu,Raj,17-21",
            LOG[2],
            "Pia,Olu,21-9",
            LOG[3],
            "Pia,Mei,12-21",
        ],
    ],
)
def test_repeats_without_times_are_asked_about(rows):
    text = "\n".join(["P1,P2,Score", *rows])
    assert played(answered(text, "Count them once")) == ONCE
    assert len(answered(text, "They are all games").games) == 8


def test_only_the_losers_score():
    text = "Winner,Loser,Score\nPia,Raj,4\nOlu,Pia,9\nRaj,Olu,0"
    assert played(answered(text, "Games to 10")) == ["Pia 10-4 Raj", "Olu 10-9 Pia", "Raj 10-0 Olu"]
    long = read_sheet(
        "P1,P2,Winner,Loser's points\nPia,Raj,Raj,20\nOlu,Pia,Olu,29\nRaj,Olu,Raj,19", length=21
    )
    assert played(long) == ["Pia 20-22 Raj", "Olu 30-29 Pia", "Raj 21-19 Olu"]


@pytest.mark.parametrize(
    "text",
    [
        "P1,P2,Winner\nPia,Raj,Pia\nOlu,Pia,Pia",
        "P1,P2,Loser\nPia,Raj,Raj\nOlu,Pia,Olu",
        "Home,Away,Result\nPia,Raj,H\nOlu,Pia,A",
        "P1,P2,Result\nPia,Raj,W\nOlu,Pia,L",
        "P1,P2,Score A,Score B\nPia,Raj,W,L\nOlu,Pia,L,W",
    ],
)
def test_only_the_winner(text):
    sheet = read_sheet(text)
    assert (played(sheet), sheet.doubts) == (["Pia 1-0 Raj", "Olu 0-1 Pia"], [])
    assert {game.score.ending for game in sheet.games} == {"unscored"}


def test_a_tally_of_games_is_not_taken_for_points():
    sheet = answered("P1,P2,Score\nPia,Raj,2-1\nOlu,Pia,0-2", "Games won: count only the winner")
    assert played(sheet) == ["Pia 1-0 Raj", "Olu 0-1 Pia"] and sheet.games[0].score.ending == "unscored"


def test_names_only_in_the_header():
    sheet = read_sheet("No,Pia's score,Raj's score,Olu's score\n1,21,8,\n2,,15,21")
    assert played(sheet) == ["Pia 21-8 Raj", "Raj 15-21 Olu"] and "only in the header" in doubts(sheet)


@pytest.mark.parametrize(
    ("text", "doubt"),
    [
        (FOUR.replace("Mei", "Mei (1412)"), "“Mei (1412)” does not look like one player"),
        ("P1,P2,Score\n" + "".join(f"x{n},y{n},21-{n}\n" for n in range(6)), "appears only once"),
        (
            "P1,P2,Score\nPia,Raj,21-4\nOlu,Mei,\nRaj,Olu,21-5\nPia,Mei,\nOlu,Pia,21-6\nRaj,Mei,",
            "Many rows are skipped",
        ),
        ("P1,P2,Score\nPia,Raj,17-4\nRaj,Olu,8-13\nOlu,Pia,19-6\nPia,Olu,9-12", "not finished games"),
        ("P1,P2,Score,,P1,P2,Score\nPia,Raj,21-15,,Olu,Mei,21-9", "side by side"),
        (
            "Opponent,Gym,Score\nPia,North,21-4\nRaj,South,9-21\nOlu,North,21-5\nPia,South,21-6",
            "Column 2 may not hold players",
        ),
        (
            "P1,P2,Voittaja,Score\nPia,Raj,Raj,21-4\nRaj,Olu,Raj,21-9\nOlu,Pia,Pia,21-5",
            "1. Raj beat Pia 21-4\n2. Pia beat Raj 21-4",
        ),
        ("P1,,P2,Score\nPia,beat,Raj,21-4\nRaj,lost to,Olu,21-9\nOlu,beat,Pia,21-5", "2. Raj beat Pia 21-4"),
        ("Winner,Loser,Tulos\nPia,Raj,4\nRaj,Pia,9", "1. Pia beat Raj 21-4\n2. Pia beat Raj"),
        ("P1,Kaveri,P2,Score\nPia,Olu,Raj,21-4\nOlu,Raj,Pia,21-5", "is not used, but it holds"),
    ],
)
def test_odd_results_are_doubted(text, doubt):
    assert doubt in doubts(read_sheet(text))


@pytest.mark.parametrize(
    ("encoding", "names"), [("cp1251", ("Олег", "Мария")), ("gb18030", ("张伟", "李娜"))]
)
def test_garbled_names_are_doubted_and_the_encoding_can_be_told(encoding, names):
    data = "P1,P2,Score\n{},{},21-3\n".format(*names).encode(encoding)
    assert "encoding may be wrong" in doubts(read_sheet(data))
    sheet = read_sheet(data, encoding=encoding)
    assert (sheet.games[0].players, sheet.doubts) == (names, [])


def test_a_told_length():
    sheet = read_sheet("P1,P2,Score\nPia,Raj,15-4\nRaj,Olu,21-19", length=21)
    assert [(game.score.format.target, game.score.ending) for game in sheet.games] == [
        (21, "timed"),
        (21, "finished"),
    ]


def test_a_few_pairs_run_together_with_capitals_are_asked_about():
    text = "P1,P2,Score\nPiaRaj,OluMei,21-4\nKimLou,AdaSol,21-17\nPiaRaj,AdaSol,9-21"
    assert played(answered(text, "Two partners"))[0] == "Pia+Raj 21-4 Olu+Mei"
