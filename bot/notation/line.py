"""What a member typed after a command, with all that it takes to read it."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache, cached_property, partial
from typing import Protocol
from weakref import WeakKeyDictionary

from bot.club.action import Action, Option, Question
from bot.club.record import Record
from bot.club.record.roster import Roster
from bot.club.request import Request
from bot.club.results import fixtures
from bot.club.results.terms import format_now, lengths_on
from bot.club.roster.listing import last_places
from bot.errors import UserError
from bot.i18n import _
from bot.notation import terms
from bot.notation.names.context import Context
from bot.notation.names.directory import Directory
from bot.notation.names.vocabulary import is_remark
from bot.notation.readings import Readings
from bot.storage.games import StoredGame

MENTION = re.compile(r"<@!?(\d+)>")

_QUICK_LENGTH = 120
_directories: WeakKeyDictionary[Roster, Directory] = WeakKeyDictionary()


class Server(Protocol):
    """The little that commands need to know of the Discord server."""

    def role_named(self, text: str) -> int | None: ...
    def channel_named(self, name: str) -> int | None: ...
    def may_post(self, channel: int) -> bool: ...


@dataclass
class Line:
    text: str
    record: Record
    request: Request
    server: Server
    fields: Mapping[str, str] = field(default_factory=dict)  # further slash options, or a form's
    earlier: Sequence[StoredGame] = ()  # what this message reported before it was edited
    # A reader may leave these beside its action.
    others: Sequence[Option] = ()  # less likely readings, to be offered instead of it
    doubt: Question | None = None  # about the rest of the line, to be asked once the clear part is done

    @property
    def is_quick(self) -> bool:
        """Whether it may be read on the event loop."""
        return len(self.text) <= _QUICK_LENGTH and (self.record.roster in _directories or not self.text)

    @property
    def today(self) -> date:
        return self.record.settings.day_of(self.request.at)

    @cached_property
    def context(self) -> Context:
        record, request = self.record, self.request
        if (directory := _directories.get(record.roster)) is None:
            directory = _directories[record.roster] = Directory(record.roster.known.values())
        places = cache(partial(last_places, record))
        awaited = [fixture for _gathering, fixture in fixtures.awaiting(record, request)]
        return Context(
            directory=directory,
            today=self.today,
            format=self.earlier[0].game.score.format if self.earlier else format_now(record),
            sender=request.member or 0,
            sender_name=request.member_name,
            mentions=request.mentions,
            tonight=frozenset(record.tonight.entries) if record.tonight else frozenset(),
            on_court=[(fixture.a, fixture.b) for fixture in awaited],
            courts={fixture.court: fixture.players for fixture in awaited if fixture.court},
            lineups=fixtures.lineups(record, request, self.earlier),
            activity=lambda player: float(places()[player]),
            lengths=partial(lengths_on, record),
        )

    def pick[T](self, readings: Readings[T], make: Callable[[T], Action]) -> Action:
        """The action of the one sensible reading. Where there are more, it asks."""
        options = [Option(reading.label, make(reading.value)) for reading in readings.options]
        if readings.question:
            raise Question(readings.question, options)
        self.others = options[1:]
        return options[0].action

    def pick_among[K, T](
        self, question: str, among: Mapping[K, str], readings: Readings[T], make: Callable[[K, T], Action]
    ) -> Action:
        """As `pick`, for one of several events, by label. One question settles both the event and the names."""
        if len(among) == 1:
            return self.pick(readings, partial(make, next(iter(among))))
        options = [
            Option(f"{label}: {reading.label}" if readings.question else label, make(key, reading.value))
            for reading in readings.options[: None if readings.question else 1]
            for key, label in among.items()
        ]
        raise Question(" ".join(filter(None, (question, readings.question))), options)

    def only_remarks(self) -> None:
        """Refuses a text that no reader will use, unless it is an ordinary remark."""
        words = terms.words_in(self.text)
        chat = any(map(is_remark, words)) and not (terms.known_in(self.text) or re.search(r"\d", self.text))
        if not chat or any(map(self.context.directory.knows, words)):
            terms.refuse_rest(self.text)

    def mentioned(self) -> tuple[Line, int | None]:
        """Takes the first mention out, from the text or from a slash command's `member`."""
        if not (found := MENTION.search(f"{self.fields.get('member', '')} {self.text}")):
            return self, None
        member = int(found[1][:20])
        if member not in self.request.mentions and member not in self.record.roster.by_member:
            raise UserError(_("That mention is not a member of this server."))
        return replace(self, text=self.text.replace(found[0], "", 1).strip()), member


def wordless(action: Action) -> Callable[[Line], Action]:
    """The reader of a command that takes no words."""

    def read(line: Line) -> Action:
        line.only_remarks()
        return action

    return read


def split_page(text: str) -> tuple[str, int]:
    """Takes `page 2` out of a command's text."""
    match = re.search(r"(?i)(?:^|\s)page ?(\d{1,6})\b", text)
    return ((text[: match.start()] + text[match.end() :]).strip(), int(match[1])) if match else (text, 1)
