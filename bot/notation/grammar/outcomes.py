"""From a line's numbers and verbs to its games: tallies, results without a score, walkovers and retirements."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from bot import limits
from bot.errors import UserError
from bot.games.meanings import format_for, in_sets, meanings
from bot.games.score import Ending, Format, Score
from bot.i18n import _
from bot.notation.grammar.details import Details, Pair
from bot.notation.grammar.phrases import Kind
from bot.notation.grammar.sides import Claim, Line


class Game(NamedTuple):
    """What one game's numbers may mean, by label, and the question if that is not sure."""

    scores: Mapping[str, Score]
    question: str | None = None


class Outcome(NamedTuple):
    a_won: bool
    games: list[Game]


class Played(NamedTuple):
    """The games that were finished, the one that a retirement cut short, and a tally such as 2-1."""

    games: tuple[Pair, ...]
    unfinished: tuple[Pair, ...] = ()
    tally: Pair | None = None


def played(details: Details, format: Format, *, started: bool = False) -> Played:
    scores = details.scores
    if details.forfeit is Kind.WALKOVER and scores:
        raise UserError(
            _("A walkover has no score. If somebody stopped playing, write “ret” after the score.")
        )
    if details.forfeit is Kind.RETIRED:
        ended = not scores or format.finishes(*scores[-1])
        return Played(scores) if ended else Played(scores[:-1], scores[-1:])
    if details.timed or not scores or (started and max(scores[0]) >= format.target):
        return Played(scores)
    most = 3 if in_sets(format) else 4  # best of five sets, or of seven games
    for tally, games in (scores[0], scores[1:]), (scores[-1], scores[:-1]):
        if sum(tally) and not format.finishes(*tally) and not _is_decider(scores, tally, format):
            if sorted(tally) == sorted(_wins(games)) or (not games and max(tally) <= most):
                return Played(games, tally=tally)
            if max(tally) <= most:
                message = _(
                    "A match that ended {a}-{b} does not fit those games. Give all its games, or only the tally."
                )
                raise UserError(message.format(a=tally[0], b=tally[1]))
    return Played(scores)


def _is_decider(scores: Sequence[Pair], pair: Pair, format: Format) -> bool:
    """6-1 4-6 1-0: tennis writes a match tie-break so."""
    return in_sets(format) and len(scores) > 2 and pair is scores[-1] and sum(pair) == 1


def _wins(games: Sequence[Pair]) -> Pair:
    return sum(a > b for a, b in games), sum(a < b for a, b in games)


def lead(games: Sequence[Pair]) -> int:
    ours, theirs = _wins(games)
    return ours - theirs


def mirrored(games: Sequence[Pair]) -> tuple[Pair, ...]:
    return tuple((b, a) for a, b in games)


def tallied(tally: Pair) -> tuple[Pair, ...]:
    """A tally's games, in an order in which the winner takes the last."""
    ours, theirs = ((1, 0),) * tally[0], ((0, 1),) * tally[1]
    return theirs + ours if tally[0] >= tally[1] else ours + theirs


def outcomes(line: Line, usual: Format, lengths: Mapping[int, int]) -> list[Outcome]:
    """One outcome, or one for each side if the line leaves open who won."""
    details, claim = line.details, line.claim
    format = format_for(details.target, usual)
    games, unfinished, tally = played(details, format, started=any(line.starts))

    def scored(pairs: Sequence[Pair]) -> list[Game]:
        return [_game(pair, line, usual, lengths) for pair in pairs]

    if details.forfeit:
        ending: Ending = "walkover" if details.forfeit is Kind.WALKOVER else "retired"
        return [
            Outcome(a_won, scored(pairs) + _bare([(1, 0) if a_won else (0, 1)], format, ending))
            for a_won, pairs in _forfeits(games, unfinished, claim)
        ]
    if not games:
        if not tally and not claim:
            raise UserError(_("The score is missing."))
        if any(line.starts):
            raise UserError(_("A game with a head start needs its score."), "!result AB CD+6 21-19")
        ways = (
            _oriented(tallied(tally), claim)
            if tally
            else [((1, 0) if won else (0, 1),) for won in _winners(claim)]
        )
        return [Outcome(lead(pairs) > 0, _bare(pairs, format, "unscored")) for pairs in ways]
    if tally and not claim and tally[0] != tally[1]:
        claim = Claim(tally[0] > tally[1], firm=False)
    return [Outcome(lead(pairs) > 0, scored(pairs)) for pairs in _oriented(games, claim)]


def _winners(claim: Claim | None) -> list[bool]:
    if claim and claim.a_won is not None:
        return [claim.a_won] if claim.firm else [claim.a_won, not claim.a_won]
    return [True, False]


def _oriented(games: tuple[Pair, ...], claim: Claim | None) -> list[tuple[Pair, ...]]:
    """The score follows the order of the sides. But after "lost to" people say the larger number first."""
    ahead = lead(games)
    if not claim or not ahead or claim.a_won == (ahead > 0):
        return [games]
    if claim.firm:
        return [mirrored(games)] if ahead > 0 else [mirrored(games), games]
    return [games, mirrored(games)]


def _forfeits(
    games: tuple[Pair, ...], unfinished: tuple[Pair, ...], claim: Claim | None
) -> list[tuple[bool, tuple[Pair, ...]]]:
    """Who went through. The side that is ahead may be the one that retires, so no score is turned round."""
    named_first_and_ahead = (
        games + unfinished and all(a >= b for a, b in unfinished) and lead(games + unfinished) > 0
    )
    return [(won, games) for won in ([True] if named_first_and_ahead and not claim else _winners(claim))]


def _game(pair: Pair, line: Line, format: Format, lengths: Mapping[int, int]) -> Game:
    details = line.details
    if _is_decider(details.scores, details.scores[-1], format) and sum(pair) == 1:
        return _bare([pair], format, "tiebreak")[0]
    options, question = meanings(
        *pair, format, *line.starts, target=details.target, timed=details.timed, lengths=lengths
    )
    return Game(dict(options), question)


def _bare(pairs: Sequence[Pair], format: Format, ending: Ending) -> list[Game]:
    won = Score.bare(format, ending)
    return [Game({"": won if a > b else won.mirrored()}) for a, b in pairs]


def refuse_too_many(games: int) -> None:
    if games > limits.GAMES_A_REPORT:
        raise UserError(_("One report holds at most {limit} games.").format(limit=limits.GAMES_A_REPORT))
