"""What a button or menu holds: its action, and which history of which club that was made for.

Players, games and fixtures have small ids, which a restored backup gives out again. So an address names the club's
latest change, whose id is never reused. Where that change exists, so does all that the action refers to.
"""

import json
import re
from dataclasses import dataclass, fields
from functools import cache
from typing import Any

import numpy as np
from pydantic import TypeAdapter

from bot.club.action import ACTIONS, Action

PATTERN = re.compile(r"e(\d+):(\w+):([ar])\d+:(\w*):(\w+\[.*\])", re.DOTALL)

_ID_LENGTH = 100
_PREFIX_LENGTH = len("e9999999:hq4x8k2m9pa:r99::")


@cache
def _adapter(name: str) -> TypeAdapter[Any]:
    return TypeAdapter(ACTIONS[name])


def written(action: Action) -> str:
    """Its name, then its fields as a JSON list that stops after the last one that is set."""
    adapter = _adapter(type(action).__name__)
    given, whole = (
        adapter.dump_python(action, mode="json", exclude_defaults=short) for short in (True, False)
    )
    count = max((i + 1 for i, name in enumerate(whole) if name in given), default=0)
    values = list((whole | given).values())[:count]
    return type(action).__name__ + json.dumps(values, ensure_ascii=False, separators=(",", ":"))


def read(text: str, **more: object) -> Action:
    """Reads an action as `written`. Raises `ValueError` for what another version wrote."""
    name, bracket, values = text.partition("[")
    if name not in ACTIONS:
        raise ValueError(name)
    names = (field.name for field in fields(ACTIONS[name]))
    action: Action = _adapter(name).validate_python(
        dict(zip(names, json.loads(bracket + values), strict=False)) | more
    )
    return action


def fits(action: Action, field: str = "") -> bool:
    return _PREFIX_LENGTH + len(field) + len(written(action).encode("utf-16-le")) // 2 <= _ID_LENGTH


@dataclass(frozen=True)
class Address:
    action: str  # as `written`
    club: int = 0  # 0 for an action that refers to nothing, and so works anywhere
    basis: int = 0
    replaces: bool = False
    field: str = ""  # that a menu fills; it starts with _ if it takes a list

    def id(self, place: int) -> str:
        """Writes it as a component's id. `place` keeps those of one message apart."""
        anywhere = self.action.startswith("Help[") or (self.action.endswith("[]") and not self.field)
        club, basis = (0, 0) if anywhere else (self.club, self.basis)
        return f"e{club}:{np.base_repr(basis, 36)}:{'ar'[self.replaces]}{place}:{self.field}:{self.action}"

    @classmethod
    def of(cls, id: str) -> Address | None:
        match = PATTERN.fullmatch(id)
        return cls(match[5], int(match[1]), int(match[2], 36), match[3] == "r", match[4]) if match else None

    def picked(self, values: list[str]) -> Action:
        chosen = [json.loads(value) for value in values]
        more = (
            {self.field.lstrip("_"): chosen if self.field.startswith("_") else chosen[0]}
            if self.field and chosen
            else {}
        )
        return read(self.action, **more)
