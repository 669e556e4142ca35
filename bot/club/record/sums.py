"""What the matches of a table add up to."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from bot.club.record.matches import Match
from bot.draws.costs import Ints
from bot.draws.tables import Keys, americano_keys, group_keys
from bot.games.score import TYPICAL_LEAD
from bot.storage.rows import Event


class Unfinished(NamedTuple):
    """One player's share in a game of an americano that a side gave up."""

    player: int  # an index into the seeds
    won: bool
    reached: int  # their side's points when it stopped
    whole: int  # the game's target or total


@dataclass(frozen=True, eq=False)
class Sums:
    """Figures by index into `seeds`. A simulation has a row for each run."""

    seeds: list[int]
    beat: Ints
    played: Ints
    won: Ints
    games: Ints  # won less lost
    scored: Ints
    conceded: Ints
    unfinished: Sequence[Unfinished] = ()  # counted in `played`, but not in the points

    def points(self) -> tuple[Ints, Ints]:
        """Those for and against. A side that gives up keeps what it had, and the others get their own average."""
        scored, conceded = self.scored.copy(), self.conceded.copy()
        missed = Counter(game.player for game in self.unfinished)
        for i, won, reached, whole in self.unfinished:
            games = self.played[..., i] - missed[i]
            ours, theirs = (
                _average(each[..., i], games, whole // 2) for each in (self.scored, self.conceded)
            )
            scored[..., i] += np.maximum(ours, reached) if won else reached
            conceded[..., i] += theirs if won else whole
        return scored, conceded

    def keys(self, event: Event) -> Keys:
        if event.kind == "americano":
            # With a fixed total, those who are level on points for are level on points against.
            return americano_keys(*self.points(), self.won * bool(event.total))
        return group_keys(self.beat, self.games, self.scored - self.conceded, played=event.kind == "boxes")


def _average(points: Ints, games: Ints, otherwise: int) -> Ints:
    """Rounds a half up."""
    return np.where(games, (2 * points + games) // np.maximum(2 * games, 1), otherwise)


def by_average(event: Event, match: Match) -> bool:
    """Whether it is an americano's game that a side gave up, so that its winners get their average."""
    return event.kind == "americano" and event.edition > 1 and match.won is not None and bool(match.forfeit)


def counted_seats(event: Event, matches: Sequence[Match], seeds: Sequence[int]) -> list[list[int]]:
    """For each match, the seats that count. Whoever fills in for an extra game of an americano gets nothing."""
    turns, found, there = Counter[int | None](), [], set(seeds)
    for match in matches:
        turns.update(match.seeds)
        most = event.games if event.kind == "americano" else None
        found.append([i for i, s in enumerate(match.seeds) if s in there and turns[s] <= (most or turns[s])])
    return found


def sums_of(event: Event, matches: Sequence[Match], seeds: list[int]) -> Sums:
    index = {seed: i for i, seed in enumerate(seeds)}
    beat, figures = np.zeros((len(seeds), len(seeds)), np.int64), np.zeros((len(seeds), 5), np.int64)
    unfinished = []
    for match, seats in zip(matches, counted_seats(event, matches, seeds), strict=True):
        if match.state != "played" and match.won is None:
            continue
        places = [index.get(seed or 0, 0) for seed in match.seeds]
        tally, points = match.tally, _points(event, match)
        for seat in seats:
            us = 2 * seat // len(places)
            figures[places[seat]] += 1, match.won == us, tally[us] - tally[1 - us], points[us], points[1 - us]
            if by_average(event, match):
                reached = sum(score[us] for score in match.scores_shown)
                unfinished.append(
                    Unfinished(places[seat], match.won == us, reached, match.fixture.format.target)
                )
        if len(places) == 2 and match.won is not None:
            beat[places[match.won], places[1 - match.won]] += 1
    played, won, games, scored, conceded = figures.T
    return Sums(seeds, beat, played, won, games, scored, conceded, unfinished)


def _points(event: Event, match: Match) -> tuple[int, int]:
    """Each side's points. In an americano they are everything, so a game that was played must have some."""
    if event.kind != "americano" or match.scores or match.ruled or by_average(event, match):
        return sum(a for a, _b in match.scores), sum(b for _a, b in match.scores)
    winners = match.fixture.format.target
    if match.fixture.total:
        winners = round(winners / (2 - TYPICAL_LEAD))
        losers = match.fixture.format.target - winners
    else:
        losers = 0 if match.forfeit else round(winners * (1 - TYPICAL_LEAD))
    return (losers, winners) if match.won else (winners, losers)
