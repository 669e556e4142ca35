"""Which fixture a reported game belongs to, and the head start that goes with it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.club.action import Option, Question
from bot.club.change import Change
from bot.club.events import Gathering, with_todays_ids
from bot.club.record import Record
from bot.club.request import MINUTE, Request, stamp
from bot.club.results.actions import Report
from bot.errors import UserError
from bot.games.game import Game
from bot.i18n import _
from bot.storage.games import StoredGame
from bot.storage.rows import Fixture

OFFER_HOLDS = 120 * MINUTE


@dataclass(frozen=True)
class Placed:
    game: Game[int]
    fixture: int | None = None


def seen(fixture: Fixture, request: Request) -> bool:
    """Whether it was on court when the request was typed. Discord's clock counts milliseconds."""
    return fixture.drawn is not None and fixture.drawn // 1000 <= stamp(request.at) // 1000


def awaiting(record: Record, request: Request) -> Iterator[tuple[Gathering, Fixture]]:
    """The fixtures that this request may be the result of, the oldest first."""
    for gathering in record.events.values():
        for fixture in gathering.having("playing", "owed"):
            if seen(fixture, request):
                yield gathering, fixture


def find(record: Record, id: int) -> tuple[Gathering, Fixture]:
    for gathering in record.events.values():
        if (fixture := gathering.fixtures.get(id)) and not fixture.called_off:
            return gathering, fixture
    raise UserError(_("That game has been changed or called off."))


def unfinished(record: Record, id: int) -> tuple[Gathering, Fixture]:
    gathering, fixture = find(record, id)
    if gathering.state(fixture) == "finished":
        raise over(gathering, fixture)
    return gathering, fixture


def over(gathering: Gathering, fixture: Fixture) -> UserError:
    if fixture.id not in gathering.games:
        return UserError(_("That game is over."))
    number = gathering.games[fixture.id][-1].number
    message = _("That game is over: it is already in, as game {number}. Edit it if its score is wrong.")
    return UserError(message.format(number=number), f"!edit {number} 21-17")


def _paired_as(game: Game[int], fixture: Fixture) -> bool:
    return {frozenset(game.a), frozenset(game.b)} == {frozenset(fixture.a), frozenset(fixture.b)}


def with_start(game: Game[int], fixture: Fixture) -> Game[int]:
    """People do not type the start that the bot gave them. If they ended below it, they did not use it."""
    score = game.score
    if (
        _paired_as(game, fixture)
        and not (score.start_a or score.start_b)
        and score.ending in ("finished", "timed")
    ):
        starts = (fixture.start_a, fixture.start_b)[:: 1 if game.a[0] in fixture.a else -1]
        with suppress(UserError):
            return replace(game, score=replace(score, start_a=starts[0], start_b=starts[1]))
    return game


def place(
    change: Change,
    action: Report,
    typed: Sequence[Game[int]],
    earlier: Sequence[StoredGame],
    *,
    repeated: bool,
) -> list[Placed]:
    """`earlier` are the games that the same message reported before it was edited: their fixtures stay its own."""
    record, own = change.record, {stored.fixture for stored in earlier}
    theirs = [f for gathering in record.events.values() for f in gathering.fixtures.values() if f.id in own]
    if action.fixture:
        theirs = [(find if action.fixture in own else unfinished)(record, action.fixture)[1]]
    placed = []
    for game in typed:
        fixture = next((f for f in theirs if set(f.players) == set(game.players)), None)
        fixture = fixture or _ended_by(change, action, game, repeated=repeated)
        placed.append(Placed(with_start(game, fixture), fixture.id) if fixture else Placed(game))
    return placed


def for_players(change: Change, game: Game[int]) -> tuple[Gathering, Fixture] | None:
    """The oldest fixture of exactly these players that has no result, however they were paired."""
    record, request = change.record, change.request
    if game.day != record.settings.day_of(request.at):
        return None
    return next(
        (found for found in awaiting(record, request) if set(found[1].players) == set(game.players)), None
    )


def _ended_by(change: Change, action: Report, game: Game[int], *, repeated: bool) -> Fixture | None:
    """Unless this looks like the game that the same four played before it."""
    if not (found := for_players(change, game)):
        return None
    gathering, fixture = found
    last = gathering.last_finished(game.a[0])
    if not last or not _paired_as(game, last) or _paired_as(game, fixture):
        return fixture
    if not (repeated or action.second):
        text = _("These sides' last game is in already, as game {number}. Is this a second game?")
        text = text.format(number=gathering.games[last.id][-1].number)
        raise Question(text, [Option(_("Yes, a second game"), replace(action, second=True))])
    return None


def with_offered_start(change: Change, game: Game[int]) -> Game[int] | None:
    """The game with the start that `!handicap` last offered these sides, if it lacks one."""
    record = change.record
    for offer in (with_todays_ids(offer, record.roster) for offer in record.stored_events.offers):
        if _paired_as(game, offer) and offer.format.target == game.score.format.target:
            started = with_start(game, offer)
            return (
                started
                if started != game and stamp(change.request.at) - (offer.drawn or 0) < OFFER_HOLDS
                else None
            )
    return None
