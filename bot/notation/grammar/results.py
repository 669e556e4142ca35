"""Reads reports, corrections and line-ups."""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from bot.errors import UserError
from bot.games import game as games
from bot.games.days import read_day
from bot.games.game import Result
from bot.games.meanings import Meanings, format_for, meanings_of
from bot.games.player import Who
from bot.games.score import FORFEITS, WINNER_ONLY, Format
from bot.i18n import _
from bot.notation.choices import Choice, Draft, Picks, Slot, settle
from bot.notation.grammar import lineups
from bot.notation.grammar.details import read_details, with_asides
from bot.notation.grammar.lineups import Side, unordered
from bot.notation.grammar.outcomes import Outcome, outcomes, refuse_too_many
from bot.notation.grammar.paths import Path
from bot.notation.grammar.phrases import NUMBERS, VERBS, Kind, Piece
from bot.notation.grammar.reports import games_in
from bot.notation.grammar.sides import Claim, TypedGame, read_lines, shown
from bot.notation.grammar.won import Win, read_won
from bot.notation.grammar.words import lattice
from bot.notation.names.context import Context
from bot.notation.names.naming import Names
from bot.notation.readings import Readings

__all__ = ["TwoSides", "Win", "read_correction", "read_report", "read_sides", "read_won"]

_OF_A_RESULT = NUMBERS | {Kind.WALKOVER, Kind.RETIRED, Kind.START, Kind.DAY, Kind.COURT, Kind.FRIENDLY}


@dataclass(frozen=True)
class TwoSides:
    a: tuple[Who, ...]
    b: tuple[Who, ...]
    target: int | None


@dataclass(frozen=True)
class _Scored:
    line: TypedGame
    day: date | None
    outcomes: list[Outcome]
    read: list[list[Meanings]]  # for each outcome. Nothing where the club is to judge the scores
    final: bool = False  # see `Result`

    @property
    def cost(self) -> float:
        return self.line.cost


def read_report(text: str, context: Context) -> Readings[tuple[Result, ...]]:
    """The games of a `!result`, a line at a time."""

    def read(path: Path, names: Names) -> Iterator[_Scored]:
        for line in read_lines(path, names):
            yield _scored(
                line, context, context.today, context.format, judged=not _may_be_a_fixture(line, context)
            )

    return _results(text, context, read)


def read_correction(text: str, context: Context, old: games.Game[int]) -> Readings[Result]:
    """What follows `!edit 12`: a whole game, or only what is to change."""
    old = old.winners_first()
    score = old.score
    had_a_score = score.ending not in WINNER_ONLY + FORFEITS

    def read(path: Path, names: Names) -> Iterator[_Scored]:
        kinds, details = {piece.kind for piece in path.pieces}, read_details(path.pieces)
        if Kind.PERSON in kinds:
            lines = read_lines(path, names)
        elif not kinds.isdisjoint(VERBS | {Kind.START}) or not (
            details.scores or details.forfeit or details.day or details.target or details.timed
        ):
            message = _("Give the game's number, then the result as it should be.")
            raise UserError(message, "!edit 12 Ann Bob 21-17")
        else:
            a, b = (tuple(map(names.exactly, side)) for side in (old.a, old.b))
            lines = [
                TypedGame(
                    a,
                    b,
                    details,
                    (0, 0),
                    Claim(True) if score.a > score.b else None,
                    path.cost,
                    path.doubtful,
                )
            ]
        for line in lines:
            keeps_score = not (details.scores or details.forfeit) and (line.claim or Kind.PERSON not in kinds)
            if keeps_score and had_a_score:
                timed = details.timed or (score.timed and not details.target)
                line = replace(line, details=replace(details, scores=((score.a, score.b),), timed=timed))
            elif keeps_score and score.ending in FORFEITS:
                forfeit = Kind.WALKOVER if score.ending == "walkover" else Kind.RETIRED
                line = replace(line, details=replace(details, forfeit=forfeit))
            only_the_day = keeps_score and Kind.PERSON not in kinds and not (details.target or details.timed)
            scored = _scored(line, context, old.day, score.format, judged=False)
            yield replace(scored, read=[[Meanings({"": score})]], final=True) if only_the_day else scored

    readings = _results(text, replace(context, on_court=()), read, {Kind.LABEL, Kind.COURT})
    if any(len(option.value) > 1 for option in readings.options):
        raise UserError(_("An edit corrects one game. Report the others with !result."))
    return readings.map(lambda results: results[0])


def read_sides(text: str, context: Context, *, create: bool, length: bool = True) -> Readings[TwoSides]:
    """Two sides with no result, and with `length` perhaps that of their game."""
    names = Names(context, create=create)

    def sides(target: int | None, a: Side, b: Side, _picks: Picks) -> TwoSides:
        return TwoSides(a, b, target)

    def read(path: Path) -> Iterator[Draft[TwoSides]]:
        for line in read_lines(path, names):
            format_for(line.details.target, context.format)
            yield from lineups.drafts(line, names, partial(sides, line.details.target))

    words = lattice(text, names, unused=_OF_A_RESULT if length else {*_OF_A_RESULT, Kind.TARGET})
    readings = settle(
        [words.drafts(0, words.length, read)],
        _("Who is playing?"),
        lambda found: (unordered(found[0].a), unordered(found[0].b), found[0].target),
    )
    return readings.map(lambda found: found[0])


def _scored(line: TypedGame, context: Context, day: date | None, format: Format, *, judged: bool) -> _Scored:
    day = read_day(line.details.day, context.today) if line.details.day else day
    refuse_too_many(len(line.details.scores))
    ways, lengths = outcomes(line, format), context.lengths(day) if day and judged else {}
    read = [meanings_of(way.said, format, lengths) if judged else [] for way in ways]
    return _Scored(line, day, ways, read)


def _may_be_a_fixture(line: TypedGame, context: Context) -> bool:
    """Whether its scores must wait until the club has found the length and the starts that they were played to."""
    people = line.a + line.b
    return any(
        all(any(choice.who.player in players for choice in person.choices) for person in people)
        for players in context.lineups
    )


def _results(
    text: str,
    context: Context,
    read: Callable[[Path, Names], Iterator[_Scored]],
    unused: Collection[Kind] = (),
) -> Readings[tuple[Result, ...]]:
    names = Names(context, create=True)
    words = lattice(text, names, unused=unused)
    stretches = games_in(words)
    refuse_too_many(len(stretches))

    def headed(heading: tuple[Piece, ...], path: Path) -> Iterator[_Scored]:
        own = {piece.kind for piece in path.pieces}
        pieces = tuple(p for p in heading if p.unused or p.kind not in own) + path.pieces
        return read(Path(path.cost, pieces, path.doubtful or any(p.unused for p in heading)), names)

    parts = [words.drafts(s.start, s.stop, partial(headed, s.heading), with_asides) for s in stretches]
    if (context.tonight or context.on_court) and any(part[0].day != context.today for part in parts):
        # Who is here tonight says nothing about who played on another day.
        return _results(text, replace(context, tonight=frozenset(), on_court=()), read, unused)
    meaning = _meaning(
        [game for part in parts for scored_line in part for games in scored_line.read for game in games]
    )
    readings = settle(
        [[d for line in part for d in _drafts(line, names, meaning)] for part in parts],
        _("Is this what was played?"),
        _same,
    )
    refuse_too_many(
        sum(len(result.said.pairs if result.said else result.scores) for result in readings.options[0].value)
    )
    return readings


def _meaning(all_games: Sequence[Meanings]) -> Slot:
    """One doubt for all the odd scores of a message: three games to 15 are not three questions."""
    odd = [game for game in all_games if game.question]
    labels = dict.fromkeys(label for game in odd for label in game.scores)
    choices = [
        Choice(
            " · ".join(dict.fromkeys(_label(game, label) for game in odd)), label, place / 100, doubtful=True
        )
        for place, label in enumerate(labels)
    ]
    return Slot(tuple(choices), odd[0].question or "" if odd else "")


def _label(game: Meanings, preferred: str) -> str:
    return preferred if preferred in game.scores else next(iter(game.scores))


def _drafts(scored: _Scored, names: Names, meaning: Slot) -> Iterator[Draft[Result]]:
    line = scored.line
    winners = [
        _("{side} won").format(side=shown(line.a if outcome.a_won else line.b)) for outcome in scored.outcomes
    ]
    winner = Slot(
        tuple(Choice(label, label, i / 10) for i, label in enumerate(winners)), _("Which side won this game?")
    )
    is_odd = any(game.question for games in scored.read for game in games)

    def build(a: Side, b: Side, picks: Picks) -> Result:
        way = winner.choices.index(picks[winner]) if winner in picks else 0
        preferred = picks[meaning].short if is_odd else ""
        scores = tuple(game.scores[_label(game, preferred)] for game in scored.read[way])
        if scores and not scored.final:
            return Result(a, b, scores, scored.day)
        said = None if scores else scored.outcomes[way].said
        return Result(a, b, scores, scored.day, said, line.details.friendly, scored.final)

    return lineups.drafts(line, names, build, (winner,) * (len(winners) > 1) + (meaning,) * is_odd)


def _same(results: tuple[Result, ...]) -> Hashable:
    return tuple((unordered(r.a), unordered(r.b), r.scores, r.day, r.said, r.friendly) for r in results)
