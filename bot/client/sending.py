"""Gets a reply to Discord, within its limits and the bot's permissions."""

import asyncio
import hashlib
import io
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import aiohttp
import discord

from bot import limits
from bot.i18n import _
from bot.replies import text
from bot.replies.reply import Button, File, Reply, parts

T = TypeVar("T")
Origin = discord.Message | discord.Interaction
Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread
Maker = Callable[[], dict[str, Any]]

UNDELIVERED = discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError

_TRIES = 3
_ALREADY_ACKNOWLEDGED = 40060
_EXPIRED = 10062, 10015, 50027  # past its 3 seconds, or its 15 minutes
_ID_LENGTH = 100


def view_of(buttons: Sequence[Button], club: int) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for button in buttons:
        mode = "ask" if button.asks else "replace" if button.replaces else "add"
        custom_id = f"{club}:{mode}:{button.line}" + (f"\n{button.asks}" if button.asks else "")
        if len(custom_id) <= _ID_LENGTH:
            view.add_item(discord.ui.Button(label=button.label[:80], custom_id=custom_id))
    # Presses are routed by their id. A live view would only sit in discord.py's memory for ever.
    view.stop()
    return view


def _messages(reply: Reply, club: int, may_attach: bool) -> list[Maker]:
    """Makers of each message's arguments: a file cannot be sent a second time."""
    if reply.file and (not may_attach or len(reply.file.data) > limits.UPLOAD_BYTES):
        note = _("Give me the Attach Files permission here, and I can add pictures and files.")
        if may_attach:
            note = _("The file is too large for Discord. The host can run evencourt export.")
        reply = replace(reply, text=text.lines(reply.text, text.small(note)), file=None)
    *leading, last = parts(reply.text)

    def final() -> dict[str, Any]:
        files = [
            discord.File(io.BytesIO(f.data), f.name, description=f.alt and f.alt[:1024])
            for f in [reply.file]
            if f
        ]
        return {"content": last, "files": files} | (
            {"view": view_of(reply.buttons, club)} if reply.buttons else {}
        )

    return [*(partial(dict, content=part) for part in leading), final]


async def _retrying(send: Callable[[], Awaitable[T]]) -> T:
    """discord.py gives up at once on a 503, and on a reset connection under Linux."""
    for attempt in range(1, _TRIES):
        with suppress(discord.DiscordServerError, aiohttp.ClientError, ConnectionError):
            return await send()
        await asyncio.sleep(attempt / 2)
    return await send()


def may_post(channel: Channel) -> bool:
    allowed = channel.permissions_for(channel.guild.me)
    return allowed.send_messages_in_threads if isinstance(channel, discord.Thread) else allowed.send_messages


async def post(
    channel: Channel, reply: Reply, club: int, key: str, *, answering: discord.Message | None = None
) -> discord.Message:
    """For a few minutes, Discord takes a second post with the same `key` for the first."""
    allowed = channel.permissions_for(channel.guild.me)
    extra: dict[str, Any] = {"suppress_embeds": True}
    if answering and allowed.read_message_history:
        extra["reference"] = answering.to_reference(fail_if_not_exists=False)

    async def send(make: Maker, number: int) -> discord.Message:
        nonce = hashlib.sha256(f"{key} {number}".encode()).hexdigest()[:25]
        return await _retrying(lambda: channel.send(**make(), **extra, nonce=nonce))

    return [await send(make, i) for i, make in enumerate(_messages(reply, club, allowed.attach_files))][-1]


class Responder:
    """Answers one message, slash command or button press."""

    def __init__(self, origin: Origin, *, replaces: bool = False) -> None:
        self.origin, self.club = origin, 0
        self._replaces = replaces  # the next public reply goes where the button's message or the progress is
        self._acknowledged = False
        self._thinking = False  # a public placeholder of ours waits for the reply
        self._overwritten = False  # the button's message shows the progress
        self._progress: discord.Message | None = None
        self._sent = 0
        self._speaking = asyncio.Lock()  # a command may send while it is being deferred

    def can_carry(self, file: File) -> bool:
        origin = self.origin
        if isinstance(origin, discord.Interaction):
            return origin.app_permissions.attach_files and len(file.data) <= limits.UPLOAD_BYTES
        assert isinstance(origin.channel, Channel)
        return (
            origin.channel.permissions_for(origin.channel.guild.me).attach_files
            and len(file.data) <= limits.UPLOAD_BYTES
        )

    async def wait(self, progress: str | None) -> None:
        """Shows that a slow command is running, and keeps an interaction alive past its three seconds."""
        origin = self.origin
        async with self._speaking:
            with suppress(*UNDELIVERED):
                if isinstance(origin, discord.Interaction):
                    await self._defer(origin, progress)
                elif not progress:
                    await origin.channel.typing()
                elif self._progress:
                    await self._progress.edit(content=progress)
                else:
                    self._progress = await self._post(Reply(progress))

    async def send(self, reply: Reply) -> discord.Message | None:
        async with self._speaking:
            if isinstance(self.origin, discord.Message):
                return await self._post(reply)
            try:
                return await self._respond(self.origin, reply)
            except discord.HTTPException as error:
                if error.code not in _EXPIRED or reply.private:
                    raise
                # Its sender was told that it failed, and would report the game a second time.
                return await self._post(reply)

    async def _post(self, reply: Reply) -> discord.Message:
        origin = self.origin
        assert isinstance(origin.channel, Channel)
        message = origin if isinstance(origin, discord.Message) else None
        self._sent += 1
        key = f"{origin.id} {message and message.edited_at} {self._sent}"
        sent = await post(origin.channel, reply, self.club, key, answering=message)
        if stale := self._progress:
            self._progress = None
            with suppress(*UNDELIVERED):
                await stale.delete()
        return sent

    async def _acknowledge(
        self, respond: Callable[[], Awaitable[discord.InteractionCallbackResponse[Any] | None]]
    ) -> discord.Message | None:
        """Discord may take a response and still report a failure. The retry then finds it there."""
        try:
            response = await _retrying(respond)
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            response = None
        self._acknowledged = True
        return response.resource if response and isinstance(response.resource, discord.Message) else None

    async def _defer(self, interaction: discord.Interaction, progress: str | None) -> None:
        if not self._acknowledged:
            await self._acknowledge(partial(interaction.response.defer, thinking=not self._replaces))
            self._thinking, self._replaces = not self._replaces, True
        if progress and self._replaces:
            self._overwritten = not self._thinking
            await interaction.edit_original_response(content=progress)

    async def _respond(self, interaction: discord.Interaction, reply: Reply) -> discord.Message | None:
        with suppress(*UNDELIVERED):
            if reply.private and self._thinking:
                # A follow-up would fill in the public "thinking" message, whatever its own flag says.
                self._thinking = self._replaces = False
                await _retrying(interaction.delete_original_response)
            elif reply.private and self._overwritten and interaction.message:
                await interaction.edit_original_response(content=interaction.message.content)
        sent = None
        for make in _messages(reply, self.club, interaction.app_permissions.attach_files):
            if self._replaces and not reply.private:
                sent = await self._replace(interaction, make)
            else:
                sent = await self._add(interaction, make, reply.private)
        return sent

    async def _replace(self, interaction: discord.Interaction, make: Maker) -> discord.Message | None:
        """An edit, unlike a follow-up, is safe to retry."""

        def edit() -> dict[str, Any]:
            message = make()
            # An export stays on the message that asked whether to delete the club.
            files = message.pop("files", None)
            return {"view": None} | message | ({"attachments": files} if files else {})

        sent = interaction.message
        if self._acknowledged:
            sent = await _retrying(lambda: interaction.edit_original_response(**edit()))
        else:
            await self._acknowledge(lambda: interaction.response.edit_message(**edit()))
        self._replaces = self._thinking = self._overwritten = False
        return sent

    async def _add(self, interaction: discord.Interaction, make: Maker, private: bool) -> discord.Message:
        flags: dict[str, Any] = {"ephemeral": private, "suppress_embeds": True}
        if self._acknowledged:
            return await _retrying(lambda: interaction.followup.send(**make(), **flags, wait=True))
        sent = await self._acknowledge(lambda: interaction.response.send_message(**make(), **flags))
        return sent or await interaction.original_response()
