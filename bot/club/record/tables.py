"""The tables of groups, boxes or an americano, from their matches."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bot.club.record.matches import Match
from bot.club.record.sums import Sums, sums_of
from bot.club.record.teams import Team
from bot.club.record.ties import Ordering, Reason
from bot.draws import groups
from bot.storage.rows import Event, Fixture


@dataclass(frozen=True)
class PoolRow:
    seed: int
    played: int
    won: int
    games: int  # won less lost
    scored: int
    conceded: int
    reason: Reason | None  # why it is above the next row, where the two are level


@dataclass(frozen=True, eq=False)
class PoolTable:
    number: int
    rows: list[PoolRow]  # in order, without those who were struck out
    matches: list[Match]  # those that count, played or not
    sums: Sums
    play_offs: list[Match]
    ties: list[tuple[int, ...]]  # the level seeds on whom a title or a place hangs
    waits: bool  # for an organiser to part them. Otherwise the lot stands

    @property
    def played_out(self) -> bool:
        return all(match.settled for match in self.matches)

    @property
    def finished(self) -> bool:
        """Whether its order is final."""
        return self.played_out and not self.waits and all(match.settled for match in self.play_offs)

    @property
    def begun(self) -> bool:
        return any(row.played for row in self.rows)

    @property
    def order(self) -> list[int]:
        return [row.seed for row in self.rows]


def tables_of(
    event: Event,
    matches: Sequence[Match],
    teams: Mapping[int, Team],
    deciders: Sequence[Fixture],
    play_off: Callable[[Fixture], Match],
) -> list[PoolTable]:
    pools = defaultdict(list)
    for match in matches:
        pools[match.fixture.pool or 0].append(match)
    seeds = {
        number: sorted({s for match in pools[number] for s in match.seeds if s and not teams[s].struck})
        for number in sorted(pools)
    }
    found = []
    for (number, there), cuts in zip(seeds.items(), _cuts(event, list(seeds.values())), strict=True):
        counting = [
            match
            for match in pools[number]
            if match.state != "void" and (event.kind == "americano" or set(there) >= set(match.seeds))
        ]
        sums, played_out = sums_of(event, counting, there), all(match.settled for match in counting)
        found.append(_table(number, counting, Ordering(event, sums, played_out, cuts, deciders, play_off)))
    return found


def _cuts(event: Event, pools: Sequence[Sequence[int]]) -> list[set[int]]:
    """For each table, the places that are the last to win something or to stay up."""
    if event.kind != "boxes":
        return [{event.advance or 1} for _pool in pools]
    cuts = [set[int]() if i else {1} for i in range(len(pools))]
    for i, (down, up) in enumerate(groups.exchanges(pools)):
        cuts[i].add(len(pools[i]) - len(down))
        cuts[i + 1].add(len(up))
    return cuts


def _table(number: int, matches: list[Match], ordering: Ordering) -> PoolTable:
    sums, seeds = ordering.sums, ordering.sums.seeds
    lot = np.random.default_rng([ordering.event.opened_at or 0, number]).permutation(len(seeds))
    # Until there is a result the table is in the order of the seeds.
    ordering.place_all([seeds[i] for i in np.argsort(-lot)] if sums.played.any() else seeds)
    figures = np.column_stack([sums.played, sums.won, sums.games, *sums.points()]).tolist()
    rows = []
    for seed in ordering.order:
        played, won, games, scored, conceded = figures[seeds.index(seed)]
        rows.append(PoolRow(seed, played, won, games, scored, conceded, ordering.reasons.get(seed)))
    waits = ordering.waits and bool(ordering.ties)
    return PoolTable(number, rows, matches, sums, ordering.play_offs, ordering.ties, waits)
