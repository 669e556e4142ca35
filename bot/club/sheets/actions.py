"""What can be asked of spreadsheets."""

from typing import Literal

from bot.club.action import Action
from bot.sheets.choices import Choices

# The fields of `Choices` that have a menu.
Setting = Literal["sheet", "length", "day_first", "encoding", "apart", "unmended"]


class Import(Action):
    """Previews a file, or stores it once `same` is given. Version 0.2's buttons hold a sixth field: add none."""

    upload: int | None = None  # None for the attached file
    choices: Choices = Choices()
    same: tuple[tuple[str, str], ...] | None = None  # names in the file, and the players whom they stand for
    settled: int | None = None  # how many doubtful names have been asked about, one by one
    duplicates: bool | None = None  # whether to take games that are here from elsewhere


class ChangeReading(Action):
    """Shows the menus of a preview, or the one for a `column` or a `setting`."""

    of: Import
    column: int | None = None
    setting: Setting | None = None


class ImportClub(Action):
    upload: int


class CancelImport(Action):
    upload: int


class Export(Action):
    whole: bool = False
