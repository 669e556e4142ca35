"""The export: CSV that Excel opens properly and that reads back as the same games."""

import csv
import io
import re
from collections.abc import Iterable
from functools import cache

from bot.games.game import Game
from bot.games.names import new_name

TIE_BREAK = "tie-break"  # in the `timed` column
HEADER = (
    *("date", "a1", "a2", "b1", "b2", "score_a", "score_b"),
    *("target", "setting", "cap", "start_a", "start_b", "timed"),
)
TEXT_MARK = "'"

# What a spreadsheet would take for a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d|[rhs]\d+[./-]\d", re.I
)


def write_csv(games: Iterable[Game[str]]) -> bytes:
    cell = cache(as_text)
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    for game in games:
        score, rules = game.score, game.score.format
        a, b = ([*map(cell, side), ""][:2] for side in (game.a, game.b))
        length = rules.target, "yes" if rules.setting else "no", rules.cap
        play = score.start_a, score.start_b, {"timed": "yes", "tiebreak": TIE_BREAK}.get(score.ending, "no")
        points = (score.a, score.b) if score.ending != "unscored" else "WL" if score.a else "LW"
        writer.writerow((game.day, *a, *b, *points, *length, *play))
    # Without a byte-order mark Excel garbles anything but ASCII. With one, some programs miss "date".
    written = text.getvalue()
    return written.encode("ascii" if written.isascii() else "utf-8-sig")


def export_places(labels: Iterable[str]) -> list[int]:
    """Where the export's columns are among these headers, or nothing if this is no export."""
    plain = [label.casefold().replace(" ", "_") for label in labels]
    return [plain.index(name) for name in HEADER] if set(HEADER) <= set(plain) else []


def as_text(name: str) -> str:
    if new_name(name) != name:
        name += "さん"  # reading takes one off
    return TEXT_MARK + name if _NOT_TEXT.match(name) else name
