"""What can be done to the club itself."""

from typing import Any

from bot.club.action import Action


class ShowSettings(Action):
    unknown: bool = False  # a setting was named that does not exist


class Configure(Action):
    name: str
    value: Any  # as JSON holds it


class ShowClub(Action):
    pass


class FoundClub(Action):
    sure: bool = False  # in spite of what is going on in the channel


class DeleteClub(Action):
    revision: int | None = None  # of the export that was given first
