"""A reply, and how a long one is paged."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol, Self, TypeVar

from bot.i18n import _

T = TypeVar("T", bound="Sliceable")

MESSAGE_LENGTH = 2000


@dataclass(frozen=True)
class Button:
    """Pressing it runs `line` as the presser's own command, so it needs no state and outlives a restart."""

    label: str
    line: str
    replaces: bool = False  # the answer takes the place of the message that the button is on
    asks: str | None = None  # the label of a box whose text is added to the line


@dataclass(frozen=True)
class File:
    name: str
    data: bytes
    alt: str | None = None


@dataclass(frozen=True)
class Reply:
    """`text` is Markdown, so users' text must have gone through `escape` or `block`."""

    text: str
    buttons: Sequence[Button] = ()
    file: File | None = None
    private: bool = False  # where Discord allows: for slash commands and buttons


class Sliceable(Protocol):
    def __len__(self) -> int: ...
    def __getitem__(self, part: slice, /) -> Self: ...


def paged(items: T, page: int, size: int, line: str) -> tuple[T, list[Button], str]:
    """One page of `items`, the buttons that turn it by running `line`, and a note of where it is."""
    pages = max(-(-len(items) // size), 1)
    page = min(max(page, 1), pages)
    turns = (_("Previous"), page - 1), (_("Next"), page + 1)
    buttons = [Button(label, f"{line} page {to}", replaces=True) for label, to in turns if 1 <= to <= pages]
    note = _("Page {page} of {pages}").format(page=page, pages=pages) if pages > 1 else ""
    return items[(page - 1) * size : page * size], buttons, note


def length(text: str) -> int:
    """As the strictest client counts: an emoji is two."""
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
