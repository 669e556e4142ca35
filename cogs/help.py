"""Help by example."""

from bot.client.call import Call
from bot.client.command import Cog, Command, Option, command
from bot.club.setup import actions
from bot.errors import UserError
from bot.games.names import look_alikes
from bot.i18n import N_, _
from bot.replies.reply import Button, Reply
from bot.replies.text import lines, small

_FIRST_PAGE = ("result", "undo", "rank", "predict", "handicap", "pair", "night start", "player")


class Help(Cog):
    @command(
        "help",
        N_("Learn the commands by example"),
        "!help",
        "!help all",
        "!help result",
        read=lambda line: actions.Help(line.text.lower().lstrip("!/")[:40]),
        options=[Option("command", N_("A command, or all"))],
    )
    async def help(self, call: Call, action: actions.Help) -> Reply:
        if not action.topic:
            shown = [_brief(self._find(name)) for name in _FIRST_PAGE]
            intro = _(
                "Add up each side's points: the difference is the expected margin and the fair head start."
            )
            return Reply(
                lines("**Evencourt**", intro, *shown), [Button(_("All commands"), actions.Help("all"))]
            )
        if action.topic in ("all", "more", "2"):
            listed = [f"`!{each.name}` {_(each.summary)}" for each in self.commands.under("")]
            hint = small(_("`!help night` says more about one of them. All work as slash commands too."))
            return Reply(lines(*listed, hint), private=True)
        found = self._find(action.topic)
        under = map(_brief, self.commands.under(found.name))
        examples = [f"`{example}`" for example in found.examples]
        return Reply(
            lines(f"**{_(found.summary)}**", *examples, found.details and _(found.details), *under),
            private=True,
        )

    def _find(self, name: str) -> Command:
        for spelling in name, *look_alikes(name, self.commands.by_name):
            if found := self.commands.find(spelling)[0]:
                return found
        raise UserError(_("There is no command called {name}.").format(name=name), "!help all")


def _brief(command: Command) -> str:
    return lines(f"`{command.examples[0]}`", small(_(command.summary)))
