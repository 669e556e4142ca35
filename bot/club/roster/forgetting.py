"""Removing an account and a name for good. The games stay, so no points move."""

from dataclasses import dataclass, field, replace

from bot.club import rights
from bot.club.action import Option, Question
from bot.club.club import Club, leave_receipt
from bot.club.clubs import Clubs
from bot.club.people import played_before_claim
from bot.club.record import Record
from bot.club.record.events import EventState
from bot.club.request import Request, stamp
from bot.club.rights import Role, when
from bot.club.roster.actions import Forget
from bot.errors import UserError
from bot.games.names import name_key
from bot.games.player import Player
from bot.i18n import _
from bot.storage import erasing
from bot.storage.database import Connection
from bot.storage.journal import Made


@dataclass
class Forgotten:
    account: bool
    name: bool = False  # in this club
    stays: Player | None = None  # here, until an organiser erases it
    elsewhere: list[int] = field(
        default_factory=list
    )  # clubs that still hold the name, by channel; 0 for the server's


def _theirs_to_erase(record: Record, player: Player, request: Request) -> bool:
    return request.organiser or (player.member == request.member and not played_before_claim(record, player))


def _competes(event_state: EventState, player: Player) -> bool:
    entry = event_state.entries.get(player.id)
    return event_state.event.kind != "night" and entry is not None and entry.status == "in"


async def forget(clubs: Clubs, club: Club, request: Request, action: Forget) -> Forgotten:
    """Erases a player here, and their account from all of the server's clubs."""
    record = club.record
    player = (
        record.player(action.player) if action.player else record.roster.by_member.get(action.member or 0)
    )
    if action.player and player and player.id != action.player:
        raise UserError(
            _("That player has been merged into {name} since. Ask again if you mean both.").format(
                name=player.name
            )
        )
    member = action.member or (player.member if player else None)
    rights.need(Forget, request, when(member == request.member, Role.OWNER))
    if not action.sure:
        name = player.name if player else request.mentions.get(member or 0, request.member_name)
        text = _("Remove the name and account of {name} for good? Their games stay, under no name.")
        entered = [g.event.name for g in record.events.values() if player and _competes(g, player)]
        if entered:
            text += " " + _("That withdraws them, with any partner, from {events}.")
        raise Question(
            text.format(name=name, events=", ".join(entered)),
            [Option(_("Forget"), replace(action, sure=True))],
        )
    done = Forgotten(account=member is not None)
    names = [player.name, *player.aliases] if player else []
    others = [await clubs.of(row) for row in await clubs.of_server(record.club.server) if row.id != club.id]
    made: dict[Club, Made] = {}
    async with club.database.writing() as db:
        await leave_receipt(db, request)
        for each in club, *others:
            there = await each.record_in(db)
            own = (
                there.player(player.id)
                if player and each is club
                else there.roster.by_member.get(member or 0)
            )
            erased = own is not None and _theirs_to_erase(there, own, request)
            if member:
                await erasing.account(db, each.id, member)
            if own and erased:
                await _erase(db, there, own)
            if member or erased:
                made[each] = _signed(there, request, member)
                await erasing.announce(db, each.id, made[each])
            if each is club:
                done.name, done.stays = erased, None if erased else own
            elif not erased and (own or any(name_key(name) in there.roster.by_key for name in names)):
                done.elsewhere.append(there.club.channel)
    for each in club, *others:
        await each.reach(each.record.club.revision + 1)
    request.made.extend([made[club]] if club in made else [])
    await club.database.scrub()
    return done


def _signed(record: Record, request: Request, forgotten: int | None) -> Made:
    """The change that `!undo` stops at. Whoever forgets themselves does not sign it."""
    id = max(stamp(request.now), record.club.revision + 1)
    return Made(id, "forget", stamp(request.at), None if request.member == forgotten else request.member)


async def _erase(db: Connection, record: Record, player: Player) -> None:
    roster = record.roster
    for id in player.id, *(gone for gone, kept in roster.merges.items() if kept == player.id):
        label = _("Former player {number}").format(number=id)
        while name_key(label) in roster.by_key:
            label += "'"
        await erasing.player(db, record.club.id, id, label, [player.name, *player.aliases])
