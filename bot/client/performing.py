"""The one path that every action takes, however it was asked for, and the one place where errors are answered."""

import asyncio
import logging
from collections.abc import Awaitable, Mapping, Sequence
from contextlib import AsyncExitStack, suppress
from dataclasses import dataclass, field, replace
from typing import Any
from weakref import WeakValueDictionary

from bot.client import prompts
from bot.client.addresses import Address
from bot.client.call import Call, Origin, speak
from bot.client.command import Cog, Command, Services
from bot.client.cooldown import Cooldown
from bot.club import rights
from bot.club.action import Action, Answer, Blocked, Option, Outdated, Question
from bot.club.club import Club, Stale
from bot.club.request import AlreadyDone, Request
from bot.club.undo import undoing
from bot.errors import UserError
from bot.i18n import _
from bot.notation.grammar.phrases import tidied
from bot.notation.line import Line
from bot.replies import text as markup
from bot.replies.reply import Button, Reply
from bot.storage import games, journal
from bot.storage.database import StorageError

logger = logging.getLogger(__name__)

_PATIENCE_SECONDS = 1.2
_PROGRESS_SECONDS = 2.5


@dataclass(frozen=True)
class Typed:
    """A typed or slash command."""

    command: Command
    text: str
    fields: Mapping[str, str] = field(default_factory=dict)
    number: int = 0  # see `Request.number`
    guessed: bool = False  # another word was typed, so the command is offered and not run


@dataclass(frozen=True)
class Tapped:
    """A button, a menu with its `values`, or a form with its `fields`."""

    address: Address
    values: list[str] = field(default_factory=list)
    fields: Mapping[str, str] | None = None


class Performer:
    def __init__(self, services: Services, cogs: Sequence[Cog]) -> None:
        self.services, self.cogs, self.cooldown = services, cogs, Cooldown()
        self.running: set[asyncio.Task[Any]] = set()
        self._queues: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()

    def queue_of(self, origin: Origin) -> asyncio.Lock:
        """Keeps a member's commands in order: after a dropped connection a report and its `!undo` arrive together."""
        return self._queues.setdefault((origin.server, origin.member), asyncio.Lock())

    async def perform(
        self, origin: Origin, asked: Typed | Tapped, *, after: asyncio.Task[Any] | None = None
    ) -> Request | None:
        """Acts and answers, once the task `after` is done. Returns the request, which says what was stored."""
        speak(origin.locale)
        run, outer = _Run(self, origin, asked), asyncio.current_task()
        assert outer
        task = asyncio.create_task(run.reply(after))
        self.running.add(outer)
        try:
            patience = _PATIENCE_SECONDS
            while not (await asyncio.wait([task], timeout=patience))[0]:
                await origin.wait(run.call.progress if run.call else None)
                patience = _PROGRESS_SECONDS
            speak(origin.locale, run.club.record if run.club else None)
            if (reply := task.result()) and not run.outdated_query:
                await origin.send(reply, run.club)
        finally:
            self.running.discard(outer)
            task.cancel()
        if run.call and origin.missed:
            # Its posts wait for the timer, which comes once every missed command is in.
            self.services.keeper.alarms[run.call.club.id] = run.call.request.now
        elif run.call:
            self.services.keeper.try_again(origin.server)
            await self.services.keeper.refresh(run.call.club)
            if run.call.afterwards:
                with suppress(UserError, Stale):  # nobody is waiting for it
                    await run.call.afterwards()
        return run.call.request if run.call else None


class _Run:
    def __init__(self, performer: Performer, origin: Origin, asked: Typed | Tapped) -> None:
        self.performer, self.origin, self.asked = performer, origin, asked
        self.commands, self.features = performer.services.commands, performer.services.features
        self.club: Club | None = None
        self.call: Call | None = None
        self.line: Line | None = None
        self.instead: int | None = None  # an earlier change of the same message, which this replaces
        self.standing: Reply | None = None  # says that an edited report's games still count
        self.example: str | None = None  # for a line that could not be read
        self.outdated_query = False  # it was missed and changes nothing, so it gets no answer

    async def reply(self, after: asyncio.Task[Any] | None) -> Reply | None:
        if after and not after.done():
            await asyncio.wait([after])
        try:
            async with AsyncExitStack() as turn:
                await turn.enter_async_context(self.performer.queue_of(self.origin))
                try:
                    return await self._attempt(turn)
                except Question as question:
                    assert self.call
                    if self.outdated_query:
                        return None
                    asked = await prompts.pose(self.call.club, self.call.request, question, self.instead)
                    return replace(asked, private=isinstance(self.asked, Tapped))
        except AlreadyDone:
            return (
                Reply(_("That has been done already."), refusal=True)
                if isinstance(self.asked, Tapped)
                else None
            )
        except StorageError as error:
            return self._failure(markup.escape(str(error)))
        except UserError as error:
            return self._refusal(error)
        except Exception:
            name = (
                self.asked.command.name
                if isinstance(self.asked, Typed)
                else self.asked.address.action.partition("[")[0]
            )
            logger.exception("%s failed in server %d", name, self.origin.server)
            return self._failure(_("Sorry, something went wrong on my side. The host's log has the details."))

    async def _attempt(self, turn: AsyncExitStack) -> Reply | None:
        origin, asked = self.origin, self.asked
        club = self.club = await self.performer.services.clubs.at(origin.server, origin.home)
        speak(origin.locale, club.record)
        fields = {name: tidied(value) for name, value in (asked.fields or {}).items()}
        text = tidied(asked.text) if isinstance(asked, Typed) else ""
        request = await origin.request(club.record, " ".join([text, *fields.values()]))
        if isinstance(asked, Tapped):
            request = replace(request, seen=asked.address.basis)
        if request.missed:
            for cog in self.performer.cogs:  # what the timer would have done by then, such as opening a night
                await self._unasked(cog.advance(club, request.at, None, missed=True))
        call = self.call = Call(
            club, request, origin, self.performer.cooldown, turn, isinstance(asked, Tapped)
        )
        line = self.line = Line(text, club.record, request, origin, fields)
        action = await (
            self._tapped(call, line, asked)
            if isinstance(asked, Tapped)
            else (self._guessed if asked.guessed else self._typed)(call, line, asked)
        )
        if self.outdated_query:
            return None
        if isinstance(action, Answer):
            answer = await prompts.answered(club, request, action)
            if isinstance(answer, Reply):
                return answer
            action, call.request, self.instead = answer
        rights.admit(type(action), call.request)
        try:
            async with undoing.making_way(club, call.request, self.instead):
                reply = await self._handle(call, action)
        except UserError as error:
            if line.doubt and not isinstance(error, StorageError):
                raise line.doubt from error
            raise
        return await self._completed(call, line, reply)

    async def _typed(self, call: Call, line: Line, asked: Typed) -> Action:
        command, usual = asked.command, self.commands.actions[asked.command.name]
        self.outdated_query = call.request.missed and usual.__name__ in self.features.queries
        rights.admit(usual, call.request)
        if asked.number:
            call.request = line.request = replace(call.request, number=asked.number)
        if call.request.edited:
            await self._recall(call, line, reporting=usual in self.features.reports)
        self.example = next(iter(command.examples), None)
        if command.text and command.text.required and not line.text:
            raise UserError(_(command.summary))
        action = command.read(line) if line.is_quick else await asyncio.to_thread(command.read, line)
        self.example = None
        self.outdated_query = call.request.missed and type(action).__name__ in self.features.queries
        return action

    async def _guessed(self, call: Call, line: Line, asked: Typed) -> Action:
        name = asked.command.name
        meant = _("Did you mean {command}?").format(command=f"!{name}")
        try:
            action = await self._typed(call, line, asked)
        except Question as question:
            raise Question(f"{meant} {question}", question.options) from None
        except UserError as error:
            error.args = (f"{meant} {error}",)
            raise
        if isinstance(action, self.commands.actions["help"]):
            return action
        raise Question(meant, [Option(f"!{name} {line.text}".strip(), action)])

    async def _recall(self, call: Call, line: Line, *, reporting: bool) -> None:
        """Finds what an edited message did before. A report keeps its games; anything else is taken back first."""
        club, source = call.club, call.request.source
        assert source
        async with club.database.reading() as db:
            done = await journal.of_source(db, source)
            line.earlier = await games.of_message(db, club.id, source)
        if any(other != club.id for other, _made in done):
            raise UserError(
                _(
                    "That message belongs to the club that this channel used before. Correct it there with !edit."
                )
            )
        self.standing = self.features.still_counts(club.record, line.earlier)
        if line.earlier and not reporting:
            raise UserError(_("That message was a report, so I have not run it as another command."))
        if done and not line.earlier and done[-1][1].kind != "claim":
            self.instead = done[-1][1].id

    async def _tapped(self, call: Call, line: Line, asked: Tapped) -> Action:
        address, club = asked.address, call.club
        if address.club not in (0, club.id):
            raise UserError(_("That button is from a club that this channel no longer uses."))
        if address.basis not in (0, club.record.club.revision):
            async with club.database.reading() as db:
                if not await journal.get(db, club.id, address.basis):
                    raise UserError(
                        _("That button is from before a backup was restored. Send the command again.")
                    )
        try:
            action = address.picked(asked.values)
        except ValueError:
            raise UserError(expired()) from None
        read = (self.commands.readers if asked.fields is None else self.commands.fillers).get(type(action))
        return await asyncio.to_thread(read, line, action) if read else action

    async def _handle(self, call: Call, action: Action) -> Reply | None:
        while True:
            try:
                return await self.commands.handlers[type(action)](call, action)
            except Outdated as error:
                raise Question(str(error), [Option(_("Go ahead"), action)]) from None
            except Stale:
                await call.club.reach(call.record.club.revision + 1)

    async def _completed(self, call: Call, line: Line, reply: Reply | None) -> Reply | None:
        """Advances the club after a change, and adds its Undo button and whatever the reader left to ask or offer."""
        club, request = call.club, call.request
        if request.made:
            for cog in self.performer.cogs:
                await self._unasked(cog.advance_after(call))
            reply = reply and self.features.with_undo(reply, request.made[-1])
        elif request.answers:
            with suppress(StorageError):  # the reply is worth more than this tidying
                await prompts.close(club, request)
        if reply and line.others:
            reply = replace(reply, buttons=[*reply.buttons, *await prompts.offer(club, request, line.others)])
        if line.doubt:
            asked = await prompts.pose(club, request, line.doubt)
            if reply:
                await self.origin.send(reply, club)
            return replace(asked, private=isinstance(self.asked, Tapped))
        return reply

    async def _unasked(self, advancing: Awaitable[None]) -> None:
        """Awaits a change that nobody asked for. If it fails the command is still answered, and the timer tries again."""
        try:
            await advancing
        except Exception as error:
            logger.warning("Could not advance a club in server %d: %r", self.origin.server, error)

    def _failure(self, text: str) -> Reply:
        if self.call and self.call.request.made:
            text = _(
                "That was saved, but something then went wrong on my side. The host's log has the details."
            )
        return Reply(text, refusal=True)

    def _refusal(self, error: UserError) -> Reply:
        asked, steps = self.asked, list(error.steps) if isinstance(error, Blocked) else []
        example = error.example or (None if steps or isinstance(error, rights.NotAllowed) else self.example)
        if isinstance(asked, Typed):
            if example == f"!{asked.command.name} {asked.text}".strip():
                example = None
            picker = self.features.pickers.get(self.commands.actions[asked.command.name])
            if picker and self.example and not self.standing:
                steps.append(replace(picker, label=_(picker.label)))
        hint = markup.small(_("For example: `{example}`").format(example=_(example))) if example else None
        standing = self.standing or Reply("")
        buttons = [*standing.buttons, *(Button(step.label, step.action) for step in steps)]
        return Reply(markup.lines(markup.escape(str(error)), hint, standing.text), buttons, refusal=True)


def expired() -> str:
    return _("That button has expired. Send the command again.")
