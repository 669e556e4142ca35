"""A club's file as games, with the doubts that are left. Every row is taken, or reported with the reason.

The steps: `grid` makes text of the file, `tables` finds the headers, `guessing` weighs the columns' roles, `rows` and
`entries` read the rows and their days, `lengths` finds each game's format, and `checks` doubts the result.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache
from itertools import chain, count, permutations

from bot import limits
from bot.errors import UserError
from bot.games.game import Game
from bot.games.score import Format, Score
from bot.i18n import _
from bot.sheets import checks
from bot.sheets.cells import TALLY
from bot.sheets.choices import EVERY_SHEET, UNUSED, Choices, Doubt
from bot.sheets.days import day_comes_first
from bot.sheets.entries import Entries, in_order
from bot.sheets.grid import Grid, Row, read_grids, too_many_games, too_many_players
from bot.sheets.guessing import ODD, Guess, guess
from bot.sheets.layout import Layout
from bot.sheets.lengths import find_formats
from bot.sheets.members import Member, doubts_of_list, read_members
from bot.sheets.rows import DatedRow, RowReader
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
    sources: list[tuple[Block, Row]] = field(default_factory=list)  # and its table and cells
    members: list[Member] = field(default_factory=list)
    tables: list[Block] = field(default_factory=list)  # all that could be chosen
    notes: list[str] = field(default_factory=list)  # what was mended or left out
    doubts: list[Doubt] = field(default_factory=list)
    choices: Choices = field(default_factory=Choices)  # as told, remembered or shown by the dates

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
    # Adds what the club settled for an earlier file with the same columns.
    recall: Callable[[Choices, Block, Layout], Choices] = lambda choices, table, guessed: choices


def read_sheet(data: bytes, reader: Reader | None = None, room: int = 1) -> Sheet:
    """Reads a file. Raises UserError only for a file that cannot be opened, or is past a limit."""
    reader = reader or Reader()
    choices, grids = reader.choices, read_grids(data, reader.choices.encoding, room)
    tables = [table for grid in grids for table in find_tables(grid, named=len(grids) > 1)]
    if not tables:
        raise UserError(_("That file holds no games."))
    sheet = Sheet([], [], [], reader.usual.target, tables=tables, choices=choices)
    if not choices.encoding:
        sheet.doubts += checks.garbled(grids[0].text, data)
    typed = None if choices.columns or len(grids) > 1 else reader.typed(grids[0], sheet)
    parts = [typed] if typed else _read_tables(sheet, reader)
    _date(parts, sheet, reader)
    _score(_unrepeated(parts, sheet), sheet, reader.usual)
    sheet.skipped += [(part.table.place(row), why) for part in parts for row, why in sorted(part.skipped)]
    if len({*(*game.a, *game.b) for game in sheet.games}) > limits.PLAYERS:
        raise too_many_players()
    if sheet.games and not all(part.exact for part in parts):
        sheet.doubts += checks.of_games(sheet.games, 0 if typed else len(sheet.skipped), sheet.choices)
    return sheet


def _read_tables(sheet: Sheet, reader: Reader) -> list[Entries]:
    """Tables with the same header are judged together, because one evening says little about its columns."""
    wanted, rows = (sheet.choices.sheet or EVERY_SHEET).casefold(), dict[Row, list[Row]]()
    tables = [t for t in sheet.tables if wanted in (EVERY_SHEET, t.key.casefold(), t.sheet.casefold())]
    if not tables:
        names = ", ".join(t.key for t in sheet.tables[:25])
        raise UserError(_("There is no such sheet. Choose from {names}.").format(names=names))
    for table in tables:
        rows.setdefault(table.header, []).extend(table.rows)
    if len(rows) > _MOST_LAYOUTS:
        raise UserError(_("That file has more than {limit} different headers.").format(limit=_MOST_LAYOUTS))
    _choose_layouts(sheet, reader, tables, rows)
    choices, (table, layout) = sheet.choices, sheet.layouts[0]
    if not layout.holds_games:
        if layout.places("name"):
            sheet.members, sheet.skipped = read_members(table, layout, choices.length or reader.usual.target)
            sheet.doubts += [] if choices.columns else doubts_of_list(table, layout)
        return []
    readers, spellings = {}, dict[str, str]()
    for table, layout in sheet.layouts:
        readers[table.header] = each = RowReader(layout, rows[table.header], choices, reader.usual)
        each.spellings = spellings  # one for the whole file
        sheet.doubts += [each.doubt] if each.doubt else []
        sheet.doubts += checks.of_lone_scores(table, layout) if choices.length is None else ()
    total, done = sum(len(rows[header]) for header in readers), count(1)

    def step() -> None:
        if (rows := next(done)) % _PROGRESS_ROWS == 0 or rows == total:
            reader.progress(rows, total)
            if len(spellings) > 2 * limits.PLAYERS:
                raise too_many_players()

    parts = [Entries(t, bool(readers[t.header].layout.rules)) for t in tables if t.header in readers]
    for part in parts:
        part.read(readers[part.table.header], step)
    return parts


def _choose_layouts(sheet: Sheet, reader: Reader, tables: list[Block], rows: dict[Row, list[Row]]) -> None:
    """Takes the main table's layout, and those of the others that plainly hold games too."""
    first, guesses = {t.header: t for t in tables[::-1]}, {h: guess(h, body) for h, body in rows.items()}

    def merit(header: Row) -> tuple[int, ...]:
        each, likely = guesses[header], any(map(looks_like_game, rows[header][:100]))
        return each.oddness < ODD, bool(each.layout.slots), each.layout.holds_games, likely, len(rows[header])

    header = max(rows, key=merit)
    main = guesses.pop(header)
    sheet.choices = reader.recall(sheet.choices, first[header], main.layout)
    if told := sheet.choices.columns:
        main = Guess(Layout(header, [*told, *[UNUSED] * len(header)][: len(header)], rows[header]))
    sheet.layouts, unsure = [(first[header], main.layout)], []
    sheet.doubts += checks.of_guess(main, [table for table in tables if table.header == header])
    # Beside games with scores, a table of small numbers is a summary.
    least = TALLY if main.highest > TALLY else 0
    for other, each in ((h, g) for h, g in guesses.items() if g.oddness < ODD and not 1 < g.highest <= least):
        tiny = len(each.games) <= min(checks.FEW, len(rows[header]) // checks.FEW)  # such as a calculator
        if sheet.choices.sheet or not (tiny or each.faults or each.rivals):
            sheet.layouts.append((first[other], each.layout))
        elif not tiny or any(g.a[0] in "".join(row) for g in each.games.values() for row in rows[header]):
            unsure.append(first[other].extent)
    if unsure:
        text = _("{rows} may hold games too, but are left out.").format(rows="; ".join(unsure[:3]))
        sheet.doubts.append(Doubt(text, choice="sheet"))


def _date(parts: list[Entries], sheet: Sheet, reader: Reader) -> None:
    order, last = day_comes_first(chain.from_iterable(part.written_dates() for part in parts)), None
    if reader.choices.day_first is None and isinstance(order, bool):
        sheet.choices = replace(sheet.choices, day_first=order)
    elif order and sheet.choices.day_first is None:
        answers = {_("Day first"): {"day_first": True}, _("Month first"): {"day_first": False}}
        asked = _("Does the day or the month come first in “{text}”?").format(text=order)
        sheet.doubts.append(Doubt(asked, answers))
    for part in parts:
        part.settle(sheet.choices.day_first is not False, last)
        last = part.found[-1].day if part.found else last
    for table, entry in [(part.table, part.undated[0]) for part in parts if part.undated][:1]:
        note = _("{place}: “{text}” is not a whole date. Games with such dates are kept, undated.")
        sheet.notes.append(note.format(place=table.place(entry.number), text=entry.when))
    future = [(p.table.place(e.number), e) for p in parts for e in p.found if e.day and e.day > reader.today]
    text = _("{place}: {day} is in the future. Games with such dates would be undated.")
    sheet.doubts += [Doubt(text.format(place=place, day=e.day), choice=None) for place, e in future[:1]]
    for _place, entry in future:
        entry.day = None


def _unrepeated(parts: list[Entries], sheet: Sheet) -> list[tuple[Entries, DatedRow]]:
    """The rows in playing order, without a table that is a copy of another or rows that were pasted twice."""
    seen: set[object] = set()
    for part in sorted(parts, key=lambda part: -len(part.found)) if len(parts) > 1 else ():
        games = {(entry.day, entry.a, entry.b, entry.scores) for entry in part.found}
        if len(games) > 1 and games <= seen:
            parts.remove(part)
        seen |= games
    entries, told = [(part, entry) for part in parts for entry in part.found], sheet.choices.repeats
    exact = told or all(part.exact for part in parts)
    again, certain = (set(), False) if exact else checks.repeated([entry for _part, entry in entries])
    for part, entry in [entries[min(again)]] if again else ():
        facts = {"count": len(again), "place": part.table.place(entry.number)}
        if certain:
            note = _("Rows that repeat others, time and all, count once: {count:,}, first {place}.")
            sheet.notes.append(note.format(**facts))
        elif told is None:
            answers = {_("Count them once"): {"repeats": False}, _("They are all games"): {"repeats": True}}
            asked = _("Rows repeat others as if pasted twice: {count:,}, first {place}.")
            sheet.doubts.append(Doubt(asked.format(**facts), answers))
    return in_order([each for at, each in enumerate(entries) if at not in again])


def _score(entries: list[tuple[Entries, DatedRow]], sheet: Sheet, usual: Format) -> None:
    scores = [score for _part, entry in entries for score in entry.scores]
    if len(scores) > limits.GAMES:
        raise too_many_games()
    pairs = [score for score in scores if isinstance(score, tuple)]
    # Among games to 21, 2-0 is the games won in a match.
    tally = min(sorted(map(max, pairs))[len(pairs) * 9 // 10] // 3, TALLY - 1) if pairs else 0
    small = set(permutations(range(tally + 1), 2))
    formats = find_formats([pair for pair in pairs if pair not in small], sheet.choices.length)
    tallies, bare = [], Score.bare(usual)
    make = cache(lambda a, b, rules, timed: Score(a, b, rules, ending="timed" if timed else "finished"))
    for part, entry in entries:
        for score in entry.scores:
            if isinstance(score, tuple) and score in small:
                tallies.append({"place": part.table.place(entry.number), "score": f"{score[0]}-{score[1]}"})
                score = bare if score[0] > score[1] else bare.mirrored()
            elif isinstance(score, tuple):
                if not (found := next(formats)):
                    reason = _("{a}-{b} does not fit the length of the games around it.")
                    part.skipped.append((entry.number, reason.format(a=score[0], b=score[1])))
                    continue
                score = make(*score, *found)
            sheet.games.append(Game(entry.a, entry.b, score, entry.day))
            sheet.rows.append(entry.number)
            sheet.sources.append((part.table, entry.cells))
    if tallies:
        note = _("{place}: I take {score} for the games won in a match. Of such rows only the winner counts.")
        sheet.notes.append(note.format(**tallies[0]))
    if sheet.games:
        sheet.length = Counter(game.score.format.target for game in sheet.games).most_common(1)[0][0]
