"""Invented clubs whose true strength is known, played rally by rally."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import chain, islice, product

import numpy as np

from bot import limits
from bot.errors import UserError
from bot.games.game import Game
from bot.games.score import USUAL_FORMATS, Format, Score
from bot.i18n import _
from bot.ratings.log import NOBODY, Floats, Ints, Log

_FIRST_NAMES = """Ann Bob Chloe Dev Emma Felix Grace Hugo Iris Jamal Keiko Liam Maya Noah Olga Priya Quinn
Rosa Sam Tariq Uma Victor Wendy Xavier Yuki Zoe Amir Bella Carlos Daisy Ethan Fatima George Hana Ivan Julia
Kofi Lucy Marco Nadia Oscar Paula Ravi Sofia Theo Ursula Vera Walter"""
_SYLLABLES = (
    "ra|no|lia|den|sha|mir|tte|vin|ko|ne",
    "li|ra|ve|no|si|ta|de|mo|ri|na",
    "A|Be|Ca|Do|E|Fa|Gi|Ha|I|Jo|Ke|Lu|Ma|Ni|O|Pe|Ro|Sa|Te|Va|Za",
)
_DRIFT_STEPS = 50
_SUREST_RALLY = 0.95


@dataclass(frozen=True, eq=False)
class Simulation:
    names: list[str]  # of each index in the log, whether or not that player got a game
    log: Log
    scores: list[Score]
    strengths: Floats  # a row for each equal stretch of the log, a column a player

    @cached_property
    def games(self) -> list[Game[str]]:
        names = self.names
        return [
            Game((names[a1],), (names[b1],), score, date.fromordinal(day))
            if a2 == NOBODY
            else Game((names[a1], names[a2]), (names[b1], names[b2]), score, date.fromordinal(day))
            for a1, a2, b1, b2, score, day in zip(
                *self.log.sides.T.tolist(), self.scores, self.log.days.tolist(), strict=True
            )
        ]

    def truth(self, games: int | None = None) -> Floats:
        """Everyone's true ranking points once so many games have been played; by default, at the end."""
        total = len(self.log)
        done = total if games is None else min(games, total)
        return np.array(self.strengths[done * _DRIFT_STEPS // max(total, 1)])


def simulate(
    players: int = 24,
    games: int = 500,
    *,
    seed: int = 0,
    spread: float = 3.0,
    drift: float = 0.0,
    newcomers: int = 0,
    singles: float = 0.0,
    pair_effects: Mapping[tuple[int, int], float] | None = None,
    format: Format = USUAL_FORMATS[0],
    games_a_day: int = 20,
    last_day: date = date(2026, 12, 31),
) -> Simulation:
    """A club whose line-ups are drawn at random.

    `spread` is the standard deviation of true points, and `drift` that of a player's change over the whole
    log. The last `newcomers` of the players join one by one, at even intervals. `singles` is the share of
    singles. `pair_effects` gives the points that two players, by index, gain from playing together.
    """
    _check(players, games, newcomers, singles)
    if seed < 0 or not (0 <= spread <= limits.POINTS and 0 <= drift <= limits.POINTS):
        message = _("The seed cannot be negative, and spread and drift run from 0 to {limit} points.")
        raise UserError(message.format(limit=limits.POINTS))
    rng = np.random.default_rng(seed)
    start = rng.normal(0, spread, players)
    steps = rng.normal(0, drift / np.sqrt(_DRIFT_STEPS), (_DRIFT_STEPS, players))
    strengths = np.vstack([start, steps]).cumsum(axis=0)
    strengths -= strengths.mean(axis=1, keepdims=True)

    number = np.arange(games)
    sides = _line_ups(players - newcomers + number * (newcomers + 1) // max(games, 1), singles, rng)
    stretch = number * _DRIFT_STEPS // max(games, 1)
    seated = np.where(sides == NOBODY, 0, strengths[stretch[:, None], sides]).reshape(-1, 2, 2).sum(axis=2)
    for pair, effect in (pair_effects or {}).items():
        seated += effect * np.isin(sides, pair).reshape(-1, 2, 2).all(axis=2)
    scores = play(seated[:, 0] - seated[:, 1], rng, format)

    days_ago = (games - 1) // games_a_day - number // games_a_day
    log = Log(
        sides=sides,
        margins=np.array([score.lead * format.target for score in scores], np.float64),
        targets=np.full(games, format.target),
        days=last_day.toordinal() - days_ago,
        length=format.target,
        levels=np.zeros(players),
        scored=np.ones(games, np.bool_),
        outcomes=np.sign(np.array([score.a - score.b for score in scores], np.float64)),
    )
    return Simulation(first_names(players), log, scores, strengths)


def play(margins: Floats, rng: np.random.Generator, format: Format = USUAL_FORMATS[0]) -> list[Score]:
    """One game for each of side A's true margins, in points of this format."""
    target = format.target
    # At this chance the weaker side wins `target - margin` rallies while the stronger wins `target`.
    favourite = np.minimum(target / (2 * target - np.abs(margins).clip(0, target)), _SUREST_RALLY)
    chances = np.where(margins >= 0, favourite, 1 - favourite)
    a, b = np.zeros((2, len(margins)), np.int64)
    live = np.arange(len(margins))
    while len(live):
        won = rng.random(len(live)) < chances[live]
        a[live] += won
        b[live] += ~won
        high, lead = np.maximum(a[live], b[live]), np.abs(a[live] - b[live])
        over = (high >= target) & (lead >= (2 if format.setting else 1))
        live = live[~over & (high < (format.cap or limits.POINTS))]
    finals = list(zip(a.tolist(), b.tolist(), strict=True))
    scores = {final: Score(final[0], final[1], format) for final in set(finals)}
    return [scores[final] for final in finals]


def first_names(count: int) -> list[str]:
    """Different names: everyday ones first, then made-up ones."""
    made_up = ("".join(reversed(parts)) for parts in product(*(row.split("|") for row in _SYLLABLES)))
    return list(islice(dict.fromkeys(chain(_FIRST_NAMES.split(), made_up)), count))


def _line_ups(present: Ints, singles: float, rng: np.random.Generator) -> Ints:
    """For each game, different players from among the first `present`."""
    drawn = np.empty((len(present), 0), np.int64)
    for seat in range(4):
        pick = rng.integers(np.maximum(present - seat, 1))
        for taken in np.sort(drawn, axis=1).T:
            pick += pick >= taken
        drawn = np.column_stack([drawn, pick])
    drawn[rng.random(len(present)) < singles, 2:] = NOBODY
    return drawn[:, [0, 2, 1, 3]]


def _check(players: int, games: int, newcomers: int, singles: float) -> None:
    if not 0 <= singles <= 1:
        raise UserError(_("The share of singles runs from 0 to 1."))
    fewest = 2 if singles == 1 else 4
    if not fewest <= players <= limits.PLAYERS:
        message = _("A simulated club has from {fewest} to {limit} players.")
        raise UserError(message.format(fewest=fewest, limit=limits.PLAYERS))
    if not 0 <= games <= limits.GAMES:
        raise UserError(_("A simulated club has from 0 to {limit} games.").format(limit=limits.GAMES))
    if not 0 <= newcomers <= players - fewest:
        message = _("With {players} players, from 0 to {most} can be newcomers.")
        raise UserError(message.format(players=players, most=players - fewest))
