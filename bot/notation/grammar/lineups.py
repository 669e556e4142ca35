"""A line's two sides as a draft: how they are described, and how a game on court settles who they are."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import permutations

from bot.games.player import Who
from bot.i18n import _
from bot.notation.choices import Draft, Picks, Slot
from bot.notation.grammar.details import Details
from bot.notation.grammar.sides import Claim, TypedGame, shown
from bot.notation.names.naming import Names, Person, identity

Side = tuple[Who, ...]

_ON_COURT = 4  # how much likelier a line-up is for being one that awaits its result


def drafts[T](
    line: TypedGame, names: Names, build: Callable[[Side, Side, Picks], T], others: tuple[Slot, ...] = ()
) -> Iterator[Draft[T]]:
    half, typed = len(line.a), line.a + line.b
    layout = _("{a} vs {b}").format(a=" & ".join(["{}"] * half), b=" & ".join(["{}"] * half))

    facts, ignored = notes(line.details)
    if line.claim == Claim(False):  # the score, as typed, may seem to say otherwise
        facts = f"{facts} ({_('{side} won').format(side=shown(line.b))})".strip()

    def draft(people: tuple[Person, ...], cost: float) -> Draft[T]:
        def built(picks: Picks) -> T:
            everyone = tuple(picks[person].who for person in people)
            names.refuse_repeats(everyone)
            return build(everyone[:half], everyone[half:], picks)

        return Draft(cost, people, layout, built, line.doubtful, others, (facts, ignored), offer(people))

    yield draft(typed, line.cost)
    for people in _on_court(typed, names):
        dearer = sum(narrowed.cost - person.cost for narrowed, person in zip(people, typed, strict=True))
        yield draft(people, line.cost + dearer - _ON_COURT)


def _on_court(people: tuple[Person, ...], names: Names) -> Iterator[tuple[Person, ...]]:
    """The people, with one choice left each, for every way in which they fit a game on court."""
    choices = [{choice.who.player: choice for choice in person.choices} for person in people]
    for sides in names.context.on_court:
        if len(sides[0] + sides[1]) != len(people) or choices[0].keys().isdisjoint(sides[0] + sides[1]):
            continue
        for a, b in sides, sides[::-1]:
            for players in (ours + theirs for ours in permutations(a) for theirs in permutations(b)):
                if all(player in fitting for player, fitting in zip(players, choices, strict=True)):
                    picked = [fitting[player] for player, fitting in zip(players, choices, strict=True)]
                    yield tuple(
                        replace(
                            person, choices=(c._replace(doubtful=False) if person is names.partner else c,)
                        )
                        for person, c in zip(people, picked, strict=True)
                    )


def notes(details: Details) -> tuple[str, str]:
    facts = [f"{a}-{b}" for a, b in details.scores] + [details.day or ""]
    return " ".join(facts).strip(), ignoring(details.ignored)


def ignoring(words: str) -> str:
    return _("ignoring “{words}”").format(words=words) if words else ""


def offer(people: Sequence[Person]) -> str:
    """The button for a reading that joins words which would otherwise be two players."""
    names = (person.choices[0].who.name or "" for person in people if not person.choices[0].who.member)
    joined = next((name for name in names if " " in name), None)
    return _("{name} is one person").format(name=joined) if joined else ""


def unordered(side: Side) -> frozenset[tuple[str, int | None]]:
    return frozenset((identity(who), who.member) for who in side)
