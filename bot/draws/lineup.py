"""Two sides, and what the club knows about the players who may fill them."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Lineup:
    a: tuple[int, ...]
    b: tuple[int, ...]

    @property
    def players(self) -> tuple[int, ...]:
        return self.a + self.b


@dataclass(frozen=True)
class Profiles:
    """By player id. Anyone missing has no points, no tag and a group of their own."""

    points: Mapping[int, float] = field(default_factory=dict)
    tags: Mapping[int, str] = field(default_factory=dict)  # "m" or "f"
    groups: Mapping[int, int] = field(default_factory=dict)  # equal where ratings can be compared

    def margin(self, lineup: Lineup) -> float:
        """Side A's points less side B's."""
        a, b = (sum(self.points.get(p, 0.0) for p in side) for side in (lineup.a, lineup.b))
        return a - b
