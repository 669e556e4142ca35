"""What can be done to players."""

from bot.club.action import Action
from bot.games.player import Status, Who


class ListPlayers(Action):
    tag: str | None = None
    page: int = 1


class SetStatus(Action):
    """Adds players or guests, brings them back, or retires them."""

    players: tuple[Who, ...]
    status: Status


class RemovePlayers(Action):
    players: tuple[Who, ...]


class Rename(Action):
    player: Who
    name: str


class Alias(Action):
    """Adds another name, or takes away one that they have."""

    player: Who
    name: str


class Link(Action):
    player: int
    member: int


class Unlink(Action):
    player: Who


class Merge(Action):
    gone: Who
    kept: Who


class SetLevel(Action):
    player: Who
    points: float = 0
    like: Who | None = None
    off: bool = False


class Grade(Action):
    """Shows the menus of grades, after putting `players` in this one."""

    grade: int = 2
    event: int | None = None  # only its entrants, before a draw with head starts
    players: tuple[int, ...] = ()


class PickLevel(Action):
    """Gives a newcomer another player's points or a grade. With neither, it offers the choice."""

    player: int
    page: int = 0
    like: int | None = None
    grade: int | None = None


class Tag(Action):
    """Adds tags or, with `off`, removes them: all of them if none is named."""

    players: tuple[Who, ...]
    tags: tuple[str, ...]
    off: bool = False


class Forget(Action):
    """Erases an account, a player's name, or both."""

    member: int | None = None
    player: int | None = None
    sure: bool = False
