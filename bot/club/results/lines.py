"""One line of a report, between its names being known and its score being judged."""

from dataclasses import dataclass, replace
from datetime import date

from bot.club.people import People
from bot.draws.lineup import Lineup
from bot.games.game import Game, Result, check_sides
from bot.games.score import FORFEITS, Format, Pair, Score
from bot.storage.rows import Fixture

_ANY = Format(21)


@dataclass(frozen=True)
class Reported:
    result: Result
    a: tuple[int, ...]
    b: tuple[int, ...]

    @classmethod
    def of(cls, result: Result, people: People) -> Reported:
        a, b = (tuple(map(people.id, side)) for side in (result.a, result.b))
        check_sides(a, b, people.name)
        return cls(result, a, b)

    @property
    def players(self) -> tuple[int, ...]:
        return self.a + self.b

    @property
    def day(self) -> date | None:
        return self.result.day

    @property
    def pairs(self) -> tuple[Pair, ...]:
        result = self.result
        return result.said.pairs if result.said else tuple((score.a, score.b) for score in result.scores)

    @property
    def forfeit(self) -> bool:
        return (self.result.said or self.result.scores[-1]).ending in FORFEITS

    @property
    def outline(self) -> list[Game[int]]:
        """Its games with only their winners, which is all that a bracket needs."""
        if self.forfeit:
            return [Game(self.a, self.b, Score(*self.pairs[-1], _ANY, ending="walkover"))]
        return [Game(self.a, self.b, Score(int(a >= b), int(a <= b), _ANY)) for a, b in self.pairs]

    def followed_by(self, other: Reported) -> Reported | None:
        """Both lines as one, if the second only adds games between the same sides."""
        ours, theirs = self.result.said, other.result.said
        if not (ours and theirs and paired_as(self, other)) or self.forfeit:
            return None
        theirs = theirs if other.a[0] in self.a else theirs.mirrored()
        alike = replace(theirs, pairs=ours.pairs) == ours and other.day == self.day
        if not alike or other.result.friendly != self.result.friendly:
            return None
        return replace(self, result=replace(self.result, said=replace(ours, pairs=ours.pairs + theirs.pairs)))


type Sides = Reported | Game[int] | Fixture | Lineup


def paired_as(one: Sides, other: Sides) -> bool:
    return {frozenset(one.a), frozenset(one.b)} == {frozenset(other.a), frozenset(other.b)}


def is_turned(one: Sides, other: Sides) -> bool:
    """Whether side A of the one is, by most of its players, side B of the other."""
    crossed = len({*one.a} & {*other.b}) + len({*one.b} & {*other.a})
    return crossed > len({*one.a} & {*other.a}) + len({*one.b} & {*other.b})
