"""Reads what was typed while the bot was away, and keeps the daily copies."""

import asyncio
import logging
from datetime import UTC, date, datetime

import discord

from bot.client.bot import Evencourt
from bot.client.command import Cog
from bot.client.sending import Channel
from bot.storage import backups, inbox

logger = logging.getLogger(__name__)

# A dead connection takes a few minutes to notice, so the last ones never count as heard.
_DOUBT_SECONDS = 600


class Upkeep(Cog):
    def __init__(self, bot: Evencourt) -> None:
        super().__init__(bot)
        self._caught_up: set[int] = set()  # channels heard without a gap since they were last read
        self._tidied: date | None = None

    @Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        """A new session, unlike a resumed one, does not replay what it missed."""
        self._caught_up = set()

    async def tick(self, now: datetime) -> None:
        await self._catch_up(int(now.timestamp()) - _DOUBT_SECONDS)
        if self._tidied != now.date():
            self._tidied = now.date()
            async with self.bot.database.writing() as db:
                await inbox.prune(db, int(now.timestamp()))
            await asyncio.to_thread(backups.keep_daily, self.bot.database.path, now.date())

    async def _catch_up(self, until: int) -> None:
        caught_up, heard_now = self._caught_up, []
        async with self.bot.database.reading() as db:
            known = await inbox.channels(db)
        for id, server, heard in known:
            guild = self.bot.get_guild(server)
            channel = guild and guild.get_channel_or_thread(id)
            if not isinstance(channel, Channel) or self.bot.shards[channel.guild.shard_id].is_closed():
                continue
            if id not in caught_up and await self._read_back(channel, heard):
                caught_up.add(id)
            if id in caught_up and heard < until - _DOUBT_SECONDS:
                heard_now.append(id)
        if heard_now and caught_up is self._caught_up:
            async with self.bot.database.writing() as db:
                await inbox.mark_heard(db, heard_now, until)

    async def _read_back(self, channel: Channel, heard: int) -> bool:
        """False if it is worth trying again."""
        after = discord.utils.time_snowflake(datetime.fromtimestamp(heard, UTC))
        quiet = channel.last_message_id is not None and channel.last_message_id < after
        if quiet or not channel.permissions_for(channel.guild.me).read_message_history:
            return True
        try:
            async for message in channel.history(limit=None, after=discord.Object(after)):
                ctx = await self.bot.read(message)
                if not message.author.bot and ctx.command and ctx.command.name == "result":
                    async with self.bot.database.reading() as db:
                        answered = await inbox.has_receipt(db, str(message.id))
                    if not answered and not self.bot.is_repeat(message.id):
                        await self.bot.invoke(ctx)
        except discord.HTTPException as error:
            logger.warning("Could not read back channel %d: %s", channel.id, error)
            return isinstance(error, discord.Forbidden | discord.NotFound)
        return True


async def setup(bot: Evencourt) -> None:
    await bot.add_cog(Upkeep(bot))
