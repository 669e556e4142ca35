"""One undo for every kind of change: its cells go back to what the journal says they were."""

from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace

from bot import limits
from bot.club import rights
from bot.club.action import ACTIONS, Action, Option, Question
from bot.club.change import Change
from bot.club.club import Club, leave_receipt
from bot.club.record.events import EventState
from bot.club.request import MINUTE, AlreadyDone, Request, stamp
from bot.club.rights import Role, when
from bot.club.stored import stored_games
from bot.club.undo.actions import Redo, TakeBack, Undo
from bot.club.undo.involvement import need_say
from bot.errors import UserError
from bot.i18n import _
from bot.storage import imports, inbox, journal
from bot.storage.database import Connection
from bot.storage.journal import Cells, Made
from bot.storage.rows import ENTRIES, Fixture

_LOOKS_BACK = 200
_UNDER_WAY = 5 * MINUTE  # a game drawn longer ago is being played


@dataclass(frozen=True)
class Reversed:
    made: Made
    undone: bool  # or made again
    rows: dict[str, list[int]]  # by table, the ids that it touched
    players: list[int]  # whom it was about
    mended: list[int]  # the games that an import corrected


async def latest(club: Club, request: Request, action: Undo) -> TakeBack | None:
    """What a bare `!undo` means. None if that was a question, which is now cancelled."""
    assert request.member
    async with club.database.reading() as db:
        if action.imported:
            for made in await journal.standing(db, club.id, "import"):
                if await journal.reversal(db, club.id, made.id) != {}:
                    return TakeBack(made.id)
            raise UserError(_("There is no import to undo."))
        question = await inbox.latest_question(db, club.id, request.member)
        found = await _own_latest(db, club, request, question)
        if found and found.kind == "import":
            mended = len(await imports.mended(db, club.id, found.id))
            added = len((await journal.touched(db, club.id, found.id)).get("games", ())) - mended
            text = _(
                "Your last change was an import (games added: {added:,}, corrected: {mended:,}). Undo all of it?"
            )
            undo = Option(_("Undo the import"), TakeBack(found.id))
            raise Question(text.format(added=added, mended=mended), [undo])
    if found:
        return TakeBack(found.id)
    if not question:
        raise UserError(_("You have nothing to undo."))
    async with club.database.writing() as db:
        await leave_receipt(db, request)
        await inbox.drop_prompts(db, question[1])
    return None


async def _own_latest(
    db: Connection, club: Club, request: Request, question: tuple[int, int] | None
) -> Made | None:
    """The last thing that the sender did, past those that they have taken back themselves. It skips nothing else."""
    assert request.member
    at, going_back = stamp(request.edited or request.at), False
    for made in await journal.by_member(db, club.id, request.member, at, _LOOKS_BACK):
        if question and made.id < question[0] and (made.source or 0) <= question[1]:
            break
        if made.kind == "forget":
            raise UserError(
                _("Your last change was to forget someone, and that cannot be undone."), "!undo 12"
            )
        if made.kind == "undo" and await _was_theirs(db, club, made):
            going_back = True
        elif not made.undone and await journal.reversal(db, club.id, made.id) != {}:
            if _too_late(club, made):
                raise UserError(
                    _("Your last change was part of an event that is over, so it stays."), "!undo 12"
                )
            return made
        elif not going_back:
            message = _(
                "Someone has undone your last change already. To undo an earlier game, give its number."
            )
            raise UserError(message)
    return None


async def _was_theirs(db: Connection, club: Club, undo: Made) -> bool:
    """Whether what an undo took back was its own maker's, or was brought back by them."""
    undone, since = (
        await journal.get(db, club.id, undo.about or 0),
        await journal.about(db, club.id, undo.about or 0),
    )
    redone = [made for made in since if made.kind == "redo" and made.id < undo.id][:1]
    return any(made and made.member == undo.member for made in (undone, *redone))


def _too_late(club: Club, made: Made) -> bool:
    return made.event is not None and made.event not in club.record.events


async def _find(club: Club, change: int) -> Made:
    async with club.database.reading() as db:
        made = await journal.get(db, club.id, change)
    if made is None:
        raise UserError(_("I have no record of that change."))
    if _too_late(club, made):
        raise UserError(_("That event is over."))
    return made


async def take_back(club: Club, request: Request, action: TakeBack) -> Reversed:
    made = await _find(club, action.change)
    if made.about and made.kind == "undo":
        return await redo(club, request, Redo(made.about))
    return await _reverse(
        club, request, action, made.about if made.about and made.kind == "redo" else made.id
    )


async def redo(club: Club, request: Request, action: Redo) -> Reversed:
    return await _reverse(club, request, action, action.change)


async def _reverse(club: Club, request: Request, action: Action, id: int) -> Reversed:
    again = isinstance(action, Redo)
    async with club.changing(request, "redo" if again else "undo") as change:
        made, change.about = await _find(club, id), id
        async with club.database.reading() as db:
            rows, cells = (
                await journal.touched(db, club.id, id),
                await journal.reversal(db, club.id, id, again=again),
            )
            mended = await imports.mended(db, club.id, id) if made.kind == "import" else []
            entries = await ENTRIES.among(db, club.id, rows.get("entries", []))
            undos = [later for later in await journal.about(db, club.id, id) if later.kind == "undo"]
        # To make it again is to take back the undo, so that is for whoever undid it.
        own = (undos[0] if again and undos else made).member == request.member
        await _need_say(club, request, action, made, rows, own=own)
        if bool(made.undone) != again or cells == {}:
            raise UserError(_("That has not been undone.") if again else _("That has been undone already."))
        if cells is None:
            raise UserError(_("That has been changed again since, so the later change must be undone first."))
        _write(change, cells)
        if change.record.settings.confirm and not (own or request.organiser):
            change.set_games((n for n, live in cells.get(("games", "live"), {}).items() if live), waits=True)
        followers = [] if again else await with_followers(club, change, [id])
        change.undone = dict.fromkeys([id, *followers], not again)
    players = [*dict.fromkeys(entry.player for entry in entries)] or rows.get("players", [])
    return Reversed(made, not again, rows, players, mended)


async def _need_say(
    club: Club, request: Request, action: Action, made: Made, rows: dict[str, list[int]], *, own: bool
) -> None:
    numbers = rows.get("games", [])
    if own:
        return
    if made.kind == "setting":
        rights.need(ACTIONS["Configure"], request)
    elif made.kind in ("report", "withdraw", "restore") and 0 < len(numbers) <= limits.GAMES_A_REPORT:
        need_say(type(action), request, club.record, await stored_games(club, numbers))
    else:
        hosts = made.event and club.record.events[made.event].event.host == request.member
        message = _("Only whoever did that, or an organiser, can take it back.")
        rights.need(type(action), request, when(hosts, Role.HOST), message)


def _write(change: Change, cells: Cells) -> None:
    for (table, field), values in cells.items():
        change.writes.cells[table, field].update(values)


async def with_followers(club: Club, change: Change, causes: Iterable[int]) -> list[int]:
    """Takes back what the bot did because of those changes, such as refilling a court, unless play has moved on."""
    taken: list[int] = []
    async with club.database.reading() as db:
        for cause in causes:
            for made in await journal.about(db, club.id, cause):
                if made.kind != "follow" or made.undone or change.id - made.id > _UNDER_WAY:
                    continue
                cells = await journal.reversal(db, club.id, made.id)
                drawn = set((await journal.touched(db, club.id, made.id)).get("fixtures", ()))
                fixtures = [
                    (g, f)
                    for g in change.record.events.values()
                    for f in g.fixtures.values()
                    if f.id in drawn
                ]
                if cells and all(_not_overtaken(g, f, {made.id, *taken}) for g, f in fixtures):
                    _write(change, cells)
                    taken.append(made.id)
    return taken


def _not_overtaken(event: EventState, fixture: Fixture, changes: set[int]) -> bool:
    """Whether a fixture has no result, and only those changes have put it on a night's court or called it off."""
    if event.event.kind != "night":
        return event.state(fixture) == "playing" and fixture.id not in event.games
    moved = fixture.called_off_at or fixture.drawn_at
    return event.state(fixture) not in ("finished", "owed") and (not moved or moved in changes)


@asynccontextmanager
async def making_way(club: Club, request: Request, change: int | None) -> AsyncIterator[None]:
    """Takes a change back while another reading of its message is tried, and makes it again if that fails."""
    quietly, done = replace(request, source=None, receipt=None, made=[]), None
    if change:
        async with club.database.reading() as db:
            if request.receipt and await inbox.has_receipt(db, request.receipt):
                raise AlreadyDone
            made = await journal.get(db, club.id, change)
        if made and not made.undone:
            done = await take_back(club, quietly, TakeBack(change))
    try:
        yield
    except Exception:
        if done and not request.made:
            await take_back(club, quietly, TakeBack(quietly.made[-1].id))
        raise
