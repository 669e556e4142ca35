"""Posting, editing and deleting in a club's channels, apart from any command."""

from collections.abc import Callable, Container, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Literal

import discord

from bot.client.call import Sent, speak
from bot.client.sending import UNDELIVERED, Channel, as_edit, may_post, messages, post, retrying
from bot.client.servers import Servers
from bot.club.club import Club
from bot.errors import UserError
from bot.replies.reply import Reply

_THREAD_ARCHIVED = 50083


class Outlet:
    def __init__(self, client: discord.Client, servers: Servers, spell: Callable[[Reply], Reply]) -> None:
        self._client, self.servers, self.spell = client, servers, spell
        self._latest: dict[
            int, int
        ] = {}  # by channel, our own last message: the gateway tells of it only later

    def reaches(self, server: int) -> bool:
        guild = self._client.get_guild(server)
        return guild is not None and not guild.unavailable

    def speak_for(self, club: Club) -> None:
        guild = self._client.get_guild(club.record.club.server)
        speak(self.servers.locale(guild) if guild else "en", club.record)

    def note(self, message: discord.Message) -> Sent:
        """Takes note of a message that the bot has just posted."""
        self._latest[message.channel.id] = message.id
        return Sent(message.channel.id, message.id)

    def is_last(self, sent: Sent) -> bool:
        heard = getattr(self._client.get_channel(sent.channel), "last_message_id", None) or 0
        return sent.message >= max(heard, self._latest.get(sent.channel, 0))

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

    async def post(self, club: Club, channels: Sequence[int], reply: Reply, key: str) -> Sent:
        """Posts in the first channel that will do. For a few minutes, a second with that `key` is taken for the first."""
        channel = await self._channel(club, channels)
        return self.note(await post(channel, self.spell(reply), club, f"{club.id} {channel.id} {key}"))

    async def find(
        self,
        club: Club,
        channels: Sequence[int],
        since: datetime,
        reply: Reply,
        others: Container[int | None],
    ) -> Sent | None:
        """Looks for a post by its title, among the messages that are not known as `others`."""
        channel = await self._channel(club, channels)
        if channel.permissions_for(channel.guild.me).read_message_history:
            title = self.spell(reply).text.partition("\n")[0].partition(" · ")[0]
            async for message in channel.history(limit=None, after=since - timedelta(seconds=1)):
                known = message.reference or message.interaction_metadata or message.id in others
                if message.author == channel.guild.me and not known and message.content.startswith(title):
                    return Sent(channel.id, message.id)
        return None

    async def edit(self, club: Club, sent: Sent, reply: Reply) -> Literal["done", "gone", "archived"]:
        [*_leading, make] = await messages(self.spell(reply), club, may_attach=True)
        try:
            await retrying(lambda: self._message(sent).edit(**as_edit(make())))
        except discord.NotFound:
            return "gone"
        except discord.HTTPException as error:
            if error.code != _THREAD_ARCHIVED:
                raise
            return "archived"
        return "done"

    async def delete(self, sent: Sent) -> None:
        with suppress(*UNDELIVERED):
            await retrying(self._message(sent).delete)

    def _message(self, sent: Sent) -> discord.PartialMessage:
        return self._client.get_partial_messageable(sent.channel).get_partial_message(sent.message)
