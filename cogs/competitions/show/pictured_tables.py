"""A table in a picture, with each row's result against each other row where the table is small enough."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.club.record import Record
from bot.club.record.competition import Competition
from bot.club.record.matches import Match
from bot.club.record.tables import PoolRow, PoolTable
from bot.draws import groups
from bot.i18n import _
from bot.replies import text
from bot.replies.canvas import BLUE, GREY, LINE, MARGIN, RULE, SMALL, TINT, WIDTH, Canvas
from cogs.competitions.show import reasons, words
from cogs.competitions.show.pages import Page

_PLACE, _CELL, _PAD = 76, 128, 10
_LEFT, _RIGHT = MARGIN + _PLACE, WIDTH - MARGIN


@dataclass
class TablePainter:
    sheet: Canvas
    record: Record
    competition: Competition
    table: PoolTable
    names: Mapping[int, str]
    odds: Mapping[int, str]

    def paint(self, page: Page, y: int) -> int:
        """Paints from `y` down, and returns where it ends. A grid that leaves no room for names goes under them."""
        sheet, event, rows = self.sheet, self.competition.event, page.rows_of(self.table)
        count = len(rows) if page.has_grids else 0
        columns, right = self._columns(rows, grid=bool(count))
        longest = max((sheet.measure(n) for r in rows for n in self.names[r.seed].split("& ")), default=0)
        beside = _LEFT + longest + 50 + count * _CELL <= right or not count
        start, cell = (right - count * _CELL, _CELL) if beside else (_LEFT, (_RIGHT - _LEFT) / count)
        tall = LINE * (1 + event.twice + event.handicaps) + _PAD if count else 0

        sheet.text(MARGIN, y + LINE / 2, words.pool(event, self.table.number), bold=True)
        for x, (heading, *_figures) in columns.items():
            sheet.text(x, y + LINE / 2, heading, SMALL, colour=GREY, align="right")
        y += 0 if beside else LINE
        for i in range(count):
            sheet.text(start + (i + 0.5) * cell, y + LINE / 2, str(i + 1), SMALL, colour=GREY, align="centre")
        y += LINE
        for place, row in enumerate(rows, 1):
            lines = sheet.wrap(self.names[row.seed], (start if beside else right) - _LEFT - _PAD)
            band = max(len(lines) * LINE + _PAD, tall * beside)
            high, mark = band + tall * (not beside), self._marks.get(row.seed)
            sheet.box(MARGIN, y, _RIGHT - MARGIN, high, TINT if mark in ("", "↑") else None)
            sheet.text(
                MARGIN + _PAD, y + band / 2, f"{page.first_row + place}{mark or ''}", SMALL, colour=GREY
            )
            for i, line in enumerate(lines):
                sheet.text(_LEFT, y + band / 2 + (i - (len(lines) - 1) / 2) * LINE, line)
            for x, figures in columns.items():
                sheet.text(x, y + band / 2, figures[place], SMALL, align="right")
            for i, other in enumerate(rows[:count]):
                top, deep = (y, band) if beside else (y + band, tall)
                sheet.box(start + i * cell, top, cell, deep, RULE if other is row else None)
                self._cell(
                    row.seed, other.seed, start + (i + 0.5) * cell, top + (deep - tall + _PAD + LINE) / 2
                )
            y += high
        y += _PAD
        why = reasons.explained(self.record, self.competition, self.table, {row.seed for row in rows})
        for said in *why, *reasons.counting(self.record, self.competition, self.table.matches):
            y = sheet.paragraph(y, said)
        return y

    def _columns(self, rows: Sequence[PoolRow], *, grid: bool) -> tuple[dict[float, list[str]], float]:
        """Each column's heading and figures by its right edge, and where the first one starts."""
        event = self.competition.event
        columns = [] if grid else [[_("P"), *(str(row.played) for row in rows)]]
        columns.append([_("Won"), *(str(row.won) for row in rows)])
        if event.best_of > 1:
            columns.append([_("G±"), *(text.signed(row.games, 0) for row in rows)])
        columns.append(["±", *(text.signed(row.scored - row.conceded, 0) for row in rows)])
        if event.kind == "americano":
            columns.append([_("Pts"), *(str(row.scored) for row in rows)])
        if self.odds:
            columns.append(["%", *(self.odds.get(row.seed, "") for row in rows)])
        placed, right = {}, float(_RIGHT - _PAD)
        for column in reversed(columns):
            placed[right] = column
            right -= max(self.sheet.measure(each, SMALL) for each in column) + 2 * _PAD
        return placed, right

    @cached_property
    def _marks(self) -> dict[int, str]:
        """By seed, those who go through, up or down as things stand."""
        event, tables = self.competition.event, self.competition.tables
        if not self.table.begun:
            return {}
        marks = dict.fromkeys(self.competition.through(tables[0] if event.due else self.table), "")
        for down, up in groups.exchanges([each.order for each in tables]) if event.due else ():
            marks |= dict.fromkeys(down, "↓") | dict.fromkeys(up, "↑")
        unsure = {*tie for tie in self.table.ties if self.table.waits}
        return {seed: mark for seed, mark in marks.items() if seed not in unsure}

    @cached_property
    def _meetings(self) -> dict[frozenset[int | None], list[Match]]:
        found = defaultdict(list)
        for match in sorted(self.competition.matches, key=lambda match: match.fixture.id):
            if match.fixture.pool == self.table.number and not match.fixture.level:
                found[frozenset(match.seeds)].append(match)
        return found

    def _cell(self, us: int, them: int, x: float, y: float) -> None:
        """Writes a line for each of their meetings, and then our head start."""
        meetings = self._meetings.get(frozenset((us, them)), [])
        for match in meetings:
            side = match.seeds.index(us)
            self.sheet.text(x, y, _result(match, side), SMALL, bold=match.won == side, align="centre")
            y += LINE
        for match in meetings[-1:]:
            if start := (match.fixture.start_a, match.fixture.start_b)[match.seeds.index(us)]:
                self.sheet.text(x, y, f"{start:+}", SMALL, colour=BLUE, bold=True, align="centre")


def _result(match: Match, side: int) -> str:
    if match.state != "played":
        return "–" if match.settled else ""
    if match.forfeit:
        return _("W") if match.won == side else words.given_up(match)
    figures = match.scores[0] if len(match.games) == len(match.scores) == 1 else match.tally
    return "{}-{}".format(*figures[:: -1 if side else 1])
