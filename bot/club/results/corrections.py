"""Changing games by their numbers: edit, withdraw, restore and confirm."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from bot import limits
from bot.club import rights
from bot.club.action import Action, Blocked, Option, Withdraw
from bot.club.change import Change
from bot.club.club import Club
from bot.club.people import People
from bot.club.request import Request
from bot.club.results import fixtures
from bot.club.results.actions import Confirm, Edit, MakeFriendly, Report, Restore
from bot.club.results.placing import Placed, Placing
from bot.club.results.reports import Recorded, allowing_for_review, rated_or_none
from bot.club.results.retyping import revise
from bot.club.rights import Role, when
from bot.club.stored import stored_game
from bot.club.undo import undoing
from bot.club.undo.involvement import need_say, played_in
from bot.errors import UserError
from bot.games.game import Game, Result
from bot.i18n import _
from bot.storage import games
from bot.storage.games import StoredGame


@dataclass(frozen=True)
class Unchanged:
    """An edit that says what the game already says."""

    stored: StoredGame


def is_undone(number: int) -> Blocked:
    return Blocked(
        _("Game {number} is undone.").format(number=number), Option(_("Restore"), Restore((number,)))
    )


async def edit(club: Club, request: Request, action: Edit) -> Recorded | Unchanged:
    number, before = action.number, await rated_or_none(club)
    async with club.changing(request, "edit") as change:
        stored = await stored_game(club, number)
        need_say(Edit, request, change.record, [stored])
        if not stored.live:
            raise is_undone(number)
        people, earlier = People(change), await _corrected_by(club, stored, action.result)
        need_say(Edit, request, change.record, earlier)
        report = Report((action.result,), matches=action.matches, second=action.second)
        placing = Placing(
            change, report, earlier, True, lambda r: Edit(number, r.results[0], r.matches, r.second)
        )
        placed = await placing.games(club, people)
        if placed[1:] and not all(each.fixture and each.fixture == stored.fixture for each in placed):
            raise UserError(_("An edit corrects one game, or one match. Report the others with !result."))
        pairs = list(zip(earlier, placed, strict=False))
        same = all(_same(new.game, old.game) and new.fixture == old.fixture for old, new in pairs)
        if same and len(earlier) == len(placed):
            return Unchanged(stored)
        for old, new in pairs:
            revise(change, old, new)
        change.set_games((old.number for old in earlier[len(placed) :]), live=False)
        changed, waits = {old.number: new.game for old, new in pairs}, change.record.settings.confirm
        for line, new in enumerate(placed[len(earlier) :]):
            added = change.add_game(
                new.game, line=line, waits=waits and not request.organiser, fixture=new.fixture
            )
            changed[added] = new.game
    after, created = await rated_or_none(club), list(people.created.values())
    return await allowing_for_review(
        Recorded(club.record, changed, before, after, created, corrected=list(changed))
    )


async def _corrected_by(club: Club, stored: StoredGame, result: Result) -> list[StoredGame]:
    """The games that an edit replaces: the one that it names, or with several scores, all of that match."""
    said, event = result.said, club.record.holding(stored.fixture)
    games = len(said.pairs) - (said.ending == "retired") if said else len(result.scores)
    if games < 2:
        return [stored]
    if not (event and event.fixtures[stored.fixture or 0].best_of > 1):
        raise UserError(_("An edit corrects one game, or one match. Report the others with !result."))
    numbers = {stored.number, *(played.number for played in event.games.get(stored.fixture or 0, ()))}
    return [await stored_game(club, number) for number in sorted(numbers)]


async def make_friendly(club: Club, request: Request, action: MakeFriendly) -> Recorded:
    """Takes games out of their match, without the head start that came with it. They stay in the ratings."""
    before, changed = await rated_or_none(club), dict[int, Game[int]]()
    async with club.changing(request, "edit") as change:
        found = [await stored_game(club, number) for number in action.numbers]
        need_say(MakeFriendly, request, change.record, found)
        for stored in found:
            event, game = change.record.holding(stored.fixture), stored.game
            if not stored.live:
                raise is_undone(stored.number)
            if not (event and stored.fixture and event.event.kind != "night"):
                raise UserError(_("Game {number} is a friendly already.").format(number=stored.number))
            starts = game.score.start_a, game.score.start_b
            if (
                starts == fixtures.terms_of(event.fixtures[stored.fixture], game).starts
                and min(game.score.a, game.score.b) >= 0
            ):
                game = replace(game, score=replace(game.score, start_a=0, start_b=0))
            placed = _back_on_the_night(change, stored, game) if not changed else Placed(game)
            revise(change, stored, placed)
            changed[stored.number] = placed.game
    return await allowing_for_review(
        Recorded(club.record, changed, before, await rated_or_none(club), corrected=list(changed))
    )


def _back_on_the_night(change: Change, stored: StoredGame, game: Game[int]) -> Placed:
    """The game as the night's, with that head start, if calling it a match had ended their game on a court."""
    night = change.record.tonight
    theirs = [f for f in night.fixtures.values() if f.closed_at == stored.report.id] if night else []
    if not (fixture := next((f for f in theirs if {*f.players} == {*game.players}), None)):
        return Placed(game)
    change.set(fixture, closed_at=None)
    a, b = fixtures.terms_of(fixture, game).starts
    with suppress(UserError):  # they ended below it
        game = replace(game, score=replace(game.score, start_a=a, start_b=b))
    return Placed(game, fixture.id)


def _same(one: Game[int], other: Game[int]) -> bool:
    return one.result == other.result and one.winners_first().score == other.winners_first().score


async def _allowed(action: Action, club: Club, request: Request, numbers: Sequence[int]) -> list[StoredGame]:
    """The first of those games, once it is clear that the sender may change them all."""
    if len(numbers) > limits.GAMES_A_REPORT:
        rights.need(type(action), request)
    async with club.database.reading() as db:
        found = await games.numbered(db, club.id, numbers[: limits.GAMES_A_REPORT])
    need_say(type(action), request, club.record, found)
    return found


async def withdraw(club: Club, request: Request, action: Withdraw) -> list[int]:
    async with club.changing(request, "withdraw") as change:
        live = change.record.games
        numbers = np.intersect1d(live.numbers, action.numbers).tolist()
        if not numbers:
            await stored_game(club, action.numbers[-1])
            raise UserError(_("That has been undone already."))
        found = await _allowed(action, club, request, numbers)
        change.set_games(numbers, live=False)
        await undoing.with_followers(club, change, {stored.report.id for stored in found if stored.fixture})
    return list(numbers)


async def restore(club: Club, request: Request, action: Restore) -> list[int]:
    async with club.changing(request, "restore") as change:
        async with club.database.reading() as db:
            numbers = await games.undone(db, club.id, action.numbers)
        if not numbers:
            await stored_game(club, action.numbers[-1])
            raise UserError(_("That has not been undone."))
        await _allowed(action, club, request, numbers)
        change.set_games(numbers, live=True, waits=change.record.settings.confirm and not request.organiser)
    return numbers


async def confirm(club: Club, request: Request, action: Confirm) -> Recorded:
    before = await rated_or_none(club)
    async with club.changing(request, "confirm") as change:
        live = change.record.games
        numbers = np.intersect1d(live.numbers[live.waits], action.numbers).tolist()
        if not numbers:
            raise UserError(_("That is not waiting for a confirmation."))
        if len(numbers) > limits.GAMES_A_REPORT:
            raise UserError(_("Confirm at most {limit} games at a time.").format(limit=limits.GAMES_A_REPORT))
        confirmed = [await stored_game(club, number) for number in numbers]
        for stored in confirmed:
            held = when(await _opposes(club, request, stored), Role.OPPONENT)
            message = _("Only an organiser, or an opponent who was linked before the report, can confirm it.")
            rights.need(Confirm, request, held, message)
        change.set_games(numbers, waits=False)
    counted = {each.number: each.game for each in confirmed}
    return await allowing_for_review(Recorded(club.record, counted, before, await rated_or_none(club)))


async def _opposes(club: Club, request: Request, stored: StoredGame) -> bool:
    """Whether the sender opposed whoever proposed the result. If that side is unknown, the losers must agree."""
    async with club.database.reading() as db:
        versions = await games.history(db, club.id, stored)
    proposal = next((v.made for v in reversed(versions) if v.waits or v.after != v.before), stored.report)
    record, game = club.record, stored.game.winners_first()
    by_a_loser = proposal.member is not None and proposal.member in (record.player(p).member for p in game.b)
    return proposal.member != request.member and played_in(
        record, request, game.a if by_a_loser else game.b, proposal.id
    )
