"""What can be asked about the games, and done to seasons."""

from datetime import date
from typing import Literal

from bot.club.action import Action
from bot.games.player import Who

Side = tuple[Who, ...]


class ShowTable(Action):
    """Shows a table: by default, the club's official one."""

    page: int = 1
    season: int | None = None  # 0 for the games before the first
    everyone: bool = False
    kind: Literal["singles", "doubles"] | None = None
    method: str | None = None
    tag: str | None = None
    month: date | None = None  # its first day
    around: Who | None = None  # only that player's part
    since: date | None = None  # with `until`, the first and last day of the games that count
    until: date | None = None

    @property
    def by_date(self) -> bool:
        return bool(self.month or self.since)


class MyPlace(Action):
    """The presser's part of the table."""


class MyPoints(Action):
    """The presser's profile."""


class ReportSeason(Action):
    season: int | None = None


class ListSeasons(Action):
    page: int = 1


class StartSeason(Action):
    name: str
    day: date | None = None


class RemoveSeason(Action):
    season: int


class Predict(Action):
    a: Side
    b: Side
    target: int | None = None


class Handicap(Action):
    a: Side
    b: Side
    target: int | None = None


class Pair(Action):
    """Splits players into games. A new name is a stranger for this draw, and is not added to the club."""

    players: tuple[Who, ...]
    style: Literal["any", "mixed", "level"] = "any"


class ShowPlayer(Action):
    player: Who


class Why(Action):
    player: Who


class Chart(Action):
    players: tuple[Who, ...]


class HeadToHead(Action):
    players: tuple[Who, ...]


class Chemistry(Action):
    player: Who | None = None


class Compare(Action):
    figures: bool = False


class Evaluate(Action):
    method: str | None = None
    figures: bool = False


class ShowWeek(Action):
    pass
