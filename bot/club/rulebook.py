"""What must be true of every club. Each change is checked before it commits, whatever made it.

A rule looks only at what the change touched. It may leave a fault that was there before, so that an older
database opens and can be mended, but it may not add one.
"""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass

import numpy as np

from bot import limits
from bot.club.action import Blocked, Option, Outdated, Withdraw
from bot.club.change import Change
from bot.club.record import Record
from bot.club.record.competition import Competition
from bot.club.record.events import Played, games_won, is_decided_early
from bot.club.record.ledger import Ledger
from bot.club.record.rules import FIXED
from bot.club.request import stamp
from bot.errors import UserError
from bot.games.game import Game
from bot.games.score import FORFEITS, WINNER_ONLY
from bot.i18n import _
from bot.ratings.log import NOBODY
from bot.storage import journal
from bot.storage.database import Connection

type Faults = Iterator[tuple[Hashable, UserError]]  # each with what tells it from the others


@dataclass(frozen=True)
class Scope:
    """What a change touched."""

    before: Record
    after: Record
    games: list[int]

    def games_in(self, record: Record) -> Ledger:
        return record.games[np.isin(record.games.numbers, self.games)] if self.games else record.games[:0]

    @property
    def merges(self) -> bool:
        return self.before.roster.merges != self.after.roster.merges

    @property
    def competitions(self) -> list[int]:
        old = self.before.competitions
        return [id for id, each in self.after.competitions.items() if each is not old.get(id)]


async def check(db: Connection, change: Change, after: Record) -> None:
    """Refuses the change, which is written but not committed, if it adds a fault."""
    before = change.record
    scope = Scope(before, after, change.writes.ids("games"))
    await _as_it_was_seen(db, change)
    await _old_message_adds_nothing_old(db, change)
    await _nothing_is_stranded(db, change)
    check_room(before, len(after.games) - len(before.games))
    if len(after.roster.known) > max(limits.PLAYERS, len(before.roster.known)):
        raise UserError(_("A club has at most {limit:,} players.").format(limit=limits.PLAYERS))
    for id in scope.competitions:
        _draw_stands(before.competitions.get(id), after.competitions[id])
    for rule in _RULES:
        if faults := dict(rule(after, scope)):
            old = dict(rule(before, scope))
            if new := [error for key, error in faults.items() if key not in old]:
                raise new[0]


def check_room(record: Record, more: int) -> None:
    if more > 0 and len(record.games) + more > limits.GAMES:
        raise UserError(_("A club holds at most {limit:,} games.").format(limit=limits.GAMES))


def _names_are_unique(record: Record, scope: Scope) -> Faults:
    if scope.after.roster is not scope.before.roster:
        for name in record.roster.clashes():
            message = _("That would leave two players with the name or account of {name}.")
            yield name, UserError(message.format(name=name))


def _nobody_is_twice_in_a_game(record: Record, scope: Scope) -> Faults:
    games = record.games if scope.merges else scope.games_in(record)
    seats = np.sort(games.seats, axis=1)
    for number, game in games[((seats[:, 1:] == seats[:, :-1]) & (seats[:, 1:] != NOBODY)).any(axis=1)]:
        message = _("That would put {name} in game {number} twice. Correct or undo that game first.")
        yield number, UserError(message.format(name=record.name(_twice(game.players)), number=number))
    for event in record.events.values():
        for fixture in event.fixtures.values() if scope.merges or event.event.kind == "night" else ():
            twice = len({*fixture.players}) < len(fixture.players)
            if twice and not event.is_over(fixture) and fixture != event.named:  # that one is drawn again
                message = _("That would put {name} twice in a game that is drawn. Redraw it first.")
                yield fixture, UserError(message.format(name=record.name(_twice(fixture.players))))


def _twice(players: tuple[int, ...]) -> int:
    return max(players, key=players.count)


def _no_fixture_has_too_many_games(record: Record, scope: Scope) -> Faults:
    for id in set(scope.games_in(scope.after).fixtures.tolist()) - {0}:
        event, theirs = record.holding(id), record.games[record.games.fixtures == id]
        if event and event.event.kind != "night":
            games = event.games.get(id, [])
            full = (
                len(games) > 1
                if event.event.kind == "americano"
                else _overrun(games, event.fixtures[id].best_of)
            )
            numbers = [played.number for played in games]
            # A correction may pass through an order that no match has, but no game may come in or back so.
            arrives = not np.isin(numbers, scope.before.games.numbers).all()
            full |= arrives and is_decided_early(games, event.fixtures[id].best_of)
        else:  # older databases have several games of one report on a night's fixture
            full, numbers = len({*theirs.changes.tolist()}) > 1, theirs.numbers.tolist()
        others = tuple(number for number in numbers if number not in scope.games)
        for number in numbers if full else ():
            yield number, _is_in(others)


def _overrun(games: list[Played], best_of: int) -> bool:
    """Whether more was played than a match of that length holds, in whichever order."""
    forfeits, needed = sum(each.game.score.ending in FORFEITS for each in games), best_of // 2 + 1
    wins = games_won(games)
    return max(wins) > needed or forfeits + wins.count(needed) > 1


def _is_in(numbers: tuple[int, ...]) -> UserError:
    if not numbers:
        return UserError(_("That is more games than the match can have."))
    listed = ", ".join(map(str, numbers))
    message = _(
        "That game is in already, or its match would have too many: see game {numbers}. Undo that first."
    )
    undo = Option(_("Undo game {numbers}").format(numbers=listed), Withdraw(numbers))
    return Blocked(message.format(numbers=listed), undo)


def _nobody_is_twice_in_a_draw(record: Record, scope: Scope) -> Faults:
    for each in filter(None, map(record.competitions.get, scope.competitions)):
        players = tuple(entry.player for entry in each.entries if entry.status == "in" and entry.seed)
        if len(set(players)) < len(players) and not each.over:
            message = _("That would put {name} in {event} twice. Withdraw one entry, or cancel it, first.")
            name = record.name(_twice(players))
            yield each.event.id, UserError(message.format(name=name, event=each.event.name))


def _sign_ups_keep_their_limits(record: Record, scope: Scope) -> Faults:
    """The limit may be lowered below those who hold a place, but nobody gains one beyond it."""
    for night in record.events.values():
        holders = [e.player for e in night.entries.values() if e.status in ("coming", "moved up")]
        old = scope.before.events.get(night.event.id, night).entries.values()
        most = max(
            night.event.places or limits.NIGHT_PLAYERS, sum(e.status in ("coming", "moved up") for e in old)
        )
        if len(holders) > most and not night.event.opened_at:
            message = _("That place has gone to someone else. Sign up again to join the waiting list.")
            yield night.event.id, UserError(message)


def _one_night_at_a_time(record: Record, scope: Scope) -> Faults:
    if sum(each.event.kind == "night" and bool(each.event.opened_at) for each in record.events.values()) > 1:
        yield None, UserError(_("Another club night is running now."))


_RULES: tuple[Callable[[Record, Scope], Faults], ...] = (
    _names_are_unique,
    _nobody_is_twice_in_a_game,
    _no_fixture_has_too_many_games,
    _nobody_is_twice_in_a_draw,
    _sign_ups_keep_their_limits,
    _one_night_at_a_time,
)


def _draw_stands(before: Competition | None, after: Competition) -> None:
    """No change to an entry, a rule or a seed may pull a draw from under what came after it."""
    fits = after.whole or (before is not None and not before.whole)
    if fits and before and before.drawn and before.event.opened_at == after.event.opened_at:
        fixed = FIXED if before.begun else FIXED - {"handicaps"}
        fits = all(getattr(before.event, name) == getattr(after.event, name) for name in fixed)
        if before.entries != after.entries:
            live = {played.number for games in after.games.values() for played in games}
            fits &= _counted(after, "open", "played", "void") >= live & _counted(before, "open", "played")
            # Whoever has a result keeps their place and their handicap.
            held = {e.id: (e.seed, e.points) for e in before.entries if e.seed in before.with_results}
            fits &= all(held.get(e.id) in (None, (e.seed, e.points)) for e in after.entries)
    if not fits:
        message = _("The draw or the results of {name} depend on that, so they must be undone first.")
        raise UserError(message.format(name=after.event.name))


def _counted(competition: Competition, *states: str) -> set[int]:
    return {played.number for match in competition.having(*states) for played in match.games}


async def _as_it_was_seen(db: Connection, change: Change) -> None:
    """A button acts on what it showed, so it stops at a game, or an event's field, that has changed since."""
    record, seen = change.record, change.request.seen
    if not 0 < seen < record.club.revision:
        return
    changed = await journal.changed_between(db, record.club.id, seen, change.made)
    if games := dict(iter(record.games[np.isin(record.games.numbers, changed.get("games", []))])):
        number, game = next(iter(games.items()))
        message = _("Game {number} has been corrected since. It now says: {result}.")
        raise Outdated(message.format(number=number, result=_in_words(record, game)))
    if changed.get("events"):
        raise Outdated(
            _("That has been changed since this button was posted, and the button would change it again.")
        )


def _in_words(record: Record, game: Game[int]) -> str:
    game = game.winners_first()
    score, sides = game.score, {"a": record.pair(game.a), "b": record.pair(game.b)}
    if score.ending in (*WINNER_ONLY, *FORFEITS):
        return _("{a} beat {b}").format(**sides)
    message = _("{a} drew with {b} {score}") if score.a == score.b else _("{a} beat {b} {score}")
    return message.format(**sides, score=score)


async def _old_message_adds_nothing_old(db: Connection, change: Change) -> None:
    """An edited message may hold a name that has been forgotten since, or a game that has been imported since."""
    request, club, adds = (
        change.request,
        change.record.club.id,
        {table for table, _columns in change.writes.rows},
    )
    if not request.edited:
        return
    if "players" in adds and await journal.any_since(db, club, "forget", stamp(request.at)):
        message = _(
            "Someone has been forgotten since that message, so editing it cannot add a name. Send a new one."
        )
        raise UserError(message, "!edit 12 21-17")
    if change.kind == "report" and await journal.any_since(db, club, "import", stamp(request.at)):
        message = _(
            "Games have been imported since that message, and its own may be among them. Send a new one."
        )
        raise UserError(message, "!edit 12 21-17")


async def _nothing_is_stranded(db: Connection, change: Change) -> None:
    """No row may be left in, or come back to, an event or a match that is gone."""
    cells, club = change.writes.cells, change.record.club.id
    removes = any(not all(cells.get((table, "live"), {}).values()) for table in ("events", "fixtures"))
    if removes and await journal.strands_something(db, club, change.id):
        raise UserError(_("Others have played or joined since, so that must be undone first."))
    moves = any(any(cells.get(("games", field), {}).values()) for field in ("live", "fixture"))
    if moves and await journal.revives_an_orphan(db, club, change.id):
        raise UserError(_("The draw has been changed since that game. Report it again."))
