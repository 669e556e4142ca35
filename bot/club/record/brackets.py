"""A competition's knockouts as they stand: the main one, the plate, and the match for third place."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.club.record.matches import Match
from bot.club.record.tables import PoolTable
from bot.draws import bracket
from bot.draws.bracket import BYE
from bot.storage.rows import Event, Fixture, Part


class Place(NamedTuple):
    group: int
    position: int


class Loser(NamedTuple):
    node: int  # of the main bracket
    sides: tuple[int, ...] = (0, 1)  # those that go on from there if they lose


type Source = Place | Loser
type MatchOf = Callable[[Fixture, tuple[int | None, ...]], Match]


@dataclass(frozen=True, eq=False)
class Bracket:
    part: Part
    sources: Mapping[int, Source]  # by line, where its entry comes from
    lines: Mapping[int, int | None]  # by node, the seed on each: `BYE` for nobody, and None until it is known
    matches: Mapping[int, Match]  # by node, round by round. A bye has no match

    @property
    def winner(self) -> int | None:
        return self.matches[1].winner or None


def sources_of(event: Event, part: Part, entries: int, sizes: Sequence[int]) -> list[Source | None]:
    """For each line from the top, where its entry comes from, or None for a bye. `sizes` are the groups'."""
    advance = event.advance or 1
    if part == "third place":
        return [Loser(2), Loser(3)]
    if event.kind == "knockout":
        firsts = bracket.first_matches(entries)
        return [Loser(*firsts[seed - 1]) if seed else None for seed in bracket.lines(len(firsts))]
    above = advance if part == "plate" else 0
    counts = tuple(size - advance if above else advance for size in sizes)
    return [found and Place(found[0], above + found[1]) for found in bracket.qualifiers(counts)]


def brackets_of(
    event: Event,
    rows: Sequence[Fixture],
    entries: int,
    sizes: Sequence[int],
    tables: Sequence[PoolTable],
    match: MatchOf,
) -> dict[Part, Bracket]:
    """The main one comes first."""
    found: dict[Part, Bracket] = {}
    parts: tuple[Part, ...] = "main", "plate", "third place"
    for part in parts:
        if not (own := {row.node: row for row in rows if row.node and row.part == part}):
            continue
        sources: dict[int, Source] = {}
        lines: dict[int, int | None]
        if part == "main" and event.kind == "knockout":
            lines = dict(enumerate(bracket.lines(entries), bracket.size_for(entries)))
        else:
            listed = sources_of(event, part, entries, sizes)
            sources = {line: source for line, source in enumerate(listed, len(listed)) if source}
            lines = dict.fromkeys(range(len(listed), 2 * len(listed)), BYE)
            lines |= {line: _seed(source, tables, found) for line, source in sources.items()}
            _keep_what_stands(lines, sources, list(own.values()))
        through, matches = dict(lines), {}
        for node in sorted(range(1, len(lines)), key=lambda node: (-node.bit_length(), node)):
            due = through[2 * node], through[2 * node + 1]
            if row := own.get(node):
                matches[node] = match(row, row.seeds or due)
            through[node] = matches[node].winner if row else due[0]
        found[part] = Bracket(part, sources, lines, matches)
    return found


def _seed(source: Source, tables: Sequence[PoolTable], brackets: Mapping[Part, Bracket]) -> int | None:
    if isinstance(source, Place):
        table = tables[source.group - 1]
        return (table.order[source.position - 1 :] or [BYE])[0] if table.finished else None
    match = brackets["main"].matches[source.node]
    if match.won is None:
        return BYE if match.settled else None
    return match.seeds[1 - match.won] if 1 - match.won in source.sides else BYE


def _keep_what_stands(
    lines: dict[int, int | None], sources: Mapping[int, Source], rows: Sequence[Fixture]
) -> None:
    """Gives a match that was ruled to stand its sides. Whoever it kept out takes the line that they left."""
    for row in rows:
        if row.node and row.seeds:
            below = [line for line in lines if bracket.leads_to(line, row.node)]
            for side, seed in enumerate(row.seeds):
                left = next((line for line in lines if lines[line] == seed), None)
                own = [n for n in below if n in sources and bracket.leads_to(n, 2 * row.node + side)]
                if left not in below and len(own) == 1:
                    lines |= ({left: lines[own[0]]} if left else {}) | {own[0]: seed}
