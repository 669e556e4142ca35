"""Any of the record's dataclasses as cells that a person can read, and back. New fields travel by themselves."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, replace
from datetime import date, datetime
from functools import cache
from typing import Any, get_type_hints

from pydantic import TypeAdapter
from pydantic_core import to_jsonable_python

from bot.club.request import moment, stamp
from bot.errors import UserError
from bot.i18n import _
from bot.storage.rows import TABLES

# Fields that hold the id of another row, by that row's table.
REFERENCES = dict.fromkeys(("player", "partner", "sponsor", "a", "b", "one", "other"), "players")
REFERENCES |= {"event": "events", "entry": "entries", "fixture": "fixtures"}

# A spreadsheet keeps 15 digits. Longer numbers are the record's times, or beyond those Discord's ids.
_TIMES = range(10**14, 10**16)
_DISCORD_IDS = ("member", "channel")


def travels(field: str) -> bool:
    """Whether a file holds the field. None holds what gives rights, and whoever reads a backup's channel has some."""
    return field not in ("host", "backup", "claimed", "merged") and not field.endswith("role")


def headers_of(kind: type) -> dict[str, str]:
    """The header of each field that travels. A table's are its stored names, which never change."""
    names = [field.name for field in fields(kind)]
    stored = TABLES[kind].columns if kind in TABLES else names
    return {name: header for name, header in zip(names, stored, strict=True) if travels(name)}


def with_ids(row: Any, new: Callable[[str, int], int | None]) -> Any:
    """The row with every reference changed by `new(table, id)`."""

    def changed(table: str, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(changed(table, each) for each in value)
        return value and new(table, value)

    names = (field.name for field in fields(row) if field.name in REFERENCES)
    return replace(row, **{name: changed(REFERENCES[name], getattr(row, name)) for name in names})


def cell_of(value: object) -> object:
    if value is None or isinstance(value, str | float):
        return value
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int):
        return (
            moment(value).isoformat(" ") if value in _TIMES else str(value) if value >= _TIMES.stop else value
        )
    if isinstance(value, date):
        return value if value.year > 1900 else value.isoformat()  # where a spreadsheet's dates begin
    plain = to_jsonable_python(value)
    if isinstance(plain, list) and all(
        isinstance(each, int) or str(each).replace(" ", "").isalpha() for each in plain
    ):
        return ", ".join(map(str, plain))
    return plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False)


def reader_of(row: type) -> Callable[[str, str], Any]:
    """Gives a field's value from its name and its cell."""
    adapters: dict[str, TypeAdapter[Any]] = {
        name: TypeAdapter(hint) for name, hint in get_type_hints(row).items()
    }

    @cache
    def read(field: str, cell: str) -> Any:
        for meaning in _meanings(cell):
            with suppress(ValueError):
                value = adapters[field].validate_python(meaning)
                if not isinstance(value, int) or abs(value) < (
                    2**63 if field in _DISCORD_IDS else _TIMES.stop
                ):
                    return value
        raise UserError(_("“{text}” cannot stand under {field}.").format(text=cell[:40], field=field))

    return read


def _meanings(cell: str) -> Iterator[object]:
    if not cell:
        yield from (None, "", ())
        return
    yield cell
    with suppress(ValueError, RecursionError):
        yield json.loads(cell)
    with suppress(ValueError, TypeError):
        yield stamp(datetime.fromisoformat(cell))
    yield [part.strip() for part in cell.split(",")]
