"""Questions as buttons. The command waits in the database, and runs again with the answer."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from pydantic import TypeAdapter

from bot.club.club import Club
from bot.club.request import Question, Request
from bot.errors import UserError
from bot.i18n import _
from bot.replies.reply import Button, Reply
from bot.replies.text import escape
from bot.storage import inbox
from bot.storage.database import StorageError

ANSWER = "answer"


class Shown(Question):
    """A question that is more than a sentence."""

    def __init__(self, key: str, reply: Reply, options: Mapping[str, str]) -> None:
        super().__init__(key, reply.text, options)
        self.reply = reply


@dataclass(frozen=True)
class Waiting:
    command: str
    text: str
    request: Request
    key: str
    options: list[str]


_STORED = TypeAdapter(Waiting)


async def pose(club: Club, question: Question, waiting: Waiting, file: bytes | None) -> Reply:
    request = waiting.request
    async with club.database.writing() as db:
        await club.leave_receipt(db, request)
        stored = _STORED.dump_json(waiting).decode()
        id = await inbox.save_question(
            db, club.id, request.source, int(request.now.timestamp()), stored, file
        )
    labels = [*question.options.values(), _("Cancel")]
    buttons = [Button(label, f"{ANSWER} {id} {i}", replaces=True) for i, label in enumerate(labels)]
    return replace(
        question.reply if isinstance(question, Shown) else Reply(escape(str(question))), buttons=buttons
    )


async def answer(club: Club, press: Request, text: str) -> tuple[Waiting, bytes | None] | None:
    """The command to run again, or None if it was cancelled."""
    id, choice = map(int, text.split())
    async with club.database.reading() as db:
        found = await inbox.question(db, club.id, id)
    if found is None:
        raise UserError(_("That question is closed. Send the command again if you still need it."))
    waiting = _STORED.validate_json(found[0])
    asked = waiting.request
    if press.member != asked.member:
        raise UserError(_("That question is for {name}.").format(name=asked.member_name))
    # All of a question's buttons share one receipt, so only the first press counts.
    request = replace(
        asked,
        manager=press.manager,
        organiser=press.organiser,
        now=press.now,
        receipt=f"{ANSWER} {id} {asked.source}",
    )
    if choice >= len(waiting.options):
        async with club.database.writing() as db:
            await club.leave_receipt(db, request)
            await inbox.drop_question(db, request.source)
        return None
    request = replace(request, answers={**asked.answers, waiting.key: waiting.options[choice]})
    return replace(waiting, request=request), found[1]


async def close(club: Club, request: Request) -> None:
    """For a command that stored nothing. Its reply is worth more than this tidying."""
    if request.answers and request.receipt not in club.saved:
        with suppress(StorageError):
            async with club.database.writing() as db:
                await inbox.drop_question(db, request.source)
