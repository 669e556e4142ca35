"""Who waits, why a court waits, and who goes on: pure functions of the hall as it is now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import median_high
from typing import Literal

import numpy as np

from bot.draws import rota, turns
from bot.draws.costs import REFILLS, ROUNDS, Evidence
from bot.draws.draw import cheapest_first, draw
from bot.draws.lineup import Lineup, Profiles, last_games
from bot.draws.turns import Due
from bot.draws.wishes import PairWish, Wishes

# few: too few are waiting for a game.
# mixing: there is little or no choice but the four who just came off, so the court waits for the next result.
# turns: those waiting have had more games than someone on court, so the court waits for the next result.
# rounds: whole rounds are drawn only when someone asks.
Held = Literal["few", "mixing", "turns", "rounds"]

# With so many games in play the next result is about two minutes away, which a better draw is worth.
BUSY_HALL = 5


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
    wishes: Wishes = field(default_factory=Wishes)
    rejected: Sequence[Lineup] = ()  # redrawn since the last result
    reserved: frozenset[int] = frozenset()  # present, but kept for a chosen game
    seed: int = 0


@dataclass(frozen=True)
class Draw:
    lineups: tuple[Lineup, ...] = ()
    unkept: tuple[PairWish, ...] = ()
    held: Held | None = None


def ordinary_turns(own: int, others: Sequence[int]) -> int:
    """The turns that an arrival is treated as having had: like most people, so that nothing is owed."""
    if not others:
        return own
    return min(max(own, median_high(others)), min(others) + 1)


def queue(hall: Hall) -> list[int]:
    """Those waiting, in order. The first plays in the next draw."""
    return turns.in_order(_waiting(hall))


def holds(hall: Hall, courts: int) -> Held | None:
    """Why so many free courts would not be filled unasked. The clock alone never changes the answer."""
    if not turns.seats(len(_waiting(hall)), courts, hall.wishes.singles):
        return "few"
    if hall.rounds:
        return "rounds"
    if _waits_to_mix(hall):
        return "mixing"
    return None if turns.seats(len(_not_ahead(hall)), courts, hall.wishes.singles) else "turns"


def fill(hall: Hall, courts: int, profiles: Profiles, *, asked: bool) -> Draw:
    """Line-ups for up to so many free courts. Asking overrides every hold but "few"."""
    held = holds(hall, courts)
    if held == "few" or (held and not asked):
        return Draw(held=held)
    wishes = hall.wishes.among(hall.pegs)
    weights = ROUNDS if hall.rounds else REFILLS
    evidence = Evidence(list(hall.pegs), profiles, hall.history, wishes, hall.rejected, weights)
    dues = _waiting(hall)
    seats = turns.seats(len(dues if asked else _not_ahead(hall)), courts, wishes.singles)
    rng = np.random.default_rng([abs(hall.seed), len(hall.history), len(hall.rejected)])
    if hall.rounds:
        lineups = draw(turns.strict(dues, seats), evidence, rng)
    elif seats == 4 and len(hall.pegs) <= rota.MOST_PLAYERS and not wishes.pairs and wishes.style == "any":
        lineups = [rota.rota(dues, hall.history, cheapest_first(list(rota.allowed(dues)), evidence))]
    else:
        fewest = min(peg.turns for p, peg in hall.pegs.items() if p in dues or p in _on_court(hall))
        lineups = draw(turns.priced(dues, seats, fewest, hall.now), evidence, rng)
    return Draw(tuple(lineups), wishes.broken_by(lineups, profiles.tags))


def _on_court(hall: Hall) -> set[int]:
    """Not those who have left: nobody waits for them."""
    return {p for game in hall.playing for p in game.players if p in hall.pegs}


def _waiting(hall: Hall) -> dict[int, Due]:
    away = hall.reserved | _on_court(hall)
    return {p: (peg.turns, peg.since) for p, peg in hall.pegs.items() if p not in away}


def _not_ahead(hall: Hall) -> list[int]:
    """Those waiting whom another game would not put too far ahead of someone on court."""
    waiting, on_court = _waiting(hall), _on_court(hall)
    if not on_court:
        return list(waiting)
    # With one to spare, running ahead buys no choice, and the same five would keep a court to themselves.
    lead = turns.MOST_AHEAD if len(waiting) > 5 else 1
    limit = min(hall.pegs[p].turns for p in on_court) + lead
    return [p for p in waiting if hall.pegs[p].turns < limit]


def _waits_to_mix(hall: Hall) -> bool:
    waiting, last = _waiting(hall), last_games(hall.history)
    if len(waiting) >= 8 or not _on_court(hall):
        return False
    games = {i: hall.history[i].players for p, i in last.items() if p in waiting}
    whole = [len(game) for i, game in games.items() if all(p in waiting and last[p] == i for p in game)]
    return len(waiting) in whole or (4 in whole and len(hall.playing) >= BUSY_HALL)
