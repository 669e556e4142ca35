"""What a line says besides who played: its scores, day, length and how it ended."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.errors import UserError
from bot.games.days import NAMED_DAY
from bot.games.score import Pair
from bot.i18n import _
from bot.notation.grammar.paths import Path
from bot.notation.grammar.phrases import BELOW_ZERO, COUNTING, FORFEITS, NUMBERS, Kind, Piece, numbers_in

_DETAILS = NUMBERS | FORFEITS | {Kind.DAY, Kind.TARGET, Kind.TIMED, Kind.START, Kind.FRIENDLY}


@dataclass(frozen=True)
class Details:
    scores: tuple[Pair, ...]
    target: int | None
    timed: bool
    day: str | None
    court: int | None
    forfeit: Kind | None
    started: bool  # a head start is given, if only +0
    friendly: bool
    ignored: str  # the remarks


def read_details(pieces: Sequence[Piece]) -> Details:
    texts: dict[Kind, list[str]] = {}
    for piece in pieces:
        texts.setdefault(piece.kind, []).append(piece.text)
    days = [
        named[0] if (named := re.match(NAMED_DAY, text, re.I)) else text for text in texts.get(Kind.DAY, ())
    ]
    day, target = (
        _only([day.lower() for day in days]),
        _only([numbers_in(t)[0] for t in texts.get(Kind.TARGET, ())]),
    )
    scores = list(map(_score, texts.get(Kind.SCORE, ())))
    numbers = [numbers_in(text)[0] for text in texts.get(Kind.NUMBER, ())]
    kinds = [piece.kind for piece in pieces]
    if (
        len(numbers) == 1
        and target is not None
        and not scores
        and (Kind.NUMBER, Kind.TARGET) in pairwise(kinds)
    ):  # 21 to 15
        numbers, target = [*numbers, target], None
    if numbers and (scores or len(numbers) % 2):
        raise UserError(_("I cannot tell what the number {number} is for.").format(number=numbers[0]))
    forfeits = [kind for kind in texts if kind in FORFEITS]
    _only([texts[kind][0] for kind in forfeits])
    courts = [_court(text) for text in texts.get(Kind.COURT, ())]
    return Details(
        scores=tuple(scores or zip(numbers[::2], numbers[1::2], strict=True)),
        target=target,
        timed=Kind.TIMED in texts,
        day=day,
        court=_only(courts),
        forfeit=forfeits[0] if forfeits else None,
        started=Kind.START in texts,
        friendly=Kind.FRIENDLY in texts,
        ignored=" ".join(texts.get(Kind.REMARK, ())),
    )


def _score(text: str) -> Pair:
    """The first two numbers: a third is a set's tie-break."""
    a, b, *_tiebreak = numbers_in(text)
    if not re.fullmatch(BELOW_ZERO, text):
        return a, b
    return (a, -b) if text[0].isdigit() else (-a, b)


def _court(text: str) -> int:
    return next(iter(numbers_in(text)), None) or next(
        (n for n, w in enumerate(COUNTING, 1) if w in text.lower()), 0
    )


def _only[T](values: list[T]) -> T | None:
    if len(different := list(dict.fromkeys(values))) > 1:
        message = _("That line says both “{first}” and “{second}”. Put each game on a line of its own.")
        raise UserError(message.format(first=different[0], second=different[1]))
    return different[0] if different else None


def with_asides(path: Path) -> Iterator[Path]:
    """The path, and another that takes details for part of the remark before them: "21-15, rematch on Monday"."""
    yield path
    kinds = [piece.kind for piece in path.pieces]
    if Kind.SCORE not in kinds or Kind.REMARK not in kinds[kinds.index(Kind.SCORE) :]:
        return
    remark = kinds.index(Kind.REMARK, kinds.index(Kind.SCORE))
    remark -= kinds[remark - 1] is Kind.NUMBER  # 3 in a row
    if swallowed := _DETAILS.intersection(kinds[remark:]):
        rest = (p._replace(kind=Kind.REMARK) if p.kind in _DETAILS else p for p in path.pieces[remark:])
        yield Path(
            path.cost - 0.5, (*path.pieces[:remark], *rest), path.doubtful or swallowed != {Kind.NUMBER}
        )
