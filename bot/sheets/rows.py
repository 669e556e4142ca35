"""One row of a table as games, or the reason that it is none."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cache, lru_cache
from typing import NamedTuple

from bot import limits
from bot.errors import UserError
from bot.games.game import check_sides
from bot.games.names import name_key, new_name
from bot.games.score import USUAL_FORMATS, Format, Score
from bot.i18n import _
from bot.sheets.cells import NOT_PLAYED, Cell, Pair, is_blank, kind_of, lead_in, read_points, tally_in
from bot.sheets.choices import UNUSED, Choices
from bot.sheets.columns import Slot, read_slot, sample
from bot.sheets.grid import Row
from bot.sheets.layout import Layout
from bot.sheets.lengths import SETS
from bot.sheets.pairs import find_split, partners
from bot.sheets.writing import FALSE, ONLY_WINNER, TEXT_MARK, stated_score

Side = tuple[str, ...]
type Games = tuple[Pair | Score, ...]  # a whole Score where the file leaves nothing to work out

_NOBODY = re.compile(r"\?+|#[A-Z/0]+[!?]?|bye|forfeit|walkover|w/o|tb[acd]|不明|不戦勝?", re.I)
_PACKAGING = re.compile(r"^'(?=[-=+@\d])|(?<=\d)\.0$")  # '007 and 12.0
_WHOLE = re.compile(r"-?[0-9]+(\.0)?")
_TOTAL = re.compile(r"((grand |sub-?)?totals?|sum|average|合計|小計|計|平均):?", re.I)
_SCORE_WORD = re.compile(r"(['’]s)?[ _]*(score|points|pts|goals|の?得点|の?スコア)[ _]*", re.I)


class RowGames(NamedTuple):
    a: Side
    b: Side
    scores: Games

    @property
    def pairs(self) -> list[Pair]:
        return [(score.a, score.b) if isinstance(score, Score) else score for score in self.scores]

    def is_like(self, other: RowGames) -> bool:
        """Whether they are the same games, whichever side or game comes first."""
        x, y = ([sorted([(sorted(g.a), a), (sorted(g.b), b)]) for a, b in g.pairs] for g in (self, other))
        return sorted(x) == sorted(y)

    def __str__(self) -> str:
        lead = lead_in(self.pairs)
        a, b = (" & ".join(side) for side in (self[1::-1] if lead < 0 else self[:2]))
        score = ", ".join(f"{y}-{x}" if lead < 0 else f"{x}-{y}" for x, y in self.pairs if x + y > 1)
        said = _("{a} beat {b} {score}") if lead else _("{a} drew with {b} {score}")
        return said.format(a=a, b=b, score=score).strip()


@dataclass(slots=True)
class DatedRow:
    """A row of games. Without scores it has only a date, for the rows below."""

    number: int
    when: str
    time: str = ""
    a: Side = ()
    b: Side = ()
    scores: Games = ()
    day: date | None = None
    heading: bool = False
    cells: Row = ()


class RowReader:
    """Reads the rows of one layout. Cells recur, so what they mean is remembered."""

    def __init__(self, layout: Layout, rows: list[Row], told: Choices, usual: Format = USUAL_FORMATS[0]):
        self.layout, self.spellings, self._length = layout, dict[str, str](), told.length
        self._split, self.doubt = find_split(layout, rows, told.pairs)
        self._player, self._scores = cache(self._players), cache(self._read_scores)
        self._partner = cache(self._read_partner)
        self._places = [*(*slot for slot in layout.slots), *layout.losers_only, *layout.rules]
        self._forfeits, self._not_played = layout.places("forfeit"), lru_cache(4096)(NOT_PLAYED.search)
        self._notes = [] if layout.rules else layout.places(UNUSED)
        bare = Score.bare(Format.usual(told.length) if told.length else usual)
        self._won = {True: bare, False: bare.mirrored()}  # by whether side A did
        # A formula shows an empty partner as 0, but 0 may also be a player's number.
        self._zero_is_nobody = not any(row[at] == "0" for at in layout.a[:1] + layout.b[:1] for row in rows)
        leads = [(layout.lead(row), layout.winner(row)) for row in sample(rows)]
        behind = sum(lead < 0 for lead, _winner in leads)
        second = sum(lead > 0 and winner == 1 for lead, winner in leads)
        # A file may say "21-15" whichever side won, or list the winners beside a score that goes by ends.
        self._winner_first = layout.winner_first or second >= max(2, len(leads) / 5, 10 * behind)
        self._any_order = layout.listed and behind > max(1, len(leads) / 4)
        # The games won in a match say who won where the points are missing, if they agree with them elsewhere.
        led = [(row, lead) for row, (lead, _winner) in zip(sample(rows), leads, strict=True) if lead]
        self._tallies = [at for at in self._notes if led and all(tally_in(r[at]) * n > 0 for r, n in led[:9])]

    def read(self, row: Row) -> RowGames:
        """Reads the sides and their scores, or raises UserError with the reason."""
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
        if len(a) == 2 and (b[1:] == b[:1] and a[0] == a[1] if b else layout.numbered):
            a, b = a[:1], b[:1] or a[1:]  # singles, in a sheet made for doubles
        if not (a and b) and any(map(_TOTAL.fullmatch, row)):
            raise UserError(_("This is a row of totals."))
        if not a and not b:
            raise UserError(_("No players are named."))
        scores, lead = self._scores(tuple([row[at] for at in self._places]))
        if not scores and layout.slots and (lead := sum(tally_in(row[at]) for at in self._tallies)):
            scores = (self._won[lead > 0],)
        if layout.listed or layout.won is not None:
            scores, lead = self._checked(scores, lead, row)
        if layout.slots and not scores:
            raise UserError(_("There is no score."))
        if not scores or (self._length == 0 and not lead):
            raise UserError(_("The row does not say which side won."))
        check_sides(a, b)
        return RowGames(a, b, (self._won[lead > 0],) if self._length == 0 else scores)

    def _read_own(self, row: Row) -> RowGames:
        """Reads a row with a column for each player: the two or four who have points played."""
        sides: dict[int, Side] = {}
        for at in self.layout.own:
            if (points := read_points(row[at])) is not None:
                name = _SCORE_WORD.sub("", self.layout.labels[at])
                sides[points] = sides.get(points, ()) + self._player(name)
        if len(sides) != 2 or max(sides) > limits.POINTS:
            raise UserError(_("The row does not hold two sides’ scores."))
        (x, a), (y, b) = sides.items()
        check_sides(a, b)
        return RowGames(a, b, ((x, y),))

    def _read_scores(self, cells: Row) -> tuple[Games, int]:
        """The games, and side A's lead in games won."""
        layout, row = self.layout, [""] * len(self.layout.labels)
        for at, cell in zip(self._places, cells, strict=True):
            row[at] = cell
        won = ONLY_WINNER.get(tuple(cell.casefold() for cell in cells[:2]))
        if layout.rules and row[layout.rules[0]] and (won or all(map(_WHOLE.fullmatch, cells[:2]))):
            score = stated_score([*cells[:2], *cells[-6:]])
            if score.ending == "finished" and not score.format.finishes(score.a, score.b):
                message = _("A game to {target} cannot end {a}-{b}.")
                raise UserError(message.format(target=score.format.target, a=score.a, b=score.b))
            return (score,), lead_in([(score.a, score.b)])
        found = [won] if won else [pair for slot in layout.slots for pair in _slot_scores(slot, tuple(row))]
        found += [self._from_losers(row[at]) for at in layout.losers_only if not is_blank(row[at])]
        while len(found) > 1 and found[-1] == (0, 0):  # a third game that was not needed
            found.pop()
        if (0, 0) in found:
            raise UserError(_("The score is 0-0, so it is not known."))
        if max(highest := max(found, key=max, default=(0, 0))) > limits.POINTS:
            raise UserError(_("{a}-{b} is not a possible score.").format(a=highest[0], b=highest[1]))
        return (self._won[won[0] > 0],) if won else _with_tiebreak(found), lead_in(found)

    def _from_losers(self, cell: str) -> Pair:
        if (low := read_points(cell)) is None:
            raise UserError(_("“{text}” is not a score.").format(text=cell))
        rules = self._won[True].format
        # Games to 11, 15 and 21 go to setting. Others end at their target, unless the losers passed it.
        if low < rules.target - 1 or (low < rules.target and rules not in USUAL_FORMATS):
            return rules.target, low
        return low + (1 if low + 1 == rules.cap else 2), low

    def _players(self, cell: str) -> Side:
        if self.layout.rules:
            return (self._spelling(cell.removeprefix(TEXT_MARK)),) if cell else ()
        if is_blank(cell) or (cell == "0" and self._zero_is_nobody):
            return ()
        parts = [cell] if _NOBODY.fullmatch(cell) else partners(cell, self._split)
        return sum(map(self._partner, parts), ())

    def _read_partner(self, text: str) -> Side:
        if not text or _NOBODY.fullmatch(text):
            raise UserError(_("“{text}” is not a player.").format(text=text or "&"))
        return () if is_blank(text) else (self._spelling(_PACKAGING.sub("", text)),)

    def _spelling(self, text: str) -> str:
        return self.spellings.setdefault(name_key(name := new_name(text)), name)

    def _checked(self, scores: Games, lead: int, row: Row) -> tuple[Games, int]:
        """Puts the scores in the order of the sides, and refuses them if they disagree with the named winner."""
        layout, winner = self.layout, self.layout.winner(row)
        if winner is None:
            if lead and layout.won is not None and not is_blank(row[layout.won]):
                raise UserError(_("The winner, “{text}”, is neither side.").format(text=row[layout.won]))
            if lead and self._winner_first:
                raise UserError(_("The row does not say which side won."))
            return scores, lead
        if not scores:
            return (self._won[not winner],), -1 if winner else 1
        if (self._winner_first and winner) or (self._any_order and lead < 0):
            scores, lead = tuple(s.mirrored() if isinstance(s, Score) else s[::-1] for s in scores), -lead
        if lead and (lead < 0) != winner:
            raise UserError(_("The score does not agree with the side named as the winner."))
        return scores, lead


def _with_tiebreak(games: list[Pair]) -> Games:
    """Takes what is no set for a match tie-break after level sets, and otherwise for a set's own."""
    *sets, last = games or [(0, 0)]
    if len(sets) < 2 or SETS.finishes(*last) or not all(SETS.finishes(*each) for each in sets):
        return tuple(games)
    if lead_in(sets):
        return tuple(sets if any(sum(each) == 13 for each in sets) else games)
    return (*sets, Score(*last, SETS, ending="tiebreak")) if max(last) > 6 or sum(last) == 1 else tuple(games)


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
    message = _("“{text}” is not a score.") if odd else _("One side’s score is missing.")
    raise UserError(message.format(text="".join(odd[:1])))
