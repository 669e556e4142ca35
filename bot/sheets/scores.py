"""The ways that a table's columns could give the scores, each with its cost."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import combinations, pairwise
from statistics import mean, median
from typing import NamedTuple

from bot.games.score import USUAL_FORMATS
from bot.sheets.cells import TALLY, Cell, Pair, lead_in, read_points
from bot.sheets.columns import MOSTLY, NEARLY_ALL, Column, Group, Roles, read_slot, sample
from bot.sheets.grid import Row
from bot.sheets.lengths import SETS, common_total

_MOST_COLUMNS, _SEEDS = 16, 8  # so many are tried in every pairing, and so many as a match's first game
_CLOCK = re.compile(r"\d\d?:(0\d|[3-5]\d)(:00)?")  # no way to write a score
_ROUND_TIME = re.compile(r"\d\d?:\d[05]")


class Scored:
    """One game's score in one column or two, with the log odds that it is that."""

    def __init__(self, columns: Group, rows: list[Row]) -> None:
        self.columns, self.slot, self.rows = columns, tuple(c.at for c in columns), rows
        pairs = [(max(pair), min(pair)) for row in rows for pair in read_slot(self.slot, row)] or [(0, 0)]
        self.high, self.likeness = median(high for high, _low in pairs), _likeness(pairs)
        x, y, own = columns[0].header, columns[-1].header, list(map(_odds, columns))
        self.game, self.span = x.mark_of("game"), self.slot[-1] - self.slot[0]
        # Of two that say the same, the lower is the one whose order follows the sides'.
        self.rank = x.says("winner", "loser", "opponent"), -len(columns), self.slot
        self.odds = min(own) + max(6 * self.likeness - 3, 10 * self.likeness - 6) + min(self.high, 21) / 21
        self.odds -= 0.5 * (self.span > 1)
        if x.tokens != y.tokens:  # the two columns of a game have like headers, but for their sides
            self.odds += 2 * bool(x.words & y.words and not x.meanings)
            self.odds -= 2 * bool(x.marks and y.marks and x.stem != y.stem and not x.side_word)
            self.odds -= 4 * (self.game != y.mark_of("game")) + 4 * (bool(x.side) and x.side == y.side)

    def restates(self, other: Scored) -> bool:
        """Whether it gives the same games: "21-15" beside 21 and 15, or beside "15-21" for the losers."""
        own = ((read_slot(self.slot, row), row) for row in self.rows)
        same = [sorted(pairs[0]) in map(sorted, read_slot(other.slot, row)) for pairs, row in own if pairs]
        return len({self.game, other.game} - {None}) < 2 and sum(same) >= NEARLY_ALL * len(same)

    def goes_on_from(self, first: Scored) -> bool:
        """Whether it is a further game of the same match. A decider may be longer or shorter."""
        alike = len(self.slot) == len(first.slot)
        if self.columns[0].header.says("game", "tiebreak") and (first.game or (alike and first.high > TALLY)):
            return True
        decider = len(self.rows) < NEARLY_ALL * len(first.rows)
        alike = self.span == first.span and (decider or abs(self.high - first.high) <= first.high / 4)
        return alike and self.likeness >= NEARLY_ALL


class Scores(NamedTuple):
    cost: float
    games: Sequence[Scored] = ()
    left_out: Group = ()  # other columns that hold scores
    lone: Group = ()  # only the losers' points

    def roles(self, a: Group, b: Group) -> Roles:
        """A score column belongs to the side whose header shares its words."""
        roles = {c.at: "score-losers" for c in self.lone} | {game.slot[0]: "score" for game in self.games}
        one, other = ({*(*c.header.words for c in side)} for side in (a, b))
        for game in (game for game in self.games if game.span):
            x, y = (column.header for column in game.columns)
            lean = len(x.words & one) + len(y.words & other) - len(x.words & other) - len(y.words & one)
            turned = lean < 0 if lean else bool(y.marks and x.marks > y.marks) or x.says("opponent")
            turned ^= bool(b[0].header.says("winner") and (lean or x.marks))
            words = "score-a", "score-b"
            # Unless the winners are listed or always have more, "Won" is what side A won.
            behind = {lead_in(read_slot(game.slot, row)) for row in game.rows} >= {-1, 1}
            if (x.side_word or y.side_word) in ("winner", "loser") and (a[0].is_verdict or not behind):
                words, turned = ("score-winners", "score-losers"), x.says("loser") or y.says("winner")
            roles |= zip(game.slot, words[::-1] if turned else words, strict=True)
        return roles


def find_scores(columns: Group, rows: list[Row]) -> list[Scores]:
    """A column counts for a choice that uses it, or that it says again or sums up."""
    usable = sorted((c for c in columns if _odds(c) > -5), key=_odds, reverse=True)
    points = [c for c in usable if c.holds(Cell.POINTS) or (_odds(c) > 0 and {*c.values} <= {*"WLwl"})]
    points = sorted(points[:_MOST_COLUMNS], key=lambda c: c.at)
    # Under its own header, a column of scores may have been turned into dates, in part or altogether.
    cells = [[c] for c in usable if c.holds(Cell.SCORE) or (_odds(c) > 0 and c.holds(Cell.SCORE, Cell.DATE))]
    filled = {c: sample([row for row in rows if row[c.at]], 100) for c in usable}
    options = [Scored(each, filled[each[0]]) for each in (*cells[:_MOST_COLUMNS], *combinations(points, 2))]
    options = sorted((each for each in options if each.odds > -3), key=lambda each: -each.odds)
    found: dict[frozenset[Scored], Scores] = {}
    for first in options[:_SEEDS]:
        games, cost, left_out, taken = [first], -first.odds, list[Column](), set(first.slot)
        for other in (other for other in options if other.odds > 0 and taken.isdisjoint(other.slot)):
            tally = other.high <= min(TALLY, first.high / 2) and not other.game
            if tally or any(map(other.restates, games)):
                cost += 4 * (not tally and other.rank < first.rank) - 0.9 * other.odds
            elif other.goes_on_from(first) and (first.game or first.high > min(TALLY, other.high / 2)):
                games, cost = [*games, other], cost - other.odds
            elif other.likeness >= NEARLY_ALL or other.game:
                left_out += other.columns
            else:
                continue
            taken.update(other.slot)
        found.setdefault(frozenset(games), Scores(cost, games, left_out))
    plain = [c for each in options[:1] for c in each.columns if each.odds > 1 or _odds(c) > 0]
    lone = [Scores(-_odds(c), (), [] if c in plain else plain, [c]) for c in points if _is_lone(c, points)]
    return [*found.values(), *lone, Scores(0, (), plain)]


def _odds(column: Column) -> float:
    """The log odds, from its header and the run of its values, that a column holds scores."""
    header, values, whole = column.header, column.values, column.holds(Cell.SCORE)
    if header.says("date", "year", "month", "day", "time", "other", "void", "id"):
        return 0 if whole and header.says("score", "result") else -5
    if header.says("tiebreak"):  # a numbered one only settles a set
        return -5 if header.mark_of("game") or (whole and header.marks) else 2
    if header.says("score", "result") or (header.says("game") and (whole or header.marks)):
        return 3
    if all(map(_ROUND_TIME.fullmatch, values)) and len({cell[-2:] for cell in values}) > 2:
        return -5
    if whole:
        clock = sum(bool(_CLOCK.fullmatch(cell)) for cell in values) > 0.3 * len(values)
        return -4 * (clock or sum(a == b for a, b in pairwise(values)) >= max(3, MOSTLY * len(values)))
    points = [read_points(cell) or 0 for cell in values]
    counts = len(set(points)) > 2 and len(points) > 4 and sorted(points) in (points, points[::-1])
    return -5 if header.says("game") else -2 * (counts or header.meanings == {"player"})


def _likeness(pairs: Sequence[Pair]) -> float:
    """The share of scores that look finished: at a usual length, or a little less surely at the commonest."""
    [(usual, _count)] = Counter(high for high, _low in pairs).most_common(1)

    def finished(high: int, low: int) -> float:
        if high <= 30 and any(rules.finishes(high, low) for rules in (*USUAL_FORMATS, SETS)):
            return 1
        return (0.9 if high > TALLY else 0.6) * (low < high < 100 and usual <= high <= max(usual, low + 2))

    return 0.9 if common_total(pairs) else mean(finished(*pair) for pair in pairs)


def _is_lone(column: Column, points: Group) -> bool:
    """Whether it could be the only score given. The winners' would reach the same top again and again."""
    lows = [read_points(cell) or 0 for cell in column.values]
    likely = _odds(column) + (max(lows) > TALLY) > 0 and all(_odds(c) <= 0 for c in points if c is not column)
    return likely and max(lows) <= 30 and lows.count(max(lows)) < max(0.4 * len(lows), 2 * (max(lows) != 21))
