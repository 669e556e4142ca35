"""A table's columns by their roles, whether those were guessed or told."""

from collections.abc import Sequence
from functools import cache, lru_cache

from bot.games.names import name_key
from bot.sheets.cells import VERSUS, is_blank, names_in
from bot.sheets.columns import Slot
from bot.sheets.grid import Row
from bot.sheets.headers import read_header
from bot.sheets.writing import export_places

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
        self.listed = bool(places("winners", "losers"))  # side A won
        self.won = None if self.listed else next(iter(places("won", "lost")), None)
        self.dates = sorted(
            places("date"), key=lambda at: (headers[at].says("day"), headers[at].says("month"))
        )
        self.winner_first = bool(places("score-losers"))
        highs, lows = places("score-a", "score-winners"), places("score-b", "score-losers")
        self.slots: list[Slot] = [*((at,) for at in places("score")), *zip(highs, lows, strict=False)]
        self.slots.sort(key=lambda slot: headers[slot[0]].mark_of("game") or 0)
        self.losers_only = lows if self.winner_first and not highs else []
        knows_winner = self.listed or self.won is not None
        self.holds_games = len(self.own) > 1 or (
            bool(self.both or (self.a and self.b))
            and bool(len(highs) == len(lows) or self.losers_only)
            and (knows_winner or (bool(self.slots) and not self.winner_first))
        )
        self._yes_or_no = self.won is not None and any(row[self.won or 0] == "0" for row in rows)
        self._in_parts = len(self.a) == 2 and any(
            {"last", "surname"} & {*headers[at].tokens} for at in self.a
        )
        self._verdict = cache(self._read_verdict)

    def places(self, *roles: str) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role in roles]

    def side_cells(self, row: Row) -> tuple[Row, Row]:
        if self.both:
            first, *rest = VERSUS.split(row[self.both[0]])
            return (first,), tuple(rest)
        a, b = tuple([row[at] for at in self.a]), tuple([row[at] for at in self.b])
        return ((" ".join(a),), (" ".join(b),)) if self._in_parts else (a, b)

    def winner(self, row: Row) -> int | None:
        """The side, 0 or 1, that the file says won, apart from the score."""
        if self.won is None or is_blank(cell := row[self.won]):
            return 0 if self.listed else None
        named = [_keys(cell) <= frozenset().union(*map(_keys, cells)) for cells in self.side_cells(row)]
        side = named.index(True) if any(named) else self._verdict(cell)
        return side if side is None or self.roles[self.won] == "won" else 1 - side

    def _read_verdict(self, cell: str) -> int | None:
        """From a side's colour, letter or number, or from W and L."""
        said, asked = read_header(cell), read_header(self.labels[self.won or 0])
        words = [read_header(self.labels[side[0]]).side_word if side else "" for side in (self.a, self.b)]
        if said.side_word and said.side_word in words:
            return words.index(said.side_word)
        if words == ["home", "away"] and cell.upper() in ("H", "A"):
            return "HA".index(cell.upper())
        if said.marks in ((1,), (2,)) and not self._yes_or_no:
            return said.marks[0] - 1
        won = said.says("winner") or cell.casefold() in _YES
        lost = said.says("loser") or cell.casefold() in _NO
        # A yes or a W speaks of side A, unless the header is like "Blue won" or "Team 2 result".
        return None if won == lost else int(lost != (asked.marks == (2,) or words[1] in asked.tokens))


@lru_cache(4096)
def _keys(cell: str) -> frozenset[str]:
    return frozenset(map(name_key, names_in(cell)))
