"""Partners for those who entered alone: once and for all, or anew for each game of an americano."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import batched
from random import Random

from bot.draws import rota
from bot.draws.hall import Hall, Peg, fill
from bot.draws.lineup import Lineup, Profiles
from bot.draws.wishes import Wishes

_MOST_EXCHANGES = 400


def even_pairs(
    players: Sequence[int], points: Mapping[int, float], others: Sequence[int] | None = None
) -> list[tuple[int, int]]:
    """The strongest with the weakest, and so on: no pairing has totals that are closer together.

    With `others`, each pair has one from either list.
    """
    ranked = sorted(players, key=lambda player: -points[player])
    if others is None:
        ranked, others = ranked[: len(ranked) // 2], ranked[len(ranked) // 2 :]
    return list(zip(ranked, sorted(others, key=points.__getitem__), strict=True))


def usual_games(players: int) -> int:
    """An evening's worth, that comes out the same for everyone."""
    most = min(players - 1, 8 if players <= 16 else 6 if players <= 48 else 4)
    return next(games for games in range(most, 0, -1) if games * players % 4 == 0)


def americano(
    players: Sequence[int], games: int, drawn: Sequence[Lineup], profiles: Profiles, wishes: Wishes, seed: int
) -> list[Lineup]:
    """What must follow `drawn` for everyone to have so many games. Up to three fill in for the last of them."""
    history = list(drawn)
    while len(players) >= 4:
        turns = Counter(player for game in history for player in game.players)
        short = sum(turns[player] < games for player in players)
        if not short:
            break
        # Counting every earlier game as rejected puts a new partner before an even game.
        pegs, rounds = {p: Peg(turns[p], 0) for p in players}, len(players) > rota.MOST_PLAYERS
        hall = Hall(pegs, history, (), 0, rounds, wishes, rejected=history, seed=seed)
        history += fill(hall, max(short // 4, 1), profiles, asked=True).lineups
    sexes = profiles.tags if wishes.style != "any" else {}
    return _without_repeats(drawn, history[len(drawn) :], len(players), sexes, Random(seed))


def _without_repeats(
    drawn: Sequence[Lineup], games: Sequence[Lineup], players: int, sexes: Mapping[int, str], rng: Random
) -> list[Lineup]:
    """Exchanges seats until no partnership repeats, if it can: drawing game by game runs into dead ends.

    Seats 2n and 2n+1 are partners. Exchanges within a round come first, since they keep nobody waiting.
    """
    seats, a_round = [player for game in games for player in game.players], max(players // 4 * 4, 4)
    used = Counter(frozenset(side) for game in (*drawn, *games) for side in (game.a, game.b))

    def exchange(i: int, j: int) -> int:
        """Makes it, and returns how many repeats that adds."""
        added = 0
        for seat, player in (i, seats[j]), (j, seats[i]):
            old, new = (frozenset((each, seats[seat ^ 1])) for each in (seats[seat], player))
            added += (used[new] > 0) - (used[old] > 1)
            used[old], used[new], seats[seat] = used[old] - 1, used[new] + 1, player
        return added

    def can_exchange(i: int, j: int) -> bool:
        apart = seats[i] not in seats[j // 4 * 4 :][:4] and seats[j] not in seats[i // 4 * 4 :][:4]
        alike = sexes.get(seats[i]) == sexes.get(seats[j])
        return alike and (apart or (i // 4 == j // 4 and i // 2 != j // 2))

    for _try in range(_MOST_EXCHANGES):
        if not (repeated := [i for i in range(len(seats)) if used[frozenset(seats[i & ~1 :][:2])] > 1]):
            break
        i, costs = rng.choice(repeated), {}
        for j in (j for j in range(len(seats)) if can_exchange(i, j)):
            costs[j] = exchange(i, j) + (i // a_round != j // a_round) / 2 + rng.random() * 0.7
            exchange(i, j)
        if costs and costs[best := min(costs, key=costs.__getitem__)] < 1:
            exchange(i, best)
    return [Lineup((a, b), (c, d)) for a, b, c, d in batched(seats, 4, strict=True)]
