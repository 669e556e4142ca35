import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.ratings import classic, massey
from bot.ratings.log import NOBODY, Log
from bot.ratings.methods import METHODS
from bot.ratings.replay import Replay
from bot.ratings.simulation import simulate
from tests.ratings.clubs import winners_only
from tests.ratings.typed_log import typed_log

# Duke, Miami, UNC, UVA and VT in 2005, from Langville and Meyer's "Who's #1?".
PAIRS = np.array([(0, 1), (0, 2), (0, 3), (0, 4), (1, 2), (1, 3), (1, 4), (2, 3), (4, 2), (4, 3)])
SCORES = np.array(
    [(7, 52), (21, 24), (7, 38), (0, 45), (34, 16), (25, 17), (27, 7), (7, 5), (30, 3), (52, 14)]
)
FIVE_TEAMS = Log(
    sides=np.insert(PAIRS, [1, 2], NOBODY, axis=1),
    margins=SCORES @ [1.0, -1.0],
    targets=np.full(10, 21),
    days=np.zeros(10, int),
    length=21,
    levels=np.zeros(5),
    scored=np.ones(10, bool),
    outcomes=np.sign(SCORES @ [1.0, -1.0]),
)


def test_five_teams_by_massey_and_colley():
    expected = [-24.8, 18.2, -8.0, -3.4, 18.0]
    assert METHODS["classic"].rate(FIVE_TEAMS) == pytest.approx(expected)
    expected = [0.2143, 0.7857, 0.5, 0.3571, 0.6429]
    assert METHODS["colley"].rate(FIVE_TEAMS) == pytest.approx(expected, abs=5e-5)


def test_five_teams_offence_and_defence_on_raw_scores(monkeypatch):
    monkeypatch.setattr(massey, "scaled_totals", lambda log: SCORES.sum(axis=1))
    # The book has no baseline, so its average team holds half of the average score.
    average = SCORES.mean() / 2
    expected = [1.975, 21.975, 1.375, 7.8417, 20.7083]
    assert METHODS["offence"].rate(FIVE_TEAMS) + average == pytest.approx(expected, abs=5e-5)
    expected = [-26.775, -3.775, -9.375, -11.2417, -2.7083]
    assert METHODS["defence"].rate(FIVE_TEAMS) - average == pytest.approx(expected, abs=5e-5)


def test_offence_and_defence_equal_a_direct_fit_of_every_score():
    log = simulate(7, 80, singles=0.4).log
    rows, scored = [], []
    for (a1, a2, b1, b2), margin in zip(log.sides, log.margins, strict=True):
        for own, other, lead in ([a1, a2], [b1, b2], margin), ([b1, b2], [a1, a2], -margin):
            seats = [np.isin(range(7), side) * 1.0 for side in (own, other)]
            rows.append([*seats[0], *-seats[1], a2 == NOBODY, a2 != NOBODY])
            scored.append(21 + min(lead, 0))
    solution = np.linalg.lstsq(np.array(rows), scored)[0]
    offence, defence = METHODS["offence"].rate(log), METHODS["defence"].rate(log)
    assert offence == pytest.approx(solution[:7] - solution[:7].mean(), abs=1e-5)
    assert defence == pytest.approx(solution[7:14] - solution[7:14].mean(), abs=1e-5)
    assert offence + defence == pytest.approx(METHODS["classic"].rate(log), abs=1e-5)


def test_a_game_without_a_score_moves_offence_and_defence_alike():
    singles = winners_only(typed_log("A B 21-3, B C 21-19, A C 21-0"), np.arange(3) == 2)
    openness = [
        METHODS["offence"].rate(part) - METHODS["defence"].rate(part) for part in (singles, singles[:2])
    ]
    assert openness[0] == pytest.approx(openness[1], abs=1e-5)


def test_partners_who_never_split_tie_exactly():
    log = typed_log("AB CD 21-15, EF GH 21-11")
    # Margins 6 and 10 give points of ±1.5 and ±2.5; totals 36 and 32 give openness of +0.5 and -0.5.
    assert METHODS["offence"].rate(log).tolist() == [1, 1, -0.5, -0.5, 1, 1, -1.5, -1.5]
    assert METHODS["defence"].rate(log).tolist() == [0.5, 0.5, -1, -1, 1.5, 1.5, -1, -1]


@given(players=st.integers(4, 40), games=st.integers(1, 80), singles=st.sampled_from([0, 0.3, 1]))
def test_points_are_classics_however_sparse_the_club(players, games, singles):
    log = simulate(players, games, singles=singles).log
    assert METHODS["classic"].rate(log) == pytest.approx(classic.fit(log).points, abs=1e-6)


def test_a_long_ladder_with_very_uneven_activity_is_solved():
    rungs = np.repeat(np.arange(200), np.arange(200) % 7 * 50 + 1)
    sides = np.insert(np.column_stack([rungs, rungs + 1]), [1, 2], NOBODY, axis=1)
    log = Log(
        sides,
        np.full(len(rungs), 1.4),
        rungs * 0 + 21,
        rungs * 0,
        21,
        np.zeros(201),
        rungs >= 0,
        np.ones(len(rungs)),
    )
    assert METHODS["classic"].rate(log) == pytest.approx(np.linspace(140, -140, 201), abs=1e-5)
    assert METHODS["offence"].rate(log) == pytest.approx(np.linspace(70, -70, 201), abs=1e-5)


@pytest.mark.parametrize("history", [classic.history, massey.offence, massey.defence])
def test_ratings_along_the_way_are_those_of_the_shorter_logs(history):
    log = simulate(10, 30, singles=0.3).log
    for games, ratings in enumerate(Replay(log).follow(history), 1):
        (alone,) = Replay(log[:games], refits=0).follow(history)
        assert ratings == pytest.approx(alone, abs=1e-6)
