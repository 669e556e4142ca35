"""A job that fails stops no other, and is tried ever less often: Discord bans a bot that is refused a lot."""

import logging
from collections.abc import Awaitable, Callable, Hashable
from datetime import datetime, timedelta

import discord

from bot.client.sending import UNDELIVERED
from bot.errors import UserError
from bot.storage.clubs import ClubRow

logger = logging.getLogger(__name__)

_FIRST_WAIT, _LONGEST_WAIT = timedelta(seconds=20), timedelta(hours=1)


class Backoff:
    def __init__(self) -> None:
        # By server, then by club and job: when it may be tried again, and the wait after another failure.
        self._failed: dict[int, dict[tuple[int, Hashable], tuple[datetime, timedelta]]] = {}

    async def attempt[T](self, club: ClubRow, name: Hashable, job: Callable[[], Awaitable[T]]) -> T | None:
        """Runs the job, unless it has failed lately. A failure is logged, and gives None."""
        now, key = discord.utils.utcnow(), (club.id, name)
        retry, wait = self._failed.get(club.server, {}).get(key, (now, _FIRST_WAIT))
        if retry > now:
            return None
        try:
            done = await job()
        except Exception as error:
            self._failed.setdefault(club.server, {})[key] = now + wait, min(2 * wait, _LONGEST_WAIT)
            bug = not isinstance(error, (UserError, *UNDELIVERED))
            logger.error("The %s of club %d failed: %s", name, club.id, error, exc_info=bug)
            return None
        self._failed.get(club.server, {}).pop(key, None)
        return done

    def next_try(self, club: ClubRow, name: Hashable) -> datetime | None:
        failed = self._failed.get(club.server, {}).get((club.id, name))
        return failed[0] if failed else None

    def end_waits(self, server: int) -> set[int]:
        """Lets a server's jobs be tried at once, and returns the clubs that had any waiting."""
        return {club for club, _name in self._failed.pop(server, {})}
