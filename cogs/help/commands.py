"""Help by example."""

from collections.abc import Sequence

from bot.client import finding
from bot.client.call import Call
from bot.client.command import Cog, Command, SlashOption, command
from bot.club.help.actions import Help
from bot.i18n import N_, _
from bot.replies.reply import MENU_LENGTH, Button, Choice, Menu, Reply
from bot.replies.text import escape, example, lines, small
from cogs.help import show


class Helping(Cog):
    @command(
        "help",
        N_("Find your way: the main things, or any word"),
        "!help",
        "!help points",
        "!help all",
        read=lambda line: Help(line.text.lower().lstrip("!/")[:40], "as_command" in line.fields),
        options=[SlashOption("word", N_("A command, or any word"))],
    )
    async def help(self, call: Call, action: Help) -> Reply:
        topic, by_name = action.topic, self.commands.by_name
        if not topic:
            return show.home()
        if topic == "all":
            names = self.commands.under("")
            listed = " ".join(f"`!{each.name}`" for each in names)
            return Reply(lines(listed, small(_("`!help night` says more about one of them."))), private=True)
        if page := show.page_for(topic):
            heading = f"**{_(page.text)}**" if page in show.SHELVES else _(page.text)
            return _listed(heading, [by_name[name] for name in page.commands.split(", ")])
        match (finding.subcommands if action.as_command else finding.about)(self.commands, topic):
            case []:
                said = (
                    _("I have no command {word}.")
                    if action.as_command
                    else _("I know nothing about “{word}”.")
                )
                return Reply(said.format(word=escape(topic)), [Button(_("Help"), Help())], refusal=True)
            case [found]:
                return self._explained(found)
            case several:
                return _listed(_("Perhaps one of these:"), several)

    def _explained(self, found: Command) -> Reply:
        under, group = self.commands.under(found.name), found.name.partition(" ")[0]
        said = lines(
            f"**{_(found.summary)}**",
            *map(example, found.examples),
            found.details and _(found.details),
            *(example(each.examples[0]) for each in under),
        )
        related = [each for each in self.commands.under(group) if each is not found]
        return Reply(said, menus=_menu(related), private=True)


def _listed(heading: str, commands: Sequence[Command]) -> Reply:
    briefs = [lines(example(each.examples[0]), small(_(each.summary))) for each in commands]
    return Reply(lines(heading, *briefs), menus=_menu(commands), private=True)


def _menu(commands: Sequence[Command]) -> list[Menu]:
    choices = [Choice(each.name, each.name, _(each.summary)) for each in commands[:MENU_LENGTH]]
    return [Menu(_("More about…"), Help(), "topic", choices, replaces=False)] if choices else []
