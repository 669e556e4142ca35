"""Two partners in one cell."""

import re
from collections import Counter
from collections.abc import Callable
from itertools import chain

from bot.i18n import _
from bot.sheets.cells import PARTNERS, PARTNERS_OR_COMMA
from bot.sheets.choices import Doubt
from bot.sheets.columns import MOSTLY, sample
from bot.sheets.grid import Row
from bot.sheets.headers import read_header
from bot.sheets.layout import Layout

Split = Callable[[str], list[str]]

_WRAPPED = re.compile(r"""\w*\(?[\[({]\s*(['"].*['"]),?\s*[\])}]+|[\[({<]([^\[({<]*)[\])}>]""")
_QUOTED = re.compile(r"""(['"])(.+?)\1(?=\s*(?:[,;]|$)|\s+['"])""")
_CAPITALS = re.compile("([A-Z][^A-Z ]+){2}")  # AnnBob, which too few games cannot show to be two names
# These also occur inside names, so they divide partners only where the whole file bears it out.
_MARKS = (" ?, ?", "-", " ", "と", "_", " [yex] ")
_ENOUGH_GAMES = 6  # to be sure of a cut where there is no mark
_MARKED = 0.2  # of the cells hold & or the like, if that is how pairs are written
_SLIPS = 0.02  # of the games may have a name on both sides
_RECURS, _RECURS_IF_CUT = 1.5, 1.2  # names for each different pair, up to which they may be partners


def partners(cell: str, split: Split) -> list[str]:
    """Splits a cell, also one in a program's punctuation: ['Ann', 'Bo'], (Ann, Bo)."""
    if wrapped := _WRAPPED.fullmatch(cell):
        if wrapped[1]:
            return [name for _quote, name in _QUOTED.findall(wrapped[1])]
        return PARTNERS_OR_COMMA.split(wrapped[2])
    return split(cell)


def find_split(layout: Layout, rows: list[Row], told: bool | None) -> tuple[Split, Doubt | None]:
    """Finds what divides partners: names recur in other pairs, yet never on both sides of one game."""
    if len(layout.a + layout.b) != 2 and not layout.both:
        return PARTNERS.split, None
    header = read_header(layout.labels[(layout.both or layout.a)[0]])
    teams = header.says("team") or header.tokens[-1:] in (("winners",), ("losers",), ("players",))
    sides = (a + b for a, b in map(layout.side_cells, sample(rows)))
    written = [game for game in sides if len(game) == 2 and all(game)]
    games = [(a.casefold(), b.casefold()) for a, b in written]
    cells = {cell for game in games for cell in game}
    marked = [cell for cell in cells if PARTNERS.search(cell) or _WRAPPED.fullmatch(cell)]
    plainly = len(marked) > _MARKED * len(cells)
    # Under "Player", or beside another mark, a comma follows a surname.
    surnames = not teams and header.says("player", "winner", "loser")
    surnames = sum("," in cell for cell in marked) > MOSTLY * len(marked) if plainly else surnames
    usual = PARTNERS.split if surnames or told is False else PARTNERS_OR_COMMA.split
    commas = sum("," in cell for cell in cells) > MOSTLY * len(cells)
    recur = len({*(*usual(cell) for cell in cells)}) <= _RECURS * len(cells)
    if commas and told is None and not (surnames or teams or plainly or recur):  # as with "Lee, Ann"
        return usual, two_people(next(cell for cell in chain(*written) if "," in cell))
    if told is False or (commas and not surnames) or (plainly and not told):
        return usual, None
    cut, marks = _cutter(cells), _MARKS[not surnames :]
    splits: list[Split] = [re.compile(f"{PARTNERS.pattern}|{mark}", re.I).split for mark in marks]
    for split in *splits, cut:
        pairs = [parts for cell in cells if len(parts := split(cell)) == 2]
        clashes = sum(not set(split(a)).isdisjoint(split(b)) for a, b in games)
        if len(pairs) <= MOSTLY * len(cells) or (clashes > _SLIPS * len(games) and not told):
            continue
        names = len({name for pair in pairs for name in pair}) / len(pairs)
        if split is cut:  # short kanji names share their parts by chance
            sure = names <= 1 and (len(games) >= _ENOUGH_GAMES or "".join(cells).isascii())
            capitals = sum(bool(_CAPITALS.fullmatch(a)) for a, _b in written)
            possible = names <= _RECURS_IF_CUT or capitals > MOSTLY * len(games)
        else:
            sure = names <= 1 or (teams and names < 2)
            possible = names <= _RECURS or teams or (commas and split == splits[0] and bool(header.side_word))
        if told or sure:
            return split, None
        if possible:
            return usual, two_people(max(chain(*written), key=lambda cell: len(split(cell)) == 2))
    return usual, None


def two_people(example: str) -> Doubt:
    answers = {_("Two partners"): {"pairs": True}, _("One name"): {"pairs": False}}
    return Doubt(_("Is “{text}” two partners, or one name?").format(text=example), answers)


def _cutter(cells: set[str]) -> Split:
    """Cuts names that are run together, as AB or 山田佐藤, where both parts are commonest."""
    ends = Counter(part for cell in cells for at in range(1, len(cell)) for part in {cell[:at], cell[at:]})

    def cut(cell: str) -> list[str]:
        if len(cell) < 2 or not cell.isalpha():
            return PARTNERS.split(cell)

        def merit(at: int) -> tuple[int, bool, int]:
            rarer = min(ends[cell[:at].casefold()], ends[cell[at:].casefold()])
            return rarer, cell[at].isupper(), -abs(len(cell) - 2 * at)

        at = max(range(1, len(cell)), key=merit)
        return [cell[:at], cell[at:]]

    return cut
