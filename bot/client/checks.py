"""On starting: a line in the log for each thing that the host should mend."""

import logging
import shutil
from datetime import timedelta
from email.utils import parsedate_to_datetime

import aiohttp
import discord

from bot.client import permissions
from bot.client.call import speak
from bot.client.sending import Channel
from bot.storage import inbox
from bot.storage.database import Database

logger = logging.getLogger(__name__)

_CLOCK_TOLERANCE = timedelta(minutes=1)
_LITTLE_SPACE = 100 << 20
_MOST_CHANNELS_NAMED = 20


async def check(client: discord.Client, database: Database) -> None:
    speak("en")
    if not client.guilds:
        logger.warning("The bot is in no server yet. Open the invite link above.")
    if client.application and client.application.bot_public:
        logger.warning(
            "Anyone can add this bot to their server. If it is for your club only, turn off Public Bot in the Developer Portal."
        )
    # A day's copy needs as much room as the database.
    if (free := shutil.disk_usage(database.path).free) < _LITTLE_SPACE + 2 * database.path.stat().st_size:
        logger.warning(
            "Only %d MB are free beside the database. Results are refused once the disk is full.", free >> 20
        )
    async with database.reading() as db:
        used = [client.get_channel(id) for id, _server, _heard in await inbox.channels(db)]
    problems = [
        (channel, lacking)
        for channel in used
        if isinstance(channel, Channel)
        and (lacking := permissions.lacking(channel.permissions_for(channel.guild.me)))
    ]
    for channel, lacking in problems[:_MOST_CHANNELS_NAMED]:
        logger.warning(
            "In #%s of the server %d I lack %s.", channel.name, channel.guild.id, "; ".join(lacking)
        )


def clock_check() -> aiohttp.TraceConfig:
    """Compares the host's clock with the date on Discord's first answer."""
    trace, unchecked = aiohttp.TraceConfig(), True

    async def compare(session: object, context: object, ended: aiohttp.TraceRequestEndParams) -> None:
        nonlocal unchecked
        if unchecked and (date := ended.response.headers.get("Date")):
            unchecked, error = False, discord.utils.utcnow() - parsedate_to_datetime(date)
            if abs(error) > _CLOCK_TOLERANCE:
                message = "This computer's clock is %+d minutes from Discord's, which upsets nights and posts. Set it."
                logger.warning(message, round(error.total_seconds() / 60))

    trace.on_request_end.append(compare)
    return trace
