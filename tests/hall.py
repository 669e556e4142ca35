"""The real cogs and real SQLite behind a chat that tests can read as text."""

import re
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta

from bot.chat.simulated import Chat
from bot.replies.text import plain

FRIDAY = datetime(2027, 1, 8, 19, tzinfo=UTC)
THREE_GAMES = "AB CD 21-15", "AC BD 21-5", "AD BC 19-21"


class Hall:
    """`say` and `press` give the replies as plain text, with runs of spaces closed up."""

    expects_failure = False

    def __init__(self, chat):
        self.chat, self.env, self.last = chat, chat.env, []
        self._with_buttons = []

    @classmethod
    @asynccontextmanager
    async def open(cls, path, now=FRIDAY):
        async with Chat.open(path, now) as chat:
            yield cls(chat)

    def member(self, name, guild=None, **options):
        return (guild or self.chat.guild).add_member(self.env.create_user(name), **options)

    async def other_server(self, **options):
        """Its owner and its channel."""
        owner = self.env.create_user("Other")
        guild = self.env.create_guild("Other", owner=owner, **options)
        channel, member = guild.create_text_channel("other"), guild.add_member(owner)
        await self.env.settle()
        self.news()
        return member, channel

    def _read(self, news):
        self.last = news
        self._with_buttons += [posted for posted in news if posted.buttons][::-1]
        return "\n".join(re.sub(r"(?m)^ +| +(?= )", "", plain(posted.text)) for posted in news)

    def news(self):
        return self._read(self.chat.news())

    async def say(self, line, member=None, channel=None, files=()):
        return self._read(await self.chat.say(line, member, channel, files))

    async def report(self, *games):
        for game in games:
            reply = await self.say(f"!result {game}")
            assert "Game " in reply, reply
        return reply

    @property
    def buttons(self):
        return list(self.last[0].buttons.values())

    @property
    def last_sent(self):
        return [message for message in self.chat.channel.history() if not message.author.bot][-1]

    async def press(self, label, member=None, typed="", on=None):
        """The latest button whose label starts so."""
        for posted in [on] if on else reversed(self._with_buttons):
            for button, text in posted.buttons.items():
                if text.startswith(label):
                    return self._read(await self.chat.press(posted, button, member, typed))
        raise AssertionError(f"no button {label}")

    async def wait(self, **time):
        await self.chat.pass_time(self.env.now() + timedelta(**time))
        return self.news()

    async def restart(self, at=None, **downtime):
        await self.chat.stop()
        await self.chat.start(at or self.env.now() + timedelta(**downtime))
        return self.news()

    async def points(self, view="all", **where):
        """By name, as `!rank` shows them."""
        table = await self.say(f"!rank {view}", **where)
        rows = re.findall(r"(?m)^(?:\d+ )?(.+?) ([-+]?\d+\.\d) \d+ \d+-\d+$", table)
        return {name: float(points) for name, points in rows}

    async def export(self):
        await self.say("!export")
        return self.last[0].files.get("games.csv", b"").decode("utf-8-sig").splitlines()[1:]

    async def upload(self, data, name="games.csv", button="Import"):
        await self.say("!import", files=[(name, data.encode() if isinstance(data, str) else data)])
        return await self.press(button)
