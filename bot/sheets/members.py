"""Lists of members, with any of sex, level and tags."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot import limits
from bot.errors import UserError
from bot.games.names import name_key, new_name
from bot.i18n import _
from bot.sheets.cells import Cell, is_blank, kind_of, names_in
from bot.sheets.choices import UNUSED, Doubt
from bot.sheets.columns import NEARLY_ALL, Group, Roles
from bot.sheets.grid import too_many_players
from bot.sheets.headers import read_header
from bot.sheets.layout import Layout
from bot.sheets.tables import Block

_SPREAD = 1 / 7  # of a game, from the middle to the best grade: 3 points in a game to 21
_NUMBER = re.compile(r"[-+]?(\d{1,9}([.,]\d*)?|[.,]\d+)(e[-+]?\d\d?)?", re.I | re.A)
_SEX = re.compile(r"(m|male|m[ae]n|男[子性]?)|f|w|female|wom[ae]n|lady|ladies|女[子性]?", re.I)
_STANDARDS = {"exp": -1, "adv|上級": 0, "中上級": 0.5, "int|中級": 1, "imp|初中級": 2}  # the best first
_STANDARDS |= {"nov": 2.5, "beg|初級": 3, "初心": 4, "入門|未経験": 5}


@dataclass(frozen=True)
class Member:
    name: str
    tags: tuple[str, ...]
    level: float | None  # as a share of a game


def member_roles(columns: Group) -> Roles:
    """The roles of a list of people, or none if the table is no such list."""
    roles = {}
    for column in columns:
        header, numbers = column.header, [n for n in map(read_number, column.values) if n is not None]
        if column.mostly(_SEX.fullmatch):
            roles[column.at] = "sex"
        elif header.says("level") or {"rating", "elo", "division"} & {*header.tokens}:
            roles[column.at] = "grade" if not numbers else "level" if min(numbers) < 0 else "rating"
        elif header.says("tags") or "category" in header.tokens:
            roles[column.at] = "tags"
    free = [c for c in columns if c.at not in roles and c.holds(Cell.TEXT) and not c.header.says("other")]
    names = [c for c in free if c.header.says("player", "given") and not c.header.says("surname")][:1]
    names += [c for c in free if c.header.says("surname")][:1]
    names = names or free[:1]
    # A table of games has scores, opponents or several columns of players, and names people again and again.
    of_games = any(c.holds(Cell.SCORE) or c.header.says("game", "opponent", "partner") for c in columns)
    named = {*(*names_in(cell) for c in names[:1] for cell in c.values)}
    others = [c for c in free if c not in names]
    of_games |= any(c.header.marks for c in others if c.header.says("player"))
    of_games |= any(c.mostly(lambda v: names_in(v) & named) for c in others if not c.header.says("player"))
    unique = any(len(set(c.values)) >= NEARLY_ALL / len(names) * len(c.values) for c in names)
    return roles | {c.at: "name" for c in names} if unique and not of_games else {}


def doubts_of_list(table: Block, layout: Layout) -> Iterator[Doubt]:
    roles, at = layout.roles, layout.places("name")[0]
    named = read_header(table.header[at] or table.rows[0][at]).says("player", "surname")
    figures = [n for n in layout.places(UNUSED) if kind_of(table.rows[0][n]) is Cell.POINTS]
    if len(figures) > 1 or not (named or "sex" in roles):
        yield Doubt(_("I see no results, so I take this for a list of members."))
    meanings = {_("The highest"): "rating", _("The lowest"): "grade"}
    meanings |= {_("They are points"): "level", _("Leave them out"): UNUSED}
    for at in layout.places("rating")[:1]:
        asked = _("In “{header}”, which number is the best player’s?").format(header=layout.labels[at][:32])
        told = {label: (*roles[:at], role, *roles[at + 1 :]) for label, role in meanings.items()}
        yield Doubt(asked, {label: {"columns": columns} for label, columns in told.items()})


def read_members(table: Block, layout: Layout, length: int) -> tuple[list[Member], list[tuple[str, str]]]:
    """Reads the members, and says which rows were skipped."""
    rows = list(zip(table.numbers, table.rows, strict=True))
    if not any(table.header) and read_header(rows[0][1][layout.places("name")[0]]).is_plain:
        del rows[0]
    graded, labels = layout.places("level", "grade", "rating"), layout.labels
    levels = {at: _levels({row[at] for _number, row in rows}, layout.roles[at], length) for at in graded}
    last = [at for at, label in enumerate(labels) if label.isascii() and read_header(label).says("surname")]
    parts = sorted(layout.places("name"), key=last.__contains__)
    members: dict[str, Member] = {}
    skipped = []
    for number, row in rows:
        try:
            name = new_name(" ".join(row[at] for at in parts))
            if name_key(name) in members:
                raise UserError(_("{name} is named twice.").format(name=name))
            if odd := [row[at] for at in levels if not is_blank(row[at]) and row[at] not in levels[at]]:
                raise UserError(_("“{text}” is not a level that I can use.").format(text=odd[0]))
            sexes = ["m" if m[1] else "f" for at in layout.places("sex") if (m := _SEX.fullmatch(row[at]))]
            words = [word for at in layout.places("tags") for word in re.split("[,;/、]", row[at].lower())]
            tags = [tag for word in words if (tag := re.sub(r"[^\w+]+", "-", word).strip("-+")[:20])]
            level = next((levels[at][row[at]] for at in levels if row[at] in levels[at]), None)
            members[name_key(name)] = Member(name, (*sexes[:1], *tags), level)
        except UserError as reason:
            skipped.append((table.place(number), str(reason)))
        if len(members) > limits.PLAYERS:
            raise too_many_players()
    return list(members.values()), skipped


def _levels(cells: set[str], role: str, length: int) -> dict[str, float]:
    """Gives a level for each cell that can be read. Grades and ratings are spread around the club's average."""
    found = {cell: number for cell in cells if (number := read_number(cell)) is not None}
    if role == "level":
        return {cell: points / length for cell, points in found.items() if abs(points) <= length}
    for cell in cells:
        if re.fullmatch("[A-Ha-h][-+]?", cell):
            found[cell] = ord(cell[0].upper()) + (cell[1:] == "-") / 3 - (cell[1:] == "+") / 3
        elif places := [place for word, place in _STANDARDS.items() if re.match(word, cell, re.I)]:
            found[cell] = places[-1]
    low, high = min(found.values(), default=0), max(found.values(), default=0)
    step = (_SPREAD if role == "rating" else -_SPREAD) / (high - low or 1)
    return {cell: step * (2 * value - low - high) for cell, value in found.items()}


def read_number(cell: str) -> float | None:
    cell = cell.replace("−", "-")
    return float(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None
