"""The roles that a member holds in a game."""

from collections.abc import Iterable

from bot.club import rights
from bot.club.action import Action
from bot.club.record import Record
from bot.club.request import Request
from bot.club.rights import Role, when
from bot.i18n import _
from bot.storage.games import StoredGame


def played_in(record: Record, request: Request, players: Iterable[int], since: int) -> bool:
    """Whether one of these players is the sender's, and was by the change `since`."""
    own = record.roster.by_member.get(request.member or 0)
    return own is not None and own.id in map(record.roster.now, players) and own.claimed <= since


def need_say(action: type[Action], request: Request, record: Record, games: Iterable[StoredGame]) -> None:
    for stored in games:
        hosts = (g.event.host for g in record.events.values() if stored.fixture in g.fixtures)
        held = when(stored.report.member == request.member, Role.AUTHOR) | when(
            request.member in hosts, Role.HOST
        )
        held |= when(played_in(record, request, stored.game.players, stored.report.id), Role.PLAYER)
        message = _(
            "Only its reporter, a player who was linked by then, or an organiser can change game {number}."
        )
        rights.need(action, request, held, message.format(number=stored.number))
