"""A page of tables or of a bracket as a picture: large type for a phone, and empty cells for the hall's wall."""

from collections.abc import Mapping

from bot.club.competitions.finding import title
from bot.club.record import Record
from bot.club.record.competition import Competition
from bot.i18n import _
from bot.replies import text
from bot.replies.canvas import INK, MARGIN, canvas
from cogs.competitions.show import words
from cogs.competitions.show.pages import Page
from cogs.competitions.show.pictured_brackets import BracketPainter
from cogs.competitions.show.pictured_tables import TablePainter

_TITLE = 50


def picture(record: Record, competition: Competition, page: Page, chances: Mapping[int, float]) -> bytes:
    event, main = competition.event, page.part == "main"
    # In full, since visitors read the wall too.
    names = {seed: " & ".join(map(record.name, team.players)) for seed, team in competition.teams.items()}
    odds = {seed: _chance(chance) for seed, chance in chances.items() if main}
    with canvas() as sheet:
        label = page.label if page.root and page.label != _("Bracket") else None
        y = sheet.paragraph(MARGIN, text.dotted(title(event), label), _TITLE, colour=INK, bold=True)
        y = sheet.paragraph(y, text.dotted(words.when(event), words.play(record, event))) + MARGIN
        if page.root:
            y = BracketPainter(sheet, competition, names, odds).paint(page, y)
        for table in page.tables:
            y = TablePainter(sheet, record, competition, table, names, odds).paint(page, y) + MARGIN
        of_what = _("% is the chance of winning the box") if event.due else _("% is the chance of the title")
        started = event.handicaps and event.kind != "americano" and (page.root or page.has_grids)
        marked = page.root or page.has_grids
        ruled = marked and any(
            m.ruled and (page.root or m.won is not None) and page.shows(m) for m in competition.matches
        )
        legend = text.dotted(
            of_what if odds else None,
            _("Blue figures are head starts") if started else None,
            _("org. marks a side that lost by an organiser's decision") if ruled else None,
        )
        return sheet.png(sheet.paragraph(y, legend) + MARGIN)


def _chance(chance: float) -> str:
    return "" if not chance else "<1%" if chance < 0.005 else text.percent(chance)
