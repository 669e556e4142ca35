"""What the club settled about earlier files, for the next one with the same columns."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from hashlib import blake2s

from pydantic import TypeAdapter

from bot.club.club import Club
from bot.sheets.choices import EVERY_SHEET, UNUSED, Choices
from bot.sheets.columns import read_columns
from bot.sheets.layout import Layout
from bot.sheets.reading import Sheet
from bot.sheets.tables import Block
from bot.storage import imports
from bot.storage.database import Connection

_SEATS = ("a", "b", "winners", "losers", "sides", "name")


@dataclass(frozen=True)
class Settled:
    roles: Mapping[str, str]  # by `_keys`
    choices: Choices  # its `columns` only say whether the roles were confirmed, or merely guessed

    def fits(self, keys: Mapping[int, str]) -> bool:
        """Whether a table has every column that was used."""
        return {key for key, role in self.roles.items() if role != UNUSED} <= set(keys.values())


_STORED = TypeAdapter(Settled)


@dataclass(frozen=True)
class Memory:
    """Each standing import's reading, the latest first, with the players whom its other names stood for."""

    earlier: Sequence[tuple[Settled, Mapping[str, int]]] = ()

    def _fitting(self, table: Block) -> Iterator[tuple[Settled, Mapping[str, int]]]:
        keys = _keys(table) if self.earlier else {}
        return (each for each in self.earlier if each[0].fits(keys))

    def recall(self, told: Choices, table: Block, guessed: Layout) -> Choices:
        """Fills in what has not been said about this file. A column that is new keeps its guessed role."""
        for settled, _names in () if told.afresh else self._fitting(table):
            keys, old = _keys(table), settled.choices
            roles = [settled.roles.get(keys.get(at, "")) for at in range(len(table.header))]
            both = list(zip(roles, guessed.roles, strict=True))
            if not any(role is None and guess in _SEATS for role, guess in both):
                columns = tuple(role or guess for role, guess in both) if old.columns is not None else None
                old = replace(old, columns=columns, sheet=None, encoding=None)
                return replace(
                    old, **{f.name: v for f in fields(told) if (v := getattr(told, f.name)) is not None}
                )
        return told

    def opening(self, told: Choices, sheet: Sheet) -> Choices:
        """Adds the encoding or the sheet that was chosen last time, with which the file must be read again."""
        if any(doubt.choice == "encoding" for doubt in sheet.doubts):
            encodings = (settled.choices.encoding for settled, _names in self.earlier)
            return replace(told, encoding=next(filter(None, encodings), None))
        if told.sheet or told.afresh or not any(settled.choices.sheet for settled, _names in self.earlier):
            return told
        keys = [(table, _keys(table)) for table in sheet.tables]
        for settled, _names in self.earlier:
            wanted = (settled.choices.sheet or EVERY_SHEET).casefold()
            if any(
                settled.fits(k) and wanted in (EVERY_SHEET, t.key.casefold(), t.sheet.casefold())
                for t, k in keys
            ):
                return replace(told, sheet=settled.choices.sheet)
        return told

    def names(self, sheet: Sheet) -> dict[str, int]:
        fitting = [names for table, _layout in sheet.layouts[:1] for _settled, names in self._fitting(table)]
        return {name: player for names in reversed(fitting) for name, player in names.items()}


async def of(club: Club) -> Memory:
    async with club.database.reading() as db:
        found = await imports.readings(db, club.id)
    return Memory([(_STORED.validate_json(settled), names) for settled, names in found])


def settled_by(sheet: Sheet) -> Settled | None:
    if not sheet.layouts:
        return None
    (table, layout), choices = sheet.layouts[0], sheet.choices
    roles = {key: layout.roles[at] for at, key in _keys(table).items()}
    return Settled(
        roles, replace(choices, columns=choices.columns and (), apart=(), afresh=False, unmended=None)
    )


async def keep(db: Connection, club: int, change: int, settled: Settled, names: Mapping[str, int]) -> None:
    personal = settled.choices.sheet not in (None, EVERY_SHEET) or "score-own" in settled.roles.values()
    await imports.save_reading(db, club, change, _STORED.dump_json(settled).decode(), personal, names)


def _keys(table: Block) -> dict[int, str]:
    """Knows each column that holds anything by its header, or without one by its place and what it holds."""
    kinds = {c.at: c.kinds.most_common(1)[0][0].name for c in read_columns(table.header, table.rows)}
    seen, keys = Counter[str](), {}
    for at, label in enumerate(map(str.casefold, table.header)):
        seen[label] += 1
        if at in kinds:
            known = f"{label} {seen[label]}" if label else f"{at} {kinds[at]}"
            keys[at] = blake2s(known.encode(), digest_size=8).hexdigest()
    return keys
