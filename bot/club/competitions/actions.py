"""What can be done in a competition."""

from typing import Literal

from bot.club.action import Action
from bot.club.record.rules import RuleChanges
from bot.games.player import Who
from bot.storage.rows import Contest


class NewEvent(Action):
    kind: Contest | None = None  # from a menu, where a whole `Rules` would not fit
    rules: RuleChanges = RuleChanges()


class SetRules(Action):
    event: int
    rules: RuleChanges
    menus: bool = False  # it came from them, and they stay open
    sure: bool = False  # that it is worth a new draw


class OpenRules(Action):
    event: int


class PickRule(Action):
    """A choice in one of those menus, in the words that could have been typed."""

    event: int
    words: str = ""


class TypeEventName(Action):
    event: int


class ShowEvent(Action):
    """With no `event`, whatever is on. With no `page`, the one that matters most to the sender."""

    event: int | None = None
    page: int | None = None
    private: bool = False


class ListMatches(Action):
    event: int
    page: int = 1
    player: Who | None = None  # only theirs


class ListHonours(Action):
    page: int = 1


class Enter(Action):
    event: int
    sides: tuple[tuple[Who, ...], ...]


class TapEnter(Action):
    """The sender, who may still have to say which player they are."""

    event: int
    out: bool = False
    partner: int | None = None


class PickPartner(Action):
    event: int
    page: int = 0


class Leave(Action):
    event: int
    players: tuple[Who, ...]
    sure: bool = False


class Substitute(Action):
    event: int
    new: Who
    old: Who


class DrawEvent(Action):
    event: int
    rules: RuleChanges = RuleChanges()
    anyway: bool = False  # a period of boxes that has results, after a correction to the one before it


class DrawUngraded(Action):
    """Draws with head starts, although some entrants have no games and no level."""

    event: int


class SwapEntries(Action):
    event: int
    one: Who
    other: Who


class PutOff(Action):
    """Takes a match off its court, to be played after the others."""

    fixture: int


class Rule(Action):
    """On the matches that were played by the wrong sides: they stand, or are to be played again."""

    event: int
    fixtures: tuple[int, ...]
    stand: bool


class Decide(Action):
    """Awards a match, or a tie in a table, to the first of the players. Without `award`, neither side came."""

    event: int
    players: tuple[Who, ...]
    award: bool
    fixture: int | None = None
    sure: bool = False  # that its result is to be set aside


class NeitherCame(Action):
    event: int
    players: tuple[Who, ...]
    fixture: int | None = None


class PartLevel(Action):
    event: int
    level: tuple[int, ...]  # seeds
    how: Literal["play-off", "named", "lot"]
    first: int | None = None


class ListHandicaps(Action):
    event: int


class SetHandicap(Action):
    event: int
    players: tuple[Who, ...]  # of one entry
    handicap: int


class EndEvent(Action):
    event: int
    sure: bool = False


class CancelEvent(Action):
    event: int
