"""A table's columns by their roles, whether those were guessed or told."""

from collections.abc import Sequence
from functools import cache

lazy from rapidfuzz import fuzz

from bot.games.names import name_words
from bot.sheets.cells import VERSUS, is_blank, lead_in, names_in
from bot.sheets.columns import Slot, read_slot
from bot.sheets.grid import Row
from bot.sheets.headers import read_header
from bot.sheets.writing import export_places

_ALIKE = 80  # of 100, if the winner's name is shortened or misspelt
_YES = {"1", "yes", "y", "true", "○", "〇", "◯"}
_NO = {"0", "no", "n", "false", "×", "●"}


class Layout:
    """Columns are places in a row. `rules` are the export's own."""

    def __init__(self, labels: Row, roles: Sequence[str], rows: list[Row]) -> None:
        self.labels, self.roles = labels, tuple(roles)
        places, headers = self.places, list(map(read_header, labels))
        self.a, self.b, self.own = places("a", "winners"), places("b", "losers"), places("score-own")
        for side in self.a, self.b:
            side.sort(key=lambda at: (headers[at].says("partner"), headers[at].marks[-1:] or (9,)))
        self.both, self.rules = places("sides")[:1], export_places(labels)[7:]
        # Two winners who sit on different sides show that the four players stand in no order.
        won, sides = places("won"), (self.a, self.b)
        split = (
            all({row[at] for at in won} & {row[at] for at in side} - {""} for side in sides) for row in rows
        )
        self._winners = won if len(won) == len(self.a) == 2 and sum(split) > len(rows) / 10 else []
        self.listed = bool(places("winners", "losers") or self._winners)  # side A won
        self.won = None if self.listed else next(iter(places("won", "lost")), None)
        self.dates = sorted(places("date"), key=lambda n: (headers[n].says("day"), headers[n].says("month")))
        self.winner_first = bool(places("score-losers"))
        highs, lows = places("score-a", "score-winners"), places("score-b", "score-losers")
        self.slots: list[Slot] = [*((at,) for at in places("score")), *zip(highs, lows, strict=False)]
        self.slots.sort(key=lambda slot: headers[slot[0]].mark_of("game") or 9)
        self.losers_only = lows if self.winner_first and not highs else []
        decided = self.listed or self.won is not None or (self.slots and not self.winner_first)
        paired, seated = len(highs) == len(lows) or self.losers_only, self.both or all(sides)
        self.holds_games = len(self.own) > 1 or bool(seated and paired and decided)
        self._yes_or_no = self.won is not None and any(row[self.won or 0] == "0" for row in rows)
        self.numbered = [headers[at].marks for at in self.a + self.b] == [(1,), (2,), (3,), (4,)]
        last = {at for at in self.a + self.b if headers[at].says("surname")}
        parts = ((sorted({*side} - last), sorted({*side} & last)) for side in (self.a, self.b))
        self.surnames = [list(zip(*each, strict=False)) for each in parts if len(last) == len(self.a) > 0]
        self._verdict = cache(self._read_verdict)

    def places(self, *roles: str) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role in roles]

    def side_cells(self, row: Row) -> tuple[Row, Row]:
        if self.both:
            first, *rest = VERSUS.split(row[self.both[0]])
            return (first,), tuple(rest)
        if won := tuple([row[at] for at in self._winners]):
            return won, tuple(row[n] for n in self.a + self.b if row[n].lower() not in map(str.lower, won))
        if self.surnames:
            a, b = ([f"{row[x]} {row[y]}".strip() for x, y in side] for side in self.surnames)
            return tuple(a), tuple(b)
        return tuple([row[at] for at in self.a]), tuple([row[at] for at in self.b])

    def lead(self, row: Row) -> int:
        """Side A's lead in games won, as the scores are written."""
        return lead_in([pair for slot in self.slots for pair in read_slot(slot, row)])

    def winner(self, row: Row) -> int | None:
        """The side, 0 or 1, that the file says won, apart from the score."""
        if self.won is None or is_blank(cell := row[self.won]):
            return 0 if self.listed else None
        one, other = self.side_cells(row)
        sides = (one, other) if any(other) else (one[:1], one[1:])
        named = [names_in(cell) <= {*(*names_in(each) for each in side)} for side in sides]
        if (side := named.index(True) if any(named) else self._verdict(cell)) is None:
            a, b = (_likeness(cell, side) for side in sides)
            side = int(b > a) if max(a, b) >= _ALIKE and a != b else None
        return side if side is None or self.roles[self.won] == "won" else 1 - side

    def _read_verdict(self, cell: str) -> int | None:
        """Reads a side's header, colour, letter or number, or W and L."""
        said, asked = read_header(cell), read_header(self.labels[self.won or 0])
        sides = [[read_header(self.labels[at]) for at in side] for side in (self.a, self.b)]
        words = [side[0].side_word if side else "" for side in sides]
        a, b = (max(map(said.fit, side), default=0) for side in sides)
        if a != b or (said.side_word and said.side_word in words):
            return int(b > a) if a != b else words.index(said.side_word)
        if words == ["home", "away"] and cell.upper() in ("H", "A"):
            return "HA".index(cell.upper())
        if said.marks in ((1,), (2,)) and not self._yes_or_no:
            return said.marks[0] - 1
        won = said.says("winner") or cell.casefold() in _YES
        lost = said.says("loser") or cell.casefold() in _NO
        # A yes or a W speaks of side A, unless the header is like "Blue won" or "Team 2 result".
        return None if won == lost else int(lost != (asked.marks == (2,) or words[1] in asked.tokens))


def _likeness(cell: str, side: Row) -> float:
    """Out of 100, how surely the cell names players of that side."""
    named, players = ([" ".join(name_words(n)) for n in names_in(c)] for c in (cell, "&".join(side)))
    return min((max((fuzz.token_set_ratio(n, p) for p in players), default=0) for n in named), default=0)
