"""A competition cut into pages, each of which makes one picture that a phone can show."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import batched

from bot.club.record.brackets import Bracket
from bot.club.record.competition import Competition
from bot.club.record.matches import Match
from bot.club.record.tables import PoolRow, PoolTable
from bot.club.record.teams import team_size
from bot.draws import bracket
from bot.i18n import _
from bot.replies import text
from bot.storage.rows import Part
from cogs.competitions.show import words

_LINES = 36  # of text on a page of tables
_MOST_IN_A_GRID = 8


@dataclass(frozen=True)
class Page:
    label: str
    tables: Sequence[PoolTable] = ()
    first_row: int = 0
    rows: int = _LINES
    has_grids: bool = False
    part: Part = "main"
    root: int = 0  # the last match of its part of the bracket
    rounds: int = 0

    def rows_of(self, table: PoolTable) -> list[PoolRow]:
        return table.rows[self.first_row :][: self.rows]

    def holds(self, node: int) -> bool:
        depth = node.bit_length() - self.root.bit_length()
        return 0 <= depth < self.rounds and bracket.leads_to(node, self.root)

    def shows(self, match: Match) -> bool:
        fixture = match.fixture
        if not fixture.node:
            return any(table.number == fixture.pool for table in self.tables)
        return self.part == fixture.part.replace("third place", "main") and self.holds(fixture.node)


def pages(competition: Competition) -> list[Page]:
    # A pair's names may take two lines, so its pages hold half as much.
    size, brackets = team_size(competition.event), competition.brackets
    parts = (each for part, each in brackets.items() if part != "third place")
    return [*_of_tables(competition, size), *(page for each in parts for page in _of_bracket(each, 5 - size))]


def _of_tables(competition: Competition, size: int) -> list[Page]:
    event, tables = competition.event, competition.tables
    longest, most = max((len(table.rows) for table in tables), default=0), 32 // size
    if longest > most:
        label = _("Places {first} to {last}")
        return [
            Page(label.format(first=start + 1, last=min(start + most, longest)), tables, start, most)
            for start in range(0, longest, most)
        ]
    grids = longest <= _MOST_IN_A_GRID and event.kind != "americano"
    lines = longest * (size + grids * (1 + event.twice + event.handicaps)) + 2
    found = []
    for some in batched(tables, max(_LINES // lines, 1), strict=False):
        names = dict.fromkeys(words.pool(event, table.number) for table in (some[0], some[-1]))
        found.append(Page(" – ".join(names), some, has_grids=grids))
    return found


def _of_bracket(knockout: Bracket, rounds: int) -> list[Page]:
    """The early rounds in parts, and then the last rounds."""
    name, found = _("Bracket") if knockout.part == "main" else _("Plate"), []
    for depth in range(len(knockout.lines).bit_length() - 1 - rounds, 0, -rounds):
        stage = words.round_called(1 << (depth + rounds))
        for i in range(1 << depth):
            label = _("{name}, part {part} of {parts}").format(name=stage, part=i + 1, parts=1 << depth)
            label = label if knockout.part == "main" else text.dotted(name, label)
            found.append(Page(label, part=knockout.part, root=(1 << depth) + i, rounds=rounds))
    last = text.dotted(name, _("Last {count}").format(count=1 << rounds) if found else None)
    return [*found, Page(last, part=knockout.part, root=1, rounds=rounds)]


def likeliest(competition: Competition, found: Sequence[Page], own: Sequence[Match], seed: int | None) -> int:
    """The page where the reader plays next, or else their own table, or else where play is going on."""
    for i, page in enumerate(found):
        tables = (table for table in page.tables if not (table.finished and competition.knockout))
        listed = any(row.seed == seed for table in tables for row in page.rows_of(table))
        if listed or (own and page.root and page.shows(own[0])):
            return i
    going = competition.having("disputed") or competition.having("open")
    if competition.knockout and (competition.decided or going):
        match = competition.knockout[1] if competition.decided else going[0]
        return next(i for i, page in enumerate(found) if page.shows(match))
    return next((i for i, page in enumerate(found) if any(table.waits for table in page.tables)), 0)
