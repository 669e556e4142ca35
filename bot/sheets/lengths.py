"""Each game's length, from its own score and those around it.

The score itself and earlier games decide wherever they can, so that a rolling evaluation learns nothing
from the future. The next few games are consulted only for a score that those leave unexplained.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from bot.games.score import USUAL_FORMATS, Format
from bot.sheets.cells import Pair

type Pairs = list[Pair]

SETS = Format(6, cap=7)

_RECENT = 30  # games for which a length counts as still in use
_NEAR = 4
_SHORT = 7  # games this short are never stopped by the clock
_sudden = partial(Format, setting=False)
_USUAL = {rules.target: rules for rules in USUAL_FORMATS}


def common_total(scores: Sequence[Pair]) -> int | None:
    """What nearly every score adds up to, if games go to a total, as in an americano."""
    [(total, count)] = Counter(map(sum, scores)).most_common(1) or [(0, 0)]
    highs = Counter(map(max, scores))
    usual = sum(highs[target] for target in _USUAL) > 0.6 * count or len(highs) < 3
    return total if count >= max(3, 0.8 * len(scores)) and not usual else None


def find_formats(scores: Sequence[Pair], told: int | None = None) -> Iterator[tuple[Format, bool] | None]:
    """Each score's format and whether it was timed, or None if it is too high for the games around it."""
    ends = [(a, b) if a > b else (b, a) for a, b in scores]
    if not told and (total := common_total(ends)):
        yield from ((_sudden(total), end != (total, 0)) for end in ends)
        return
    first = [] if told or (6, 5) in ends else ends[:100]
    sets = sum(SETS.finishes(*end) for end in first) > 0.7 * len(first)
    used: dict[int, tuple[int, Format]] = {}
    current: Format | None = None
    last_finished = -_RECENT
    for at, (high, low) in enumerate(ends):
        if sets and high <= SETS.target + 1:
            current, rules = SETS, SETS if SETS.finishes(high, low) else None
        elif told and (high <= told or Format.usual(told).finishes(high, low)):
            current, last_finished = Format.usual(told), at
            rules = next((f for f in (current, _sudden(told)) if f.finishes(high, low)), None)
        elif current and high == current.target and high - low > 1:
            rules = current
        else:
            latest = sorted(used.values(), key=lambda use: -use[0])
            recent = [rules for when, rules in latest if at - when <= _RECENT]
            rules = _explain(high, low, recent, ends[max(0, at - _NEAR) : at], ends[at + 1 : at + 1 + _NEAR])
        if rules:
            current, last_finished = rules, at
            used[rules.target] = at, rules
            yield rules, False
        elif current and at - last_finished == 1 and high > max(30, 2 * current.target):
            yield None
        else:
            coming = (_USUAL[end] for end, _low in ends[at : at + _RECENT] if end in _USUAL)
            yield current or next(coming, USUAL_FORMATS[0]), True


def _explain(high: int, low: int, recent: list[Format], before: Pairs, after: Pairs) -> Format | None:
    """The format in which this is a finished game, if there is a likely one."""
    if high == low:
        return None
    finished = [rules for rules in recent if rules.finishes(high, low)]
    if plain := [rules for rules in finished if rules.target == high]:
        return plain[0]
    if recent and recent[0].target not in _USUAL:
        target = recent[0].target
        if target <= _SHORT and high <= _SHORT + 3:
            return _sudden(high)
        if high - low == 2 and low >= target - 1 and (target, target - 1) not in before:
            return Format(target)
    if finished:
        return finished[0]
    if high in _USUAL:
        if high - low > 1:
            return _USUAL[high]
        return _sudden(high) if (high, low) in before + after else None
    for rules in (with_setting := [rules for rules in USUAL_FORMATS if rules.finishes(high, low)]):
        if any(end == rules.target for end, _low in after):
            return rules
    if with_setting and not recent:
        return with_setting[0]
    for near in before, after:
        same = sum(end == high for end, _low in near)
        if same >= 2 or (not recent and (same or high <= _SHORT or not before + after)):
            return _sudden(high)
    return None
