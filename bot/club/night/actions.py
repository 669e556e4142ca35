"""What can be done on a club night. `event` is the night that a button was made for."""

from typing import Literal

from bot.club.action import Action
from bot.club.record.options import Options
from bot.games.player import Who


class StartNight(Action):
    options: Options = Options()


class SetOptions(Action):
    options: Options


class ShowBoard(Action):
    pass


class HandOver(Action):
    member: int


class CheckIn(Action):
    players: tuple[Who, ...]
    guests: bool = False
    event: int | None = None


class CheckOut(Action):
    players: tuple[Who, ...]
    event: int | None = None


class TapIn(Action):
    """The sender, who may still have to say which player they are."""

    event: int | None = None
    out: bool = False


class OpenDesk(Action):
    """The menus for checking others in and out, and what one of them has just picked."""

    event: int | None = None
    page: int = 0
    arrived: tuple[int, ...] = ()
    left: tuple[int, ...] = ()


class TypeNames(Action):
    event: int
    guests: bool = False


class SetMentions(Action):
    on: bool


class FillCourts(Action):
    event: int | None = None


class Redraw(Action):
    """One game, by its fixture or its court, or all."""

    fixture: int | None = None
    court: int | None = None


class Done(Action):
    """Ends a game with no result."""

    fixture: int | None = None
    court: int | None = None


class ChooseGame(Action):
    court: int
    a: tuple[Who, ...]
    b: tuple[Who, ...]


class PutOnNow(Action):
    """A chosen game takes the place of the one on its court."""

    fixture: int
    instead: int


class Swap(Action):
    one: Who
    other: Who


class MakeWish(Action):
    bond: Literal["together", "apart"]
    one: Who
    other: Who


class DropWishes(Action):
    """Those of the named players, or all."""

    players: tuple[Who, ...] = ()


class EndNight(Action):
    event: int | None = None
    now: bool = False  # without waiting for the games in play


class SitOut(Action):
    players: tuple[Who, ...]
    event: int | None = None


class TapSitOut(Action):
    event: int


class ReplacePlayer(Action):
    fixture: int
    player: int


class DropGame(Action):
    """Drops a chosen game that is still waiting."""

    fixture: int


class SetCourts(Action):
    courts: tuple[int, ...]
    open: bool


class ShowEvening(Action):
    """That player's evening, or the sender's."""

    event: int
    player: int | None = None


Task = Literal["swap", "replace", "rest", "together", "apart", "clear", "redraw"]


class ChangeGames(Action):
    """The desk's page of tasks. A task gathers players, or for a redraw fixtures, until it has enough."""

    event: int
    task: Task | None = None
    chosen: tuple[int, ...] = ()
    picked: tuple[int, ...] = ()


class SetUp(Action):
    """The desk's page of courts and options, and what has just been picked there."""

    event: int
    close: int | None = None
    open: int | None = None
    courts: tuple[int, ...] = ()
    options: Options | None = None
    end: bool = False
