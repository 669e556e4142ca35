"""The one path that every command takes, and the one place where its errors are answered."""

import asyncio
import logging
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

import discord
from discord.ext import commands

from bot import limits
from bot.client import questions
from bot.client.questions import Shown, Waiting
from bot.client.sending import UNDELIVERED, Origin, Responder
from bot.club.club import Club
from bot.club.naming import Naming, look_up
from bot.club.record import Record
from bot.club.request import AlreadyDone, Question, Request
from bot.errors import UserError
from bot.games.names import tidy
from bot.i18n import LANGUAGES, _, language
from bot.replies import text as markup
from bot.replies.reply import Reply
from bot.storage.database import StorageError

if TYPE_CHECKING:
    from bot.client.bot import Evencourt

logger = logging.getLogger(__name__)

T = TypeVar("T")
Command = commands.Command[Any, ..., Any]

_PATIENCE_SECONDS = 1.2
_PROGRESS_SECONDS = 2.5


@dataclass
class Call:
    """One use of a command."""

    bot: "Evencourt"
    guild: discord.Guild
    club: Club
    request: Request
    text: str
    responder: Responder
    turn: AsyncExitStack  # the sender's later commands wait until this is closed
    file: bytes | None = None
    progress: str | None = None  # shown while the command is slow

    @property
    def record(self) -> Record:
        return self.club.record

    async def look_up(self, read: Callable[[Naming], T]) -> T:
        return await look_up(self.club, self.request, read)

    async def heavy(self, work: Callable[..., T], *arguments: Any) -> T:
        """Runs `work` off the event loop, under the sender's cooldown."""
        async with self.bot.cooldown.turn(self.request.member):
            await self.turn.aclose()
            return await asyncio.to_thread(work, *arguments)

    def ask(self, key: str, reply: Reply, options: Mapping[str, str]) -> str:
        """As `Request.ask`, with a whole reply as the question."""
        if self.request.answers.get(key) not in options:
            raise Shown(key, reply, options)
        return self.request.answers[key]


def home_of(channel: object) -> int:
    """A thread belongs to its channel's club."""
    return channel.parent_id if isinstance(channel, discord.Thread) else getattr(channel, "id", 0)


def receipt_of(origin: Origin) -> str:
    edited = isinstance(origin, discord.Message) and origin.edited_at
    return f"{origin.id} {edited.timestamp()}" if edited else str(origin.id)


def speak_for(guild: discord.Guild, record: Record | None = None) -> None:
    """Sets the running task's language."""
    code = (record and record.settings.language) or guild.preferred_locale.value.partition("-")[0]
    language.set(code if code in LANGUAGES else "en")


async def perform(
    bot: "Evencourt",
    command: Command | None,
    text: str,
    origin: Origin,
    *,
    attachments: Sequence[discord.Attachment] = (),
    club_id: int | None = None,
    replaces: bool = False,
) -> None:
    """Runs a command and sends its reply. Without a command, `text` is the answer to a question.

    A button gives the `club_id` that it was made for.
    """
    if origin.guild is None:
        return
    speak_for(origin.guild)
    run = _Run(bot, origin.guild, Responder(origin, replaces=replaces), command)
    task = asyncio.create_task(run.reply(text, attachments, club_id))
    outer = asyncio.current_task()
    assert outer
    bot.performing.add(outer)
    try:
        patience = _PATIENCE_SECONDS
        while not (await asyncio.wait([task], timeout=patience))[0]:
            await run.responder.wait(run.call.progress if run.call else None)
            patience = _PROGRESS_SECONDS
        speak_for(origin.guild, run.call.record if run.call else None)
        if reply := task.result():
            await run.responder.send(reply)
    except UNDELIVERED as error:
        logger.warning("Could not answer in server %d: %s", origin.guild.id, error)
    finally:
        bot.performing.discard(outer)
        task.cancel()
    if run.call and run.call.record.row.revision != run.revision:
        bot.dispatch("club_change", run.call.club)


class _Run:
    def __init__(
        self, bot: "Evencourt", guild: discord.Guild, responder: Responder, command: Command | None
    ) -> None:
        self.bot, self.guild, self.responder, self.command = bot, guild, responder, command
        self.call: Call | None = None
        self.revision = 0

    async def reply(
        self, text: str, attachments: Sequence[discord.Attachment], club_id: int | None
    ) -> Reply | None:
        origin = self.responder.origin
        sender = origin.author if isinstance(origin, discord.Message) else origin.user
        try:
            try:
                async with AsyncExitStack() as turn:
                    # After a dropped connection a report and its !undo arrive together, and must keep their order.
                    await turn.enter_async_context(self.bot.queue_of(self.guild.id, sender.id))
                    return await self._attempt(text, attachments, club_id, turn)
            except Question as question:
                assert self.call and self.command
                call = self.call
                waiting = Waiting(
                    self.command.qualified_name, call.text, call.request, question.key, list(question.options)
                )
                return await questions.pose(call.club, question, waiting, call.file)
        except AlreadyDone:
            pressed = isinstance(origin, discord.Interaction) and club_id
            return Reply(_("That has been done already."), private=True) if pressed else None
        except StorageError as error:
            return self._failure(markup.escape(str(error)))
        except UserError as error:
            return self._refusal(error, typed=club_id is None)
        except Exception:
            logger.exception("%s failed in server %d", self.command, self.guild.id)
            return self._failure(_("Sorry, something went wrong on my side. The host's log has the details."))

    async def _attempt(
        self, text: str, attachments: Sequence[discord.Attachment], club_id: int | None, turn: AsyncExitStack
    ) -> Reply | None:
        origin = self.responder.origin
        club = await self.bot.clubs.at(self.guild.id, home_of(origin.channel))
        speak_for(self.guild, club.record)
        if club_id not in (None, club.id):
            raise UserError(_("That button is from a club that this channel no longer uses."))
        self.responder.club, self.revision = club.id, club.record.row.revision
        request, file = await self._request(club.record, text), None
        if self.command is None:
            answered = await questions.answer(club, request, text)
            if answered is None:
                return Reply(_("Cancelled. Nothing was changed."))
            waiting, file = answered
            self.command, text, request = self.bot.get_command(waiting.command), waiting.text, waiting.request
        assert self.command
        spec = self.command.extras["spec"]
        text = "\n".join(map(tidy, text.strip().splitlines()))
        self.call = Call(self.bot, self.guild, club, request, text, self.responder, turn, file)
        if spec.who == "manager" and not request.manager:
            raise UserError(_("Only someone with the Manage Server permission can do that."))
        if spec.who == "organiser":
            request.need_organiser()
        if spec.option and spec.option.required and not text:
            raise UserError(_(spec.summary))
        if attachments and "file" in self.command.clean_params:
            self.call.file = await _download(attachments[0])
        reply: Reply | None = await spec.run(self.command.cog, self.call)
        await questions.close(club, request)
        return reply

    async def _request(self, record: Record, text: str) -> Request:
        origin = self.responder.origin
        if isinstance(origin, discord.Message):
            sender, mentioned, now = origin.author, origin.mentions, origin.edited_at or origin.created_at
            manager = isinstance(sender, discord.Member) and sender.guild_permissions.manage_guild
        else:
            sender, mentioned, now = origin.user, [], origin.created_at
            manager = origin.permissions.manage_guild or origin.permissions.administrator
        role = record.settings.organiser_role
        users = {user.id: user for user in mentioned}
        for id in list(dict.fromkeys(map(int, re.findall(r"<@!?(\d{1,19})>", text))))[: limits.NIGHT_PLAYERS]:
            # Without the members intent, a slash option's mentions arrive as bare ids.
            if id not in users and id not in record.roster.by_member:
                with suppress(discord.NotFound):
                    users[id] = await self.guild.fetch_member(id)
        assert origin.channel
        return Request(
            member=sender.id,
            member_name=sender.display_name,
            manager=manager,
            organiser=manager or bool(role and isinstance(sender, discord.Member) and sender.get_role(role)),
            channel=origin.channel.id,
            source=origin.id,
            at=origin.created_at,
            now=now,
            receipt=receipt_of(origin),
            mentions={id: user.display_name for id, user in users.items() if not user.bot},
        )

    def _failure(self, text: str) -> Reply:
        if self.call and self.call.request.receipt in self.call.club.saved:
            text = _(
                "That was saved, but something then went wrong on my side. The host's log has the details."
            )
        return Reply(text, private=True)

    def _refusal(self, error: UserError, *, typed: bool) -> Reply:
        example = error.example
        if typed and not example and self.call and self.command:
            spec = self.command.extras["spec"]
            if spec.who == "anyone" or self.call.request.organiser:
                example = next(iter(spec.examples), None)
        hint = markup.small(_("For example: `{example}`").format(example=example)) if example else None
        return Reply(markup.lines(markup.escape(str(error)), hint), private=True)


async def _download(attachment: discord.Attachment) -> bytes:
    if attachment.size > limits.UPLOAD_BYTES:
        raise UserError(
            _("That file is over the limit of {limit} MiB.").format(limit=limits.UPLOAD_BYTES >> 20)
        )
    return await attachment.read()
