"""Who waits, why a court waits, and who goes on: pure functions of the hall as it is now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median_high
from typing import Literal

from bot.draws.draw import draw, seats
from bot.draws.lineup import Lineup, Profiles
from bot.draws.wishes import Wish, Wishes

Held = Literal["few", "mixing", "turns", "rounds"]


@dataclass(frozen=True)
class Peg:
    turns: int  # games begun, plus a latecomer's credit
    since: float  # when the wait began, in seconds. Equal for those who came in, or came off, together


@dataclass(frozen=True)
class Hall:
    pegs: Mapping[int, Peg]  # everyone present, on court or waiting, as they checked in
    history: Sequence[Lineup]  # tonight's games as drawn, those in play included
    playing: Sequence[Lineup]
    now: float
    rounds: bool = False  # whole rounds, instead of refilling each court as it comes free
    wishes: Wishes = Wishes()
    rejected: Sequence[Lineup] = ()  # redrawn since the last result
    reserved: frozenset[int] = frozenset()  # present, but kept for a chosen game
    seed: int = 0


@dataclass(frozen=True)
class Draw:
    lineups: tuple[Lineup, ...] = ()
    unkept: tuple[Wish, ...] = ()
    held: Held | None = None


def ordinary_turns(own: int, others: Sequence[int]) -> int:
    """The turns that an arrival is treated as having had: like most people, so that nothing is owed."""
    if not others:
        return own
    return min(max(own, median_high(others)), min(others) + 1)


def queue(hall: Hall) -> list[int]:
    """Those waiting, in order. The first plays in the next draw."""
    away = hall.reserved.union(*(game.players for game in hall.playing))
    return sorted((p for p in hall.pegs if p not in away), key=lambda p: _due(hall, p))


def holds(hall: Hall, courts: int) -> Held | None:
    """Why so many free courts would not be filled unasked."""
    waiting = queue(hall)
    if not seats(len(waiting), courts, hall.wishes.singles):
        return "few"
    if hall.rounds:
        return "rounds"
    last = next((game for game in reversed(hall.history) if waiting[0] in game.players), None)
    return "mixing" if hall.playing and last and set(last.players) == set(waiting) else None


def fill(hall: Hall, courts: int, profiles: Profiles, *, asked: bool) -> Draw:
    """Line-ups for up to so many free courts. Asking overrides every hold but "few"."""
    held = holds(hall, courts)
    if held == "few" or (held and not asked):
        return Draw(held=held)
    waiting, present = queue(hall), list(hall.pegs)
    dues = [_due(hall, p) for p in waiting]
    places = [(p, dues.index(due) + (i > 0)) for i, (p, due) in enumerate(zip(waiting, dues, strict=True))]
    count, wishes = seats(len(waiting), courts, hall.wishes.singles), hall.wishes.among(present)
    seed = hall.seed, len(hall.history), len(hall.rejected)
    lineups = draw(places, count, present, profiles, hall.history, wishes, hall.rejected, seed)
    return Draw(tuple(lineups), wishes.broken_by(lineups, profiles.tags))


def _due(hall: Hall, player: int) -> tuple[int, float]:
    return hall.pegs[player].turns, hall.pegs[player].since
