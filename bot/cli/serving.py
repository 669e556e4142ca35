"""`run` and `chat`."""

import asyncio
import gc
import tempfile
from argparse import Namespace
from datetime import UTC, date, datetime
from pathlib import Path

from bot import environment
from bot.i18n import _
lazy from bot.chat import demo
lazy from bot.chat.simulated import Chat
lazy from bot.chat.terminal import Terminal
lazy from bot.client.run import run as serve
lazy from cogs.features import FEATURES


def run(options: Namespace) -> None:
    asyncio.run(serve(environment.load(), FEATURES))


def chat(options: Namespace) -> None:
    gc.disable()  # until all is imported: none of that is garbage, and collections would walk it again and again
    path = environment.load().evencourt_db
    with tempfile.TemporaryDirectory() as throwaway:
        if options.demo:
            path = Path(throwaway, "demo.db")
            asyncio.run(demo.fill(path, date.today()))
        asyncio.run(_chat(path, options.browser))


async def _chat(path: Path, browser: bool) -> None:
    async with Chat.open(path) as chat:
        gc.freeze()
        gc.enable()
        if not browser:
            await Terminal(chat).run()
            return
        async with chat.in_browser() as address:
            await chat.say("!help")
            print(_("Open {address} in a browser. Ctrl+C ends.").format(address=address), flush=True)
            while True:
                await asyncio.sleep(30)
                await chat.pass_time(datetime.now(UTC))
