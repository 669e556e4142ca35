"""Recording results: a report goes in, and numbered games come out."""

import asyncio
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from bot.club.change import Change
from bot.club.club import Club
from bot.club.people import People
from bot.club.record import Rated, Record
from bot.club.request import Request
from bot.club.results import fixtures, retyping
from bot.club.results.actions import Report
from bot.club.results.placing import Placed, Placing
from bot.games.game import Game
from bot.ratings.explanation import on_scale_of

logger = logging.getLogger(__name__)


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
    rescaled: Rated | None = None  # `before` on the scale of `after`, if these games brought a review

    @property
    def waiting(self) -> list[int]:
        """The games that wait for an opponent's confirmation."""
        live = self.record.games
        return sorted(self.games.keys() & set(live.numbers[live.waits].tolist()))

    @property
    def on_the_board(self) -> bool:
        """Whether these are games of a club night, whose board and summary show them."""
        live = self.record.games
        ids = live.fixtures[np.isin(live.numbers, list(self.games))].tolist()
        events = [self.record.holding(id) for id in ids]
        return bool(ids) and all(ids) and all(not event or event.event.kind == "night" for event in events)


async def rated_or_none(club: Club) -> Rated | None:
    """A failing solver must not keep a game from being stored and acknowledged."""
    try:
        return await club.rated()
    except Exception:
        logger.exception("The solver failed in club %d", club.id)
        return None


async def allowing_for_review(done: Recorded) -> Recorded:
    before, after = done.before, done.after
    if not (before and after and len(after.fit.reviews) > len(before.fit.reviews)):
        return done
    fit = await asyncio.to_thread(on_scale_of, after.fit, before.fit, before.record.log)
    return replace(done, rescaled=replace(before, fit=fit))


async def report(club: Club, request: Request, action: Report) -> Recorded:
    """Stores all its games or none. If its message was edited, they take the place of that message's games."""
    before = await rated_or_none(club)
    async with club.changing(request, "report") as change:
        people, earlier = People(change), await retyping.games_of_message(club, request)
        placing = Placing(change, action, earlier)
        placed = await placing.games(club, people)
        retyped = await retyping.apply(club, change, earlier, placed)
        added = {_add(change, line, placed[line]): placed[line].game for line in retyped.new_lines}
    done = Recorded(
        record=club.record,
        games=retyped.corrected | retyped.returned | added,
        before=before,
        after=await rated_or_none(club),
        created=list(people.created.values()),
        corrected=list(retyped.corrected),
        twin=placing.twin,
        with_start=fixtures.with_offered_start(change, placed[0].game) if len(placed) == 1 else None,
        on_court=any(each.fixture for each in placed),
        retyped=retyped,
    )
    return await allowing_for_review(done)


def _add(change: Change, line: int, placed: Placed) -> int:
    return change.add_game(
        placed.game, line=line, waits=change.record.settings.confirm, fixture=placed.fixture
    )
