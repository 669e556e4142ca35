"""What one cell holds: points, scores, a date, names, or word of a game that was not played out."""

import re
from collections.abc import Sequence
from enum import Enum
from functools import lru_cache

from bot.sheets.days import read_date

Pair = tuple[int, int]

TALLY = 4  # up to this, two numbers may be the games won in a match

_NUMBER = re.compile(r"[-+−]?[0-9][0-9.,]*(e[-+]?[0-9]+)?%?", re.I)
_POINTS = re.compile(r"[0-9]{1,3}([.,]0+)?|[0-9](\.[0-9]0*)?[eE]\+?0?1|[0-9](\.0+)?[eE]\+?0+")
GAME = re.compile(
    r"([0-9]{1,3}) ?(?:[-‐-―−ー~〜:x×対]|to|vs?) ?([0-9]{1,3})(?::00| ?\(\d\d?\))?(?![0-9])", re.I
)
_LONE_GAME = re.compile(r"([0-9]{1,2})(?:, | )([0-9]{1,2})")
_WON_OR_LOST = re.compile(r"([WwLl])(?:on|in|ost|oss)?[ ,:]+(\d.*)")
_SLASHED = re.compile(r"[0-9]{1,2} ?/ ?[0-9]{1,2}([-,; ]+[0-9]{1,2} ?/ ?[0-9]{1,2})*")
_TIEBREAK = re.compile(r"(?<=\b(?:7\D6|6\D7)) ?(\([0-9]+(\D[0-9]+)?\)|\[[0-9]+\D[0-9]+\](?!$))")  # of a set
_BETWEEN_GAMES = re.compile(r"[\s,;/|、()\[\]]*")
_GUARD = re.compile(r"""^="(.*)"$|^'""")  # the two ways to stop a spreadsheet making a date of a score
_NOTHING = re.compile(r"[-‐-―−ー_.]*|NA|NaN|nan|(?i:n/a|none|null)|なし")
NOT_PLAYED = re.compile(
    r"\b(forfeit\w*|retired|retirement|ret|rtd|walk ?over|w/o(?! \w)|w\.o|default(ed)?|no.show|abandoned"
    r"|bye|cancell?ed|void|dnf|dns|not played)\b|^wo$|棄権|不戦|中止|リタイア",
    re.I,
)
PARTNERS = re.compile(r" ?[&/+・·、;|\\] ?| (?:and|with|und|et|[-–—]) ", re.I)
PARTNERS_OR_COMMA = re.compile(f"{PARTNERS.pattern}| ?, ?", re.I)
VERSUS = re.compile(r" (?:vs?\.?|versus) | ?対 ?|(?<![ -~])vs(?![ -~])", re.I)


class Cell(Enum):
    EMPTY, POINTS, NUMBER, SCORE, DATE, TEXT = range(6)


def lead_in(games: Sequence[Pair]) -> int:
    return sum((a > b) - (a < b) for a, b in games)


@lru_cache(4096)
def names_in(cell: str) -> frozenset[str]:
    return frozenset(name for name in PARTNERS_OR_COMMA.split(cell.casefold()) if not is_blank(name))


@lru_cache(4096)
def is_blank(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(cell))


@lru_cache(4096)
def read_points(cell: str) -> int | None:
    match = _POINTS.fullmatch(cell.removeprefix("'"))
    return round(float(match[0].replace(",", "."))) if match else None


@lru_cache(4096)
def read_scores(cell: str) -> tuple[Pair, ...]:
    """The games in a cell such as "21-15, 18-21", or none if it holds anything else."""
    if (said := _WON_OR_LOST.fullmatch(cell)) and (found := read_scores(said[2])):
        return found if (lead_in(found) > 0) == (said[1] in "Ww") else tuple((b, a) for a, b in found)
    cell = _TIEBREAK.sub("", _GUARD.sub(r"\1", cell))
    cell = re.sub("[-,;]", " ", cell).replace("/", "-") if _SLASHED.fullmatch(cell) else cell
    cell = cell if ":" in cell else re.sub(r"(?<![\d/-])(\d\d?)/(\d\d?)(?![\d/-])", r"\1-\2", cell)
    if lone := _LONE_GAME.fullmatch(cell):
        return ((int(lone[1]), int(lone[2])),)
    if not _BETWEEN_GAMES.fullmatch(GAME.sub("", cell)):
        return ()
    games = [(int(a), int(b)) for a, b in GAME.findall(cell)]
    for tally, rest in (games[:1], games[1:]), (games[-1:], games[:-1]):
        if len(rest) > 1 and tally == [(sum(a > b for a, b in rest), sum(b > a for a, b in rest))]:
            return tuple(rest)  # "2-1 (21-15, 18-21, 21-19)" is three games
    return tuple(games)


def tally_in(cell: str) -> int:
    """1 or -1 by who won, if the cell holds the games won in a match."""
    return lead_in([pair for pair in read_scores(cell) if max(pair) <= TALLY])


@lru_cache(4096)
def kind_of(cell: str) -> Cell:
    if is_blank(cell):
        return Cell.EMPTY
    if read_points(cell) is not None:
        return Cell.POINTS
    if read_scores(cell):
        return Cell.SCORE
    if _NUMBER.fullmatch(cell):
        return Cell.DATE if cell.count(".") == 2 else Cell.NUMBER
    return Cell.DATE if read_date(cell) else Cell.TEXT
