"""What the club's record must be, given what its members did. It shares no code with the bot.

The model is a dict of cells. Whatever a member does sets a few, so to take it back is to set them again.

    ("player", name)      who they are today: themselves, whoever they were merged into, or FORGOTTEN
    ("game", number)      a Game
    ("live", number)      False while that game is undone
    ("waits", number)     whether it needs confirming
    ("here", day, name)   whether they are checked in at that day's club night
    ("sign-up", day)      a SignUp
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from datetime import date

type Side = tuple[str, ...]  # first names, in alphabetical order
type Pairing = frozenset[Side]

FORGOTTEN = "forgotten"
NIGHT = "the club night"


class Difference(Exception):
    """The bot did not do what the model says."""

    def __init__(self, kind, detail=""):
        super().__init__(f"{kind}: {detail}")
        self.kind = kind


def side(names):
    return tuple(sorted(names))


@dataclass(frozen=True)
class Fixture:
    """Two sides who are about to play, and on what terms."""

    a: Side
    b: Side
    starts: tuple[int, int] = 0, 0
    target: int = 21
    stage: str | None = None  # NIGHT, a competition's table or knockout, or None for a friendly

    @property
    def pairing(self):
        return frozenset((self.a, self.b))

    @property
    def players(self):
        return side(self.a + self.b)

    def turned(self):
        return replace(self, a=self.b, b=self.a, starts=self.starts[::-1])


@dataclass(frozen=True, kw_only=True)
class Game(Fixture):
    """Side A won."""

    day: date
    score: tuple[int, int] | None
    ending: str = "finished"


@dataclass(frozen=True)
class SignUp:
    courts: int
    places: int
    names: tuple[str, ...] = ()  # in the order that they answered. Those past `places` wait


class Model:
    def __init__(self, cells):
        self.cells = cells

    def after(self, changes):
        return Model(self.cells | changes)

    def each(self, kind):
        return {key[1]: value for key, value in self.cells.items() if key[0] == kind}

    def today(self, name):
        """The name that they go by after any merge."""
        now = self.cells["player", name]
        return name if now in (name, FORGOTTEN) else self.today(now)

    def names_of(self, name):
        return [other for other in self.each("player") if self.today(other) == name]

    def is_forgotten(self, name):
        return self.cells["player", self.today(name)] == FORGOTTEN

    @property
    def players(self):
        return [name for name, now in self.each("player").items() if now == name]

    @property
    def next_number(self):
        return len(self.each("live")) + 1

    def game(self, number):
        """With today's names."""
        game = self.cells["game", number]
        a, b = side(map(self.today, game.a)), side(map(self.today, game.b))
        return game if (a, b) == (game.a, game.b) else replace(game, a=a, b=b)

    @property
    def games(self):
        return {number: self.game(number) for number, live in self.each("live").items() if live}

    @property
    def waiting(self):
        return [n for n, live in self.each("live").items() if live and self.cells["waits", n]]

    def matches(self, stage):
        """By pairing, the games of each match of that stage."""
        found = defaultdict(list)
        for game in self.games.values():
            if game.stage == stage:
                found[game.pairing].append(game)
        return found

    def here(self, day):
        names = [key[2] for key, value in self.cells.items() if key[:2] == ("here", day) and value]
        return self._present(names)

    def signed_up(self, day):
        return self._present(self.cells["sign-up", day].names)

    def _present(self, names):
        return list(dict.fromkeys(self.today(name) for name in names if not self.is_forgotten(name)))

    def facts(self, night, planned):
        """In the form of `Record.facts`. `night` is the day of the one that is on, and `planned` those to come."""
        facts = {
            ("player", n): FORGOTTEN if self.is_forgotten(n) else self.today(n) for n in self.each("player")
        }
        facts |= {("game", number): game for number, game in self.games.items()}
        facts |= {("waits", number): True for number in self.waiting}
        facts |= {("here", name): True for name in self.here(night)}
        for day, plan in self.each("sign-up").items():
            if plan and planned(day):
                names = self.signed_up(day)
                facts["plan", day] = plan.courts, plan.places
                facts["sign-up", day] = side(names[: plan.places]), tuple(names[plan.places :])
        return facts
