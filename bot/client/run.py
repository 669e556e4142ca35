"""Connects to Discord, and stops cleanly or with a sentence on what to do."""

import asyncio
import gc
import logging
import os
import signal
import ssl
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import aiohttp
import discord
import truststore
from filelock import FileLock, Timeout

from bot.client import checks
from bot.client.bot import Evencourt
from bot.client.command import Features
from bot.client.permissions import PERMISSIONS
from bot.client.sending import UNDELIVERED
from bot.environment import Environment
from bot.errors import UserError
from bot.i18n import _
from bot.storage.database import Database

logger = logging.getLogger(__name__)

_TOKEN_RESET = 4004


def invite_link(application: int) -> str:
    return discord.utils.oauth_url(application, permissions=PERMISSIONS)


async def run(environment: Environment, features: Features) -> None:
    token = environment.discord_token.get_secret_value().strip()
    if not token:
        raise UserError(_("There is no token: run evencourt setup, or set DISCORD_TOKEN in .env."))
    if not (token.isascii() and token.isprintable()):
        raise UserError(
            _("DISCORD_TOKEN holds characters that no token has: copy it again from the Bot page.")
        )
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    discord.utils.setup_logging()
    # By default a busy thread keeps the GIL for 5 ms, and a command needs it back dozens of times.
    sys.setswitchinterval(0.0005)
    task = asyncio.current_task()
    assert task
    with suppress(NotImplementedError):  # Windows has only Ctrl+C, which cancels this task too
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
    try:
        with _claimed(environment.evencourt_db) as path:
            async with Database.open(path) as database:
                await database.check()
                # python.org's Python for macOS comes with no root certificates, so these are the system's.
                connector = aiohttp.TCPConnector(limit=0, ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
                bot = Evencourt(
                    database,
                    features,
                    message_content=environment.evencourt_message_content,
                    connector=connector,
                    http_trace=checks.clock_check(),
                )
                await _serve(bot, token)
    except asyncio.CancelledError:
        logger.info("Stopped")
        # The database is closed. Python would go on to wait for threads whose sums may take minutes.
        os._exit(0)


@contextmanager
def _claimed(path: Path) -> Iterator[Path]:
    """Locks the database before it is opened, so that a newer version cannot migrate it under a running bot."""
    # SQLite would open it all the same, and leave read-only -wal and -shm files that outlast the remedy.
    if not all(os.access(needed, os.W_OK) for needed in (path, path.parent) if needed.exists()):
        raise UserError(_("The database is read-only. The host needs to let the bot write to it."))
    try:
        with FileLock(f"{path.resolve()}.lock", blocking=False):
            yield path
    except Timeout:
        raise UserError(
            _("Another Evencourt is already running on {path}: stop it first.").format(path=path)
        ) from None


async def _check(bot: Evencourt) -> None:
    await bot.wait_until_ready()
    await checks.check(bot, bot.database)


async def _serve(bot: Evencourt, token: str) -> None:
    try:
        async with bot:
            await bot.login(token)
            logger.info("Invite the bot with %s", invite_link(bot.application_id or 0))
            # Full collections would otherwise walk every imported module, with the event loop stopped.
            gc.freeze()
            checking = asyncio.create_task(_check(bot))
            await bot.connect()
            checking.cancel()
    except discord.PrivilegedIntentsRequired:
        message = _(
            "Turn on Message Content Intent on the Bot page of the Developer Portal,"
            " or set EVENCOURT_MESSAGE_CONTENT=false to use slash commands and mentions only."
        )
        raise UserError(message) from None
    except (discord.LoginFailure, discord.ConnectionClosed, discord.GatewayNotFound, *UNDELIVERED) as error:
        reset = isinstance(error, discord.ConnectionClosed) and error.code == _TOKEN_RESET
        if reset or isinstance(error, discord.LoginFailure):
            message = _(
                "Discord refused the token: reset it on the Bot page of the Developer Portal, then run evencourt setup."
            )
        else:
            message = _("Discord cannot be reached ({cause}): check the connection and start again.")
        raise UserError(message.format(cause=type(error).__name__)) from None
