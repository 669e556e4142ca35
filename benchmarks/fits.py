"""Processor time of the table's mathematics, in milliseconds, at three sizes of club and at the limit.

python -m benchmarks.fits
"""

import time
from collections.abc import Callable

import numpy as np

from benchmarks.forecasts import FITS, print_table
from benchmarks.peers import replay_openskill
from bot import limits
from bot.ratings import adaptive
from bot.ratings.checkpoints import Checkpoints
from bot.ratings.chemistry import chemistry
from bot.ratings.explanation import explain
from bot.ratings.history import history
from bot.ratings.log import Log
from bot.ratings.methods import METHODS, evaluate
from bot.ratings.simulation import simulate

SIZES = (20, 500), (40, 5_000), (400, 50_000)
REPORTS = 64


def milliseconds(work: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _run in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return 1000 * min(times)


def refits(name: str, log: Log, runs: int = 3, reports: int = REPORTS) -> dict[str, float]:
    fit, earlier = FITS[name], len(log) - reports

    def cold() -> None:
        adaptive.checkpoints = Checkpoints()
        fit(log[:earlier])

    return {
        "fit from nothing": milliseconds(cold, runs),
        "fit after a report": milliseconds(lambda: [fit(log[: earlier + n]) for n in range(reports)], runs)
        / reports,
    }


def timings(name: str, log: Log) -> dict[str, float]:
    fit = FITS[name]
    return refits(name, log) | {
        "explanation": milliseconds(lambda: explain(log, 0, fit)),
        "history": milliseconds(lambda: history(log, [0, 1], fit)),
        "rolling forecasts": milliseconds(lambda: METHODS[name].rolling(log)),
    }


def column(log: Log) -> dict[str, float]:
    times = {f"{name}: {job}": cost for name in FITS for job, cost in timings(name, log).items()}
    times["chemistry"] = milliseconds(lambda: chemistry(log))
    times["evaluating all methods"] = milliseconds(lambda: evaluate(log, list(METHODS.values())))
    replay = times["OpenSkill replays the log"] = milliseconds(lambda: replay_openskill(log))
    times["that over adaptive's fit from nothing"] = replay / times["adaptive: fit from nothing"]
    return times


def main() -> None:
    columns = [column(simulate(*size).log) for size in SIZES]
    heading = ["Milliseconds", *(f"{players} players, {games:,} games" for players, games in SIZES)]
    print_table(heading, ([job, *(f"{times[job]:.1f}" for times in columns)] for job in columns[0]))

    log = simulate(limits.PLAYERS, limits.GAMES).log
    rows = [[job, round(cost)] for job, cost in refits("adaptive", log, runs=1, reports=4).items()]
    days_back = len(log) - np.count_nonzero(log.days > log.days[-1] - 3)
    corrected = log[np.arange(len(log)) != days_back]
    rows.append(
        ["fit after a change three days back", round(milliseconds(lambda: adaptive.fit(corrected), 1))]
    )
    print_table(["Milliseconds", "adaptive at the limit"], rows)


if __name__ == "__main__":
    main()
