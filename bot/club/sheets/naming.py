"""Which of the club's players a file's names stand for, and which of them need asking about."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.club.record.roster import Roster
from bot.games.names import look_alikes, name_key, name_words

_MOST_ALIKE = 8
_BRACKETED = re.compile(r"(.+?) ?\((.+)\)")


class Meant(NamedTuple):
    """Whom a name would mean if it were typed."""

    players: Sequence[int]  # the likeliest first
    sure: bool


@dataclass(frozen=True)
class Naming:
    remembered: Mapping[str, int] = field(default_factory=dict)  # from earlier files with these columns
    typed: Mapping[str, Meant] = field(default_factory=dict)  # for names that are not exactly a player's


def may_be(name: str, other: str) -> bool:
    """False where an initial in brackets rules the other out: 山田(太) is neither 山田 花子 nor 山田(花)."""
    parts = _BRACKETED.fullmatch(name)
    if not parts or len(parts[2]) > (1 if parts[2].isascii() else 2):
        return True
    stem, initial, whole = ("".join(name_words(text)) for text in (parts[1], parts[2], other))
    return whole == stem or not whole.startswith(stem) or initial in whole.removeprefix(stem)


def resolve(
    roster: Roster,
    groups: Sequence[Collection[str]],
    counts: Counter[str],
    ids: Mapping[str, int],
    naming: Naming,
) -> tuple[dict[str, int], dict[str, list[str]]]:
    """For the names in `counts`, the players whom they plainly mean, and the names that the others may stand for.

    Those in one of the `groups`, such as a game, are different people. `ids` has the names that are settled.
    A rarer spelling is offered for a commoner one in the same file.
    """
    fresh: dict[str, str] = {}
    alike: dict[str, list[str]] = {}
    for name, _count in counts.most_common():
        if name not in naming.typed:
            key = name_key(name)
            alike[name] = [fresh[other] for other in look_alikes(key, fresh) if may_be(name, fresh[other])]
            fresh |= {} if alike[name] else {key: name}
    for name in counts:
        start = f"{name_key(name)} "
        fuller = (fresh[key] for key in fresh if key.startswith(start) and not key.startswith(f"{start}("))
        # What stands in brackets is a remark, as in Bob (sub), and no surname.
        bare = fresh.get(name_key(parts[1])) if (parts := _BRACKETED.fullmatch(name)) else None
        alike[name] = [*alike.get(name, ()), *fuller, *filter(None, [bare])]
    met: dict[str, set[str]] = {name: set() for name in counts if alike[name] or name in naming.typed}
    for group in groups if met else ():
        for name in group:
            if name in met:
                met[name].update(group)
    sure = {name: meant.players[0] for name, meant in naming.typed.items() if meant.sure and name in counts}
    plain, doubtful = {}, {}
    for name, company in met.items():
        players, certain = naming.typed.get(name, Meant((), False))
        company.discard(name)
        there = {ids.get(other) for other in company}
        free = [player for player in players if player not in there]
        others = [other for other in alike[name] if other not in company]
        if certain and players[0] in free and not others and all(sure.get(o) != players[0] for o in company):
            plain[name] = players[0]
        elif free or others:
            doubtful[name] = [*dict.fromkeys((*(roster.get(p).name for p in free), *others))][:_MOST_ALIKE]
    return plain, doubtful
