"""Answers one message, slash command or tap, however slowly the answer comes."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot.client.components import modal_of, same_view
from bot.client.sending import UNDELIVERED, Channel, Maker, as_edit, messages, post, retrying
from bot.club.club import Club
from bot.i18n import _
from bot.replies.reply import Reply

Event = discord.Message | discord.Interaction

_ALREADY_ACKNOWLEDGED = 40060
_UNKNOWN_MESSAGE = 10008
_EXPIRED = 10062, 10015, 50027  # past its 3 seconds, or its 15 minutes


class Responder:
    def __init__(self, event: Event, *, replaces: bool = False) -> None:
        self.event = event
        self._replaces = replaces  # the next reply goes where the tapped message or the progress is
        self._acknowledged = False
        self._thinking = False  # a public placeholder of ours waits for the reply
        self._overwritten = False  # the tapped message shows the progress
        self._progress: discord.Message | None = None
        self._sent = 0
        self._speaking = asyncio.Lock()  # a command may send while it is being deferred

    async def wait(self, progress: str | None) -> None:
        """Shows that a slow command is running, and keeps an interaction alive past its three seconds."""
        event = self.event
        async with self._speaking:
            with suppress(*UNDELIVERED):
                if isinstance(event, discord.Interaction):
                    await self._defer(event, progress)
                elif not progress:
                    await event.channel.typing()
                elif self._progress:
                    await self._progress.edit(content=progress)
                else:
                    self._progress = await self._post(Reply(progress), None)

    async def send(self, reply: Reply, club: Club | None) -> discord.Message | None:
        """Sends a reply, and returns its message if that is a new one that everyone sees."""
        async with self._speaking:
            if isinstance(self.event, discord.Message):
                return await self._post(reply, club)
            try:
                return await self._respond(self.event, reply, club)
            except discord.HTTPException as error:
                if error.code not in _EXPIRED or reply.private or reply.refusal or reply.form:
                    raise
                # Its sender was told that it failed, and would report the game a second time.
                return await self._post(reply, club)

    async def _post(self, reply: Reply, club: Club | None) -> discord.Message:
        event = self.event
        assert isinstance(event.channel, Channel)
        message = event if isinstance(event, discord.Message) else None
        self._sent += 1
        key = f"{event.id} {message and message.edited_at} {self._sent}"
        sent = await post(event.channel, reply, club, key, answering=message)
        if stale := self._progress:
            self._progress = None
            with suppress(*UNDELIVERED):
                await stale.delete()
        return sent

    async def _acknowledge(
        self, respond: Callable[[], Awaitable[discord.InteractionCallbackResponse[Any] | None]]
    ) -> discord.Message | None:
        """Gives the first response. Discord may take it and still report a failure, so a retry may find it there."""
        try:
            response = await retrying(respond)
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            response = None
        self._acknowledged = True
        return response.resource if response and isinstance(response.resource, discord.Message) else None

    async def _reset_menu(self, interaction: discord.Interaction) -> None:
        """Acknowledges a pick by redrawing its message: Discord sends nothing when the current option is picked again."""
        picked = dict(interaction.data or {}).get("values")
        if not self._acknowledged and interaction.message and picked:
            view, nobody = same_view(interaction.message), discord.AllowedMentions.none()
            try:
                await self._acknowledge(
                    lambda: interaction.response.edit_message(view=view, allowed_mentions=nobody)
                )
            except (
                discord.NotFound
            ) as error:  # a board may have moved since the pick, which still gets its answer
                if error.code != _UNKNOWN_MESSAGE:
                    raise

    async def _defer(self, interaction: discord.Interaction, progress: str | None) -> None:
        if not self._replaces:
            await self._reset_menu(interaction)
        if not self._acknowledged:
            await self._acknowledge(partial(interaction.response.defer, thinking=not self._replaces))
            self._thinking, self._replaces = not self._replaces, True
        if progress and self._replaces:
            self._overwritten = not self._thinking
            await interaction.edit_original_response(content=progress)

    async def _respond(
        self, interaction: discord.Interaction, reply: Reply, club: Club | None
    ) -> discord.Message | None:
        if form := reply.form:
            if not self._acknowledged:
                return await self._acknowledge(lambda: interaction.response.send_modal(modal_of(form, club)))
            reply = Reply(_("I was too slow to open the form. Please press again."), refusal=True)
        private, tapped = reply.private or reply.refusal, interaction.message
        in_private = bool(self._replaces and not self._thinking and tapped and tapped.flags.ephemeral)
        # The steps that led to a public reply go, and so does a placeholder that cannot become this reply.
        cleared = (in_private and not private) or (self._thinking and (private or bool(reply.sections)))
        if cleared or reply.refusal or reply.sections:
            await self._clear_the_way(interaction, delete=cleared)
        try:
            # Discord's change log suggests that these need no Attach Files, so that is worth a try.
            return await self._deliver(interaction, await messages(reply, club, may_attach=True), private)
        except discord.Forbidden:
            if not reply.file:
                raise
            return await self._deliver(interaction, await messages(reply, club, may_attach=False), private)

    async def _deliver(
        self, interaction: discord.Interaction, makers: list[Maker], private: bool
    ) -> discord.Message | None:
        sent = None
        for make in makers:
            sent = await (
                self._replace(interaction, make) if self._replaces else self._add(interaction, make, private)
            )
        return sent

    async def _clear_the_way(self, interaction: discord.Interaction, *, delete: bool) -> None:
        with suppress(*UNDELIVERED):
            if delete:
                # A follow-up would fill in the public "thinking" message, whatever its own flag says.
                await self._defer(interaction, None)
                await retrying(interaction.delete_original_response)
            elif self._overwritten and interaction.message:
                await interaction.edit_original_response(content=interaction.message.content)
        self._thinking = self._replaces = False

    async def _replace(self, interaction: discord.Interaction, make: Maker) -> discord.Message | None:
        """Puts a message in the place of the tapped one, or of the placeholder."""
        sent = None
        if self._acknowledged:
            sent = await retrying(lambda: interaction.edit_original_response(**as_edit(make())))
        else:
            await self._acknowledge(lambda: interaction.response.edit_message(**as_edit(make())))
        new = self._thinking
        self._replaces = self._thinking = self._overwritten = False
        return sent if new else None

    async def _add(
        self, interaction: discord.Interaction, make: Maker, private: bool
    ) -> discord.Message | None:
        sent: discord.Message | None
        await self._reset_menu(interaction)
        if self._acknowledged:
            sent = await retrying(lambda: interaction.followup.send(**make(), ephemeral=private, wait=True))
        else:
            sent = await self._acknowledge(
                lambda: interaction.response.send_message(**make(), ephemeral=private)
            )
        return None if private else sent or await interaction.original_response()
