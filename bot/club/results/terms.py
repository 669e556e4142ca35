"""What a reported line is worth on the terms that it was played on: the game's length, and its head starts."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date

import numpy as np

from bot.club.action import Action, Option, Question
from bot.club.record import Record
from bot.errors import UserError
from bot.games.game import Result
from bot.games.meanings import Meanings, format_for, in_all, meanings_of
from bot.games.score import FORFEITS, WINNER_ONLY, Format, Pair, Said, Score
from bot.i18n import _

_MOST_MEANINGS = 8


@dataclass(frozen=True)
class Terms:
    """A game's length and head starts, with the reported side A first."""

    format: Format
    starts: Pair = (0, 0)
    lengths: Mapping[int, int] = field(default_factory=dict)  # others that need no question, see `meanings`
    total: bool = False  # both sides' points add up to the length

    @classmethod
    def of(cls, score: Score, usual: Format) -> Terms:
        """A stored game's terms. That a handicap game ended 21-20 says nothing of how it may end otherwise."""
        starts = score.start_a, score.start_b
        return cls(format_for(score.format.target, usual) if any(starts) else score.format, starts)

    def turned(self) -> Terms:
        return replace(self, starts=(self.starts[1], self.starts[0]))

    def agree_with(self, said: Said) -> bool:
        """Whether whatever the report says of the length and the starts is so. One of two starts may go unsaid."""
        if said.target not in (None, self.format.target):
            return False
        if said.starts is None or not any(said.starts):
            return said.starts in (None, self.starts)
        return all(given in (0, start) for given, start in zip(said.starts, self.starts, strict=True))

    def filled_in(self, said: Said) -> Said:
        """What was said, with the starts that it leaves unsaid."""
        unsaid = said.starts is None or self.agree_with(replace(said, target=None))
        return replace(said, starts=self.starts) if unsaid else said

    def read(self, said: Said) -> list[Meanings]:
        as_drawn = said.target in (None, self.format.target) and not any(said.starts or ())
        if self.total and as_drawn and said.ending in ("finished", "timed"):
            return [in_all(a, b, self.format, stopped=said.ending == "timed") for a, b in said.pairs]
        return meanings_of(self.filled_in(said), self.format, self.lengths)


def format_now(record: Record) -> Format:
    """The club's format, or tonight's if the night's games were shortened."""
    return format_for(record.tonight.event.target if record.tonight else None, record.settings.format)


def lengths_on(record: Record, day: date) -> dict[int, int]:
    """How many games to each length were played that day."""
    targets = record.ledger.on(day).each(lambda score: score.format.target, np.int64)
    return dict(zip(*(column.tolist() for column in np.unique(targets, return_counts=True)), strict=True))


def as_said(scores: Sequence[Score], usual: Format) -> Said:
    """Scores that were read without their fixture, as they must have been given."""
    first, last = scores[0], scores[-1]
    starts = first.start_a, first.start_b
    return Said(
        tuple(pair for score in scores for pair in (score.reached, (score.a, score.b)) if pair),
        target=None if first.format.target == usual.target else first.format.target,
        starts=starts if any(starts) else None,
        ending=last.ending if last.ending in (*FORFEITS, "timed", "unscored") else "finished",
    )


def contradiction(
    said: Said, terms: Terms, names: tuple[str, str]
) -> tuple[str, list[tuple[str, Said]]] | None:
    """What the report and the fixture disagree about, and what may have happened."""
    if said.sure:
        return None
    started = [
        _("{side} started on {start}").format(side=name, start=start)
        for name, start in zip(names, terms.starts, strict=True)
        if start
    ]
    if not terms.agree_with(said):
        drawn = _("That game was drawn as one to {target}").format(target=terms.format.target)
        facts = [drawn, *(started or [_("with no head start")])]
        ways = [(_("As I typed it"), replace(said, sure=True))]
        ways += _possible(_("As it was drawn"), replace(said, target=None, starts=None), terms)
        return _("{facts}. How was it played?").format(facts=", ".join(facts)), ways
    scored = () if said.ending in WINNER_ONLY else said.pairs[: -1 if said.ending in FORFEITS else None]
    for side, start in enumerate(terms.starts):
        if below := [pair[side] for pair in scored if pair[side] < start and said.starts is None]:
            text = _("{side} started on {start}, so cannot have ended on {end}. What happened?")
            ways = _possible(
                _("They played with no head start"), replace(said, starts=(0, 0), sure=True), terms
            )
            if len(said.pairs) == 1:
                a, b = (points + start * (i == side) for i, points in enumerate(said.pairs[0]))
                label = _("With the start it was {a}-{b}").format(a=a, b=b)
                ways += _possible(label, replace(said, pairs=((a, b),)), terms)
            return text.format(side=names[side], start=start, end=below[0]), ways
    return None


def _possible(label: str, said: Said, terms: Terms) -> list[tuple[str, Said]]:
    """That answer, if a game can have gone so."""
    try:
        terms.read(said)
    except UserError:
        return []
    return [(label, said)]


def settled(
    results: Sequence[Result], read: Sequence[Sequence[Meanings]], again: Callable[[list[Result]], Action]
) -> list[list[Score]]:
    """The scores of each line. All the odd ones of a report get one question: three games to 15 are not three."""
    odd = [game for line in read for game in line if game.question]

    def label_of(game: Meanings, preferred: str) -> str:
        return preferred if game.question and preferred in game.scores else next(iter(game.scores))

    def taking(preferred: str) -> list[list[Score]]:
        return [[game.scores[label_of(game, preferred)] for game in line] for line in read]

    if not odd:
        return taking("")
    options = []
    for preferred in [*dict.fromkeys(label for game in odd for label in game.scores)][:_MOST_MEANINGS]:
        answered = [
            replace(result, scores=tuple(scores), said=None, final=True)
            for result, scores in zip(results, taking(preferred), strict=True)
        ]
        label = " · ".join(dict.fromkeys(label_of(game, preferred) for game in odd))
        options.append(Option(label, again(answered)))
    raise Question(odd[0].question or "", options)
