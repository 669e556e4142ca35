"""The table: who is listed, in which order, with which record."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from bot.club import seasons
from bot.club.ledger import Ledger
from bot.club.record import Rated, Record, as_shown
from bot.games.names import name_key
from bot.ratings import methods
from bot.ratings.log import Floats, Ints
from bot.ratings.official import FITS

_ACTIVE_DAYS = 183
_KINDS = {"singles": "singles", "single": "singles", "シングルス": "singles"}
_KINDS |= {"doubles": "doubles", "double": "doubles", "ダブルス": "doubles"}


@dataclass(frozen=True)
class Choice:
    """Which table. The default is the club's official one."""

    kind: str | None = None
    method: str | None = None
    season: int | None = None
    everyone: bool = False

    def __str__(self) -> str:
        words = self.kind, self.method, self.everyone and "all", self.season is not None and f"#{self.season}"
        return " ".join(word for word in words if word)


@dataclass(frozen=True, slots=True)
class Row:
    player: int
    position: int | None  # None under the minimum of games
    points: float
    games: int
    won: int
    lost: int


@dataclass(frozen=True)
class Table:
    rows: list[Row]  # those with a position first
    games: int
    decimals: int
    unlisted: int  # guests, the retired and the long absent
    apart: list[int]  # listed players who cannot be compared with the largest group

    def row(self, player: int) -> Row | None:
        return next((row for row in self.rows if row.player == player), None)


def split_page(text: str) -> tuple[str, int]:
    """Takes `page 2` out of a command's text."""
    match = re.search(r"(?i)(?:^|\s)page ?(\d{1,6})\b", text)
    return ((text[: match.start()] + text[match.end() :]).strip(), int(match[1])) if match else (text, 1)


def read_choice(text: str, record: Record) -> tuple[Choice, int]:
    """The table and the page that the words after `!rank` ask for."""
    text, page = split_page(text)
    words = text.split()
    spans = ((i, j) for i in range(min(len(words), 8)) for j in range(min(len(words), i + 8), i, -1))
    season = None
    for i, j in spans if record.settings.seasons else ():
        name = " ".join(words[i:j]).lower()
        if name not in (*_KINDS, "all", *methods.METHODS) and (stretch := seasons.find(record, name)):
            season, words[i:j] = stretch.place, []
            break
    kind, everyone, rest = None, False, []
    for word in map(str.lower, words):
        if word in _KINDS:
            kind = _KINDS[word]
        elif word in ("all", "全員"):
            everyone = True
        elif re.fullmatch(r"\d{1,3}", word):
            page = int(word)
        elif word != "season":
            rest.append(word)
    return Choice(kind, methods.find(" ".join(rest)).name if rest else None, season, everyone), page


def table(rated: Rated, choice: Choice) -> Table:
    record = rated.record
    stretch = seasons.stretches(record)[-1 if choice.season is None else choice.season]
    log, ledger = record.log[: stretch.end], record.ledger[stretch.start : stretch.end]
    if choice.kind:
        wanted = log.singles == (choice.kind == "singles")
        log, ledger = log[wanted], ledger[wanted[stretch.start :]]
    name = choice.method or record.settings.method
    if name not in FITS:
        method = methods.find(name)
        return tabulate(record, ledger, method.rate(log), everyone=choice.everyone, decimals=method.decimals)
    official = len(log) == len(record.log) and name == record.settings.method
    fit = rated.fit if official else FITS[name](log)
    return tabulate(record, ledger, fit.points, everyone=choice.everyone, groups=fit.groups)


def tabulate(
    record: Record,
    ledger: Ledger,
    points: Floats,
    *,
    everyone: bool = False,
    decimals: int = 1,
    groups: Ints | None = None,
) -> Table:
    """The table of the games in `ledger`. Players tie when the figure shown for them is the same."""
    games, won, lost = ledger.records(len(points))
    # Games from before the first date count as played on it.
    days = np.maximum(ledger.days, ledger.days[ledger.days > 0].min(initial=ledger.days.max(initial=0)))
    active, roster = (
        ledger[days >= days.max(initial=0) - _ACTIVE_DAYS].games_each(len(points)),
        record.roster.by_id,
    )
    played = np.flatnonzero(games).tolist()
    listed = [p for p in played if everyone or (active[p] and roster[p].status == "regular")]
    shown = as_shown(points, decimals).tolist()
    minimum = record.settings.minimum
    listed.sort(key=lambda p: (games[p] < minimum, -shown[p], name_key(roster[p].name)))
    places: dict[float, int] = {}
    rows = []
    for place, p in enumerate(listed, 1):
        position = places.setdefault(shown[p], place) if games[p] >= minimum else None
        rows.append(Row(p, position, shown[p], int(games[p]), int(won[p]), int(lost[p])))
    apart = []
    if groups is not None and listed:
        [(largest, _size)] = Counter(groups[listed].tolist()).most_common(1)
        apart = [p for p in listed if groups[p] != largest]
    return Table(rows, len(ledger), decimals, len(played) - len(listed), apart)
