import numpy as np
import pytest
from hypothesis import given

from bot.ratings import classic
from bot.ratings.normal import LeastSquares, normal_equations
from bot.ratings.simulation import simulate
from tests.ratings.clubs import clubs, rows_of
from tests.ratings.typed_log import typed_log

SINGLES = "X Y 21-17, Y Z 14-21, X Z 21-19, X Y 18-21"


def test_worked_singles():
    log = typed_log(SINGLES)
    matrix, right = normal_equations(log.sides, 3, log.margins, np.ones(4))
    assert matrix.tolist() == [[3, -2, -1], [-2, 3, -1], [-1, -1, 2]]
    assert right.tolist() == [3, -8, 5]
    assert classic.fit(log).points == pytest.approx([4 / 15, -29 / 15, 25 / 15])


@given(clubs)
def test_weighted_normal_equations(log):
    rows, weights = rows_of(log), np.linspace(1, 2, len(log))
    matrix, right = normal_equations(log.sides, log.players, log.margins, weights)
    assert matrix == pytest.approx(rows.T * weights @ rows)
    assert right == pytest.approx(rows.T * weights @ log.margins)


@given(clubs)
def test_agrees_with_lstsq(log):
    scale = np.where(log.scored, 1, np.sqrt(2 / np.pi))
    expected = np.linalg.lstsq(rows_of(log) * scale[:, None], log.margins * scale)[0]
    assert classic.fit(log).points == pytest.approx(np.where(log.played > 0, expected, log.levels), abs=1e-8)


@given(clubs)
def test_the_root_gives_the_pseudo_inverse(log):
    matrix = rows_of(log).T @ rows_of(log)
    root = LeastSquares(matrix).root()
    assert root @ root.T == pytest.approx(np.linalg.pinv(matrix, rtol=1e-10), abs=1e-8)


def test_noise_and_uncertainty_by_hand():
    fit = classic.fit(typed_log("A B 21-17, A B 21-13"))
    # Residuals of 2 and -2 with one game to spare, beside ten games' worth of the guess 1.6 × 21.
    variance = (10 * 33.6 + 8) / 11
    assert fit.noise**2 == pytest.approx(variance)
    assert fit.forecast([0], [1]).spread ** 2 == pytest.approx(variance / 2)
    assert fit.uncertainty**2 == pytest.approx([variance / 8] * 2)


def test_noise_is_learned():
    log = simulate(10, 2000).log
    fit = classic.fit(log)
    assert fit.noise == pytest.approx((log.margins - fit.expected(log)).std(), rel=0.01)
