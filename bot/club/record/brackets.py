"""A competition's knockouts as they stand: the main one, the plate, and the match for third place."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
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
type Line = tuple[Part, int]
type MatchOf = Callable[[Fixture, tuple[int | None, ...]], Match]


@dataclass(frozen=True, eq=False)
class Bracket:
    part: Part
    sources: Mapping[int, Source]  # by line, where its entry comes from
    lines: Mapping[int, int | None]  # by node, the seed on each: `BYE` for nobody, and None until it is known
    matches: Mapping[int, Match]  # by node, round by round. A bye has no match
    onward: Mapping[
        int, int | None
    ]  # by node, who goes on from it: its winner, unless a ruling says otherwise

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
    parts: tuple[Part, ...] = "main", "plate", "third place"
    own = {part: {row.node: row for row in rows if row.node and row.part == part} for part in parts}
    standing = [row for row in rows if row.node and row.seeds]
    sources: dict[Line, Source] = {}
    lines: dict[Line, int | None] = {}
    for part in filter(own.get, parts):
        if part == "main" and event.kind == "knockout":
            lines |= {(part, n): s for n, s in enumerate(bracket.lines(entries), bracket.size_for(entries))}
        else:
            listed = sources_of(event, part, entries, sizes)
            sources |= {(part, n): source for n, source in enumerate(listed, len(listed)) if source}
            lines |= {(part, len(listed) + n): BYE for n in range(len(listed))}
    # The groups fill the main bracket and the plate together, so that a ruling can move an entry between them.
    placed = {line: _placed(s, tables) for line, s in sources.items() if isinstance(s, Place)}
    lines |= _with_what_stands(placed, standing)
    found: dict[Part, Bracket] = {}
    for part in filter(own.get, parts):
        fed = {n: source for (where, n), source in sources.items() if where == part}
        losers = {(part, n): _dropped(s, found["main"]) for n, s in fed.items() if isinstance(s, Loser)}
        lines |= _with_what_stands(losers, standing)
        first = {n: seed for (where, n), seed in lines.items() if where == part}
        onward, matches = dict(first), {}
        for node in sorted(range(1, len(first)), key=lambda node: (-node.bit_length(), node)):
            due = onward[2 * node], onward[2 * node + 1]
            if row := own[part].get(node):
                matches[node] = match(row, row.seeds or due)
            onward[node] = _goes_on(matches[node], sources, standing) if row else due[0]
        found[part] = Bracket(part, fed, first, matches, onward)
    return found


def held_back(now: Bracket, if_it_stands: Bracket, match: MatchOf) -> Bracket:
    """The bracket, in which a match waits if a ruling could still change one of its sides."""
    matches = dict(now.matches)
    for node, due in now.matches.items():
        if due.state == "open" and not due.games:
            sure = tuple(seed if seed in if_it_stands.matches[node].seeds else None for seed in due.seeds)
            matches[node] = match(due.fixture, sure) if None in sure else due
    return replace(now, matches=matches)


def _placed(source: Place, tables: Sequence[PoolTable]) -> int | None:
    table = tables[source.group - 1]
    return (table.order[source.position - 1 :] or [BYE])[0] if table.finished else None


def _dropped(source: Loser, main: Bracket) -> int | None:
    match = main.matches[source.node]
    if match.won is None:
        return BYE if match.settled else None
    side = 1 - match.seeds.index(main.onward[source.node])
    return match.seeds[side] if side in source.sides else BYE


def _goes_on(match: Match, sources: Mapping[Line, Source], standing: Sequence[Fixture]) -> int | None:
    """Its winner. The two sides change places if a match stands that either played in the other's place."""
    if match.won is None or match.fixture.part != "main" or not standing:
        return match.winner
    node, loser = match.fixture.node or 0, match.seeds[1 - match.won]
    later = {
        *r.seeds for r in standing if r.part == "main" and (r.node or 0).bit_length() < node.bit_length()
    }
    for_losers = {
        part
        for (part, _line), source in sources.items()
        if isinstance(source, Loser) and source.node == node and match.won in source.sides
    }
    dropped = any(match.winner in row.seeds for row in standing if row.part in for_losers)
    return loser if match.winner not in later and (loser in later or dropped) else match.winner


def _with_what_stands(due: Mapping[Line, int | None], standing: Sequence[Fixture]) -> dict[Line, int | None]:
    """Gives a match that was ruled to stand its sides. Whoever it kept out takes the line that they left."""
    lines = dict(due)
    for row in standing:
        node = row.node or 0
        below = [(part, n) for part, n in lines if part == row.part and bracket.leads_to(n, node)]
        for side, seed in enumerate(row.seeds):
            left = next((line for line in lines if lines[line] == seed), None)
            own = [(part, n) for part, n in below if bracket.leads_to(n, 2 * node + side)]
            if left not in below and len(own) == 1:
                lines |= ({left: lines[own[0]]} if left else {}) | {own[0]: seed}
    return lines
