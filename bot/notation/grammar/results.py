"""Reads reports, corrections and line-ups."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial

from bot.errors import UserError
from bot.games import game as games
from bot.games.days import read_day
from bot.games.game import Result
from bot.games.meanings import format_for
from bot.games.player import Who
from bot.games.score import FORFEITS, WINNER_ONLY, Format
from bot.i18n import _
from bot.notation.choices import Choice, Draft, Picks, Slot, settle
from bot.notation.grammar import lineups
from bot.notation.grammar.details import read_details, with_asides
from bot.notation.grammar.lineups import Side, unordered
from bot.notation.grammar.outcomes import Game, Outcome, outcomes, refuse_too_many
from bot.notation.grammar.paths import Path
from bot.notation.grammar.phrases import VERBS, Kind, Piece
from bot.notation.grammar.reports import games_in
from bot.notation.grammar.sides import Claim, Line, read_lines, shown
from bot.notation.grammar.won import Won, read_won
from bot.notation.grammar.words import lattice
from bot.notation.names.context import Context
from bot.notation.names.naming import Names
from bot.notation.readings import Readings

__all__ = ["Sides", "Won", "read_correction", "read_report", "read_sides", "read_won"]


@dataclass(frozen=True)
class Sides:
    a: tuple[Who, ...]
    b: tuple[Who, ...]
    target: int | None


@dataclass(frozen=True)
class _Scored:
    line: Line
    day: date | None
    outcomes: list[Outcome]

    @property
    def cost(self) -> float:
        return self.line.cost


def read_report(text: str, context: Context) -> Readings[tuple[Result, ...]]:
    """The games of a `!result`, a line at a time."""

    def read(path: Path, names: Names) -> Iterator[_Scored]:
        return (_scored(line, context, context.today, context.format) for line in read_lines(path, names))

    return _results(text, context, read)


def read_correction(text: str, context: Context, old: games.Game[int]) -> Readings[Result]:
    """What follows `!edit 12`: a whole game, or only what is to change."""
    old = old.winners_first()
    score = old.score
    had_a_score = score.ending not in WINNER_ONLY + FORFEITS

    def read(path: Path, names: Names) -> Iterator[_Scored]:
        kinds = {piece.kind for piece in path.pieces}
        if Kind.PERSON in kinds:
            for line in read_lines(path, names):
                if had_a_score and line.claim and not (line.details.scores or line.details.forfeit):
                    line = replace(
                        line, details=replace(line.details, scores=((score.a, score.b),), timed=score.timed)
                    )
                yield _scored(line, context, old.day, score.format)
            return
        details = read_details(path.pieces)
        changes_score = (
            details.scores or details.forfeit or (had_a_score and (details.target or details.timed))
        )
        if not (changes_score or details.day) or not kinds.isdisjoint(VERBS | {Kind.START}):
            raise UserError(
                _("Give the game's number, then the result as it should be."), "!edit 12 Ann Bob 21-17"
            )
        if not (details.scores or details.forfeit):
            details = replace(
                details,
                scores=((score.a, score.b),),
                timed=details.timed or (score.timed and not details.target),
            )
        a, b = (tuple(map(names.exactly, side)) for side in (old.a, old.b))
        claim = Claim(True) if score.a > score.b else None
        line = Line(a, b, details, (score.start_a, score.start_b), claim, path.cost, path.doubtful)
        if changes_score:
            yield _scored(line, context, old.day, score.format)
        else:
            yield _Scored(
                line, read_day(details.day or "", context.today), [Outcome(True, [Game({"": score})])]
            )

    readings = _results(text, replace(context, on_court=()), read)
    if any(len(o.value) > 1 or len(o.value[0].scores) > 1 for o in readings.options):
        raise UserError(_("An edit corrects one game. Report the others with !result."))
    return readings.map(lambda results: results[0])


def read_sides(text: str, context: Context, *, create: bool) -> Readings[Sides]:
    """Two sides with no result, and perhaps the length of their game."""
    names = Names(context, create=create)

    def sides(target: int | None, a: Side, b: Side, _picks: Picks) -> Sides:
        return Sides(a, b, target)

    def read(path: Path) -> Iterator[Draft[Sides]]:
        for line in read_lines(path, names):
            format_for(line.details.target, context.format)
            yield from lineups.drafts(line, names, partial(sides, line.details.target))

    words = lattice(text, names)
    readings = settle(
        [words.drafts(0, words.length, read)],
        _("Who is playing?"),
        lambda found: (unordered(found[0].a), unordered(found[0].b), found[0].target),
    )
    return readings.map(lambda found: found[0])


def _scored(line: Line, context: Context, day: date | None, format: Format) -> _Scored:
    day = read_day(line.details.day, context.today) if line.details.day else day
    refuse_too_many(len(line.details.scores))
    if day == context.today and _needs_sudden_end(line, context, format):
        format = Format(format.target, setting=False)
    return _Scored(line, day, outcomes(line, format, context.lengths(day) if day else {}))


def _needs_sudden_end(line: Line, context: Context, format: Format) -> bool:
    """A game that was drawn with a head start may end 21-20, and nobody types the start."""
    scores, people = line.details.scores, line.a + line.b
    if not scores or all(format.finishes(*score) for score in scores):
        return False
    return all(max(score) == format.target for score in scores) and any(
        len(players) == len(people) and all(any(c.who.player in players for c in p.choices) for p in people)
        for players in context.started
    )


def _results(
    text: str, context: Context, read: Callable[[Path, Names], Iterator[_Scored]]
) -> Readings[tuple[Result, ...]]:
    names = Names(context, create=True)
    words = lattice(text, names)
    stretches = games_in(words)
    refuse_too_many(len(stretches))

    def headed(heading: tuple[Piece, ...], path: Path) -> Iterator[_Scored]:
        own = {piece.kind for piece in path.pieces}
        return read(path._replace(pieces=tuple(p for p in heading if p.kind not in own) + path.pieces), names)

    parts = [words.drafts(s.start, s.stop, partial(headed, s.heading), with_asides) for s in stretches]
    if (context.tonight or context.on_court) and any(part[0].day != context.today for part in parts):
        # Who is here tonight says nothing about who played on another day.
        return _results(text, replace(context, tonight=frozenset(), on_court=()), read)
    meaning = _meaning(
        [game for part in parts for scored_line in part for o in scored_line.outcomes for game in o.games]
    )
    readings = settle(
        [[d for line in part for d in _drafts(line, names, meaning)] for part in parts],
        _("Is this what was played?"),
        _same,
    )
    refuse_too_many(sum(len(result.scores) for result in readings.options[0].value))
    return readings


def _meaning(all_games: Sequence[Game]) -> Slot:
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


def _label(game: Game, preferred: str) -> str:
    return preferred if preferred in game.scores else next(iter(game.scores))


def _drafts(scored: _Scored, names: Names, meaning: Slot) -> Iterator[Draft[Result]]:
    line = scored.line
    winners = [
        _("{side} won").format(side=shown(line.a if outcome.a_won else line.b)) for outcome in scored.outcomes
    ]
    winner = Slot(
        tuple(Choice(label, label, i / 10) for i, label in enumerate(winners)), _("Which side won this game?")
    )
    is_odd = any(game.question for outcome in scored.outcomes for game in outcome.games)

    def build(a: Side, b: Side, picks: Picks) -> Result:
        outcome = scored.outcomes[winner.choices.index(picks[winner]) if winner in picks else 0]
        preferred = picks[meaning].short if is_odd else ""
        return Result(a, b, tuple(game.scores[_label(game, preferred)] for game in outcome.games), scored.day)

    return lineups.drafts(line, names, build, (winner,) * (len(winners) > 1) + (meaning,) * is_odd)


def _same(results: tuple[Result, ...]) -> Hashable:
    return tuple((unordered(r.a), unordered(r.b), r.scores, r.day) for r in results)
