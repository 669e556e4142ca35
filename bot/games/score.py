"""Game formats, and what a score is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot import limits
from bot.errors import UserError
from bot.i18n import _

# A timed game stopped early or level. Of an unscored game and of a match tie-break only the winner counts.
# A walkover or a retirement has a winner too, but is never rated.
Ending = Literal["finished", "timed", "unscored", "tiebreak", "walkover", "retired"]
WINNER_ONLY: tuple[Ending, ...] = ("unscored", "tiebreak")
FORFEITS: tuple[Ending, ...] = ("walkover", "retired")

type Pair = tuple[int, int]  # side A's figure, then side B's
TYPICAL_LEAD = 0.3  # as a share of a game


@dataclass(frozen=True, slots=True)
class Format:
    """First to `target`. With setting the winner needs a lead of two, until someone reaches `cap`."""

    target: int
    setting: bool = True
    cap: int | None = None

    @classmethod
    def usual(cls, target: int) -> Format:
        """The rules that a game of this length is normally played to."""
        return cls(target, cap={21: 30, 15: 21}.get(target))

    def finishes(self, a: int, b: int) -> bool:
        """Whether a game can end on this score."""
        high, low = max(a, b), min(a, b)
        if high == self.target:
            return high - low >= (2 if self.setting else 1)
        if not self.setting or high < self.target or (self.cap is not None and high > self.cap):
            return False
        return high - low == 2 or (high == self.cap and high - low == 1)

    def went_to_setting(self, a: int, b: int) -> bool:
        return self.setting and min(a, b) >= self.target - 1


USUAL_FORMATS = tuple(Format.usual(target) for target in (21, 15, 11))


@dataclass(frozen=True, slots=True)
class Score:
    """The scoreboard at the end, and what each side started on. Without a scoreboard the winners have 1."""

    a: int
    b: int
    format: Format
    start_a: int = 0
    start_b: int = 0
    ending: Ending = "finished"
    reached: Pair | None = None  # in the game that a retirement cut short

    @classmethod
    def bare(cls, format: Format, ending: Ending = "unscored") -> Score:
        """A win for side A, with no scoreboard."""
        return cls(1, 0, format, ending=ending)

    def __post_init__(self) -> None:
        if not 0 <= max(self.a, self.b) <= limits.POINTS:
            raise UserError(_("{a}-{b} is not a possible score.").format(a=self.a, b=self.b))
        for start, end in (self.start_a, self.a), (self.start_b, self.b):
            if start >= self.format.target or start < -limits.POINTS:
                message = _("A game to {target} cannot start on {start}.")
                raise UserError(message.format(target=self.format.target, start=start))
            if end < start and self.ending != "unscored":
                message = _("A side that started on {start} cannot end on {end}.")
                raise UserError(message.format(start=start, end=end))
        if (self.a, self.b) == (self.start_a, self.start_b) and self.ending != "unscored":
            raise UserError(_("Nobody won a point in {a}-{b}.").format(a=self.a, b=self.b))

    def stopped_at(self, figures: Sequence[int | str]) -> Score:
        """With the score of the game that was cut short, if this is a retirement."""
        return replace(self, reached=(int(figures[0]), int(figures[1]))) if self.ending == "retired" else self

    @property
    def is_total(self) -> bool:
        """Whether it ended because both sides' points added up to the game's length."""
        return self.timed and not self.format.setting and self.a + self.b == self.format.target

    @property
    def timed(self) -> bool:
        return self.ending == "timed"

    @property
    def lead(self) -> float:
        """Side A's margin as a share of one game. Times the club's game length, it is in points."""
        if self.ending in WINNER_ONLY:
            # Whoever drew level after giving a start had won that many more points.
            given = (self.start_b - self.start_a) / (self.format.target - min(self.start_a, self.start_b))
            return given + (TYPICAL_LEAD if self.a > self.b else -TYPICAL_LEAD)
        if self.timed or self.start_a or self.start_b:
            # Only points won count: otherwise fair handicaps would squeeze every rating to zero.
            won_a, won_b = self.a - self.start_a, self.b - self.start_b
            return (won_a - won_b) / max(won_a, won_b)
        lead = (self.a - self.b) / self.format.target
        return lead / 2 if self.format.went_to_setting(self.a, self.b) else lead

    def __str__(self) -> str:
        return "-".join(f"({points})" if points < 0 else str(points) for points in (self.a, self.b))

    def mirrored(self) -> Score:
        reached = self.reached and (self.reached[1], self.reached[0])
        return Score(self.b, self.a, self.format, self.start_b, self.start_a, self.ending, reached)


@dataclass(frozen=True, slots=True)
class Said:
    """Scores as they were given, until it is known which fixture's terms judge them."""

    pairs: tuple[Pair, ...]  # a game with no score is 1-0 or 0-1, and so is the forfeit that ends a match
    target: int | None = None
    starts: Pair | None = None
    ending: Ending = "finished"
    sure: bool = False  # the sender has confirmed that it was not played on those terms

    @property
    def names_terms(self) -> bool:
        return self.target is not None or self.starts is not None

    def mirrored(self) -> Said:
        starts = self.starts and (self.starts[1], self.starts[0])
        return replace(self, pairs=tuple((b, a) for a, b in self.pairs), starts=starts)
