"""Declaring a command. Its typed form, slash form, help and reference entry all follow from this."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Any, Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.client.call import Call, perform
from bot.client.completion import complete
from bot.i18n import N_
from bot.replies.reply import Reply

if TYPE_CHECKING:
    from bot.client.bot import Evencourt

Method = Callable[[Any, Call], Awaitable[Reply | None]]
Hybrid = commands.HybridCommand[Any, ..., Any] | commands.HybridGroup[Any, ..., Any]
Context = commands.Context[Any]


class Cog(commands.Cog):
    def __init__(self, bot: "Evencourt") -> None:
        self.bot = bot

    async def tick(self, now: datetime) -> None:
        """Runs once the bot is connected, and then twice a minute."""


@dataclass(frozen=True)
class Option:
    """A command's one slash option. It is the same text as follows the typed command."""

    name: str
    hint: str
    required: bool = False
    players: bool = False  # complete the club's names
    words: Sequence[str] = ()  # and these


@dataclass(frozen=True)
class Spec:
    run: Method
    summary: str
    examples: Sequence[str]
    option: Option | None
    details: str | None
    who: Literal["anyone", "organiser", "manager"]


def command(
    summary: str,
    *examples: str,
    option: Option | None = None,
    details: str | None = None,
    who: Literal["anyone", "organiser", "manager"] = "anyone",
    name: str | None = None,
    aliases: Sequence[str] = (),
    under: Hybrid | None = None,
    group: str | None = None,
    takes_file: bool = False,
) -> Callable[[Method], Hybrid]:
    """Makes a cog method a command, or a subcommand `under` another.

    A command that has subcommands needs `group`: its own name among them, since a slash group cannot be run.
    """

    def declare(method: Method) -> Hybrid:
        callback = _callback(option, takes_file)
        # discord.py goes by the callback's names to tell a method from a function, and to bind it to its cog.
        for attribute in "__module__", "__name__", "__qualname__":
            setattr(callback, attribute, getattr(method, attribute))
        if option:
            app_commands.rename(text=option.name)(app_commands.describe(text=option.hint)(callback))
            if option.players or option.words:
                app_commands.autocomplete(text=complete)(callback)
        if who == "manager":
            app_commands.default_permissions(manage_guild=True)(callback)
        settings: dict[str, Any] = {
            "name": name or method.__name__,
            "description": summary,
            "aliases": list(aliases),
            "extras": {"spec": Spec(method, summary, examples, option, details, who)},
        }
        if group:
            return commands.HybridGroup(callback, fallback=group, case_insensitive=True, **settings)
        if isinstance(under, commands.HybridGroup):
            return under.command(**settings)(callback)
        return commands.HybridCommand(callback, **settings)

    return declare


def _callback(option: Option | None, takes_file: bool) -> Any:
    """discord.py reads the slash options from the signature. Raw text, because its own parser trips on O’Brien."""

    async def bare(self: Cog, ctx: Context) -> None:
        await run(ctx, ctx.view.read_rest())

    async def optional(self: Cog, ctx: Context, *, text: str = "") -> None:
        await run(ctx, text)

    async def required(self: Cog, ctx: Context, *, text: str) -> None:
        await run(ctx, text)

    async def upload(self: Cog, ctx: Context, file: discord.Attachment) -> None:
        await run(ctx, "")

    if takes_file:
        return app_commands.describe(file=N_("A CSV, TSV or xlsx file"))(upload)
    return bare if option is None else required if option.required else optional


async def run(ctx: Context, text: str) -> None:
    assert ctx.command
    await perform(
        ctx.bot, ctx.command, text, ctx.interaction or ctx.message, attachments=ctx.message.attachments
    )
