"""The ways through a text whose stretches can each be read in several ways, cheapest first."""

import heapq
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from math import inf
from typing import NamedTuple, Protocol

from bot.errors import UserError
from bot.notation.choices import OFFERED
from bot.notation.grammar.phrases import Piece
from bot.notation.readings import too_much


class Costed(Protocol):
    @property
    def cost(self) -> float: ...


_REACH = 12.5  # a reading that is this much odder than the most literal one is no reading
_STRAINED = 6  # and from here on it needs a question
_MOST_PIECES = 100  # in one game
_MOST_STEPS = 6_000


class Edge(NamedTuple):
    """One way to read the text from some place up to `end`."""

    end: int
    cost: float
    pieces: tuple[Piece, ...] = ()
    doubtful: bool = False


class Path(NamedTuple):
    cost: float
    pieces: tuple[Piece, ...]
    doubtful: bool


class Lattice:
    def __init__(self, length: int, edges_from: Callable[[int], list[Edge]]) -> None:
        self.length = length
        self._edges: dict[int, list[Edge]] = {}
        self._steps = 0
        waiting = [0]
        while waiting and (at := heapq.heappop(waiting)) < length:
            if at not in self._edges:
                self._edges[at] = edges_from(at)
                for edge in self._edges[at]:
                    heapq.heappush(waiting, edge.end)

    def _rest(self, start: int, stop: int) -> dict[int, float]:
        """The least cost from each place to `stop`."""
        rest: dict[int, float] = {stop: 0}
        for at in range(stop - 1, start - 1, -1):
            if at in self._edges:
                rest[at] = min((edge.cost + rest.get(edge.end, inf) for edge in self._edges[at]), default=inf)
        return rest

    def likeliest(self) -> Iterator[tuple[int, Edge]]:
        rest, at = self._rest(0, self.length), 0
        while at < self.length:
            edge = min(self._edges[at], key=lambda edge: edge.cost + rest[edge.end])
            yield at, edge
            at = edge.end

    def stretches(self, slack: float) -> Iterator[tuple[int, int]]:
        """Cuts the text wherever all readings within `slack` of the best agree that one thing ends."""
        rest, before = self._rest(0, self.length), {0: 0.0}
        start = reach = 0
        for at, edges in self._edges.items():
            if at == reach > start:
                yield start, at
                start = at
            for edge in edges:
                cost = before[at] + edge.cost
                before[edge.end] = min(cost, before.get(edge.end, inf))
                if cost + rest[edge.end] - rest[0] < slack:
                    reach = max(reach, edge.end)
        yield start, self.length

    def paths(self, start: int, stop: int, within: Callable[[], float]) -> Iterator[Path]:
        """The paths, cheapest first, up to `within()` above the cheapest."""
        rest, order = self._rest(start, stop), count(0, -1)
        heap = [(rest[start], next(order), start, Path(0, (), False))]
        while heap and heap[0][0] - rest[start] <= within():
            _total, _order, at, path = heapq.heappop(heap)
            self._steps += 1 + len(path.pieces) * (at == stop)
            if self._steps > _MOST_STEPS:
                raise too_much()
            if at == stop:
                yield path
                continue
            for edge in reversed(self._edges[at]):
                if edge.end in rest:
                    longer = Path(
                        path.cost + edge.cost, path.pieces + edge.pieces, path.doubtful or edge.doubtful
                    )
                    heapq.heappush(
                        heap, (round(longer.cost + rest[edge.end], 6), next(order), edge.end, longer)
                    )

    def drafts[T: Costed](
        self,
        start: int,
        stop: int,
        read: Callable[[Path], Iterable[T]],
        variants: Callable[[Path], Iterable[Path]] = lambda path: (path,),
    ) -> list[T]:
        """What `read` makes of the likely paths. If it refuses them all, the most literal one gives the cause."""
        drafts: list[T] = []
        refusals, cheapest, reach = [], inf, _REACH

        def within() -> float:
            return reach

        for found in self.paths(start, stop, within):
            if len(found.pieces) > _MOST_PIECES:
                raise too_much()
            cheapest = min(cheapest, found.cost)
            for path in variants(
                found._replace(doubtful=found.doubtful or found.cost - cheapest >= _STRAINED)
            ):
                try:
                    for draft in read(path):
                        drafts.append(draft)
                        reach = min(reach, draft.cost - cheapest + OFFERED)
                except UserError as refusal:
                    refusals.append(refusal)
        if not drafts:
            raise refusals[0]
        return drafts
