"""Finds each column's role by weighing whole readings: two sides, the scores, who won and the date.

A reading's cost says how far-fetched it is: by its headers and values, by what it leaves unexplained, and by the
rows that it cannot make games of. The cheapest is taken unasked if it explains the table, and no other that gives
different games comes within `MARGIN` of it.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import product

from bot.errors import UserError
from bot.i18n import _
from bot.sheets.cells import Cell
from bot.sheets.choices import UNUSED, Choices
from bot.sheets.columns import MOSTLY, Roles, find_dates, read_columns, sample
from bot.sheets.days import time_of_day
from bot.sheets.grid import Row
from bot.sheets.layout import Layout
from bot.sheets.members import member_roles
from bot.sheets.rows import RowGames, RowReader
from bot.sheets.scores import Scores, find_scores
from bot.sheets.sides import Sides, find_sides
from bot.sheets.writing import export_roles

MARGIN = 2.5
ODD, NO_GAMES = 3, 8  # a reading this odd is doubted, or not even offered
_ROWS, _WORK = 60, 40  # a reading is tried on so many rows, and so many readings are tried


@dataclass
class Guess:
    layout: Layout
    oddness: float = 0  # how little it looks like a table of games at all
    cost: float = 0
    faults: Sequence[str] = ()  # what it leaves unexplained
    games: dict[Row, RowGames] = field(default_factory=dict)  # of the rows that it was tried on
    rivals: Sequence[Guess] = ()

    @property
    def reach(self) -> float:
        """The cost up to which another reading is offered beside it."""
        return self.cost + MARGIN * (2 if self.faults else 1)

    @property
    def highest(self) -> int:
        return max((max(pair) for game in self.games.values() for pair in game.pairs), default=0)

    def differs(self, other: Guess) -> Row | None:
        """A row that both can read, but as different games."""
        return next((r for r, game in self.games.items() if not game.is_like(other.games.get(r, game))), None)


def guess(labels: Row, rows: list[Row]) -> Guess:
    table = _Weighing(labels, rows)
    if roles := export_roles(labels):
        return Guess(table.layout(roles))
    best, *others = table.readings() or [table.named_in_header()]
    if best.oddness >= ODD and (roles := member_roles(table.columns)):
        return Guess(table.layout(dict.fromkeys(range(len(labels)), UNUSED) | roles), ODD)
    best.rivals = [other for other in others if other.cost < best.reach and best.differs(other)]
    return best if best.oddness < NO_GAMES else Guess(table.layout({}), NO_GAMES)


class _Weighing:
    def __init__(self, labels: Row, rows: list[Row]) -> None:
        self.labels, self.every_row, self.rows = labels, rows, sample(rows, _ROWS)
        self.columns = read_columns(labels, rows)
        self.dates = find_dates(self.columns)

    def layout(self, roles: Roles) -> Layout:
        """Those roles, with the date, the time and forfeits found among the other columns."""
        roles = {c.at: "date" for c in next((d for d in self.dates if d[0].at not in roles), ())} | roles
        free = [c for c in self.columns if c.at not in roles]
        times = [c for c in free if c.header.says("time", "date") and all(map(time_of_day, c.values))]
        roles |= {c.at: "time" for c in times[:1]} | {c.at: "forfeit" for c in free if c.header.says("void")}
        return Layout(self.labels, [roles.get(at, UNUSED) for at in range(len(self.labels))], self.rows)

    def readings(self) -> list[Guess]:
        """The cheapest first. Costs only grow, so the search ends once none can come near the best."""
        found: list[Guess] = []
        parts = find_sides(self.columns, self.rows)[:_WORK], find_scores(self.columns, self.every_row)
        for sides, scores in sorted(product(*parts), key=lambda both: both[0].cost + both[1].cost):
            if len(found) >= _WORK or (found and sides.cost + scores.cost >= found[0].reach):
                break
            found += [each for each in self._with(sides, scores) if each.layout.holds_games]
            found.sort(key=lambda each: each.cost)
        return found

    def named_in_header(self) -> Guess:
        """The reading in which each player has a column of points."""
        own = [c for c in self.columns if c.holds(Cell.POINTS) and c.header.meanings <= {"score"}]
        roles = {c.at: "score-own" for c in own if c.header.tokens and not c.header.is_plain}
        found = self._tried(roles, ODD, 0, [_("The players are named only in the header.")])
        return found if len(found.games) > MOSTLY * len(self.rows) else Guess(found.layout, NO_GAMES)

    def _with(self, sides: Sides, scores: Scores) -> Iterator[Guess]:
        """The readings that have these sides and scores. They differ in who won."""
        seats, scored = sides.roles(self.columns), scores.roles(sides.a, sides.b)
        if not seats.keys().isdisjoint(scored):
            return
        roles, cost = seats | scored, sides.cost + scores.cost
        plain, oddness = self.layout(roles), sum(sides.unlikely.values()) + max(scores.cost, 0)
        free = [c for c in self.columns if c.at not in roles]
        oddness += 5 * (not scored and any(c.header.says("score") and c.holds(Cell.POINTS) for c in free))
        left_out = [c for c in (*sides.left_out, *scores.left_out) if c in free]
        # Unless both sides win by the scores, another column may decide who won.
        open_ = not plain.listed and sum(plain.lead(row) < 0 for row in self.rows) <= len(self.rows) // 20
        said, verdicts = ({}, []) if plain.listed else self._verdicts(roles, unworded=open_)
        for c in free if open_ and not (said or verdicts) else ():
            kinds, words = len({*c.values}), c.kinds[Cell.TEXT] > 5 and not c.header.meanings
            left_out += [c] if (words and kinds == 2) or (c.is_verdict and kinds > 1) else []
        unlikely = _("Column {number} may not hold players: it has “{text}”.")
        faults = [c.told(_("Column {number} is not used, but it holds “{text}”.")) for c in left_out]
        faults += [c.told(unlikely) for c, by in sides.unlikely.items() if by > 1]
        cells = plain.places("score")
        if len(sides.b) > 1 and cells and cells[0] < sides.b[0].at < cells[-1]:
            faults = [_("There seem to be several tables side by side. Put them one below the other.")]
        yield self._tried(roles | said, oddness, cost + bool(verdicts), faults)
        for at, (role, dearer) in product(verdicts, [("won", 0.5), ("lost", 2)]):
            yield self._tried(roles | {at: role}, oddness + ODD * (not scored), cost + dearer, faults)
        if not (plain.listed or said or scores.games or scores.left_out or plain.both):
            first_won = {at: "winners" if role == "a" else "losers" for at, role in seats.items()}
            second_won = {at: "winners" if role == "b" else "losers" for at, role in seats.items()}
            if scores.lone:  # the length is asked anyway, and that question shows who is taken to have won
                yield self._tried(roles | first_won, oddness + 2, cost + 3, faults)
            for listed in () if scores.lone else (first_won, second_won):
                yield self._tried(listed, oddness + 4, cost + 5, [*faults, _("Nothing says who won.")])

    def _verdicts(self, roles: Roles, *, unworded: bool) -> tuple[Roles, list[int]]:
        """The column that says who won or lost by its header too, or else those that name a side in each row."""
        found = []
        for c in (c for c in self.columns if c.at not in roles and not c.holds(Cell.SCORE, Cell.DATE)):
            may = unworded and (len({*c.values}) < 3 or (c.holds(Cell.TEXT) and not c.header.marks))
            if c.header.says("other", "score", "id", "void", "tally") or not (c.is_verdict or may):
                continue
            layout = self.layout(roles | {c.at: "won"})
            named = [layout.winner(row) for row in self.rows if row[c.at]]
            # Under a bare "Winner", 0 may be the first side or a no.
            unclear = {"0", "1"} == set(c.values) and len(c.header.tokens) == 1
            unread = named.count(None) / max(len(named), 1) * (1 if c.holds(Cell.TEXT) else 5)
            if c.is_verdict and not unclear and unread <= MOSTLY:
                both = (x.at for x in self.columns if x.header.stem == c.header.stem and x.at not in roles)
                return dict.fromkeys(both, "won" if c.header.says("winner", "result") else "lost"), []
            if unworded and {0, 1} <= {*named} and unread <= 0.2:
                found.append(c.at)
        return {}, found

    def _tried(self, roles: Roles, oddness: float, cost: float, faults: Sequence[str]) -> Guess:
        """The reading, once it has been tried on the rows. One with no score yet is not held against it."""
        layout, games = self.layout(roles), {}
        reader = RowReader(layout, self.rows, Choices())
        for row in self.rows if layout.holds_games else ():
            with suppress(UserError):
                games[row] = reader.read(row)
        begun = (row for row in self.rows if not layout.slots or any(row[slot[0]] for slot in layout.slots))
        failed, first = sum(row not in games for row in begun), {*game.a for game in games.values()}
        oddness += 2.5 * (len(games) > 3 and all(first.isdisjoint(game.b) for game in games.values()))
        return Guess(layout, oddness, cost + min(failed, 3) + 12 * failed / len(self.rows), faults, games)
