"""Recording results: a typed report goes in, and numbered games come out."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot import limits
from bot.club import night
from bot.club.club import Change, Club
from bot.club.naming import Naming
from bot.club.record import Rated, Record
from bot.club.request import Request
from bot.club.scoring import read_games
from bot.errors import UserError
from bot.games.game import Game
from bot.i18n import _
from bot.storage import games
from bot.storage.games import Status, StoredGame

logger = logging.getLogger(__name__)

_TWIN_SECONDS = 30 * 60
_OFFER_SECONDS = 2 * 3600


@dataclass(frozen=True)
class Recorded:
    record: Record
    games: dict[int, Game[int]]  # by number
    before: Rated | None  # None when the solver failed
    after: Rated | None
    created: Sequence[int] = ()
    waits: bool = False  # for an opponent's confirmation
    corrected: Sequence[int] = ()
    twin: int | None = None  # an equal game that the same member has just reported
    with_start: Game[int] | None = None  # the game as it was if the offered head start was used
    freed_court: bool = False


async def rated_or_none(club: Club) -> Rated | None:
    """A failing solver must not keep a game from being stored and acknowledged."""
    try:
        return await club.rated()
    except Exception:
        logger.exception("The solver failed in club %d", club.id)
        return None


def status_for(record: Record) -> Status:
    return "waits" if record.settings.confirm else "counts"


def check_room(record: Record, more: int) -> None:
    if len(record.ledger) + more > limits.GAMES:
        raise UserError(_("A club holds at most {limit:,} games.").format(limit=limits.GAMES))


async def report(club: Club, request: Request, text: str, serial: int | None = None) -> Recorded:
    """Stores all the games of `text` or none. If its message was edited, they replace that message's games.

    `serial` names the club night's game that this reports.
    """
    before = await rated_or_none(club)
    async with club.changing(request) as change:
        record = change.record
        naming = Naming(record, request, create=True)
        new = read_games(text, naming, record.settings.day_of(request.at), record.settings.format)
        check_room(record, len(new))
        at = int(request.at.timestamp())
        revised = request.now != request.at  # edited, or asked about, since it was typed
        earlier = await games.of_report(change.db, club.id, request.source) if revised else []
        twin = None if earlier or serial else await _twin(change, new, request)
        await naming.save(change)
        numbered = await _store(change, request, new, earlier)
        freed = not earlier and await night.take_results(change, request, numbered, serial, bool(twin))
    return Recorded(
        record=club.record,
        games=numbered,
        before=before,
        after=await rated_or_none(club),
        created=list(naming.created.values()),
        waits=record.settings.confirm,
        corrected=[stored.number for stored in earlier],
        twin=twin,
        with_start=_with_offered_start(club, new[0], at) if len(new) == 1 else None,
        freed_court=freed,
    )


async def _store(
    change: Change, request: Request, new: list[Game[int]], earlier: list[StoredGame]
) -> dict[int, Game[int]]:
    db, club, revision, status = change.db, change.club, change.revision, status_for(change.record)
    editor = request.signature(request.now)
    for old, game in zip(earlier, new, strict=False):
        if old.game != game:
            await games.edit(db, club, revision, old.number, game, status, editor)
    if dropped := [old.number for old in earlier[len(new) :] if old.status != "undone"]:
        await games.set_status(db, club, revision, dropped, "undone", "undo", editor)
        await night.take_back(change, dropped)
    # An edit that changes nothing about an undone game leaves it undone.
    undone = {
        old.number
        for old, game in zip(earlier, new, strict=False)
        if old.game == game and old.status == "undone"
    }
    added = await games.add(
        db, club, revision, request.signature(request.at), games.packed(new[len(earlier) :]), status
    )
    numbers = [old.number for old in earlier] + added
    return {number: game for number, game in zip(numbers, new, strict=False) if number not in undone}


def _same_result(one: Game[int], other: Game[int]) -> bool:
    def result(game: Game[int]) -> set[tuple[frozenset[int], int]]:
        return {(frozenset(game.a), game.score.a), (frozenset(game.b), game.score.b)}

    return one.day == other.day and result(one) == result(other)


async def _twin(change: Change, new: list[Game[int]], request: Request) -> int | None:
    """Both sides often report one game. So does someone whose first try found the bot offline."""
    at = int(request.at.timestamp())
    for stored in reversed(
        await games.typed_alike(change.db, change.club, at - _TWIN_SECONDS, at + _TWIN_SECONDS, new)
    ):
        if any(_same_result(stored.game, game) for game in new):
            if stored.report.member != request.member or stored.report.id > request.source:
                text = _("{name} has reported the same result, as game {number}. Is this a second game?")
                text = text.format(name=stored.report.member_name or _("Someone"), number=stored.number)
                request.ask("twin", text, {"second": _("Yes, a second game")})
            return stored.number
    return None


def _with_offered_start(club: Club, game: Game[int], at: int) -> Game[int] | None:
    if game.score.start_a or game.score.start_b:
        return None
    for offer in reversed(club.offers):
        if {offer.weaker, offer.stronger} == {frozenset(game.a), frozenset(game.b)}:
            start_a, start_b = (offer.start, 0) if offer.weaker == set(game.a) else (0, offer.start)
            if at - offer.at < _OFFER_SECONDS:
                with suppress(UserError):  # they ended below the start, so they did not use it
                    return replace(game, score=replace(game.score, start_a=start_a, start_b=start_b))
    return None
