"""Changing games that are already recorded: edit, undo, restore and confirm."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot import limits
from bot.club import night
from bot.club.club import Change, Club
from bot.club.naming import Naming
from bot.club.record import Record
from bot.club.reports import Recorded, check_room, rated_or_none, revise, save_players, status_for
from bot.club.request import Request
from bot.club.scoring import read_games
from bot.errors import UserError
from bot.games.game import Game, check_sides
from bot.games.notation import written
from bot.games.tokens import DASH, PEOPLE, Kind, tokenise
from bot.i18n import _
from bot.storage import games
from bot.storage.database import Connection
from bot.storage.games import Status, StoredGame


@dataclass(frozen=True)
class Switched:
    """Games that were undone or restored. Only a report's worth of them is spelled out."""

    numbers: list[int]
    shown: list[StoredGame]
    waits: bool = False


def read_numbers(text: str) -> list[int]:
    """`12`, `12 14` or `12-20`."""
    text = re.sub(r"(?i)\b(?:games?|and)\b|[#,]", " ", text)
    parts = re.sub(rf"\s*[{DASH}]\s*", "-", text).split()
    spans = [re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part) for part in parts]
    ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) for span in spans if span]
    if not spans or not all(spans) or not all(ranges) or sum(map(len, ranges)) > limits.GAMES:
        raise UserError(_("I need a game's number. !games lists them."))
    return sorted({number for span in ranges for number in span})


async def stored_game(db: Connection, club: int, number: int) -> StoredGame:
    for stored in await games.numbered(db, club, [number]):
        return stored
    raise UserError(_("There is no game {number}.").format(number=number))


async def undo(club: Club, request: Request, text: str) -> Switched:
    """The numbered games, the latest import, or with no text the sender's last report."""
    async with club.changing(request) as change:
        if text and text.lower() not in ("import", "last"):
            numbers = await _among(change, text, ("counts", "waits"), _("That has been undone already."))
        else:
            sender = None if text.lower() == "import" else request.member
            numbers = await games.last_report(change.db, club.id, sender)
            if not numbers:
                raise UserError(
                    _("You have no report to undo.") if sender else _("There is no import to undo.")
                )
        shown = await _allowed(change, request, numbers)
        if not text and shown[0].report.imported:
            question = _("Your last report was an import of {count:,} games. Undo all of it?")
            request.ask("import", question.format(count=len(numbers)), {"yes": _("Undo the import")})
        by = request.signature(request.now)
        await games.set_status(change.db, club.id, change.revision, numbers, "undone", "undo", by)
        await night.take_back(change, numbers)
    return Switched(numbers, shown)


async def restore(club: Club, request: Request, text: str) -> Switched:
    async with club.changing(request) as change:
        numbers = await _among(change, text, ("undone",), _("That has not been undone."))
        check_room(change.record, len(numbers))
        shown = await _allowed(change, request, numbers)
        for stored in await games.against_themselves(change.db, club.id, numbers):
            check_sides(stored.game.a, stored.game.b, change.record.name)
        status = status_for(change, request)
        by = request.signature(request.now)
        await games.set_status(change.db, club.id, change.revision, numbers, status, "restore", by)
        await night.put_back(change, numbers)
    return Switched(numbers, shown, status == "waits")


async def edit(club: Club, request: Request, text: str) -> Recorded:
    """`12 AB CD 21-17`, or `12 21-17` to keep the players."""
    match = re.fullmatch(r"(?is)(?:game )?#?(\d{1,9}):?\s+(.+)", text)
    if not match:
        raise UserError(_("Give the game's number, then the result as it should be."))
    number, text = int(match[1]), match[2]
    before = await rated_or_none(club)
    async with club.changing(request) as change:
        record = change.record
        stored = await stored_game(change.db, club.id, number)
        await _allowed(change, request, [number])
        if stored.status == "undone":
            raise UserError(_("Game {number} is undone.").format(number=number), f"!restore {number}")
        old = stored.game
        naming = Naming(record, request, create=True)
        game, *more = read_games(_completed(text, old, record), naming, old.day, old.score.format)
        if more:
            raise UserError(_("An edit corrects one game. Report the others with !result."))
        await save_players(change, naming)
        await revise(change, request, stored, game, "edit")
        status = status_for(change, request)
    after, created = await rated_or_none(club), list(naming.created.values())
    return Recorded(
        club.record, {number: game}, before, after, created, status == "waits", corrected=[number]
    )


def _completed(text: str, old: Game[int], record: Record) -> str:
    """An edit that gives only a score or a day keeps the rest. A score that turns the winner gets a question."""
    kinds, old = {choices[0][0].kind for choices in tokenise(text, record)}, old.winners_first()
    score = old.score
    if not kinds & {Kind.SCORE, Kind.NUMBER} and kinds <= {Kind.DAY, Kind.TARGET, Kind.TIMED}:
        text = f"{score.a}-{score.b}{' timed' * score.timed} {text}"
    if kinds.isdisjoint(PEOPLE):
        text = f"{written(old.a, old.b, score.start_a, score.start_b, 'beat' if score.a > score.b else 'vs')} {text}"
    return text


async def confirm(club: Club, request: Request, text: str) -> Recorded:
    before = await rated_or_none(club)
    async with club.changing(request) as change:
        numbers = await _among(change, text, ("waits",), _("That is not waiting for a confirmation."))
        if len(numbers) > limits.GAMES_A_REPORT:
            raise UserError(_("Confirm at most {limit} games at a time.").format(limit=limits.GAMES_A_REPORT))
        confirmed = await games.numbered(change.db, club.id, numbers)
        for stored in confirmed:
            history = await games.history(change.db, club.id, stored.number)
            proposer = history[-1].member if history else stored.report.member
            if not request.organiser and not _opposes(change.record, stored, request.member, proposer):
                raise UserError(_("Only an opponent or an organiser can confirm this result."))
        numbered = {stored.number: stored.game for stored in confirmed}
        by = request.signature(request.now)
        await games.set_status(change.db, club.id, change.revision, list(numbered), "counts", "confirm", by)
    return Recorded(club.record, numbered, before, await rated_or_none(club))


def _opposes(record: Record, stored: StoredGame, member: int, proposer: int | None) -> bool:
    """If whoever proposed the result is not known to be on a side, it is for the losers to agree."""
    game = stored.game.winners_first()
    winners, losers = (
        {record.roster.by_id[player].member for player in side} - {None} for side in (game.a, game.b)
    )
    return member in (winners if proposer in losers else losers)


async def _among(change: Change, text: str, statuses: Sequence[Status], otherwise: str) -> list[int]:
    typed = read_numbers(text)
    await stored_game(change.db, change.club, typed[-1])
    if numbers := await games.with_status(change.db, change.club, typed, statuses):
        return numbers
    raise UserError(otherwise)


async def _allowed(change: Change, request: Request, numbers: list[int]) -> list[StoredGame]:
    """The first of those games, once it is clear that the sender may change them all."""
    if len(numbers) > limits.GAMES_A_REPORT:
        request.need_organiser()
    found = await games.numbered(change.db, change.club, numbers[: limits.GAMES_A_REPORT])
    own = change.record.roster.by_member.get(request.member)
    for stored in found:
        played = own is not None and own.id in stored.game.players
        if not (request.organiser or played or stored.report.member == request.member):
            message = _("Only its reporter, its players or an organiser can change game {number}.")
            raise UserError(message.format(number=stored.number))
    return found
