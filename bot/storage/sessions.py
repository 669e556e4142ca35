"""The events that are planned nights."""

from bot.storage.database import Connection
from bot.storage.rows import EVENTS, Event


async def starting_between(db: Connection, club: int, start: int, end: int) -> list[Event]:
    """The planned nights from `start` up to `end`, even those that have been played or called off."""
    return await EVENTS.load(db, club, "live AND kind = 'night' AND starts >= ?2 AND starts < ?3", start, end)
