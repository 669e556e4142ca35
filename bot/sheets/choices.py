"""What an organiser can tell the reader, and the doubts that make it ask."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.i18n import N_

UNUSED, EVERY_SHEET = "skip", "*"
# What a column can hold, by the word that `--columns` takes.
ROLES = {
    UNUSED: N_("Not used"),
    "date": N_("Date"),
    "time": N_("Time of day"),
    "a": N_("Side A"),
    "b": N_("Side B"),
    "sides": N_("Both sides"),
    "winners": N_("Winners"),
    "losers": N_("Losers"),
    "score": N_("Score"),
    "score-a": N_("Score of side A"),
    "score-b": N_("Score of side B"),
    "score-winners": N_("Winners’ score"),
    "score-losers": N_("Losers’ score"),
    "score-own": N_("Score of the player in the header"),
    "won": N_("Who won"),
    "lost": N_("Who lost"),
    "forfeit": N_("Not played out"),
    "name": N_("Member’s name"),
    "sex": N_("Male or female"),
    "level": N_("Level in points"),
    "grade": N_("Grade: A or 1 is best"),
    "rating": N_("Rating: highest is best"),
    "tags": N_("Tags"),
}


@dataclass(frozen=True)
class Choices:
    """What an organiser has said about a file. None leaves a matter to the reader."""

    sheet: str | None = None  # a table's `key`, or EVERY_SHEET
    columns: tuple[str, ...] | None = None  # the roles of the main table's columns
    length: int | None = None  # 0 takes only the winners from the scores
    day_first: bool | None = None
    encoding: str | None = None
    pairs: bool | None = None  # whether what reads as one name is two partners
    repeats: bool | None = None  # whether rows that repeat others are games of their own
    apart: tuple[str, ...] = ()  # names that are new players, however like the club's they are
    afresh: bool = False  # what the club settled for an earlier file does not count
    unmended: tuple[int, ...] | None = None  # games that stay as they are: a row like theirs is a new game
    starts: bool | None = None  # whether the columns of handicaps are head starts


@dataclass(frozen=True)
class Doubt:
    """Each answer changes some `Choices`. With none, the reading is accepted as it is, or `choice` is changed."""

    text: str
    answers: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    choice: str | None = "columns"
