"""A guess at which columns hold the players, and who is on which side."""

import re
from collections.abc import Callable, Hashable

from bot.sheets.cells import NOT_PLAYED, VERSUS, Cell, names_in
from bot.sheets.columns import NEARLY_ALL, Column, filled_rows
from bot.sheets.grid import Row
from bot.sheets.headers import Header

Sides = tuple[list[Column], list[Column]]

_MOST_COLUMNS = 24
_SHARED = 0.2  # of its names are also in another, if a column holds players
_NO_NAME = re.compile(
    r"vs?\.?|def\.?|beat|bt|対|yes|no|true|false|singles|doubles|mixed|シングルス|ダブルス|\W|\(?[月火水木金土日](曜日?)?\)?"
    r"|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|(court|round|game|match|table|week) ?\w{1,3}"
    f"|.*(?:{NOT_PLAYED.pattern}).*",
    re.I,
)


def find_sides(columns: list[Column], rows: list[Row]) -> Sides | None:
    """The two sides' columns, or the same column twice where it reads "Ann v Bo"."""
    usable = [c for c in columns if is_worded(c) or not c.header.says("time", "date", "day", "month", "year")]
    usable = [c for c in usable if not c.header.says("other", "void", "score", "result")][:_MOST_COLUMNS]
    if not any(c.header.says("loser") for c in usable):
        opposed = any(c.header.says("opponent") for c in usable) and sum(map(is_worded, usable)) % 2 == 0
        usable = [c for c in usable if opposed or not c.header.says("winner")]
    texts = [c for c in usable if c.holds(Cell.TEXT) and (is_worded(c) or not c.mostly(_NO_NAME.fullmatch))]
    for column in texts:
        if column.mostly(VERSUS.search):
            return [column], [column]
    ids = [c for c in usable if c not in texts and is_worded(c)]
    for found in texts, [c for c in usable if c in ids or (c in texts and is_worded(c))]:
        if chosen := _choose(_without_restated(found, rows)):
            return _divide(chosen)
    return None


def is_worded(column: Column) -> bool:
    header = column.header
    marks_only = bool(header.marks) and len(header.marks) == len(header.tokens)
    return marks_only or bool(header.side_word) or header.says("team", "player", "partner")


def _without_restated(columns: list[Column], rows: list[Row]) -> list[Column]:
    """Drops those that name again someone in the same row: the winner, or a pair made by a formula."""
    kept = list(columns)
    for column in sorted(columns, key=lambda c: (not c.header.says("winner", "loser"), is_worded(c), -c.at)):
        again = [
            names_in(row[column.at]) <= names_in(*(row[c.at] for c in kept if c is not column))
            for row in filled_rows(rows, column.at)[:40]
        ]
        if len(kept) > 2 and sum(again) >= NEARLY_ALL * len(again):
            kept.remove(column)
    return kept


def _choose(columns: list[Column]) -> list[Column]:
    """The first likely set of four or two. Team names, umpires and notes are what it leaves out."""
    names = {column: names_in(*set(column.values)) for column in columns}
    others = {column: set().union(*(names[c] for c in columns if c is not column)) for column in columns}
    shared = [c for c in columns if len(names[c] & others[c]) >= _SHARED * len(names[c])]
    worded = list(filter(is_worded, columns))
    people = [c for c in worded if c.header.says("player", "partner") or not c.header.says("team")]
    placed = [c for c in worded if c.header.is_plain and (c.header.marks or c.header.side_word)]
    mixing = [c for c in columns if c in shared or c in placed]
    paired = [c for c in columns if c.mostly(lambda cell: len(names_in(cell)) == 2)]
    fours = [
        [c for c in people if c.header.says("player", "partner") or len(c.header.marks) > 1],
        *(
            [c for c in worded if c.header.marks[1:]],
            placed,
            people,
            worded,
            mixing if len(placed) < 2 or len(worded) == 3 else [],
            [] if worded else columns,
        ),
    ]
    twos = [paired, placed, [c for c in worded if c in shared], worded, shared, columns]
    likely = [*(c for c in fours if len(c) == 4 and len(paired) != 2), *(c for c in twos if len(c) == 2)]
    return next((c for c in likely if sum(each.header.says("partner") for each in c) < len(c) - 1), [])


def _divide(columns: list[Column]) -> Sides:
    """By the first sign in the headers that makes two sides, and otherwise left against right."""
    partnered, half = any(c.header.says("partner") for c in columns), len(columns) // 2
    # Attacker 1 plays with Defender 1.
    partnered |= len({c.header.tokens[:1] for c in columns if c.header.says("player")}) == 2
    signs: list[Callable[[Header], Hashable]] = [
        lambda header: header.side_word,
        lambda header: header.mark_of("team"),
        lambda header: next((word for word in header.tokens if word.isdigit() or word in "ab"), "").strip(
            "12"
        ),
        lambda header: (
            header.marks[:1]
            if partnered or half == 1 or (header.marks[1:] and not header.says("player"))
            else None
        ),
    ]
    for sign in signs:
        groups: dict[Hashable, list[Column]] = {}
        for column in columns:
            groups.setdefault(sign(column.header), []).append(column)
        if [len(group) for group in groups.values()] == [half, half]:
            a, b = groups if sign is signs[0] or not all(groups) else sorted(groups, key=str)
            return groups[a], groups[b]
    if len({c.header.marks[:1] for c in columns} - {()}) == len(columns):
        columns = sorted(columns, key=lambda c: c.header.marks)  # Player 1 to Player 4
    return columns[:half], columns[half:]
