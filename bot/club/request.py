"""Who asks the club for something, where and when."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from bot.storage.journal import Made

SECOND = 1_000_000
MINUTE = 60 * SECOND

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def stamp(moment: datetime) -> int:
    """Microseconds since 1970: the record's clock."""
    return (moment - _EPOCH) // timedelta(microseconds=1)


def moment(stamp: int) -> datetime:
    return _EPOCH + timedelta(microseconds=stamp)


class AlreadyDone(Exception):
    """Discord delivered the same event again."""


@dataclass(frozen=True)
class Request:
    at: datetime  # when it was first typed
    now: datetime  # later for an answer, an edit or a message that was missed
    member: int | None = None  # None for a timer or the command line
    member_name: str = ""
    manager: bool = False  # has Manage Server
    organiser: bool = False  # has that, or the club's organiser role
    channel: int | None = None
    source: int | None = None  # the message or interaction
    receipt: str | None = None  # unique to the event
    mentions: Mapping[int, str] = field(default_factory=dict)
    edited: datetime | None = None
    answers: bool = False  # a question about `source`
    number: int = 0  # of its first game, if the bot had announced that before a backup was restored
    seen: int = 0  # the club's revision when the button that was tapped was posted
    missed: bool = False  # it was typed while the bot was away, so what it changes takes the time `at`
    made: list[Made] = field(default_factory=list)  # what it has stored so far

    @classmethod
    def unasked(cls, now: datetime) -> Request:
        return cls(now, now, manager=True, organiser=True)
