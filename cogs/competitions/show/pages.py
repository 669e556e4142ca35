"""A competition cut into pages, each of which makes one picture that a phone can show."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.club.record.competition import Competition
from bot.club.record.matches import Match
from bot.club.record.tables import PoolTable
from bot.i18n import _
from cogs.competitions.show import words

ROUNDS = 4  # of a bracket, on one page
ROWS = 32  # of one long table
_LINES = 28  # for several tables, each with two for its heading


@dataclass(frozen=True)
class Page:
    label: str
    tables: Sequence[PoolTable] = ()
    first_row: int = 0
    root: int = 0  # the last match of its part of the bracket

    def nodes(self, competition: Competition) -> list[int]:
        """Its matches, and its byes."""
        found = [
            node for depth in range(ROUNDS) for node in range(self.root << depth, (self.root + 1) << depth)
        ]
        return [node for node in found if self.root and node < len(competition.lines)]

    def shows(self, competition: Competition, match: Match) -> bool:
        return match.fixture.node in self.nodes(competition) or any(
            t.number == match.fixture.pool for t in self.tables
        )


def pages(competition: Competition) -> list[Page]:
    event, tables, found = competition.event, competition.tables, []
    longest = max((len(table.rows) for table in tables), default=0)
    if longest > ROWS:
        starts = range(0, longest, ROWS)
        found = [
            Page(_("Places {first} to {last}").format(first=s + 1, last=min(s + ROWS, longest)), tables, s)
            for s in starts
        ]
    else:
        size = max(_LINES // (longest + 2), 1)
        for part in (tables[start : start + size] for start in range(0, len(tables), size)):
            names = dict.fromkeys(words.pool(event, table.number) for table in (part[0], part[-1]))
            found.append(Page(" – ".join(names), part))
    sections = len(competition.lines) >> ROUNDS
    if sections > 1:
        label = _("Bracket, part {part} of {parts}")
        found += [Page(label.format(part=i + 1, parts=sections), root=sections + i) for i in range(sections)]
    if competition.lines:
        found.append(
            Page(_("Last {count}").format(count=1 << ROUNDS) if sections > 1 else _("Bracket"), root=1)
        )
    return found


def likeliest(competition: Competition, found: Sequence[Page], own: Sequence[Match], seed: int | None) -> int:
    """Where the reader plays next, or else their own table, or else where play is going on."""
    for i, page in enumerate(found):
        listed = any(
            seed in table.order[page.first_row :][:ROWS]
            for table in page.tables
            if not (table.finished and competition.lines)
        )
        if listed or (own and page.root and page.shows(competition, own[0])):
            return i
    going = [match for match in competition.having("disputed", "open") if match.fixture.node]
    if going and (competition.having("disputed") or all(table.finished for table in competition.tables)):
        return next(i for i, page in enumerate(found) if page.shows(competition, going[0]))
    return len(found) - 1 if competition.lines and competition.over else 0
