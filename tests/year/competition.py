"""The model of a competition: from its draw and the games, who is still to play and who wins."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import date
from itertools import combinations

from tests.year.model import Difference, Pairing, Side


def winner(games, best_of):
    """Of a match, or None while it goes on."""
    for count, game in enumerate(games, 1):
        if game.ending == "walkover" or 2 * sum(g.a == game.a for g in games[:count]) > best_of:
            return game.a
    return None


def too_many(games, best_of):
    """Whether no order of these games makes one match. Corrections can leave their numbers out of order."""
    wins = Counter(game.a for game in games if game.ending != "walkover").values()
    walkovers, needed = len(games) - sum(wins), best_of // 2 + 1
    return max(wins, default=0) > needed or walkovers + sum(count == needed for count in wins) > 1


def table(entries, matches, best_of, *, boxes=False):
    """The places from the top, by BWF regulation 16.2. Entries share one if only a lot can part them."""
    decided = {p: games for p, games in matches.items() if p <= set(entries) and winner(games, best_of)}

    def own(entry):
        return [games for pairing, games in decided.items() if entry in pairing]

    def wins(entry):
        return sum(winner(games, best_of) == entry for games in own(entry)), boxes and len(own(entry))

    def games_up(entry):
        worth = {"walkover": best_of // 2 + 1}
        return sum(
            worth.get(g.ending, 1) * (1 if g.a == entry else -1) for games in own(entry) for g in games
        )

    def points_up(entry):
        scored = [game for games in own(entry) for game in games if game.score]
        return sum((g.score[0] - g.score[1]) * (1 if g.a == entry else -1) for g in scored)

    def parted(level, figures):
        if len(level) == 2 and len(figures) < 3 and (games := decided.get(frozenset(level))):
            return [[entry] for entry in sorted(level, key=lambda entry: entry != winner(games, best_of))]
        if len(level) < 2 or not figures:
            return [level]
        figure, *rest = figures
        values = sorted(set(map(figure, level)), reverse=True)
        return [*parted([e for e in level if figure(e) == value], rest) for value in values]

    return parted(list(entries), [wins, games_up, points_up])


def top(places, count):
    """The best entries, or None if a lot decides who they are."""
    best = []
    for level in places:
        best += level if len(best) < count else []
    return best if len(best) == count else None


@dataclass
class Competition:
    name: str
    format: str
    entries: list[Side]
    best_of: int
    target: int
    named_length: bool  # otherwise each period is played to the club's length
    period: int = 1
    last_day: date | None = None  # of a period of boxes
    pools: list[list[Side]] = field(default_factory=list)
    pairings: list[Pairing] = field(default_factory=list)  # of the pools
    rounds: dict[Pairing, int] = field(
        default_factory=dict
    )  # of the knockout: the final is 0, the rest below
    starts: dict[tuple[Side, Side], tuple[int, int]] = field(default_factory=dict)
    gone: list[Side] = field(default_factory=list)
    swapped: bool = False

    @property
    def table_stage(self):
        return f"{self.name}, table {self.period}"

    @property
    def knockout_stage(self):
        return f"{self.name}, knockout"

    def learn_draw(self, fixtures):
        """Who meets whom is the bot's choice, but a pool must be all against all and nobody may be left out."""
        if self.format == "knockout":
            return
        self.pairings = [fixture.pairing for fixture in fixtures]
        if self.format == "americano":
            return
        rivals = {e: sorted({*p for p in self.pairings if e in p}) for e in self.entries}
        self.pools = [rivals[e] for e in dict.fromkeys(f.a for f in fixtures if f.a in rivals)]
        self.pools = [pool for i, pool in enumerate(self.pools) if pool not in self.pools[:i]]
        whole = {frozenset(pair) for pool in self.pools for pair in combinations(pool, 2)}
        if whole != set(self.pairings) or sorted([*pool for pool in self.pools]) != sorted(self.entries):
            raise Difference("the draw", f"{self.name} has the pools {self.pools}")

    def unplayed(self, model):
        """The pools' matches that are still to be played."""
        matches = model.matches(self.table_stage)
        return {p for p in self.pairings if p.isdisjoint(self.gone) and not winner(matches[p], self.best_of)}

    def waits(self, model):
        return any(model.game(n).stage in (self.table_stage, self.knockout_stage) for n in model.waiting)

    def tables(self, model):
        matches, boxes = model.matches(self.table_stage), self.format == "boxes"
        pools = [[entry for entry in pool if entry not in self.gone] for pool in self.pools]
        return [table(pool, matches, self.best_of, boxes=boxes) for pool in pools]

    def still_in(self, model):
        """Who may yet win the knockout. Where a lot picked the qualifiers, that is all who were in the lot."""
        entries = self.entries
        if self.format == "groups":
            entries = [*(top(t, 2) or top(t, 3) or [*level for level in t]) for t in self.tables(model)]
        matches = model.matches(self.knockout_stage)
        beaten = {*p - {won} for p, games in matches.items() if (won := winner(games, self.best_of))}
        return [entry for entry in entries if entry not in beaten and entry not in self.gone]

    def may_win(self, model):
        """Once it is over: the champion, or those between whom a lot decides."""
        if self.format == "round robin":
            return self.tables(model)[0][0]
        if self.format != "americano":
            return self.still_in(model)
        games = [*games for games in model.matches(self.table_stage).values()]
        points = {e: sum(g.score[e[0] in g.b] for g in games if e[0] in g.players) for e in self.entries}
        return [entry for entry in self.entries if points[entry] == max(points.values())]

    def check_open(self, model, fixtures):
        """These are the matches that the bot lists as still to be played."""
        for fixture in *fixtures, *(fixture.turned() for fixture in fixtures):
            if self.starts.setdefault((fixture.a, fixture.b), fixture.starts) != fixture.starts:
                raise Difference("a head start changed after the draw", fixture)
        listed = {fixture.pairing for fixture in fixtures if fixture.stage == self.table_stage}
        if listed != self.unplayed(model):
            raise Difference("the matches to play", f"{self.name}: {listed ^ self.unplayed(model)}")
        sides = [*(f.a, f.b) for f in fixtures if f.stage == self.knockout_stage]
        if len(set(sides)) < len(sides) or not set(sides) <= set(self.still_in(model)):
            raise Difference("the knockout", f"{self.name} lists {sides}, of {self.still_in(model)}")

    def nothing_follows(self, model, game):
        """Whether that game can change without the need for a ruling on later ones."""
        later = model.matches(self.knockout_stage)
        if not game.pairing.isdisjoint(self.gone):
            return False
        if game.stage == self.table_stage:
            return not later
        own = self.rounds[game.pairing]
        return not any(self.rounds[pairing] > own and pairing & game.pairing for pairing in later)
