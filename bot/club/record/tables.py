"""The table of a group, a box or an americano, from its matches."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from bot.club.record.matches import Match
from bot.club.record.teams import Team
from bot.draws.costs import Ints
from bot.draws.tables import americano_order, group_order
from bot.games.score import TYPICAL_LEAD
from bot.storage.rows import Event


@dataclass(frozen=True)
class PoolRow:
    seed: int
    played: int
    won: int
    games: int  # won less lost
    scored: int
    conceded: int


@dataclass(frozen=True, eq=False)
class Sums:
    """What the results add up to, by index into `seeds`. A simulation has a row for each run."""

    seeds: list[int]
    beat: Ints
    games: Ints
    scored: Ints
    conceded: Ints
    lot: Ints

    def order(self, event: Event) -> Ints:
        if event.kind == "americano":
            return americano_order(self.scored, self.conceded, self.lot)
        return group_order(
            self.beat, self.games, self.scored - self.conceded, self.lot, played=event.kind == "boxes"
        )


@dataclass(frozen=True, eq=False)
class PoolTable:
    number: int
    rows: list[PoolRow]  # in order, without those who were struck out
    matches: list[Match]  # those that count, played or not
    counted: list[list[int]]  # for each of those, which of its seats count
    sums: Sums

    @property
    def finished(self) -> bool:
        return all(match.settled for match in self.matches)

    @property
    def begun(self) -> bool:
        return any(row.played for row in self.rows)

    @property
    def order(self) -> list[int]:
        return [row.seed for row in self.rows]


def _points(event: Event, match: Match) -> tuple[int, int]:
    """In an americano points are everything, so a game without a score must get one."""
    if event.kind != "americano":
        return sum(a for a, _b in match.scores), sum(b for _a, b in match.scores)
    if match.scores:
        return match.scores[0]
    target = match.fixture.format.target
    losers = 0 if match.forfeit else round(target * (1 - TYPICAL_LEAD))
    return (losers, target) if match.won else (target, losers)


def _counted(event: Event, matches: Sequence[Match], seeds: Sequence[int]) -> list[list[int]]:
    """Whoever fills in for an extra game of an americano gets nothing from it."""
    turns, found, there = Counter[int | None](), [], set(seeds)
    for match in matches:
        turns.update(match.seeds)
        most = event.games if event.kind == "americano" else None
        found.append([i for i, s in enumerate(match.seeds) if s in there and turns[s] <= (most or turns[s])])
    return found


def table_of(event: Event, number: int, matches: Sequence[Match], teams: Mapping[int, Team]) -> PoolTable:
    seeds = sorted({seed for match in matches for seed in match.seeds if seed and not teams[seed].struck})
    index = {seed: i for i, seed in enumerate(seeds)}
    matches = [
        match
        for match in matches
        if match.state != "void" and (event.kind == "americano" or index.keys() >= set(match.seeds))
    ]
    counted, beat = _counted(event, matches, seeds), np.zeros((len(seeds), len(seeds)), np.int64)
    figures = np.zeros((len(seeds), 5), np.int64)
    for match, seats in zip(matches, counted, strict=True):
        if match.state == "played":
            places, tally, points = (
                [index.get(s or 0, 0) for s in match.seeds],
                match.tally,
                _points(event, match),
            )
            for seat in seats:
                us = 2 * seat // len(places)
                figures[places[seat]] += (
                    1,
                    match.won == us,
                    tally[us] - tally[1 - us],
                    points[us],
                    points[1 - us],
                )
            if len(places) == 2 and match.won is not None:
                beat[places[match.won], places[1 - match.won]] = 1
    # Until there is a result the table is in the order of the seeds.
    lot = np.random.default_rng([event.opened_at or 0, number]).permutation(len(seeds))
    lot = lot if figures.any() else -np.arange(len(seeds))
    sums = Sums(seeds, beat, figures[:, 2], figures[:, 3], figures[:, 4], lot)
    rows = [PoolRow(seeds[i], *figures[i].tolist()) for i in sums.order(event).tolist()]
    return PoolTable(number, rows, matches, counted, sums)
