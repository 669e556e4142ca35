"""A list of players and their ratings."""

import re

from bot import limits
from bot.errors import UserError
from bot.games.names import name_key, new_name
from bot.i18n import _
from bot.sheets.columns import Column, read_columns
from bot.sheets.grid import Grid, Row, read_grids, too_many_players
from bot.sheets.headers import read_header

_RATING = re.compile(r"[-+]?(\d{1,9}([.,]\d*)?|[.,]\d+)(e[-+]?\d\d?)?", re.I | re.A)
_RATING_WORDS = (
    "rating",
    "points",
    "elo",
    "level",
    "strength",
    "skill",
    "レーティング",
    "レート",
    "ポイント",
)
_TOTALS = ("total", "average", "合計", "平均")


def read_ratings(data: bytes) -> dict[str, float]:
    """From `name,rating` rows, on the first sheet that has any."""
    for grid in read_grids(data):
        if ratings := _ratings(grid):
            return ratings
    raise UserError(
        _("I found no ratings in that file. Each row needs a name and a number, such as Ann,2.5.")
    )


def _number(cell: str) -> float | None:
    cell = cell.replace("−", "-")
    return float(cell.replace(",", ".")) if _RATING.fullmatch(cell) else None


def _rating_word(label: str) -> int:
    """How surely a header names the rating: 0 for not at all."""
    tokens = read_header(label).tokens
    return max(
        (len(_RATING_WORDS) - at for at, word in enumerate(_RATING_WORDS) if word in tokens), default=0
    )


def _header(grid: Grid) -> tuple[Row, int]:
    """The labels, and where the players begin."""
    rows = grid.rows
    full = [at for at, row in enumerate(rows[:50]) if sum(map(bool, row)) > 1]
    first = next((at for at in full if any(_number(cell) is not None for cell in rows[at])), len(rows))
    above = [at for at in full if at < first]
    for at in above:
        # Only known words make a header: "Ann,strong" is a player with a bad rating.
        if any(_rating_word(cell) or (len(cell) > 1 and read_header(cell).is_plain) for cell in rows[at]):
            return rows[at], at + 1
    start = full[0] if full else len(rows)
    if full and start and grid.numbers[start - 1] + 1 == grid.numbers[start]:
        start -= 1  # "Ann," just above the others is a player with no rating, not a title
    return ("",) * len(rows[0]), start


def _columns(labels: Row, rows: list[Row]) -> tuple[Column, Column] | None:
    columns = read_columns(labels, rows)
    numeric = [c for c in columns if sum(_number(cell) is not None for cell in c.values) * 2 >= len(c.values)]
    rating = max(
        (c for c in columns if c in numeric or _rating_word(labels[c.at])),
        key=lambda c: (_rating_word(labels[c.at]), not c.header.says("id", "other"), c.at > 0, -c.at),
        default=None,
    )
    name = max(
        (c for c in columns if c is not rating),
        key=lambda c: (c not in numeric, c.header.says("player"), len(set(c.values)), -c.at),
        default=None,
    )
    return (name, rating) if name and rating else None


def _ratings(grid: Grid) -> dict[str, float]:
    labels, start = _header(grid)
    columns = _columns(labels, grid.rows[start:])
    if not columns:
        return {}
    ratings: dict[str, float] = {}
    seen: dict[str, int] = {}
    for number, row in zip(grid.numbers[start:], grid.rows[start:], strict=True):
        text, value = (row[column.at] for column in columns)
        beside = columns[1].at + 1
        if "".join(row[beside : beside + 1]).isdigit() and not labels[beside] and value.lstrip("-").isdigit():
            message = _(
                "Row {row}: “{text}” is two cells. Write a decimal point in a file divided by commas."
            )
            raise UserError(message.format(row=number, text=f"{value},{row[beside]}"))
        if (
            row == labels
            or not (text or value)
            or (number == grid.numbers[-1] and text.casefold() in _TOTALS)
        ):
            continue
        try:
            name, rating = new_name(text), _number(value)
            if rating is None:
                message = (
                    _("The rating of {name} must be a number, not “{text}”.")
                    if value
                    else _("{name} has no rating.")
                )
                raise UserError(message.format(name=name, text=value))
            if seen.setdefault(name_key(name), number) != number:
                raise UserError(
                    _("{name} is already in row {row}.").format(name=name, row=seen[name_key(name)])
                )
        except UserError as fault:
            raise UserError(_("Row {row}: {reason}").format(row=number, reason=fault)) from None
        ratings[name] = rating
        if len(ratings) > limits.PLAYERS:
            raise too_many_players()
    return ratings
