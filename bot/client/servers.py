"""Getting to know a server: its one greeting, and the language that it speaks until it chooses one."""

import logging
from collections.abc import Callable
from contextlib import suppress

import discord

from bot.client.call import speak
from bot.client.sending import UNDELIVERED, may_post, post
from bot.replies.reply import Reply
from bot.storage import inbox
from bot.storage.database import Database, StorageError

logger = logging.getLogger(__name__)


class Servers:
    def __init__(self, database: Database, greeting: Callable[[], Reply]) -> None:
        self._database, self._greeting = database, greeting
        self._locales: dict[int, str | None] = {}  # of each one's first interaction
        self._unsaved: set[int] = set()

    async def load(self) -> None:
        async with self._database.reading() as db:
            self._locales = await inbox.servers(db)

    def locale(self, guild: discord.Guild) -> str:
        """The server's stated locale, or else its first interaction's: only Community servers can state one."""
        stated = guild.preferred_locale
        return (
            stated.value
            if stated is not discord.Locale.american_english
            else self._locales.get(guild.id) or "en"
        )

    def notice(self, server: int, locale: str | None = None) -> None:
        """Remembers a server from its first command, and its locale from its first interaction."""
        if server not in self._locales or (locale and self._locales[server] is None):
            self._locales[server] = locale
            self._unsaved.add(server)

    async def save(self) -> None:
        """Stores what was noticed. This comes after the reply, so that no command waits for the disk."""
        if unsaved := {server: self._locales[server] for server in self._unsaved}:
            with suppress(StorageError):  # the next command tries again
                async with self._database.writing() as db:
                    await inbox.save_servers(db, unsaved)
                self._unsaved -= {
                    server for server, locale in unsaved.items() if self._locales[server] == locale
                }

    async def greet(self, guild: discord.Guild) -> None:
        """Greets a new server, at most once."""
        if guild.id in self._locales:
            return
        self.notice(guild.id)
        await self.save()
        speak(self.locale(guild))
        if channel := next(
            filter(may_post, filter(None, (guild.system_channel, *guild.text_channels))), None
        ):
            with suppress(*UNDELIVERED):
                await post(channel, self._greeting(), None, f"hello {guild.id}")
        else:
            logger.warning(
                "I may post in no channel of the server %d. I need View Channel and Send Messages.", guild.id
            )
