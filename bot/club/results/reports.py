"""Recording results: a report goes in, and numbered games come out."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from bot import limits
from bot.club.action import Option, Question
from bot.club.change import Change
from bot.club.club import Club
from bot.club.people import People
from bot.club.record import Rated, Record
from bot.club.request import MINUTE, Request, stamp
from bot.club.results import fixtures, retyping
from bot.club.results.actions import Report
from bot.club.results.fixtures import Placed
from bot.errors import UserError
from bot.games.game import Game, Result, check_sides
from bot.i18n import _
from bot.storage import games

logger = logging.getLogger(__name__)

_TWIN = 30 * MINUTE


@dataclass(frozen=True)
class Recorded:
    record: Record
    games: dict[int, Game[int]]  # by number
    before: Rated | None  # None when the solver failed
    after: Rated | None
    created: Sequence[int] = ()
    corrected: Sequence[int] = ()
    twin: int | None = None  # an equal game that the same member has just reported
    with_start: Game[int] | None = None  # the game as it was if the offered head start was used
    on_court: bool = False
    retyped: retyping.Retyped = field(default_factory=retyping.Retyped)

    @property
    def waiting(self) -> list[int]:
        """For an opponent's confirmation."""
        live = self.record.games
        return sorted(self.games.keys() & set(live.numbers[live.waits].tolist()))


async def rated_or_none(club: Club) -> Rated | None:
    """A failing solver must not keep a game from being stored and acknowledged."""
    try:
        return await club.rated()
    except Exception:
        logger.exception("The solver failed in club %d", club.id)
        return None


def check_room(record: Record, more: int) -> None:
    if len(record.games) + more > limits.GAMES:
        raise UserError(_("A club holds at most {limit:,} games.").format(limit=limits.GAMES))


def games_of(result: Result, people: People) -> list[Game[int]]:
    a, b = (tuple(map(people.id, side)) for side in (result.a, result.b))
    check_sides(a, b, people.name)
    return [Game(a, b, score, result.day) for score in result.scores]


async def report(club: Club, request: Request, action: Report) -> Recorded:
    """Stores all its games or none. If its message was edited, they take the place of that message's games."""
    before = await rated_or_none(club)
    async with club.changing(request, "report") as change:
        people, earlier = People(change), await retyping.games_of_message(club, request)
        lines = [games_of(result, people) for result in action.results]
        typed = [game for line in lines for game in line]
        check_room(change.record, len(typed))
        # A fixture takes no second report, unless its match goes on.
        guarded = action.fixture and not fixtures.goes_on(change.record, action.fixture)
        twin = None if earlier or guarded else await _twin(club, change, action, typed)
        placed = await fixtures.place(change, action, lines, earlier, repeated=bool(twin))
        retyped = await retyping.apply(club, change, earlier, placed)
        added = {_add(change, line, placed[line]): placed[line].game for line in retyped.new_lines}
    return Recorded(
        record=club.record,
        games=retyped.corrected | retyped.returned | added,
        before=before,
        after=await rated_or_none(club),
        created=list(people.created.values()),
        corrected=list(retyped.corrected),
        twin=twin,
        with_start=fixtures.with_offered_start(change, placed[0].game) if len(placed) == 1 else None,
        on_court=any(each.fixture for each in placed),
        retyped=retyped,
    )


def _add(change: Change, line: int, placed: Placed) -> int:
    return change.add_game(
        placed.game, line=line, waits=change.record.settings.confirm, fixture=placed.fixture
    )


async def _twin(club: Club, change: Change, action: Report, typed: Sequence[Game[int]]) -> int | None:
    """Both sides often report one game. So does someone whose first try found the bot offline."""
    request, results, alike = change.request, {game.result for game in typed}, []
    for game in typed:
        that_day = change.record.games.on(game.day) if game.day else change.record.games[:0]
        theirs = that_day[that_day.side_of(game.a[0]) * that_day.side_of(game.b[0]) < 0]
        alike += [number for number, other in theirs[-limits.GAMES_A_REPORT :] if other.result in results]
    if not alike:
        return None
    async with club.database.reading() as db:
        found = await games.numbered(db, club.id, alike)
    for stored in reversed(found):
        first = stored.report
        if first.kind != "import" and abs(first.at - stamp(request.at)) <= _TWIN:
            if not action.second and (
                first.member != request.member or (first.source or 0) > (request.source or 0)
            ):
                text = _("{name} has reported the same result, as game {number}. Is this a second game?")
                text = text.format(name=first.member_name or _("Someone"), number=stored.number)
                raise Question(text, [Option(_("Yes, a second game"), replace(action, second=True))])
            return stored.number
    return None
