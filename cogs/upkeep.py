"""Reads what was typed while the bot was away, and keeps the daily copies."""

import asyncio
import logging
from contextlib import suppress
from datetime import UTC, date, datetime

import discord

from bot.client.bot import Evencourt
from bot.client.call import home_of, receipt_of, speak_for
from bot.client.command import Cog, Context, run
from bot.client.sending import UNDELIVERED, Channel, Responder
from bot.club.reports import Recorded, rated_or_none
from bot.replies import results as show
from bot.storage import backups, games, inbox
from bot.storage.database import StorageError

logger = logging.getLogger(__name__)

# A dead connection takes a few minutes to notice, so the last ones never count as heard.
_DOUBT_SECONDS = 600


class Upkeep(Cog):
    def __init__(self, bot: Evencourt) -> None:
        super().__init__(bot)
        self._caught_up: set[int] = set()  # channels heard without a gap since they were last read
        self._known: set[int] = set()
        self._ticked: int | None = None
        self._woke = 0
        self._tidied: date | None = None

    @Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        """A new session, unlike a resumed one, does not replay what it missed."""
        self._caught_up = set()

    @Cog.listener()
    async def on_command(self, ctx: Context) -> None:
        """A channel is the bot's once a command has been used there."""
        if ctx.guild and ctx.channel.id not in self._known:
            with suppress(StorageError):
                async with self.bot.database.writing() as db:
                    await inbox.add_channel(
                        db, ctx.channel.id, ctx.guild.id, int(ctx.message.created_at.timestamp())
                    )
                self._known.add(ctx.channel.id)

    async def tick(self, now: datetime) -> None:
        seconds = int(now.timestamp())
        # A laptop wakes from a night's sleep with a connection that still looks open.
        if self._ticked and seconds - self._ticked > _DOUBT_SECONDS / 2:
            self._woke = seconds
        self._ticked = seconds
        until = seconds - _DOUBT_SECONDS
        await self._catch_up(until if until > self._woke else 0)
        if self._tidied != now.date():
            self._tidied = now.date()
            await asyncio.to_thread(backups.keep_daily, self.bot.database.path, now.date())
            async with self.bot.database.writing() as db:
                await inbox.prune(db, seconds)

    async def _catch_up(self, until: int) -> None:
        caught_up, heard_now = self._caught_up, []
        async with self.bot.database.reading() as db:
            rows = await inbox.channels(db)
        self._known.update(id for id, _server, _heard in rows)
        for id, server, heard in rows:
            guild = self.bot.get_guild(server)
            channel = guild and guild.get_channel_or_thread(id)
            if not isinstance(channel, Channel) or self.bot.shards[channel.guild.shard_id].is_closed():
                continue
            if id not in caught_up:
                threads = [t for t in channel.guild.threads if t.parent_id == id and t.id not in self._known]
                if all([await self._read_back(place, heard) for place in (channel, *threads)]):
                    caught_up.add(id)
            if id in caught_up and heard < until - _DOUBT_SECONDS:
                heard_now.append(id)
        if heard_now and caught_up is self._caught_up:
            async with self.bot.database.writing() as db:
                await inbox.mark_heard(db, heard_now, until)

    async def _read_back(self, channel: Channel, heard: int) -> bool:
        """False if it is worth trying again."""
        after, me = discord.utils.time_snowflake(datetime.fromtimestamp(heard, UTC)), channel.guild.me
        quiet = channel.last_message_id is not None and channel.last_message_id < after
        if quiet or not channel.permissions_for(me).read_message_history:
            return True
        reports: list[Context] = []
        undos: dict[int, Context] = {}  # by the report that each follows
        replies: dict[int | None, discord.Message] = {}
        try:
            async for message in channel.history(limit=None, after=discord.Object(after)):
                if message.author == me and message.reference:
                    replies[message.reference.message_id] = message
                elif not message.author.bot:
                    ctx = await self.bot.read(message)
                    if ctx.command and ctx.command.name in ("result", "won"):
                        reports.append(ctx)
                    elif ctx.command and ctx.command.name == "undo" and ctx.view.eof:
                        own = [report.message.id for report in reports if report.author == ctx.author]
                        undos.setdefault(own[-1] if own else 0, ctx)
            for ctx in reports:
                await self._make_up(ctx, channel.guild, replies.get(ctx.message.id))
                if (undo := undos.get(ctx.message.id)) and undo.message.id not in replies:
                    await self._take_back(ctx.message, undo, channel.guild)
        except UNDELIVERED as error:
            logger.warning("Could not read back channel %d: %s", channel.id, error)
            return isinstance(error, discord.Forbidden | discord.NotFound)
        return True

    async def _make_up(self, ctx: Context, guild: discord.Guild, reply: discord.Message | None) -> None:
        message = ctx.message
        # A reply without buttons was a refusal, and its sender has typed the result again if they wanted it.
        if reply and not reply.components and reply.created_at >= (message.edited_at or message.created_at):
            return
        club = await self.bot.clubs.at(guild.id, home_of(message.channel))
        async with self.bot.database.reading() as db:
            stored = await games.of_report(db, club.id, message.id)
            done = (stored and not message.edited_at) or await inbox.has_receipt(db, receipt_of(message))
        if self.bot.is_repeat(message):
            return
        if not done:
            await self.bot.invoke(ctx)
        elif not reply and (standing := {s.number: s.game for s in stored if s.status != "undone"}):
            # The bot stopped between storing this and saying so.
            speak_for(guild, club.record)
            waits = any(s.status == "waits" for s in stored)
            recorded = Recorded(club.record, standing, None, await rated_or_none(club), waits=waits)
            responder = Responder(message)
            responder.club = club.id
            await responder.send(show.recorded(recorded, club.record.settings.day_of(discord.utils.utcnow())))

    async def _take_back(self, report: discord.Message, undo: Context, guild: discord.Guild) -> None:
        """By number, so that it can reach no other report."""
        club = await self.bot.clubs.at(guild.id, home_of(report.channel))
        async with self.bot.database.reading() as db:
            numbers = [
                s.number for s in await games.of_report(db, club.id, report.id) if s.status != "undone"
            ]
        if numbers and not self.bot.is_repeat(undo.message):
            await run(undo, show.spans(numbers))


async def setup(bot: Evencourt) -> None:
    await bot.add_cog(Upkeep(bot))
