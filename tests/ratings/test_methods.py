from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.games.game import Game
from bot.games.score import Format, Score
from bot.ratings import colley
from bot.ratings.log import NOBODY, log_of
from bot.ratings.methods import BLENDS, METHODS, evaluate, find
from bot.ratings.simulation import simulate
from tests.ratings.clubs import winners_only
from tests.ratings.typed_log import typed_log

EVERY = list({method.name: method for method in (*METHODS.values(), *BLENDS)}.values())
every_method = pytest.mark.parametrize("method", EVERY, ids=lambda method: method.name)
few = settings(max_examples=8)
seeds = st.integers(0, 1000)


@st.composite
def logs(draw):
    players, games, singles = draw(st.integers(4, 9)), draw(st.integers(1, 16)), draw(st.floats(0, 1))
    log = simulate(players, games, seed=draw(seeds), singles=singles).log
    decided = np.abs(log.margins) > 2
    log = replace(log, margins=log.margins * decided, outcomes=log.outcomes * decided)
    return winners_only(log, np.arange(games) % 5 == 2)


def close(expected):
    return pytest.approx(expected, abs=1e-4)


def rolled(log):
    """By method, margins then chances. The methods share one replay, as they do in an evaluation."""
    return np.array([(each.margins, each.chances) for each in evaluate(log, EVERY)])


@few
@given(log=logs(), seed=seeds)
def test_renaming_players_and_adding_idle_ones_changes_nothing(log, seed):
    to = np.random.default_rng(seed).permutation(log.players + 3)
    renamed = replace(log, sides=np.append(to, NOBODY)[log.sides], levels=np.zeros(len(to)))
    played = np.flatnonzero(log.played)
    for method, one, other in zip(EVERY, rolled(renamed), rolled(log), strict=True):
        assert method.rate(renamed)[to[played]] == close(method.rate(log)[played]), method.name
        assert one == close(other), method.name


@few
@given(log=logs(), seed=seeds)
def test_swapping_sides_keeps_ratings_and_mirrors_forecasts(log, seed):
    sign = np.random.default_rng(seed).choice([-1, 1], len(log))
    sides = np.where(sign[:, None] < 0, log.sides[:, [2, 3, 0, 1]], log.sides)
    swapped = replace(log, sides=sides, margins=log.margins * sign, outcomes=log.outcomes * sign)
    for method, mirrored, (margins, chances) in zip(EVERY, rolled(swapped), rolled(log), strict=True):
        assert method.rate(swapped) == close(method.rate(log)), method.name
        assert mirrored == close(np.array([margins * sign, 0.5 + (chances - 0.5) * sign])), method.name


def assert_blind_to_later_games(methods, log, cut):
    """Neither game `cut`'s own result, nor any later game or player, reaches the forecasts up to it."""
    other = simulate(log.players + 5, len(log), seed=cut + 1).log
    number = np.arange(len(log))
    changed = replace(
        log,
        sides=np.where(number[:, None] > cut, other.sides, log.sides),
        margins=np.where(number >= cut, other.margins, log.margins),
        outcomes=np.where(number >= cut, other.outcomes, log.outcomes),
        scored=np.where(number >= cut, other.scored, log.scored),
        levels=other.levels,
    )
    whole, *others = (
        np.array([(each.margins[: cut + 1], each.chances[: cut + 1]) for each in evaluate(version, methods)])
        for version in (log, log[: cut + 1], changed)
    )
    for forecasts in others:
        np.testing.assert_allclose(forecasts, whole, atol=1e-6)


@few
@given(log=logs(), seed=seeds)
def test_forecasts_use_earlier_games_only(log, seed):
    assert_blind_to_later_games(EVERY, log, seed % len(log))


def test_forecasts_use_earlier_games_only_between_refits_too():
    assert_blind_to_later_games(list(METHODS.values()), simulate(60, 300, newcomers=10).log, 251)


@every_method
@pytest.mark.parametrize(
    "games",
    [
        "",
        "AB CD 21-15",
        "AB CD 9-9, AC BD 9-9, A B 9-9",
        "A B 21-15, B C 21-15, C A 21-15",
        "AB CD 21-15, EF GH 21-11, X Y 21-0",
        ",".join(["A B 21-0, AC BD 21-0"] * 15),
    ],
    ids=["empty", "one game", "ties", "constant ratings", "separate groups", "unbeaten"],
)
def test_awkward_logs_give_finite_values(method, games):
    log = typed_log(games)
    log = replace(log, levels=np.zeros(log.players + 1))
    ratings, (margins, chances) = method.rate(log), method.rolling(log)
    assert (len(ratings), len(margins), len(chances)) == (log.players, len(log), len(log))
    assert np.isfinite([*ratings, *margins]).all()
    assert ((chances > 0) & (chances < 1)).all()


@every_method
def test_four_games_are_ranked(method):
    a, b, c, d = method.rate(typed_log("AB CD 21-10, AC BD 21-13, AD BC 21-19, B D 21-12"))
    assert a > d
    assert max(b, c) > d


@every_method
def test_partners_with_one_record_tie_exactly(method):
    ratings = method.rate(typed_log("AB CD 21-15, AB CE 21-12, DE AB 21-18, C E 21-7, AB CD 21-19"))
    assert ratings[0] == ratings[1]


def after_a_head_start():
    """Bob started on 6 and won 21-19, though Ann won 19 rallies to his 15."""
    return log_of([Game(("Ann",), ("Bob",), Score(19, 21, Format.usual(21), start_b=6))], 21)[0]


@pytest.mark.parametrize(
    ("name", "first"), [("elo", 1), ("colley", 1), ("pagerank", 1), ("classic", 0), ("adaptive", 0)]
)
def test_wins_follow_the_scoreboard_and_points_the_rallies(name, first):
    assert METHODS[name].rate(after_a_head_start()).argmax() == first


def test_a_forecast_of_a_handicapped_game_is_judged_by_the_rallies():
    log = replace(after_a_head_start(), levels=np.array([3.0, -3]))
    assert evaluate(log, [METHODS["adaptive"]])[0].accuracy.winners_called == 1


def test_winners_alone_put_a_club_in_order():
    club = simulate(8, 200, spread=4)
    log = winners_only(club.log, club.log.scored)
    for evaluation in evaluate(log, list(METHODS.values())):
        assert np.corrcoef(evaluation.method.rate(log), club.truth())[0, 1] > 0.8
        assert evaluation.accuracy.information > 0.05 and evaluation.accuracy.scored == 0


def test_only_two_methods_can_drive_a_table():
    assert [method.name for method in EVERY if method.fit] == ["adaptive", "classic"]


def test_evaluation_shares_work_and_reports_steady_progress(monkeypatch):
    log, methods, steps = simulate(8, 150).log, list(METHODS.values()), []
    alone = [method.rolling(log) for method in methods]
    solved, equations = [], colley.equations
    monkeypatch.setattr(colley, "equations", lambda *args: solved.append(args) or equations(*args))
    evaluations = evaluate(log, methods, lambda done, total: steps.append(done / total))
    assert len(solved) == len(log)
    assert steps == sorted(steps)
    assert steps[-1] == 1
    for evaluation, forecasts in zip(evaluations, alone, strict=True):
        np.testing.assert_allclose((evaluation.margins, evaluation.chances), forecasts)
        assert evaluation.accuracy.information > 0


def test_five_equal_players_are_too_little_to_judge():
    evaluations = evaluate(simulate(5, 150, spread=0).log, list(METHODS.values()))
    assert all(evaluation.accuracy.too_little for evaluation in evaluations)


@pytest.mark.parametrize(
    ("words", "name"),
    [
        ("Massey", "classic"),
        (" OFFENSE ", "offence"),
        ("defense", "defence"),
        ("Ｅｌｏ", "elo"),
        ("page rank", "pagerank"),
        ("blend margins z-score", "blend"),
        ("blend pagerank", "blend z-score pagerank"),
        ("blend PageRank voting", "blend z-score pagerank"),
        ("Box Cox blend", "blend box-cox margins"),
        ("blend weighted mean, Yeo–Johnson", "blend yeo-johnson weighted"),
        ("logistic regression blend boxcox", "blend box-cox logistic"),
        ("blend zscore average", "blend z-score mean"),
    ],
)
def test_names(words, name):
    assert find(words).name == name


@every_method
def test_a_method_is_found_by_its_own_name(method):
    assert find(method.name).name == method.name


@pytest.mark.parametrize(
    ("words", "choice"),
    [
        ("", "colley"),
        ("glicko", "colley"),
        ("elo colley", "pagerank"),
        ("box-cox", "blend"),
        ("blend elo", "yeo-johnson"),
        ("blend mean logistic", "weighted"),
        ("blend box-cox z-score", "yeo-johnson"),
    ],
)
def test_other_words_get_the_choices(words, choice):
    with pytest.raises(UserError, match=choice):
        find(words)
