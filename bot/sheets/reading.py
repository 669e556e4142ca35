"""A club's spreadsheet as games. Every row is taken, or reported with the reason.

The steps: `grid` makes text of the file, `tables` finds the headers, `layout` the columns' meanings,
`rows` and `entries` read the rows and their days, and `lengths` finds each game's format.
"""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from functools import cache
from itertools import chain, count, islice
from operator import itemgetter

from bot import limits
from bot.errors import UserError
from bot.games.game import Game
from bot.games.score import Score
from bot.i18n import _
from bot.sheets.cells import read_points, read_scores
from bot.sheets.days import AmbiguousDates, day_comes_first
from bot.sheets.entries import Entries, Entry
from bot.sheets.grid import Row, read_grids, too_many_games, too_many_players
from bot.sheets.layout import Layout, find_layout
from bot.sheets.lengths import find_formats
from bot.sheets.rows import Names, RowReader
from bot.sheets.tables import Table, find_tables, looks_like_game

__all__ = ["AmbiguousDates", "Sheet", "read_sheet"]

_PROGRESS_ROWS = 2_000
_MOST_LAYOUTS = 100


@dataclass(frozen=True)
class Sheet:
    """Games in playing order, (place, reason) for what was skipped, (header, meaning), the usual length."""

    games: list[Game[str]]
    skipped: list[tuple[str, str]]
    columns: list[tuple[str, str]]
    length: int


def read_sheet(
    data: bytes, *, day_first: bool | None = None, progress: Callable[[int, int], None] | None = None
) -> Sheet:
    """`day_first` settles dates that the file leaves open. `progress` hears of rows done and rows in all."""
    grids = read_grids(data)
    tables = [table for grid in grids for table in find_tables(grid, named=len(grids) > 1)]
    parts, readers, unread = _understand(tables)
    _check_limits(parts)
    total, done = sum(len(part.table.rows) for part in parts), count(1)

    def step() -> None:
        rows = next(done)
        if progress and (rows % _PROGRESS_ROWS == 0 or rows == total):
            progress(rows, total)

    for part in parts:
        part.read(readers[part.table.header], step)
    order = day_comes_first(chain.from_iterable(part.written_dates() for part in parts), day_first)
    last = None
    for part in parts:
        part.settle(order, last)
        last = part.found[-1].day if part.found else last
    unread += _drop_copies(parts)
    games = _games(parts)
    skipped = [(part.table.place(row), reason) for part in parts for row, reason in sorted(part.skipped)]
    skipped += [(table.extent, why) for table, why in unread if _may_hold_games(table)]
    if not games:
        causes = skipped or [(table.extent, why) for table, why in unread if table.rows]
        if causes:
            message = _("I found no games in that file. {place}: {reason}")
            raise UserError(message.format(place=causes[0][0], reason=causes[0][1]))
        raise UserError(_("That file holds no games."))
    columns = list(dict.fromkeys(meaning for part in parts for meaning in part.layout.meanings()))
    columns += [
        (table.extent, _("Not used")) for table, _why in unread if table.rows and not _may_hold_games(table)
    ]
    if any(part.lacks_year for part in parts):
        columns.append((_("Dates without a year"), _("Not used. Put the year in a title above the table.")))
    lengths = Counter(game.score.format.target for game in games)
    return Sheet(games, skipped, columns, lengths.most_common(1)[0][0])


def _understand(tables: list[Table]) -> tuple[list[Entries], dict[Row, RowReader], list[tuple[Table, str]]]:
    """Tables with the same header are judged together, because one evening says little about its columns."""
    rows: dict[Row, list[Row]] = {}
    for table in tables:
        rows.setdefault(table.header, []).extend(table.rows)
    if len(rows) > _MOST_LAYOUTS:
        raise UserError(_("That file has more than {limit} different headers.").format(limit=_MOST_LAYOUTS))
    layouts: dict[Row, Layout] = {}
    faults: dict[Row, str] = {}
    for header, body in rows.items():
        try:
            layouts[header] = find_layout(header, body)
        except UserError as fault:
            faults[header] = str(fault)
    names = Names()
    return (
        [Entries(table, layouts[table.header]) for table in tables if table.header in layouts],
        {header: RowReader(layout, names) for header, layout in layouts.items()},
        [(table, faults[table.header]) for table in tables if table.header in faults],
    )


def _check_limits(parts: list[Entries]) -> None:
    """Counts by distinct cells, which is far quicker than reading the rows."""
    games = 0
    for part in parts:
        for slot in part.layout.slots:
            for cell, times in Counter(map(itemgetter(slot[0].at), part.table.rows)).items():
                games += times * (
                    len(read_scores(cell)) or (len(slot) == 2 and read_points(cell) is not None)
                )
    if games > limits.GAMES:
        raise too_many_games()
    players: set[str] = set()
    names = Names()  # not the reading's own, which must meet the spellings in the order of the rows
    for part in parts:
        layout, reader = part.layout, RowReader(part.layout, names)
        scored = list(filter(itemgetter(layout.slots[0][0].at), part.table.rows))
        for cell in layout.name_cells(scored):
            with suppress(UserError):
                players.update(reader.players(cell))
            if len(players) > limits.PLAYERS:
                raise too_many_players()


def _drop_copies(parts: list[Entries]) -> list[tuple[Table, str]]:
    """Leaves out a sheet whose games are all on other sheets, such as a backup or one player's view."""
    copies: list[tuple[Table, str]] = []
    if len(parts) < 2:
        return copies
    seen: set[object] = set()
    for part in sorted(parts, key=lambda part: -len(part.found)):
        games = {(entry.day, entry.a, entry.b, entry.scores) for entry in part.found}
        if len(games) > 1 and games <= seen:
            copies.append((part.table, _("All of its games are also elsewhere in the file.")))
            part.found, part.skipped = [], []
        seen |= games
    return copies


def _games(parts: list[Entries]) -> list[Game[str]]:
    entries: list[tuple[Entries, Entry]] = [(part, entry) for part in parts for entry in part.found]
    if sum(bool(part.found) for part in parts) > 1 and all(entry.day for _part, entry in entries):
        entries.sort(key=lambda item: item[1].day or date.min)
    formats = find_formats([pair for _part, entry in entries for pair in entry.scores])
    make_score = cache(Score)
    games = []
    for part, entry in entries:
        for pair, found in zip(entry.scores, formats, strict=False):
            if entry.stated:
                games.append(Game(entry.a, entry.b, entry.stated, entry.day))
            elif found and any(pair):
                games.append(
                    Game(
                        entry.a,
                        entry.b,
                        make_score(*pair, found[0], 0, 0, "timed" if found[1] else "finished"),
                        entry.day,
                    )
                )
            else:
                reason = _("{a}-{b} does not fit the length of the games around it.")
                part.skipped.append((entry.number, reason.format(a=pair[0], b=pair[1])))
    return games


def _may_hold_games(table: Table) -> bool:
    return any(map(looks_like_game, islice(table.rows, 100)))
