"""A club's player, and a reference to someone who may not be one yet."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

Status = Literal["regular", "guest", "retired", "forgotten"]


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    name: str
    aliases: tuple[str, ...] = ()
    member: int | None = None  # the Discord account
    claimed: int = 0  # the change in which that member claimed them; 0 if an organiser linked them
    status: Status = "regular"
    level: float = 0.0  # as a share of a game
    tags: tuple[str, ...] = ()  # in lower case
    added: bool = False  # in the club even without a game
    merged: int | None = None  # the player who turned out to be the same person
    quiet: bool = False  # wants no mention when they are on court
    away: date | None = None  # the last day of their holiday


@dataclass(frozen=True, slots=True)
class Who:
    """A known `player`, or a new one called `name`. With `member`, that account is to be linked to them."""

    player: int | None = None
    name: str | None = None
    member: int | None = None
