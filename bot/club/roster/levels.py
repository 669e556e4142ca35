"""Starting levels: in points, like another player's, or as one of five grades."""

from collections.abc import Iterable, Mapping

import numpy as np

from bot.club import rights
from bot.club.club import Club
from bot.club.people import People, known
from bot.club.record import Rated, Record
from bot.club.request import Request
from bot.club.rights import Role, when
from bot.club.roster.actions import Grade, PickLevel, SetLevel
from bot.errors import UserError
from bot.games.player import Player, Who
from bot.i18n import _

GRADES = 2, 1, 0, -1, -2  # in steps from the average
AVERAGE = 1e-6  # the level of a middling player, since 0 is no level at all
KNOWN_GAMES = 10  # from here on, a player's points rest on their games
_FIRST_STEP = 1 / 14  # of a game: 1.5 points in a game to 21
_STEP = 0.7  # of the club's standard deviation, which makes each grade about a fifth of it
_FEWEST_KNOWN = 8


def _with_status(record: Record) -> list[Player]:
    return [player for player in record.roster.known.values() if player.status in ("regular", "guest")]


def unknown(record: Record, players: Iterable[int]) -> list[int]:
    """Those of these players who have no games and no level."""
    return [p.id for p in map(record.player, players) if not (p.level or record.played[p.id])]


def gradable(record: Record) -> list[Player]:
    """Those whose points a level would still change."""
    return [player for player in _with_status(record) if record.played[player.id] < KNOWN_GAMES]


def yardsticks(record: Record) -> set[int]:
    """Those whom a newcomer can be said to play like."""
    return {player.id for player in _with_status(record) if player.level or record.played[player.id]}


def step(rated: Rated) -> float:
    """The points between two grades: by the table once it has a spread, and until then by the levels."""
    record = rated.record
    points = [rated.points(p.id) for p in _with_status(record) if record.played[p.id] >= KNOWN_GAMES]
    first = _FIRST_STEP * record.length * rated.fit.worth
    return max(_STEP * float(np.std(points)), first / 2) if len(points) >= _FEWEST_KNOWN else first


def grades(rated: Rated, players: Iterable[Player]) -> dict[int, int]:
    """The nearest grade of each of these players who has a level."""
    steps = rated.record.length * rated.fit.worth / step(rated)
    return {p.id: min(max(round(p.level * steps), GRADES[-1]), GRADES[0]) for p in players if p.level}


async def _store(club: Club, request: Request, rated: Rated, points: Mapping[Who, float]) -> list[Player]:
    """Gives each player the level that puts them on those points in today's table."""
    async with club.changing(request, "level") as change:
        people, length, changed = People(change), change.record.length, []
        for who, wanted in points.items():
            # SQLite's JSON keeps fifteen digits.
            level = round(min(max(wanted / rated.fit.worth / length, -1), 1), 12) or AVERAGE
            changed.append(people.set(people.id(who), level=level, added=True))
    return changed


async def set_level(club: Club, request: Request, action: SetLevel) -> tuple[Player, float]:
    """Returns the player, and the points that they start on."""
    rated = await club.rated()
    record = rated.record
    if abs(action.points) > record.length:
        raise UserError(_("A level runs from -{length} to +{length}.").format(length=record.length))
    points = round(rated.points(known(record, action.like).id), 1) if action.like else action.points
    [player] = await _store(club, request, rated, {action.player: points})
    return player, points


async def remove_level(club: Club, request: Request, who: Who) -> Player:
    async with club.changing(request, "level") as change:
        player = known(change.record, who)
        if not player.level:
            raise UserError(_("{name} has no level.").format(name=player.name))
        return People(change).set(player.id, level=0.0)


async def grade(club: Club, request: Request, action: Grade) -> None:
    rated = await club.rated()
    await _store(club, request, rated, dict.fromkeys(map(Who, action.players), action.grade * step(rated)))


async def pick(club: Club, request: Request, action: PickLevel) -> None:
    """Stores what was tapped. Anyone may give a first level to a newcomer who is in tonight."""
    rated = await club.rated()
    record, night = rated.record, rated.record.tonight
    new = night and action.player in night.entries and unknown(record, [action.player])
    refusal = _("Only an organiser can change the level of {name} now.")
    rights.need(
        PickLevel, request, when(new, Role.UNCLAIMED), refusal.format(name=record.name(action.player))
    )
    if action.like:
        await set_level(club, request, SetLevel(Who(action.player), like=Who(action.like)))
    elif action.grade is not None:
        await grade(club, request, Grade(action.grade, players=(action.player,)))


def little_known(record: Record, players: Iterable[int], before: int | None = None) -> list[int]:
    """Those with too few games for a head start to be more than a guess, now or at the time `before`."""
    ledger = record.ledger
    games = ledger[ledger.changes < before].games_each(len(record.played)) if before else record.played
    return [player for player in players if games[player] < KNOWN_GAMES]
