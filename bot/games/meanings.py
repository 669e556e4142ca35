"""What two numbers can mean: a finished game, one of another length, a slip, or a game that was stopped."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot import limits
from bot.errors import UserError
from bot.games.score import FORFEITS, USUAL_FORMATS, Ending, Format, Pair, Said, Score
from bot.i18n import _

_MATCH_TIEBREAK = Format(10)


class Meanings(NamedTuple):
    """What one game's numbers may mean, by label and likeliest first, and the question if that is not sure."""

    scores: Mapping[str, Score]
    question: str | None = None


def format_for(target: int | None, usual: Format) -> Format:
    """The format of a game that was said to go to `target`."""
    if target is None or target == usual.target:
        return usual
    if not 2 <= target < limits.POINTS:
        raise UserError(_("A game to {target} is not possible.").format(target=target))
    return Format.usual(target)


def in_sets(format: Format) -> bool:
    """Whether it is like tennis and padel, where a tie-break settles a level set."""
    return format.cap == format.target + 1 and format.target < _MATCH_TIEBREAK.target


def is_decider(pairs: Sequence[Pair], format: Format) -> bool:
    """Whether the last pair is a match tie-break, as tennis writes it: 6-1 4-6 1-0."""
    return in_sets(format) and len(pairs) > 2 and sum(pairs[-1]) == 1


def meanings_of(said: Said, usual: Format, lengths: Mapping[int, int]) -> list[Meanings]:
    """For each game of a line, what its numbers may mean."""
    format, pairs, starts = format_for(said.target, usual), said.pairs, said.starts or (0, 0)
    if said.ending == "unscored":
        return [Meanings({"": Score(a, b, format, *starts, "unscored")}) for a, b in pairs]
    last = said.ending if said.ending in FORFEITS else "tiebreak" if is_decider(pairs, format) else None
    games, read = pairs[:-1] if last else pairs, []
    closing = Score(*pairs[-1], format, ending=last) if last else None
    if closing and last == "retired" and games and not format.finishes(*games[-1]):
        games, closing = games[:-1], closing.stopped_at(games[-1])
    for pair in games:
        # A dash is a minus only for a side that started below zero.
        a, b = (points if start < 0 else abs(points) for points, start in zip(pair, starts, strict=True))
        timed = said.ending == "timed"
        options, question = meanings(a, b, usual, *starts, target=said.target, timed=timed, lengths=lengths)
        read.append(Meanings(dict(options), question))
    return [*read, Meanings({"": closing})] if closing else read


def in_all(a: int, b: int, format: Format, *, stopped: bool) -> Meanings:
    """What the score of a game to a fixed total may mean. Like a timed game, it ends on whatever each side has."""
    total, score = format.target, Score(abs(a), abs(b), format, ending="timed")
    if stopped or score.is_total:
        return Meanings({"": score})
    slips = [(x, total - x) for x in (score.a, total - score.b) if 0 <= x <= total]
    scores = {_("I meant {a}-{b}").format(a=x, b=y): Score(x, y, format, ending="timed") for x, y in slips}
    question = _("That game has {total} points in all, and {a}-{b} makes {sum}. What was it?")
    return Meanings(
        scores | {_("It did end {a}-{b}").format(a=score.a, b=score.b): score},
        question.format(total=total, a=score.a, b=score.b, sum=score.a + score.b),
    )


def meanings(
    a: int,
    b: int,
    format: Format,
    start_a: int = 0,
    start_b: int = 0,
    *,
    target: int | None = None,
    timed: bool = False,
    lengths: Mapping[int, int] = frozendict(),
) -> tuple[list[tuple[str, Score]], str | None]:
    """Labelled scores, likeliest first, and the question to ask unless the first is sure.

    `target` and `timed` are what the report said. `lengths` counts that day's games by their target.
    """
    format = format_for(target, format)
    sudden = Format(format.target, setting=False)

    def game(format: Format, ending: Ending = "finished") -> tuple[str, Score]:
        labels = {"timed": _("A timed game"), "tiebreak": _("A match tie-break")}
        label = labels.get(ending) or _("A game to {target}").format(target=format.target)
        return label, Score(a, b, format, start_a, start_b, ending)

    stopped = game(format, "timed")  # also refuses what no game can end on
    if timed:
        return [stopped], None
    if format.finishes(a, b):
        return [game(format)], None
    if (start_a or start_b) and sudden.finishes(a, b):
        return [game(sudden)], None  # handicap rules commonly allow no setting
    if in_sets(format) and _MATCH_TIEBREAK.finishes(a, b):
        return [game(format, "tiebreak")], None

    options = []
    high, other = max(a, b), None if target else _other_length(a, b, format, max(start_a, start_b))
    # A score that reaches the club's own length is more likely a slip, whatever else was played that day.
    if other and lengths.get(other.target) and high != format.target:
        return [game(other)], None
    if sudden.finishes(a, b):
        options.append((_("A game to {target}, no setting").format(target=high), game(sudden)[1]))
    if other:
        options.append(game(other))
    for x, y in _slips(a, b, format, other):
        with suppress(UserError):
            options.append((_("I meant {a}-{b}").format(a=x, b=y), Score(x, y, format, start_a, start_b)))
    if high < format.target or a == b or (format.setting and abs(a - b) < 2 and high < (format.cap or 100)):
        options.append(stopped)
    if not options:
        message = _("A game to {target} cannot end {a}-{b}. If it had another length, add “to {high}”.")
        raise UserError(message.format(target=format.target, a=a, b=b, high=high))
    question = _("{a}-{b} is not a finished game to {target}. What was it?")
    return options, question.format(a=a, b=b, target=format.target)


def _other_length(a: int, b: int, format: Format, start: int) -> Format | None:
    fitting = [
        other
        for other in USUAL_FORMATS
        if other.finishes(a, b)
        and start < other.target != format.target
        # 13-11 may be a game to 11. 31-29 is a slip.
        and max(a, b) <= max(other.cap or 0, format.target, other.target)
    ]
    return min(fitting, key=lambda other: other.went_to_setting(a, b), default=None)


def _slips(a: int, b: int, format: Format, other: Format | None) -> list[tuple[int, int]]:
    """The scores that may have been meant: 12-15 for 21-15, and 21-20 for 22-20 or 21-19."""
    slips = []
    if min(a, b) < 0:
        return []
    if max(a, b) == format.target and abs(a - b) == 1:
        slips = [(a + (a > b), b + (b > a)), (a - (a < b), b - (b < a))]
    elif max(a, b) < format.target and (min(a, b) > 10 or not other):
        slips = [(int(str(a)[::-1]), b), (a, int(str(b)[::-1]))]
    return [slip for slip in slips if format.finishes(*slip)]
