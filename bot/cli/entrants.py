"""The names and ratings that `evencourt plan` is given."""

import re
from itertools import takewhile

from bot import limits
from bot.errors import UserError
from bot.games.names import name_key, new_name
from bot.i18n import _
from bot.sheets.columns import read_columns
from bot.sheets.grid import Grid, read_grids, too_many_players
from bot.sheets.headers import read_header
from bot.sheets.members import read_number

_RATING = re.compile("rating|points|elo|level|strength|skill|レーティング|レート|ポイント", re.I)
_TOTALS = ("total", "average", "合計", "平均")


def read_ratings(data: bytes) -> dict[str, float]:
    """Reads the names and ratings of the first sheet that has any."""
    if ratings := next(filter(None, map(_ratings, read_grids(data))), None):
        return ratings
    message = _("I found no ratings in that file. Each row needs a name and a number, such as Ann,2.5.")
    raise UserError(message)


def _ratings(grid: Grid) -> dict[str, float]:
    labels = ("",) * len(grid.rows[0])
    full = [at for at, row in enumerate(grid.rows[:50]) if sum(map(bool, row)) > 1]
    # "Ann," just above the others is a player with no rating, and "Ann,strong" one with a bad rating.
    start = next((at - (grid.numbers[at - 1] + 1 == grid.numbers[at]) for at in full), 0)
    for at in takewhile(lambda at: {*map(read_number, grid.rows[at])} == {None}, full):
        if any(_RATING.match(cell) or (cell[1:] and read_header(cell).is_plain) for cell in grid.rows[at]):
            labels, start = grid.rows[at], at + 1
    columns = read_columns(labels, grid.rows[start:])
    numeric = [c for c in columns if not c.mostly(lambda cell: read_number(cell) is None)]
    rated = [c for c in columns if _RATING.search(labels[c.at])] or numeric
    if len(columns) < 2 or not rated:
        return {}
    at = max(
        rated, key=lambda c: ("rating" in c.header.tokens, not c.header.says("id", "other"), c.at > 0)
    ).at
    others = [c for c in columns if c.at != at]
    name = max(others, key=lambda c: (c not in numeric, c.header.says("player"), len(set(c.values))))
    ratings, seen = {}, dict[str, int]()
    for number, row in zip(grid.numbers[start:], grid.rows[start:], strict=True):
        text, value, beside = row[name.at], row[at], "".join(row[at + 1 :][:1])
        total = number == grid.numbers[-1] and text.casefold() in _TOTALS
        if row == labels or total or not (text or value):
            continue
        try:
            if beside.isdigit() and not labels[at + 1] and value.lstrip("-").isdigit():
                message = _("“{text}” is two cells. Write a decimal point in a file divided by commas.")
                raise UserError(message.format(text=f"{value},{beside}"))
            player, points = new_name(text), read_number(value)
            if points is None:
                message = _("The rating of {name} must be a number, not “{text}”.")
                message = message if value else _("{name} has no rating.")
                raise UserError(message.format(name=player, text=value))
            if (first := seen.setdefault(name_key(player), number)) != number:
                raise UserError(_("{name} is already in row {row}.").format(name=player, row=first))
        except UserError as fault:
            raise UserError(_("Row {row}: {reason}").format(row=number, reason=fault)) from None
        ratings[player] = points
        if len(ratings) > limits.PLAYERS:
            raise too_many_players()
    return ratings
