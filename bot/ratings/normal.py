"""The normal equations of least squares over games, and their solvers, shared by every method."""

import numpy as np
lazy from scipy.linalg.lapack import dpstrf, dtrtrs

from bot.ratings.log import SIGNS, Floats, Ints, Log

_ZERO = 1e-11  # a pivot, relative to the largest
_SMALL = 32
_DENSE, _DENSE_ROWS = 100, 1000  # up to this size, it is quicker to write X out in full


def gram(columns: Ints, values: Floats, weights: Floats, size: int) -> Floats:
    """XᵀWX, where row g of X holds `values[g]` in `columns[g]`."""
    if size <= _DENSE and len(columns) <= _DENSE_ROWS:
        cells = columns + np.arange(0, len(columns) * size, size)[:, None]
        rows = np.bincount(cells.ravel(), (values * np.sqrt(weights)[:, None]).ravel(), len(columns) * size)
        return np.asarray(rows.reshape(-1, size).T @ rows.reshape(-1, size), np.float64)
    # With the games along the last axis, numpy's inner loops are long.
    columns, values = np.ascontiguousarray(columns.T), np.ascontiguousarray(values.T)
    cells, products = columns[:, None] * size + columns, (values * weights)[:, None] * values
    return np.asarray(np.bincount(cells.ravel(), products.ravel(), size**2), np.float64).reshape(size, size)


def normal_equations(
    columns: Ints, size: int, observed: Floats, weights: Floats, signs: Floats = SIGNS
) -> tuple[Floats, Floats]:
    """XᵀWX and XᵀWy, where row g of X holds `signs` in `columns[g]`, and NOBODY is an empty seat."""
    slots = columns + 1
    matrix = gram(slots, np.broadcast_to(signs, slots.shape), weights, size + 1)
    right = np.bincount(slots.ravel(), np.outer(weights * observed, signs).ravel(), size + 1)
    return matrix[1:, 1:], right[1:].astype(np.float64)


def equations(log: Log, observed: Floats, weights: Floats) -> tuple[Floats, Floats]:
    """The normal equations for side A's sum of ratings, less side B's."""
    if not log.singles.all():
        return normal_equations(log.sides, log.players, observed, weights)
    # Massey's own matrix needs only a count of who met whom, which is several times quicker.
    size, a, b, weighted = log.players, log.sides[:, 0], log.sides[:, 2], observed * weights
    matrix = np.zeros((size, size))
    np.subtract.at(matrix.reshape(-1), a * size + b, weights)
    matrix += matrix.T
    np.fill_diagonal(matrix, -matrix.sum(axis=1))
    return matrix, np.subtract(np.bincount(a, weighted, size), np.bincount(b, weighted, size), dtype=float)


class LeastSquares:
    """Normal equations that may be singular, by LAPACK's Cholesky factorisation with pivoting.

    SciPy is imported on first use: a club on the default method never waits for it.
    """

    def __init__(self, matrix: Floats) -> None:
        size, largest = len(matrix), matrix.diagonal().max(initial=1)
        factor, pivots, rank = matrix, np.arange(1, size + 1), 0
        # LAPACK takes the first pivot whatever its size.
        if matrix.diagonal().max(initial=0) > _ZERO:
            factor, pivots, rank, _singular = dpstrf(matrix, tol=_ZERO * largest)
        self._factor, self._pivots = np.asfortranarray(factor[:rank, :rank]), pivots[:rank] - 1
        shifts = np.zeros((size, size - rank))
        shifts[self._pivots] = -self._divide(factor[:rank, rank:])
        shifts[pivots[rank:] - 1] = np.eye(size - rank)
        self.null_space: Floats = np.linalg.qr(shifts).Q

    def solve(self, right: Floats) -> Floats:
        """The solution of least norm."""
        return self._smallest(self._divide(self._divide(right[self._pivots], transposed=True)))

    def root(self) -> Floats:
        """The matrix that, times its transpose, is the pseudo-inverse."""
        return self._smallest(triangular_inverse(np.triu(self._factor).T).T)

    def _divide(self, right: Floats, transposed: bool = False) -> Floats:
        return np.asarray(dtrtrs(self._factor, right, trans=transposed)[0]) if right.size else right

    def _smallest(self, pivoted: Floats) -> Floats:
        whole = np.zeros((len(self.null_space), *pivoted.shape[1:]))
        whole[self._pivots] = pivoted
        return np.asarray(whole - self.null_space @ (self.null_space.T @ whole))


def whitener(matrix: Floats) -> Floats:
    """The inverse of a positive definite matrix's Cholesky factor."""
    return triangular_inverse(np.asarray(np.linalg.cholesky(matrix), np.float64))


def triangular_inverse(lower: Floats) -> Floats:
    """Inverts a lower triangle in place, by halves. SciPy's routine would hold the GIL, and so every club."""
    if len(lower) <= _SMALL:
        lower[:] = np.linalg.inv(lower)
    else:
        half = len(lower) // 2
        lower[half:, :half] = (
            -triangular_inverse(lower[half:, half:])
            @ lower[half:, :half]
            @ triangular_inverse(lower[:half, :half])
        )
    return lower
