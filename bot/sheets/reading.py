"""A club's file as games, with the doubts that are left. Every row is taken, or reported with the reason.

The steps: `grid` makes text of the file, `tables` finds the headers, `guessing` the columns' roles, `rows` and
`entries` read the rows and their days, `lengths` finds each game's format, and `checks` doubts the result.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from itertools import chain, count

from bot import limits
from bot.errors import UserError
from bot.games.game import Game
from bot.games.score import Format, Score
from bot.i18n import _
from bot.sheets import checks
from bot.sheets.cells import read_points
from bot.sheets.choices import EVERY_SHEET, UNUSED, Choices, Doubt
from bot.sheets.columns import sample
from bot.sheets.days import day_comes_first
from bot.sheets.entries import Entries, in_order
from bot.sheets.grid import Grid, Row, read_grids, too_many_games, too_many_players
from bot.sheets.guessing import guess
from bot.sheets.layout import Layout
from bot.sheets.lengths import find_formats
from bot.sheets.members import Member, doubts_of_list, read_members
from bot.sheets.rows import RowOfGames, RowReader
from bot.sheets.tables import Block, find_tables, looks_like_game

_PROGRESS_ROWS = 2_000
_MOST_LAYOUTS = 100


@dataclass
class Sheet:
    games: list[Game[str]]  # in playing order
    skipped: list[tuple[str, str]]  # place and reason
    layouts: list[tuple[Block, Layout]]  # the main one first
    length: int  # the usual one
    rows: list[int] = field(default_factory=list)  # each game's
    members: list[Member] = field(default_factory=list)
    tables: list[Block] = field(default_factory=list)  # all that could be chosen
    notes: list[str] = field(default_factory=list)  # what was mended or left out
    doubts: list[Doubt] = field(default_factory=list)

    @property
    def understood(self) -> bool:
        return bool(self.games or self.members)


@dataclass(frozen=True)
class Reader:
    choices: Choices = field(default_factory=Choices)
    today: date = date.max
    usual: Format = field(default=Format.usual(21))  # of results that have no score
    progress: Callable[[int, int], None] = lambda done, total: None
    # Reads a file of typed lines, and gives None for any other. The notation is a layer above this one.
    typed: Callable[[Grid, Sheet], Entries | None] = lambda grid, sheet: None


def read_sheet(data: bytes, reader: Reader | None = None, room: int = 1) -> Sheet:
    """Raises UserError only for a file that cannot be opened, or is past a limit."""
    reader = reader or Reader()
    choices, grids = reader.choices, read_grids(data, reader.choices.encoding, room)
    tables = [table for grid in grids for table in find_tables(grid, named=len(grids) > 1)]
    if not tables:
        raise UserError(_("That file holds no games."))
    sheet = Sheet([], [], [], reader.usual.target, tables=tables)
    if not choices.encoding:
        sheet.doubts += checks.garbled(grids[0].text, data)
    typed = None if choices.columns or len(grids) > 1 else reader.typed(grids[0], sheet)
    parts = [typed] if typed else _read_tables(sheet, reader)
    _date(parts, sheet, reader)
    _score(_unrepeated(_without_strays(parts, sheet, choices), sheet, choices), sheet, choices)
    sheet.skipped += [(part.table.place(row), why) for part in parts for row, why in sorted(part.skipped)]
    players = set(chain.from_iterable(game.a + game.b for game in sheet.games))
    if len(players) > limits.PLAYERS:
        raise too_many_players()
    if sheet.games and not all(part.exact for part in parts):
        sheet.doubts += checks.of_games(sheet.games, 0 if typed else len(sheet.skipped), choices)
        for table, layout in sheet.layouts[bool(choices.columns) :]:
            sheet.doubts += checks.of_columns(layout, table.rows, sample(sheet.games))
    return sheet


def _read_tables(sheet: Sheet, reader: Reader) -> list[Entries]:
    """Tables with the same header are judged together, because one evening says little about its columns."""
    choices, wanted = reader.choices, (reader.choices.sheet or EVERY_SHEET).casefold()
    tables = [t for t in sheet.tables if wanted in (EVERY_SHEET, t.key.casefold(), t.sheet.casefold())]
    if not tables:
        raise UserError(
            _("There is no such sheet. Choose from {names}.").format(
                names=", ".join(t.key for t in sheet.tables[:25])
            )
        )
    rows: dict[Row, list[Row]] = {}
    for table in tables:
        rows.setdefault(table.header, []).extend(table.rows)
    if len(rows) > _MOST_LAYOUTS:
        raise UserError(_("That file has more than {limit} different headers.").format(limit=_MOST_LAYOUTS))
    layouts, first = (
        {header: guess(header, body) for header, body in rows.items()},
        {t.header: t for t in tables[::-1]},
    )
    likely = {
        h for h, body in rows.items() if layouts[h].holds_games or any(map(looks_like_game, body[:100]))
    }
    main = max(rows, key=lambda h: (h in likely, len(rows[h])))
    if choices.columns:
        layouts[main] = Layout(main, [*choices.columns, *[UNUSED] * len(main)][: len(main)], rows[main])
    read = [h for h in rows if layouts[h].holds_games]
    sheet.layouts = [(first[h], layouts[h]) for h in dict.fromkeys([main, *read])]
    if layouts[main].places("name") and main not in read:
        sheet.members, sheet.skipped = read_members(
            first[main], layouts[main], choices.length or reader.usual.target
        )
        sheet.doubts += [] if choices.columns else doubts_of_list(first[main], layouts[main])
        read, likely = [], set()
    for header in (h for h in rows if h not in read and (read or h != main)):
        text = _("{rows} are left out: I see no games there.").format(rows=first[header].extent)
        if header in likely:
            sheet.doubts.append(Doubt(text, choice="sheet"))
        else:
            sheet.notes.append(text)
    spellings: dict[str, str] = {}
    readers = {h: RowReader(layouts[h], rows[h], spellings, choices, reader.usual) for h in read}
    sheet.doubts += [each.doubt for each in readers.values() if each.doubt]
    if choices.length is None and (
        lows := [read_points(row[at]) or 0 for h in read for at in layouts[h].losers_only for row in rows[h]]
    ):
        lengths = [n for n in (10, 11, 15, 21, 25) if n >= sorted(lows)[len(lows) * 3 // 4]]
        answers = {_("Games to {length}").format(length=n): {"length": n} for n in lengths}
        sheet.doubts.append(
            Doubt(
                _("There is one score a game, which I take for the losers’. What are the games to?"), answers
            )
        )
    total, done = sum(len(rows[h]) for h in read), count(1)

    def step() -> None:
        if (rows := next(done)) % _PROGRESS_ROWS == 0 or rows == total:
            reader.progress(rows, total)
            if len(spellings) > 2 * limits.PLAYERS:
                raise too_many_players()

    parts = [Entries(table, bool(layouts[table.header].rules)) for table in tables if table.header in read]
    for part in parts:
        part.read(readers[part.table.header], step)
    return parts


def _date(parts: list[Entries], sheet: Sheet, reader: Reader) -> None:
    order, last = day_comes_first(chain.from_iterable(part.written_dates() for part in parts)), None
    if isinstance(order, str) and reader.choices.day_first is None:
        answers = {_("Day first"): {"day_first": True}, _("Month first"): {"day_first": False}}
        sheet.doubts.append(
            Doubt(_("Does the day or the month come first in “{text}”?").format(text=order), answers)
        )
    for part in parts:
        part.settle(bool(order) if reader.choices.day_first is None else reader.choices.day_first, last)
        last = part.found[-1].day if part.found else last
        if part.undated:
            note = _("{place}: “{text}” is not a whole date. Games with such dates are kept, undated.")
            sheet.notes.append(
                note.format(place=part.table.place(part.undated[0].number), text=part.undated[0].when)
            )
        if future := [entry for entry in part.found if entry.day and entry.day > reader.today]:
            text = _("{place}: {day} is in the future. Games with such dates would be undated.")
            sheet.doubts.append(
                Doubt(text.format(place=part.table.place(future[0].number), day=future[0].day), choice=None)
            )
            for entry in future:
                entry.day = None


def _without_strays(parts: list[Entries], sheet: Sheet, choices: Choices) -> list[Entries]:
    """Leaves out a copy of another table, and a tiny table beside the real one, such as a calculator."""
    kept: list[Entries] = []
    seen: set[object] = set()
    for part in sorted(parts, key=lambda part: -len(part.found)) if len(parts) > 1 else ():
        games = {(entry.day, entry.a, entry.b, entry.scores) for entry in part.found}
        main, text = (
            kept[0] if kept else part,
            _("{rows} are left out: that table is tiny beside the others."),
        )
        tiny = part.table.header != main.table.header and len(part.found) <= min(
            checks.FEW, len(main.found) // checks.FEW
        )
        if len(games) > 1 and games <= seen:
            sheet.notes.append(
                _("{rows} are left out: those games are also elsewhere in the file.").format(
                    rows=part.table.extent
                )
            )
        elif tiny and not choices.sheet:
            if _players(part.found).isdisjoint(_players(main.found)):
                sheet.notes.append(text.format(rows=part.table.extent))
            else:
                sheet.doubts.append(Doubt(text.format(rows=part.table.extent), choice="sheet"))
        else:
            kept.append(part)
            seen |= games
    parts[:] = [part for part in parts if part in kept or len(parts) == 1]
    sheet.layouts[1:] = [each for each in sheet.layouts[1:] if any(each[0] is part.table for part in kept)]
    return parts


def _players(entries: Sequence[RowOfGames]) -> set[str]:
    return {name for entry in entries for name in entry.a + entry.b}


def _unrepeated(parts: list[Entries], sheet: Sheet, choices: Choices) -> list[tuple[Entries, RowOfGames]]:
    entries = [(part, entry) for part in parts for entry in part.found]
    if not (choices.repeats or all(part.exact for part in parts)):
        again, certain = checks.repeated([entry for _part, entry in entries])
        if again:
            part, entry = entries[min(again)]
            facts = {"count": len(again), "place": part.table.place(entry.number)}
            if certain:
                sheet.notes.append(
                    _("Rows that repeat others, time and all, count once: {count:,}, first {place}.").format(
                        **facts
                    )
                )
            elif choices.repeats is None:
                answers = {
                    _("Count them once"): {"repeats": False},
                    _("They are all games"): {"repeats": True},
                }
                sheet.doubts.append(
                    Doubt(
                        _("Rows repeat others as if pasted twice: {count:,}, first {place}.").format(**facts),
                        answers,
                    )
                )
            entries = [each for at, each in enumerate(entries) if at not in again]
    return in_order(entries)


def _score(entries: list[tuple[Entries, RowOfGames]], sheet: Sheet, choices: Choices) -> None:
    scores = [score for _part, entry in entries for score in entry.scores]
    if len(scores) > limits.GAMES:
        raise too_many_games()
    formats = find_formats([score for score in scores if isinstance(score, tuple)], choices.length)
    make = cache(
        lambda pair, rules, timed: Score(pair[0], pair[1], rules, ending="timed" if timed else "finished")
    )
    for part, entry in entries:
        for score in entry.scores:
            if isinstance(score, tuple):
                if not (found := next(formats)):
                    reason = _("{a}-{b} does not fit the length of the games around it.")
                    part.skipped.append((entry.number, reason.format(a=score[0], b=score[1])))
                    continue
                score = make(score, *found)
            sheet.games.append(Game(entry.a, entry.b, score, entry.day))
            sheet.rows.append(entry.number)
    if sheet.games:
        sheet.length = Counter(game.score.format.target for game in sheet.games).most_common(1)[0][0]
