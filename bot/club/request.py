"""Who asks the club for something, and the questions that the club may ask back."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime

from bot.errors import UserError
from bot.i18n import _
from bot.storage.games import Report


class Question(Exception):
    """Stops a command before it has stored anything. The answer runs it again from the start."""

    def __init__(self, key: str, text: str, options: Mapping[str, str]) -> None:
        super().__init__(text)
        self.key, self.options = key, options


class AlreadyDone(Exception):
    """Discord delivered the same event again."""


@dataclass(frozen=True)
class Request:
    member: int
    member_name: str
    manager: bool  # has Manage Server
    organiser: bool  # has that, or the club's organiser role
    channel: int
    source: int  # the message or slash command
    at: datetime  # when it was first typed
    now: datetime  # later than `at` for an edit or an answer
    receipt: str  # unique to the event
    mentions: Mapping[int, str] = field(default_factory=dict)
    answers: Mapping[str, str] = field(default_factory=dict)

    def ask(self, key: str, text: str, options: Mapping[str, str]) -> str:
        """The chosen key of `options`, whose values are the buttons' labels."""
        if self.answers.get(key) not in options:
            raise Question(key, text, options)
        return self.answers[key]

    def need_organiser(self) -> None:
        if not self.organiser:
            raise UserError(
                _("Only an organiser can do that: someone with Manage Server or the organiser role.")
            )

    def signature(self, at: datetime) -> Report:
        return Report(self.source, int(at.timestamp()), self.channel, self.member, self.member_name)
