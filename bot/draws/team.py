"""The strongest team of pairs. A pair's strength is its players' points plus any effect of its own.

Who plays is a maximum-weight matching of a given size, found exactly by branch and bound. The shape then only
chooses among the ways to pair those players, so nobody is dropped for being too good to make pairs even.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import combinations
from math import inf
from typing import Literal

type Pair = tuple[int, int]
type Strengths = dict[Pair, float]  # of the pairs that are allowed, either way round
Shape = Literal["any", "even", "strong"]

_TIE = 1e-9
# What each shape makes largest, from the strengths in falling order.
_MERITS: dict[Shape, Callable[[list[float]], tuple[float, ...]]] = {
    "any": lambda falling: (round(sum(falling), 6), *falling),
    "even": lambda falling: tuple(reversed(falling)),
    "strong": tuple,
}


def pick(
    points: Mapping[int, float],
    effects: Mapping[Pair, float],
    count: int,
    keep: Sequence[Pair] = (),
    sexes: Mapping[int, str] | None = None,
    shape: Shape = "any",
) -> list[Pair]:
    """`count` pairs, the strongest first. There must be players enough, and `effects` have the lower id first.

    The pairs to `keep` play. With `sexes`, each pair is mixed.
    """
    free = sorted(points.keys() - {*pair for pair in keep}, key=lambda player: (-points[player], player))
    allowed = [(a, b) for a, b in combinations(free, 2) if not sexes or sexes[a] != sexes[b]]
    strengths: Strengths = {}
    for a, b in *allowed, *keep:
        strengths[a, b] = strengths[b, a] = round(
            points[a] + points[b] + effects.get((min(a, b), max(a, b)), 0), 6
        )
    squad = _squad(free, points, strengths, count - len(keep), sexes)

    def merit(pairs: Sequence[Pair]) -> tuple[float, ...]:
        return _MERITS[shape](sorted(map(strengths.__getitem__, (*keep, *pairs)), reverse=True))

    best = max(_pairings([player for player in free if player in squad], strengths), key=merit)
    return sorted((*keep, *best), key=lambda pair: -strengths[pair])


def _pairings(players: Sequence[int], strengths: Strengths) -> Iterator[tuple[Pair, ...]]:
    if not players:
        yield ()
    for place, partner in enumerate(players[1:], 1):
        if (pair := (players[0], partner)) in strengths:
            for others in _pairings([*players[1:place], *players[place + 1 :]], strengths):
                yield pair, *others


def _squad(
    players: Sequence[int],
    points: Mapping[int, float],
    strengths: Strengths,
    count: int,
    sexes: Mapping[int, str] | None,
) -> set[int]:
    """The players of the `count` pairs with the greatest total."""
    # No pair is worth more than its two ceilings, each of which takes half of the player's best effect.
    ceilings = {
        a: points[a]
        + max(
            ((strengths[a, b] - points[a] - points[b]) / 2 for b in players if (a, b) in strengths), default=0
        )
        for a in players
    }
    best, squad = -inf, set[int]()
    reached: dict[tuple[tuple[int, ...], int], float] = {}

    @cache
    def bound(left: tuple[int, ...], pairs: int) -> float:
        groups = (
            [[p for p in left if sexes[p] == sex][:pairs] for sex in {*sexes.values()}]
            if sexes
            else [[*left[: 2 * pairs]]]
        )
        top = [*group for group in groups]
        return sum(map(ceilings.__getitem__, top)) if len(top) == 2 * pairs else -inf

    def search(left: tuple[int, ...], pairs: int, total: float, chosen: tuple[int, ...]) -> None:
        nonlocal best, squad
        if total + bound(left, pairs) <= best + _TIE or reached.get((left, pairs), -inf) >= total - _TIE:
            return
        reached[left, pairs] = total
        if not pairs:
            best, squad = total, set(chosen)
            return
        for place, partner in enumerate(left[1:], 1):
            if (pair := (left[0], partner)) in strengths:
                search(
                    left[1:place] + left[place + 1 :], pairs - 1, total + strengths[pair], (*chosen, *pair)
                )
        search(left[1:], pairs, total, chosen)

    search(tuple(sorted(players, key=lambda player: -ceilings[player])), count, 0, ())
    return squad
