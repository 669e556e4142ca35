"""A Discord message or interaction, as the `Origin` that the rest of the bot sees."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot import limits
from bot.client import permissions
from bot.client.call import Sent
from bot.client.outlet import Outlet
from bot.client.responder import Event, Responder
from bot.client.sending import UNDELIVERED, Channel, may_post
from bot.club.club import Club
from bot.club.record import Record
from bot.club.request import Request
from bot.errors import UserError
from bot.games.names import tidy
from bot.i18n import _
from bot.notation.line import MENTION
from bot.replies.reply import File, Reply
from bot.replies.text import lines, small

logger = logging.getLogger(__name__)

_LARGEST_ID = 2**63 - 1


def home_of(channel: object) -> int:
    """The channel that decides the club: for a thread, the one that it is in."""
    return channel.parent_id if isinstance(channel, discord.Thread) else getattr(channel, "id", 0)


def receipt_of(event: Event) -> str:
    edited = isinstance(event, discord.Message) and event.edited_at
    return f"{event.id} {edited.timestamp()}" if edited else str(event.id)


class DiscordOrigin:
    def __init__(
        self,
        event: Event,
        outlet: Outlet,
        *,
        replaces: bool = False,
        missed: bool = False,
        files: Sequence[discord.Attachment] = (),
    ) -> None:
        assert event.guild and event.channel
        self.event, self._guild, self._channel = event, event.guild, event.channel.id
        self._sender = event.author if isinstance(event, discord.Message) else event.user
        self.server, self.home, self.member = event.guild.id, home_of(event.channel), self._sender.id
        self.locale = outlet.servers.locale(event.guild)
        self._outlet = outlet
        self.missed = missed
        self.buzzes = event.guild.default_notifications is discord.NotificationLevel.all_messages
        self.whispers = isinstance(event, discord.Interaction)
        self._files = event.attachments if isinstance(event, discord.Message) else files
        self._responder = Responder(event, replaces=replaces)

    async def request(self, record: Record, text: str) -> Request:
        event, sender, role = self.event, self._sender, record.settings.organiser_role
        if isinstance(event, discord.Message):
            users, edited = {user.id: user for user in event.mentions}, event.edited_at
            # A message from the history has no nickname and no roles.
            if not isinstance(sender, discord.Member):
                sender = await self._member(sender.id) or sender
            manager = isinstance(sender, discord.Member) and sender.guild_permissions.manage_guild
        else:
            users, edited = {}, None
            manager = event.permissions.manage_guild or event.permissions.administrator
        for id in list(dict.fromkeys(int(id[:20]) for id in MENTION.findall(text)))[: limits.NIGHT_PLAYERS]:
            # Without the members intent, a slash option's mentions arrive as bare ids.
            if id not in users and id not in record.roster.by_member and (member := await self._member(id)):
                users[id] = member
        return Request(
            at=event.created_at,
            now=max(edited or event.created_at, discord.utils.utcnow()),
            member=sender.id,
            member_name=tidy(sender.display_name),
            manager=manager,
            organiser=manager or bool(role and isinstance(sender, discord.Member) and sender.get_role(role)),
            channel=self._channel,
            source=event.id,
            receipt=receipt_of(event),
            mentions={id: tidy(user.display_name) for id, user in users.items() if not user.bot},
            edited=edited,
            missed=self.missed,
        )

    async def _member(self, id: int) -> discord.Member | None:
        with suppress(discord.NotFound):
            return await self._guild.fetch_member(id) if id <= _LARGEST_ID else None
        return None

    async def download(self) -> bytes | None:
        if not self._files:
            return None
        if self._files[0].size > limits.UPLOAD_BYTES:
            raise UserError(
                _("That file is over the limit of {limit} MiB.").format(limit=limits.UPLOAD_BYTES >> 20)
            )
        return await self._files[0].read()

    def role_named(self, text: str) -> int | None:
        typed = text.lower().removeprefix("@")
        return next(
            (role.id for role in self._guild.roles if typed in (role.mention, role.name.lower())), None
        )

    def channel_named(self, name: str) -> int | None:
        return next(
            (channel.id for channel in self._guild.text_channels if channel.name == name.lower()), None
        )

    def may_post(self, channel: int) -> bool:
        found = self._guild.get_channel_or_thread(channel)
        return isinstance(found, Channel) and may_post(found)

    @property
    def _allowed(self) -> discord.Permissions:
        if isinstance(self.event, discord.Interaction):
            return self.event.app_permissions
        assert isinstance(self.event.channel, Channel)
        return self.event.channel.permissions_for(self._guild.me)

    def lacking(self) -> list[str]:
        return permissions.lacking(self._allowed)

    def can_carry(self, file: File) -> bool:
        return self._allowed.attach_files and len(file.data) <= limits.UPLOAD_BYTES

    def _warned(self, reply: Reply, club: Club | None) -> Reply:
        """Adds a note if the bot may not post here: taps would work while the board stood still unexplained."""
        if not (club and any(each.event.channel == self._channel for each in club.record.events.values())):
            return reply
        if not (missing := permissions.bar_to_posting(self._allowed, self.event.channel)):
            return reply
        note = _(
            "I cannot keep the board up to date here. Whoever manages this channel can give me {permission}."
        )
        return replace(reply, text=lines(reply.text, small(note.format(permission=missing))))

    async def wait(self, progress: str | None) -> None:
        await self._responder.wait(progress)

    async def send(self, reply: Reply, club: Club | None) -> Sent | None:
        try:
            sent = await self._responder.send(self._outlet.spell(self._warned(reply, club)), club)
        except UNDELIVERED as error:
            logger.warning("Could not answer in server %d: %s", self.server, error)
            return None
        return self._outlet.note(sent) if sent else None
