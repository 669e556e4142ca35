"""How often chemistry is claimed in simulated clubs that have none, and found where it was planted.

python -m benchmarks.chemistry
"""

import numpy as np

from benchmarks.forecasts import print_table
from bot.ratings.chemistry import chemistry
from bot.ratings.simulation import simulate

CLUBS = (6, 300), (8, 1000), (8, 2000), (12, 5000), (24, 5000)
SEEDS = 200
PAIR, EFFECT = (0, 1), 3.0


def row(players: int, games: int) -> list[object]:
    alarms, planted = [], []
    for seed in range(SEEDS):
        alarms.append(
            any(pair.convincing for pair in chemistry(simulate(players, games, seed=seed, drift=2).log))
        )
        club = simulate(players, games, seed=seed, drift=2, pair_effects={PAIR: EFFECT})
        planted += [pair for pair in chemistry(club.log) if pair.players == PAIR]
    together, found, effect = np.mean(
        [(pair.games, pair.convincing, pair.effect) for pair in planted], axis=0
    )
    return [players, games, f"{np.mean(alarms):.0%}", round(together), f"{found:.0%}", f"{effect:.1f}"]


def main() -> None:
    heading = ["Players", "Games", "Clubs with a false claim", "The pair's games", "Found", "Effect shown"]
    print_table(heading, (row(*club) for club in CLUBS))


if __name__ == "__main__":
    main()
