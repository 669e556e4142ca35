"""Competitions played rally by rally: how fair handicaps are, how true title chances are, and how full courts stay.

python -m benchmarks.competitions
"""

import asyncio
import re
import tempfile
from collections import Counter, defaultdict
from functools import lru_cache
from itertools import pairwise, product
from pathlib import Path
from time import perf_counter

import numpy as np

from benchmarks.forecasts import print_table
from bot.club.competitions import chances
from bot.club.record.matches import too_uneven
from bot.draws import groups
from bot.ratings.methods import METHODS
from bot.ratings.simulation import simulate
from bot.sheets.writing import write_csv
from tests.competitions import TO_21, drawn, played_on
from tests.hall import Hall

PAIRS = [(2 * i + 1, 2 * i + 2) for i in range(8)]
CLUBS, RUNS = 10, 2000
FORECASTS = 3000  # competitions, each in a club of its own
BANDS = (0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1.01)
FORMATS = ("groups", "knockout", "round robin")


@lru_cache(maxsize=CLUBS)
def club(seed):
    """The true points of 16 players whose spread is 3, and their ratings after 500 games."""
    simulated = simulate(16, 500, seed=seed)
    return simulated.truth(), METHODS["adaptive"].fit(simulated.log)


def eight_pairs(kind, points, **rules):
    points = np.round(points, 1)
    return drawn(
        kind, points.tolist(), sorted(PAIRS, key=lambda pair: -points[np.subtract(pair, 1)].sum()), **rules
    )


def umpire(truth, rng):
    """Plays a game rally by rally. With a head start it has no setting."""

    def scores(fixture):
        margin = sum(truth[p - 1] for p in fixture.a) - sum(truth[p - 1] for p in fixture.b)
        stronger = 21 / (42 - min(abs(margin), 20))
        score, lead = [fixture.start_a, fixture.start_b], 1 if fixture.start_a or fixture.start_b else 2
        for lost in (rng.random(90) > (stronger if margin > 0 else 1 - stronger)).tolist():
            score[lost] += 1
            if score[lost] == 30 or (score[lost] >= 21 and score[lost] - score[not lost] >= lead):
                break
        # A side that never got back to zero is written down as nil.
        return [(max(score[0], 0), max(score[1], 0))]

    return scores


def shares(kind, ratings, handicaps):
    """Of an equal share of the titles, with a row for each club and its truly strongest pair first.

    Also whether each club was warned that a gap is too wide for any head start.
    """
    found, warned = [], []
    for seed in range(CLUBS):
        (truth, fit), rng = club(seed), np.random.default_rng(seed)
        start = eight_pairs(kind, truth if ratings == "exact" else fit.points, handicaps=handicaps)
        warned.append(handicaps and too_uneven(start.teams.values(), TO_21))
        titles = Counter(played_on(start, umpire(truth, rng)).champion.players for _run in range(RUNS))
        found.append(
            [8 * titles[pair] / RUNS for pair in sorted(PAIRS, key=lambda p: -truth[np.subtract(p, 1)].sum())]
        )
    return np.array(found), np.array(warned)


def fairness():
    for kind, (ratings, handicaps) in product(
        FORMATS, (("exact", True), ("learned", True), ("exact", False))
    ):
        found, warned = shares(kind, ratings, handicaps)
        by_rank = found.mean(0)
        yield (
            kind,
            f"from {ratings} ratings" if handicaps else "none",
            *(f"{by_rank[rank]:.2f}" for rank in (0, -1)),
            *(f"{part.min():.2f} to {part.max():.2f}" for part in (found, found[~warned])),
            str(warned.sum()),
        )


def calibration():
    """Every format, with and without handicaps, at the draw and at two later moments."""
    said = defaultdict(list)
    for seed, ratings in product(range(FORECASTS), ("exact", "learned")):
        (truth, fit), rng = club(1000 + seed), np.random.default_rng(seed)
        points, handicaps = truth if ratings == "exact" else fit.points, bool(seed % 2)
        if seed % 20 < 2:
            now = drawn("americano", points[:8].tolist(), handicaps=handicaps)
        else:
            now = eight_pairs(FORMATS[seed % 3], points, handicaps=handicaps)
        forecasts, total = [], len(now.matches)
        for step in 0, total // 2, total * 3 // 8:
            now = played_on(now, umpire(truth, rng), step)
            if ratings == "exact":
                true = [0, *(truth[np.subtract(team.players, 1)].sum() / 21 for team in now.teams.values())]
                forecasts.append(chances.simulate(now, np.tile(true, (chances.RUNS, 1)).T, 0, rng))
            else:
                forecasts.append(chances.title_chances(now, fit, lambda player: player - 1, 21))
        champion = played_on(now, umpire(truth, rng)).champion.seed
        said[ratings] += [
            (c, seed == champion) for each in forecasts for seed, c in each.items() if 0 < c < 1
        ]
    for low, high in pairwise(BANDS):
        row = [f"{low:.0%} to {min(high, 1):.0%}"]
        for chance, won in (np.array(each).T for each in said.values()):
            band = (low <= chance) & (chance < high)
            row += [f"{chance[band].mean():.1%}", f"{won[band].mean():.1%}", f"{band.sum():,}"]
        yield row


def slots(pools, courts, rng=None):
    """The time slots that a group stage takes, and how often someone plays on without a rest.

    With `rng`, a slot's results come in one by one, and each court is refilled before the next is known.
    """
    waiting, playing, taken, unrested = [match[1:] for match in groups.order_of_play(pools)], [], 0, 0
    while waiting or playing:
        ending, playing, tired = playing, [], {seed for match in playing for seed in match}
        for left in range(len(ending) - 1, -1, -1) if rng and ending else [0]:
            while left + len(playing) < courts:
                busy = {seed for match in (*ending[:left], *playing) for seed in match}
                if (ready := groups.next_on(waiting, busy)) is None:
                    break
                playing.append(waiting.pop(ready))
        taken, unrested = (
            taken + bool(playing),
            unrested + sum(seed in tired for match in playing for seed in match),
        )
        if rng:
            rng.shuffle(playing)
    return taken, unrested


def lower_bound(pools, courts):
    """No more matches at once than there are courts, or than a group has pairs of entries."""
    matches = sum(len(pool) * (len(pool) - 1) // 2 for pool in pools)
    return max(-(-matches // courts), *(len(pool) - 1 + len(pool) % 2 for pool in pools))


def group_stages():
    rng, whole, over, rests = np.random.default_rng(0), Counter(), Counter(), Counter()
    for entries, size, courts in product(range(3, 129), (3, 4, 5, 6, 8), range(1, 21)):
        pools = groups.snake(entries, groups.how_many(entries, size))
        taken, unrested = slots(pools, courts, rng)
        over[taken - lower_bound(pools, courts)] += 1
        whole[slots(pools, courts)[0] - lower_bound(pools, courts)] += 1
        if entries >= 6 * courts:
            rests.update(unrested=unrested, turns=sum(len(pool) * (len(pool) - 1) for pool in pools))
    print_table(
        ["Slots over the lower bound", "Whole slots", "Results one by one"],
        ([str(n), f"{whole[n]:,}", f"{over[n]:,}"] for n in sorted(over | whole)),
    )
    print(
        f"With six entries a court or more, {rests['unrested'] / rests['turns']:.2%} of turns follow without a rest.\n"
    )


async def timings(rules, entries, players, games):
    simulated = simulate(players, games)
    names = {name: f"{name} {'wolfeschlegelsteinhausenbergerdorff'.title()}"[:32] for name in simulated.names}
    entrants = simulated.names[: entries * (1 if "singles" in rules or "americano" in rules else 2)]
    with tempfile.TemporaryDirectory() as folder:
        async with Hall.open(Path(folder, "club.db")) as hall:

            async def timed(line):
                start = perf_counter()
                assert not re.search("For example|went wrong", await hall.say(line)), line
                return f"{1000 * (perf_counter() - start):.0f}"

            await hall.upload(write_csv([game.renamed(names) for game in simulated.games]))
            await hall.say(f"!event new Cup {rules}")
            for start in range(0, len(entrants), 32):
                await hall.say(f"!event enter {', '.join(entrants[start : start + 32])}")
            draw, record = await timed("!event draw"), await hall.record()
            fixture = record.competitions[1].having("open")[0].fixture
            result = await timed(f"!result {record.pair(fixture.a)} beat {record.pair(fixture.b)} w/o")
            return [rules, str(entries), f"{games:,}", draw, result, await timed("!event")]


def main():
    print_table(
        [
            "Format",
            "Head starts",
            "Strongest pair",
            "Weakest pair",
            "Any one pair",
            "In unwarned clubs",
            "Warned",
        ],
        fairness(),
    )
    print_table(["Chance", "Exact: said", "won", "of", "Learned: said", "won", "of"], calibration())
    group_stages()
    large = (
        "knockout handicap best of 3 20 courts",
        "groups handicap 20 courts",
        "boxes",
        "americano handicap",
    )
    cases = [
        ("groups handicap 3 courts", 8, 40, 5000),
        ("americano", 16, 40, 5000),
        ("round robin", 32, 400, 50_000),
    ]
    cases += [(rules, 128, 400, 50_000) for rules in large]
    print_table(
        ["Milliseconds", "Entries", "Club's games", "Draw", "Result", "`!event`"],
        (asyncio.run(timings(*case)) for case in cases),
    )


if __name__ == "__main__":
    main()
