"""The club night's draws beside a random draw and sorting into fours.

python -m benchmarks.pairing
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, product
from time import process_time

import numpy as np
from scipy.optimize import LinearConstraint, milp

from benchmarks.forecasts import print_table
from bot.draws.costs import costs_of
from bot.draws.evening import Evening
from bot.draws.lineup import Lineup, Profiles
from bot.draws.plan import plan
from bot.draws.turns import came_off_together
from bot.games.game import Game
from bot.ratings.log import Floats, log_of
from bot.ratings.official import FITS
from bot.ratings.simulation import play, simulate

SEEDS = range(10)
NIGHTS = (8, 2, 7), (10, 2, 8), (14, 3, 8), (18, 4, 10), (24, 6, 10), (40, 8, 10)
SMALL_NIGHTS = (5, 1, 10), (6, 1, 9), (7, 1, 7)
QUALITY = ["Margin", "Repeated partners", "Opposed beyond twice", "Range"]


class RandomDraw(Evening):
    """The same turns with no search. Like a peg board, it never holds a court or splits a four."""

    def arranged(self, players: list[int], profiles: Profiles) -> list[int]:
        return np.random.default_rng([self.seed, self.serial]).permutation(players).tolist()

    def fill(self, profiles):
        busy = {p for match in self.playing for p in match.players}
        waiting = RandomDraw.arranged(self, [p for p in self.present if p not in busy], profiles)
        count = min(len(self.free_courts), len(waiting) // 4)
        due = self.arranged(sorted(waiting, key=lambda p: self.pegs[p].due)[: 4 * count], profiles)
        for court, (first, second, third, fourth) in zip(
            self.free_courts, np.reshape(due, (-1, 4)).tolist(), strict=False
        ):
            self._start(Lineup((first, fourth), (second, third)), court)

    refill = fill


class SortedFours(RandomDraw):
    def arranged(self, players: list[int], profiles: Profiles) -> list[int]:
        return sorted(players, key=lambda p: profiles.points.get(p, 0))


METHODS = {"Evencourt": Evening, "Sorted fours": SortedFours, "Random": RandomDraw}


def ratings(players: int, seed: int) -> Floats:
    return np.random.default_rng([players, seed]).normal(0, 3, players)


def quality(games: Sequence[Lineup], points: Floats) -> list[float]:
    partners = Counter(frozenset(side) for game in games for side in (game.a, game.b))
    opponents = Counter(frozenset(pair) for game in games for pair in product(game.a, game.b))
    rows = points[[game.players for game in games]]
    return [
        np.abs(rows @ [1, 1, -1, -1]).mean(),
        sum(count - 1 for count in partners.values()),
        sum(max(count - 2, 0) for count in opponents.values()),
        np.ptp(rows, axis=1).mean(),
    ]


def means(rows: Sequence[Sequence[float]]) -> list[str]:
    return [f"{value:.2f}" for value in np.mean(rows, axis=0)]


def opened(
    method: type[Evening], players: Sequence[int], courts: int, seed: int, rounds: bool = True
) -> Evening:
    evening = method(courts, rounds, seed)
    evening.join(players)
    return evening


def play_rounds(evening: Evening, points: Floats, rounds: int) -> list[Lineup]:
    for _round in range(rounds):
        evening.fill(Profiles(dict(enumerate(points))))
        for match in evening.playing:
            evening.finish(match.serial)
    return list(evening.matches)


def whole_rounds() -> Iterator[list[object]]:
    for (players, courts, rounds), (name, method) in product(NIGHTS + SMALL_NIGHTS, METHODS.items()):
        rows = []
        for seed in SEEDS:
            points = ratings(players, seed)
            if method is Evening:
                games = [game for games in plan(points, courts, rounds) for game in games]
            else:
                games = play_rounds(opened(method, range(players), courts, seed), points, rounds)
            rows.append(quality(games, points))
        yield [f"{players}, {courts}, {rounds}", name, *means(rows)]


def speed() -> Iterator[list[object]]:
    for players, courts in (8, 2), (24, 6), (40, 8), (40, 10), (100, 20):
        evening, times = opened(Evening, range(players), courts, 0), []
        for _round in range(10):
            start = process_time()
            play_rounds(evening, ratings(players, 0), 1)
            times.append(1000 * (process_time() - start))
        yield [f"{players}, {courts}", round(np.mean(times)), round(max(times))]


def optimum_gap(method: type[Evening], players: int, seed: int) -> float:
    """The fifth round's cost above the least possible, which an integer program finds."""
    points, everyone = ratings(players, seed), range(players)
    evening = opened(Evening, everyone, players // 4, seed)
    history = play_rounds(evening, points, 4)
    costs = costs_of(everyone, everyone, Profiles(dict(enumerate(points))), history, evening.wishes, [])
    fours = np.array(list(combinations(everyone, 4)))
    cost = costs.completing(fours[:, :3].T)[:, np.arange(len(fours)), fours[:, 3]].min(0)
    once = LinearConstraint((fours == np.arange(players)[:, None, None]).any(2).astype(float), 1, 1)
    least = milp(cost, constraints=once, integrality=1, options={"mip_rel_gap": 0}).fun
    drawn = play_rounds(method(**vars(evening)), points, 1)[len(history) :]
    found = sum(costs.completing(np.array([[g.a[0]], [g.b[0]], [g.b[1]]]))[0, 0, g.a[1]] for g in drawn)
    return max(found / least - 1, 0)


def optimum() -> Iterator[list[object]]:
    for players, (name, method) in product((8, 12, 16), METHODS.items()):
        gaps = np.array([optimum_gap(method, players, seed) for seed in SEEDS])
        yield [players, name, f"{np.mean(gaps < 1e-6):.0%}", f"{gaps.mean():.1%}"]


def coming_and_going(method: type[Evening], seed: int) -> list[float]:
    """Twelve start on three courts, six arrive one a round, and the first four leave one a round."""
    points, evening = ratings(18, seed), opened(method, range(12), 3, seed)
    for number in range(10):
        play_rounds(evening, points, 1)
        if number < 6:
            evening.join([12 + number])
        if 4 <= number < 8:
            evening.leave([number - 4])
    return [*quality(evening.matches, points), np.ptp([evening.played[p] for p in range(4, 12)])]


def single_courts(method: type[Evening], players: int, courts: int, seed: int) -> list[float]:
    """150 minutes of games that last from 9 to 17."""
    points, rng = ratings(players, seed), np.random.default_rng(seed)
    evening = opened(method, range(players), courts, seed, rounds=False)
    now, busy, gap, ends = 0.0, 0.0, 0, {}
    while now < 150:
        evening.refill(Profiles(dict(enumerate(points))))
        ends = {m.serial: ends.get(m.serial) or now + rng.uniform(9, 17) for m in evening.playing}
        gap = max(gap, np.ptp([peg.turns for peg in evening.pegs.values()]))
        first = min(ends, key=ends.get)
        busy, now = busy + len(ends) * (ends[first] - now), ends[first]
        evening.finish(first)
    games = evening.matches
    same = sum(came_off_together(game.players, games[:i]) for i, game in enumerate(games))
    return [*quality(games, points), same, gap, busy / now / courts]


def season(method: type[Evening], seed: int) -> list[float]:
    """Twenty nights on which 18 of 24 members play 8 rounds on 4 courts, refitted after each night."""
    rng, truth = np.random.default_rng(seed), simulate(24, 0, seed=seed).truth()
    points, games, nights = np.zeros(24), [], []
    for night in range(20):
        evening = opened(method, rng.permutation(24)[:18].tolist(), 4, 100 * seed + night)
        drawn = play_rounds(evening, points, 8)
        scores = play(truth[[game.players for game in drawn]] @ [1, 1, -1, -1], rng)
        games += [Game(g.a, g.b, score) for g, score in zip(drawn, scores, strict=True)]
        log, ids = log_of(games, 21)
        points[ids] = FITS["adaptive"](log).points
        nights.append(quality(drawn, truth))
    margins, repeats = np.transpose(nights)[:2]
    return [margins[:5].mean(), margins[5:10].mean(), margins[10:].mean(), repeats.mean()]


def main() -> None:
    print_table(["Players, courts, rounds", "Draw", *QUALITY], whole_rounds())
    print_table(["Players, courts", "Mean ms a round", "Slowest"], speed())
    print_table(["Players", "Draw", "Optimal rounds", "Mean excess cost"], optimum())
    print_table(
        ["Draw", *QUALITY, "Gap in games"],
        ([name, *means([coming_and_going(m, seed) for seed in SEEDS])] for name, m in METHODS.items()),
    )
    print_table(
        ["Players, courts", "Draw", *QUALITY, "Same four again", "Widest gap in games", "Court use"],
        (
            [
                f"{players}, {courts}",
                name,
                *means([single_courts(m, players, courts, seed) for seed in SEEDS]),
            ]
            for (players, courts), (name, m) in product([(8, 2), (9, 2), (12, 2), (26, 6)], METHODS.items())
        ),
    )
    print_table(
        ["Draw", "True margin, nights 1-5", "6-10", "11-20", "Repeated partners a night"],
        ([name, *means([season(m, seed) for seed in SEEDS])] for name, m in METHODS.items()),
    )


if __name__ == "__main__":
    main()
