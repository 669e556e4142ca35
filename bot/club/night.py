"""A club night as it is stored, and how it follows the changes that others make to games and players."""

from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field

from pydantic import TypeAdapter

from bot.club.club import Change
from bot.club.request import Request
from bot.errors import UserError
from bot.games.game import Game
from bot.i18n import _
from bot.pairing.evening import Evening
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
    night = of(change.record.row)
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
        for number, game in games.items():
            if (
                not night
                or game.day != change.record.settings.day_of(request.at)
                or request.at.timestamp() < night.started
            ):
                continue
            four = frozenset(game.players)
            match = night.evening.match(serial) if serial else night.evening.awaiting(four)
            # A repeat of the last result is not for the same four's next game, with other partners.
            if (
                four not in finished
                and match
                and not (repeated and set(game.a) not in (set(match.a), set(match.b)))
            ):
                finished[four] = night.evening.finish(match.serial).serial
                night.reported[match.serial] = now
            night.results[number], night.touched = finished.get(four, 0), now
    return bool(finished)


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
