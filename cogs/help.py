"""Help by example, and the greeting on a new server."""

from contextlib import suppress

import discord

from bot.client.bot import Evencourt
from bot.client.call import Call, Command, speak_for
from bot.client.command import Cog, Option, Spec, command
from bot.client.sending import may_post, post
from bot.errors import UserError
from bot.games.names import look_alikes
from bot.i18n import N_, _
from bot.replies.reply import Button, Reply
from bot.replies.text import lines, small

_FIRST_PAGE = ("result", "undo", "rank", "predict", "handicap", "pair", "night start", "player")


class Help(Cog):
    @command(
        N_("Learn the commands by example"),
        "!help",
        "!help all",
        "!help result",
        option=Option("command", N_("A command, or all")),
    )
    async def help(self, call: Call) -> Reply:
        topic = call.text.lower().lstrip("!/")
        if not topic:
            shown = [_brief(self._find(name)) for name in _FIRST_PAGE]
            intro = _(
                "Add up each side's points: the difference is the expected margin and the fair head start."
            )
            return Reply(lines("**Evencourt**", intro, *shown), [Button(_("All commands"), "help all")])
        if topic in ("all", "more", "2"):
            listed = [
                f"`!{c.name}` {_(_spec(c).summary)}"
                for cog in self.bot.cogs.values()
                for c in cog.get_commands()
            ]
            return Reply(
                lines(
                    *listed,
                    small(_("`!help night` says more about one of them. All work as slash commands too.")),
                ),
                private=True,
            )
        found = self._find(topic)
        spec = _spec(found)
        under = [_brief(c) for c in found.cog.__cog_commands__ if c.parent is found]
        examples = [f"`{example}`" for example in spec.examples]
        return Reply(
            lines(f"**{_(spec.summary)}**", *examples, spec.details and _(spec.details), *under), private=True
        )

    def _find(self, name: str) -> Command:
        names = [command.qualified_name for command in self.bot.walk_commands()]
        for spelling in name, *look_alikes(name, names):
            if found := self.bot.get_command(spelling):
                return found
        raise UserError(_("There is no command called {name}.").format(name=name[:40]), "!help all")

    @Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        speak_for(guild)
        greeting = lines(
            _("Hello! Report a game with `/result Ann Bob vs Chloe Dev 21-15`."),
            _("Then `/rank` shows the table, and `/handicap` makes any game even."),
            _("`/help` has the rest. There is nothing to set up."),
        )
        for channel in filter(None, (guild.system_channel, *guild.text_channels)):
            if may_post(channel):
                with suppress(discord.HTTPException):
                    await post(channel, Reply(greeting), 0, f"hello {guild.id}")
                return


def _spec(command: Command) -> Spec:
    spec: Spec = command.extras["spec"]
    return spec


def _brief(command: Command) -> str:
    return lines(f"`{_spec(command).examples[0]}`", small(_(_spec(command).summary)))


async def setup(bot: Evencourt) -> None:
    await bot.add_cog(Help(bot))
