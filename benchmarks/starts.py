"""Whether head starts are fair in a club whose every game is drawn by the bot.

python -m benchmarks.starts [--seeds 8] [--first 100] [--nights 20]
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.stats import norm

from benchmarks.forecasts import print_table
from benchmarks.pairing import Club, leads, opened, single_courts
from bot.draws.lineup import Lineup, Profiles
from bot.ratings import adaptive
from bot.ratings.log import SIGNS, Floats, Log
from bot.ratings.simulation import play

MEMBERS, ATTENDING, COURTS, MINUTES = 36, 22, 4, 120
SPREADS = 2, 3, 4.5
GRADES = np.array([-3, -1.5, 1e-5, 1.5, 3])  # the middle one as the menus store it, since 0 means no level
NOISE, BIG_START = 5.8, 4
EARLY = 6  # nights
GAIN = 0.2  # points a night, for a third of the members of an improving club


class DrawnClub(Club):
    """Strengths are evenly spread. Grades are judged with an error of 0.4 of that spread."""

    def __init__(self, spread: float, graded: bool, seed: int) -> None:
        self.rng = np.random.default_rng([seed, round(10 * spread), graded])
        even = np.linspace(-1, 1, MEMBERS)
        super().__init__(self.rng.permutation(even) / even.std() * spread)
        judged = self.truth / spread + self.rng.normal(0, 0.4, MEMBERS)
        self.levels = GRADES[np.digitize(judged, [-1.05, -0.35, 0.35, 1.05])] * graded
        self.sides, self.margins, self.true_margins = np.zeros((0, 4), np.int64), np.zeros(0), []
        self.present: list[int] = []

    def log(self) -> Log:
        ones = np.ones(len(self.margins), np.int64)
        return Log(
            self.sides, self.margins, 21 * ones, 0 * ones, 21, self.levels, ones > 0, np.sign(self.margins)
        )

    def profiles(self) -> Profiles:
        log = self.log()
        fit = adaptive.fit(log)
        groups = {p: int(fit.groups[p]) for p in np.flatnonzero(log.played | (self.levels != 0)).tolist()}
        known = Profiles(dict(enumerate(fit.points.tolist())), groups=groups)
        return replace(known, aim=fit.telling_margin(self.present))

    def record(self, games: Sequence[Lineup]) -> None:
        true = leads(games, self.truth)
        self.true_margins += np.abs(true).tolist()
        self.sides = np.vstack([self.sides, [game.players for game in games]])
        self.margins = np.append(self.margins, [21 * score.lead for score in play(true, self.rng)])

    def fairness(self) -> list[float]:
        """For random fours: how often the side that gives a big start wins, and the mean error of a start."""
        fours = self.rng.random((2000, MEMBERS)).argsort(axis=1)[:, :4]
        start, true = adaptive.fit(self.log()).points[fours] @ SIGNS, self.truth[fours] @ SIGNS
        wins = norm.cdf((true - start) * np.sign(start) / NOISE)[np.abs(start) >= BIG_START]
        return [wins.mean() if len(wins) else np.nan, np.abs(true - start).mean(), np.mean(self.true_margins)]


def night(club: DrawnClub) -> None:
    """One evening on the real draw, with the ratings refitted after each game."""
    club.present = club.rng.permutation(MEMBERS)[:ATTENDING].tolist()
    single_courts(opened(club.present, seed=int(club.rng.integers(2**31))), COURTS, club, minutes=MINUTES)


def season(spread: float, graded: bool, seed: int, nights: int, gain: float = 0) -> Floats:
    """The club's fairness early on, and at the end."""
    club, found = DrawnClub(spread, graded, seed), []
    for count in range(1, nights + 1):
        club.truth[: MEMBERS // 3] += gain
        night(club)
        if count in (EARLY, nights):
            found.append(club.fairness())
    return np.array(found)


def row(name: str, seasons: Floats) -> list[object]:
    """`seasons` has a row for each spread, without grades and with, and in each a row a seed."""
    wins, errors, margins = np.moveaxis(np.nanmean(seasons, axis=2), -1, 0)
    cells = [f"{without:.0%}; {graded:.0%}" for without, graded in wins]
    return [name, *cells, f"{errors.mean():.2f}", f"{margins.mean():.2f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=8)
    parser.add_argument("--first", type=int, default=100, help="seed")
    parser.add_argument("--nights", type=int, default=20, help=f"more than {EARLY}")
    options = parser.parse_args()
    seeds, nights = range(options.first, options.first + options.seeds), options.nights

    def clubs(spreads: Sequence[float], gain: float = 0) -> Floats:
        kinds = [[(spread, False), (spread, True)] for spread in spreads]
        return np.array(
            [[[season(*kind, s, nights, gain) for s in seeds] for kind in pair] for pair in kinds]
        )

    figures = "Mean error of a start", "True margin of drawn games"
    for title, spreads, gain in ("Steady", SPREADS, 0), ("A third improve", (3,), GAIN):
        found = clubs(spreads, gain)
        print_table(
            [f"{title}: giver wins, without; with levels", *(f"SD {each}" for each in spreads), *figures],
            [row(f"{EARLY} nights", found[..., 0, :]), row(f"{nights} nights", found[..., 1, :])],
        )


if __name__ == "__main__":
    main()
