"""Settles all the doubts of a message together, by weighing its whole readings.

A reading's cost says how far-fetched it is. The cheapest is taken unasked if nothing in it is doubtful and no
other comes within `MARGIN` of it.
"""

import heapq
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice
from typing import NamedTuple

from bot.errors import UserError
from bot.games.player import Who
from bot.i18n import _
from bot.notation.readings import Reading, Readings

MARGIN = 2.5
OFFERED = 6.5  # a reading this near is worth a button under the reply
_TIED = 1
_FEW = 3
_SHORT_LIST = 16
_LONG_LIST = 100
_OFFERS = 2
_STRUCTURES = 24
_WORK = 2_500  # parts built for one message
_LABEL_LENGTH = 80


class Choice(NamedTuple):
    """One answer to one doubt. `label` stands alone on a button, and `short` in a line-up."""

    label: str
    short: str
    cost: float = 0
    doubtful: bool = False
    who: Who = Who()  # nobody, if the doubt is not about a person


@dataclass(frozen=True, eq=False)
class Slot:
    """One doubt, with its answers, cheapest first. Wherever a message repeats it, the answer is the same."""

    choices: tuple[Choice, ...]
    question: str = ""
    text: str = ""  # as it was typed


Picks = Mapping[Slot, Choice]


@dataclass(frozen=True, eq=False)
class Draft[T]:
    """One way to read one part of a message, short of choosing what fills its slots."""

    cost: float  # with the cheapest choices
    people: tuple[Slot, ...]
    layout: str  # a description, with {} for each of the people
    build: Callable[[Picks], T]  # raises UserError where the choices do not go together
    doubtful: bool = False
    others: tuple[Slot, ...] = ()
    notes: tuple[str, ...] = (
        "",
        "",
    )  # what else may set it apart: its score and day, and the words it ignores
    offer: str = ""  # its label when it is offered under a reply
    question: str = ""  # if it is doubtful for a reason of its own


@dataclass(frozen=True)
class _Whole[T]:
    cost: float
    drafts: Sequence[Draft[T]]
    picks: Picks
    value: tuple[T, ...]

    @property
    def doubtful(self) -> bool:
        return any(d.doubtful for d in self.drafts) or any(c.doubtful for c in self.picks.values())


def settle[T](
    parts: Sequence[Sequence[Draft[T]]], question: str, same: Callable[[tuple[T, ...]], Hashable] = tuple
) -> Readings[tuple[T, ...]]:
    """A value for each part. `same` is equal for readings that mean the same, and may refuse one."""
    found, complete = _cheapest(parts, same)
    best = found[0]
    gaps = [whole.cost - best.cost for whole in found]
    ask = best.doubtful or not complete or any(gap < MARGIN for gap in gaps[1:])
    if ask:
        within = [sum(gap < limit for gap in gaps) for limit in (_TIED, MARGIN, 2 * MARGIN)]
        found = found[: max(within[0], min(within[1], _SHORT_LIST), min(within[2], _FEW))]
    else:
        found = [best, *islice((whole for whole in found[1:] if _worth_offering(whole, best)), _OFFERS)]
    options = tuple(Reading(w.value, label) for w, label in zip(found, _labels(found, ask), strict=True))
    return Readings(
        options, _question([w for w in found if w.cost - best.cost < MARGIN], question) if ask else None
    )


def _cheapest[T](
    parts: Sequence[Sequence[Draft[T]]], same: Callable[[tuple[T, ...]], Hashable]
) -> tuple[list[_Whole[T]], bool]:
    """The different readings near the best, and whether those are all that could rival it."""
    ranked = [sorted(drafts, key=lambda draft: draft.cost) for drafts in parts]
    structures = [
        _filled([drafts[changes.get(i, 0)] for i, drafts in enumerate(ranked)], cost)
        for cost, changes in islice(
            _combinations([[d.cost for d in drafts] for drafts in ranked]), _STRUCTURES
        )
    ]
    widest = max((len(s.choices) for drafts in ranked for d in drafts for s in d.people), default=0)
    found: dict[Hashable, _Whole[T]] = {}
    refusals, best = [], float("inf")
    for tried, (cost, drafts, picks) in enumerate(heapq.merge(*structures, key=lambda way: way[0])):
        if cost - best > (OFFERED if len(found) < _SHORT_LIST else _TIED):
            break
        if tried * len(parts) > _WORK or len(found) >= _LONG_LIST + 2 * widest:
            if found:
                return list(found.values()), cost - best >= MARGIN
            break
        try:
            _check_accounts(picks)
            value = tuple(draft.build(picks) for draft in drafts)
            found.setdefault(same(value), _Whole(cost, drafts, picks, value))
            best = min(best, cost)
        except UserError as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0]
    return list(found.values()), True


def _filled[T](drafts: list[Draft[T]], base: float) -> Iterator[tuple[float, list[Draft[T]], Picks]]:
    first = {slot: slot.choices[0] for draft in drafts for slot in draft.people + draft.others}
    slots = [slot for slot in first if len(slot.choices) > 1]
    for cost, changes in _combinations([[choice.cost for choice in slot.choices] for slot in slots]):
        yield base + cost, drafts, first | {slots[i]: slots[i].choices[n] for i, n in changes.items()}


def _combinations(costs: list[list[float]]) -> Iterator[tuple[float, dict[int, int]]]:
    """One from each ascending list, cheapest first: the cost above the first, and the places that are not 0."""
    varying = [i for i, row in enumerate(costs) if len(row) > 1]
    order = count()
    heap: list[tuple[float, int, int, dict[int, int]]] = [(0, next(order), 0, {})]
    while heap:
        cost, _order, last, changes = heapq.heappop(heap)
        yield cost, changes
        # Moving on only from the list that moved last reaches each combination once.
        for place, i in enumerate(varying[last:], last):
            if (n := changes.get(i, 0) + 1) < len(costs[i]):
                heapq.heappush(
                    heap, (cost + costs[i][n] - costs[i][n - 1], next(order), place, changes | {i: n})
                )


def _check_accounts(picks: Picks) -> None:
    links = {choice.who for choice in picks.values() if choice.who.member}
    if len(links) > 1 and len(links) > min(
        len({who.member for who in links}), len({(w.player, w.name) for w in links})
    ):
        raise UserError(_("Two members cannot be the same player."))


def _worth_offering[T](whole: _Whole[T], best: _Whole[T]) -> bool:
    links = any(c.who.member and c != best.picks.get(slot) for slot, c in whole.picks.items())
    return not links and all(
        d is chosen or (d.offer and d.notes == chosen.notes)
        for d, chosen in zip(whole.drafts, best.drafts, strict=True)
    )


def _question[T](found: list[_Whole[T]], general: str) -> str:
    best = found[0]
    if any(_shape(d) != _shape(b) for whole in found for d, b in zip(whole.drafts, best.drafts, strict=True)):
        return general
    open_slots = [
        slot
        for slot, choice in best.picks.items()
        if choice.doubtful or any(whole.picks.get(slot, choice) != choice for whole in found)
    ]
    asked = [draft.question or general for draft in best.drafts if draft.doubtful]
    questions = dict.fromkeys(filter(None, asked + [slot.question for slot in open_slots]))
    return " ".join(questions) if 0 < len(questions) < 4 else general


def _shape[T](draft: Draft[T]) -> Hashable:
    return draft.layout, draft.notes, len(draft.others)


def _labels[T](found: list[_Whole[T]], ask: bool) -> list[str]:
    """A label for each reading, which starts with what tells its reading from the others, so that it shows on a phone."""
    columns = [column for part in range(len(found[0].drafts)) for column in _columns(found, part, ask)]
    telling = [cells for cells, _doubted in columns if len(set(cells)) > 1]
    telling += [cells for cells, doubted in columns if doubted]
    rows = list(zip(*dict.fromkeys(telling or [cells for cells, _doubted in columns]), strict=True))
    if not ask or max(len(" · ".join(row)) for row in rows) > _LABEL_LENGTH:
        rows[1:] = [
            tuple(cell for cell, was in zip(row, rows[0], strict=True) if cell != was) for row in rows[1:]
        ]
    labels = (" · ".join(filter(None, row)) for row in rows)
    return list(
        _distinct(
            [
                label or _described(w.drafts[0], w.picks) or _("Leave it out")
                for label, w in zip(labels, found, strict=True)
            ]
        )
    )


def _columns[T](found: list[_Whole[T]], part: int, ask: bool) -> Iterator[tuple[tuple[str, ...], bool]]:
    """What can be said of one part in each reading, and whether it must be shown even if all say the same."""
    rows = [(whole.drafts[part], whole.picks) for whole in found]
    first, drafts = rows[0][0], {draft for draft, _picks in rows}
    doubted = ask and (
        first.doubtful or (len(found) == 1 and any(rows[0][1][s].doubtful for s in first.people))
    )
    if doubted or len({draft.layout for draft in drafts}) > 1:
        yield tuple((not ask and d is not first and d.offer) or _described(d, p) for d, p in rows), doubted
    else:
        for i, slot in enumerate(first.people):
            yield tuple(p[d.people[i]].label for d, p in rows), ask and rows[0][1][slot].doubtful
    for i in range(max(len(draft.others) for draft in drafts)):
        yield tuple(p[d.others[i]].label if i < len(d.others) else "" for d, p in rows), ask
    yield tuple(draft.notes[0] for draft, _picks in rows), False
    yield tuple(draft.notes[1] for draft, _picks in rows), ask and first.doubtful


def _described[T](draft: Draft[T], picks: Picks) -> str:
    people = [picks[slot] for slot in draft.people]
    all_new = len(people) > 1 and all(choice.who.name for choice in people)
    return draft.layout.format(*(choice.who.name if all_new else choice.short for choice in people))


def _distinct(labels: list[str]) -> Iterator[str]:
    seen: Counter[str] = Counter()
    room = _LABEL_LENGTH - len(" (999)")
    for label in labels:
        label = label if len(label) <= room else f"{label[: room - 1]}…"
        seen[label] += 1
        yield label if seen[label] == 1 else f"{label} ({seen[label]})"
