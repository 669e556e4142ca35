"""Small clubs, and readings spelled out so that a test can state them in one string."""

from datetime import date

from bot.games.game import Result
from bot.games.player import Player, Who
from bot.games.score import Format
from bot.notation.grammar.results import TwoSides, Win, read_report
from bot.notation.names.context import Context
from bot.notation.names.directory import Directory

TODAY = date(2027, 1, 8)  # a Friday
TO_21 = Format.usual(21)
SENDER = 7


class Club:
    """The first player is the sender's, unless `linked` is false. A newcomer is spelled +Name."""

    def __init__(self, names="", *, linked=True, retired=(), tonight=(), on_court=(), format=TO_21, **more):
        self.ids = {name: id for id, name in enumerate(filter(None, names.split("|")), 1)}
        self.players = [
            Player(
                id,
                name,
                member=SENDER if linked and id == 1 else None,
                status="retired" if name in retired else "regular",
            )
            for name, id in self.ids.items()
        ]
        self.context = Context(
            Directory(self.players),
            TODAY,
            format,
            SENDER,
            "Sam",
            tonight=frozenset(map(self.ids.get, tonight)),
            on_court=[
                tuple(tuple(map(self.ids.get, side.split(","))) for side in game.split(" / "))
                for game in on_court
            ],
            **{"mentions": {42: "Kim"}} | more,
        )

    def spell(self, value):
        match value:
            case Who(player, name, member):
                return (f"+{name}" if name else self.players[player - 1].name) + (
                    f"@{member}" if member else ""
                )
            case Result(a, b, scores, day):
                starts = [f"{start:+}" if start else "" for start in (scores[0].start_a, scores[0].start_b)]
                games = " ".join(map(self._score, scores))
                return f"{self.spell(a)}{starts[0]} / {self.spell(b)}{starts[1]} {games}" + f" on {day}" * (
                    day != TODAY
                )
            case TwoSides(a, b, target):
                return f"{self.spell(a)} / {self.spell(b)}" + f" to {target}" * bool(target)
            case Win(winners, losers, court, scores, target, ending):
                parts = [
                    self.spell(winners),
                    losers and f"> {self.spell(losers)}",
                    court and f"court {court}",
                ]
                parts += [
                    *(f"{a}-{b}" for a, b in scores),
                    target and f"to {target}",
                    ending != "finished" and ending,
                ]
                return " ".join(filter(None, parts))
            case tuple():
                return ("; " if value and isinstance(value[0], Result | tuple) else ",").join(
                    map(self.spell, value)
                )
        return value

    def _score(self, score):
        length = f"(to {score.format.target})" * (score.format.target != self.context.format.target)
        return f"{score.a}-{score.b}{length}" + f"({score.ending})" * (score.ending != "finished")

    def taken(self, readings):
        assert readings.question is None, [option.label for option in readings.options]
        return self.spell(readings.options[0].value)

    def asked(self, readings):
        assert readings.question, self.spell(readings.options[0].value)
        labels = [option.label for option in readings.options]
        assert len(set(labels)) == len(labels) and all(0 < len(label) <= 80 for label in labels)
        return [self.spell(option.value) for option in readings.options]

    def report(self, text):
        return read_report(text, self.context)

    def stores(self, text):
        return self.taken(self.report(text))

    def asks(self, text):
        return self.asked(self.report(text))


def labels(readings):
    return [option.label for option in readings.options]


FULL_NAMES = (
    "Colin Hart|Emma Stone|Ian Ross|Alan Reid|Tom King|Tom Baker|Kate Wood|Priya Shah|Sarah Jones|Mei Lin|V Patel"
    "|May Cooper|Will Young|José García|Michael Brown|Christopher Lee"
)
EMPTY = Club()
SINGLE = Club("Sam|Ann|Bob|Chloe|Dev|Sarah|Priya|James|Maximilian")
FULL = Club(FULL_NAMES)
JAPANESE = Club("山田太郎|山田花子|鈴木一郎|佐藤 健|田中美咲|高橋翔太|伊藤さくら|佐々木愛|佐々木直樹|松本勝")
