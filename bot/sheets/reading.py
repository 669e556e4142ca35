"""A club's spreadsheet as games."""

import csv
import io
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date

from bot.errors import UserError
from bot.games.game import Game
from bot.games.names import new_name
from bot.games.score import USUAL_FORMATS, Format, Score
from bot.i18n import _


class AmbiguousDates(UserError):
    """The file does not say whether the day or the month comes first."""


@dataclass(frozen=True)
class Sheet:
    games: list[Game[str]]
    skipped: list[tuple[str, str]]
    columns: list[tuple[str, str]]
    length: int


def read_sheet(
    data: bytes, *, day_first: bool | None = None, progress: Callable[[int, int], None] | None = None
) -> Sheet:
    rows = list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))[1:]
    if not rows:
        raise UserError(_("That file holds no games."))
    length = Counter(max(int(row[5]), int(row[6])) for row in rows).most_common(1)[0][0]
    games = []
    for row in rows:
        a, b = (tuple(new_name(n.removeprefix("'")) for n in side if n) for side in (row[1:3], row[3:5]))
        x, y = int(row[5]), int(row[6])
        rules = Format.usual(length)
        if rules not in USUAL_FORMATS:
            rules = Format(max(x, y), setting=False)
        score = Score(x, y, rules, timed=not rules.finishes(x, y))
        if len(row) > 12:
            rules = Format(int(row[7]), row[8] == "yes", int(row[9]) if row[9] else None)
            score = Score(x, y, rules, int(row[10]), int(row[11]), row[12] == "yes")
        games.append(Game(a, b, score, date.fromisoformat(row[0]) if row[0] else None))
    return Sheet(games, [], [], length)
