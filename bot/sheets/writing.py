"""The export: CSV that Excel opens properly and that reads back as the same games."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import cache

from bot import limits
from bot.errors import UserError
from bot.games.game import Game
from bot.games.names import new_name
from bot.games.score import FORFEITS, Ending, Format, Score
from bot.i18n import _

HEADER = (
    *("date", "a1", "a2", "b1", "b2", "score_a", "score_b"),
    *("target", "setting", "cap", "start_a", "start_b", "timed"),
)
TEXT_MARK = "'"
FALSE = ("", "no", "n", "false", "0", "-")
ONLY_WINNER: dict[tuple[str, ...], tuple[int, int]] = {("w", "l"): (1, 0), ("l", "w"): (0, 1)}

_LETTERS = {(1, 0): "WL", (0, 1): "LW"}
_ROLES = "date", "a", "a", "b", "b", "score-a", "score-b"
_TIMED: dict[Ending, str] = {"timed": "yes", "tiebreak": "tie-break", **{word: word for word in FORFEITS}}
# What a spreadsheet would take for a formula, a number, a truth value or a date.
_NOT_TEXT = re.compile(
    r"[\W\d]|(true|false)$|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d|[rhs]\d+[./-]\d", re.I
)


def write_csv(games: Iterable[Game[str]]) -> bytes:
    cell, scored, text = cache(as_text), cache(score_cells), io.StringIO()
    writer = csv.writer(text)
    writer.writerow(HEADER)
    for game in games:
        a, b = ([*map(cell, side), ""][:2] for side in (game.a, game.b))
        writer.writerow((game.day, *a, *b, *scored(game.score)))
    # Without a byte-order mark Excel garbles anything but ASCII. With one, some programs miss "date".
    written = text.getvalue()
    return written.encode("ascii" if written.isascii() else "utf-8-sig")


def score_cells(score: Score) -> tuple[object, ...]:
    """The cells from `score_a` to `timed`."""
    rules, points = score.format, (score.a, score.b)
    written = _LETTERS.get(points, points) if score.ending in ("unscored", *FORFEITS) else points
    length = rules.target, "yes" if rules.setting else "no", rules.cap
    ending = _TIMED.get(score.ending, "no") + (" at {}:{}".format(*score.reached) if score.reached else "")
    return *written, *length, score.start_a, score.start_b, ending


def stated_score(cells: Sequence[str]) -> Score:
    """Reads what `score_cells` wrote."""
    x, y, target, setting, cap, start_a, start_b, timed = (c.casefold().removesuffix(".0") for c in cells)
    won, stopped = ONLY_WINNER.get((x, y)), re.fullmatch(r"(retired) at (-?\d\d?):(-?\d\d?)", timed)
    timed = stopped[1] if stopped else timed
    try:
        a, b, length, most, *starts = (int(c or 0) for c in (*(won or (x, y)), target, cap, start_a, start_b))
    except ValueError:
        length = 0
    if not (0 < length <= limits.POINTS and 0 <= most <= limits.POINTS):
        raise UserError(_("The target, the cap and the starts must be whole numbers of points."))
    usual: Ending = "unscored" if won else "finished" if timed in FALSE else "timed"
    ending = next((ending for ending, word in _TIMED.items() if word == timed), usual)
    score = Score(a, b, Format(length, setting not in FALSE[1:], most or None), starts[0], starts[1], ending)
    return score.stopped_at(stopped.groups()[1:]) if stopped else score


def export_places(labels: Iterable[str]) -> list[int]:
    """Where the export's columns are among these headers, or nothing if this is no export."""
    plain = [label.casefold().replace(" ", "_") for label in labels]
    return [plain.index(name) for name in HEADER] if set(HEADER) <= set(plain) else []


def export_roles(labels: tuple[str, ...]) -> dict[int, str]:
    """The roles of an export's columns, or of its first seven alone."""
    places = range(len(labels)) if labels == HEADER[: len(_ROLES)] else export_places(labels)
    return dict(zip(places, _ROLES, strict=False))


def as_text(name: str) -> str:
    if new_name(name) != name:
        name += "さん"  # reading takes one off
    return TEXT_MARK + name if _NOT_TEXT.match(name) else name
