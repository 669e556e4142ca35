"""The ways that a table's columns could make two sides, each with its cost."""

import re
from collections.abc import Callable, Hashable, Iterator, Mapping
from itertools import combinations
from typing import NamedTuple

from bot import limits
from bot.sheets.cells import NOT_PLAYED, VERSUS, Cell, names_in
from bot.sheets.columns import MOSTLY, NEARLY_ALL, Column, Group, Roles
from bot.sheets.grid import Row
from bot.sheets.headers import Header

_MOST_COLUMNS = 8  # the likeliest, which are tried in every grouping
_CONSTANT = -0.5  # the odds of a column with one name throughout
_NO_NAME = re.compile(
    r"vs?\.?|def\.?|beat|bt|対|yes|no|true|false|singles|doubles|mixed|シングルス|ダブルス|\W|\(?[月火水木金土日](曜日?)?\)?"
    r"|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|(court|round|game|match|table|week) ?\w{1,3}"
    f"|.*(?:{NOT_PLAYED.pattern}).*",
    re.I,
)


class Sides(NamedTuple):
    cost: float
    a: Group
    b: Group  # the same column again where it reads "Ann v Bo"
    unlikely: Mapping[Column, float]  # those of them that hardly hold players, and by how much
    left_out: Group  # other columns that do

    def roles(self, columns: Group) -> Roles:
        x, y = self.a[0].header, self.b[0].header
        words = ("winners", "losers") if x.says("winner") or y.says("loser") else ("a", "b")
        words = ("losers", "winners") if y.says("winner") or x.says("loser") else words
        roles = {c.at: words[c in self.b] if self.a != self.b else "sides" for c in (*self.a, *self.b)}
        return roles | {c.at: roles[at] for c, at in zip(_surnames(columns), sorted(roles), strict=False)}


def find_sides(columns: Group, rows: list[Row]) -> list[Sides]:
    """The cheapest first. A column counts for a grouping that uses it, or that it only says again."""
    texts = [c for c in columns if c.holds(Cell.TEXT) and c not in _surnames(columns)]
    versus = [c for c in texts if c.mostly(VERSUS.search)]
    odds = _odds([c for c in texts if c not in versus and _worded(c.header) >= 0 and _may_be_names(c)])
    lists = [c for c in odds if len(set(c.values)) == len(c.values) > 3]
    if not any(each > 0 or c in lists for c, each in odds.items()):  # the players may be numbers
        numbered = (c for c in columns if c not in texts and not c.header.says("score", "game", "date"))
        odds |= {c: worded + (c.header.stem != ()) - 1 for c in numbered if (worded := _worded(c.header)) > 1}
    likely = sorted(sorted(odds, key=lambda c: -odds[c])[:_MOST_COLUMNS], key=lambda c: c.at)
    named = {c: [names_in(row[c.at]) for row in rows] for c in likely}
    gap = min({*range(1, len(rows[0]) + 1)} - {c.at for c in columns})  # another table may follow it
    between = {c.at for c in columns if c.holds(Cell.POINTS, Cell.SCORE) or c.mostly(_NO_NAME.fullmatch)}

    def judged(a: Group, b: Group, cost: float) -> Sides:
        seats, places, left_out = [*a, *b], {c.at for c in (*a, *b)}, []
        games = [[{*(*named[c][n] for c in side)} for side in (a, b)] for n in range(len(rows))]
        cost += 12 * sum(bool(x & y) for x, y in games) / len(rows) - sum(odds[c] for c in seats)
        cost += 3 * bool({*range(min(places), max(places))} - places - between)  # players stand together
        # One name throughout is a player's own if it comes first, and otherwise rather the hall's.
        cost += sum(2 if c.at > min(places) else -1.5 for c in seats if odds[c] == _CONSTANT)
        said = {c.header.side_word for c in seats}
        cost += 6 * (said == {"opponent"} or ("winner" in said and said.isdisjoint(("loser", "opponent"))))
        for c in (c for c in likely if c not in seats and odds[c] >= 0):
            again = [names <= x or names <= y for names, (x, y) in zip(named[c], games, strict=True) if names]
            if sum(again) > (MOSTLY if c.is_verdict else NEARLY_ALL) * len(again):
                cost -= 0.9 * odds[c]
            elif not (c.is_verdict or (c in lists and c.at > gap)):
                left_out += [c] if odds[c] or (len(seats) > 2 and len(again) > NEARLY_ALL * len(rows)) else []
        # Two columns that each name more than all the seats do may be the players of those teams.
        seated = len({*(*x | y for x, y in games)})
        richer = [
            c
            for c in likely
            if c not in seats and c.at < gap and len({*(*cell for cell in named[c])}) > seated
        ]
        left_out = left_out or richer * (len(richer) > 1 and not any(c.header.meanings for c in seats))
        # Beside doubles there is room for one more person, such as an umpire.
        room = a[0].holds_pairs or (len(seats) > 2 and all(_worded(c.header) for c in seats))
        unlikely = {c: -odds[c] or 2 * (min(len(seats), len(rows)) > 3) for c in seats if odds[c] <= 0}
        if len(seats) > 2 and not any(c.header.marks for c in seats):  # or a hall, singles and their umpire
            unlikely |= {c: 1.5 for c in seats if odds[c] == _CONSTANT}
        return Sides(cost, a, b, unlikely, left_out if len(left_out) > room else [])

    found = [judged(*each) for each in _groupings(likely)]
    return sorted([*found, *(Sides(-12, [c], [c], {}, []) for c in versus[:1])], key=lambda sides: sides.cost)


def _surnames(columns: Group) -> Group:
    """The columns that only finish the names in others."""
    found = [c for c in columns if c.header.says("surname")]
    return found if 2 * len(found) <= sum(c.header.says("player", "surname") for c in columns) else []


def _worded(header: Header) -> float:
    """The log odds, from its header alone, that a column holds players. 3 vouches for it."""
    if header.says("other", "void", "result", "sex", "level", "tags", "tally"):
        return -5
    person = header.says("player", "partner") and {*header.stem} != {"team", "name"}
    if header.says("team") and not person and len(header.marks) < 2:
        return 1.5
    if person or header.says("opponent") or (header.marks and (header.side_word or not header.stem)):
        return 3 if header.is_plain or "name" not in header.tokens else 0  # "Session name" names nobody
    return 2 if header.side_word else bool(header.marks)


def _may_be_names(column: Column) -> bool:
    too_long = column.mostly(lambda cell: any(len(name) > limits.NAME_LENGTH for name in names_in(cell)))
    return not too_long and (_worded(column.header) > 1 or not column.mostly(_NO_NAME.fullmatch))


def _odds(texts: Group) -> dict[Column, float]:
    """The log odds that each holds players. They change places, so their columns draw on one pool of names.

    Another pool is teams if it is much smaller, and otherwise perhaps the partners in mixed doubles.
    """
    pools = {c: {c} for c in texts[: 3 * _MOST_COLUMNS]}
    for x, y in combinations(pools, 2):
        if len(x.words & y.words) >= max(0.2 * min(len(x.words), len(y.words)), 1):
            pools |= dict.fromkeys(both := pools[x] | pools[y], both)
    size = {c: len({*(*names_in(cell) for each in pools[c] for cell in each.values)}) for c in pools}
    largest = max((size[c] for c in pools if len(pools[c]) > 1), default=0)
    vouched = sum(_worded(c.header) == 3 and not c.header.says("id") for c in pools)

    def odds(c: Column) -> float:
        worded = _worded(c.header) + c.holds_pairs
        if (_worded(c.header) == 1.5 or c.header.says("id")) and vouched > 1 + 2 * c.holds_pairs:
            return -3  # the players' teams or ids
        if len(pools[c]) > 1 and size[c] >= 0.7 * largest:
            foreign = vouched > 1 and all(_worded(each.header) < 2 for each in pools[c])
            return 0.5 if foreign else worded + (3 if size[c] == largest else 1)
        if worded >= 3 or (worded and not largest):
            return worded
        by_chance = len(c.values) < min(15, 3 * size[c]) and len(pools[c]) < 2 and not vouched
        return _CONSTANT if size[c] == 1 else 0 if by_chance else -3

    return {c: odds(c) for c in pools}


def _groupings(columns: Group) -> Iterator[tuple[Group, Group, float]]:
    for x, y in combinations(columns, 2):
        yield *_divide([x, y])[:2], 6 * (x.holds_pairs != y.holds_pairs)
    for x, y, z in combinations(columns, 3):
        if x.holds_pairs != z.holds_pairs and not y.holds_pairs:
            yield ([x], [y, z], 1) if x.holds_pairs else ([x, y], [z], 1)
    for four in combinations([c for c in columns if not c.holds_pairs or len(c.values) < 3], 4):
        a, b, signed = _divide(four)
        stems = [c.header.stem for c in four]
        alternate = stems[:2] == stems[2:] != stems[1:3] and not a[0].header.meanings
        singles_first = max(len(c.values) for c in b) < min(len(c.values) for c in a)
        cost = 6 if signed else 0.5 if alternate or singles_first else 3
        # Only a home team and its visitors never change sides.
        apart = (a[0].words | a[1].words).isdisjoint(b[0].words | b[1].words) and a[0].words & a[1].words
        yield a, b, 6 * bool(apart and not (signed and (a[0].header.side or b[0].header.side)))
        yield [a[0], b[0]], [a[1], b[1]], cost
        yield [a[0], b[1]], [a[1], b[0]], cost + 3


def _divide(columns: Group) -> tuple[Group, Group, bool]:
    """The two sides, and whether the headers say so. Otherwise it is left against right."""
    partnered, half = any(c.header.says("partner") for c in columns), len(columns) // 2
    # Attacker 1 plays with Defender 1.
    partnered |= half == 1 or len({c.header.tokens[:1] for c in columns if c.header.says("player")}) == 2
    signs: list[Callable[[Header], Hashable]] = [
        lambda header: header.side_word,
        lambda header: header.mark_of("team"),
        lambda header: next((w for w in header.tokens if w.isdigit() or w in "ab"), "").strip("12"),
        lambda header: (partnered or (header.marks[1:] and not header.says("player"))) and header.marks[:1],
    ]
    for sign in signs:
        groups: dict[Hashable, list[Column]] = {}
        for column in columns:
            groups.setdefault(sign(column.header), []).append(column)
        if [len(group) for group in groups.values()] == [half, half]:
            a, b = groups if sign is signs[0] or not all(groups) else sorted(groups, key=str)
            return groups[a], groups[b], True
    if len({c.header.marks[:1] for c in columns} - {()}) == len(columns):
        columns = sorted(columns, key=lambda c: c.header.marks)  # Player 1 to Player 4
    return columns[:half], columns[half:], False
