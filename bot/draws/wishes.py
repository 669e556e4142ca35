"""What people ask of a draw, and which of it a draw could not keep."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from bot.draws.lineup import Lineup
from bot.errors import UserError
from bot.i18n import _

Name = Callable[[int], str]
Bond = Literal["together", "apart"]
Style = Literal["any", "mixed", "level"]


@dataclass(frozen=True)
class PairWish:
    """Together means as partners, and apart means on different courts. For a style, `players` is one game."""

    kind: Bond | Style
    players: tuple[int, ...]

    def unkept(self, name: Name) -> str:
        """A sentence that says this wish was not kept."""
        message = {
            "together": _("{0} and {1} could not be partners this time."),
            "apart": _("{0} and {1} could not be kept apart this time."),
            "mixed": _("The game of {names} could not be mixed doubles."),
            "level": _("The game of {names} could not be level doubles."),
        }[self.kind]
        names = [name(p) for p in self.players]
        return message.format(*names, names=", ".join(names))


@dataclass(frozen=True)
class Wishes:
    pairs: tuple[PairWish, ...] = ()
    style: Style = "any"
    singles: bool = False  # on a spare court, when two or three would wait
    equals: bool = False  # four of a standard, before an even game or a new partner

    def adding(self, kind: Bond, one: int, other: int, name: Name = str) -> Wishes:
        if one == other:
            raise UserError(_("That is {name} twice. A wish needs two players.").format(name=name(one)))
        wish = PairWish(kind, tuple(sorted((one, other))))
        if wish in self.pairs:
            return self
        for earlier in self.pairs:
            shared = set(earlier.players) & {one, other}
            if len(shared) == 2 or (shared and earlier.kind == kind == "together"):
                message = (
                    _("{0} and {1} are being kept together. Drop that wish first.")
                    if earlier.kind == "together"
                    else _("{0} and {1} are being kept apart. Drop that wish first.")
                )
                raise UserError(message.format(*map(name, earlier.players)))
        return replace(self, pairs=(*self.pairs, wish))

    def among(self, players: Collection[int]) -> Wishes:
        """A wish rests while one of its players is away."""
        return replace(self, pairs=tuple(w for w in self.pairs if all(p in players for p in w.players)))

    def broken_by(self, lineups: Sequence[Lineup], tags: Mapping[int, str]) -> tuple[PairWish, ...]:
        broken = [w for w in self.pairs if any(_breaks(lineup, w) for lineup in lineups)]
        for lineup in lineups:
            a, b = ([tags[p] for p in side if tags.get(p)] for side in (lineup.a, lineup.b))
            unmixed = self.style == "mixed" and any(len(set(side)) < len(side) for side in (a, b))
            unlevel = self.style == "level" and len(lineup.a) == 2 and len({*a, *b}) > 1
            if unmixed or unlevel:
                broken.append(PairWish(self.style, lineup.players))
        return tuple(broken)


def _breaks(lineup: Lineup, wish: PairWish) -> bool:
    pair = set(wish.players)
    if wish.kind == "apart":
        return pair <= set(lineup.players)
    return any(len(pair.intersection(side)) == 1 for side in (lineup.a, lineup.b))
