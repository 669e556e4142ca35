"""The normal equations of least squares over games, shared by every method that solves them."""

import numpy as np

from bot.ratings.log import SIGNS, Floats, Ints


def normal_equations(
    columns: Ints, size: int, observed: Floats, weights: Floats | None = None, signs: Floats = SIGNS
) -> tuple[Floats, Floats]:
    """XᵀWX and XᵀWy, where row g of X holds `signs` in `columns[g]` and y is `observed`.

    `columns` is usually `Log.sides`; NOBODY is an empty seat. `signs` is one row, or a row a game.
    """
    slots = columns + 1
    signs = np.broadcast_to(signs, slots.shape)
    weighted = signs if weights is None else signs * weights[:, None]
    cells = slots[:, :, None] * (size + 1) + slots[:, None, :]
    products = weighted[:, :, None] * signs[:, None, :]
    matrix = np.bincount(cells.ravel(), products.ravel(), (size + 1) ** 2).reshape(size + 1, size + 1)
    right = np.bincount(slots.ravel(), (weighted * observed[:, None]).ravel(), size + 1)
    return matrix[1:, 1:].astype(np.float64), right[1:].astype(np.float64)
