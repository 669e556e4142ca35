"""One game: two sides, a score and a day."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date

from bot.errors import UserError
from bot.games.player import Who
from bot.games.score import Said, Score
from bot.i18n import _


@dataclass(frozen=True, slots=True)
class Game[P: (int, str)]:
    """Players are names in a spreadsheet and ids in a club. Some imported games have no day."""

    a: tuple[P, ...]
    b: tuple[P, ...]
    score: Score
    day: date | None = None

    @property
    def players(self) -> tuple[P, ...]:
        return self.a + self.b

    @property
    def result(self) -> Hashable:
        """Equal for the same day, sides and score, in whichever order they were written."""
        sides = [(tuple(sorted(self.a)), self.score.a), (tuple(sorted(self.b)), self.score.b)]
        return self.day, min(sides), max(sides)

    def renamed[Q: (int, str)](self, to: Mapping[P, Q]) -> Game[Q]:
        return Game(tuple(to[p] for p in self.a), tuple(to[p] for p in self.b), self.score, self.day)

    def winners_first(self) -> Game[P]:
        if self.score.a >= self.score.b:
            return self
        return Game(self.b, self.a, self.score.mirrored(), self.day)


def check_sides[P: (int, str)](a: Sequence[P], b: Sequence[P], name: Callable[[P], str] = str) -> None:
    """Refuses anything but singles or doubles between different players."""
    if len(a) != len(b) or len(a) not in (1, 2):
        message = _("That is {a} against {b}. A game is one against one, or two against two.")
        raise UserError(message.format(a=len(a), b=len(b)))
    refuse_repeats(list(a) + list(b), name)


def refuse_repeats[P: (int, str)](players: Sequence[P], name: Callable[[P], str]) -> None:
    if len(set(players)) < len(players):
        twice = next(player for player in players if players.count(player) > 1)
        raise UserError(_("{name} is named twice.").format(name=name(twice)))


@dataclass(frozen=True, slots=True)
class Result:
    """One line of a report: two sides, and their game or the games of their match."""

    a: tuple[Who, ...]
    b: tuple[Who, ...]
    scores: tuple[Score, ...]  # empty while they are only `said`
    day: date | None = None
    said: Said | None = None
    friendly: bool = False  # it is no competition's match
    final: bool = False  # the sender has settled the scores, so no fixture's terms change them
    events: tuple[int, ...] = ()  # of the competition that it was said to be for
