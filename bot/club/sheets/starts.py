"""A file's columns of handicaps. They may be head starts or only the players' grades, so the organiser says."""

import re
from dataclasses import replace

from bot.errors import UserError
from bot.games.game import Game
from bot.i18n import _
from bot.sheets.cells import is_blank
from bot.sheets.choices import UNUSED, Doubt
from bot.sheets.columns import MOSTLY, sample
from bot.sheets.headers import read_header
from bot.sheets.layout import Layout
from bot.sheets.members import read_number
from bot.sheets.reading import Sheet
from bot.sheets.tables import Block

_HEADER = re.compile(r"h(andi|['’/]?)cap|(?<![a-z])h[d/]?cp?(?![a-z])|start|vorgabe|ハンデ", re.I)


def columns(table: Block, layout: Layout) -> list[int]:
    """The unused columns of handicaps. Of two, side A's is first."""

    def holds_points(at: int) -> bool:
        found = [read_number(row[at]) for row in sample(table.rows) if not is_blank(row[at])]
        return sum(n is not None and n.is_integer() and abs(n) < 50 for n in found) >= MOSTLY * len(found)

    def lean(at: int) -> tuple[int, int]:
        own, sides = read_header(layout.labels[at]), (layout.a, layout.b)
        a, b = (
            sum(len(own.words & h.words) + (own.marks[:1] == h.marks[:1] != ()) for h in headers)
            for headers in ([read_header(layout.labels[n]) for n in side[:1]] for side in sides)
        )
        return b - a, at if layout.a <= layout.b else -at

    unused = layout.places(UNUSED) if layout.holds_games and not layout.rules else []
    found = [at for at in unused if _HEADER.search(layout.labels[at]) and holds_points(at)]
    return sorted(found, key=lean)


def give(sheet: Sheet) -> None:
    """Gives the games their head starts if the organiser has said so, and otherwise asks."""
    found = {table.header: columns(table, layout) for table, layout in sheet.layouts}
    if sheet.choices.starts is False or not any(found.values()):
        return
    cells = [[row[at] for at in found[table.header]] for table, row in sheet.sources]
    first = next((at for at, each in enumerate(cells) if any(map(read_number, each))), None)
    if first is None:
        return
    table, game = sheet.sources[first][0], sheet.games[first]
    labels = ", ".join(table.header[at][:32] for at in found[table.header])
    if len(cells[first]) != 2:
        text = _(
            "“{columns}” is not used, so the games count as level. Head starts need a column for each side."
        )
        sheet.doubts.append(Doubt(text.format(columns=labels), choice=None))
    elif sheet.choices.starts is None:
        text = _("Are “{columns}” head starts? {place}: {a} would start on {x}, and {b} on {y}.")
        x, y = (cell or "0" for cell in cells[first])
        facts = {"a": " & ".join(game.a), "b": " & ".join(game.b), "place": table.place(sheet.rows[first])}
        answers = {_("Head starts"): {"starts": True}, _("The games began level"): {"starts": False}}
        sheet.doubts.append(Doubt(text.format(columns=labels, x=x, y=y, **facts), answers))
    else:
        sheet.notes.append(_("Head starts: {columns}").format(columns=labels))
        rows = list(zip(sheet.games, sheet.rows, sheet.sources, cells, strict=True))
        sheet.games, sheet.rows, sheet.sources = [], [], []
        for game, number, source, each in rows:
            try:
                sheet.games.append(_started(game, each) if len(each) == 2 else game)
            except UserError as reason:
                sheet.skipped.append((source[0].place(number), str(reason)))
            else:
                sheet.rows.append(number)
                sheet.sources.append(source)


def _started(game: Game[str], cells: list[str]) -> Game[str]:
    starts = []
    for cell in cells:
        points = 0.0 if is_blank(cell) or cell.casefold() in ("scr", "scratch") else read_number(cell)
        if points is None or not points.is_integer():
            raise UserError(_("“{text}” is not a head start.").format(text=cell[:32]))
        starts.append(int(points))
    return replace(game, score=replace(game.score, start_a=starts[0], start_b=starts[1]))
