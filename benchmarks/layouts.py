"""How files in random layouts are read: python -m benchmarks.layouts [FILES [FIRST_SEED]]"""

import sys
from collections import defaultdict

from tests.sheets.composing import outcome


def main(files=2_000, first=0):
    seeds = defaultdict(list)
    for seed in range(first, first + files):
        seeds[outcome(seed)].append(seed)
    print("| Outcome | Files | Share | First seeds |\n|---|---|---|---|")
    for name, found in sorted(seeds.items(), key=lambda item: -len(item[1])):
        print(f"| {name} | {len(found):,} | {len(found) / files:.1%} | {', '.join(map(str, found[:12]))} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
