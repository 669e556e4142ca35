"""Plays many seasons of a simulated club against the independent model in `tests/year`, and counts the differences.

python -m benchmarks.year --steps 100000 --processes 2
python -m benchmarks.year --seed 17            # that season's transcript
"""

import argparse
import asyncio
import gc
import sys
import tempfile
import time
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import simcord

from tests.year.run import Outcome, play

# simcord looks only every 50 ms whether a timer has finished.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.002


def season(seed: int, length: int, without: list[str]) -> tuple[Outcome, float]:
    """Plays one, and gives its outcome and its CPU seconds."""
    gc.collect()
    gc.freeze()  # or each collection would walk every imported module
    start = time.process_time()
    with tempfile.TemporaryDirectory() as folder:
        outcome = asyncio.run(play(Path(folder, "club.db"), seed, length, without))
    return outcome, time.process_time() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--steps", type=int, default=100_000, help="in all, if no season stops early")
    parser.add_argument("--length", type=int, default=400, help="steps a season")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--seed", type=int, help="play only this season, and print its transcript")
    parser.add_argument("--processes", type=int, default=1)
    parser.add_argument("--without", nargs="*", default=[], metavar="INTENTION")
    parser.add_argument("--transcripts", type=Path, metavar="FOLDER", help="for those of failing seasons")
    options = parser.parse_args()
    one = partial(season, length=options.length, without=options.without)
    if options.seed is not None:
        outcome, _seconds = one(options.seed)
        print(outcome.transcript, outcome.detail or "No difference.", sep="\n\n")
        return bool(outcome.kind)

    seeds = range(options.first, options.first + -(-options.steps // options.length))
    steps, days, seconds, done, failed = 0, 0, 0.0, Counter[str](), defaultdict(list)
    with ProcessPoolExecutor(options.processes) as pool:
        for outcome, took in pool.map(one, seeds):
            steps, days, seconds = steps + outcome.steps, days + outcome.days, seconds + took
            done += outcome.done
            print(f"Seed {outcome.seed}, step {outcome.steps}: {outcome.kind or 'no difference'}", flush=True)
            if outcome.kind:
                failed[outcome.kind].append(outcome.seed)
                if options.transcripts:
                    text = f"{outcome.transcript}\n\n{outcome.detail}\n"
                    (options.transcripts / f"{outcome.seed}.txt").write_text(text, encoding="utf-8")
    print(
        f"\n{len(seeds)} seasons, {days:,} days, {steps:,} steps, {1000 * seconds / steps:.1f} ms of CPU a step"
    )
    print(f"{done.total():,} intentions:", ", ".join(f"{name} {count}" for name, count in done.most_common()))
    print(f"\n{sum(map(len, failed.values()))} differences")
    for kind, found in sorted(failed.items(), key=lambda item: -len(item[1])):
        print(f"{len(found):4} {kind} (--seed {found[0]})")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
