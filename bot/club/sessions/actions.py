"""What can be asked of sessions and their sign-ups."""

from datetime import date, time

from bot.club.action import Action
from bot.club.record.options import Options
from bot.games.player import Who


class Schedule(Action):
    """What is None stays as it is, and 0 places is no limit. With nothing but weekdays, it drops those nights."""

    weekdays: tuple[int, ...]
    at: time | None = None
    options: Options = Options()
    places: int | None = None


class ShowSchedule(Action):
    pass


class PlanNight(Action):
    """What is None stays as it is, and 0 places is no limit."""

    day: date
    at: time | None = None
    options: Options = Options()
    places: int | None = None


class CallOff(Action):
    day: date | None = None
    at: time | None = None


class SignUp(Action):
    event: int
    players: tuple[Who, ...]
    coming: bool = True
    guests: bool = False


class TapSignUp(Action):
    """The sender, who may still have to say which player they are."""

    event: int
    coming: bool = True


class TypeGuest(Action):
    event: int
