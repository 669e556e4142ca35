"""A first guess at each column's role. The preview shows it, and `checks` doubts what comes of it."""

from bot.sheets.cells import Cell
from bot.sheets.choices import UNUSED
from bot.sheets.columns import MOSTLY, NEARLY_ALL, Column, filled_rows, read_columns
from bot.sheets.days import read_date, time_of_day
from bot.sheets.grid import Row
from bot.sheets.layout import Layout
from bot.sheets.members import member_roles
from bot.sheets.name_columns import Sides, find_sides
from bot.sheets.score_columns import Scored, find_scores
from bot.sheets.writing import HEADER, export_places

_ENTERED = {"created", "updated", "modified", "entered", "timestamp"}  # maybe not the day of play
_EXPORT = dict(zip(HEADER, ("date", "a", "a", "b", "b", "score-a", "score-b"), strict=False))


def guess(labels: Row, rows: list[Row]) -> Layout:
    def layout(roles: dict[int, str]) -> Layout:
        return Layout(labels, [roles.get(at, UNUSED) for at in range(len(labels))], rows)

    if places := export_places(labels) or (labels == tuple(_EXPORT) and list(range(len(labels)))):
        return layout(dict(zip(places, _EXPORT.values(), strict=False)))
    columns = read_columns(labels, rows)
    slots = find_scores(columns, rows)
    free = [c for c in columns if not any(c in slot for slot in slots)]
    roles = {c.at: "date" for c in _dates(free)}
    sides = find_sides([c for c in free if c.at not in roles], rows)
    if sides:
        roles |= _side_roles(sides) | {at: role for slot in slots for at, role in _score_roles(slot, sides)}
    for column in (c for c in columns if c.at not in roles):
        header, found = column.header, roles.values()
        if header.says("void"):
            roles[column.at] = "forfeit"
        elif header.says("time", "date") and "time" not in found and all(map(time_of_day, column.values)):
            roles[column.at] = "time"
        elif (
            column.holds(Cell.POINTS)
            and not sides
            and header.meanings <= {"score"}
            and header.tokens
            and not header.is_plain
        ):
            roles[column.at] = "score-own"
        elif column.holds(Cell.POINTS) and sides and not slots and header.says("score"):
            roles[column.at] = "score-losers"
        elif sides and {"winners", "won", "lost"}.isdisjoint(found) and (role := _verdict_role(column)):
            named = list(map(layout(roles | {column.at: role}).winner, filled_rows(rows, column.at)))
            if named.count(None) <= MOSTLY * len(named):
                roles[column.at] = role
    games = layout(roles)
    if games.holds_games and (slots or not member_roles(columns)):
        return games
    return layout(member_roles(columns) or roles)


def _verdict_role(column: Column) -> str | None:
    header = column.header
    # Under a bare "Winner", 0 may be the first side or a no.
    unclear = {"0", "1"} == set(column.values) and len(header.tokens) == 1
    if unclear or header.says("other", "score") or column.holds(Cell.SCORE):
        return None
    return "won" if header.says("winner", "result") else "lost" if header.says("loser") else None


def _dates(columns: list[Column]) -> list[Column]:
    """One column, or three that give the year, the month and the day."""
    parts = [c for part in ("year", "month", "day") for c in columns if c.header.meanings == {part}]
    if len(parts) == 3 and parts[2].holds(Cell.POINTS):
        return parts

    def holds_dates(column: Column) -> bool:
        header, days = column.header, list(filter(None, map(read_date, column.values)))
        if header.says("date", "day", "time"):
            return bool(days)
        # Under an unknown header, bare numbers are serial dates only if games share their days.
        serial = not header.meanings and not header.marks and len(set(days)) < max(2, NEARLY_ALL * len(days))
        return not header.says("other") and column.mostly(read_date) and (column.holds(Cell.DATE) or serial)

    def merit(column: Column) -> tuple[bool, ...]:
        header = column.header
        return _ENTERED.isdisjoint(header.tokens), header.says("date"), header.says("day", "time")

    return sorted(filter(holds_dates, columns), key=merit, reverse=True)[:1]


def _side_roles(sides: Sides) -> dict[int, str]:
    a, b = sides
    words = ("winners", "losers") if a[0].header.says("winner") else ("a", "b")
    words = ("losers", "winners") if b[0].header.says("winner") else words
    return {c.at: "sides" if a == b else word for side, word in zip(sides, words, strict=True) for c in side}


def _score_roles(slot: Scored, sides: Sides) -> list[tuple[int, str]]:
    """A score column belongs to the side whose header shares its words."""
    if len(slot) == 1:
        return [(slot[0].at, "score")]
    x, y = (column.header for column in slot)
    if x.says("winner", "loser") or y.says("winner", "loser"):
        roles, turned = ("score-winners", "score-losers"), x.says("loser") or y.says("winner")
    else:
        a, b = (
            {
                word
                for c in side
                for word in (*c.header.tokens, c.header.side_word)
                if len(word) > 1 or word > "z"
            }
            for side in sides
        )
        first, second = ({*header.tokens, header.side_word} for header in (x, y))
        lean = sum((word in a) - (word in b) for word in first) - sum(
            (word in a) - (word in b) for word in second
        )
        turned = lean < 0 if lean else bool(y.marks and x.marks > y.marks) or x.says("opponent")
        roles = (
            ("score-b", "score-a")
            if sides[1][0].header.says("winner") and (lean or x.marks)
            else ("score-a", "score-b")
        )
    return [(column.at, role) for column, role in zip(slot, roles[::-1] if turned else roles, strict=True)]
