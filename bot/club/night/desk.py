"""The desk of a club night: its start and options, who is in, and what they wish for."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot import limits
from bot.club.action import Blocked, Option, Question
from bot.club.change import Change, Kind
from bot.club.club import Club
from bot.club.night import hall
from bot.club.night.actions import (
    CheckIn,
    CheckOut,
    DropWishes,
    HandOver,
    MakeWish,
    SetMentions,
    SetOptions,
    ShowBoard,
    SitOut,
    StartNight,
)
from bot.club.people import People, known
from bot.club.record.events import EventState
from bot.club.record.options import court_fields, fields_of
from bot.club.request import Request
from bot.club.rights import Role, when
from bot.club.sessions import signups
from bot.draws.hall import ordinary_turns
from bot.draws.lineup import Lineup
from bot.draws.wishes import Wishes
from bot.errors import UserError
from bot.games.player import Who
from bot.i18n import _, ngettext
from bot.storage.rows import EVENTS, Entry, Event, Wish

_COURTS_OFFERED = 8


@dataclass(frozen=True)
class Arrived:
    players: Sequence[int]
    created: Sequence[int]
    own: bool  # the sender is among them, and will be mentioned when they are on


@asynccontextmanager
async def tonight(
    club: Club, request: Request, kind: Kind, event: int | None = None
) -> AsyncIterator[tuple[Change, EventState]]:
    async with club.changing(request, kind) as change:
        night = hall.need(change.record, event)
        change.event = night.event.id
        yield change, night


async def start(club: Club, request: Request, action: StartNight) -> None:
    """Opens a night. Without a number of courts it takes last time's, and the first time it asks."""
    assert request.channel
    async with club.changing(request, "night") as change:
        if change.record.tonight:
            message = _("A club night is already running. Change its courts, or end it first.")
            raise Blocked(message, Option(_("Show the board"), ShowBoard()), example="!night set 4")
        fields = fields_of(action.options)
        if planned := signups.at_hand(change.record, request.at):
            change.set(planned, opened_at=change.time, host=request.member, **fields)
            return
        if "courts" not in fields:
            async with club.database.reading() as db:
                last = await EVENTS.load(
                    db, club.id, "live AND kind = 'night' AND opened ORDER BY id DESC LIMIT 1"
                )
            if not last:
                raise Question(_("How many courts do you have?"), _by_courts(action))
            fields |= court_fields(last[0].courts, last[0].numbers)
        new = Event(0, "night", request.channel, host=request.member, opened_at=change.time)
        change.add(replace(new, **fields))


def _by_courts(action: StartNight) -> list[Option]:
    return [
        Option(
            ngettext("{n} court", "{n} courts", n).format(n=n), StartNight(replace(action.options, courts=n))
        )
        for n in range(1, _COURTS_OFFERED + 1)
    ]


async def set_options(club: Club, request: Request, action: SetOptions) -> None:
    async with tonight(club, request, "options") as (change, night):
        hall.need_host(SetOptions, night, request)
        event = change.set(night.event, **fields_of(action.options, night.event.style))
        if action.options.numbers:
            change.set(event, closed_courts=())
        _keep_to_wishes(change, night, hall.wishes_of(replace(night, event=event)))


def _keep_to_wishes(change: Change, night: EventState, wishes: Wishes) -> None:
    """Drops the named game, so that it is drawn again, if it goes against what has just been asked for."""
    if not (named := night.named):
        return
    game, present = [Lineup(named.a, named.b)], hall.present(change.record, night)
    old, new = (
        {*each.among(present).broken_by(game, hall.tags(change.record, present))}
        for each in (hall.wishes_of(night), wishes)
    )
    if new - old or (wishes.equals and not night.event.equals):
        change.remove(named)


async def hand_over(club: Club, request: Request, action: HandOver) -> None:
    async with tonight(club, request, "options") as (change, night):
        hall.need_host(HandOver, night, request)
        if not action.member:
            raise UserError(_("That player has no Discord account here. Mention the member instead."))
        change.set(night.event, host=action.member)


def let_in(people: People, night: EventState, players: Sequence[int]) -> list[int]:
    """Puts players in the queue, and returns those who were not in it, or were sitting out."""
    change = people.change
    present, begun = hall.present(change.record, night), hall.games_begun(night)
    arrivals = [player for player in players if player not in present]
    if len(present) + len(arrivals) > limits.NIGHT_PLAYERS:
        raise UserError(_("A club night holds at most {most} players.").format(most=limits.NIGHT_PLAYERS))
    others = [night.entries[player].credit + begun[player] for player in present]
    last_draw = max((fixture.drawn_at or 0 for fixture in night.drawn), default=0)
    back = [player for player in players if player in hall.resting(night)]
    for player in back:
        change.set(night.entries[player], rested_at=None, credit=night.entries[player].credit - 1)
    for player in arrivals:
        entry = night.entries.get(player)
        own = people.set(player, added=True).member == change.request.member
        credit = ordinary_turns((entry.credit if entry else 0) + begun[player], others) - begun[player]
        if entry is None:
            at_desk = signups.runs(change.request, night.event)
            guest = signups.as_guest(change.record, change.request, people.get(player), sponsored=not at_desk)
            change.add(Entry(0, night.event.id, player, "in", change.id, credit=credit, own=own, **guest))
        elif (entry.gone_at or 0) > last_draw:  # back before missing a draw, so they keep their place
            change.set(entry, status="in", own=own or entry.own)
        else:
            change.set(
                entry,
                status="in",
                own=own or (entry.own and entry.status == "out"),
                since=change.time,
                credit=credit,
            )
    return [*arrivals, *back]


async def check_in(club: Club, request: Request, action: CheckIn) -> Arrived:
    async with tonight(club, request, "in", action.event) as (change, night):
        people = People(change)
        named = people.ids(action.players)
        for player in people.created.values() if action.guests else ():
            people.set(player, status="guest")
        arrived = let_in(people, night, named)
        # Someone whom the desk checked in may still want their own mention.
        own = [player for player in named if people.get(player).member == request.member]
        for player in set(own) - set(arrived):
            change.set(night.entries[player], own=True)
        if not change.writes:
            raise UserError(_("Already in: {names}").format(names=", ".join(map(change.record.short, named))))
    return Arrived(
        arrived or own, list(people.created.values()), bool(own) and not club.record.player(own[0]).quiet
    )


def _those_in(change: Change, night: EventState, players: Sequence[Who]) -> list[int]:
    named, present = People(change).ids(players), hall.present(change.record, night)
    if not (found := [player for player in named if player in present]):
        raise UserError(_("{name} is not in tonight's queue.").format(name=change.record.name(named[0])))
    return found


async def check_out(club: Club, request: Request, action: CheckOut) -> list[int]:
    """Returns those who left."""
    async with tonight(club, request, "out", action.event) as (change, night):
        left = _those_in(change, night, action.players)
        for player in left:
            change.set(night.entries[player], status="out", gone_at=change.time)
    return left


async def sit_out(club: Club, request: Request, action: SitOut) -> list[int]:
    """Has players miss a turn, as though they had played it, and returns them."""
    async with tonight(club, request, "rest", action.event) as (change, night):
        named = _those_in(change, night, action.players)
        for player in {*named} - hall.resting(night):
            change.set(night.entries[player], rested_at=change.time, credit=night.entries[player].credit + 1)
        if not change.writes:
            raise UserError(_("{name} is sitting out already.").format(name=change.record.name(named[0])))
    return named


async def set_mentions(club: Club, request: Request, action: SetMentions) -> None:
    async with club.changing(request, "mentions") as change:
        if not (own := change.record.roster.by_member.get(request.member or 0)):
            raise UserError(_("Only members who check in with their own account are mentioned."))
        change.set(own, quiet=not action.on)


async def wish(club: Club, request: Request, action: MakeWish) -> tuple[int, int]:
    async with tonight(club, request, "wish") as (change, night):
        one, other = People(change).ids((action.one, action.other))
        wishes = hall.wishes_of(night)
        if (more := wishes.adding(action.bond, one, other, change.record.name)) != wishes:
            change.add(Wish(0, night.event.id, action.bond, one, other))
            _keep_to_wishes(change, night, more)
    return one, other


async def drop_wishes(club: Club, request: Request, action: DropWishes) -> None:
    """Anyone may make a wish for two players, so anyone may drop it by naming them."""
    async with tonight(club, request, "wish") as (change, night):
        named = {known(change.record, who).id for who in action.players}
        hall.need_host(DropWishes, night, request, when(named, Role.OWNER))
        for each in night.wishes:
            if named <= {each.one, each.other}:
                change.remove(each)
        if not change.writes:
            raise UserError(_("There is no such wish."))
