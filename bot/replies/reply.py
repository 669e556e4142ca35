"""A reply, and how a long one is paged."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, Self

from bot.club.action import Action
from bot.i18n import _

MESSAGE_LENGTH = 2000
MENU_LENGTH = 25


@dataclass(frozen=True)
class Button:
    """Pressing it performs the action as the presser's own, under the same rights as a typed command."""

    label: str
    action: Action
    replaces: bool = False  # the answer takes the place of the message that the button is on
    style: Literal["plain", "main", "danger"] = "plain"


@dataclass(frozen=True)
class Choice:
    label: str
    value: object  # anything that JSON holds
    note: str | None = None


@dataclass(frozen=True)
class Menu:
    """What is picked goes into one field of the action: a tuple of up to `most` values, or else a single one."""

    hint: str
    action: Action
    field: str
    choices: Sequence[Choice]
    most: int = 0
    replaces: bool = True


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    example: str | None = None
    length: int = 100
    required: bool = True


@dataclass(frozen=True)
class Form:
    """Boxes to type in. The action's handler says with `@filled_in` how they are read."""

    title: str
    fields: Sequence[Field]
    action: Action
    replaces: bool = True


@dataclass(frozen=True)
class Section:
    """A line with a button of its own beside it."""

    text: str
    button: Button | None = None


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str | None = None


@dataclass(frozen=True)
class Reply:
    """`text` is Markdown, so users' text must have gone through `escape` or `block`.

    A message has five rows, each for one menu or five buttons. With sections it has 40 parts in all and no file.
    """

    text: str
    buttons: Sequence[Button] = ()
    file: File | None = None
    private: bool = False  # where Discord allows: for slash commands and taps
    refusal: bool = False  # private, and never in the place of the tapped message
    menus: Sequence[Menu] = ()
    sections: Sequence[Section] = ()
    form: Form | None = None  # opens instead of a message, and only for a tap
    pings: Sequence[int] = ()  # the only accounts whose mentions notify them


class Sliceable(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, part: slice, /) -> Self: ...


def paged[T: "Sliceable"](
    items: T, page: int, size: int, turn: Callable[[int], Action]
) -> tuple[T, list[Button], str]:
    """One page of `items`, the buttons that turn it, and a note of where it is."""
    pages = max(-(-len(items) // size), 1)
    page = min(max(page, 1), pages)
    turns = (_("Previous"), page - 1), (_("Next"), page + 1)
    buttons = [Button(label, turn(to), replaces=True) for label, to in turns if 1 <= to <= pages]
    note = _("Page {page} of {pages}").format(page=page, pages=pages) if pages > 1 else ""
    return items[(page - 1) * size : page * size], buttons, note


def length(text: str) -> int:
    """Counts characters as the strictest client does: an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2


def parts(text: str) -> list[str]:
    """Text that is too long for one message, cut between lines. A cut table goes on in the next part."""
    if length(text) <= MESSAGE_LENGTH:
        return [text]
    room = MESSAGE_LENGTH - 10
    pieces = (
        line[i : i + room // 2] for line in text.split("\n") for i in range(0, len(line) or 1, room // 2)
    )
    done, part, in_block = [], "", False
    for piece in pieces:
        if length(part + piece) > room and piece != "```":
            done.append(part + "```" * in_block)
            part = "```\n" * in_block
        part += piece + "\n"
        in_block ^= piece == "```"
    return [part.rstrip() for part in (*done, part)]
