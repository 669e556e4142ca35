"""Help by example."""

import asyncio
from functools import cached_property

from bot.client import finding
from bot.client.call import Call
from bot.client.command import Cog, SlashOption, command
from bot.club.help.actions import Help
from bot.i18n import N_, _
from bot.replies.reply import Button, Reply
from bot.replies.text import clipped, escape, lines, small
from cogs.help import show
from cogs.help.pages import page_for
from cogs.help.search import Index, Topic

_QUESTION_LENGTH, _ECHO_LENGTH = 200, 40


class Helping(Cog):
    @command(
        "help",
        N_("Find your way: the main things, or ask in your own words"),
        "!help",
        "!help points",
        "!help fix a wrong score",
        "!help all",
        read=lambda line: Help(
            line.text.lower().lstrip("!/")[:_QUESTION_LENGTH], "as_command" in line.fields
        ),
        options=[SlashOption("word", N_("A command, or a question"))],
        synonyms="commands start ヘルプ 使い方",
        keywords="manual, instructions, guide, コマンド",
    )
    async def help(self, call: Call, action: Help) -> Reply:
        topic = action.topic
        if not topic:
            return show.home()
        if topic == "all":
            names = self.commands.under("")
            listed = " ".join(f"`!{each.name}`" for each in names)
            return Reply(lines(listed, small(_("`!help night` says more about one of them."))), private=True)
        if named := self._named(topic):
            return show.answer(self.commands, named)
        if under := finding.subcommands(self.commands, topic):
            return show.several(under)
        if not action.as_command and (found := await asyncio.to_thread(lambda: self._index.find(topic))):
            return show.answer(self.commands, *found)
        if slip := finding.slip_for(self.commands, topic):  # last, since "paid" is no slip for "pair"
            return show.answer(self.commands, slip)
        said = _("I have no command {word}.") if action.as_command else _("I know nothing about “{word}”.")
        word = escape(clipped(topic, _ECHO_LENGTH))
        return Reply(said.format(word=word), [Button(_("Help"), Help())], refusal=True)

    def _named(self, topic: str) -> Topic | None:
        """The page or command that has just this name."""
        found, rest = self.commands.find(topic)
        return (
            page_for(topic) or (None if rest else found) or finding.meant(self.commands, topic, slips=False)
        )

    @cached_property
    def _index(self) -> Index:
        return Index(self.commands.by_name.values())
