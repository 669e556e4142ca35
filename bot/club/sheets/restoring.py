"""A club's workbook back into an empty club: all of it, or none.

Anyone can edit a workbook, so it gives nobody rights, and its accounts and channels count only on its own server.
"""

import asyncio
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, fields, replace
from datetime import date
from functools import cache
from typing import Any

from bot import limits
from bot.club.change import Change
from bot.club.club import Club
from bot.club.record import Record
from bot.club.record.options import Options, fields_of
from bot.club.record.settings import STORED, Settings
from bot.club.request import Request
from bot.club.sheets import workbook
from bot.club.sheets.fields import gives_rights, reader_of, with_ids
from bot.club.undo import undoing
from bot.errors import UserError
from bot.games.game import check_sides
from bot.games.meanings import format_for
from bot.games.names import name_key, new_name, tidy
from bot.games.player import Player
from bot.games.score import Format
from bot.i18n import LANGUAGES, _
from bot.ratings.methods import METHODS
from bot.sheets import grid
from bot.sheets.writing import stated_score
from bot.storage import games
from bot.storage.rows import TABLES, Event, Fixture, Season

Sheets = Mapping[str, list[list[str]]]

_LARGEST_ID = 10**7


@dataclass
class Restored:
    counts: dict[str, int] = field(default_factory=dict)  # by table
    linked: int = 0  # accounts
    at_home: bool = False  # on the server that it was exported from
    settings: bool = False
    may_clash: bool = False  # with the rules between rows, which take long to check


def is_empty(record: Record) -> bool:
    return not (len(record.games) or record.roster.known or record.seasons or record.events)


def unpack(data: bytes, room: int = 1) -> Sheets:
    return {name: list(rows) for name, rows in grid.workbook(data, room)}


async def store(
    club: Club, request: Request, sheets: Sheets, channel: int, may_post: Callable[[int], bool]
) -> Restored:
    async with club.changing(request, "import") as change:
        restored = await asyncio.to_thread(plan, change, sheets, channel, may_post)
        if restored.may_clash:
            change.finally_ = lambda db: undoing.check(club, change, db)
        return restored


def plan(change: Change, sheets: Sheets, channel: int, may_post: Callable[[int], bool]) -> Restored:
    """Writes the club into the change. What would post elsewhere posts in `channel`."""
    if not is_empty(change.record):
        raise UserError(_("This club is no longer empty. Send the file again."))
    about = next((line for _number, line in _lines(sheets, workbook.ABOUT)), {})
    if about.get("version") != str(workbook.VERSION):
        raise UserError(_("That workbook is from a newer Evencourt, or its last sheet has been changed."))
    club, restored = change.record.club, Restored(settings=change.request.manager)
    restored.at_home = about.get("server") == str(club.server)
    stays = restored.at_home and about.get("channel") == str(club.channel)
    restoring = _Restoring(change, sheets, lambda old: old if stays and may_post(old) else channel)
    length = restoring.settings(apply=restored.settings)
    restored.linked = restoring.players(length, accounts=restored.at_home)
    restoring.everything_else()
    restored.counts = {table: len(ids) for table, ids in restoring.ids.items()}
    crowded = len(set(restoring.held)) < len(restoring.held) or restored.counts["players"] > limits.PLAYERS
    restored.may_clash = crowded or bool(restored.counts["events"])
    return restored


def _lines(sheets: Sheets, name: str) -> Iterator[tuple[int, dict[str, str]]]:
    header, *rows = sheets.get(name) or [[]]
    return ((number, dict(zip(header, row, strict=False))) for number, row in enumerate(rows, 2) if any(row))


@contextmanager
def _blaming(sheet: str, row: Callable[[], int]) -> Iterator[None]:
    try:
        yield
    except (UserError, ValueError, TypeError, KeyError, OSError) as fault:
        reason = fault if isinstance(fault, UserError) else _("A cell is missing or makes no sense.")
        place = _("Row {row} of “{sheet}”").format(row=row(), sheet=sheet)
        raise UserError(
            _("Nothing was imported. {place}: {reason}").format(place=place, reason=reason)
        ) from None


def _need(condition: object) -> None:
    if not condition:
        raise ValueError


class _Restoring:
    """Rows keep their ids, moved past any that undone rows of this club hold."""

    def __init__(self, change: Change, sheets: Sheets, channel: Callable[[int], int]) -> None:
        self.change, self.sheets, self.channel = change, sheets, channel
        self.ids: dict[str, set[int]] = {table: set() for table in change.record.last_ids}
        self.by_name: dict[str, int] = {}
        self.held: list[str | int] = []  # every name and account

    def _each(self, sheet: str, take: Callable[[dict[str, str]], None]) -> None:
        number = 1
        with _blaming(sheet, lambda: number):
            for number, line in _lines(self.sheets, sheet):  # noqa: B007
                take(line)

    def _new_id(self, table: str, id: int) -> int:
        _need(0 < id < _LARGEST_ID and id not in self.ids[table])
        self.ids[table].add(id)
        return id + self.change.record.last_ids[table]

    def _id(self, table: str, id: int) -> int:
        _need(id in self.ids[table] or (table in ("entries", "fixtures") and 0 < id < _LARGEST_ID))
        return id + self.change.record.last_ids[table]

    def _rows(self, sheet: str, kind: type, take: Callable[[Any], None]) -> None:
        read, names = reader_of(kind), {f.name for f in fields(kind) if not gives_rights(f.name)}

        def convert(line: dict[str, str]) -> None:
            values = with_ids(
                {name: read(name, cell) for name, cell in line.items() if name in names}, self._id
            )
            if values.get("channel"):
                values["channel"] = self.channel(values["channel"])
            take(kind(**values | {"id": self._new_id(TABLES[kind].name, values["id"])}))

        self._each(sheet, convert)

    def settings(self, *, apply: bool) -> int:
        """Returns the file's game length."""
        read, found = reader_of(Settings), Settings()

        def take(line: dict[str, str]) -> None:
            nonlocal found
            if hasattr(found, name := line["setting"]) and not gives_rights(name):
                found = replace(found, **{name: read(name, line.get("value", ""))})
                _check_format(found.format)
                _need(METHODS[found.method].fit and found.language in (None, *LANGUAGES) and found.zone)
                _need({found.weekly.weekday, *(night.weekday for night in found.nights)} <= {*range(7)})
                for night in found.nights:
                    fields_of(night.options)

        self._each(workbook.SETTINGS, take)
        weekly = found.weekly.channel
        here = replace(
            found,
            weekly=replace(
                found.weekly, channel=weekly and (weekly if self.channel(weekly) == weekly else None)
            ),
            nights=tuple(
                replace(night, channel=to) for night in found.nights if (to := self.channel(night.channel))
            ),
        )
        for name in STORED.dump_python(here) if apply else ():
            if not gives_rights(name):
                self.change.configure(name, getattr(here, name))
        return found.format.target

    def players(self, length: int, *, accounts: bool) -> int:
        """Returns how many have an account."""
        change, members = self.change, list[int]()

        def take(player: Player) -> None:
            for name in player.name, *player.aliases:
                _need(new_name(name) and tidy(name) == name)
            _need(abs(player.level) <= length and all(tidy(tag) == tag[:20] for tag in player.tags))
            member = player.member if accounts else None
            members.extend([member] if member else ())
            self.held += [
                *{name_key(name) for name in (player.name, *player.aliases)},
                *([member] if member else ()),
            ]
            # As a claim, a link gives no rights over the games that come with it.
            claim = {"member": member, "claimed": change.id + 1 if member else 0, "merged": None}
            values = {f.name: getattr(player, f.name) for f in fields(player)} | claim
            blank, table = Player(player.id, player.name), TABLES[Player]
            change.writes.add(table.name, table.columns, table.cells(blank))
            change.set(blank, **values | {"level": round(player.level / length, 12)})
            if player.added or workbook.name_cell(player.name) not in self.by_name:
                self.by_name[workbook.name_cell(player.name)] = player.id
            if len(self.ids["players"]) > 2 * limits.PLAYERS:  # some may only have signed up once
                raise grid.too_many_players()

        self._rows(workbook.PLAYERS, Player, take)
        return len(members)

    def everything_else(self) -> None:
        for name, kind in workbook.PARTS.items():
            if kind is not Season:
                self._rows(name, kind, self._add)
        score, day = (
            cache(stated_score),
            cache(lambda cell: date.fromisoformat(cell).toordinal() if cell else 0),
        )

        def take(line: dict[str, str], waits: bool) -> None:
            number, when, a1, a2, b1, b2, *scored, fixture, follows = (
                line.get(c, "") for c in workbook.GAME_COLUMNS
            )
            check_sides([name for name in (a1, a2) if name], [name for name in (b1, b2) if name])
            if stranger := next(
                (name for name in (a1, a2, b1, b2) if name and name not in self.by_name), None
            ):
                raise UserError(_("I do not know a player called {name}.").format(name=stranger[:40]))
            _need(a1 and b1)
            seats = self.by_name[a1], self.by_name.get(a2), self.by_name[b1], self.by_name.get(b2)
            cells = day(when or follows), bool(when), *seats, *games.score_cells(score(tuple(scored)))
            of = self._id("fixtures", int(fixture)) if fixture else None
            id = self._new_id("games", int(number))
            self.change.writes.add("games", games.COLUMNS, (id, waits, self.change.id, None, of, *cells))
            if len(self.ids["games"]) > limits.GAMES:
                raise grid.too_many_games()

        self._each(workbook.GAMES, lambda line: take(line, waits=False))
        self._each(workbook.WAITING, lambda line: take(line, waits=True))
        self._rows("Seasons", Season, self._add)

    def _add(self, row: Any) -> None:
        if isinstance(row, Season) and row.number:  # the numbers of undone games at the end are used again
            first = min(row.number, max(self.ids["games"], default=0) + 1)
            row = replace(row, number=first + self.change.record.last_ids["games"])
        elif isinstance(row, Event):
            fields_of(Options(courts=row.courts or None, target=row.target))
        elif isinstance(row, Fixture):
            _check_format(row.format)
            if row.a and row.b:
                check_sides(row.a, row.b)
        _need(len(getattr(row, "name", "")) <= 100)
        table = TABLES[type(row)]
        self.change.writes.add(table.name, table.columns, table.cells(row))


def _check_format(format: Format) -> None:
    format_for(format.target, Format.usual(21))
    _need(format.cap is None or format.target <= format.cap <= limits.POINTS)
