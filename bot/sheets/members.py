"""A members' list: names, with any of sex, level and tags."""

import re
from dataclasses import dataclass

from bot import limits
from bot.errors import UserError
from bot.games.names import name_key, new_name
from bot.i18n import _
from bot.sheets.cells import Cell, is_blank
from bot.sheets.choices import UNUSED, Doubt
from bot.sheets.columns import NEARLY_ALL, Column
from bot.sheets.grid import too_many_players
from bot.sheets.headers import read_header
from bot.sheets.layout import Layout
from bot.sheets.players import read_number
from bot.sheets.tables import Block

_SPREAD = 1 / 7  # of a game, from the middle to the best grade: 3 points in a game to 21
_SEX = re.compile(r"(m|male|m[ae]n|男[子性]?)|f|w|female|wom[ae]n|lady|ladies|女[子性]?", re.I)
_STANDARDS = ("adv|exp|上級", "int|中級", "imp|初中級", "beg|nov|初級|初心")  # the best first


@dataclass(frozen=True)
class Member:
    name: str
    tags: tuple[str, ...]
    level: float | None  # as a share of a game


def member_roles(columns: list[Column]) -> dict[int, str]:
    """Nothing, unless the table looks like a list of people."""
    roles = {}
    for column in columns:
        header, numbers = column.header, [n for n in map(read_number, column.values) if n is not None]
        if column.mostly(_SEX.fullmatch):
            roles[column.at] = "sex"
        elif header.says("level") or {"rating", "division"} & {*header.tokens}:
            roles[column.at] = "grade" if not numbers else "level" if min(numbers) < 0 else "rating"
        elif header.says("tags") or "category" in header.tokens:
            roles[column.at] = "tags"
    free = [c for c in columns if c.at not in roles and c.holds(Cell.TEXT)]
    names = [c for c in free if c.header.says("player") and not c.header.marks[1:]] or free[:1]
    names = names if len(names) == 2 and "first" in names[0].header.tokens else names[:1]
    unique = any(len(set(c.values)) >= NEARLY_ALL * len(c.values) for c in names)
    return roles | {c.at: "name" for c in names} if unique and (roles or len(columns) == 1) else {}


def doubts_of_list(table: Block, layout: Layout) -> list[Doubt]:
    if len(table.header) == 1 and not read_header(table.header[0] or table.rows[0][0]).says("player"):
        return [Doubt(_("I see no results, so I take this for a list of members."))]
    meanings = {
        _("The highest"): "rating",
        _("The lowest"): "grade",
        _("They are points"): "level",
        _("Leave them out"): UNUSED,
    }
    return [
        Doubt(
            _("In “{header}”, which number is the best player’s?").format(header=layout.labels[at][:32]),
            {
                label: {"columns": (*layout.roles[:at], role, *layout.roles[at + 1 :])}
                for label, role in meanings.items()
            },
        )
        for at in layout.places("rating")[:1]
    ]


def read_members(table: Block, layout: Layout, length: int) -> tuple[list[Member], list[tuple[str, str]]]:
    """With the rows that were skipped."""
    rows = list(zip(table.numbers, table.rows, strict=True))
    if not any(table.header) and read_header(rows[0][1][layout.places("name")[0]]).is_plain:
        del rows[0]
    levels = {
        at: _levels({row[at] for _number, row in rows}, layout.roles[at], length)
        for at in layout.places("level", "grade", "rating")
    }
    members: dict[str, Member] = {}
    skipped = []
    for number, row in rows:
        try:
            name = new_name(" ".join(row[at] for at in layout.places("name")))
            if name_key(name) in members:
                raise UserError(_("{name} is named twice.").format(name=name))
            if odd := [row[at] for at in levels if not is_blank(row[at]) and row[at] not in levels[at]]:
                raise UserError(_("“{text}” is not a level that I can use.").format(text=odd[0]))
            sexes = [
                "m" if sex[1] else "f" for at in layout.places("sex") if (sex := _SEX.fullmatch(row[at]))
            ]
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
    """For each cell that can be read. Grades and ratings are spread around the club's average."""
    found = {cell: number for cell in cells if (number := read_number(cell)) is not None}
    if role == "level":
        return {cell: points / length for cell, points in found.items() if abs(points) <= length}
    found |= {
        cell: ord(cell[0].upper()) + (cell[1:] == "-") / 3 - (cell[1:] == "+") / 3
        for cell in cells
        if re.fullmatch("[A-Ha-h][-+]?", cell)
    }
    found |= {
        cell: place for cell in cells for place, word in enumerate(_STANDARDS) if re.match(word, cell, re.I)
    }
    low, high, best = (
        min(found.values(), default=0),
        max(found.values(), default=0),
        1 if role == "rating" else -1,
    )
    return {
        cell: best * _SPREAD * (2 * value - low - high) / (high - low or 1) for cell, value in found.items()
    }
