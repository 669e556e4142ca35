"""What can be asked of sessions, the register and league teams."""

from dataclasses import dataclass
from datetime import date, time
from typing import Literal

from bot.club.action import Action
from bot.club.record.options import Options
from bot.draws.team import Shape
from bot.games.player import Who

NEW = -1  # in place of a session's id: one more beside those of that day


@dataclass(frozen=True)
class Details:
    """None leaves a detail as it is. An empty one drops it."""

    name: str | None = None
    until: time | None = None
    venue: str | None = None
    tag: str | None = None
    opponent: str | None = None
    captain: int | None = None  # an account
    pairs: int | None = None
    casual: bool = False
    endless: bool = False  # drops its end


class Schedule(Action):
    """What is None stays as it is, and 0 places is no limit."""

    weekdays: tuple[int, ...]
    at: time | None = None
    options: Options = Options()
    places: int | None = None
    details: Details = Details()
    series: int | None = None
    waits: tuple[int, ...] = ()  # the entries that lose their places to a lower limit


class DropSchedule(Action):
    """Drops the regular nights that fit. With nothing named, that is all."""

    weekdays: tuple[int, ...] = ()
    series: int | None = None
    at: time | None = None
    name: str | None = None


class ShowSchedule(Action):
    pass


class ShowSeries(Action):
    which: tuple[int, int] = (0, 0)  # its weekday and id


class ShowSessions(Action):
    pass


class ShowSession(Action):
    """A session by its event, or a regular night's date, which may have no event yet."""

    event: int = 0
    series: int | None = None
    day: date | None = None


class PlanNight(Action):
    """What is None stays as it is, and 0 places is no limit."""

    day: date
    at: time | None = None
    options: Options = Options()
    places: int | None = None
    details: Details = Details()
    event: int | None = None
    series: int | None = None
    waits: tuple[int, ...] = ()


class TypePlan(Action):
    """The form for a new session, for one on a `day`, or for a `weekday`'s series."""

    day: date | None = None
    event: int | None = None
    series: int | None = None
    weekday: int | None = None


class CallOff(Action):
    day: date | None = None
    at: time | None = None
    event: int | None = None
    series: int | None = None
    name: str | None = None


class SignUp(Action):
    event: int
    players: tuple[Who, ...]
    coming: bool = True
    guests: bool = False
    with_guests: bool | None = None  # whether those whom they were bringing drop out too


class TapSignUp(Action):
    """The sender, who may still have to say which player they are."""

    event: int
    coming: bool = True


class TypeGuest(Action):
    event: int


class Holiday(Action):
    players: tuple[Who, ...]
    until: date
    with_guests: bool | None = None


class MoveUp(Action):
    event: int
    players: tuple[int, ...] = ()


class ShutSignUp(Action):
    event: int
    shut: bool = True


class ShowAttendance(Action):
    """For some `days`, or else a season, which is the current one unless it is named."""

    view: Literal["all", "lapsed", "guests", "file"] = "all"
    page: int = 1
    season: int | None = None
    days: tuple[date, date] | None = None
    tag: str | None = None


class TickPaid(Action):
    """The menus for guests' visits, of one night or of all, and the entries that one has just picked."""

    event: int | None = None
    paid: tuple[int, ...] = ()
    owed: tuple[int, ...] = ()


class PickTeam(Action):
    """From a match's available players, or else from a tag or a list."""

    event: int | None = None
    shape: Shape = "any"
    pairs: int | None = None
    mixed: bool = False
    keep: tuple[tuple[Who, Who], ...] = ()
    tag: str | None = None
    players: tuple[Who, ...] = ()


class EditTeam(Action):
    """A team that is not posted yet, pair after pair, in which `one` is to change places with `other`."""

    event: int
    team: tuple[int, ...]
    one: int | None = None
    other: int | None = None


class PostTeam(Action):
    event: int
    team: tuple[int, ...]


class TypeMatchScore(Action):
    event: int


class ScoreMatch(Action):
    event: int
    score: tuple[int, int]


class ListTeamMatches(Action):
    tag: str | None = None
    page: int = 1
