"""A competition's fixture as it stands: who is in it today, on what head start, and how it went."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from typing import Literal

from bot.club.record.events import Played, games_won, winning_side
from bot.club.record.teams import Team
from bot.draws.bracket import BYE
from bot.games.handicap import head_start
from bot.games.score import FORFEITS, WINNER_ONLY, Format
from bot.storage.rows import Event, Fixture

# waiting: for an earlier match to name a side, or for the same sides' first meeting.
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
    ruled: bool = False  # an organiser awarded or closed it, whatever games it had

    @property
    def settled(self) -> bool:
        return self.state in ("played", "void")

    @property
    def winner(self) -> int | None:
        """The seed that goes on: `BYE` if neither does, and None until that is known."""
        if self.won is None:
            return BYE if self.settled else None
        return self.seeds[self.won]

    @property
    def forfeit(self) -> str | None:
        if self.ruled:
            return "awarded"
        return next((p.game.score.ending for p in self.games if p.game.score.ending in FORFEITS), None)

    @property
    def scores(self) -> list[tuple[int, int]]:
        """The scores of the games that were played out."""
        scores = (played.game.score for played in self.games)
        return [(score.a, score.b) for score in scores if score.ending not in FORFEITS + WINNER_ONLY]

    @property
    def scores_shown(self) -> list[tuple[int, int]]:
        """Those, and that of a game which a retirement cut short."""
        return [*self.scores, *filter(None, (played.game.score.reached for played in self.games))]

    @property
    def tally(self) -> tuple[int, int]:
        """The games that each side won. A walkover or a retirement gives the winners all that they needed."""
        a, b = games_won(self.games)
        needed = self.fixture.best_of // 2 + 1 if self.forfeit else 0
        return (max(a, needed), b) if self.won == 0 else (a, max(b, needed))


def starts_for(gap: float, format: Format) -> tuple[int, int]:
    """The head starts of sides A and B, where A is better by this share of a game."""
    start = head_start(round(abs(gap) * format.target, 1), format)
    return (start.stronger, start.weaker) if gap > 0 else (start.weaker, start.stronger)


def too_uneven(teams: Iterable[Team], format: Format) -> bool:
    points = [team.points for team in teams if not team.gone] or [0]
    return not head_start((max(points) - min(points)) * format.target, format).even


def _fitting(games: Sequence[Played], a: Sequence[Team], b: Sequence[Team]) -> list[Played]:
    """The games between these sides, with A first."""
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
    ruled = set(row.ruled_on) == set(seeds)
    if row.node and not (own or ruled) and (others := _played_by_others(row, seeds, teams, games)):
        return others
    if not all(seeds):
        if None in seeds and not row.closed_at:
            return Match(row, seeds, "waiting")
        return Match(row, seeds, "void", won=_walks_over(row, [teams.get(seed or BYE) for seed in seeds]))
    won = winning_side(own, row.best_of)
    if not ruled and (won is not None or (own and event.kind == "americano")):
        fixture = replace(_started(event, row, a, b), a=own[-1].game.a, b=own[-1].game.b)
        waits = any(played.waits for played in own)
        return Match(fixture, seeds, "unconfirmed" if waits else "played", own, None if waits else won)
    ours, theirs = (tuple(player for team in side for player in team.players) for side in (a, b))
    fixture = replace(_started(event, row, a, b), a=ours, b=theirs)
    if ruled:
        won = 2 * seeds.index(row.awarded) // len(seeds) if row.awarded else None
        state: State = "played" if row.awarded else "void"
        return Match(replace(fixture, closed_at=row.ruled_at), seeds, state, (), won, ruled=True)
    if row.closed_at or any(team.gone for team in there):
        return Match(fixture, seeds, "void", own, _walks_over(row, there) if row.node or row.level else None)
    if {*row.a} != {*ours} or {*row.b} != {*theirs}:  # it was others who were called to that court
        fixture = replace(fixture, court=None, drawn_at=None)
    return Match(fixture, seeds, "open", own)


def _walks_over(row: Fixture, sides: Sequence[Team | None]) -> int | None:
    """The side that stayed longer. It may have played on since, but nobody who has left gets a title."""
    a, b = (-inf if team is None else team.gone_at if team.gone else inf for team in sides)
    return None if row.closed_at or a == b or (row.node == 1 and max(a, b) < inf) else int(b > a)


def _started(event: Event, row: Fixture, a: Sequence[Team], b: Sequence[Team]) -> Fixture:
    if not event.handicaps:
        return row
    ours, theirs = starts_for(sum(team.points for team in a) - sum(team.points for team in b), row.format)
    return replace(row, start_a=ours, start_b=theirs)


def _played_by_others(
    row: Fixture, due: tuple[int | None, ...], teams: Mapping[int, Team], games: Sequence[Played]
) -> Match | None:
    """The match as other sides played it, if any did. Whoever was due there keeps their line."""
    for played in games:
        sides = played.game.a, played.game.b
        a, b = (next((t for t in teams.values() if t.ever.issuperset(side)), None) for side in sides)
        if a and b and a != b:
            a, b = (b, a) if a.seed == due[1] or b.seed == due[0] else (a, b)
            own = _fitting(games, [a], [b])
            return Match(replace(row, a=own[-1].game.a, b=own[-1].game.b), (a.seed, b.seed), "disputed", own)
    return None
