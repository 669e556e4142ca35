"""The competition that a report says it is for."""

import re

from bot.errors import UserError
from bot.i18n import _
from bot.notation.line import Line
from bot.notation.names.vocabulary import is_remark

_BEFORE = r'(?i)(?<![a-z\d])(?:(?:in|for) )?(?:the )?["“「(]?'
_AFTER = r'["”」)]?(?: match| game|の試合)?:?(?![a-z\d])'
_BOXES = "box league", "box match", "boxes", "box", "league"


def taken_out(line: Line, text: str) -> tuple[str, tuple[int, ...]]:
    """The text without a competition's name, and the events of that name: a box league has one a period."""
    names: dict[str, list[int]] = {}
    for id, each in line.record.competitions.items():
        for name in (each.event.name, *_BOXES * (each.event.kind == "boxes")) if each.drawn else ():
            names.setdefault(name.casefold(), []).append(id)
    named = set()
    for name in sorted(names, key=len, reverse=True):
        if name not in text.casefold() or line.context.directory.knows(name):
            continue
        for found in reversed([*re.finditer(_BEFORE + re.escape(name) + _AFTER, text)]):
            before = re.search(r"([^\W\d]+) $", text[: found.start()])
            # In "a warm-up for the Cup" it is only spoken of.
            if not (before and is_remark(before[1]) and not line.context.directory.knows(before[1])):
                text = f"{text[: found.start()]} {text[found.end() :]}"
                named.add(tuple(names[name]))
    if len(named) > 1:
        raise UserError(_("That names two competitions. Report each one's results in a message of its own."))
    return text.strip(), next(iter(named), ())
