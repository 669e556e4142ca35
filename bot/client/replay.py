"""Runs the commands in a server's history that the database knows nothing of.

A message that the bot never answered was typed while it was down. One that it did answer is missing because a backup
was restored: its reply's Undo button then names a change that does not exist.
"""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial

import discord

from bot.client import addresses
from bot.client.addresses import Address
from bot.client.call import Sent
from bot.client.components import addresses_in
from bot.client.messages import addressed
from bot.client.origin import DiscordOrigin, home_of, receipt_of
from bot.client.performing import Performer, Typed
from bot.club.action import Answer
from bot.club.club import Club
from bot.club.request import SECOND, Request, stamp
from bot.club.undo import undoing
from bot.club.undo.actions import Redo, TakeBack
from bot.errors import UserError
from bot.replies.reply import Reply
from bot.storage import games, inbox, journal

_IN_FLIGHT = 30 * SECOND  # the longest that a report waits for its refit


class _Quiet(DiscordOrigin):
    """A message that was answered before. Only a question is worth a second reply."""

    async def send(self, reply: Reply, club: Club | None) -> Sent | None:
        asks = any(
            button.action == Answer(getattr(button.action, "prompt", 0), -1) for button in reply.buttons
        )
        return await super().send(reply, club) if asks else None


def _undo_button(message: discord.Message) -> tuple[Address, TakeBack | Redo] | None:
    for address in addresses_in(message):
        with suppress(ValueError):
            if isinstance(action := addresses.read(address.action), TakeBack | Redo):
                return address, action
    return None


class Replay:
    def __init__(self, performer: Performer, is_repeat: Callable[[discord.Message], bool]) -> None:
        self._performer, self._services, self._is_repeat = performer, performer.services, is_repeat
        self._database = self._services.clubs.database
        self._became: dict[int, int] = {}  # each lost change that has been made again, by its old id
        self._lost: list[discord.Message] = []

    async def run(self, history: Sequence[discord.Message]) -> bool:
        """Runs them in the order that they were sent, each in its own time. Returns whether a backup had been restored."""
        ours = [message for message in history if message.guild and message.author == message.guild.me]
        replies: dict[int | None, list[discord.Message]] = {}
        for message in ours:
            replies.setdefault(message.reference.message_id if message.reference else None, []).append(
                message
            )
        for message in history:
            if message.guild and message.author == message.guild.me:
                await self._check(message)
            elif (line := addressed(message)) and (found := self._services.commands.find(line.line))[0]:
                assert found[0]
                await self._make_up(message, Typed(found[0], found[1]), replies.get(message.id, []))
        await self._list_losses()
        return bool(self._became or self._lost)

    async def _club(self, message: discord.Message) -> Club:
        assert message.guild
        return await self._services.clubs.at(message.guild.id, home_of(message.channel))

    async def _make_up(
        self, message: discord.Message, typed: Typed, replies: Sequence[discord.Message]
    ) -> None:
        async with self._database.reading() as db:
            done = await inbox.has_receipt(db, receipt_of(message))
            made = await journal.of_source(db, message.id)
        if self._is_repeat(message):
            return
        if done or (made and not (message.edited_at and typed.command.editable)):
            if not replies:
                await self._acknowledge(message)
        elif not replies or replies[-1].created_at < (message.edited_at or message.created_at):
            await self._performer.perform(DiscordOrigin(message, self._services.outlet, missed=True), typed)
        else:
            await self._again(message, typed, replies)

    async def _again(
        self, message: discord.Message, typed: Typed, replies: Sequence[discord.Message]
    ) -> None:
        """Repeats a command that was answered but is not stored. A reply without an Undo button was a refusal."""
        buttons = [button[1] for reply in replies if (button := _undo_button(reply))]
        bare_undo = typed.command.name == "undo" and not any(map(str.isdigit, typed.text))
        # What a bare undo took back is read from its reply: run again, it might meet another change.
        if (buttons and not bare_undo) or not typed.command.undoable:
            again = Typed(typed.command, typed.text, number=buttons[0].number if buttons else 0)
            request = await self._performer.perform(
                _Quiet(message, self._services.outlet, missed=True), again
            )
            if request and request.made:
                self._became |= {button.change: request.made[-1].id for button in buttons}

    async def _check(self, message: discord.Message) -> None:
        """Repeats an undo, or notes a lost change, that one of the bot's own messages shows and the database lacks."""
        if not (found := _undo_button(message)):
            return
        address, button = found
        async with self._database.reading() as db:
            if await journal.get(db, address.club, address.basis):
                return  # as usual, and before the club is loaded: a restart checks every active club
        club, cause = await self._club(message), message.interaction_metadata or message.reference
        async with self._database.reading() as db:
            made = await journal.get(db, club.id, self._became.get(button.change, button.change))
            key = str(getattr(cause, "message_id", None) or getattr(cause, "id", 0))
            deleted = await inbox.has_receipt(db, key)  # with its whole club
        if made and isinstance(button, Redo) and not made.undone:
            try:
                await undoing.take_back(club, Request.unasked(discord.utils.utcnow()), TakeBack(made.id))
                self._became.setdefault(button.change, made.id)
            except UserError:
                self._lost.append(message)
        elif not (made or deleted) and isinstance(button, TakeBack):
            self._lost.append(message)

    async def _acknowledgement(self, club: Club, source: int) -> Reply | None:
        """Words the answer to a report that was stored just before the bot stopped."""
        async with self._database.reading() as db:
            stored = [each for each in await games.of_message(db, club.id, source) if each.live]
        if not stored:
            return None
        self._services.outlet.speak_for(club)
        return await self._services.features.acknowledgement(club, stored)

    async def _acknowledge(self, message: discord.Message) -> None:
        club = await self._club(message)
        if reply := await self._acknowledgement(club, message.id):
            await DiscordOrigin(message, self._services.outlet).send(reply, club)

    async def answer_interactions(
        self, server: int, history: Sequence[discord.Message], heard: Mapping[int, int], started: datetime
    ) -> None:
        """Answers slash and tapped reports that were cut short, which leave no message but are each club's last changes.

        `history` holds each channel in `heard` from that second on, and this process began at `started`.
        """
        acknowledged = {button[1].change for message in history if (button := _undo_button(message))}
        answered = {message.reference.message_id for message in history if message.reference}
        unanswered = {message.id for message in history} - answered  # which `run` sees to
        for row in await self._services.clubs.of_server(server):
            async with self._database.reading() as db:
                latest = await journal.last_before(db, row.id, stamp(started), _IN_FLIGHT)
            for made in latest:
                if not (made.kind == "report" and made.source and made.channel in heard and made.channel):
                    continue
                if (
                    made.id > heard[made.channel] * SECOND
                    and made.id not in acknowledged
                    and made.source not in unanswered
                ):
                    club = await self._services.clubs.of(row)
                    reply = await self._acknowledgement(club, made.source)
                    if reply and not reply.private:  # or it would have left no message anyway
                        await self._services.outlet.post(club, [made.channel], reply, f"stored {made.id}")

    async def _list_losses(self) -> None:
        for channel in dict.fromkeys(message.channel.id for message in self._lost):
            lost = [message for message in self._lost if message.channel.id == channel]
            club, outlet = await self._club(lost[0]), self._services.outlet
            outlet.speak_for(club)
            reply = self._services.features.not_restored(
                [(message.jump_url, message.content) for message in lost]
            )
            post = partial(outlet.post, club, [channel], reply, f"restored {lost[0].id}")
            await self._services.keeper.backoff.attempt(club.record.club, ("notice", channel), post)
