"""Actions that wait in the database behind buttons, so that a question outlives a restart."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from pydantic import TypeAdapter

from bot.client import addresses
from bot.club.action import Action, Answer, Option, Question
from bot.club.club import Club, leave_receipt
from bot.club.request import Request, stamp
from bot.errors import UserError
from bot.i18n import _
from bot.replies import questions
from bot.replies.reply import Button, Reply
from bot.storage import inbox


@dataclass(frozen=True)
class Prompt:
    text: str
    labels: list[str]
    actions: list[str]  # as `addresses.written`
    request: Request | None = None  # whose answer is awaited. Without one, whoever presses acts as themselves
    instead: int | None = None  # the change that an answer takes the place of


_STORED = TypeAdapter(Prompt)


async def _save(
    club: Club, text: str, options: Sequence[Option], request: Request, instead: int | None, *, awaited: bool
) -> int:
    actions = [addresses.written(option.action) for option in options]
    prompt = Prompt(text, [option.label for option in options], actions, replace(request, made=[]), instead)
    waiting, member = _STORED.dump_json(prompt).decode(), request.member if awaited else None
    async with club.database.writing() as db:
        await leave_receipt(db, request)
        # `!undo` asks whether a question or a change came last.
        now = max(stamp(request.at if request.missed else request.now), club.record.club.revision + 1)
        return await inbox.save_prompt(db, club.id, now, request.source, member, waiting)


async def pose(club: Club, request: Request, question: Question, instead: int | None = None) -> Reply:
    id = await _save(club, str(question), question.options, request, instead, awaited=True)
    return questions.asked(id, str(question), [option.label for option in question.options])


async def offer(club: Club, request: Request, others: Sequence[Option]) -> list[Button]:
    """Makes buttons for the other readings of a line that has been acted on."""
    instead = request.made[-1].id if request.made else None
    id = await _save(club, "", others, replace(request, receipt=None), instead, awaited=False)
    return [Button(option.label, Answer(id, i), replaces=True) for i, option in enumerate(others)]


async def shortened(club: Club, reply: Reply) -> Reply:
    """Stores each action that is too long for a button's id, and points the button at it."""
    long = [button.action for button in reply.buttons if not addresses.fits(button.action)]
    if not long:
        return reply
    waiting = _STORED.dump_json(Prompt("", [], list(map(addresses.written, long)))).decode()
    async with club.database.writing() as db:
        id = await inbox.save_prompt(db, club.id, stamp(datetime.now(UTC)), None, None, waiting)
    buttons = [
        replace(b, action=Answer(id, long.index(b.action))) if b.action in long else b for b in reply.buttons
    ]
    return replace(reply, buttons=buttons)


async def answered(club: Club, press: Request, answer: Answer) -> tuple[Action, Request, int | None] | Reply:
    """The chosen action, the request to run it under and the change that it replaces; or else the reply."""
    async with club.database.reading() as db:
        waiting = await inbox.prompt(db, club.id, answer.prompt)
    if waiting is None:
        raise UserError(_("That question is closed. Send the command again if you still need it."))
    prompt, request = _STORED.validate_json(waiting), press
    if asked := prompt.request:
        if press.member != asked.member:
            raise UserError(_("That question is for {name}.").format(name=asked.member_name))
        # All of a question's buttons share one receipt, so only the first press counts.
        request = replace(asked, receipt=f"answer {answer.prompt}", answers=True, missed=False)
        request = replace(
            request, now=press.now, seen=press.seen, manager=press.manager, organiser=press.organiser
        )
    if answer.choice is None:
        return questions.asked(answer.prompt, prompt.text, prompt.labels, answer.page)
    if not 0 <= answer.choice < len(prompt.actions):
        await close(club, request)
        return Reply(_("Cancelled. Nothing was changed."))
    return addresses.read(prompt.actions[answer.choice]), request, prompt.instead


async def close(club: Club, request: Request) -> None:
    """Drops a question whose answer stored nothing."""
    assert request.source
    async with club.database.writing() as db:
        await inbox.drop_prompts(db, request.source)
