"""Two sides, and what the club knows about the players who may fill them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Lineup:
    a: tuple[int, ...]
    b: tuple[int, ...]

    @property
    def players(self) -> tuple[int, ...]:
        return self.a + self.b

    def swapped(self, one: int, other: int) -> Lineup:
        """The line-up with each of the two in the other's place."""
        a, b = (tuple({one: other, other: one}.get(p, p) for p in side) for side in (self.a, self.b))
        return Lineup(a, b)


def splits(four: Sequence[int]) -> tuple[Lineup, ...]:
    a, b, c, d = four
    return Lineup((a, b), (c, d)), Lineup((a, c), (b, d)), Lineup((a, d), (b, c))


def last_games(history: Sequence[Lineup]) -> dict[int, int]:
    """For each player, the index of their latest game."""
    return {p: i for i, game in enumerate(history) for p in game.players}


@dataclass(frozen=True)
class Profiles:
    """By player id. Anyone missing has no points, no tag and a group of their own."""

    points: Mapping[int, float] = field(default_factory=dict)
    tags: Mapping[int, str] = field(default_factory=dict)  # "m" or "f"
    groups: Mapping[int, int] = field(default_factory=dict)  # equal where ratings can be compared
    aim: float = 0.0  # the predicted margin of the ideal game, which teaches the ratings their scale

    def margin(self, lineup: Lineup) -> float:
        """Side A's points less side B's."""
        a, b = (sum(self.points.get(p, 0.0) for p in side) for side in (lineup.a, lineup.b))
        return a - b
