"""Declaring what the bot posts unasked. A feature says which posts should be up now, and the keeper sees to it."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import ClassVar, Literal

from bot.club.club import Club
from bot.replies.reply import Reply
from bot.storage.clubs import ClubRow
from bot.storage.database import Connection, Database

type Key = tuple[str, int]  # a post's kind and slot


@dataclass(frozen=True)
class Post:
    kind: str
    slot: int  # tells it from the others of its kind: an event or a time
    channels: Sequence[int]  # it goes to the first that takes it
    make: Callable[[], Reply | Awaitable[Reply | None] | None]  # None while there is nothing to show
    due: int = 0  # it does not go out before this time
    until: int | None = None  # nor after this one, though it stays if it is up
    version: int = 0  # when this changes, a new message takes the place of the old
    beside: Key | None = None  # it goes where that post is, if that is up
    happened: int | None = None  # when its news did. A club that was imported since has heard it already


def slot_of(event: int, time: int) -> int:
    """The slot for a post about one moment of an event. One change may bring such a moment to several events."""
    return time * 1000 + event % 1000


class Posts:
    """Some kinds of post. Each goes out once, whatever happens to the bot, and comes down when it is no longer wanted.

    A `notice` is never edited. A `live` post is edited as it changes. A `board` is live, and moves to the bottom of its
    channel. A `periodical` is looked for only by the timer, and never comes down.
    """

    kinds: ClassVar[Sequence[str]]
    style: ClassVar[Literal["notice", "live", "board", "periodical"]] = "notice"

    def __init__(self, database: Database) -> None:
        self.database = database

    def wanted(self, club: Club, now: datetime) -> AsyncIterator[Post]:
        """Yields the posts that should be up now, or will be when they are due. It is called after every command."""
        raise NotImplementedError

    async def last_words(self, club: Club, slot: int) -> Reply | None:
        """What a post says once it is no longer wanted. With nothing, it is deleted."""
        return None

    async def clubs_due(self, db: Connection, now: datetime) -> Iterable[ClubRow]:
        """Finds, without loading them, the clubs in which the clock alone may bring a change or a post."""
        return ()
