"""The board of each event that has courts, and the call-ups that go with it."""

import asyncio
from collections.abc import AsyncIterator
from datetime import datetime
from functools import partial

from bot.client.posts import Post, Posts, slot_of
from bot.club.club import Club
from bot.club.night.summary import summary
from bot.club.record import Record
from bot.club.record.events import EventState
from bot.club.request import MINUTE, stamp
from bot.replies.reply import Reply
from bot.storage import clubs
from bot.storage.clubs import ClubRow
from bot.storage.database import Connection
from bot.storage.rows import EVENTS
from cogs.competitions.show import matches, notices
from cogs.night.show import board, replies

BOARD = "board"

_CALLED_WITHIN = 15 * MINUTE  # of the draw. Later the game is under way, or over


def _on_court(record: Record) -> list[EventState]:
    return [each for each in record.events.values() if each.event.opened_at and each.event.courts]


class Boards(Posts):
    kinds, style = (BOARD,), "board"

    async def wanted(self, club: Club, now: datetime) -> AsyncIterator[Post]:
        record = club.record
        for each in _on_court(record):
            if each.event.kind == "night":
                make = partial(board.board, record, each, stamp(now))
            else:
                make = partial(matches.board, record, each)
            yield Post(BOARD, each.event.id, [each.event.channel], make)

    async def last_words(self, club: Club, slot: int) -> Reply | None:
        if competition := club.record.competitions.get(slot):
            return notices.off_the_courts(competition)
        return await night_summary(club, slot, asked=False)

    async def clubs_due(self, db: Connection, now: datetime) -> list[ClubRow]:
        return await clubs.with_events_in_play(db)


class CallUps(Posts):
    """One for each draw. A game's lines go when it is over, and the message goes with the last of them."""

    kinds, style = ("call-up",), "live"

    async def wanted(self, club: Club, now: datetime) -> AsyncIterator[Post]:
        record = club.record
        for each in _on_court(record):
            # A game that is over keeps its post for a while, so that undoing the result calls nobody again.
            recent = [f for f in each.drawn if stamp(now) - (f.drawn_at or 0) < _CALLED_WITHIN]
            for drawn in sorted({fixture.drawn_at or 0 for fixture in (*each.playing, *recent)}):
                playing = [fixture for fixture in each.playing if fixture.drawn_at == drawn]
                yield Post(
                    "call-up",
                    slot_of(each.event.id, drawn),
                    [each.event.channel],
                    partial(board.call_up, record, each, playing),
                    due=drawn,
                    until=drawn + _CALLED_WITHIN,
                    beside=(BOARD, each.event.id),
                )


async def night_summary(club: Club, id: int, *, asked: bool) -> Reply | None:
    """Sums up a night that has ended. One that was undone gets nothing, and nor does a forgotten one without games."""
    async with club.database.reading() as db:
        events = await EVENTS.among(db, club.id, [id])
    if not any(event.kind == "night" and event.ended_at for event in events):
        return None
    rated = await club.rated()
    found = await asyncio.to_thread(summary, rated, events[0])
    return replies.summary(rated.record, found) if len(found.games) or events[0].closing or asked else None
