"""What the bot posts unasked: boards, mentions, and scheduled posts that go out exactly once."""

import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from datetime import datetime, timedelta

import discord

from bot.client.call import Sent, speak
from bot.client.sending import UNDELIVERED, Channel, as_edit, may_post, messages, post, retrying
from bot.client.servers import Servers
from bot.club.club import Club
from bot.errors import UserError
from bot.replies.reply import Reply
from bot.storage import posts
from bot.storage.posts import Post

logger = logging.getLogger(__name__)

_FIRST_RETRY, _LAST_RETRY = timedelta(seconds=20), timedelta(hours=1)
_ON_TIME = timedelta(minutes=5)


class Outlet:
    def __init__(self, client: discord.Client, servers: Servers, spell: Callable[[Reply], Reply]) -> None:
        self._client, self.servers, self.spell = client, servers, spell
        self._retries: dict[Hashable, tuple[datetime, timedelta]] = {}

    def reaches(self, server: int) -> bool:
        guild = self._client.get_guild(server)
        return guild is not None and not guild.unavailable

    def speak_for(self, club: Club) -> None:
        guild = self._client.get_guild(club.record.club.server)
        speak(self.servers.locale(guild) if guild else "en", club.record)

    def latest_message(self, channel: int) -> int:
        return getattr(self._client.get_channel(channel), "last_message_id", None) or 0

    async def _channel(self, club: Club, ids: Sequence[int]) -> Channel:
        guild = self._client.get_guild(club.record.club.server)
        for id in ids:
            with suppress(discord.NotFound, discord.Forbidden):
                # A thread may have been archived, and so be unknown until it is fetched. A post reopens it.
                channel = guild and (guild.get_channel_or_thread(id) or await guild.fetch_channel(id))
                if isinstance(channel, Channel) and may_post(channel):
                    return channel
        raise UserError(
            f"I cannot post in channel {ids[0]}: it is gone, or I lack View Channel or Send Messages"
        )

    async def post(self, club: Club, channel: int, reply: Reply, key: str) -> Sent:
        """For a few minutes, a second post with the same `key` is taken for the first."""
        sent = await post(
            await self._channel(club, [channel]), self.spell(reply), club, f"{club.id} {channel} {key}"
        )
        return Sent(channel, sent.id)

    async def edit(self, club: Club, sent: Sent, reply: Reply) -> bool:
        """False if the message is gone."""
        [*_leading, make] = await messages(self.spell(reply), club, may_attach=True)
        try:
            await retrying(lambda: self._message(sent).edit(**as_edit(make())))
        except discord.NotFound:
            return False
        return True

    async def delete(self, sent: Sent) -> None:
        with suppress(*UNDELIVERED):
            await retrying(self._message(sent).delete)

    def _message(self, sent: Sent) -> discord.PartialMessage:
        return self._client.get_partial_messageable(sent.channel).get_partial_message(sent.message)

    def due(self, key: Hashable, now: datetime) -> bool:
        """False while a job that failed under `trying` is to be left alone."""
        return key not in self._retries or self._retries[key][0] <= now

    @asynccontextmanager
    async def trying(self, what: str, club: int, now: datetime) -> AsyncIterator[None]:
        """One club's failure stops no other, and is tried ever less often: Discord bans a bot that is refused a lot."""
        try:
            yield
            self._retries.pop((what, club), None)
        except Exception as error:
            wait = self._retries.get((what, club), (now, _FIRST_RETRY))[1]
            self._retries[what, club] = now + wait, min(2 * wait, _LAST_RETRY)
            bug = not isinstance(error, (UserError, *UNDELIVERED))
            logger.error("The %s of club %d failed: %s", what, club, error, exc_info=bug)

    async def once(
        self,
        club: Club,
        wanted: Post,
        channels: Sequence[int],
        due: datetime,
        make: Callable[[], Awaitable[Reply]],
    ) -> Post:
        """Posts in the first channel that will do, unless that post has gone out already. Its first line names it."""
        async with club.database.reading() as db:
            tried = await posts.get(db, club.id, wanted.kind, wanted.slot)
        if tried and tried.sent:
            return tried
        self.speak_for(club)
        channel, reply = await self._channel(club, channels), self.spell(await make())
        # It may have gone out just before a crash, or since the backup that is now in use.
        doubt = tried or discord.utils.utcnow() - due > _ON_TIME
        message = await _find(channel, due, reply) if doubt else None
        if not message:
            await _save(club, wanted)
            message = await post(
                channel, reply, club, f"{channel.guild.id} {club.id} {wanted.kind} {wanted.slot}"
            )
        return await _save(club, replace(wanted, sent=True, channel=channel.id, message=message.id))


async def _save(club: Club, record: Post) -> Post:
    async with club.database.writing() as db:
        await posts.save(db, record)
    return record


async def _find(channel: Channel, since: datetime, reply: Reply) -> discord.Message | None:
    """A nonce covers only a few minutes, so this reads the channel."""
    if channel.permissions_for(channel.guild.me).read_message_history:
        title = reply.text.partition("\n")[0].partition(" · ")[0]
        async for message in channel.history(limit=None, after=since - timedelta(seconds=1)):
            asked_for = message.reference or message.interaction_metadata
            if message.author == channel.guild.me and not asked_for and message.content.startswith(title):
                return message
    return None
