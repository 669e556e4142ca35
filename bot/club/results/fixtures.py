"""Which fixture a reported game belongs to, and the head start that goes with it."""

import asyncio
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.club.action import Option, Question
from bot.club.change import Change
from bot.club.record import Record
from bot.club.record.events import Gathering, with_todays_ids
from bot.club.request import MINUTE, Request, stamp
from bot.club.results import competing
from bot.club.results.actions import Report
from bot.club.results.competing import paired_as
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
    """The fixtures that this request may be the result of, the oldest first: on a court, or in today's competition."""
    for id, gathering in record.events.items():
        competition = record.competitions.get(id)
        if competition and not gathering.event.courts:
            today = [competition] if competing.is_today(competition, request) else []
            yield from ((gathering, fixture) for fixture in competing.to_play(today, request))
        else:
            yield from ((gathering, f) for f in gathering.having("playing", "owed") if seen(f, request))


def find(record: Record, id: int) -> tuple[Gathering, Fixture]:
    if (gathering := record.holding(id)) and not gathering.fixtures[id].called_off:
        return gathering, gathering.fixtures[id]
    raise UserError(_("That game has been changed or called off."))


def unfinished(record: Record, id: int) -> tuple[Gathering, Fixture]:
    gathering, fixture = find(record, id)
    if gathering.state(fixture) == "finished":
        raise over(gathering, fixture)
    return gathering, fixture


def goes_on(record: Record, id: int) -> bool:
    """Whether it is a match that has some of its games."""
    gathering = record.holding(id)
    return (
        gathering is not None and id in gathering.games and not gathering.finished_at(gathering.fixtures[id])
    )


def over(gathering: Gathering, fixture: Fixture) -> UserError:
    if fixture.id not in gathering.games:
        return UserError(_("That game is over."))
    number = gathering.games[fixture.id][-1].number
    message = _("That game is over: it is already in, as game {number}. Edit it if its score is wrong.")
    return UserError(message.format(number=number), f"!edit {number} 21-17")


def _fits(record: Record, game: Game[int], fixture: Fixture) -> bool:
    """On a club night the four may change partners."""
    return (
        paired_as(game, fixture)
        if fixture.event in record.competitions
        else {*game.players} == {*fixture.players}
    )


def with_start(game: Game[int], fixture: Fixture) -> Game[int]:
    """People do not type the start that the bot gave them. If they ended below it, they did not use it."""
    score = game.score
    if (
        paired_as(game, fixture)
        and not (score.start_a or score.start_b)
        and score.ending in ("finished", "timed")
    ):
        starts = (fixture.start_a, fixture.start_b)[:: 1 if game.a[0] in fixture.a else -1]
        with suppress(UserError):
            return replace(game, score=replace(score, start_a=starts[0], start_b=starts[1]))
    return game


def of_games(record: Record, games: Iterable[StoredGame]) -> list[Fixture]:
    ids = dict.fromkeys(stored.fixture for stored in games if stored.fixture)
    return [gathering.fixtures[id] for id in ids if (gathering := record.holding(id))]


async def place(
    change: Change,
    action: Report,
    lines: Sequence[Sequence[Game[int]]],
    earlier: Sequence[StoredGame],
    *,
    repeated: bool,
) -> list[Placed]:
    """`earlier` are the games that the same message reported before it was edited: their fixtures stay its own."""
    record, theirs = change.record, of_games(change.record, earlier)
    if action.fixture:
        theirs = [
            (find if action.fixture in (f.id for f in theirs) else unfinished)(record, action.fixture)[1]
        ]
    found = [
        next((f for f in theirs if _fits(record, games[0], f)), None)
        or _ended_by(change, action, games[0], repeated=repeated)
        for games in lines
    ]
    free = [
        i
        for i, (games, fixture) in enumerate(zip(lines, found, strict=True))
        if not (fixture and fixture.event in record.competitions)
        and not any(paired_as(games[0], s.game) for s in earlier)
    ]
    if free and not record.events.keys().isdisjoint(record.competitions):
        asked, sure = [lines[i] for i in free], not any(found[i] for i in free)
        matches = await asyncio.to_thread(
            competing.matches_of, record, change.request, action, asked, sure=sure
        )
        for i, match in zip(free, matches, strict=True):
            if match and (on_the_night := found[i]):
                change.set(on_the_night, closed=change.id)
            found[i] = match or found[i]
    return [
        Placed(with_start(game, fixture), fixture.id) if fixture else Placed(game)
        for games, fixture in zip(lines, found, strict=True)
        for game in games
    ]


def place_corrected(change: Change, stored: StoredGame, game: Game[int]) -> Placed:
    """With other players it belongs to another fixture, or to none. A competition's head start always applies."""
    record, old = change.record, next(iter(of_games(change.record, [stored])), None)
    competes = old is not None and old.event in record.competitions
    if paired_as(game, stored.game) or (not competes and set(game.players) == set(stored.game.players)):
        return Placed(with_start(game, old) if old and competes else game, stored.fixture)
    if found := _for_players(change, game):
        return Placed(game, found[1].id)
    options, sure = competing.candidates(record, record.competitions, change.request, [game])
    match = next((f for f in options if sure or (old and f.event == old.event)), None)
    return Placed(with_start(game, match), match.id) if match else Placed(game)


def _for_players(change: Change, game: Game[int]) -> tuple[Gathering, Fixture] | None:
    """The night's oldest fixture of exactly these players that has no result, however they were paired."""
    record, request = change.record, change.request
    if game.day != record.settings.day_of(request.at):
        return None
    tonight = (found for found in awaiting(record, request) if found[0].event.kind == "night")
    return next((found for found in tonight if _fits(record, game, found[1])), None)


def _ended_by(change: Change, action: Report, game: Game[int], *, repeated: bool) -> Fixture | None:
    """Unless this looks like the game that the same four played before it."""
    if not (found := _for_players(change, game)):
        return None
    gathering, fixture = found
    last = gathering.last_finished(game.a[0])
    if not last or not paired_as(game, last) or paired_as(game, fixture):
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
        if paired_as(game, offer) and offer.format.target == game.score.format.target:
            started = with_start(game, offer)
            return (
                started
                if started != game and stamp(change.request.at) - (offer.drawn or 0) < OFFER_HOLDS
                else None
            )
    return None
