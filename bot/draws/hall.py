"""Who waits, why a court waits, and who goes on: pure functions of the hall as it is now."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import median_high
from typing import Literal

import numpy as np

from bot.draws import rota, turns
from bot.draws.costs import EQUALS, ROUNDS, Evidence, refills
from bot.draws.draw import cheapest_first, draw
from bot.draws.lineup import Lineup, Profiles, last_games
from bot.draws.turns import Peg as Peg
from bot.draws.wishes import PairWish, Wishes

# few: too few are waiting for a game.
# mixing: there is little or no choice but the four who just came off, so the court waits for the next result.
# turns: those waiting have had more games than someone on court, so the court waits for the next result.
# rounds: whole rounds are drawn only when someone asks.
Held = Literal["few", "mixing", "turns", "rounds"]

# With so many games in play the next result is about two minutes away, which a better draw is worth.
BUSY_HALL = 5
# With fewer waiting, a game that was named in advance would keep the same fours together all night.
LONG_QUEUE = 6
MOST_SHARED = 3  # games in a row on one court, before it waits so that two players are parted


@dataclass(frozen=True)
class Hall:
    pegs: Mapping[int, Peg]  # everyone present, on court or waiting, as they checked in
    history: Sequence[Lineup]  # tonight's games as drawn, those in play included
    playing: Sequence[Lineup]
    now: float
    rounds: bool = False  # whole rounds, instead of refilling each court as it comes free
    wishes: Wishes = field(default_factory=Wishes)
    rejected: Sequence[Lineup] = ()  # redrawn since the last result
    reserved: frozenset[int] = frozenset()  # present, but sitting out or kept for another game
    seed: int = 0
    named: Lineup | None = None  # the next game, which takes the first free court
    spare_court: bool = False  # one may be had before any game ends, so whoever is drawn may go on at once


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
    """Those waiting behind the next game, in order. The first plays in the next draw."""
    return turns.in_order(_waiting(hall))


def holds(hall: Hall, courts: int) -> Held | None:
    """Why so many free courts would not be filled unasked. The clock alone never changes the answer."""
    if hall.named and courts:
        return None
    if not turns.seats(len(_waiting(hall)), courts, hall.wishes.singles):
        return "few"
    if hall.rounds:
        return "rounds"
    if _waits_to_mix(hall) or _keeps_two_together(hall):
        return "mixing"
    seats = turns.seats(len(_not_ahead(hall)), courts, hall.wishes.singles)
    return None if seats and not _leaves_someone_behind(hall, seats) else "turns"


def fill(hall: Hall, courts: int, profiles: Profiles, *, asked: bool) -> Draw:
    """Line-ups for up to so many free courts, the named game first. Asking overrides every hold but "few"."""
    if hall.named and courts:
        others = fill(replace(begun(hall, [hall.named]), spare_court=True), courts - 1, profiles, asked=asked)
        return Draw((hall.named, *others.lineups), others.unkept)
    held = holds(hall, courts)
    if held == "few" or (held and not asked):
        return Draw(held=held)
    seats = turns.seats(len(_waiting(hall) if asked else _not_ahead(hall)), courts, hall.wishes.singles)
    lineups = _lineups(hall, seats, profiles)
    return Draw(tuple(lineups), hall.wishes.among(hall.pegs).broken_by(lineups, profiles.tags))


def needs_naming(hall: Hall, free: int) -> bool:
    """Whether the next game is due to be drawn in advance, with so many courts standing empty."""
    return not (hall.named or hall.rounds or free) and len(_waiting(hall)) >= LONG_QUEUE


def next_game(hall: Hall, free: int, profiles: Profiles) -> Lineup | None:
    """The game that is named already, or a new one if the queue is long enough."""
    return _lineups(hall, 4, profiles)[0] if needs_naming(hall, free) else hall.named


def next_game_again(hall: Hall, profiles: Profiles) -> Lineup | None:
    """A game in place of the named one, even if the queue has since grown short."""
    hall = replace(hall, named=None)
    return _lineups(hall, 4, profiles)[0] if len(_waiting(hall)) >= 4 else None


def stand_in(hall: Hall, game: Lineup, leaver: int, tags: Mapping[int, str]) -> Lineup | None:
    """The game with the leaver's place taken by the first in the queue who breaks the fewest wishes.

    That is one of the named game only if nobody else waits, or if it keeps a pair's wish.
    """
    wishes = hall.wishes.among(hall.pegs)
    behind = queue(hall)

    def harm(player: int) -> tuple[int, bool, int]:
        broken = wishes.broken_by([game.swapped(leaver, player)], tags)
        return sum(wish in wishes.pairs for wish in broken), player not in behind, len(broken)

    waiting = [player for player in queue(replace(hall, named=None)) if player not in game.players]
    return game.swapped(leaver, min(waiting, key=harm)) if waiting else None


def begun(hall: Hall, games: Sequence[Lineup]) -> Hall:
    """The hall once those games have gone on."""
    if not games:
        return hall
    pegs = _sat_out(hall) | {
        p: Peg(hall.pegs[p].turns + 1, hall.pegs[p].since, hall.pegs[p].run + 1)
        for game in games
        for p in game.players
        if p in hall.pegs
    }
    named = None if hall.named in games else hall.named
    return replace(
        hall, pegs=pegs, history=(*hall.history, *games), playing=(*hall.playing, *games), named=named
    )


def ended(hall: Hall, game: Lineup, now: float) -> Hall:
    """The hall once that game has come off."""
    pegs = {p: replace(peg, since=now) if p in game.players else peg for p, peg in _sat_out(hall).items()}
    return replace(hall, pegs=pegs, playing=tuple(g for g in hall.playing if g != game), now=now)


def _sat_out(hall: Hall) -> dict[int, Peg]:
    on_court = _on_court(hall)
    return {p: replace(peg, run=0) if peg.run and p not in on_court else peg for p, peg in hall.pegs.items()}


def _lineups(hall: Hall, seats: int, profiles: Profiles) -> list[Lineup]:
    wishes, waiting = hall.wishes.among(hall.pegs), _waiting(hall)
    weights = ROUNDS if hall.rounds else refills(len(waiting) - seats)
    weights = replace(weights, range=EQUALS, same_four=0) if wishes.equals else weights
    evidence = Evidence(list(hall.pegs), profiles, hall.history, wishes, hall.rejected, weights)
    rng = np.random.default_rng([abs(hall.seed), len(hall.history), len(hall.rejected)])
    if hall.rounds:
        return draw(turns.strict(waiting, seats), evidence, rng)
    if seats == 4 and len(hall.pegs) <= rota.MOST_PLAYERS and wishes == Wishes(singles=wishes.singles):
        return [rota.rota(waiting, hall.history, cheapest_first(list(rota.allowed(waiting)), evidence))]
    pool = _pool(hall, seats)
    if hall.spare_court or len(waiting) < LONG_QUEUE or any(peg.run for peg in waiting.values()):
        pool = turns.waiters_first(pool, waiting, hall.now)
    return draw(pool, evidence, rng)


def _pool(hall: Hall, seats: int) -> turns.Pool:
    waiting = _waiting(hall)
    fewest = min(hall.pegs[p].turns for p in (*waiting, *_on_court(hall)))
    return turns.priced(waiting, seats, fewest, hall.now)


def _on_court(hall: Hall) -> set[int]:
    """The players in a game, without those who have left: nobody waits for them."""
    return {p for game in hall.playing for p in game.players if p in hall.pegs}


def _waiting(hall: Hall) -> dict[int, Peg]:
    """The players who can be drawn. Between whole rounds everyone has a rest, so nobody is on a run."""
    away = {*hall.reserved, *_on_court(hall), *(hall.named.players if hall.named else ())}
    return {p: replace(peg, run=0) if hall.rounds else peg for p, peg in hall.pegs.items() if p not in away}


def _not_ahead(hall: Hall) -> list[int]:
    """Those waiting whom another game would not put too far ahead of someone on court."""
    waiting, on_court = _waiting(hall), _on_court(hall)
    if not on_court:
        return list(waiting)
    # With one to spare, running ahead buys no choice, and the same five would keep a court to themselves.
    lead = turns.MOST_AHEAD if len(waiting) > 5 else 1
    limit = min(hall.pegs[p].turns for p in on_court) + lead
    return [p for p in waiting if hall.pegs[p].turns < limit]


def _leaves_someone_behind(hall: Hall, seats: int) -> bool:
    """Whether a draw could put someone too far ahead of a player who is on court, or is due a rest."""
    if not (on_court := _on_court(hall)):
        return False
    pool = _pool(hall, seats).players
    fewest = min(hall.pegs[p].turns for p in (*on_court, *_waiting(hall)) if p not in pool)
    return max(hall.pegs[p].turns for p in pool) >= fewest + turns.MOST_AHEAD


def _keeps_two_together(hall: Hall) -> bool:
    """Whether turns leave no choice but two who keep sharing a court. With two to spare, that would last all night."""
    if not _on_court(hall) or len(_waiting(hall)) != 6 or len(four := _pool(hall, 4).players) > 4:
        return False
    wished = {p for wish in hall.wishes.pairs if wish.kind == "together" for p in wish.players}
    lately = [
        tuple(i for i, game in enumerate(hall.history) if p in game.players)[-MOST_SHARED:]
        for p in four
        if p not in wished
    ]
    return any(len(games) == MOST_SHARED and lately.count(games) > 1 for games in lately)


def _waits_to_mix(hall: Hall) -> bool:
    waiting, last = _waiting(hall), last_games(hall.history)
    if len(waiting) >= 8 or not _on_court(hall):
        return False
    games = {i: hall.history[i].players for p, i in last.items() if p in waiting}
    whole = [len(game) for i, game in games.items() if all(p in waiting and last[p] == i for p in game)]
    return len(waiting) in whole or (4 in whole and len(hall.playing) >= BUSY_HALL)
