"""Games until a method's order of the players agrees with the truth, beside other rating systems.

python -m benchmarks.learning
"""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy.stats import kendalltau

from benchmarks.forecasts import FITS, print_table
from benchmarks.peers import PEERS, games_of
from bot.ratings.log import Log
from bot.ratings.simulation import simulate

PLAYERS, SPREAD, SEEDS, TAU = 24, 3.0, 60, 0.7
GAMES, STEP = 400, 4


def tables(name: str, log: Log) -> Iterator[Sequence[float]]:
    """A method's ratings after every STEP games."""
    if name in FITS:
        yield from (FITS[name](log[:games]).points.tolist() for games in range(STEP, GAMES + 1, STEP))
        return
    peer = PEERS[name](log)
    for games, game in enumerate(games_of(log), 1):
        peer.learn(*game)
        if games % STEP == 0:
            yield peer.ratings()


def games_needed(name: str) -> int:
    """Until Kendall's tau, averaged over the clubs, reaches TAU; GAMES if it never does."""
    clubs = [simulate(PLAYERS, GAMES, seed=seed, spread=SPREAD) for seed in range(SEEDS)]
    for step, ratings in enumerate(zip(*(tables(name, club.log) for club in clubs), strict=True), 1):
        taus = [kendalltau(table, club.truth()).statistic for table, club in zip(ratings, clubs, strict=True)]
        if np.mean(taus) >= TAU:
            return step * STEP
    return GAMES


def main() -> None:
    needed = {name: games_needed(name) for name in (*FITS, *PEERS)}
    rows = ([name, games, f"{needed['adaptive'] / games:.2f}"] for name, games in needed.items())
    print_table(["Method", f"Games to tau {TAU}", "adaptive's share of that"], rows)


if __name__ == "__main__":
    main()
