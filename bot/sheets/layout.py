"""What each column of a table means."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from operator import itemgetter

from bot.errors import UserError
from bot.games.names import name_key
from bot.i18n import _
from bot.sheets.cells import PARTNERS, VERSUS, Kind, is_blank
from bot.sheets.columns import SAMPLE, Column, filled_rows, read_columns
from bot.sheets.days import read_date
from bot.sheets.grid import Row
from bot.sheets.headers import read_header
from bot.sheets.name_columns import Sides, find_divider, find_sides, side_by_side
from bot.sheets.score_columns import Slot, find_scores, read_slot
from bot.sheets.writing import export_places

_ENTERED = {"created", "updated", "modified", "entered", "timestamp"}  # maybe not the day of play
_YES = {"1", "yes", "y", "true", "○", "〇", "◯"}
_NO = {"0", "no", "n", "false", "×", "●"}


@dataclass(frozen=True)
class Layout:
    """`rules` are the places of the export's own columns. `winner_first` scores ignore the sides' order."""

    labels: Row
    sides: Sides
    divider: re.Pattern[str] | None
    slots: list[Slot]
    dates: list[Column]
    winner: Column | None = None
    notes: tuple[Column, ...] = ()
    rules: tuple[int, ...] = ()
    winner_first: bool = False

    def side_cells(self, row: Row) -> tuple[list[str], list[str]]:
        a, b = self.sides
        if a[0] is b[0]:
            first, *rest = VERSUS.split(row[a[0].at])
            return [first], rest
        return [row[column.at] for column in a], [row[column.at] for column in b]

    def name_cells(self, rows: list[Row]) -> Iterator[str]:
        """The different cells in the sides' columns."""
        for column in chain(*self.sides):
            for cell in dict.fromkeys(map(itemgetter(column.at), rows)):
                yield from VERSUS.split(cell) if self.sides[0][0] is self.sides[1][0] else [cell]

    def named_winner(self, row: Row) -> int | None:
        """The side, 0 or 1, that the file says won, apart from the score."""
        headers = [side[0].header for side in self.sides]
        if not self.winner:
            return next((side for side in (0, 1) if headers[side].says("winner")), None)
        cell = row[self.winner.at]
        if is_blank(cell):
            return None
        named = _keys([cell])
        for side, cells in enumerate(self.side_cells(row)):
            if named <= _keys(cells):
                return side
        said = read_header(cell)
        for side in (0, 1):
            if said.side_word and said.side_word == headers[side].side_word:
                return side
        if said.marks in ((1,), (2,)) and not (cell == "1" and "0" in self.winner.values):
            return said.marks[0] - 1
        won = said.says("winner") or cell.casefold() in _YES
        lost = said.says("loser") or cell.casefold() in _NO
        # A yes or a W speaks of side A, unless the header is like "Blue won" or "Team 2 result".
        asked = self.winner.header
        of_b = asked.marks == (2,) or headers[1].side_word in asked.tokens
        return None if won == lost else int(lost != of_b)

    def meanings(self) -> list[tuple[str, str]]:
        """Each column's header and what it was taken for."""
        found = {column.at: _("Date") for column in self.dates}
        for side, letter in zip(self.sides, "AB", strict=True):
            found |= {column.at: _("Side {side}").format(side=letter) for column in side}
        if self.sides[0][0] is self.sides[1][0]:
            found[self.sides[0][0].at] = _("Both sides")
        for slot in self.slots:
            texts = [_("Score of side {side}").format(side=letter) for letter in "AB"]
            if self.winner_first:
                texts = [_("Winners’ score"), _("Losers’ score")]
            found |= {
                c.at: text if len(slot) == 2 else _("Score") for c, text in zip(slot, texts, strict=False)
            }
        found |= dict.fromkeys(self.rules, _("Rules of the game"))
        if self.winner:
            found[self.winner.at] = _("Winner, checked against the score")
        return [
            (label or _("Column {number}").format(number=at + 1), found.get(at, _("Not used")))
            for at, label in enumerate(self.labels)
            if label or at in found
        ]


def find_layout(labels: Row, rows: list[Row]) -> Layout:
    """Raises UserError if the rows do not hold games."""
    if places := export_places(labels):
        return _export_layout(labels, places)
    columns = read_columns(labels, rows)
    slots = find_scores(columns, rows)
    if not slots:
        raise UserError(_("I cannot tell which columns hold the scores. Head them Score A and Score B."))
    free = [column for column in columns if column not in chain(*slots)]
    dates = _find_dates(free)
    sides = find_sides([column for column in free if column not in dates], rows)
    places = sorted(column.at for column in chain(*sides))
    players, half = [labels[at] for at in places], len(places) // 2
    repeated = half > 1 and all(players) and players[:half] == players[half:]
    if repeated and len(slots) > 1 and max(column.at for column in slots[0]) < places[half]:
        raise side_by_side()
    free = [column for column in free if column not in chain(dates, *sides)]
    listed = any(side[0].header.says("winner") for side in sides)
    winners = [c for c in free if c.header.says("winner", "result") and not c.header.says("other", "score")]

    notes = tuple(c for c in free if c.kinds[Kind.TEXT] or c.header.says("void"))
    slots = [_facing(slot, sides) for slot in slots]
    layout = Layout(labels, sides, find_divider(sides, rows), slots, dates, notes=notes)
    if not listed:
        layout = next(
            filter(partial(_names_winners, rows), (replace(layout, winner=c) for c in winners)), layout
        )
    return replace(layout, winner_first=_winner_comes_first(layout, rows))


def _names_winners(rows: list[Row], layout: Layout) -> bool:
    assert layout.winner
    if {"0", "1"} == set(layout.winner.values) and len(layout.winner.header.tokens) == 1:
        return False  # 0 may be the first side, or a no
    named = [layout.named_winner(row) for row in filled_rows(rows, layout.winner)]
    return named.count(None) * 2 <= len(named)


def _export_layout(labels: Row, places: list[int]) -> Layout:
    day, a1, a2, b1, b2, score_a, score_b = (Column.unread(at) for at in places[:7])
    return Layout(labels, ([a1, a2], [b1, b2]), None, [(score_a, score_b)], [day], rules=tuple(places[7:]))


def _keys(cells: list[str]) -> set[str]:
    return {
        name_key(name) for cell in cells for part in PARTNERS.split(cell) for name in part.split(",") if name
    }


def _find_dates(columns: list[Column]) -> list[Column]:
    """One column, or three that give the year, the month and the day."""
    parts = [c for part in ("year", "month", "day") for c in columns if c.header.meanings == {part}]
    if len(parts) == 3 and parts[2].share(Kind.POINTS) > 0.5:
        return parts

    def merit(column: Column) -> tuple[bool, ...]:
        header = column.header
        return _ENTERED.isdisjoint(header.tokens), header.says("date"), header.says("day", "time")

    return sorted(filter(_holds_dates, columns), key=merit, reverse=True)[:1]


def _holds_dates(column: Column) -> bool:
    header = column.header
    found = [written for cell in column.values if (written := read_date(cell))]
    if header.says("date", "day", "time"):
        return len(found) >= 0.3 * len(column.values)
    if header.says("other") or len(found) < 0.7 * len(column.values):
        return False
    # Under an unknown header, bare numbers are serial dates only if games share their days.
    unexplained = header.meanings <= {"filler", "game"} and not header.marks
    return column.share(Kind.DATE) > 0.5 or (unexplained and len(set(found)) < max(2, 0.7 * len(found)))


def _facing(slot: Slot, sides: Sides) -> Slot:
    """The slot with side A's column first, or the winners' where the headers say so."""
    if len(slot) == 1:
        return slot
    x, y = (column.header for column in slot)
    if x.says("winner", "loser") or y.says("winner", "loser"):
        return slot[::-1] if x.says("loser") or y.says("winner") else slot
    a, b = (
        {word for c in side for word in (*c.header.tokens, c.header.side_word) if len(word) > 1 or word > "z"}
        for side in sides
    )
    first, second = ({*header.tokens, header.side_word} for header in (x, y))
    first, second = first - second, second - first
    straight, crossed = len(first & a - b) + len(second & b - a), len(first & b - a) + len(second & a - b)
    if straight == crossed:
        return slot[::-1] if (y.marks and x.marks > y.marks) or x.says("opponent") else slot
    return slot if straight > crossed else slot[::-1]


def _winner_comes_first(layout: Layout, rows: list[Row]) -> bool:
    slot = layout.slots[0]
    if len(slot) == 2 and any(column.header.says("winner", "loser") for column in slot):
        return True
    if len(slot) == 2 and any(c.header.side_word or c.header.marks for c in slot):
        return False
    # "21-15" in every row, whichever side is named as the winner.
    games = [
        (
            sum((a > b) - (a < b) for slot in layout.slots for a, b in read_slot(slot, row)),
            layout.named_winner(row),
        )
        for row in rows[:: 1 + len(rows) // SAMPLE]
    ]
    second = [lead for lead, winner in games if lead and winner == 1]
    return (
        len(second) >= max(2, len(games) / 5)
        and sum(lead < 0 for lead, _winner in games) <= len(second) // 10
    )
