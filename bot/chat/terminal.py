"""The chat in a terminal: lines in, plain text out, and buttons as numbered choices."""

import asyncio
import re
import signal
import sys
import tempfile
from contextlib import suppress
from datetime import UTC, datetime
from functools import cached_property
from itertools import groupby
from pathlib import Path

from bot.chat.simulated import Chat, Control, Posted
from bot.errors import UserError
from bot.files import read_upload
from bot.i18n import _
from bot.replies.text import plain


class Terminal:
    def __init__(self, chat: Chat) -> None:
        self.chat = chat
        self._choices: list[tuple[Posted, Control]] = []

    async def run(self) -> None:
        interactive = sys.stdin.isatty()
        if interactive:
            with suppress(ImportError):
                import readline  # noqa: F401  (importing it gives `input` its line editing)
            print(
                _(
                    "Evencourt. Try !result AB CD 21-15, then !rank or !help. Numbers pick buttons and menus. Ctrl+D ends."
                )
            )
        # asyncio's own handler would wait for the end of the line.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        self.show(self.chat.news())
        while True:
            try:
                # Blocking is right here: the simulated world stands still between lines.
                line = input("> " if interactive else "").strip()  # noqa: ASYNC250
            except EOFError, KeyboardInterrupt:
                return
            try:
                await self.chat.pass_time(datetime.now(UTC))
                self.show(await self._enter(line))
            except UserError as error:
                print(error, end="\n\n", flush=True)

    async def _enter(self, line: str) -> list[Posted]:
        if choice := re.fullmatch(r"(\d{1,3})(?:[ ,]+(.+))?", line):
            posted, control = self._choice(choice[1])
            if control.menu:
                more = [self._choice(number)[1] for number in re.findall(r"\d+", choice[2] or "")]
                return await self.chat.press(posted, [control, *more])
            return await self.chat.press(posted, [control], typed=choice[2])
        if upload := re.fullmatch(r"(?i)([!/]import) +(.+)", line):
            path = Path(upload[2].strip("'\""))
            return await self.chat.say(
                upload[1], files=[(path.name, await asyncio.to_thread(read_upload, path))]
            )
        if line and not line.startswith(("!", "！", "/")):
            raise UserError(_("Commands start with ! or /. Try !help."))
        return await self.chat.say(line) if line else self.chat.news()

    def _choice(self, number: str) -> tuple[Posted, Control]:
        if not 0 < int(number) <= len(self._choices):
            raise UserError(_("There is no button {number}.").format(number=number))
        return self._choices[int(number) - 1]

    def show(self, news: list[Posted]) -> None:
        choices: list[tuple[Posted, Control]] = []
        for posted in news:
            text = posted.text.replace(self.chat.channel.mention, f"#{self.chat.channel.name}")
            print(plain(text.replace(self.chat.you.mention, f"@{self.chat.you.name}")))
            for name, data in posted.files.items():
                path = self._folder / f"{posted.id % 10**6}-{name}"
                path.write_bytes(data)
                print(_("Saved: {path}").format(path=path))
            for (_id, menu), group in groupby(posted.controls, key=lambda c: (c.menu and c.id, c.menu)):
                numbered = []
                for control in group:
                    choices.append((posted, control))
                    numbered.append(f"[{len(choices)}] {control.label}")
                print(*([f"{menu}:"] if menu else []), *numbered, sep="  ")
            print(flush=True)
        self._choices = choices or self._choices

    @cached_property
    def _folder(self) -> Path:
        return Path(tempfile.mkdtemp(prefix="evencourt-"))
