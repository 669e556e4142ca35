"""Shares out the heavy work, so that one keen member cannot starve the rest."""

import asyncio
import math
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from time import perf_counter

from bot.errors import UserError
from bot.i18n import _

# Fewer than asyncio's five or more threads, which leaves some for the solver.
_AT_ONCE = 3
_ALLOWANCE_SECONDS = 30


class Cooldown:
    """A member runs one heavy command at a time, and past an allowance for at most half the time."""

    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(_AT_ONCE)
        self._busy: set[int] = set()
        self._rested_at: dict[int, float] = {}

    @asynccontextmanager
    async def member(self, member: int) -> AsyncIterator[None]:
        now = perf_counter()
        self._rested_at = {other: at for other, at in self._rested_at.items() if at > now}
        if member in self._busy:
            raise UserError(_("I am still working on your last request. Try again in a moment."))
        if (wait := self._rested_at.get(member, now) - now - _ALLOWANCE_SECONDS) > 0:
            raise UserError(
                _("That is a lot of sums. Try again in {seconds} s.").format(seconds=math.ceil(wait))
            )
        self._busy.add(member)
        try:
            yield
        finally:
            self._busy.remove(member)

    @asynccontextmanager
    async def working(self, member: int) -> AsyncIterator[None]:
        """Counts work against a member's allowance. Their wait for it does not count."""
        async with self._slots:
            start = perf_counter()
            try:
                yield
            finally:
                self._rested_at[member] = max(self._rested_at.get(member, start), start) + 2 * (
                    perf_counter() - start
                )
