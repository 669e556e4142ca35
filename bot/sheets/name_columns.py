"""Which columns hold the players, who is on which side, and what divides two partners in one cell."""

import re
from collections.abc import Callable, Hashable
from itertools import pairwise

from bot.errors import UserError
from bot.i18n import _
from bot.sheets.cells import NOT_PLAYED, PARTNERS, VERSUS, Kind
from bot.sheets.columns import SAMPLE, Column, filled_rows
from bot.sheets.grid import Row
from bot.sheets.headers import Header, read_header

Sides = tuple[list[Column], list[Column]]

_NO_NAME = re.compile(
    r"vs?\.?|def\.?|beat|bt|対|yes|no|true|false|singles|doubles|mixed|シングルス|ダブルス|\W|\(?[月火水木金土日](曜日?)?\)?"
    r"|(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?|(court|round|game|match|table|week) ?\w{1,3}",
    re.I,
)
_COMMA = re.compile(f"{PARTNERS.pattern}| ?, ?", re.I)
# These also occur inside names, so they divide partners only where the whole file bears it out.
_DOUBTFUL = [re.compile(mark) for mark in (" ?, ?", "-", " ", "と", "_", " [ye] ", "(?<=^[A-Z])(?=[A-Z]$)")]


def find_sides(columns: list[Column], rows: list[Row]) -> Sides:
    """The two sides' columns, or the same column twice where it reads "Ann v Bo"."""
    usable = [
        c for c in columns if _is_worded(c) or not c.header.says("time", "date", "day", "month", "year")
    ]
    usable = [c for c in usable if not c.header.says("other", "void", "score", "result")][:24]
    if not any(c.header.says("loser") for c in usable):
        opposed = any(c.header.says("opponent") for c in usable) and sum(map(_is_worded, usable)) % 2 == 0
        usable = [c for c in usable if opposed or not c.header.says("winner")]
    texts = [
        c for c in usable if c.share(Kind.TEXT) >= 0.5 and (_is_worded(c) or _share(c, _is_no_name) < 0.5)
    ]
    for column in texts:
        if _share(column, VERSUS.search) > 0.5:
            return [column], [column]
    ids = [c for c in usable if c not in texts and c.share(Kind.POINTS, Kind.NUMBER, Kind.SCORE) > 0.5]
    worded_ids = [c for c in ids if _is_worded(c)]
    if sum(map(_is_worded, texts)) < 2 <= len(worded_ids) and not (len(texts) >= 2 and _overlapping(texts)):
        texts = [*filter(_is_worded, texts), *worded_ids]
    elif len(texts) < 2:
        texts = _overlapping([c for c in ids if not c.header.says("id", "game")])
    chosen = _choose(_without_restated(sorted(texts, key=lambda c: c.at), rows))
    pairs = sum(_share(c, PARTNERS.search) > 0.5 and len(c.values) > 3 for c in chosen)
    if pairs > 3:
        raise side_by_side()
    partners = len(chosen) == 2 and sum(c.header.says("partner") for c in chosen) == 1
    if len(chosen) < 2 or partners or (len(chosen) > 2 and pairs > 1):
        raise UserError(_("I cannot tell which columns hold the two sides. Head them Team A and Team B."))
    return _divide(chosen)


def side_by_side() -> UserError:
    return UserError(_("There seem to be several tables side by side. Put them one below the other."))


def find_divider(sides: Sides, rows: list[Row]) -> re.Pattern[str] | None:
    """What divides two partners in one cell, or None where each has a column."""
    if len(sides[0]) + len(sides[1]) > 2:
        return None
    a, b = sides[0][0], sides[1][0]
    sample = rows[:: 1 + len(rows) // SAMPLE]
    games = [VERSUS.split(row[a.at]) if a is b else [row[a.at], row[b.at]] for row in sample]
    games = [game for game in games if len(game) == 2 and all(game)]
    cells = {cell for game in games for cell in game}
    paired = [cell for cell in cells if PARTNERS.search(cell)]
    if len(paired) * 5 > len(cells):
        return PARTNERS if sum("," in cell for cell in paired) * 2 > len(paired) else _COMMA
    teams = a.header.says("team") or a.header.tokens[-1:] in (("winners",), ("losers",), ("players",))
    for mark in _DOUBTFUL:
        pairs = [parts for cell in cells if len(parts := mark.split(cell)) == 2]
        people = {name for pair in pairs for name in pair}
        clashes = sum(not set(mark.split(x)).isdisjoint(mark.split(y)) for x, y in games)
        # Partners change, so names recur in other pairs, yet never on both sides of one game.
        recur = len(people) < 2 * len(pairs) if teams else len(people) <= len(pairs)
        if recur and len(pairs) * 2 > len(cells) and clashes <= len(games) // 50:
            return re.compile(f"(?i:{PARTNERS.pattern})|{mark.pattern}")
    surnames_first = (
        not teams and all("," in cell for cell in cells) and a.header.says("player", "winner", "loser")
    )
    return PARTNERS if surnames_first else _COMMA


def _is_worded(column: Column) -> bool:
    header = column.header
    marks_only = bool(header.marks) and len(header.marks) == len(header.tokens)
    return marks_only or bool(header.side_word) or header.says("team", "player", "partner")


def _is_no_name(cell: str) -> bool:
    return bool(_NO_NAME.fullmatch(cell) or NOT_PLAYED.search(cell))


def _share(column: Column, test: Callable[[str], object]) -> float:
    return sum(bool(test(cell)) for cell in column.values) / len(column.values)


def _names(*cells: str) -> set[str]:
    return {name for cell in cells for name in _COMMA.split(cell.casefold()) if name}


def _overlapping(columns: list[Column]) -> list[Column]:
    """Those that share names with another, as players' columns do and notes do not."""
    names = {column: _names(*set(column.values)) for column in columns}
    others = {column: set().union(*(names[c] for c in columns if c is not column)) for column in columns}
    return [c for c in columns if len(names[c] & others[c]) >= 0.2 * len(names[c])]


def _without_restated(columns: list[Column], rows: list[Row]) -> list[Column]:
    """Drops columns that name again someone in the same row: the winner, or a pair made by a formula."""
    kept = list(columns)
    for column in sorted(columns, key=lambda c: (not c.header.says("winner", "loser"), _is_worded(c), -c.at)):
        again = [
            _names(row[column.at]) <= _names(*(row[c.at] for c in kept if c is not column))
            for row in list(filled_rows(rows, column))[:40]
        ]
        if len(kept) > 2 and sum(again) > 0.7 * len(again):
            kept.remove(column)
    return kept


def _without_bystanders(worded: list[Column]) -> list[Column]:
    """Drops columns that only sound like players: team names, "Session name", a list of members."""
    shared = _overlapping(worded)
    people = [c for c in worded if c.header.says("player", "partner") or len(c.header.marks) > 1]
    if len(people) in (2, 4) and len(worded) == len(people) + 2 and set(shared) <= set(people):
        return people
    certain = [c for c in worded if c.header.is_plain and (_names_a_place(c.header) or c in shared)]
    words = {c.header.side_word for c in certain}
    if len(certain) in (2, 4) and set(shared) <= set(certain) and (len(words) > 1 or words == {""}):
        return certain
    if len(worded) % 2 == 0:
        return worded
    odd = [c for c in worded if not _names_a_place(c.header) and len(set(c.values)) == len(c.values)]
    # Notes with no header, beside the last side, have borrowed its header.
    odd += [b for a, b in pairwise(worded) if a.header == b.header and b not in shared]
    return [c for c in worded if c not in odd[-1:]]


def _names_a_place(header: Header) -> bool:
    return bool(header.marks or header.side_word) or header.says("partner")


def _choose(columns: list[Column]) -> list[Column]:
    worded = list(filter(_is_worded, columns))
    if len(worded) > 2:
        worded = _without_bystanders(worded)
    shared = _overlapping(columns)
    both = [c for c in columns if c in worded or (c in shared and not _is_worded(c))]
    if len(worded) >= 2:
        return (
            both if len(both) == 4 and len(worded) < 4 and not all(c.header.marks for c in worded) else worded
        )
    if len(columns) == 2:
        return columns
    in_pairs = [c for c in columns if _share(c, _COMMA.search) > 0.5]
    if len(in_pairs) == 2:
        return in_pairs
    if len(columns) == 4 and (len(shared) > 2 or len(columns[0].values) < 4):
        return columns
    return shared if len(shared) in (2, 4) else []


def _divide(columns: list[Column]) -> Sides:
    """By the first sign in the headers that makes two sides, and otherwise left against right."""
    partnered = any(c.header.says("partner") for c in columns)
    signs: list[Callable[[Header], Hashable]] = [
        lambda header: header.side_word,
        lambda header: header.mark_of("team"),
        lambda header: (
            next((word for word in header.tokens if word in ("a", "b")), None)
            if header.marks and not _first_mark(header).isdigit()
            else None
        ),
        lambda header: header.marks[:1] if partnered or len(columns) == 2 else None,
        lambda header: (
            header.marks[:1] if len(header.marks) > 1 and "player" not in header.meanings else None
        ),
    ]
    ordered = columns
    if all(c.header.marks for c in columns) and len({c.header.marks[:1] for c in columns}) == len(columns):
        ordered = sorted(columns, key=lambda c: c.header.marks)  # Player 1 to Player 4
    half = (len(columns) + 1) // 2
    sides = [ordered[:half], ordered[half:]]
    for sign in signs:
        groups: dict[Hashable, list[Column]] = {}
        for column in columns:
            groups.setdefault(sign(column.header), []).append(column)
        if len(groups) == 2 and all(len(group) <= half for group in groups.values()):
            sides = list(groups.values())
            if sign is not signs[0] and all(groups):
                sides = [groups[key] for key in sorted(groups, key=str)]
            break
    a, b = (sorted(side, key=lambda c: (c.header.says("partner"), c.header.marks or (9,))) for side in sides)
    return a, b


def _first_mark(header: Header) -> str:
    return next(word for word in header.tokens if read_header(word).marks)
