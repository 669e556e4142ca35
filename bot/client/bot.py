"""The bot: its cogs, and the routes from Discord's events to them."""

import asyncio
import logging
from contextlib import suppress
from typing import Any, cast

import discord
from discord.ext import tasks

from bot.client import slash
from bot.client.addresses import Address
from bot.client.call import speak
from bot.client.catching_up import CatchingUp
from bot.client.command import Commands, Features, Services
from bot.client.components import Tap
from bot.client.keeper import Keeper
from bot.client.messages import UnknownWords, Vanished, addressed
from bot.client.origin import DiscordOrigin, home_of, receipt_of
from bot.client.outlet import Outlet
from bot.client.performing import Performer, Tapped, Typed, expired
from bot.client.responder import Event
from bot.client.sending import UNDELIVERED, Channel
from bot.client.servers import Servers
from bot.client.spelling import Spelling
from bot.client.timer import Timer
from bot.club.clubs import Clubs
from bot.replies.reply import Reply
from bot.storage import inbox
from bot.storage.database import Database, StorageError

logger = logging.getLogger(__name__)

_REMEMBERED_EVENTS = 4096
_GRACE_SECONDS = 1.5


class Evencourt(discord.AutoShardedClient):
    def __init__(
        self, database: Database, features: Features, *, message_content: bool = True, **options: Any
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_messages=True, message_content=message_content),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.database, self.clubs, self.commands = database, Clubs(database), Commands()
        self.spelling = Spelling(self.commands, typed=message_content)
        self.servers = Servers(database, features.greeting)
        outlet = self.outlet = Outlet(self, self.servers, self.spelling)
        self.keeper = Keeper(outlet, [each(database) for cog in features.cogs for each in cog.posts])
        services = Services(self.clubs, outlet, self.keeper, self.commands, features)
        self.cogs = [cog(services) for cog in features.cogs]
        self._timer = Timer(services, self.cogs)
        for cog in self.cogs:
            self.commands.add(cog)
        self.performer, self._vanished = Performer(services, self.cogs), Vanished(services)
        self.catching_up = CatchingUp(self, self.performer, self._is_repeat)
        self._unknown = UnknownWords(services)
        self._recent: dict[str, None] = {}

    async def setup_hook(self) -> None:
        self.add_dynamic_items(Tap)
        await self.servers.load()
        await self.catching_up.load()
        await self._timer.load(discord.utils.utcnow())
        # Discord may make this wait, which must not hold up the start.
        self._registering = asyncio.create_task(self._register())

    async def _register(self) -> None:
        assert self.application_id
        payloads = await asyncio.to_thread(slash.payloads, self.commands)
        try:
            made = await self.http.bulk_upsert_global_commands(self.application_id, cast(Any, payloads))
            self.spelling.ids = {command["name"]: str(command["id"]) for command in made}
        except UNDELIVERED as error:
            logger.warning("Could not register the slash commands; the earlier ones stay: %s", error)

    async def on_shard_connect(self, shard: int) -> None:
        self.catching_up.lost_touch()

    async def on_ready(self) -> None:
        if not self.tick.is_running():
            self.tick.start()

    async def close(self) -> None:
        """Lets quick commands finish and answer, and stops the others with nothing half stored."""
        if self.performer.running:
            await asyncio.wait(self.performer.running, timeout=_GRACE_SECONDS)
        self.tick.cancel()
        for task in self.performer.running:
            task.cancel()
        await super().close()

    @tasks.loop(seconds=30)
    async def tick(self) -> None:
        # Missed results come in before the weekly post goes out.
        for job in self.catching_up.tick, self._timer.tidy, self._timer.visit_clubs:
            try:
                await job(discord.utils.utcnow())
            except StorageError as error:
                logger.error("The timer %s failed: %s", job.__qualname__, error)
            except Exception:  # which would end the loop for good
                logger.exception("The timer %s failed", job.__qualname__)

    def _is_repeat(self, event: Event) -> bool:
        """Whether Discord has delivered this event before. Receipts guard the data; this spares a second reply."""
        key = receipt_of(event)
        if key in self._recent:
            return True
        self._recent[key] = None
        if len(self._recent) > _REMEMBERED_EVENTS:
            del self._recent[next(iter(self._recent))]
        return False

    async def _perform(self, origin: DiscordOrigin, asked: Typed | Tapped) -> None:
        event, reading = origin.event, self.catching_up.reading(origin.server)
        assert event.channel
        self.servers.notice(origin.server)
        using = asyncio.create_task(self.catching_up.use(origin.server, event.channel.id, event.created_at))
        await self.performer.perform(origin, asked, after=reading)
        await using
        await self.servers.save()

    async def _origin(self, message: discord.Message) -> DiscordOrigin:
        if isinstance(message.channel, discord.PartialMessageable):  # a thread that was archived
            message.channel = cast(Channel, await self.fetch_channel(message.channel.id))
        return DiscordOrigin(message, self.outlet)

    async def on_message(self, message: discord.Message) -> None:
        if not (line := addressed(message)) or self._is_repeat(message):
            return
        command, text = self.commands.find(line.line or ("help" if line.by_mention else ""))
        origin = await self._origin(message)
        ours = any(self.catching_up.uses(origin.server, id) for id in (message.channel.id, origin.home))
        if (
            asked := Typed(command, text)
            if command
            else self._unknown.answer(message, line, club_channel=ours)
        ):
            await self._perform(origin, asked)

    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        # Pinning a message, or a link's preview arriving, delivers its last edit again, perhaps after its receipt has gone.
        message = event.message
        fresh = message.edited_at and discord.utils.utcnow() - message.edited_at < inbox.RECEIPTS_KEPT
        if not (message.guild and fresh) or message.author.bot or self._is_repeat(message):
            return
        line = addressed(message)
        command, text = self.commands.find(line.line if line else "")
        if command and command.editable:
            await self._perform(await self._origin(message), Typed(command, text))
        else:
            await self._vanished.notice(message.guild.id, message.channel.id, message.id)

    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if event.guild_id and self.catching_up.uses(event.guild_id, event.channel_id):
            await self._vanished.notice(event.guild_id, event.channel_id, event.message_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        """Routes slash commands, forms and expired buttons. Other taps go to `on_tap`, by way of `Tap`."""
        data, kinds = cast(dict[str, Any], interaction.data or {}), discord.InteractionType
        if interaction.guild is None:
            return
        self.servers.notice(interaction.guild.id, interaction.locale.value)
        if interaction.type is kinds.autocomplete:
            await self._complete(interaction, data)
        elif interaction.type is kinds.application_command and (found := slash.given(self.commands, data))[0]:
            assert found[0]
            attached = data.get("resolved", {}).get("attachments", {}).values()
            files = [discord.Attachment(data=file, state=self._connection) for file in attached]
            if not self._is_repeat(interaction):
                await self._perform(
                    DiscordOrigin(interaction, self.outlet, files=files), slash.typed(found[0], found[1])
                )
        elif not Address.of(data.get("custom_id", "")):
            origin = DiscordOrigin(interaction, self.outlet)
            speak(origin.locale, (await self.clubs.at(origin.server, origin.home)).record)
            await origin.send(Reply(expired(), refusal=True), None)
        elif interaction.type is kinds.modal_submit:
            await self.on_tap(interaction)

    async def on_tap(self, interaction: discord.Interaction) -> None:
        data = cast(dict[str, Any], interaction.data)
        address = Address.of(data["custom_id"])
        if address and interaction.guild and not self._is_repeat(interaction):
            self.servers.notice(interaction.guild.id, interaction.locale.value)
            if "values" in data and interaction.message:  # resetting its menu may put back an older state
                self.keeper.shown.pop(interaction.message.id, None)
            boxes = [part["component"] for part in data.get("components", ())]
            fields = {box["custom_id"]: box.get("value") or "" for box in boxes} if boxes else None
            origin = DiscordOrigin(
                interaction, self.outlet, replaces=address.replaces and interaction.message is not None
            )
            await self._perform(origin, Tapped(address, data.get("values", []), fields))

    async def _complete(self, interaction: discord.Interaction, data: dict[str, Any]) -> None:
        assert interaction.guild_id
        command, options = slash.given(self.commands, data)
        [focused] = [option for option in options if option.get("focused")]
        record = (await self.clubs.at(interaction.guild_id, home_of(interaction.channel))).record
        declared = [option for option in command.options if option.name == focused["name"]] if command else []
        lines = slash.completions(declared[0], record, focused["value"]) if declared else []
        with suppress(*UNDELIVERED):
            await interaction.response.autocomplete(
                [discord.app_commands.Choice(name=line, value=line) for line in lines]
            )

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Greets a new server. One that was joined while the bot was off arrives only this way."""
        await self.servers.greet(guild)

    on_guild_join = on_guild_available

    async def on_guild_channel_update(self, before: object, after: discord.abc.GuildChannel) -> None:
        """Lets failed posts be tried again, since the bot's permissions may have changed."""
        self.keeper.try_again(after.guild.id)

    on_guild_role_update = on_member_update = on_thread_update = on_guild_channel_update
