"""A club night as it is stored, and how it follows the changes that others make to games and players."""

from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from bot.club.club import Change
from bot.club.request import Request
from bot.draws.evening import Evening, Match
from bot.errors import UserError
from bot.games.game import Game
from bot.i18n import _
from bot.storage import clubs
from bot.storage.clubs import ClubRow

IDLE_SECONDS = 5 * 3600


@dataclass
class Night:
    evening: Evening
    opener: int | None  # the member who started it may run it
    channel: int
    started: int
    touched: int
    board: int | None = None  # the message that updates itself
    handicaps: bool = False
    starts: dict[int, int] = field(default_factory=dict)  # by serial: side B's, or side A's if negative
    results: dict[int, int] = field(default_factory=dict)  # serial by game number; 0 for a game not drawn
    reported: dict[int, int] = field(default_factory=dict)  # when, by serial

    def number_of(self, match: Match) -> int:
        return max((number for number, serial in self.results.items() if serial == match.serial), default=0)


_STORED = TypeAdapter(Night)


def of(row: ClubRow) -> Night | None:
    """A copy to work on."""
    return _STORED.validate_json(row.night) if row.night else None


def need(row: ClubRow) -> Night:
    if night := of(row):
        return night
    raise UserError(_("No club night is running. Start one with the number of courts."), "!night start 3")


async def save(change: Change, night: Night | None) -> None:
    await clubs.save_night(change.db, change.club, _STORED.dump_json(night).decode() if night else None)


@asynccontextmanager
async def editing(change: Change) -> AsyncIterator[Night | None]:
    """From the transaction, not the record: one change may edit the night twice."""
    row = await clubs.get(change.db, change.club) if change.record.row.night else None
    night = of(row) if row else None
    yield night
    if night:
        await save(change, night)


async def take_results(
    change: Change, request: Request, games: Mapping[int, Game[int]], serial: int | None, repeated: bool
) -> bool:
    """Ends the games on court that these results are for, and says whether there were any."""
    if serial:
        need(change.record.row)
    now = int(request.now.timestamp())
    finished: dict[frozenset[int], int] = {}
    async with editing(change) as night:
        if not night or request.at.timestamp() < night.started:
            return False
        for number, game in games.items():
            if game.day != change.record.settings.day_of(request.at):
                continue
            four = frozenset(game.players)
            if four not in finished and (match := _ended_by(night, request, game, serial, repeated)):
                finished[four] = night.evening.finish(match.serial).serial
                night.reported[match.serial] = now
            night.results[number], night.touched = finished.get(four, 0), now
    return bool(finished)


def _ended_by(
    night: Night, request: Request, game: Game[int], serial: int | None, repeated: bool
) -> Match | None:
    """The drawn game with these players, unless this looks like the one that they played before it."""
    if serial:
        return night.evening.match(serial)
    match, last = night.evening.awaiting(game.players), night.evening.last_finished(game.a[0])

    def paired_as(drawn: Match) -> bool:
        return set(game.players) == set(drawn.players) and set(game.a) in (set(drawn.a), set(drawn.b))

    if match and last and paired_as(last) and not paired_as(match):
        if not repeated:
            question = _("These sides' last game is in already, as game {number}. Is this a second game?")
            request.ask(
                "twin", question.format(number=night.number_of(last)), {"second": _("Yes, a second game")}
            )
        return None
    return match


async def change_players(change: Change, number: int, players: Iterable[int]) -> None:
    """A corrected result belongs to another court's game, or to none."""
    async with editing(change) as night:
        if night and number in night.results:
            if list(night.results.values()).count(night.results[number]) == 1:
                night.evening.take_back(night.results[number])
            match = night.evening.awaiting(players)
            night.results[number] = night.evening.finish(match.serial).serial if match else 0


async def take_back(change: Change, numbers: Iterable[int]) -> None:
    async with editing(change) as night:
        if night:
            undone = night.results.keys() & numbers
            standing = [n for n in night.results.keys() - undone if n in change.record.ledger.numbers]
            for serial in {night.results[n] for n in undone} - {night.results[n] for n in standing}:
                night.evening.take_back(serial)


async def put_back(change: Change, numbers: Iterable[int]) -> None:
    async with editing(change) as night:
        if night:
            for number in night.results.keys() & numbers:
                with suppress(UserError):  # not a drawn game, or reported afresh in the meantime
                    night.evening.finish(night.results[number])


async def replace_player(change: Change, gone: int, kept: int) -> None:
    async with editing(change) as night:
        if night:
            night.evening.merge(gone, kept)


async def forget(change: Change, player: int | None, member: int | None) -> None:
    async with editing(change) as night:
        if night and player:
            night.evening.drop(player)
        if night and night.opener == member:
            night.opener = None
