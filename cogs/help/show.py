"""The greeting, the help's home screen, and its answers."""

from collections.abc import Sequence

lazy from babel import Locale

from bot.client.command import Command, Commands
from bot.club.help.actions import Help
from bot.club.night.actions import ShowBoard, TapIn
from bot.club.settings.actions import Configure
from bot.club.standings.actions import MyPoints, ShowTable
from bot.i18n import LANGUAGES, N_, _
from bot.replies.reply import MENU_LENGTH, Button, Choice, Menu, Reply
from bot.replies.text import example, lines, small
from cogs.help.pages import POINTS, SHELVES, HelpPage
from cogs.help.search import Topic
from cogs.standings.show.table import report_button


def greeting() -> Reply:
    words = lines(
        _("Hello! Report a game with `/result Ann Bob vs Chloe Dev 21-15`."),
        _("Then `/rank` shows the table, and `/handicap` makes any game even."),
        _("`/help` has the rest. There is nothing to set up."),
    )
    languages = [Button(str(Locale(code).display_name), Configure("language", code)) for code in LANGUAGES]
    return Reply(words, [Button(_("Help"), Help(), style="main"), *languages])


def home() -> Reply:
    """The first screen of the help. No button changes it or names anything in the club, so it can be pinned."""
    words = lines(
        "**Evencourt**",
        _("Report a game:"),
        example(N_("!result Ann Bob vs Chloe Dev 21-15")),
        _("`!player` is your points, and `!rank` the table."),
        _("On a club night: `!in` to join, `!won 21-17` after a game."),
        _("`!undo` takes back a slip."),
        small(_(POINTS), _("`!help` with any word finds more.")),
    )
    buttons = [
        report_button(),
        Button(_("My points"), MyPoints()),
        Button(_("The table"), ShowTable()),
        Button(_("Tonight"), ShowBoard()),
        Button(_("I'm in"), TapIn()),
    ]
    return Reply(words, buttons + [Button(_(page.text), Help(page.name)) for page in SHELVES])


def answer(commands: Commands, best: Topic, *rivals: Topic) -> Reply:
    """Explains the best answer, and offers the others and the related commands in a menu."""
    if isinstance(best, HelpPage):
        related = [commands.by_name[name] for name in best.commands.split(", ")]
        said = lines(f"**{_(best.text)}**" if best in SHELVES else _(best.text), *map(_brief, related))
    else:
        related = commands.under(best.name.partition(" ")[0])
        said = lines(
            f"**{_(best.summary)}**",
            *map(example, best.examples),
            best.details and _(best.details),
            *(example(each.examples[0]) for each in commands.under(best.name)),
        )
    others = " · ".join(
        f"`!help {each.name}`" if isinstance(each, HelpPage) else f"`!{each.name}`" for each in rivals
    )
    also = _("Or perhaps: {others}").format(others=others) if rivals else None
    offered = [each for each in (*rivals, *related) if each is not best]
    return Reply(lines(said, small(also)), menus=_menu(offered), private=True)


def several(commands: Sequence[Command]) -> Reply:
    said = lines(_("Perhaps one of these:"), *map(_brief, commands))
    return Reply(said, menus=_menu(commands), private=True)


def _brief(command: Command) -> str:
    return lines(example(command.examples[0]), small(_(command.summary)))


def _menu(topics: Sequence[Topic]) -> list[Menu]:
    about = {each.name: _(each.text if isinstance(each, HelpPage) else each.summary) for each in topics}
    choices = [Choice(name, name, text) for name, text in about.items()][:MENU_LENGTH]
    return [Menu(_("More about…"), Help(), "topic", choices, replaces=False)] if choices else []
