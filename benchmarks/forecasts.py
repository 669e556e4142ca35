"""Information and calibration of rolling forecasts, beside other rating systems.

python -m benchmarks.forecasts [FOLDER]
"""

import argparse
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.peers import PEERS, SMOOTHERS, rolling_chances
from bot.games.score import TYPICAL_LEAD
from bot.ratings.evaluation import Accuracy, judge
from bot.ratings.log import Floats, Log, log_of
from bot.ratings.methods import METHODS
from bot.ratings.simulation import simulate
from bot.sheets.reading import read_sheet

FITS = {name: method.fit for name, method in METHODS.items() if method.fit}
SMOOTHED_GAMES = 2_000  # beyond this, refitting the whole history again and again takes too long


def logs_from_command_line(description: str | None) -> dict[str, Log]:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("folder", nargs="?", type=Path, help="of CSV logs; simulated clubs by default")
    folder = parser.parse_args().folder
    if folder is None:
        return {
            "steady": simulate(24, 1000, seed=1).log,
            "drifting": simulate(24, 1000, seed=2, drift=3).log,
            "growing": simulate(40, 600, seed=3, newcomers=30).log,
            "with singles": simulate(16, 500, seed=4, singles=0.4).log,
            "equal": simulate(6, 300, seed=5, spread=0).log,
        }
    sheets = {path.stem: read_sheet(path.read_bytes()) for path in sorted(folder.glob("*.csv"))}
    if not sheets:
        parser.error(f"{folder} holds no CSV files")
    return {name: log_of(sheet.games, sheet.length)[0] for name, sheet in sheets.items()}


def print_table(heading: list[str], rows: Iterable[list[object]]) -> None:
    for cells in heading, ["---"] * len(heading), *rows:
        print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|")
    print()


def accuracy(actual: Floats, chances: Floats) -> Accuracy:
    return judge(actual, np.zeros(len(actual)), chances)


def winners_only(log: Log) -> Log:
    decided = log.margins != 0
    return replace(log, margins=np.sign(log.margins) * TYPICAL_LEAD * log.length, scored=~decided)


def main() -> None:
    logs = logs_from_command_line(__doc__)
    chances = {name: [METHODS[name].rolling(log)[1] for log in logs.values()] for name in FITS}
    chances["adaptive, winners only"] = [
        METHODS["adaptive"].rolling(winners_only(log))[1] for log in logs.values()
    ]
    short = max(map(len, logs.values())) <= SMOOTHED_GAMES
    for name, peer in (PEERS | SMOOTHERS if short else PEERS).items():
        chances[name] = [rolling_chances(peer(log), log) for log in logs.values()]

    actual = [log.margins for log in logs.values()]
    information, calibration = [], []
    for name, forecasts in chances.items():
        bits = [accuracy(*pair).information for pair in zip(actual, forecasts, strict=True)]
        information.append([name, *bits, np.mean(bits)])
        fifths = accuracy(np.concatenate(actual), np.concatenate(forecasts)).calibration
        worst = max(abs(fifth.stated - fifth.won) for fifth in fifths)
        calibration.append([name, *(f"{f.stated:.0%} / {f.won:.0%}" for f in fifths), f"{100 * worst:.1f}"])
    print_table(["Bits a game", *logs, "mean"], information)
    print_table(["Favourite: stated / won", "least sure", "2", "3", "4", "surest", "worst gap"], calibration)


if __name__ == "__main__":
    main()
