"""Tallies, results without a score, forfeits, sets, odd scores and corrections."""

from datetime import date

import pytest

from bot.errors import UserError
from bot.games.game import Game
from bot.games.score import Format, Score
from bot.notation.grammar.results import read_correction
from tests.notation.club import SINGLE, TO_21, Club, labels

TENNIS = Club("Ann|Bob", format=Format(6, cap=7))
WIN, LOSS = "1-0(unscored)", "0-1(unscored)"


@pytest.mark.parametrize(
    ("typed", "games"),
    [
        ("Ann beat Bob 2-1 (21-15, 18-21, 21-19)", "21-15 18-21 21-19"),
        ("Ann lost to Bob 2-1 (15-21, 21-18, 19-21)", "15-21 21-18 19-21"),
        ("Ann lost to Bob 21-15 18-21 21-19 (2-1)", "15-21 21-18 19-21"),
        ("Ann beat Bob in 3, 21-15 15-21 21-19", "21-15 15-21 21-19"),
        ("Ann Bob 2-1", f"{LOSS} {WIN} {WIN}"),
        ("Ann lost to Bob 2 games to 0", f"{LOSS} {LOSS}"),
        ("Ann beat Bob", WIN),
        ("Ann lost to Bob", LOSS),
        ("Ann beat Bob w/o", "1-0(walkover)"),
        ("Ann w/o Bob", "1-0(walkover)"),
        ("Ann v Bob walkover to Bob", "0-1(walkover)"),
        ("Ann Bob 21-15 5-3 ret", "21-15 1-0(retired)"),
        ("Ann beat Bob 15-21 3-5 ret", "15-21 1-0(retired)"),
        ("Ann v Bob 21-15 11-5 Ann retired", "21-15 0-1(retired)"),
        ("Ann v Bob (ret) 15-21", "15-21 1-0(retired)"),
        ("Ann Bob 14-11 timed", "14-11(timed)"),
        ("Ann Bob 2-1 timed", "2-1(timed)"),
    ],
)
def test_results_as_people_say_them(typed, games):
    assert SINGLE.stores(typed) == f"Ann / Bob {games}"


def test_several_results_without_a_score():
    assert SINGLE.stores("Ann beat Bob, Chloe beat Dev") == f"Ann / Bob {WIN}; Chloe / Dev {WIN}"
    assert SINGLE.stores("Ann, Bob beat Chloe, Dev") == f"Ann,Bob / Chloe,Dev {WIN}"


@pytest.mark.parametrize("typed", ["Ann will beat Bob", "did Ann beat Bob", "Ann beat Bob?"])
def test_talk_is_not_taken_for_a_result_without_a_score(typed):
    assert SINGLE.asks(typed)


@pytest.mark.parametrize(
    ("typed", "games"),
    [
        ("Ann Bob w/o", ["1-0(walkover)", "0-1(walkover)"]),
        ("Ann Bob 15-21 3-5 ret", ["15-21 1-0(retired)", "15-21 0-1(retired)"]),
        ("Ann Bob 0-2 (21-15 21-3)", ["21-15 21-3", "15-21 3-21"]),
    ],
)
def test_who_won_is_asked_when_the_line_does_not_say(typed, games):
    assert SINGLE.asks(typed) == [f"Ann / Bob {game}" for game in games]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Ann Bob 2-0 (21-15, 18-21, 21-19)", "does not fit"),
        ("Ann Bob 21-0 w/o", "no score"),
    ],
)
def test_results_that_contradict_themselves(typed, cause):
    with pytest.raises(UserError, match=cause):
        SINGLE.report(typed)


@pytest.mark.parametrize(
    ("typed", "sets"),
    [
        ("7-6(4) 6-2", "7-6 6-2"),
        ("6-1 4-6 10-8", "6-1 4-6 10-8(tiebreak)"),
        ("6-1, 6-7 (5-7), [9-11]", "6-1 6-7 9-11(tiebreak)"),
        ("6-1 4-6 1-0(8)", "6-1 4-6 1-0(tiebreak)"),
        ("6/4 7/5", "6-4 7-5"),
        ("6-4 2-1 ret", "6-4 1-0(retired)"),
    ],
)
def test_sets(typed, sets):
    assert TENNIS.stores(f"Ann Bob {typed}") == f"Ann / Bob {sets}"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ann Bob vs Chloe Dev +6 21-20", "Ann,Bob / Chloe,Dev+6 21-20"),
        ("Ann-5 vs Bob+9 21-18", "Ann-5 / Bob+9 21-18"),
        ("Ann+6 lost to Bob 21-19", "Ann+6 / Bob 19-21"),
        ("Ann v Bob 21-19 Bob started on 6", "Ann / Bob+6 21-19"),
    ],
)
def test_head_starts(typed, meant):
    assert SINGLE.stores(typed) == meant


def test_all_odd_scores_of_a_report_are_one_short_question():
    readings = SINGLE.report("Ann Bob 15-10 15-8\nChloe Dev 15-3")
    assert labels(readings) == ["A game to 15", "A timed game"]
    assert SINGLE.asked(readings)[0] == "Ann / Bob 15-10(to 15) 15-8(to 15); Chloe / Dev 15-3(to 15)"


def test_another_length_is_asked_about_once_a_day():
    club = Club("Ann|Bob", lengths=lambda day: {15: 1} if day == date(2027, 1, 8) else {})
    assert club.stores("Ann Bob 15-10") == "Ann / Bob 15-10(to 15)"
    assert club.asks("Ann Bob 15-10 yesterday") and club.asks("Ann Bob 21-20")


EDITED = Club("Ann|Bob|Chloe|Beat")
OLD = Game((1,), (2,), Score(15, 21, TO_21, start_a=4), date(2027, 1, 1))


def test_a_correction_that_would_turn_the_winner_is_asked_about_whatever_the_players_are_called():
    assert labels(read_correction("15-21", EDITED.context, OLD)) == ["Bob won", "Ann won"]


def test_another_day_for_a_game_without_a_score():
    old = Game((1,), (2,), Score.bare(TO_21))
    assert EDITED.taken(read_correction("today", EDITED.context, old)) == f"Ann / Bob {WIN}"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Ann Bob 21-15\nAnn Bob 21-9", "one game"), ("oops", "as it should be"), ("", "as it should be")],
)
def test_a_correction_is_one_game(typed, cause):
    with pytest.raises(UserError, match=cause):
        read_correction(typed, EDITED.context, OLD)
