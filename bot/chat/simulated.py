"""The real bot on simcord's simulated Discord. Nothing else imports simcord, and `run` never imports this."""

import math
from collections.abc import AsyncIterator, Iterable, Iterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import discord
import simcord

from bot.client.bot import Evencourt
from bot.club.clubs import LOCAL_SERVER
from bot.errors import UserError
from bot.i18n import _
from bot.storage import inbox
from bot.storage.database import Database
from cogs.features import FEATURES

_SETTLE_SECONDS = 3600  # evaluating a club at the limit takes minutes


@dataclass(frozen=True)
class Control:
    """A button, or one option of a menu."""

    label: str
    id: str
    value: str | None = None
    menu: str | None = None  # its hint


@dataclass(frozen=True)
class Posted:
    """A message of the bot's, new or edited."""

    id: int
    channel: int
    text: str
    controls: list[Control]
    files: dict[str, bytes]
    private: bool


def _parts(components: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    for part in components:
        yield part
        yield from _parts([*part.get("components", ()), *filter(None, [part.get("accessory")])])


def _controls(parts: Iterable[dict[str, Any]]) -> Iterator[Control]:
    for part in parts:
        if "options" in part:
            for option in part["options"]:
                label = " ".join(filter(None, (option["label"], option.get("description"))))
                yield Control(label, part["custom_id"], option["value"], part["placeholder"])
        elif "custom_id" in part:
            yield Control(part["label"], part["custom_id"])


class Chat:
    """One server with one channel and its owner. Tests add more through `env` and `guild`."""

    def __init__(self, env: simcord.Env, path: Path) -> None:
        self.env, self._path = env, path
        env.backend.bot_user.name = "Evencourt"
        # Made before the clock moves, so that their ids are the same on every run.
        owner = env.create_user("You")
        self.guild = env.create_guild("Club", id=LOCAL_SERVER, owner=owner)
        self.channel = self.guild.create_text_channel("club")
        self.you = self.guild.add_member(owner)
        self._running = AsyncExitStack()
        self._seen: dict[int, tuple[str, list[dict[str, Any]]]] = {}

    @classmethod
    @asynccontextmanager
    async def open(cls, path: Path, now: datetime | None = None) -> AsyncIterator[Chat]:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        nobody = discord.Client(intents=discord.Intents.none())
        env = simcord.Env(nobody, settle_timeout=_SETTLE_SECONDS)
        await env.start()
        chat = cls(env, path)
        async with chat._running:
            try:
                await chat.start(now or datetime.now(UTC))
                yield chat
            finally:
                await env.shutdown()

    async def stop(self) -> None:
        await self.env.restart_bot(discord.Client(intents=discord.Intents.none()))
        await self._running.aclose()

    async def start(self, now: datetime) -> None:
        """Starts the bot at that time. Ids come from the clock, so moving it first keeps them apart from stored ones."""
        await self.pass_time(now)
        database = await self._running.enter_async_context(Database.open(self._path))
        if not self.channel.history():  # nothing said in an earlier run is there to be read back
            async with database.writing() as db:
                await inbox.mark_heard(db, [self.channel.id], math.ceil(now.timestamp()))
        self.bot = Evencourt(database, FEATURES, shard_count=1)
        await self.env.restart_bot(self.bot)

    async def pass_time(self, until: datetime) -> None:
        with suppress(simcord.SetupError):  # the browser is in the middle of a command
            await self.env.advance_time(max((until - self.env.now()).total_seconds(), 0.001))

    async def say(
        self, line: str, member: Any = None, channel: Any = None, files: Sequence[tuple[str, bytes]] = ()
    ) -> list[Posted]:
        """A message, or a slash command if it starts with one's name."""
        member, channel = member or self.you, channel or self.channel
        if line.startswith("/"):
            name, options = self._slash(line[1:], files)
            try:
                await member.slash(channel, name, **options)
            except simcord.SetupError as error:
                raise UserError(str(error)) from None
        else:
            await member.send(channel, line, attachments=files)
        return self.news()

    def _slash(self, line: str, files: Sequence[tuple[str, bytes]]) -> tuple[str, dict[str, Any]]:
        command, text = self.bot.commands.find(line)
        if not command:
            raise UserError(_("There is no such slash command. Try /help."))
        options: dict[str, Any] = {
            option.name: files[0] for option in command.options if option.kind == "file" and files
        }
        if text and command.text:
            options[command.text.name] = text
        return " ".join(filter(None, (command.name, command.slash))), options

    async def press(
        self, posted: Posted, controls: Sequence[Control], member: Any = None, typed: str | None = None
    ) -> list[Posted]:
        """One button, or options of one menu. `typed` goes into the first box of a form, if that opens one."""
        member, first = member or self.you, controls[0]
        try:
            message = simcord.ResponseMessage(
                self.env, self.env.backend.get_message(posted.channel, posted.id)
            )
            if first.menu:
                pressed = await member.select(
                    message, [control.value for control in controls], custom_id=first.id
                )
            else:
                pressed = await member.click(message, custom_id=first.id)
            if pressed.modal:
                box = pressed.modal["components"][0]
                if typed is None:
                    raise UserError(_("{label}: type it after the number.").format(label=box["label"]))
                await member.submit_modal(pressed, {box["component"]["custom_id"]: typed})
        except (simcord.SetupError, simcord.BackendError) as error:
            raise UserError(str(error)) from None
        return self.news()

    def news(self) -> list[Posted]:
        """What the bot has posted or edited since the last look, posts first."""
        backend, found = self.env.backend, []
        for message in (m for channel in backend.messages.values() for m in channel.values()):
            state = message.content, message.components
            if message.author_id == backend.bot_user.id and self._seen.get(message.id) != state:
                parts = list(_parts(message.components))
                text = "\n".join(filter(None, (message.content, *(part.get("content") for part in parts))))
                files = {
                    file["filename"]: backend.cdn.get(file["url"]) or b"" for file in message.attachments
                }
                posted = Posted(
                    message.id,
                    message.channel_id,
                    text,
                    list(_controls(parts)),
                    files,
                    bool(message.flags & 64),
                )
                found.append((message.id in self._seen, posted))
                self._seen[message.id] = state
        return [posted for _edited, posted in sorted(found, key=lambda entry: entry[0])]

    @asynccontextmanager
    async def in_browser(self) -> AsyncIterator[str]:
        """Serves the chat as a page on loopback, and gives its address."""
        try:
            preview = self.env.preview(self.channel, viewers=[self.you], layout="channel")
        except ImportError, simcord.SetupError:
            raise UserError(
                _("The browser chat needs an extra. Install Evencourt as “.[browser]”.")
            ) from None
        async with preview:
            yield preview.url
