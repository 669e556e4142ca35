"""Taking a change back, and bringing it back."""

from bot.club.action import Action


class Undo(Action):
    """The sender's latest change, or with `imported` the club's latest import."""

    imported: bool = False


class TakeBack(Action):
    change: int
    number: int = 0  # of the first game that it reported, which a restored backup reads from the button


class Redo(Action):
    change: int
    number: int = 0
