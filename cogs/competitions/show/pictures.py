"""A page of tables or of the bracket as a picture: large type for a phone, and empty cells for the hall's wall."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from bot.club.competitions.finding import title
from bot.club.record import Record
from bot.club.record.competition import Competition
from bot.club.record.matches import Match
from bot.club.record.tables import PoolTable
from bot.draws import groups
from bot.draws.bracket import BYE
from bot.i18n import _
from bot.replies import text
from cogs.competitions.show import words
from cogs.competitions.show.canvas import BLUE, GREY, INK, MARGIN, RULE, SMALLEST, TINT, WIDTH, Canvas, canvas
from cogs.competitions.show.pages import ROUNDS, ROWS, Page

_TOP, _FOOT = 150, 70
_ROW, _CELL, _FIGURE = 54, 96, 92
_MOST_IN_A_GRID = 6
_LETTER = 17  # the usual width of one in a name
_SIDE, _GAP, _INDENT = 44, 14, 140


def picture(record: Record, competition: Competition, page: Page, chances: Mapping[int, float]) -> bytes:
    if page.root:
        body = len(_in_order(competition, page)) * (2 * _SIDE + _GAP)
    else:
        body = sum((len(table.rows[page.first_row :][:ROWS]) + 1) * _ROW + 30 for table in page.tables)
    with canvas(_TOP + body + _FOOT) as sheet:
        room = WIDTH - 2 * MARGIN
        part = page.label if len(competition.lines) > 1 << ROUNDS and page.root else None
        sheet.text(MARGIN, 56, text.dotted(title(competition.event), part), 46, bold=True, room=room)
        sheet.text(MARGIN, 110, words.play(record, competition.event), 26, colour=GREY, room=room)
        painter, y = _Painter(sheet, record, competition, chances), _TOP
        if page.root:
            painter.bracket(page)
        for table in page.tables:
            y = painter.table(table, page.first_row, y) + 30
        sheet.text(MARGIN, _TOP + body + 26, _legend(competition, chances), 24, colour=GREY, room=room)
        return sheet.png()


def _legend(competition: Competition, chances: Mapping[int, float]) -> str:
    odds = (
        _("% is the chance of winning the box")
        if competition.event.kind == "boxes"
        else _("% is the chance of the title")
    )
    starts = (
        _("Blue figures are head starts") if competition.event.handicaps and not competition.over else None
    )
    return text.dotted(odds if chances else None, starts)


def _in_order(competition: Competition, page: Page) -> list[int]:
    """Each match gets a line of its own, between the two that lead to it, so that names have the page's width."""
    nodes = [node for node in page.nodes(competition) if node in competition.knockout]
    return sorted(nodes, key=lambda node: (node + 0.5) / (1 << node.bit_length()))


@dataclass
class _Painter:
    sheet: Canvas
    record: Record
    competition: Competition
    chances: Mapping[int, float]

    def _chance(self, seed: int) -> str:
        chance = self.chances.get(seed, 0)
        return "" if not chance else "<1%" if chance < 0.005 else text.percent(chance)

    @cached_property
    def _longest(self) -> int:
        teams = self.competition.teams.values()
        return max(text.width(" & ".join(map(self.record.name, team.players))) for team in teams)

    def _name(self, seed: int, room: float) -> str:
        """In full where there is room, since visitors read the wall too."""
        if _LETTER * self._longest < room:
            return " & ".join(map(self.record.name, self.competition.teams[seed].players))
        return words.team(self.record, self.competition, seed, int(room / _LETTER / SMALLEST))

    def _marks(self, table: PoolTable) -> dict[int, str]:
        """By seed, those who go through, up or down as things stand."""
        event, tables = self.competition.event, self.competition.tables
        if not table.begun:
            return {}
        if event.kind != "boxes":
            return dict.fromkeys(table.order[: event.advance or 1], "")
        moves = groups.exchanges([each.order for each in tables])
        top = dict.fromkeys(tables[0].order[:1], "")
        return top | {
            seed: arrow for move in moves for seeds, arrow in zip(move, "↓↑", strict=True) for seed in seeds
        }

    def table(self, table: PoolTable, first: int, y: int) -> int:
        sheet, event, marks = self.sheet, self.competition.event, self._marks(table)
        rows, americano = table.rows[first:][:ROWS], event.kind == "americano"
        grid = len(rows) if len(table.rows) <= _MOST_IN_A_GRID and not americano else 0
        columns = {_("P"): [str(row.played) for row in rows]} if not grid else {}
        columns[_("Won")] = [str(row.won) for row in rows]
        if event.best_of > 1:
            columns[_("G±")] = [text.signed(row.games, 0) for row in rows]
        columns["±"] = [text.signed(row.scored - row.conceded, 0) for row in rows]
        if americano:
            columns[_("Pts")] = [str(row.scored) for row in rows]
        if self.chances:
            columns["%"] = [self._chance(row.seed) for row in rows]
        step = 82 if grid else _FIGURE + 20
        figures = WIDTH - MARGIN - len(columns) * step - 8
        cells = figures - grid * _CELL
        sheet.text(MARGIN, y + _ROW / 2, words.pool(event, table.number), 34, bold=True)
        for i in range(grid):
            sheet.text(cells + (i + 0.5) * _CELL, y + _ROW / 2, str(i + 1), 26, colour=GREY, align="centre")
        for i, heading in enumerate(columns, 1):
            sheet.text(figures + i * step, y + _ROW / 2, heading, 26, colour=GREY, align="right")
        for place, row in enumerate(rows):
            top, mark = y + (place + 1) * _ROW, marks.get(row.seed)
            fill, middle = TINT if mark in ("", "↑") else None, top + _ROW / 2
            sheet.draw.rectangle((MARGIN, top, WIDTH - MARGIN, top + _ROW), fill, RULE)
            sheet.text(MARGIN + 8, middle, f"{first + place + 1}{mark or ''}", 26, colour=GREY, room=50)
            left = MARGIN + 64
            sheet.text(left, middle, self._name(row.seed, cells - left), room=cells - left - 8)
            for i, values in enumerate(columns.values(), 1):
                sheet.text(figures + i * step, middle, values[place], 28, room=step - 8, align="right")
        if grid:
            self._grid(table, cells, y + _ROW)
        return y + (len(rows) + 1) * _ROW

    def _grid(self, table: PoolTable, x: int, y: int) -> None:
        """Each row's result against each column."""
        places = {seed: i for i, seed in enumerate(table.order)}
        for row in places.values():
            for column in places.values():
                left, top = x + column * _CELL, y + row * _ROW
                self.sheet.draw.rectangle(
                    (left, top, left + _CELL, top + _ROW), RULE if row == column else None, RULE
                )
        for match in table.matches:
            for side, (us, them) in enumerate((match.seeds, match.seeds[::-1])):
                left, top = x + places[them or BYE] * _CELL, y + places[us or BYE] * _ROW
                if match.state == "played":
                    said, won = _cell(match, side), match.won == side
                    self.sheet.text(
                        left + _CELL / 2, top + _ROW / 2, said, 26, room=_CELL - 8, bold=won, align="centre"
                    )
                elif start := (match.fixture.start_a, match.fixture.start_b)[side]:
                    self.sheet.text(left + 5, top + 17, f"{start:+}", 22, colour=BLUE)

    def bracket(self, page: Page) -> None:
        nodes = _in_order(self.competition, page)
        deepest = max(node.bit_length() for node in nodes)
        wide = WIDTH - 2 * MARGIN - _INDENT * (deepest - page.root.bit_length())
        corners = {
            node: (MARGIN + _INDENT * (deepest - node.bit_length()), _TOP + i * (2 * _SIDE + _GAP))
            for i, node in enumerate(nodes)
        }
        for node, (x, y) in corners.items():
            if node != page.root:
                elbow, (_x, to) = x + wide + _INDENT // 2, corners[node // 2]
                self.sheet.draw.line(
                    [(x + wide, y + _SIDE), (elbow, y + _SIDE), (elbow, to + _SIDE)], GREY, 3
                )
        for node, (x, y) in corners.items():
            self.sheet.draw.rectangle((x, y, x + wide, y + 2 * _SIDE), "white", GREY, 2)
            if x > MARGIN:
                self.sheet.text(
                    x - 12, y + _SIDE, words.round_of(node), 24, room=x - 20, colour=GREY, align="right"
                )
            for side in 0, 1:
                self._side(self.competition.knockout[node], side, x, y + side * _SIDE, wide)
            self.sheet.draw.line([(x + 2, y + _SIDE), (x + wide - 2, y + _SIDE)], RULE)

    def _side(self, match: Match, side: int, x: int, y: int, wide: int) -> None:
        sheet, competition, seed, middle = self.sheet, self.competition, match.seeds[side], y + _SIDE / 2
        if not seed:
            said = (
                _("Bye") if seed == BYE else words.source(competition, 2 * (match.fixture.node or 0) + side)
            )
            sheet.text(x + 14, middle, said, 28, colour=GREY, room=wide - 28)
            return
        won, right = match.won == side, x + wide - 12.0
        if won:
            sheet.draw.rectangle((x + 2, y + 2 - side, x + wide - 2, y + _SIDE - 1 - side), TINT)
        ending = (
            [_("w/o") if match.forfeit != "retired" else _("ret.")]
            if (match.forfeit or match.state == "void") and not won
            else []
        )
        for figure in reversed([*(str(score[side]) for score in match.scores)]):
            sheet.text(right, middle, figure, 30, bold=won, align="right")
            right -= 54
        notes = [(note, GREY) for note in ending] + [(_("ruling needed"), BLUE)] * (
            match.state == "disputed" and not side
        )
        if match.state in ("open", "waiting"):
            start = (match.fixture.start_a, match.fixture.start_b)[side]
            notes += [(self._chance(seed), GREY), (f"{start:+}" if start else "", BLUE)]
        for note, colour in notes:
            right -= sheet.text(right, middle, note, 26, colour=colour, align="right") + 16
        left = x + 14
        if competition.event.kind == "knockout":
            sheet.text(left, middle, str(seed), 22, colour=GREY)
            left += 52
        colour = GREY if match.won == 1 - side else INK
        sheet.text(
            left,
            middle,
            self._name(seed, right - left),
            room=right - left - 8,
            bold=won,
            colour=colour,
        )


def _cell(match: Match, side: int) -> str:
    if match.forfeit:
        return _("W") if match.won == side else _("w/o") if match.forfeit == "walkover" else _("ret.")
    figures = match.scores[0] if len(match.games) == len(match.scores) == 1 else match.tally
    return "{}-{}".format(*figures[:: -1 if side else 1])
