"""What every reader returns: the whole readings of a message, and at most one question."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.errors import UserError
from bot.i18n import _


class UnknownPlayer(UserError):
    """Nobody in the club has that name, or one like it."""


def too_much() -> UserError:
    return UserError(
        _(
            "That is more than I can make out at once. Put & between partners and leave out remarks, or send it in parts."
        )
    )


@dataclass(frozen=True)
class Reading[T]:
    value: T
    label: str  # plain text for a button or a menu row, at most 80 characters


@dataclass(frozen=True)
class Readings[T]:
    """Likeliest first. With no question the first is taken, and any others are offered under the reply."""

    options: tuple[Reading[T], ...]
    question: str | None = None

    def map[U](self, change: Callable[[T], U]) -> Readings[U]:
        return Readings(tuple(Reading(change(o.value), o.label) for o in self.options), self.question)
