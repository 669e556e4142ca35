"""The CPU time that the team search takes for 40 players. The target is 0.3 s.

python -m benchmarks.teams
"""

import random
from itertools import combinations, product
from time import process_time

from benchmarks.forecasts import print_table
from bot.draws.team import pick

PLAYERS, SEEDS = 40, 10


def seconds(pairs: int, effects: int, mixed: bool, seed: int) -> float:
    rng = random.Random(seed)
    points = {player: round(rng.gauss(0, 3), 1) for player in range(PLAYERS)}
    bonds = {pair: round(rng.gauss(0, 1.5), 1) for pair in rng.sample([*combinations(points, 2)], effects)}
    began = process_time()
    pick(points, bonds, pairs, sexes={p: "mf"[p % 2] for p in points} if mixed else None, shape="even")
    return process_time() - began


if __name__ == "__main__":
    rows: list[list[object]] = [
        [pairs, effects, mixed, f"{max(seconds(pairs, effects, mixed, seed) for seed in range(SEEDS)):.3f}"]
        for pairs, effects, mixed in product((3, 6), (0, 40, 780), (False, True))
    ]
    print_table(["Pairs", "Pair effects", "Mixed", "Slowest, s"], rows)
