"""`run` and `chat`."""

import asyncio
import tempfile
from argparse import Namespace
from datetime import UTC, date, datetime
from pathlib import Path

from bot import environment
from bot.i18n import _


def run(options: Namespace) -> None:
    from bot.client.run import run

    asyncio.run(run(environment.load()))


def chat(options: Namespace) -> None:
    path = environment.load().evencourt_db
    with tempfile.TemporaryDirectory() as throwaway:
        if options.demo:
            from bot.chat import demo

            path = Path(throwaway, "demo.db")
            asyncio.run(demo.fill(path, date.today()))
        asyncio.run(_chat(path, options.browser))


async def _chat(path: Path, browser: bool) -> None:
    from bot.chat.simulated import Chat
    from bot.chat.terminal import Terminal

    async with Chat.open(path) as chat:
        if not browser:
            await Terminal(chat).run()
            return
        async with chat.in_browser() as address:
            await chat.say("!help")
            print(_("Open {address} in a browser. Ctrl+C ends.").format(address=address), flush=True)
            while True:
                await asyncio.sleep(30)
                await chat.pass_time(datetime.now(UTC))
