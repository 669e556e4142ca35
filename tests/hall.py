"""The real cogs and real SQLite behind a chat that tests can read as text."""

import copy
import re
from contextlib import asynccontextmanager
from dataclasses import replace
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
        self._with_buttons += [posted for posted in news if posted.controls][::-1]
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
        return [control.label for control in self.last[0].controls if not control.menu]

    @property
    def last_sent(self):
        return [message for message in self.chat.channel.history() if not message.author.bot][-1]

    async def press(self, label, member=None, typed=None, on=None):
        """The latest button with that label, or else whose label starts so."""
        return await self._tap([label], member, typed, on, menu=None)

    async def pick(self, *labels, menu="", member=None, on=None):
        """Options of the latest menu that has them, and whose hint starts with `menu`."""
        return await self._tap(labels, member, None, on, menu)

    async def _tap(self, labels, member, typed, on, menu):
        for posted in [on] if on else reversed(self._with_buttons):
            there = [
                c
                for c in posted.controls
                if (c.menu is None if menu is None else (c.menu or "\0").startswith(menu) and c.menu)
            ]
            found = [
                sorted((c for c in there if c.label.startswith(label)), key=lambda c: c.label != label)
                for label in labels
            ]
            if all(found):
                return self._read(await self.chat.press(posted, [each[0] for each in found], member, typed))
        raise AssertionError(f"nothing to tap for {labels}")

    async def keep(self, posted):
        """A copy of a message as a phone still shows it, to tap after the original has changed or gone."""
        stored = self.env.backend.get_message(posted.channel, posted.id)
        parts, flags = copy.deepcopy(stored.components), stored.flags & ~64

        def again():
            backend = self.env.backend
            message = backend.create_message(
                posted.channel,
                backend.bot_user.id,
                stored.content,
                components=parts,
                flags=flags,
                broadcast=False,
            )
            self.chat.news()
            return replace(posted, id=message.id)

        return again

    async def edit(self, message, text, member=None):
        await self.wait(seconds=1)
        await (member or self.chat.you).edit(message, text)
        return self.news()

    async def while_down(self, *lines, **downtime):
        """Each line is text, or a member and text. They are sent a minute apart."""
        await self.chat.stop()
        for line in lines:
            member, text = (self.chat.you, line) if isinstance(line, str) else line
            await self.chat.pass_time(self.env.now() + timedelta(minutes=1))
            await member.send(self.chat.channel, text)
        await self.chat.start(self.env.now() + timedelta(minutes=1, **downtime))
        return self.news()

    async def record(self):
        return (await self.chat.bot.clubs.at(self.chat.guild.id)).record

    async def scores(self):
        """The losers' score of each game that counts, by number."""
        return {number: min(game.score.a, game.score.b) for number, game in (await self.record()).ledger}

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
