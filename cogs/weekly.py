"""The weekly post: exactly once a week, whatever happens to the bot."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta

import discord

from bot.client.bot import Evencourt
from bot.client.call import Call, speak_for
from bot.client.command import Cog, command
from bot.client.sending import UNDELIVERED, Channel, may_post, post
from bot.club import weekly
from bot.club.club import Club
from bot.club.record import Rated
from bot.errors import UserError
from bot.i18n import N_
from bot.replies import weekly as show
from bot.replies.reply import Reply
from bot.replies.standings import no_games
from bot.storage.clubs import ClubRow

logger = logging.getLogger(__name__)

_FIRST_RETRY, _LAST_RETRY = timedelta(seconds=20), timedelta(hours=1)


class Weekly(Cog):
    def __init__(self, bot: Evencourt) -> None:
        super().__init__(bot)
        self._skipped: dict[int, tuple[float, int]] = {}  # by club, the slot and revision that had no games
        self._retries: dict[int, tuple[datetime, timedelta]] = {}

    @command(N_("Show the latest week's news"), "!weekly")
    async def weekly(self, call: Call) -> Reply:
        rated = await call.club.rated()
        return await call.heavy(_newsletter, rated) if len(rated.record.ledger) else Reply(no_games())

    async def tick(self, now: datetime) -> None:
        for row in await self.bot.clubs.rows():
            guild = self.bot.get_guild(row.server)
            due, wait = self._retries.get(row.id, (now, _FIRST_RETRY))
            if not guild or guild.unavailable or due > now:
                continue
            try:
                await self._post_if_due(guild, row, now)
                self._retries.pop(row.id, None)
            except Exception as error:
                # Backing off matters: Discord bans a bot that is refused too often.
                self._retries[row.id] = now + wait, min(2 * wait, _LAST_RETRY)
                bug = not isinstance(error, (UserError, *UNDELIVERED))
                logger.error("The weekly post of club %d failed: %s", row.id, error, exc_info=bug)

    async def _post_if_due(self, guild: discord.Guild, row: ClubRow, now: datetime) -> None:
        slot = weekly.open_slot(row, now)
        if slot is None or self._skipped.get(row.id) == (slot.timestamp(), row.revision):
            return
        numbers = await weekly.news_for(self.bot.database, row, slot)
        if not numbers:
            self._skipped[row.id] = slot.timestamp(), row.revision
            return
        club = await self.bot.clubs.of(row)
        speak_for(guild, club.record)
        channel = await _channel(guild, club)
        reply = await asyncio.to_thread(_newsletter, await club.rated(), numbers)
        if row.weekly_tried != slot.timestamp() or not await _is_there(channel, slot, reply):
            await weekly.mark(club, slot, posted=False)
            await post(channel, reply, club.id, f"weekly {guild.id} {club.id} {slot}")
        await weekly.mark(club, slot, posted=True)


def _newsletter(rated: Rated, numbers: Sequence[int] | None = None) -> Reply:
    return show.newsletter(rated, weekly.newsletter(rated, numbers))


async def _channel(guild: discord.Guild, club: Club) -> Channel:
    for id in await weekly.channels(club):
        with suppress(discord.NotFound, discord.Forbidden):
            # By Monday a thread may be archived, and so unknown until it is fetched. A post reopens it.
            channel = guild.get_channel_or_thread(id) or await guild.fetch_channel(id)
            if isinstance(channel, Channel) and may_post(channel):
                return channel
    raise UserError("there is no channel to post in: use !config weekly here")


async def _is_there(channel: Channel, slot: datetime, reply: Reply) -> bool:
    """Whether a post went out just before a crash. Its nonce covers only the next few minutes."""
    if not channel.permissions_for(channel.guild.me).read_message_history:
        return False
    title = reply.text.partition(" · ")[0]
    async for message in channel.history(limit=None, after=slot):
        asked_for = message.reference or message.interaction_metadata
        if message.author == channel.guild.me and not asked_for and message.content.startswith(title):
            return True
    return False


async def setup(bot: Evencourt) -> None:
    await bot.add_cog(Weekly(bot))
