"""Processor time of the table's mathematics, in milliseconds, at three sizes of club.

python -m benchmarks.fits
"""

import time
from collections.abc import Callable

from benchmarks.forecasts import print_table
from benchmarks.peers import replay_openskill
from bot.ratings import adaptive
from bot.ratings.checkpoints import CAPACITY, Checkpoints
from bot.ratings.chemistry import chemistry
from bot.ratings.explanation import explain
from bot.ratings.history import history
from bot.ratings.log import Log
from bot.ratings.official import FITS, ROLLING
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


def timings(name: str, log: Log) -> dict[str, float]:
    fit, earlier = FITS[name], len(log) - REPORTS

    def cold() -> None:
        adaptive.checkpoints = Checkpoints(CAPACITY)
        fit(log[:earlier])

    return {
        "fit from nothing": milliseconds(cold),
        "fit after a report": milliseconds(lambda: [fit(log[: earlier + n]) for n in range(REPORTS)], 1)
        / REPORTS,
        "explanation": milliseconds(lambda: explain(log, 0, fit)),
        "history": milliseconds(lambda: history(log, [0, 1], fit)),
        "rolling forecasts": milliseconds(lambda: ROLLING[name](log)),
    }


def column(log: Log) -> dict[str, float]:
    times = {f"{name}: {job}": cost for name in FITS for job, cost in timings(name, log).items()}
    times["chemistry"] = milliseconds(lambda: chemistry(log))
    times["OpenSkill replays the log"] = milliseconds(lambda: replay_openskill(log))
    return times


def main() -> None:
    columns = [column(simulate(*size).log) for size in SIZES]
    heading = ["Milliseconds", *(f"{players} players, {games:,} games" for players, games in SIZES)]
    print_table(heading, ([job, *(f"{times[job]:.1f}" for times in columns)] for job in columns[0]))


if __name__ == "__main__":
    main()
