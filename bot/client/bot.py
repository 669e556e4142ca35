"""The bot: its cogs, and the routes from Discord's events to them."""

import asyncio
import logging
import re
import unicodedata
from contextlib import suppress
from importlib import import_module
from typing import Any, cast
from weakref import WeakValueDictionary

import discord
from discord import app_commands
from discord.ext import commands, tasks

from bot.client.call import Command, home_of, perform, receipt_of, speak_for
from bot.client.command import Cog, Context, run
from bot.client.cooldown import Cooldown
from bot.client.questions import ANSWER
from bot.client.sending import UNDELIVERED, Channel, Origin, Responder
from bot.club.clubs import Clubs
from bot.games.names import look_alikes
from bot.i18n import LANGUAGES, _, catalogue
from bot.replies.reply import Reply
from bot.storage.database import Database, StorageError

logger = logging.getLogger(__name__)

# In the order of the help, and of their ticks: missed results come in before the weekly post goes out.
COGS = (
    "upkeep",
    "results",
    "standings",
    "forecasts",
    "night",
    "players",
    "insights",
    "weekly",
    "sheets",
    "config",
    "help",
)
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    read_message_history=True,
)

_REMEMBERED_EVENTS = 4096
_GRACE_SECONDS = 1.5


class Translator(app_commands.Translator):
    """Descriptions only: a command has the same name in every language, typed or slash."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        code = locale.value.partition("-")[0]
        if code not in LANGUAGES[1:] or not context.location.name.endswith("description"):
            return None
        return catalogue(code).gettext(string.message)


class Evencourt(commands.AutoShardedBot):
    def __init__(self, database: Database, *, message_content: bool = True, **options: Any) -> None:
        super().__init__(
            commands.when_mentioned_or("!"),
            help_command=None,
            case_insensitive=True,
            strip_after_prefix=True,
            intents=discord.Intents(guilds=True, guild_messages=True, message_content=message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            max_messages=None,
            **options,
        )
        self.database, self.clubs, self.cooldown = database, Clubs(database), Cooldown()
        self.performing: set[asyncio.Task[Any]] = set()
        self._queues: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
        self._recent: dict[str, None] = {}

    async def setup_hook(self) -> None:
        for name in COGS:
            await import_module(f"cogs.{name}").setup(self)
        await self.tree.set_translator(Translator())
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            logger.warning("Could not register the slash commands; the earlier ones stay: %s", error)

    async def on_ready(self) -> None:
        if not self.tick.is_running():
            self.tick.start()

    async def close(self) -> None:
        """Quick commands get to finish and answer. The others are stopped, with nothing half stored."""
        if self.performing:
            await asyncio.wait(self.performing, timeout=_GRACE_SECONDS)
        self.tick.cancel()
        for task in self.performing:
            task.cancel()
        await super().close()

    @tasks.loop(seconds=30)
    async def tick(self) -> None:
        for cog in list(self.cogs.values()):
            try:
                await cast(Cog, cog).tick(discord.utils.utcnow())
            except StorageError as error:
                logger.error("The timer of %s failed: %s", cog.qualified_name, error)
            except Exception:  # which would end the loop for good
                logger.exception("The timer of %s failed", cog.qualified_name)

    def queue_of(self, server: int, member: int) -> asyncio.Lock:
        return self._queues.setdefault((server, member), asyncio.Lock())

    def is_repeat(self, origin: Origin) -> bool:
        """Discord may deliver an event twice. Receipts guard the data; this spares the channel a second reply."""
        event = receipt_of(origin)
        if event in self._recent:
            return True
        self._recent[event] = None
        if len(self._recent) > _REMEMBERED_EVENTS:
            del self._recent[next(iter(self._recent))]
        return False

    async def read(self, message: discord.Message) -> Context:
        """As phones and Japanese keyboards type commands: `！ｒａｎｋ`, `!result山田`."""
        content = unicodedata.normalize("NFKC", message.content).strip()
        message.content = re.sub(
            r"^(! ?[A-Za-z]+)(?=[^\x00-\x7f]|[:<])(?::)?|^(<@!?\d+>)\s*!?", r"\1\2 ", content
        )
        return await self.get_context(message)

    async def on_message(self, message: discord.Message, /) -> None:
        if message.author.bot or message.guild is None:
            return
        ctx = await self.read(message)
        if ctx.prefix and not self.is_repeat(message):
            if isinstance(message.channel, discord.PartialMessageable):  # a thread that was archived
                message.channel = cast(Channel, await self.fetch_channel(message.channel.id))
            if not ctx.invoked_with and ctx.prefix != "!":
                ctx.command = self.get_command("help")
            await self.invoke(ctx)

    async def on_command_error(self, ctx: Context, error: commands.CommandError, /) -> None:
        if isinstance(error, commands.MissingRequiredArgument | commands.MissingRequiredAttachment):
            await run(ctx, "")
        elif not isinstance(error, commands.CommandNotFound):
            logger.error("%s failed", ctx.command, exc_info=error)
        # Other bots share the prefix, so only a near miss is ours to answer.
        elif ctx.guild and (
            near := look_alikes(str(ctx.invoked_with).lower(), {c.name for c in self.commands})
        ):
            speak_for(ctx.guild, (await self.clubs.at(ctx.guild.id, home_of(ctx.channel))).record)
            with suppress(*UNDELIVERED):
                await Responder(ctx.message).send(
                    Reply(_("Did you mean `!{command}`?").format(command=near[0]))
                )

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data or {})
        pressed = re.fullmatch(r"(\d+):(ask|replace|add):(.+)(?:\n(.+))?", data.get("custom_id", ""))
        if not pressed or self.is_repeat(interaction):
            return
        club, mode, line, label = pressed.groups()
        if mode == "ask":
            modal = discord.ui.Modal(title=label, custom_id=f"{club}:add:{line}")
            modal.add_item(
                discord.ui.Label(text=label, component=discord.ui.TextInput(custom_id="text", max_length=60))
            )
            modal.stop()
            await interaction.response.send_modal(modal)
            return
        for part in data.get("components", ()):
            line += " " + part["component"]["value"]
        command, text = self._split(line)
        await perform(self, command, text, interaction, club_id=int(club), replaces=mode == "replace")

    def _split(self, line: str) -> tuple[Command | None, str]:
        name, _space, text = line.partition(" ")
        command = None if name == ANSWER else self.all_commands[name]
        word, _space, rest = text.partition(" ")
        if isinstance(command, commands.Group) and word in command.all_commands:
            return command.all_commands[word], rest
        return command, text
