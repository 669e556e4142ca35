"""Looking fixtures up: those that await a result, those of stored games, and their terms."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date

from bot.club.change import Change
from bot.club.club import Club
from bot.club.record import Record
from bot.club.record.events import EventState, with_todays_ids
from bot.club.request import MINUTE, Request, moment, stamp
from bot.club.results import competing
from bot.club.results.lines import Sides, is_turned, paired_as
from bot.club.results.terms import Terms
from bot.errors import UserError
from bot.games.game import Game
from bot.i18n import _
from bot.storage.games import StoredGame
from bot.storage.rows import FIXTURES, Fixture

OFFER_HOLDS = 120 * MINUTE
_LATE = 14 * 24 * 60 * MINUTE  # after a competition, for a result that is sent late


def seen(fixture: Fixture, request: Request) -> bool:
    """Whether it was on court when the request was typed. Discord's clock counts milliseconds."""
    return fixture.drawn_at is not None and fixture.drawn_at // 1000 <= stamp(request.at) // 1000


def awaiting(record: Record, request: Request) -> Iterator[tuple[EventState, Fixture]]:
    """The fixtures that this request may be the result of, the oldest first: on a court, or in today's competition."""
    for id, event_state in record.events.items():
        competition = record.competitions.get(id)
        if competition and not event_state.event.courts:
            today = [competition] if competing.is_today(competition, request) else []
            yield from ((event_state, fixture) for fixture in competing.to_play(today, request))
        else:
            yield from ((event_state, f) for f in event_state.having("playing", "owed") if seen(f, request))


def find(record: Record, id: int) -> tuple[EventState, Fixture]:
    if (event_state := record.holding(id)) and not event_state.fixtures[id].called_off_at:
        return event_state, event_state.fixtures[id]
    raise UserError(_("That game has been changed or called off."))


def unfinished(record: Record, id: int) -> tuple[EventState, Fixture]:
    event_state, fixture = find(record, id)
    if event_state.state(fixture) == "finished":
        raise over(event_state, fixture)
    if event_state.event.kind == "night" and not fixture.drawn_at:  # an undo has put it back in the queue
        raise UserError(_("That game has been changed or called off."))
    return event_state, fixture


def goes_on(record: Record, id: int) -> bool:
    """Whether it is a match that has some of its games."""
    event_state = record.holding(id)
    return (
        event_state is not None
        and id in event_state.games
        and not event_state.finished_at(event_state.fixtures[id])
    )


def over(event_state: EventState, fixture: Fixture) -> UserError:
    if fixture.id not in event_state.games:
        return UserError(_("That game is over."))
    number = event_state.games[fixture.id][-1].number
    message = _("That game is over: it is already in, as game {number}. Edit it if its score is wrong.")
    return UserError(message.format(number=number), f"!edit {number} 21-17")


async def of_games(club: Club, games: Iterable[StoredGame]) -> list[Fixture]:
    """The fixtures of those games, also of a night that is over."""
    record, ids = club.record, [*dict.fromkeys(stored.fixture for stored in games if stored.fixture)]
    held = {id: event.fixtures[id] for id in ids if (event := record.holding(id))}
    if len(held) < len(ids):
        async with club.database.reading() as db:
            rows = await FIXTURES.among(db, club.id, ids)
        held = {row.id: with_todays_ids(row, record.roster) for row in rows} | held
    return [held[id] for id in ids]


def days_of(record: Record, night: EventState, request: Request) -> set[date]:
    """The dates that a game of tonight may bear: a night can run past midnight."""
    return {record.settings.day_of(time) for time in (request.at, moment(night.event.opened_at or 0))}


def lineups(record: Record, request: Request, earlier: Iterable[StoredGame]) -> list[frozenset[int]]:
    """The sets of players among whom a reported game may have a fixture."""
    on_court = (
        fixture.players for event, fixture in awaiting(record, request) if event.event.kind == "night"
    )
    before = (map(record.roster.now, stored.game.players) for stored in earlier if stored.fixture)
    lately = (c for c in record.competitions.values() if not c.over or stamp(request.at) - c.touched < _LATE)
    return [*map(frozenset, (*on_court, *before)), *(competition.players for competition in lately)]


def terms_of(fixture: Fixture, sides: Sides) -> Terms:
    """A fixture's length, and its head starts for those sides. Four who change partners have none."""
    if {*sides.players} == {*fixture.players} and not paired_as(sides, fixture):
        return Terms(fixture.format)
    terms = Terms(fixture.format, (fixture.start_a, fixture.start_b), total=fixture.total)
    return terms.turned() if is_turned(sides, fixture) else terms


def with_offered_start(change: Change, game: Game[int]) -> Game[int] | None:
    """The game with the start that `!handicap` last offered these sides, if it lacks one and can have had it."""
    record, score = change.record, game.score
    offers = (with_todays_ids(offer, record.roster) for offer in record.stored_events.offers)
    offer = next((o for o in offers if paired_as(game, o) and o.format.target == score.format.target), None)
    if not offer or stamp(change.request.at) - (offer.drawn_at or 0) >= OFFER_HOLDS:
        return None
    starts = terms_of(offer, game).starts
    if (
        any(starts)
        and not (score.start_a or score.start_b)
        and score.ending in ("finished", "timed", "unscored")
    ):
        with suppress(UserError):
            return replace(game, score=replace(score, start_a=starts[0], start_b=starts[1]))
    return None
