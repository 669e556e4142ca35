"""Which of the club's players a file's names stand for, and which of them need asking about."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.club.record.roster import Roster
from bot.games.names import look_alikes, name_key

_MOST_ALIKE = 8


class Meant(NamedTuple):
    """Whom a name would mean if it were typed."""

    players: Sequence[int]  # the likeliest first
    sure: bool


@dataclass(frozen=True)
class Naming:
    remembered: Mapping[str, int] = field(default_factory=dict)  # from earlier files with these columns
    typed: Mapping[str, Meant] = field(default_factory=dict)  # for names that are not exactly a player's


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
            alike[name] = [fresh[other] for other in look_alikes(key, fresh)]
            fresh |= {} if alike[name] else {key: name}
    for name in counts:
        start = f"{name_key(name)} "
        alike[name] = [*alike.get(name, ()), *(fresh[key] for key in fresh if key.startswith(start))]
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
