"""How much `adaptive` depends on its constants, and how it scores when they are chosen on the other logs.

python -m benchmarks.constants [FOLDER]
"""

from dataclasses import asdict, replace
from itertools import product

import numpy as np

from benchmarks.forecasts import accuracy, logs_from_command_line, print_table
from bot.ratings import adaptive
from bot.ratings.fit import YOUTH
from bot.ratings.log import Floats, Log
from bot.ratings.model import Model

# The constants that the forecasts depend on most are searched together, each halved, kept and doubled.
SEARCHED = "spread", "latecomers", "pull", "singles_factor"
FACTORS = 0.5, 1, 2


def scores(logs: dict[str, Log], model: Model) -> dict[float, Floats]:
    """For each youth, the information on each log."""
    rolled = [(log.margins, adaptive.rolling(log, model=model)) for log in logs.values()]
    return {
        youth: np.array([accuracy(actual, each.chances(youth)).information for actual, each in rolled])
        for youth in (YOUTH * factor for factor in FACTORS)
    }


def one_at_a_time(logs: dict[str, Log]) -> None:
    rows = [["youth", YOUTH, *(f"{bits.mean():.4f}" for bits in scores(logs, Model()).values())]]
    for name, value in asdict(Model()).items():
        if not value:
            continue  # it is learned
        models = (replace(Model(), **{name: value * factor}) for factor in FACTORS)
        rows.append([name, value, *(f"{scores(logs, model)[YOUTH].mean():.4f}" for model in models)])
    print_table(["Constant", "Value", "Halved", "As it is", "Doubled"], rows)


def leave_one_out(logs: dict[str, Log]) -> None:
    found = {}
    for factors in product(FACTORS, repeat=len(SEARCHED)):
        values = {name: getattr(Model(), name) * by for name, by in zip(SEARCHED, factors, strict=True)}
        found |= {(*values.values(), youth): bits for youth, bits in scores(logs, Model(**values)).items()}
    rows = []
    for index, name in enumerate(logs):
        best = max(found, key=lambda choice: np.delete(found[choice], index).sum())
        rows.append([name, *(f"{value:g}" for value in best), found[best][index]])
    print_table(["Left out", *SEARCHED, "youth", "bits a game"], rows)
    print(f"Mean over the logs left out: {np.mean([row[-1] for row in rows]):.4f}")


def main() -> None:
    logs = logs_from_command_line(__doc__)
    one_at_a_time(logs)
    leave_one_out(logs)


if __name__ == "__main__":
    main()
