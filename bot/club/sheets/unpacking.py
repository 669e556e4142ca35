"""Reads a club's workbook back.

Only damage is refused: a cell that makes no sense, or that refers to nothing. The club's rules are not applied,
since a club may have come to break one, by a merge or under an earlier version, and must come back as it was.
A column or a sheet that a later version added takes its default.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from functools import cache, partial
from typing import Any

from bot import limits
from bot.club.record import Record
from bot.club.record.options import Options, fields_of
from bot.club.record.settings import Settings
from bot.club.sheets import workbook
from bot.club.sheets.contents import Contents, GameRow, Rows, contents_of
from bot.club.sheets.fields import headers_of, reader_of, travels, with_ids
from bot.errors import UserError
from bot.games.game import check_sides
from bot.games.names import new_name, tidy
from bot.games.player import Player
from bot.games.score import Format
from bot.i18n import LANGUAGES, _
from bot.ratings.methods import METHODS
from bot.sheets import grid
from bot.sheets.writing import stated_score
from bot.storage.rows import TABLES, Event, Fixture

type Line = Mapping[str, str]

EXPORT_ROOM = 5  # times the limits on an upload: the export of a club at the limit is larger than those

_LARGEST_ID = 10**7
_LONGEST_NAME = 200  # of a season or an event


def unpack(data: bytes, room: int = 1) -> Contents:
    return _Book({name: list(rows) for name, rows in grid.workbook(data, room)}).contents()


def prove(data: bytes, record: Record, rows: Rows) -> None:
    """Refuses unless the workbook reads back as exactly that club."""
    if unpack(data, EXPORT_ROOM) != contents_of(record, rows, accounts=True):
        raise UserError(_("It reads back differently."))


def _need(condition: object) -> None:
    if not condition:
        raise ValueError


class _Book:
    def __init__(self, sheets: Mapping[str, list[list[str]]]) -> None:
        self.sheets, self.settings = sheets, Settings()
        self.ids: dict[str, set[int]] = {table.name: set() for table in TABLES.values()} | {"games": set()}
        self.named: dict[str, Player] = {}
        self.accounts: set[int] = set()
        self._score, self._read_setting = cache(stated_score), reader_of(Settings)
        self._day = cache(lambda cell: date.fromisoformat(cell).toordinal() if cell else 0)

    def contents(self) -> Contents:
        about = next(iter(self._each(workbook.ABOUT, dict)), {})
        if about.get("version") != str(workbook.VERSION):
            raise UserError(_("That workbook is from a newer Evencourt, or its last sheet has been changed."))
        for name in about.get("sheets", workbook.SETTINGS).split(", "):
            if name not in self.sheets:
                raise UserError(_("Nothing was imported. The sheet “{sheet}” is missing.").format(sheet=name))
        [(server, channel), *_rest] = self._each(
            workbook.ABOUT, lambda a: (int(a["server"]), int(a["channel"]))
        )
        self._each(workbook.SETTINGS, self._setting)
        for kind, table in TABLES.items():
            self._each(workbook.sheet_of(kind), partial(self._count, table.name, "id"))
        rows = {
            kind: self._each(workbook.sheet_of(kind), partial(self._row, kind, reader_of(kind)))
            for kind in TABLES
        }
        games = self._each(workbook.GAMES, partial(self._game, False))
        games += self._each(workbook.WAITING, partial(self._game, True))
        if len(games) > limits.GAMES:
            raise grid.too_many_games()
        known = {*(p.id for p in rows[Player] if p.added), *(*game.seats for game in games)} - {None}
        if len(known) > limits.PLAYERS:
            raise grid.too_many_players()
        return Contents(server, channel, self.settings, rows, sorted(games))

    def _each[T](self, sheet: str, read: Callable[[Line], T]) -> list[T]:
        """Reads a sheet's rows, and names the one that is damaged."""
        header, *rows = self.sheets.get(sheet) or [[]]
        found = []
        for number, row in enumerate(rows, 2):
            try:
                if any(row):
                    found.append(read(dict(zip(header, row, strict=False))))
            except (UserError, ValueError, TypeError, KeyError, OSError) as fault:
                reason = fault if isinstance(fault, UserError) else _("A cell is missing or makes no sense.")
                place = _("Row {row} of “{sheet}”").format(row=number, sheet=sheet)
                message = _("Nothing was imported. {place}: {reason}")
                raise UserError(message.format(place=place, reason=reason)) from None
        return found

    def _count(self, table: str, column: str, line: Line) -> int:
        id = int(line[column])
        _need(0 < id < _LARGEST_ID)
        if id in self.ids[table]:
            raise UserError(_("Another row has the number {number} too.").format(number=id))
        self.ids[table].add(id)
        return id

    def _reference(self, table: str, id: int) -> int:
        if id not in self.ids[table]:
            message = _("It refers to {number} in “{sheet}”, which is missing.")
            raise UserError(message.format(number=id, sheet=table.capitalize()))
        return id

    def _setting(self, line: Line) -> None:
        name = line["setting"]
        if name in vars(self.settings) and travels(name):
            found = replace(self.settings, **{name: self._read_setting(name, line.get("value", ""))})
            _check_format(found.format)
            _need(METHODS[found.method].fit and found.language in (None, *LANGUAGES) and found.zone)
            _need({found.weekly.weekday, *(night.weekday for night in found.nights)} <= {*range(7)})
            for night in found.nights:
                fields_of(night.options)
            self.settings = found

    def _row(self, kind: type, read: Callable[[str, str], Any], line: Line) -> Any:
        values = {
            name: read(name, line[header]) for name, header in headers_of(kind).items() if header in line
        }
        row = with_ids(kind(**values), self._reference)
        _need(len(getattr(row, "name", "")) <= _LONGEST_NAME)
        if isinstance(row, Player):
            self._take_player(row)
        elif isinstance(row, Event):
            fields_of(Options(courts=row.courts or None, target=row.target))
        elif isinstance(row, Fixture):
            _check_format(row.format)
            _need(len(row.a) <= 2 and len(row.b) <= 2)
        return row

    def _take_player(self, player: Player) -> None:
        _need(all(new_name(name) and tidy(name) == name for name in (player.name, *player.aliases)))
        _need(abs(player.level) <= limits.POINTS and all(tidy(tag) == tag[:20] for tag in player.tags))
        plain, numbered = workbook.name_cells(player)
        other = self.named.setdefault(plain, player)
        if player.member in self.accounts or (other is not player and other.added and player.added):
            raise UserError(_("Another player has the name or account of {name}.").format(name=player.name))
        self.accounts.update([player.member] if player.member else ())
        self.named.setdefault(numbered, player)
        if player.added:
            self.named[plain] = player

    def _game(self, waits: bool, line: Line) -> GameRow:
        _number, when, a1, a2, b1, b2, *scored, fixture, follows = (
            line.get(column, "") for column in workbook.GAME_COLUMNS
        )
        if not (a1 and b1) or bool(a2) != bool(b2):
            check_sides([name for name in (a1, a2) if name], [name for name in (b1, b2) if name])
            raise ValueError
        seats = tuple([self._player(name) if name else None for name in (a1, a2, b1, b2)])
        of = self._reference("fixtures", int(fixture)) if fixture else None
        number, day = self._count("games", "number", line), self._day(when or follows)
        return GameRow(number, waits, of, day, bool(when), seats, self._score(tuple(scored)))

    def _player(self, name: str) -> int:
        if name not in self.named:
            raise UserError(_("I do not know a player called {name}.").format(name=name[:40]))
        return self.named[name].id


def _check_format(format: Format) -> None:
    if not 0 < format.target <= limits.POINTS:
        raise UserError(_("A game to {target} is not possible.").format(target=format.target))
    _need(format.cap is None or format.target <= format.cap <= limits.POINTS)
