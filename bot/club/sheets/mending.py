"""A row's correction, applied to a game that may have been edited here too. Only what the row changed changes."""

from dataclasses import replace

from bot.games.game import Game, check_sides
from bot.games.score import Score


def mend(game: Game[int], before: Game[int], after: Game[int]) -> Game[int]:
    """The game, changed as `before` was into `after`. Raises UserError if that makes no game."""
    before = _facing(before, game)
    after = _facing(after, before)
    a, b = _side(game.a, before.a, after.a), _side(game.b, before.b, after.b)
    check_sides(a, b)
    day = game.day if before.day == after.day else after.day
    return Game(a, b, _score(game.score, before.score, after.score), day)


def _facing(game: Game[int], other: Game[int]) -> Game[int]:
    """The game with its sides in the other's order."""
    straight = len({*game.a} & {*other.a}) + len({*game.b} & {*other.b})
    crossed = len({*game.a} & {*other.b}) + len({*game.b} & {*other.a})
    if (straight, winner(game.score) == winner(other.score)) >= (crossed, True):
        return game
    return Game(game.b, game.a, game.score.mirrored(), game.day)


def winner(score: Score) -> int:
    """1 for side A, -1 for side B, 0 for a tie."""
    return (score.a > score.b) - (score.a < score.b)


def _side(side: tuple[int, ...], before: tuple[int, ...], after: tuple[int, ...]) -> tuple[int, ...]:
    if {*before} == {*after}:
        return side
    stay = [player for player in side if player in after or player not in before]
    both = (*stay, *(player for player in after if player not in before and player not in stay))
    return both if len(both) == len(after) and {*side} != {*before} else after


def _score(score: Score, before: Score, after: Score) -> Score:
    started = score if (before.start_a, before.start_b) == (after.start_a, after.start_b) else after
    if (before.a, before.b) == (after.a, after.b):
        return replace(score, start_a=started.start_a, start_b=started.start_b)
    a, b = after.a, after.b
    if winner(before) == winner(after) == -winner(score):  # the winner was put right here
        a, b = b, a
    if before.format == after.format and score.format != before.format and score.format.finishes(a, b):
        return Score(a, b, score.format, started.start_a, started.start_b)
    return replace(after, a=a, b=b, start_a=started.start_a, start_b=started.start_b)
