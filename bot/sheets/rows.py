"""One row of a table as games, or the reason that it is none."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from operator import itemgetter

from bot import limits
from bot.errors import UserError
from bot.games.game import check_sides
from bot.games.names import name_key, new_name
from bot.games.score import USUAL_FORMATS, Format, Score
from bot.i18n import _
from bot.sheets.cells import NOT_PLAYED, Cell, Pair, is_blank, kind_of, read_points
from bot.sheets.choices import UNUSED, Choices
from bot.sheets.columns import Slot, read_slot, sample
from bot.sheets.grid import Row
from bot.sheets.layout import Layout
from bot.sheets.pairs import find_split, partners
from bot.sheets.writing import FALSE, ONLY_WINNER, TEXT_MARK, stated_score

Side = tuple[str, ...]

_NOBODY = re.compile(r"\?+|#[A-Z/0]+[!?]?|bye|forfeit|walkover|w/o|tb[acd]|不明|不戦勝?", re.I)
_PACKAGING = re.compile(r"^'(?=[-=+@\d])|(?<=\d)\.0$")  # '007 and 12.0
_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|average|合計|小計|計|平均):?", re.I)
_SCORE_WORD = re.compile(r"(['’]s)?[ _]*(score|points|pts|goals|の?得点|の?スコア)[ _]*", re.I)


@dataclass(slots=True)
class RowOfGames:
    """A row of games. Without scores it has only a date, for the rows below."""

    number: int
    when: str
    time: str = ""
    a: Side = ()
    b: Side = ()
    scores: tuple[Pair | Score, ...] = ()  # a whole Score where the file leaves nothing to work out
    day: date | None = None
    heading: bool = False


class RowReader:
    """Reads the rows of one layout. Cells recur, so what they mean is remembered."""

    def __init__(
        self, layout: Layout, rows: list[Row], spellings: dict[str, str], choices: Choices, usual: Format
    ) -> None:
        self.layout, self._spellings, self._length = layout, spellings, choices.length
        self._split, self.doubt = find_split(layout, rows, choices.pairs)
        self._player, self._scores = cache(self._players), cache(self._read_scores)
        self._partner = cache(self._read_partner)
        self._places = [*(at for slot in layout.slots for at in slot), *layout.losers_only, *layout.rules]
        self._score_cells = (
            itemgetter(*self._places)
            if len(self._places) > 1
            else lambda row: tuple(row[at] for at in self._places)
        )
        self._forfeits, self._not_played = layout.places("forfeit"), lru_cache(4096)(NOT_PLAYED.search)
        self._notes = [] if layout.rules else layout.places(UNUSED)
        self._bare = Score.bare(Format.usual(choices.length) if choices.length else usual)
        # A formula shows an empty partner as 0, but 0 may also be a player's number.
        self._zero_is_nobody = not any(
            row[side[0]] == "0" for side in (layout.a, layout.b) if side for row in rows
        )
        self._winner_first = layout.winner_first or (
            layout.won is not None and self._never_behind(sample(rows))
        )

    def read(self, row: Row) -> tuple[Side, Side, tuple[Pair | Score, ...]]:
        """The sides and their scores. Raises UserError."""
        layout = self.layout
        for at in self._forfeits:
            if row[at].casefold() not in FALSE:
                raise _not_played(layout.labels[at] or row[at])
        for at in self._notes:
            if row[at] and self._not_played(row[at]):
                raise _not_played(row[at])
        if layout.own:
            return self._read_own(row)
        cells_a, cells_b = layout.side_cells(row)
        a, b = sum(map(self._player, cells_a), ()), sum(map(self._player, cells_b), ())
        if not (a and b) and any(map(_TOTAL.fullmatch, row)):
            raise UserError(_("This is a row of totals."))
        if not a and not b:
            raise UserError(_("No players are named."))
        scores, lead = self._scores(self._score_cells(row))
        if layout.listed or layout.won is not None:
            scores, lead = self._checked(scores, lead, row)
        if not scores or (self._length == 0 and not lead):
            raise UserError(
                _("There is no score.")
                if layout.slots and not scores
                else _("The row does not say which side won.")
            )
        check_sides(a, b)
        return a, b, (self._won(lead > 0),) if self._length == 0 else scores

    def _won(self, a_won: bool) -> Score:
        return self._bare if a_won else self._bare.mirrored()

    def _never_behind(self, rows: list[Row]) -> bool:
        """Whether it says "21-15" whichever side is named as the winner."""
        leads = [
            (_lead([p for slot in self.layout.slots for p in read_slot(slot, row)]), self.layout.winner(row))
            for row in rows
        ]
        second = sum(lead > 0 and winner == 1 for lead, winner in leads)
        return second >= max(2, len(rows) / 5) and sum(lead < 0 for lead, _winner in leads) <= second // 10

    def _read_own(self, row: Row) -> tuple[Side, Side, tuple[Pair, ...]]:
        """A column a player: the two or four who have points played."""
        sides: dict[int, Side] = {}
        for at in self.layout.own:
            if (points := read_points(row[at])) is not None:
                sides[points] = sides.get(points, ()) + self._player(
                    _SCORE_WORD.sub("", self.layout.labels[at])
                )
        if len(sides) != 2 or max(sides) > limits.POINTS:
            raise UserError(_("The row does not hold two sides’ scores."))
        (x, a), (y, b) = sides.items()
        check_sides(a, b)
        return a, b, ((x, y),)

    def _read_scores(self, cells: Row) -> tuple[tuple[Pair | Score, ...], int]:
        """The games, and side A's lead in games won."""
        layout, row = self.layout, [""] * len(self.layout.labels)
        for at, cell in zip(self._places, cells, strict=True):
            row[at] = cell
        won = ONLY_WINNER.get(tuple(cell.casefold() for cell in cells[:2]))
        found = [won] if won else [pair for slot in layout.slots for pair in _slot_scores(slot, tuple(row))]
        found += [self._from_losers(row[at]) for at in layout.losers_only if not is_blank(row[at])]
        while len(found) > 1 and found[-1] == (0, 0):  # a third game that was not needed
            found.pop()
        if found and layout.rules and row[layout.rules[0]]:
            score = stated_score([*(cells[:2] if won else map(str, found[0])), *cells[-6:]])
            if score.ending == "finished" and not score.format.finishes(score.a, score.b):
                message = _("A game to {target} cannot end {a}-{b}.")
                raise UserError(message.format(target=score.format.target, a=score.a, b=score.b))
            return (score,), _lead(found)
        for a, b in found:
            if not 0 < max(a, b) <= limits.POINTS:
                raise UserError(
                    _("{a}-{b} is not a possible score.").format(a=a, b=b)
                    if a or b
                    else _("The score is 0-0, so it is not known.")
                )
        return (self._won(won[0] > 0),) if won else tuple(found), _lead(found)

    def _from_losers(self, cell: str) -> Pair:
        if (low := read_points(cell)) is None:
            raise UserError(_("“{text}” is not a score.").format(text=cell))
        rules = self._bare.format
        # Games to 11, 15 and 21 go to setting. Others end at their target, unless the losers passed it.
        if low < rules.target - 1 or (low < rules.target and rules not in USUAL_FORMATS):
            return rules.target, low
        return low + (1 if low + 1 == rules.cap else 2), low

    def _players(self, cell: str) -> Side:
        if self.layout.rules:
            return (self._spelling(cell.removeprefix(TEXT_MARK)),) if cell else ()
        if is_blank(cell) or (cell == "0" and self._zero_is_nobody):
            return ()
        parts = list(map(self._partner, partners(cell, self._split)))
        if None in parts or _NOBODY.fullmatch(cell):
            raise UserError(_("“{text}” is not a player.").format(text=cell))
        return tuple(filter(None, parts))

    def _read_partner(self, text: str) -> str | None:
        """Empty for no partner, and None for one who is not known."""
        if not text or _NOBODY.fullmatch(text):
            return None
        return "" if is_blank(text) else self._spelling(_PACKAGING.sub("", text))

    def _spelling(self, text: str) -> str:
        name = new_name(text)
        return self._spellings.setdefault(name_key(name), name)

    def _checked(
        self, scores: tuple[Pair | Score, ...], lead: int, row: Row
    ) -> tuple[tuple[Pair | Score, ...], int]:
        """In the order of the sides, provided that they agree with the named winner."""
        layout, winner = self.layout, self.layout.winner(row)
        if winner is None:
            if lead and layout.won is not None and not is_blank(row[layout.won]):
                raise UserError(_("The winner, “{text}”, is neither side.").format(text=row[layout.won]))
            if lead and self._winner_first:
                raise UserError(_("The row does not say which side won."))
            return scores, lead
        if not scores:
            return (self._won(not winner),), -1 if winner else 1
        if self._winner_first and winner:
            scores, lead = (
                tuple(s.mirrored() if isinstance(s, Score) else (s[1], s[0]) for s in scores),
                -lead,
            )
        if lead and (lead < 0) != winner:
            raise UserError(_("The score does not agree with the side named as the winner."))
        return scores, lead


def _lead(scores: list[Pair]) -> int:
    return sum((a > b) - (a < b) for a, b in scores)


def _not_played(text: str) -> UserError:
    return UserError(_("The game was not played out (“{text}”).").format(text=text))


def _slot_scores(slot: Slot, row: Row) -> tuple[Pair, ...]:
    cells = [row[at] for at in slot]
    if (scores := read_slot(slot, row)) or all(map(is_blank, cells)):
        return scores
    if len(slot) == 2 and is_blank(cells[1]) and (scores := read_slot(slot[:1], row)):
        return scores
    for cell in cells:
        if NOT_PLAYED.search(cell):
            raise _not_played(cell)
        if kind_of(cell) is Cell.DATE:
            message = _("The spreadsheet has turned the score into the date “{text}”. Type it again as text.")
            raise UserError(message.format(text=cell))
    odd = [cell for cell in cells if cell and (len(slot) == 1 or read_points(cell) is None)]
    raise UserError(
        _("“{text}” is not a score.").format(text=odd[0]) if odd else _("One side’s score is missing.")
    )
