"""Gets a reply into a channel, within Discord's limits and the bot's permissions."""

import asyncio
import hashlib
import io
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

import aiohttp
import discord

from bot import limits
from bot.client import prompts
from bot.client.components import view_of
from bot.client.permissions import bar_to_posting
from bot.club.club import Club
from bot.i18n import _
from bot.replies import text
from bot.replies.reply import Reply, parts

Channel = discord.TextChannel | discord.VoiceChannel | discord.StageChannel | discord.Thread
Maker = Callable[[], dict[str, Any]]

UNDELIVERED = discord.HTTPException, aiohttp.ClientError, ConnectionError, TimeoutError

_TRIES = 3
_UNKNOWN_MESSAGE = 10008


async def messages(reply: Reply, club: Club | None, may_attach: bool) -> list[Maker]:
    """Gives a maker of each message's arguments, since a file cannot be sent twice. Only a reply with pings notifies."""
    reply = await prompts.shortened(club, reply) if club else reply
    pinged = [discord.Object(member) for member in reply.pings]
    mentions = discord.AllowedMentions(everyone=False, users=pinged or False, roles=False, replied_user=False)
    common: dict[str, Any] = {"allowed_mentions": mentions, "silent": not pinged}
    if reply.sections:
        return [lambda: {"content": None, "view": view_of(reply, club)} | common]
    if reply.file and (not may_attach or len(reply.file.data) > limits.UPLOAD_BYTES):
        note = _("Give me the Attach Files permission here, and I can add pictures and files.")
        if may_attach:
            note = _("The file is too large for Discord. The host can run evencourt export.")
        reply = replace(reply, text=text.lines(reply.text, text.small(note)), file=None)
    *leading, last = parts(reply.text)
    common["suppress_embeds"] = True

    def final() -> dict[str, Any]:
        files = [
            discord.File(io.BytesIO(f.data), f.name, description=f.alt and f.alt[:1024])
            for f in [reply.file]
            if f
        ]
        view = {"view": view_of(reply, club)} if reply.buttons or reply.menus else {}
        return {"content": last, "files": files} | view | common

    return [*(partial(dict, content=part, **common) for part in leading), final]


def as_edit(message: dict[str, Any]) -> dict[str, Any]:
    """Turns a new message's arguments into an edit's. Without a new file the old one stays."""
    files = message.pop("files", None)
    message.pop("suppress_embeds", None)
    del message["silent"]
    return {"view": None} | message | ({"attachments": files} if files else {})


async def retrying[T](send: Callable[[], Awaitable[T]]) -> T:
    """Tries again after a 503 or a reset connection, on which discord.py gives up at once."""
    for attempt in range(1, _TRIES):
        with suppress(discord.DiscordServerError, aiohttp.ClientError, ConnectionError):
            return await send()
        await asyncio.sleep(attempt / 2)
    return await send()


def may_post(channel: Channel) -> bool:
    return not bar_to_posting(channel.permissions_for(channel.guild.me), channel)


async def post(
    channel: Channel, reply: Reply, club: Club | None, key: str, *, answering: discord.Message | None = None
) -> discord.Message:
    """Posts a reply and returns its last part. For a few minutes, a second with that `key` is taken for the first."""
    allowed = channel.permissions_for(channel.guild.me)
    extra: dict[str, Any] = {}
    if answering and allowed.read_message_history:
        extra["reference"] = answering.to_reference(fail_if_not_exists=False)

    async def send(make: Maker, number: int) -> discord.Message:
        nonce = hashlib.sha256(f"{key} {number}".encode()).hexdigest()[:25]
        try:
            return await retrying(lambda: channel.send(**make(), **extra, nonce=nonce))
        except discord.NotFound as error:
            if error.code != _UNKNOWN_MESSAGE:
                raise
            return await channel.send(**make(), **extra)  # the first has been deleted, which spoils its nonce

    makers = await messages(reply, club, allowed.attach_files)
    return [await send(make, i) for i, make in enumerate(makers)][-1]
