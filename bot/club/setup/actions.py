"""What can be done to the club itself, and to its changes."""

from typing import Any

from bot.club.action import Action
from bot.sheets.choices import Choices


class Undo(Action):
    """The sender's latest change, or with `imported` the club's latest import."""

    imported: bool = False


class TakeBack(Action):
    change: int
    number: int = 0  # of the first game that it reported, which a restored backup reads from the button


class Redo(Action):
    change: int
    number: int = 0


class Answer(Action):
    """One of the actions that wait in a prompt, or another page of them. A `choice` of -1 cancels."""

    prompt: int
    choice: int | None = None
    page: int = 0


class ShowSettings(Action):
    unknown: bool = False  # a setting was named that does not exist


class Configure(Action):
    name: str
    value: Any  # as JSON holds it


class ShowClub(Action):
    pass


class FoundClub(Action):
    pass


class DeleteClub(Action):
    revision: int | None = None  # of the export that was given first


class Import(Action):
    upload: int | None = None  # None for the attached file
    choices: Choices = Choices()
    same: tuple[tuple[str, str], ...] | None = (
        None  # look-alike names to merge; None until the preview is seen
    )
    settled: int | None = None  # how many look-alikes have been asked about, one by one
    duplicates: bool | None = None  # whether to take games that are here from elsewhere
    # The one to show: "all", a field of `Choices` or a column's place. "club" accepts a whole club; "cancel" ends.
    menu: str | None = None


class Export(Action):
    whole: bool = False


class Help(Action):
    topic: str = ""
    as_command: bool = False  # it was typed as one, perhaps for another bot
