"""What can be asked of spreadsheets."""

from bot.club.action import Action
from bot.sheets.choices import Choices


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
