"""What someone asks of a club, however they asked it: by a typed line, a slash command, a button or a form."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import dataclass_transform

from bot.errors import UserError

ACTIONS: dict[str, type[Action]] = {}


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Action:
    """Something asked for. Buttons hold a subclass's name and its fields in order, so add fields at the end."""

    def __init_subclass__(cls) -> None:
        ACTIONS[cls.__name__] = dataclass(frozen=True)(cls)


@dataclass(frozen=True)
class Option:
    label: str
    action: Action


class Question(Exception):
    """Stops an action before it has stored anything. Each answer is a whole action, the likeliest first."""

    def __init__(self, text: str, options: Sequence[Option]) -> None:
        super().__init__(text)
        self.options = options


class Outdated(UserError):
    """What a button would change has changed since it was posted. The message says how, so that it can be offered again."""


class Blocked(UserError):
    """A refusal whose next step is an action, and so can be a button."""

    def __init__(self, message: str, *steps: Option, example: str | None = None) -> None:
        super().__init__(message, example)
        self.steps = steps


class Answer(Action):
    """One of the actions that wait in a prompt, or another page of them. A `choice` of -1 cancels."""

    prompt: int
    choice: int | None = None
    page: int = 0


class Withdraw(Action):
    """Undoes games by their numbers: the way out that the rulebook offers."""

    numbers: tuple[int, ...]
