"""What can be done to games."""

from datetime import date

from bot.club.action import Action
from bot.games.game import Result
from bot.games.player import Who
from bot.games.score import Ending

Scores = tuple[tuple[int, int], ...]  # from the winners' side


class Report(Action):
    results: tuple[Result, ...]
    fixture: int | None = None  # known when it comes from a court
    second: bool = False  # it looks like a game that is in already, and is not
    matches: tuple[int, ...] | None = None  # those that it was said to be, once that was asked


class Won(Action):
    """A game on court, by one of its winners or by its court."""

    winners: tuple[Who, ...] = ()
    losers: tuple[Who, ...] = ()
    court: int | None = None
    scores: Scores = ()
    target: int | None = None
    ending: Ending = "finished"
    friendly: bool = False
    events: tuple[int, ...] = ()  # as in `Result`


class PickSides(Action):
    """A step of the picker: the sides so far, and what a menu has just added."""

    winners: tuple[int, ...] = ()
    losers: tuple[int, ...] = ()
    singles: bool = False
    page: int = 0
    picked: tuple[int, ...] = ()


class PickWinners(Action):
    """Asks who won a fixture, or another game between the four of a stored one."""

    fixture: int | None = None
    game: int | None = None


class PickScore(Action):
    winners: tuple[int, ...]
    losers: tuple[int, ...]
    fixture: int | None = None
    setting: bool = False
    skip: int = 0  # the closest scores, where the buttons cannot hold them all


class TypeScore(Action):
    winners: tuple[int, ...]
    losers: tuple[int, ...]
    fixture: int | None = None


class Beat(Action):
    """The sides are settled. What the scores mean is not."""

    winners: tuple[int, ...]
    losers: tuple[int, ...]
    fixture: int | None = None
    scores: Scores = ()
    target: int | None = None
    ending: Ending = "finished"
    friendly: bool = False


class Edit(Action):
    number: int
    result: Result
    matches: tuple[int, ...] | None = None  # as in `Report`
    second: bool = False  # its question has been answered


class MakeFriendly(Action):
    """Games that were taken for a competition's match, and were not."""

    numbers: tuple[int, ...]


class Restore(Action):
    numbers: tuple[int, ...]


class Confirm(Action):
    """Agrees to an opponent's report. With no numbers, lists what is waiting."""

    numbers: tuple[int, ...] = ()


class ShowGame(Action):
    number: int


class ListGames(Action):
    players: tuple[Who, ...] = ()
    day: date | None = None
    undone: bool = False
    page: int = 1
    until: date | None = None  # the last day, where `day` is the first
