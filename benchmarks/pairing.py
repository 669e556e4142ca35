"""The club night's draws, beside a peg board that sorts or shuffles those who are due.

python -m benchmarks.pairing
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from time import process_time

import numpy as np
from scipy.optimize import LinearConstraint, milp

from benchmarks.forecasts import FITS, print_table
from bot.draws.costs import ROUNDS, Evidence, costs_of
from bot.draws.hall import Hall, Peg, begun, ended, fill, next_game, queue
from bot.draws.lineup import Lineup, Profiles
from bot.draws.plan import plan
from bot.games.game import Game
from bot.ratings.log import Floats, log_of
from bot.ratings.simulation import play, simulate

SEEDS = range(20)  # the weights were tuned on others, but for that of a repeated partner
HALLS = (10, 2), (12, 2), (14, 3), (18, 3), (22, 4), (30, 4), (26, 6)
LONG_QUEUES = (18, 3), (22, 4), (24, 4), (30, 4)
# The true margins in those halls, on the same seeds, when each game was drawn only as its court came free.
UNNAMED_MARGINS = 1.67, 1.57, 1.67, 1.51
PLANS = (8, 2, 7), (14, 3, 8), (24, 6, 10), (40, 8, 10)
MEMBERS, ATTENDING = 24, 18

Method = Callable[[Hall, int, Profiles], Sequence[Lineup]]


def evencourt(hall: Hall, courts: int, profiles: Profiles) -> Sequence[Lineup]:
    return fill(hall, courts, profiles, asked=hall.rounds).lineups


def peg_board(hall: Hall, courts: int, profiles: Profiles) -> Sequence[Lineup]:
    """Strict turns, sorted by points into fours, of which first and fourth play second and third."""
    rng = np.random.default_rng([hall.seed, len(hall.history)])
    waiting = queue(replace(hall, pegs={p: hall.pegs[p] for p in rng.permutation(list(hall.pegs)).tolist()}))
    due = rng.permutation(waiting[: 4 * min(courts, len(waiting) // 4)]).tolist()
    due.sort(key=lambda p: profiles.points.get(p, 0))
    return [Lineup((a, d), (b, c)) for a, b, c, d in np.reshape(due, (-1, 4)).tolist()]


METHODS: dict[str, Method] = {
    "Evencourt": evencourt,
    "Sorted fours": peg_board,
    "Random": lambda hall, courts, _profiles: peg_board(hall, courts, Profiles()),
}


def opened(players: Sequence[int], **options) -> Hall:
    return Hall(dict.fromkeys(players, Peg(0, 0)), (), (), 0, **options)


def after_rounds(
    hall: Hall, courts: int, rounds: int, profiles: Profiles, method: Method = evencourt
) -> Hall:
    for _round in range(rounds):
        hall = begun(hall, method(hall, courts, profiles))
        for game in hall.playing:
            hall = ended(hall, game, hall.now + 60)
    return hall


@dataclass
class Club:
    """Members' true points, and what the draw is told of them: here, the truth."""

    truth: Floats

    def profiles(self) -> Profiles:
        return Profiles(dict(enumerate(self.truth.tolist())))

    def record(self, games: Sequence[Lineup]) -> None:
        pass


@dataclass
class RoughClub(Club):
    """The draw is told points that are each about a point out."""

    seed: int

    def profiles(self) -> Profiles:
        errors = np.random.default_rng([len(self.truth), self.seed, 2]).normal(0, 1, len(self.truth))
        return Profiles(dict(enumerate((self.truth + errors).tolist())))


class NewClub(Club):
    """The draw is told the ratings of the games so far."""

    def __init__(self, seed: int, levels: bool = False) -> None:
        super().__init__(simulate(MEMBERS, 0, seed=seed).truth())
        self.rng, self.games = np.random.default_rng([seed, 1]), []
        # An organiser's guess, 2 points out, at weak, middling or strong.
        guess = self.truth + self.rng.normal(0, 2, MEMBERS)
        self.levels = 3 * np.round(guess / 3).clip(-1, 1) * levels
        self.nights = [self.rng.permutation(MEMBERS)[:ATTENDING].tolist() for _night in range(20)]

    def profiles(self) -> Profiles:
        log, ids = log_of(self.games, 21)
        fit = FITS["adaptive"](replace(log, sides=np.array(ids, int)[log.sides], levels=self.levels))
        return Profiles(dict(enumerate(fit.points.tolist())), groups={p: int(fit.groups[p]) for p in ids})

    def record(self, games: Sequence[Lineup]) -> None:
        scores = play(leads(games, self.truth), self.rng)
        self.games += [Game(game.a, game.b, score) for game, score in zip(games, scores, strict=True)]


def ratings(players: int, seed: int) -> Floats:
    return np.random.default_rng([players, seed]).normal(0, 3, players)


def leads(games: Sequence[Lineup], points: Floats) -> Floats:
    return points[[game.players for game in games]] @ [1, 1, -1, -1]


def quality(games: Sequence[Lineup], points: Floats) -> list[float]:
    """Mean margin, repeated partners, times opposed beyond twice, and a court's mean range of points."""
    partners = Counter(frozenset(side) for game in games for side in (game.a, game.b))
    opponents = Counter(frozenset(pair) for game in games for pair in product(game.a, game.b))
    return [
        np.abs(leads(games, points)).mean(),
        sum(count - 1 for count in partners.values()),
        sum(max(count - 2, 0) for count in opponents.values()),
        np.ptp(points[[game.players for game in games]], axis=1).mean(),
    ]


def seated(hall: Hall) -> set[int]:
    return {p for game in hall.playing for p in game.players}


def single_courts(
    hall: Hall, courts: int, club: Club, method: Method = evencourt, minutes: int = 150
) -> dict[str, float]:
    """An evening of games that last from 9 to 17 minutes."""
    rng, ends, busy, wait = np.random.default_rng(hall.seed), {}, 0.0, 0.0
    named = changed = refills = back = thirds = 0
    while hall.now < minutes * 60:
        before, profiles = hall, club.profiles()
        games = method(hall, courts - len(hall.playing), profiles)
        hall = begun(hall, games)
        named += bool(before.named)
        changed += bool(before.named) and before.named not in games
        runs = [hall.pegs[p].run for game in games for p in game.players]
        refills += bool(games and before.history)
        back += max(runs, default=0) > 1
        thirds += max(runs, default=0) > 2 and any(before.pegs[p].run < 2 for p in queue(hall))
        wait = max(
            wait, *(hall.now - peg.since for p, peg in hall.pegs.items() if p not in seated(before)), 0
        )
        if method is evencourt:
            hall = replace(hall, named=next_game(hall, courts - len(hall.playing), profiles))
        ends = {game: ends.get(game) or hall.now + 60 * rng.uniform(9, 17) for game in hall.playing}
        first = min(ends, key=ends.__getitem__)
        busy += len(ends) * (ends[first] - hall.now)
        hall = ended(hall, first, ends.pop(first))
        club.record([first])
    if hall.playing:
        club.record(hall.playing)
    margin, repeats, _opposed, span = quality(hall.history, club.truth)
    return {
        "Margin": margin,
        "Over 4 points, %": 100 * np.mean(np.abs(leads(hall.history, club.truth)) > 4),
        "Repeated partners": repeats,
        "Gap in games": np.ptp([peg.turns for peg in hall.pegs.values()]),
        "Longest wait, min": wait / 60,
        "Court use, %": 100 * busy / hall.now / courts,
        "Range": span,
        "Named games played, %": 100 * (named - changed) / refills,
        "Straight back on, %": 100 * back / refills,
        "Third in a row, out of turn": thirds,
    }


def known_night(players: int, courts: int, seed: int, method: Method = evencourt) -> dict[str, float]:
    return single_courts(opened(range(players), seed=seed), courts, Club(ratings(players, seed)), method)


def first_nights(seed: int, levels: bool, method: Method = evencourt) -> list[float]:
    """True margins on three courts, with the ratings refitted after each game."""
    club = NewClub(seed, levels)
    halls = [opened(players, seed=100 * seed + night) for night, players in enumerate(club.nights[:5])]
    return [single_courts(hall, 3, club, method)["Margin"] for hall in halls]


def season(seed: int, method: Method) -> list[float]:
    """Twenty nights of 8 rounds on 4 courts, refitted after each night."""
    club, nights = NewClub(seed), []
    for night, players in enumerate(club.nights):
        hall = opened(players, rounds=True, seed=100 * seed + night)
        games = after_rounds(hall, 4, 8, club.profiles(), method).history
        club.record(games)
        nights.append(quality(games, club.truth))
    margins, repeats = np.transpose(nights)[:2]
    return [margins[:5].mean(), margins[5:10].mean(), margins[10:].mean(), repeats.mean()]


def planned(players: int, courts: int, rounds: int, seed: int) -> list[float]:
    points = ratings(players, seed)
    return quality([game for games in plan(points, courts, rounds) for game in games], points)


def excess_cost(players: int, seed: int) -> float:
    """The fifth round's cost above the least possible, which an integer program finds."""
    profiles, everyone = Club(ratings(players, seed)).profiles(), range(players)
    hall = after_rounds(opened(everyone, rounds=True, seed=seed), players // 4, 4, profiles)
    costs = costs_of(everyone, Evidence(everyone, profiles, hall.history, hall.wishes, (), ROUNDS), {})
    fours = np.array(list(combinations(everyone, 4)))
    cost = np.min([costs.of(fours[:, seats]) for seats in ([0, 1, 2, 3], [0, 2, 1, 3], [0, 3, 1, 2])], 0)
    once = LinearConstraint((fours == np.arange(players)[:, None, None]).any(2).astype(float), 1, 1)
    least = milp(cost, constraints=once, integrality=1, options={"mip_rel_gap": 0}).fun
    drawn = np.array([game.players for game in evencourt(hall, players // 4, profiles)])
    return max(costs.of(drawn).sum() / least - 1, 0)


def speed(players: int, courts: int, rounds: bool) -> list[int]:
    """The first draw, the median and the slowest, in ms of CPU time."""
    times = []

    def timed(hall: Hall, free: int, profiles: Profiles) -> Sequence[Lineup]:
        start = process_time()
        games = evencourt(hall, free, profiles)
        times.extend([1000 * (process_time() - start)] * bool(games))
        return games

    hall, club = opened(range(players), rounds=rounds), Club(ratings(players, 0))
    if rounds:
        after_rounds(hall, courts, 10, club.profiles(), timed)
    else:
        single_courts(hall, courts, club, timed)
    return [round(ms) for ms in (times[0], np.median(times), max(times))]


def means(rows: Iterator[Sequence[float]]) -> list[str]:
    return [f"{value:.2f}" for value in np.mean(list(rows), axis=0)]


def print_single_courts() -> None:
    nights = {hall: [known_night(*hall, seed) for seed in SEEDS] for hall in HALLS}
    rows = {f"{players}, {courts}": row for (players, courts), row in nights.items()}
    rows["All"] = [night for row in nights.values() for night in row]
    for name, method in list(METHODS.items())[1:]:
        rows[f"All, {name.lower()}"] = [known_night(*hall, seed, method) for hall in HALLS for seed in SEEDS]
    print_table(
        ["Players, courts", *rows["All"][0]],
        ([name, *means([*night.values()] for night in row)] for name, row in rows.items()),
    )
    print("Widest gap in games:", max(night["Gap in games"] for night in rows["All"]), end="\n\n")


def print_queues() -> bool:
    """Prints the halls where six or more wait, and says whether they meet the queue's targets."""
    exact = {hall: [known_night(*hall, seed) for seed in SEEDS] for hall in LONG_QUEUES}
    true = {
        (n, courts): np.mean(
            [
                single_courts(opened(range(n), seed=s), courts, RoughClub(ratings(n, s), s))["Margin"]
                for s in SEEDS
            ]
        )
        for n, courts in LONG_QUEUES
    }
    shown = "Margin", "Range", "Repeated partners", "Gap in games"
    print_table(
        ["Players, courts", "True margin", *shown],
        (
            [
                str(hall)[1:-1],
                f"{true[hall]:.2f}",
                *means([night[name] for name in shown] for night in nights),
            ]
            for hall, nights in exact.items()
        ),
    )

    def each(name: str) -> list[float]:
        return [night[name] for nights in exact.values() for night in nights]

    short = [known_night(*hall, seed) for hall in HALLS if hall not in LONG_QUEUES for seed in SEEDS[:5]]
    targets = [
        ("Games that were not the named one, %", 100 - min(each("Named games played, %")), 0),
        ("Straight back on, %", max(each("Straight back on, %")), 0),
        ("Growth of the true margin", np.mean([*true.values()]) - np.mean(UNNAMED_MARGINS), 0.2),
        ("Widest gap in games", max(each("Gap in games")), 2),
        ("Most repeated partners in a night", max(each("Repeated partners")), 4),
        ("Range with 30 players", np.mean([night["Range"] for night in exact[30, 4]]), 3),
        (
            "Third games in a row out of turn, short queues",
            sum(n["Third in a row, out of turn"] for n in short),
            0,
        ),
    ]
    print_table(
        ["Target", "Found", "At most"], ([name, f"{found:.2f}", most] for name, found, most in targets)
    )
    return all(found <= most for _name, found, most in targets)


def main() -> None:
    met = print_queues()
    print_single_courts()
    print_table(
        ["Draw", "Starting levels", "True margin, night 1", "2", "3", "4", "5"],
        (
            [
                name,
                "Rough" if levels else "None",
                *means(first_nights(s, levels, METHODS[name]) for s in SEEDS),
            ]
            for name, levels in [("Evencourt", False), ("Evencourt", True), ("Random", False)]
        ),
    )
    print_table(
        ["Draw", "True margin, nights 1-5", "6-10", "11-20", "Repeated partners a night"],
        ([name, *means(season(seed, method) for seed in SEEDS[:10])] for name, method in METHODS.items()),
    )
    print_table(
        ["Players, courts, rounds", "Margin", "Repeated partners", "Opposed beyond twice", "Range"],
        ([str(size)[1:-1], *means(planned(*size, seed) for seed in SEEDS[:10])] for size in PLANS),
    )
    print_table(
        ["Players", "Worst excess cost of a round"],
        ([n, f"{max(excess_cost(n, seed) for seed in SEEDS[:10]):.1%}"] for n in (8, 12, 16)),
    )
    print_table(
        ["Players, courts", "Whole rounds", "First draw, ms", "Median", "Slowest"],
        (
            [f"{players}, {courts}", rounds, *speed(players, courts, rounds)]
            for (players, courts), rounds in product([(7, 1), (24, 4), (100, 1), (100, 20)], (False, True))
        ),
    )
    if not met:
        raise SystemExit("The queue missed a target.")


if __name__ == "__main__":
    main()
