"""The `name,rating` rows of `evencourt plan`."""

import re

from bot import limits
from bot.errors import UserError
from bot.games.names import name_key, new_name
from bot.i18n import _
from bot.sheets.columns import read_columns
from bot.sheets.grid import Grid, Row, read_grids, too_many_players
from bot.sheets.headers import read_header

_NUMBER = re.compile(r"[-+]?(\d{1,9}([.,]\d*)?|[.,]\d+)(e[-+]?\d\d?)?", re.I | re.A)
_RATING = re.compile("rating|points|elo|level|strength|skill|レーティング|レート|ポイント", re.I)
_TOTALS = ("total", "average", "合計", "平均")


def read_ratings(data: bytes) -> dict[str, float]:
    """From the first sheet that has any."""
    for grid in read_grids(data):
        if ratings := _ratings(grid):
            return ratings
    raise UserError(
        _("I found no ratings in that file. Each row needs a name and a number, such as Ann,2.5.")
    )


def read_number(cell: str) -> float | None:
    cell = cell.replace("−", "-")
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None


def _header(grid: Grid) -> tuple[Row, int]:
    """The labels, and where the players begin."""
    full = [at for at, row in enumerate(grid.rows[:50]) if sum(map(bool, row)) > 1]
    for at in full:
        if any(read_number(cell) is not None for cell in grid.rows[at]):
            break
        # Only known words make a header: "Ann,strong" is a player with a bad rating.
        if any(
            _RATING.match(cell) or (len(cell) > 1 and read_header(cell).is_plain) for cell in grid.rows[at]
        ):
            return grid.rows[at], at + 1
    start = full[0] if full else len(grid.rows)
    if full and start and grid.numbers[start - 1] + 1 == grid.numbers[start]:
        start -= 1  # "Ann," just above the others is a player with no rating, not a title
    return ("",) * len(grid.rows[0]), start


def _ratings(grid: Grid) -> dict[str, float]:
    labels, start = _header(grid)
    columns = read_columns(labels, grid.rows[start:])
    numeric = [c for c in columns if not c.mostly(lambda cell: read_number(cell) is None)]
    rated = [c for c in columns if _RATING.search(labels[c.at])] or numeric
    if len(columns) < 2 or not rated:
        return {}
    rating = max(
        rated, key=lambda c: ("rating" in c.header.tokens, not c.header.says("id", "other"), c.at > 0)
    )
    name = max(
        (c for c in columns if c is not rating),
        key=lambda c: (c not in numeric, c.header.says("player"), len(set(c.values))),
    )
    ratings: dict[str, float] = {}
    seen: dict[str, int] = {}
    for number, row in zip(grid.numbers[start:], grid.rows[start:], strict=True):
        text, value, beside = row[name.at], row[rating.at], "".join(row[rating.at + 1 :][:1])
        if (
            row == labels
            or not (text or value)
            or (number == grid.numbers[-1] and text.casefold() in _TOTALS)
        ):
            continue
        try:
            if beside.isdigit() and not labels[rating.at + 1] and value.lstrip("-").isdigit():
                message = _("“{text}” is two cells. Write a decimal point in a file divided by commas.")
                raise UserError(message.format(text=f"{value},{beside}"))
            player, points = new_name(text), read_number(value)
            if points is None:
                message = _("The rating of {name} must be a number, not “{text}”.")
                raise UserError(
                    (message if value else _("{name} has no rating.")).format(name=player, text=value)
                )
            if (first := seen.setdefault(name_key(player), number)) != number:
                raise UserError(_("{name} is already in row {row}.").format(name=player, row=first))
        except UserError as fault:
            raise UserError(_("Row {row}: {reason}").format(row=number, reason=fault)) from None
        ratings[player] = points
        if len(ratings) > limits.PLAYERS:
            raise too_many_players()
    return ratings
