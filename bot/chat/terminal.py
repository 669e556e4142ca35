"""The chat in a terminal: lines in, plain text out, and buttons as numbered choices."""

import asyncio
import re
import signal
import sys
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from pathlib import Path

from bot.chat.simulated import Chat, Posted
from bot.errors import UserError
from bot.files import read_upload
from bot.i18n import _
from bot.replies.text import plain


class Terminal:
    def __init__(self, chat: Chat) -> None:
        self.chat = chat
        self._choices: list[tuple[Posted, str]] = []

    async def run(self) -> None:
        interactive = sys.stdin.isatty()
        if interactive:
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives `input` its line editing)
            print(
                _(
                    "Evencourt. Try !result AB CD 21-15, then !rank or !help. A number presses a button. Ctrl+D ends."
                )
            )
        # asyncio's own handler would wait for the end of the line.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        self.show(self.chat.news())
        while True:
            try:
                # Blocking is right here: the simulated world stands still between lines.
                line = input("> " if interactive else "").strip()  # noqa: ASYNC250
            except (EOFError, KeyboardInterrupt):
                return
            try:
                await self.chat.pass_time(datetime.now(UTC))
                self.show(await self._enter(line))
            except UserError as error:
                print(error, end="\n\n", flush=True)

    async def _enter(self, line: str) -> list[Posted]:
        if choice := re.fullmatch(r"(\d{1,3})(?: +(.+))?", line):
            if not 0 < int(choice[1]) <= len(self._choices):
                raise UserError(_("There is no button {number}.").format(number=choice[1]))
            posted, button = self._choices[int(choice[1]) - 1]
            if ":ask:" in button and not choice[2]:
                raise UserError(
                    _("Add the score after the number, as in: {number} 21-17").format(number=choice[1])
                )
            return await self.chat.press(posted, button, typed=choice[2] or "")
        if upload := re.fullmatch(r"(?i)([!/]import) +(.+)", line):
            path = Path(upload[2].strip("'\""))
            return await self.chat.say(
                upload[1], files=[(path.name, await asyncio.to_thread(read_upload, path))]
            )
        if line and not line.startswith(("!", "！", "/")):
            raise UserError(_("Commands start with ! or /. Try !help."))
        return await self.chat.say(line) if line else self.chat.news()

    def show(self, news: list[Posted]) -> None:
        choices: list[tuple[Posted, str]] = []
        for posted in news:
            print(plain(posted.text.replace(self.chat.channel.mention, f"#{self.chat.channel.name}")))
            for name, data in posted.files.items():
                path = self._folder / f"{posted.id % 10**6}-{name}"
                path.write_bytes(data)
                print(_("Saved: {path}").format(path=path))
            if posted.buttons:
                print(
                    "  ".join(
                        f"[{i}] {label}" for i, label in enumerate(posted.buttons.values(), len(choices) + 1)
                    )
                )
                choices += [(posted, button) for button in posted.buttons]
            print(flush=True)
        self._choices = choices or self._choices

    @cached_property
    def _folder(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="evencourt-"))
