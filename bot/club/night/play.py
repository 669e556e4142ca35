"""What members ask of a club night's courts: drawing games, changing them, and ending the night."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from bot.club.action import Blocked, Option
from bot.club.club import Club
from bot.club.night import calling, hall
from bot.club.night.actions import (
    ChooseGame,
    Done,
    DropGame,
    EndNight,
    FillCourts,
    OpenDesk,
    PutOnNow,
    Redraw,
    ReplacePlayer,
    ShowBoard,
    Swap,
)
from bot.club.night.desk import let_in, tonight
from bot.club.people import People
from bot.club.record import Record, courts
from bot.club.record.events import EventState
from bot.club.request import Request
from bot.club.results import fixtures
from bot.club.rights import Role, when
from bot.draws import hall as draws
from bot.draws.lineup import Lineup
from bot.errors import UserError
from bot.games.game import check_sides
from bot.i18n import _
from bot.storage.rows import Event, Fixture


def _still_drawing(night: EventState) -> None:
    if night.event.closing:
        raise UserError(_("The night is ending, so no more games are drawn. !undo takes that back."))


def _queued(night: EventState, id: int) -> Fixture:
    if not (found := [fixture for fixture in night.having("queued") if fixture.id == id]):
        raise UserError(_("That game has been changed or called off."))
    return found[0]


async def fill(club: Club, request: Request, action: FillCourts) -> None:
    rated = await club.rated()
    async with tonight(club, request, "draw", action.event) as (change, night):
        _still_drawing(night)
        if not courts.to_fill(night):
            raise _no_court(change.record, night)
        await calling.draw(change, night, rated, courts.to_fill(night), asked=True)
        if not change.writes:
            waiting = len(draws.queue(hall.hall_of(change.record, night, change.id)))
            message = _("Too few players are free: a game needs {needed}, and the queue has {count}.")
            said = message.format(needed=2 if night.event.singles else 4, count=waiting)
            raise Blocked(said, Option(_("Check players in"), OpenDesk(night.event.id)))


def _no_court(record: Record, night: EventState) -> Blocked:
    for game in night.chosen:
        if game.court in courts.free(night):
            names = ", ".join(map(record.short, courts.engaged(night, game.players)))
            message = _("Court {court} is kept for a chosen game, which waits for {names}.")
            drop = Option(_("Drop that game"), DropGame(game.id))
            return Blocked(message.format(court=game.court, names=names), drop)
    message = _("Every court is in play or closed. Report a result to free one.")
    return Blocked(message, Option(_("Show the board"), ShowBoard()))


def _not_over(record: Record, id: int) -> Fixture:
    """The game that a tap would change. Nobody who does that is after its score."""
    event, game = fixtures.find(record, id)
    if event.is_over(game):
        raise UserError(_("That game is over."))
    return fixtures.unfinished(record, id)[1]


def _meant(record: Record, night: EventState, action: Redraw | Done) -> Fixture:
    """The game that was tapped, or is on that court, or else waits for it."""
    if action.fixture:
        named = night.named and night.named.id == action.fixture
        return night.fixtures[action.fixture] if named else _not_over(record, action.fixture)
    if action.court is None and len(night.playing) == 1:
        return night.playing[0]
    if action.court is None:
        raise UserError(_("Give the court's number."))
    for fixture in *night.playing, *night.chosen:
        if fixture.court == action.court:
            return fixture
    raise UserError(_("There is no game on court {court}.").format(court=action.court))


def _stranded(record: Record, night: EventState, players: Sequence[int]) -> Role:
    return when(not hall.willing(record, night) >= {*players}, Role.STRANDED)


async def redraw(club: Club, request: Request, action: Redraw) -> None:
    """Calls off one game or all on court, and draws different ones if there are players for them."""
    rated = await club.rated()
    async with tonight(club, request, "redraw") as (change, night):
        one = action.fixture or action.court is not None
        games = [_meant(change.record, night, action)] if one else night.playing
        if not games:
            raise UserError(_("There is no game to redraw."))
        hall.need_host(
            Redraw, night, request, _stranded(change.record, night, games[0].players if one else ())
        )
        night = calling.having(night, *(change.set(fixture, called_off_at=change.time) for fixture in games))
        if not games[0].court and not night.event.closing:
            await calling.name_again(change, night, rated)
        empty = [court for court in courts.to_fill(night) if not one or court == games[0].court]
        if empty and not night.event.closing:
            await calling.draw(change, night, rated, empty, asked=True)


async def done(club: Club, request: Request, action: Done) -> Fixture:
    """Frees a court. A game that was on it still counts as its players' turn."""
    async with tonight(club, request, "done") as (change, night):
        game = _meant(change.record, night, action)
        if game.drawn_at:
            return change.set(game, closed_at=change.time)
        change.remove(game)
        return game


async def drop(club: Club, request: Request, action: DropGame) -> Fixture:
    async with tonight(club, request, "drop") as (change, night):
        game = _queued(night, action.fixture)
        change.remove(game)
        return game


async def swap(club: Club, request: Request, action: Swap) -> list[Fixture]:
    """Exchanges two players, of whom one may be waiting. Returns their games as they now are."""
    rated = await club.rated()
    async with tonight(club, request, "swap") as (change, night):
        hall.need_host(Swap, night, request)
        record, people = change.record, People(change)
        one, other = people.ids((action.one, action.other))
        present, drawn = hall.present(record, night), night.having("playing", "queued")
        for player in {one, other} - {*present, *[*fixture.players for fixture in drawn]}:
            raise UserError(_("{name} is not in tonight's queue.").format(name=record.name(player)))
        games = [fixture for fixture in drawn if {one, other} & set(fixture.players)]
        if not games:
            message = _("Neither {0} nor {1} is on a court, or in the next game.")
            raise UserError(message.format(record.name(one), record.name(other)))
        if any({one, other} in ({*f.a}, {*f.b}, {*f.players}) for f in games):
            message = _("Swapping {0} and {1} would leave the same game.")
            raise UserError(message.format(record.name(one), record.name(other)))
        for player in {one, other} & night.away:
            raise UserError(_("{name} is wanted for a competition's match.").format(name=record.name(player)))
        playing = {*fixture.players for fixture in night.playing}
        let_in(
            people, night, [player for player in (one, other) if player in present and player not in playing]
        )
        return [calling.recast(change, night, rated, f, Lineup(f.a, f.b).swapped(one, other)) for f in games]


async def replace_player(club: Club, request: Request, action: ReplacePlayer) -> Fixture:
    """Gives a player's place on court to the first in the queue."""
    rated = await club.rated()
    async with tonight(club, request, "substitute") as (change, night):
        record = change.record
        game, player = _not_over(record, action.fixture), record.roster.now(action.player)
        hall.need_host(ReplacePlayer, night, request, _stranded(record, night, [player]))
        if game not in night.playing:
            raise UserError(_("That game is over."))
        if not (lineup := calling.with_stand_ins(record, night, game, [player])):
            message = _("Nobody is waiting to take the place of {name}.").format(name=record.name(player))
            raise Blocked(
                message, Option(_("Redraw court {court}").format(court=game.court), Redraw(game.id))
            )
        return calling.recast(change, night, rated, game, lineup)


@dataclass(frozen=True)
class Chosen:
    fixture: Fixture
    behind: Fixture | None = None  # the game on that court, if that is all that it waits for
    created: Sequence[int] = ()


async def choose(club: Club, request: Request, action: ChooseGame) -> Chosen:
    """Puts a game on, or next on. Whoever is not in yet comes in."""
    rated = await club.rated()
    async with tonight(club, request, "choose") as (change, night):
        _still_drawing(night)
        if action.court not in night.event.court_numbers:
            raise UserError(_("There is no court {court} tonight.").format(court=action.court))
        if action.court not in night.open_courts:
            raise UserError(
                _("Court {court} is closed.").format(court=action.court), f"!court {action.court} open"
            )
        people = People(change)
        lineup = Lineup(people.ids(action.a), people.ids(action.b))
        check_sides(lineup.a, lineup.b, people.name)
        for queued in night.chosen:
            if queued.court == action.court or set(queued.players) & set(lineup.players):
                message = _("A chosen game already waits for court {court}, with {names}.")
                names = ", ".join(map(change.record.short, queued.players))
                drop = Option(_("Drop that game"), DropGame(queued.id))
                raise Blocked(message.format(court=queued.court, names=names), drop)
        let_in(people, night, lineup.players)
        blocking = [
            f for f in night.playing if f.court == action.court or set(f.players) & set(lineup.players)
        ]
        drawn_at = change.time if courts.can_start(night, action.court, lineup.players) else None
        fixture = calling.fixture_for(change, night, rated, lineup)
        fixture = change.add(replace(fixture, court=action.court, drawn_at=drawn_at, chosen=True))
    behind = blocking[0] if [f.court for f in blocking] == [action.court] else None
    return Chosen(fixture, behind, list(people.created.values()))


async def put_on_now(club: Club, request: Request, action: PutOnNow) -> Fixture:
    async with tonight(club, request, "choose") as (change, night):
        hall.need_host(PutOnNow, night, request)
        chosen, instead = (
            _queued(night, action.fixture),
            _not_over(change.record, action.instead),
        )
        if calling.ready(calling.having(night, change.set(instead, called_off_at=change.time))) != chosen:
            raise UserError(_("That game has been changed or called off."))
        return change.set(chosen, drawn_at=change.time)


async def end(club: Club, request: Request, action: EndNight) -> Event:
    """Ends the night. With games in play it only stops the draws, until it is asked again."""
    async with tonight(club, request, "end", action.event) as (change, night):
        hall.need_host(EndNight, night, request)
        change.event = None  # it must be possible to undo this one after the end
        if night.having("playing", "owed") and not (action.now or night.event.closing):
            return change.set(night.event, closing=True)
        return change.set(night.event, ended_at=change.time)
