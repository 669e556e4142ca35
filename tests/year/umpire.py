"""A model of one whole competition. It shares no code with the bot, and learns from it only who partners whom."""

from dataclasses import dataclass, field
from itertools import combinations
from statistics import mean

_LINES = 1, 8, 4, 5, 3, 6, 2, 7


@dataclass
class Outcome:
    stage: str
    winners: tuple[str, ...]
    losers: tuple[str, ...]
    scores: list[tuple[int, int]]  # none for a walkover or an award
    closed: bool = False  # neither came
    number: int = 0  # of its first game


@dataclass
class Umpire:
    format: str
    seeds: list[str]
    best_of: int = 1
    legs: int = 1
    games_each: int = 0
    outcomes: list[Outcome] = field(default_factory=list)
    gone: list[str] = field(default_factory=list)  # in the order that they left
    struck: set[str] = field(default_factory=set)
    named: dict[frozenset[str], str] = field(default_factory=dict)

    @property
    def pools(self):
        if self.format == "groups":
            return [[name for i, name in enumerate(self.seeds) if i % 4 in own] for own in ((0, 3), (1, 2))]
        return [] if self.format == "knockout" else [self.seeds]

    def met(self, stage, *names):
        return [o for o in self.outcomes if o.stage == stage and {*names} <= {*o.winners, *o.losers}]

    def table_matches_left(self):
        pairs = [*combinations([name for name in pool if name not in self.gone], 2) for pool in self.pools]
        return {frozenset(pair) for pair in pairs if len(self.met("table", *pair)) < self.legs}

    def figures(self, name):
        """What orders a table, the weightiest first."""
        own = [o for o in self.met("table", name) if self.format == "americano" or not o.closed]
        if self.format == "americano":
            own = own[: self.games_each]
            scores = [o.scores[0][:: 1 if name in o.winners else -1] for o in own if o.scores]
            walkovers = [name in o.winners for o in own if not o.scores]
            won = sum(a > b for a, b in scores) + sum(walkovers)
            average = [int(mean(each) + 0.5) for each in zip(*scores or [(12, 12)], strict=True)]
            scores += [average if came else (0, 24) for came in walkovers]
            return sum(a for a, _b in scores), -sum(b for _a, b in scores), won
        signed = [
            (o, 1 if name in o.winners else -1) for o in own if self.struck.isdisjoint(o.winners + o.losers)
        ]
        needed = self.best_of // 2 + 1
        return (
            (sum(sign > 0 for _o, sign in signed), len(signed) * (self.format == "boxes")),
            sum(sign * (sum(1 if a > b else -1 for a, b in o.scores) or needed) for o, sign in signed),
            sum(sign * (a - b) for o, sign in signed for a, b in o.scores),
        )

    def places(self, level, step=0):
        """From the top, by BWF regulation 16.2. Entries share a place if only a lot can part them."""
        if len(level) == 2 and step and self.format != "americano":
            wins = [sum(o.winners == (n,) and not o.closed for o in self.met("table", *level)) for n in level]
            if wins[0] != wins[1]:
                return [[name] for name in level[:: 1 if wins[0] > wins[1] else -1]]
        if step < 3:
            values = sorted({self.figures(name)[step] for name in level}, reverse=True)
            return [*self.places([n for n in level if self.figures(n)[step] == v], step + 1) for v in values]
        if first := self.named.get(frozenset(level)):
            return [[first], *self.places([name for name in level if name != first], step)]
        return [level]

    def tables(self):
        return [self.places([name for name in pool if name not in self.struck]) for pool in self.pools]

    def tie(self):
        """The entries that an organiser must part, once the tables are played out."""
        for places in self.tables():
            above = 0
            for level in places:
                if above < (2 if self.format == "groups" else 1) < above + len(level):
                    return level
                above += len(level)
        return None

    def knockout(self, lines):
        """The matches that are open, the champion, and the semi-finals' losers. "?" is still to be decided."""
        due, losers = set(), []
        while len(lines) > 1:
            through = []
            for a, b in zip(lines[::2], lines[1::2], strict=True):
                stayed = {n: self.gone.index(n) if n in self.gone else 99 if n else -1 for n in (a, b)}
                if "?" in (a, b):
                    winner = "?"
                elif a and b and (met := self.met("main", a, b)):
                    winner = None if met[0].closed else met[0].winners[0]
                elif min(stayed.values()) < 99:
                    winner = max(stayed, key=stayed.get)
                    winner = None if len(lines) == 2 and winner in self.gone else winner
                else:
                    winner = "?"
                    due.add(frozenset((a, b)))
                through.append(winner)
                if len(lines) == 4:
                    losers.append(winner if winner in ("?", None) else b if winner == a else a)
            lines = through
        return due, lines[0], losers

    def seeded_lines(self):
        return [(self.seeds[seed - 1 :] or [None])[0] for seed in _LINES]
