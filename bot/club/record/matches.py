"""A competition's fixture as it stands: who is in it today, on what head start, and how it went."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.club.record.events import Played, games_won, winning_side
from bot.club.record.teams import Team
from bot.draws.bracket import BYE
from bot.games.handicap import head_start
from bot.games.score import FORFEITS, WINNER_ONLY, Format
from bot.storage.rows import Event, Fixture

# waiting: for an earlier match to name a side.
# void: it will not be played. In a knockout the side that is still there goes through.
# disputed: it was played by sides that the results before it no longer lead to.
State = Literal["waiting", "open", "unconfirmed", "played", "void", "disputed"]


@dataclass(frozen=True)
class Match:
    fixture: Fixture  # with today's players and their starts, once both sides are known
    seeds: tuple[int | None, ...]  # side A's, then side B's: one each, or two in an americano
    state: State
    games: Sequence[Played] = ()
    won: int | None = None  # 0 for side A, 1 for side B

    @property
    def settled(self) -> bool:
        return self.state in ("played", "void")

    @property
    def winner(self) -> int | None:
        return None if self.won is None else self.seeds[self.won]

    @property
    def forfeit(self) -> str | None:
        return next((p.game.score.ending for p in self.games if p.game.score.ending in FORFEITS), None)

    @property
    def scores(self) -> list[tuple[int, int]]:
        """Of the games that have one."""
        scores = (played.game.score for played in self.games)
        return [(score.a, score.b) for score in scores if score.ending not in FORFEITS + WINNER_ONLY]

    @property
    def tally(self) -> tuple[int, int]:
        """In games. A walkover or a retirement gives the winners all that they needed."""
        a, b = games_won(self.games)
        needed = self.fixture.best_of // 2 + 1 if self.forfeit else 0
        return (max(a, needed), b) if self.won == 0 else (a, max(b, needed))


def starts_for(gap: float, format: Format) -> tuple[int, int]:
    """For sides A and B, where A is better by this share of a game."""
    start = head_start(round(abs(gap) * format.target, 1), format)
    return (start.stronger, start.weaker) if gap > 0 else (start.weaker, start.stronger)


def too_uneven(teams: Iterable[Team], format: Format) -> bool:
    points = [team.points for team in teams if not team.gone] or [0]
    return not head_start((max(points) - min(points)) * format.target, format).even


def _fitting(games: Sequence[Played], a: Sequence[Team], b: Sequence[Team]) -> list[Played]:
    """Those between these sides, with A first."""
    ours, theirs = (frozenset[int]().union(*(team.ever for team in side)) for side in (a, b))
    found = []
    for played in games:
        if ours.issuperset(played.game.a) and theirs.issuperset(played.game.b):
            found.append(played)
        elif ours.issuperset(played.game.b) and theirs.issuperset(played.game.a):
            found.append(played.turned())
    return found


def match_of(
    event: Event,
    row: Fixture,
    seeds: tuple[int | None, ...],
    teams: Mapping[int, Team],
    games: Sequence[Played],
) -> Match:
    there = [teams[seed] for seed in seeds if seed]
    a, b = there[: len(seeds) // 2], there[len(seeds) // 2 :]
    own = _fitting(games, a, b) if len(there) == len(seeds) else []
    if row.node and not own and (others := _played_by_others(row, seeds, teams, games)):
        return others
    if None in seeds:
        return Match(row, seeds, "waiting")
    if BYE in seeds:
        return Match(row, seeds, "void", won=int(seeds[0] == BYE))
    won = winning_side(own, row.best_of)
    if won is not None or (own and event.kind == "americano"):
        fixture = replace(_started(event, row, a, b), a=own[-1].game.a, b=own[-1].game.b)
        waits = any(played.waits for played in own)
        return Match(fixture, seeds, "unconfirmed" if waits else "played", own, None if waits else won)
    ours, theirs = (tuple(player for team in side for player in team.players) for side in (a, b))
    fixture = replace(_started(event, row, a, b), a=ours, b=theirs)
    if row.closed_at or any(team.gone for team in there):
        return Match(fixture, seeds, "void", own, int(a[0].gone) if row.node else None)
    if {*row.a} != {*ours} or {*row.b} != {*theirs}:  # it was others who were called to that court
        fixture = replace(fixture, court=None, drawn_at=None)
    return Match(fixture, seeds, "open", own)


def _started(event: Event, row: Fixture, a: Sequence[Team], b: Sequence[Team]) -> Fixture:
    if not event.handicaps:
        return row
    ours, theirs = starts_for(sum(team.points for team in a) - sum(team.points for team in b), row.format)
    return replace(row, start_a=ours, start_b=theirs)


def _played_by_others(
    row: Fixture, due: tuple[int | None, ...], teams: Mapping[int, Team], games: Sequence[Played]
) -> Match | None:
    """Whoever was due there keeps their line."""
    for played in games:
        sides = played.game.a, played.game.b
        a, b = (next((t for t in teams.values() if t.ever.issuperset(side)), None) for side in sides)
        if a and b and a != b:
            a, b = (b, a) if a.seed == due[1] or b.seed == due[0] else (a, b)
            own = _fitting(games, [a], [b])
            return Match(replace(row, a=own[-1].game.a, b=own[-1].game.b), (a.seed, b.seed), "disputed", own)
    return None
