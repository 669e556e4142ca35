"""Knows up to when each channel has been heard, and reads back what the bot missed."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta

import discord

from bot.client.performing import Performer
from bot.client.replay import Replay
from bot.client.sending import UNDELIVERED, Channel
from bot.errors import UserError
from bot.storage import inbox
from bot.storage.database import StorageError

logger = logging.getLogger(__name__)

# A dead connection takes a few minutes to notice, so the last ones never count as heard.
_DOUBT_SECONDS = 600
# Discord cannot list edits, so they are looked for among the messages of this long before a gap.
_EDITS = timedelta(days=1)


class CatchingUp:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        performer: Performer,
        is_repeat: Callable[[discord.Message], bool],
    ) -> None:
        self._client, self._performer, self._is_repeat = client, performer, is_repeat
        self._database = performer.services.clubs.database
        self._heard: dict[int, dict[int, int]] = defaultdict(dict)  # by server and channel, in seconds
        # By server, since the last gap. One that gives False is worth another try.
        self._reading: dict[int, asyncio.Task[bool]] = {}
        self._ticked: int | None = None
        self._woke, self._started = 0, discord.utils.utcnow()

    async def load(self) -> None:
        async with self._database.reading() as db:
            for channel, server, heard in await inbox.channels(db):
                self._heard[server][channel] = heard

    def lost_touch(self) -> None:
        """Has every server read back again: a new session, unlike a resumed one, does not replay what it missed."""
        self._reading = {}

    def uses(self, server: int, channel: int) -> bool:
        return channel in self._heard.get(server, ())

    async def use(self, server: int, channel: int, at: datetime) -> None:
        """Makes a channel one of those that are read back, once a command has been used there."""
        if not self.uses(server, channel):
            with suppress(StorageError):
                async with self._database.writing() as db:
                    await inbox.add_channel(db, channel, server, int(at.timestamp()))
                self._heard[server].setdefault(channel, int(at.timestamp()))

    def reading(self, server: int) -> asyncio.Task[bool]:
        """The task that reads a server back. A live command waits for it, to come after those typed before."""
        if server not in self._reading:
            self._reading[server] = asyncio.create_task(self._read_back(server))
        return self._reading[server]

    async def tick(self, now: datetime) -> None:
        seconds, reading = int(now.timestamp()), self._reading
        # A laptop wakes from a night's sleep with a connection that still looks open.
        if self._ticked and seconds - self._ticked > _DOUBT_SECONDS / 2:
            self._woke = seconds
        self._ticked, until, stale = seconds, seconds - _DOUBT_SECONDS, []
        for server in list(self._heard):
            guild = self._client.get_guild(server)
            if guild is None or self._client.shards[guild.shard_id].is_closed():
                continue
            if not await asyncio.shield(self.reading(server)):
                self._reading.pop(server, None)
            elif until > self._woke:
                stale += [
                    (server, id)
                    for id, heard in self._heard[server].items()
                    if heard < until - _DOUBT_SECONDS
                ]
        if stale and reading is self._reading:
            await self._mark(stale, until)

    async def _mark(self, channels: list[tuple[int, int]], until: int) -> None:
        async with self._database.writing() as db:
            await inbox.mark_heard(db, [channel for _server, channel in channels], until)
        for server, channel in channels:
            self._heard[server][channel] = until

    async def _read_back(self, server: int) -> bool:
        guild, heard, history = self._client.get_guild(server), dict(self._heard.get(server, {})), []
        if guild is None or guild.unavailable:
            return False
        started = discord.utils.utcnow()
        threads = {
            thread.id: heard[thread.parent_id] for thread in guild.threads if thread.parent_id in heard
        }
        try:
            channels = {
                channel: since
                for id, since in (threads | heard).items()
                if (channel := await _readable(guild, id))
            }
            for channel, since in channels.items():
                history += await _since(channel, since)
            history.sort(key=lambda message: message.id)
            replay, read = (
                Replay(self._performer, self._is_repeat),
                {c.id: since for c, since in channels.items()},
            )
            with suppress(UserError):  # it may not post there
                await replay.answer_interactions(server, history, read, self._started)
            if await replay.run(history):
                # Otherwise the next start would tell of the same losses again.
                await self._mark([(server, channel) for channel in heard], int(started.timestamp()))
        except Exception as error:
            bug = not isinstance(error, (StorageError, *UNDELIVERED))
            logger.warning("Could not read back server %d: %s", server, error, exc_info=bug)
            return False
        return True


async def _readable(guild: discord.Guild, id: int) -> Channel | None:
    """Finds a channel whose history the bot may read. An archived thread is unknown until it is fetched."""
    with suppress(discord.NotFound, discord.Forbidden):
        channel = guild.get_channel_or_thread(id) or await guild.fetch_channel(id)
        if isinstance(channel, Channel) and channel.permissions_for(guild.me).read_message_history:
            return channel
    return None


async def _since(channel: Channel, heard: int) -> list[discord.Message]:
    """Reads what was sent or edited after that second, and the replies to it."""
    gap = datetime.fromtimestamp(heard, UTC)
    after, read = discord.utils.time_snowflake(gap - _EDITS), []
    quiet = channel.last_message_id is not None and channel.last_message_id < after
    if not quiet:
        with suppress(discord.Forbidden, discord.NotFound):
            read = [message async for message in channel.history(limit=None, after=discord.Object(after))]
    news = {message.id for message in read if (message.edited_at or message.created_at) >= gap}
    return [
        each for each in read if each.id in news or (each.reference and each.reference.message_id in news)
    ]
