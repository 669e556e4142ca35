"""Reads the lines of a report as games, asking wherever a score or a name is in doubt."""

from datetime import date

from bot.club.naming import Naming
from bot.errors import UserError
from bot.games.days import read_day
from bot.games.game import Game
from bot.games.notation import Line, read_report
from bot.games.score import USUAL_FORMATS, Format, Score
from bot.i18n import _


def read_games(text: str, naming: Naming, day: date | None, format: Format) -> list[Game[int]]:
    """`day` and `format` hold unless a line says otherwise."""
    today = naming.record.settings.day_of(naming.request.at)
    lines = read_report(text, naming.record)
    for line in lines:
        for a, b in line.scores:
            Score(a, b, format)  # nonsense is refused before anything is asked
    games = []
    for place, line in enumerate(lines):
        a_side, b_side, reading = naming.sides(line, place)
        played = read_day(line.day, today) if line.day else day
        for a, b in _as_meant(line, naming, a_side, b_side, place):
            score = _Scoreboard(naming, line, played, format, reading.start_a, reading.start_b).read(a, b)
            games.append(Game(a_side, b_side, score, played))
    return games


def _as_meant(
    line: Line, naming: Naming, a: tuple[int, ...], b: tuple[int, ...], place: int
) -> tuple[tuple[int, int], ...]:
    """The score follows the order of the sides, so "AB beat CD 15-21" says two things."""
    lead = sum((ours > theirs) - (ours < theirs) for ours, theirs in line.scores)
    if line.a_won is None or not lead or line.a_won == (lead > 0):
        return line.scores
    said, other = (" & ".join(map(naming.name, side)) for side in ((a, b) if line.a_won else (b, a)))
    text = _("Which side won this game?")
    if naming.request.ask(f"winner {place}", text, {"words": said, "score": other}) == "score":
        return line.scores
    return tuple((theirs, ours) for ours, theirs in line.scores)


class _Scoreboard:
    def __init__(
        self, naming: Naming, line: Line, day: date | None, format: Format, start_a: int, start_b: int
    ) -> None:
        self.naming, self.line, self.day, self.starts = naming, line, day, (start_a, start_b)
        if line.target is not None and not 2 <= line.target < 99:
            raise UserError(_("A game to {target} is not possible.").format(target=line.target))
        self.format = format if line.target in (None, format.target) else Format.usual(line.target)

    def read(self, a: int, b: int) -> Score:
        format, high = self.format, max(a, b)
        if self.line.timed or format.finishes(a, b):
            return Score(a, b, format, *self.starts, "timed" if self.line.timed else "finished")
        options: dict[str, tuple[str, Score]] = {}
        if other := self._other_format(a, b):
            score = Score(a, b, other, *self.starts)
            if self._played_that_day(other):
                return score
            options["other"] = _("A game to {target}").format(target=other.target), score
        for x, y in (int(str(a)[::-1]), b), (a, int(str(b)[::-1])):
            if other and format.finishes(x, y) and min(a, b) > 10:
                options["slip"] = _("I meant {a}-{b}").format(a=x, b=y), Score(x, y, format, *self.starts)
        unfinished = high < format.target or (
            format.setting and abs(a - b) < 2 and high < (format.cap or 100)
        )
        if unfinished or a == b:
            options["timed"] = _("A timed game"), Score(a, b, format, *self.starts, "timed")
        if not options:
            message = _("A game to {target} cannot end {a}-{b}. If it had another length, add “to {high}”.")
            raise UserError(message.format(target=format.target, a=a, b=b, high=high))
        text = _("{a}-{b} is not a finished game to {target}. What was it?")
        labels = {key: label for key, (label, _score) in options.items()}
        answer = self.naming.request.ask(
            f"score {a}-{b}", text.format(a=a, b=b, target=format.target), labels
        )
        return options[answer][1]

    def _other_format(self, a: int, b: int) -> Format | None:
        if self.line.target is not None:
            sudden = Format(self.line.target, setting=False)
            return sudden if sudden.finishes(a, b) else None
        finished = [
            other for other in USUAL_FORMATS if other.finishes(a, b) and other.target != self.format.target
        ]
        # 13-11 may be a game to 11. 31-29 is a slip.
        finished = [
            other for other in finished if max(a, b) <= max(other.cap or 0, self.format.target, other.target)
        ]
        return min(finished, key=lambda other: other.went_to_setting(a, b), default=None)

    def _played_that_day(self, other: Format) -> bool:
        """The question is for the first such game of a day, in this report or before it."""
        answered = (key for key, answer in self.naming.request.answers.items() if answer == "other")
        if any(other.finishes(*map(int, key.removeprefix("score ").split("-"))) for key in answered):
            return True
        ledger = self.naming.record.ledger
        that_day = ledger.days == (self.day.toordinal() if self.day else -1)
        return self.line.target is None and other.target in ledger.targets[that_day]
