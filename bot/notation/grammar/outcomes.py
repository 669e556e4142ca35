"""From a line's numbers and verbs to its games: tallies, results without a score, walkovers and retirements."""

from collections.abc import Sequence
from typing import NamedTuple

from bot import limits
from bot.errors import UserError
from bot.games.meanings import format_for, in_sets, is_decider
from bot.games.score import Ending, Format, Pair, Said
from bot.i18n import _
from bot.notation.grammar.details import Details
from bot.notation.grammar.phrases import Kind
from bot.notation.grammar.sides import Claim, TypedGame


class Outcome(NamedTuple):
    a_won: bool
    said: Said


def games_and_tally(
    details: Details, format: Format, *, started: bool = False
) -> tuple[tuple[Pair, ...], Pair | None]:
    """A line's numbers, parted into the scores of games and a tally such as 2-1."""
    scores = details.scores
    if details.forfeit is Kind.WALKOVER and scores:
        raise UserError(
            _("A walkover has no score. If somebody stopped playing, write “ret” after the score.")
        )
    if details.timed or details.forfeit or not scores or (started and max(scores[0]) >= format.target):
        return scores, None
    most = 3 if in_sets(format) else 4  # best of five sets, or of seven games
    for tally, games in (scores[0], scores[1:]), (scores[-1], scores[:-1]):
        decider = tally is scores[-1] and is_decider(scores, format)
        if sum(tally) and min(tally) >= 0 and not format.finishes(*tally) and not decider:
            if sorted(tally) == sorted(_wins(games)) or (not games and max(tally) <= most):
                return games, tally
            if max(tally) <= most:
                message = _(
                    "A match that ended {a}-{b} does not fit those games. Give all its games, or only the tally."
                )
                raise UserError(message.format(a=tally[0], b=tally[1]))
    return scores, None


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


def outcomes(line: TypedGame, usual: Format) -> list[Outcome]:
    """One outcome, or one for each side if the line leaves open who won."""
    details, claim = line.details, line.claim
    games, tally = games_and_tally(details, format_for(details.target, usual), started=any(line.starts))

    def outcome(a_won: bool, pairs: tuple[Pair, ...], ending: Ending) -> Outcome:
        return Outcome(a_won, Said(pairs, details.target, line.starts if details.started else None, ending))

    if details.forfeit:
        # The side that is ahead may be the one that retires, so no score is turned round.
        ahead = games and lead(games) > 0 and games[-1][0] >= games[-1][1]
        ending: Ending = "walkover" if details.forfeit is Kind.WALKOVER else "retired"
        winners = [True] if ahead and not claim else _winners(claim)
        return [outcome(won, (*games, (int(won), int(not won))), ending) for won in winners]
    if not games:
        if not tally and not claim:
            raise UserError(_("The score is missing."))
        ways = (
            _oriented(tallied(tally), claim) if tally else [((int(w), int(not w)),) for w in _winners(claim)]
        )
        return [outcome(lead(pairs) > 0, pairs, "unscored") for pairs in ways]
    if tally and not claim and tally[0] != tally[1]:
        claim = Claim(tally[0] > tally[1], firm=False)
    ending = "timed" if details.timed else "finished"
    return [outcome(lead(pairs) > 0, pairs, ending) for pairs in _oriented(games, claim)]


def _winners(claim: Claim | None) -> list[bool]:
    if claim and claim.a_won is not None:
        return [claim.a_won] if claim.firm else [claim.a_won, not claim.a_won]
    return [True, False]


def _oriented(games: tuple[Pair, ...], claim: Claim | None) -> list[tuple[Pair, ...]]:
    """The ways round that the score may be. It follows the sides, but after "lost to" people say the larger number first."""
    ahead = lead(games)
    if not claim or not ahead or claim.a_won == (ahead > 0):
        return [games]
    if claim.firm:
        return [mirrored(games)] if ahead > 0 else [mirrored(games), games]
    return [games, mirrored(games)]


def refuse_too_many(games: int) -> None:
    if games > limits.GAMES_A_REPORT:
        raise UserError(_("One report holds at most {limit} games.").format(limit=limits.GAMES_A_REPORT))
