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
from bot.storage.games import Action, Status, StoredGame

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
    dropped: Sequence[int] = ()  # games whose lines were taken out of the message


async def rated_or_none(club: Club) -> Rated | None:
    """A failing solver must not keep a game from being stored and acknowledged."""
    try:
        return await club.rated()
    except Exception:
        logger.exception("The solver failed in club %d", club.id)
        return None


def status_for(change: Change, request: Request, *, new: bool = False) -> Status:
    """An organiser's correction needs no confirming."""
    return "waits" if change.record.settings.confirm and (new or not request.organiser) else "counts"


async def save_players(change: Change, naming: Naming) -> None:
    if change.record.settings.confirm:  # they must be known before their game counts, to confirm it
        naming.keep(naming.created.values())
    await naming.save(change)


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
        earlier = await _games_of_message(change, request)
        format = earlier[0].game.score.format if earlier else record.settings.format
        naming = Naming(record, request, create=True)
        new = read_games(text, naming, record.settings.day_of(request.at), format)
        check_room(record, len(new))
        twin = None if earlier or serial else await _twin(change, new, request)
        await save_players(change, naming)
        retyped = await _retype(change, request, earlier, new)
        more = new[len(earlier) :]
        report = request.signature(request.at)
        numbers = await games.add(
            change.db,
            club.id,
            change.revision,
            report,
            games.packed(more),
            status_for(change, request, new=True),
        )
        added = dict(zip(numbers, more, strict=True))
        freed = await night.take_results(change, request, added, serial, bool(twin))
    return Recorded(
        record=club.record,
        games=retyped | added,
        before=before,
        after=await rated_or_none(club),
        created=list(naming.created.values()),
        waits=status_for(change, request, new=bool(added)) == "waits",
        corrected=list(retyped),
        twin=twin,
        with_start=_with_offered_start(club, new[0], request.at.timestamp()) if len(new) == 1 else None,
        freed_court=freed,
        dropped=[old.number for old in earlier[len(new) :]],
    )


async def revise(change: Change, request: Request, old: StoredGame, game: Game[int], action: Action) -> None:
    editor, status = request.signature(request.now), status_for(change, request)
    await games.edit(change.db, change.club, change.revision, old.number, game, status, action, editor)
    if set(game.players) != set(old.game.players):
        await night.change_players(change, old.number, game.players)


async def _games_of_message(change: Change, request: Request) -> list[StoredGame]:
    if request.now == request.at:  # neither edited nor asked about since it was typed
        return []
    if await games.in_another_club(change.db, change.club, request.source):
        raise UserError(
            _("That message belongs to the club that this channel used before. Correct it there with !edit.")
        )
    return await games.of_report(change.db, change.club, request.source)


async def _retype(
    change: Change, request: Request, earlier: list[StoredGame], new: list[Game[int]]
) -> dict[int, Game[int]]:
    """Applies an edited message. A line that has not changed leaves its game alone, however that was corrected."""
    changed = {}
    for old, game in zip(earlier, new, strict=False):
        history = await games.history(change.db, change.club, old.number)
        last_typed = max((i + 1 for i, step in enumerate(history) if step.action == "retype"), default=0)
        if game != (history[last_typed].before if last_typed < len(history) else old.game):
            await revise(change, request, old, game, "retype")
            changed[old.number] = game
    if dropped := [old.number for old in earlier[len(new) :] if old.status != "undone"]:
        await games.set_status(
            change.db, change.club, change.revision, dropped, "undone", "undo", request.signature(request.now)
        )
        await night.take_back(change, dropped)
    return changed


async def _twin(change: Change, new: list[Game[int]], request: Request) -> int | None:
    """Both sides often report one game. So does someone whose first try found the bot offline."""
    at = int(request.at.timestamp())
    for stored in reversed(
        await games.typed_alike(change.db, change.club, at - _TWIN_SECONDS, at + _TWIN_SECONDS, new)
    ):
        if any(stored.game.result == game.result for game in new):
            if stored.report.member != request.member or stored.report.id > request.source:
                text = _("{name} has reported the same result, as game {number}. Is this a second game?")
                text = text.format(name=stored.report.member_name or _("Someone"), number=stored.number)
                request.ask("twin", text, {"second": _("Yes, a second game")})
            return stored.number
    return None


def _with_offered_start(club: Club, game: Game[int], at: float) -> Game[int] | None:
    if game.score.start_a or game.score.start_b:
        return None
    for offer in reversed(club.offers):
        if {offer.weaker, offer.stronger} == {frozenset(game.a), frozenset(game.b)}:
            start_a, start_b = (offer.start, 0) if offer.weaker == set(game.a) else (0, offer.start)
            if at - offer.at < _OFFER_SECONDS:
                with suppress(UserError):  # they ended below the start, so they did not use it
                    return replace(game, score=replace(game.score, start_a=start_a, start_b=start_b))
    return None
