"""Every rating method: its speed, and its accuracy on a folder of logs or on simulated clubs.

python -m benchmarks.methods [FOLDER]
"""

import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import bot  # noqa: F401  (before numpy, which then runs on one thread as it does in the bot)

# isort: split
import numpy as np
import pandas as pd
from rankit.Ranker import MasseyRanker
from rankit.Table import Table

from benchmarks.forecasts import logs_from_command_line, print_table
from bot.ratings import classic
from bot.ratings.compare import against_truth
from bot.ratings.log import Log
from bot.ratings.methods import BLENDS, METHODS, evaluate
from bot.ratings.simulation import simulate

EVERY = list({method.name: method for method in (*METHODS.values(), *BLENDS)}.values())
SIZES = {(40, 5_000): 0.25, (400, 50_000): 1.7}  # players and games: seconds allowed for a table
EVALUATION_SECONDS = 4
STALL_SECONDS = 0.05
LEAD_OVER_RANKIT = 10


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def accuracy(logs: dict[str, Log]) -> None:
    judged = [[each.accuracy for each in evaluate(log, EVERY)] for log in logs.values()]
    rows = []
    for method, results in zip(EVERY, zip(*judged, strict=True), strict=True):
        bits = [result.information for result in results]
        called = np.mean([result.winners_called for result in results])
        error = np.mean([result.margin_error / (result.level_error or 1) for result in results])
        rows.append([method.name, *bits, f"{np.mean(bits):.4f}", f"{called:.1%}", error])
    print_table(["Method", *logs, "Mean", "Winners called", "Margin error"], rows)


def learning() -> None:
    curves = against_truth([simulate(24, 1_000, seed=seed) for seed in range(12)], list(METHODS.values()))
    rows = ([each.method, each.games_needed or "over 1,000", f"{each.kendall[-1]:.2f}"] for each in curves)
    print_table(["Method", "Games to the right order", "Tau after 1,000 games"], rows)


def beside_rankit() -> bool:
    """Each side starts from its own form of the log: rankit's Table, and a Log."""
    rows, met = [], True
    for players, games in SIZES:
        log = simulate(players, games, singles=1).log
        frame = pd.DataFrame({"a": log.sides[:, 0], "b": log.sides[:, 2], "x": log.margins, "y": 0.0})
        theirs = partial(MasseyRanker().rank, Table(frame, col=list(frame)))
        ours, full = partial(METHODS["classic"].rate, log), partial(classic.fit, log)
        np.testing.assert_allclose(theirs().sort_values("name")["rating"], ours(), atol=1e-3)
        slow, fast, sure = (1000 * min(seconds(work) for _ in range(15)) for work in (theirs, ours, full))
        rows.append([f"{games:,}", f"{slow:.1f}", f"{fast:.2f}", f"{slow / fast:.0f}", f"{sure:.2f}"])
        met &= slow / fast >= LEAD_OVER_RANKIT
    print_table(["Singles", "rankit, ms", "classic, ms", "Times faster", "With uncertainties, ms"], rows)
    return met


def tables() -> bool:
    rows, met = [], True
    for method in EVERY:
        # A new club for every run, so that no cache helps.
        times = [
            min(seconds(partial(method.rate, simulate(*size, seed=seed).log)) for seed in range(3))
            for size in SIZES
        ]
        rows.append([method.name, *(f"{1000 * each:.1f}" for each in times)])
        met &= all(each < allowed for each, allowed in zip(times, SIZES.values(), strict=True))
    print_table(["Table, ms", *(f"{games:,} games" for _players, games in SIZES)], rows)
    return met


def evaluation() -> bool:
    """Runs in a thread, as in the bot, while the main thread times how long it is kept waiting."""
    rows, results = [], []
    for players, games in SIZES:
        log, waits = simulate(players, games, seed=3).log, [0.0]
        with ThreadPoolExecutor() as pool:
            job = pool.submit(seconds, partial(evaluate, log, list(METHODS.values())))
            while not job.done():
                waits.append(seconds(partial(time.sleep, 0.002)))
        results.append((job.result(), max(waits)))
        rows.append([f"{games:,} games", f"{job.result():.1f}", f"{1000 * max(waits):.0f}"])
    print_table(["Evaluating all methods", "Seconds", "Longest stall, ms"], rows)
    return results[0][0] < EVALUATION_SECONDS and all(stall < STALL_SECONDS for _took, stall in results)


def main() -> None:
    accuracy(logs_from_command_line(__doc__))
    learning()
    if missed := [check.__name__ for check in (beside_rankit, tables, evaluation) if not check()]:
        sys.exit(f"Missed the target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
