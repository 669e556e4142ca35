"""How `adaptive` scores on a log when its constants are chosen on the other logs alone.

python -m benchmarks.constants [FOLDER]
"""

from itertools import product

import numpy as np

from benchmarks.forecasts import accuracy, logs_from_command_line, print_table
from bot.ratings import adaptive
from bot.ratings.beliefs import Model

MODELS = [
    Model(latecomers=latecomers, experience=experience, singles_factor=factor)
    for latecomers, experience, factor in product(
        (1, 2, 4, 8, 16), (0, 0.001, 0.004), (1, 1.25, 1.5, 1.75, 2)
    )
]
YOUTHS = 0, 10, 20, 40


def main() -> None:
    logs = logs_from_command_line(__doc__)
    scores = {}
    for model in MODELS:
        forecasts = [(log.margins, adaptive.rolling(log, model=model)) for log in logs.values()]
        for youth in YOUTHS:
            bits = [accuracy(actual, rolled.chances(youth)).information for actual, rolled in forecasts]
            scores[model, youth] = np.array(bits)

    rows, held_out = [], []
    for index, name in enumerate([*logs, "none"]):
        others = np.arange(len(logs)) != index
        model, youth = max(scores, key=lambda choice: scores[choice][others].sum())
        bits = scores[model, youth]
        held_out.extend(bits[~others])
        chosen = model.latecomers, model.experience, model.singles_factor, youth
        rows.append([name, *map(str, chosen), bits[index] if name in logs else bits.mean()])
    print_table(["Left out", "latecomers", "experience", "singles", "youth", "bits a game"], rows)
    print(f"Mean over the logs left out: {np.mean(held_out):.4f}")


if __name__ == "__main__":
    main()
