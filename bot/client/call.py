"""One action on its way through a cog. Nothing here knows of Discord."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from typing import Any, Protocol

from bot.client.cooldown import Cooldown
from bot.club.action import Action, Blocked, Option
from bot.club.club import Club
from bot.club.people import look_up
from bot.club.record import Record
from bot.club.request import Request
from bot.games.player import Who
from bot.i18n import LANGUAGES, _, language
from bot.notation.line import Server
from bot.replies.reply import File, Reply


@dataclass(frozen=True)
class Sent:
    channel: int
    message: int


class Origin(Server, Protocol):
    """The message, slash command or tap that is being answered."""

    server: int
    home: int  # the channel, or the one that its thread is in
    member: int
    locale: str  # the server's
    missed: bool  # it was typed while the bot was away
    buzzes: bool  # the server notifies its members of every message, unless they have chosen otherwise
    whispers: bool  # a private reply is seen by the sender alone

    async def request(self, record: Record, text: str) -> Request: ...
    async def download(self) -> bytes | None: ...
    def lacking(self) -> list[str]: ...
    def can_carry(self, file: File) -> bool: ...
    async def wait(self, progress: str | None) -> None: ...
    async def send(self, reply: Reply, club: Club | None) -> Sent | None: ...


def speak(locale: str, record: Record | None = None) -> None:
    """Sets the running task's language."""
    code = (record and record.settings.language) or locale.partition("-")[0]
    language.set(code if code in LANGUAGES else "en")


@dataclass
class Call:
    club: Club
    request: Request
    origin: Origin
    cooldown: Cooldown
    turn: AsyncExitStack  # the sender's later commands wait until this is closed
    tapped: bool = False  # a button, a menu or a form asked for it
    progress: str | None = None  # shown while the command is slow
    afterwards: Callable[[], Any] | None = None  # awaited once the reply is out

    @property
    def record(self) -> Record:
        return self.club.record

    async def look_up(self, people: Iterable[Who]) -> list[int]:
        return await look_up(self.club, self.request, people)

    def need_privacy(self, action: Action) -> None:
        """Refuses a typed line, whose reply everyone would see, with a button that performs the action in private."""
        if not self.origin.whispers:
            raise Blocked(_("That is not for the whole channel."), Option(_("Show only me"), action))

    @asynccontextmanager
    async def slowly(self) -> AsyncIterator[None]:
        """Runs heavy work under the sender's cooldown, holding up neither their other commands nor other clubs."""
        async with self.cooldown.member(self.origin.member):
            await self.turn.aclose()
            async with self.club.heavy, self.cooldown.working(self.origin.member):
                yield

    async def heavy[T](self, work: Callable[..., T], *arguments: Any) -> T:
        async with self.slowly():
            return await asyncio.to_thread(work, *arguments)
