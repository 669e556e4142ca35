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

_TRIES = 3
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


def _messages(reply: Reply, club: int, may_attach: bool) -> list[Callable[[], dict[str, Any]]]:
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
        return {"content": last, "view": view_of(reply.buttons, club), "files": files}

    return [*(partial(dict, content=part) for part in leading), final]


async def _retrying(send: Callable[[], Awaitable[T]]) -> T:
    """discord.py gives up at once on a 503, and on a reset connection under Linux."""
    for attempt in range(1, _TRIES):
        with suppress(discord.DiscordServerError, aiohttp.ClientError, ConnectionError):
            return await send()
        await asyncio.sleep(attempt / 2)
    return await send()


async def post(
    channel: Channel, reply: Reply, club: int, key: str, *, answering: discord.Message | None = None
) -> discord.Message:
    """For a few minutes, Discord takes a second post with the same `key` for the first."""
    allowed = channel.permissions_for(channel.guild.me)
    extra: dict[str, Any] = {"suppress_embeds": True}
    if answering and allowed.read_message_history:
        extra["reference"] = answering.to_reference(fail_if_not_exists=False)

    async def send(make: Callable[[], dict[str, Any]], number: int) -> discord.Message:
        nonce = hashlib.sha256(f"{key} {number}".encode()).hexdigest()[:25]
        return await _retrying(lambda: channel.send(**make(), **extra, nonce=nonce))

    return [await send(make, i) for i, make in enumerate(_messages(reply, club, allowed.attach_files))][-1]


class Responder:
    """Answers one message, slash command or button press."""

    def __init__(self, origin: Origin, *, replaces: bool = False) -> None:
        self.origin, self.club = origin, 0
        self._replaces = replaces  # the next public reply goes where the button's message or the progress is
        self._thinking = False
        self._progress: discord.Message | None = None
        self._sent = 0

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
        with suppress(discord.HTTPException):
            if isinstance(origin, discord.Interaction):
                if not origin.response.is_done():
                    self._thinking = not self._replaces
                    await origin.response.defer(thinking=self._thinking)
                if progress:
                    self._replaces = True
                    await origin.edit_original_response(content=progress, view=None)
            elif not progress:
                await origin.channel.typing()
            elif self._progress:
                await self._progress.edit(content=progress)
            else:
                self._progress = await self.send(Reply(progress))

    async def send(self, reply: Reply) -> discord.Message | None:
        origin = self.origin
        self._sent += 1
        if isinstance(origin, discord.Interaction):
            return await self._respond(origin, reply)
        assert isinstance(origin.channel, Channel)
        sent = await post(
            origin.channel, reply, self.club, f"{origin.id} {origin.edited_at} {self._sent}", answering=origin
        )
        if stale := self._progress:
            self._progress = None
            with suppress(discord.HTTPException):
                await stale.delete()
        return sent

    async def _respond(self, interaction: discord.Interaction, reply: Reply) -> discord.Message | None:
        if reply.private and self._thinking:
            # A follow-up would fill in the public "thinking" message, whatever its own flag says.
            await interaction.delete_original_response()
        sent = None
        for make in _messages(reply, self.club, interaction.app_permissions.attach_files):
            sent = await _retrying(partial(self._one, interaction, make, reply.private))
            self._thinking = False
        return sent

    async def _one(
        self, interaction: discord.Interaction, make: Callable[[], dict[str, Any]], private: bool
    ) -> discord.Message | None:
        message, response = make(), interaction.response
        if self._replaces and not private:
            # An export stays on the message that asked whether to delete the club.
            files = message.pop("files", None)
            message = {"view": None} | message | ({"attachments": files} if files else {})
            if response.is_done():
                sent: object = await interaction.edit_original_response(**message)
            else:
                await response.edit_message(**message)
                sent = interaction.message
            self._replaces = False
        elif response.is_done():
            sent = await interaction.followup.send(
                **message, ephemeral=private, suppress_embeds=True, wait=True
            )
        else:
            sent = (await response.send_message(**message, ephemeral=private, suppress_embeds=True)).resource
        return sent if isinstance(sent, discord.Message) else None
