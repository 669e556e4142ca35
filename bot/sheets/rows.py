"""One row of a table as games, or the reason that it is none."""

import re
from dataclasses import replace
from functools import cache, lru_cache
from operator import itemgetter

from bot import limits
from bot.errors import UserError
from bot.games.game import check_sides
from bot.games.names import name_key, new_name
from bot.games.score import Format, Score
from bot.i18n import _
from bot.sheets.cells import NOT_PLAYED, Kind, Pair, is_blank, kind_of, read_points
from bot.sheets.grid import Row
from bot.sheets.layout import Layout
from bot.sheets.score_columns import Slot, read_slot
from bot.sheets.writing import TEXT_MARK, TIE_BREAK

Side = tuple[str, ...]

_NOBODY = re.compile(r"\?+|#[A-Z/0]+[!?]?|bye|forfeit|walkover|w/o|tb[acd]|不明|不戦勝?", re.I)
_LISTED = re.compile(r"""(?<=[\[ ,]['"])[^,]+?(?=['"][,\]])""")  # ['Ann', 'Bo'], as programs save a pair
_PACKAGING = re.compile(r"^'(?=[-=+@\d])|(?<=\d)\.0$")  # '007 and 12.0
_FALSE = ("", "no", "n", "false", "0", "-")
_ONLY_WINNER: dict[tuple[str, ...], Pair] = {("W", "L"): (1, 0), ("L", "W"): (0, 1)}
_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|average|合計|小計|計|平均):?", re.I)


class Names:
    """A file's players, each under the spelling that comes first."""

    def __init__(self) -> None:
        self._spellings: dict[str, str] = {}

    def spelling(self, text: str) -> str:
        name = new_name(text)
        return self._spellings.setdefault(name_key(name), name)


class RowReader:
    """Reads the rows of one layout. Cells recur, so what they mean is remembered."""

    def __init__(self, layout: Layout, names: Names) -> None:
        self._layout = layout
        self._names = names
        self.players = cache(self._players)
        self._stated = cache(_stated_score)
        self._not_played = lru_cache(4096)(NOT_PLAYED.search)
        self._score_cells = itemgetter(*(column.at for slot in layout.slots for column in slot))
        self._scores: dict[object, tuple[Pair, ...]] = {}
        self._names_winner = bool(layout.winner) or any(s[0].header.says("winner") for s in layout.sides)

    def read(self, row: Row) -> tuple[Side, Side, tuple[Pair, ...], Score | None]:
        """The sides, their scores, and the whole Score where an export states it. Raises UserError."""
        layout = self._layout
        for column in layout.notes:
            cell = row[column.at]
            if column.header.says("void") and cell.casefold() not in _FALSE:
                raise _not_played(layout.labels[column.at])
            if cell and self._not_played(cell):
                raise _not_played(cell)
        cells_a, cells_b = layout.side_cells(row)
        a, b = sum(map(self.players, cells_a), ()), sum(map(self.players, cells_b), ())
        if not (a and b) and any(map(_TOTAL.fullmatch, row)):
            raise UserError(_("This is a row of totals."))
        if not a and not b:
            raise UserError(_("No players are named."))
        if layout.rules and (won := _ONLY_WINNER.get(tuple(cell.upper() for cell in self._score_cells(row)))):
            check_sides(a, b)
            stated = self._stated(won, *[row[at] for at in layout.rules])
            return a, b, (won,), replace(stated, ending="unscored")
        scores = self.scores(row)
        check_sides(a, b)
        if self._names_winner or layout.winner_first:
            scores = self._checked(scores, row)
        if layout.rules and row[layout.rules[0]]:
            return a, b, scores, self._stated(scores[0], *[row[at] for at in layout.rules])
        return a, b, scores, None

    def scores(self, row: Row) -> tuple[Pair, ...]:
        key = self._score_cells(row)
        if key not in self._scores:
            found = [pair for slot in self._layout.slots for pair in _slot_scores(slot, row)]
            while len(found) > 1 and found[-1] == (0, 0):  # a third game that was not needed
                found.pop()
            if not found:
                raise UserError(_("There is no score."))
            if (0, 0) in found and not self._layout.rules:
                raise UserError(_("The score is 0-0, so it is not known."))
            for a, b in found:
                if max(a, b) > limits.POINTS:
                    raise UserError(_("{a}-{b} is not a possible score.").format(a=a, b=b))
            self._scores[key] = tuple(found)
        return self._scores[key]

    def _players(self, cell: str) -> Side:
        layout = self._layout
        if layout.rules:
            return (self._names.spelling(cell.removeprefix(TEXT_MARK)),) if cell else ()
        if is_blank(cell) or (cell == "0" and not layout.divider and self._zero_is_nobody()):
            return ()
        parts = [cell]
        if layout.divider:
            parts = _LISTED.findall(cell) if cell.startswith(("['", '["')) else layout.divider.split(cell)
        if any(map(_NOBODY.fullmatch, (cell, *parts))):
            raise UserError(_("“{text}” is not a player.").format(text=cell))
        return tuple(self._names.spelling(_PACKAGING.sub("", part)) for part in parts if not is_blank(part))

    def _zero_is_nobody(self) -> bool:
        """A formula shows an empty partner as 0, but 0 may also be a player's number."""
        return not any("0" in side[0].values for side in self._layout.sides)

    def _checked(self, scores: tuple[Pair, ...], row: Row) -> tuple[Pair, ...]:
        """The scores in the order of the sides, provided that they agree with the named winner."""
        layout = self._layout
        winner = layout.named_winner(row)
        lead = sum((a > b) - (a < b) for a, b in scores)
        if winner is None:
            if lead and layout.winner and not is_blank(cell := row[layout.winner.at]):
                raise UserError(_("The winner, “{text}”, is neither side.").format(text=cell))
            if lead and layout.winner_first:
                raise UserError(_("The row does not say which side won."))
            return scores
        if layout.winner_first and winner:
            scores, lead = tuple((b, a) for a, b in scores), -lead
        if lead and (lead < 0) != winner:
            raise UserError(_("The score does not agree with the side named as the winner."))
        return scores


def _not_played(text: str) -> UserError:
    return UserError(_("The game was not played out (“{text}”).").format(text=text))


def _slot_scores(slot: Slot, row: Row) -> tuple[Pair, ...]:
    cells = [row[column.at] for column in slot]
    if (scores := read_slot(slot, row)) or all(map(is_blank, cells)):
        return scores
    if len(slot) == 2 and is_blank(cells[1]) and (scores := read_slot(slot[:1], row)):
        return scores
    for cell in cells:
        if NOT_PLAYED.search(cell):
            raise _not_played(cell)
        if kind_of(cell) is Kind.DATE:
            message = _("The spreadsheet has turned the score into the date “{text}”. Type it again as text.")
            raise UserError(message.format(text=cell))
    odd = [cell for cell in cells if cell and (len(slot) == 1 or read_points(cell) is None)]
    if not odd:
        raise UserError(_("One side’s score is missing."))
    raise UserError(_("“{text}” is not a score.").format(text=odd[0]))


def _stated_score(
    pair: Pair, target: str, setting: str, cap: str, start_a: str, start_b: str, timed: str
) -> Score:
    try:
        length, most, a, b = (int(cell.removesuffix(".0") or 0) for cell in (target, cap, start_a, start_b))
    except ValueError:
        length = 0
    if not 0 < length <= limits.POINTS:
        raise UserError(_("The target, the cap and the starts must be whole numbers of points."))
    rules = Format(length, setting.casefold() not in _FALSE[1:], most or None)
    if timed.casefold() == TIE_BREAK:
        return Score(*pair, rules, ending="tiebreak")
    return Score(*pair, rules, a, b, "finished" if timed.casefold() in _FALSE else "timed")
