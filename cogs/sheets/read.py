"""`!export all`, and files of typed lines, which go through the same notation as `!result`."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from datetime import date
from functools import partial

from bot.club.action import Action
from bot.club.record import Record
from bot.club.sheets import starts, workbook
from bot.club.sheets.actions import Export
from bot.club.sheets.memory import Memory
from bot.club.sheets.naming import Meant, Naming, may_be
from bot.errors import UserError
from bot.games.days import ANY_DAY, NUMERIC_DAY, SHORT_DAY
from bot.games.game import Result, check_sides
from bot.games.names import name_key, tidy
from bot.games.player import Player, Who
from bot.games.score import Format
from bot.i18n import _
from bot.notation.choices import MARGIN
from bot.notation.grammar.phrases import tidied
from bot.notation.grammar.results import read_report
from bot.notation.line import Line
from bot.notation.names.context import Context
from bot.notation.names.directory import Directory, Fit
from bot.notation.names.naming import Names
from bot.notation.readings import Readings
from bot.sheets.cells import GAME, Cell, kind_of
from bot.sheets.choices import Choices, Doubt
from bot.sheets.days import read_date
from bot.sheets.entries import Entries
from bot.sheets.grid import Grid
from bot.sheets.layout import Layout
from bot.sheets.pairs import two_people
from bot.sheets.reading import Reader, Sheet, read_sheet
from bot.sheets.rows import DatedRow
from bot.sheets.tables import Block, is_header

MOST_LINES = 2_000  # each takes a few milliseconds

_DAY = re.compile(
    rf"(?<![\w-])(?:{NUMERIC_DAY}|(?=[^,]{{3,16}},? \d{{4}})(?:{SHORT_DAY})(?<=\d{{4}}))(?![\w-]):?", re.I
)
# What a chat's export puts before each message, and the command itself.
_PREFIX = re.compile(
    r"^(?:\[?\s*,?\s*(\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?)(?:\]| -) [^:]+: )?(?:[!/]result )?", re.I
)
_VERDICT = re.compile(r"\w (?:beats?|bt|def\.?|lost to) \w", re.I)


def export(line: Line) -> Action:
    if line.text.lower() not in ("", "games", "all", "全部", "すべて"):
        raise UserError(_("Say all for the whole club, or nothing for the games."), "!export all")
    return Export(whole=line.text.lower() not in ("", "games"))


def read_file(
    data: bytes, reader: Reader, players: Iterable[Player] = (), memory: Memory | None = None, room: int = 1
) -> Sheet:
    """Reads a file as a club with those players, and that memory of earlier files, would."""
    told, memory, recalled = reader.choices, memory or Memory(), []
    of_a_club = not told.sheet and workbook.is_workbook_of_a_club(data)

    def recall(choices: Choices, table: Block, guessed: Layout) -> Choices:
        found = memory.recall(choices, table, guessed)
        recalled.append(replace(found, day_first=choices.day_first) != choices)
        return found

    def read(choices: Choices) -> Sheet:
        typed = partial(_typed_lines, players, choices, reader.usual)
        return read_sheet(data, replace(reader, choices=choices, typed=typed, recall=recall), room)

    sheet = read(choices := replace(told, sheet=workbook.GAMES) if of_a_club else told)
    while (more := memory.opening(choices, sheet)) != choices:
        sheet, recalled[:] = read(choices := more), [True]
    starts.give(sheet)
    if of_a_club:
        sheet.notes.insert(0, _("This club is not empty, so only the workbook's games come in."))
    elif any(recalled):
        sheet.notes.insert(0, _("I read this file as was settled for the last one with these columns."))
    return sheet


def naming(record: Record, sheet: Sheet, memory: Memory) -> Naming:
    """Looks up each name that is not exactly a player's as if it had been typed in a report."""
    names = {*game.players for game in sheet.games} | {member.name for member in sheet.members}
    names -= set(sheet.choices.apart)
    context, typed = Context(Directory(record.roster.known.values()), date.max, record.settings.format), {}
    strange = sorted(name for name in names if record.roster.known and context.directory.exact(name) is None)
    shorter = _shorter_names(strange, record.roster.known.values())
    for name in strange:
        best, *others = choices = Names(context, create=True).named(name, plain=True).choices
        fitting = dict.fromkeys((*(c.who.player for c in choices if c.who.player), *shorter.get(name, ())))
        if players := [player for player in fitting if may_be(name, record.name(player))]:
            clear = all(other.cost >= best.cost + MARGIN for other in others)
            typed[name] = Meant(players, best.who.player == players[0] and clear and not best.doubtful)
    return Naming({name: id for name, id in memory.names(sheet).items() if name in names}, typed)


def _shorter_names(names: list[str], players: Iterable[Player]) -> dict[str, list[int]]:
    """For each name, the players whose own would be short for it: Ann for Ann Lee."""
    directory, found = Directory(Player(at, name) for at, name in enumerate(names)), dict[str, list[int]]()
    for player in players if names else ():
        for at, fit in directory.find(player.name).items():
            if fit <= Fit.BEGINNING and player.status != "forgotten":
                found.setdefault(names[at], []).append(player.id)
    return found


def _is_typed(grid: Grid) -> bool:
    """Whether names and results stand together, not in cells of their own."""

    fewest_words = 1 if " vs " in grid.text else 2  # commas cut up "Ann, Bo vs Cy, Dev: 21-15"

    def is_report(cell: str) -> bool:
        rest = _DAY.sub("", cell)
        scored = GAME.search(rest) or _VERDICT.search(rest) or re.search(r"\d \d+$", rest)
        return bool(scored) and len(re.findall(r"[^\W\d]+", rest)) >= fewest_words

    def is_score(cell: str) -> bool:
        return kind_of(cell) in (Cell.SCORE, Cell.POINTS)

    # A match goes on after a comma, so only a row's first result counts.
    firsts = [
        next((is_report(c) for c in row if is_report(c) or is_score(c)), None) for row in grid.rows[:200]
    ]
    is_table = any(map(is_header, grid.rows[:5]))
    return not is_table and firsts.count(True) > firsts.count(False)


def _typed_lines(
    players: Iterable[Player], choices: Choices, usual: Format, grid: Grid, sheet: Sheet
) -> Entries | None:
    if not _is_typed(grid):
        return None
    if len(grid.rows) > MOST_LINES:
        raise UserError(_("A file of typed lines has at most {limit:,} lines.").format(limit=MOST_LINES))
    cells = [(number, " ".join(row)) for number, row in zip(grid.numbers, grid.rows, strict=True)]
    lines = [
        (number, tidy(text[:500]))
        for number, text in (enumerate(grid.text.splitlines(), 1) if grid.text else cells)
    ]
    highs = Counter(
        max(map(int, score)) for _number, text in lines for score in GAME.findall(_DAY.sub("", text))
    )
    length = choices.length or max(highs, key=highs.__getitem__, default=usual.target)
    context = Context(Directory(players), date.max, usual if length == usual.target else Format.usual(length))
    part, spellings = Entries(Block("", [], (), grid.numbers, grid.rows)), dict[str, str]()
    unsure, could_be_one = [], []

    def name(who: Who) -> str:
        if who.member is not None:
            raise UserError(_("A file cannot say who “me” is."))
        found = context.directory.players[who.player].name if who.player else who.name or ""
        return spellings.setdefault(name_key(found), found)

    for number, text in lines:
        day = _DAY.search(text)
        rest = _DAY.sub("", text).strip()
        prefix = _PREFIX.match(rest)
        assert prefix
        when, rest = day[0] if day else "", rest[prefix.end() :]
        try:
            readings = read_report(tidied(rest), context)
            results = _chosen(readings, whole=choices.pairs is False)
            entries = [
                DatedRow(
                    number, when, prefix[1] or "", tuple(map(name, r.a)), tuple(map(name, r.b)), r.scores
                )
                for r in results
            ]
            for entry in entries:
                check_sides(entry.a, entry.b)
        except UserError as reason:
            if (day or read_date(text)) and not GAME.search(rest):
                part.found.append(DatedRow(number, when or text, heading=True))
            elif text.strip(" ,;") and not ANY_DAY.fullmatch(text.strip(" ,;:")):
                part.skipped.append((number, str(reason)))
            continue
        part.found += entries
        if (
            readings.question
            and len(
                {tuple((r.a, r.b, r.scores[0].a, r.scores[0].b) for r in o.value) for o in readings.options}
            )
            > 1
        ):
            unsure.append((number, readings))
        if _chosen(readings, whole=True) != results:
            could_be_one += [side for entry in entries for side in (entry.a, entry.b)]
    # Partners change. A first name and a surname do not.
    if could_be_one and choices.pairs is None and len({*sum(could_be_one, ())}) == 2 * len({*could_be_one}):
        sheet.doubts.append(two_people(" ".join(could_be_one[0])))
    for number, readings in unsure[:3]:
        text = _("{place}: {question} I take it as “{reading}”.")
        facts = {
            "place": part.table.place(number),
            "question": readings.question,
            "reading": readings.options[0].label,
        }
        sheet.doubts.append(Doubt(text.format(**facts), choice=None))
    if len(unsure) > 3:
        rows = ", ".join(str(number) for number, _readings in unsure[3:23])
        sheet.doubts.append(Doubt(_("More rows are as unsure: {rows}").format(rows=rows), choice=None))
    return part if part.found else None


def _chosen(readings: Readings[tuple[Result, ...]], *, whole: bool) -> tuple[Result, ...]:
    """The likeliest reading, or with `whole` the one with the fewest players."""
    options = [option.value for option in readings.options]
    return min(options, key=lambda results: sum(len(r.a) for r in results)) if whole else options[0]
