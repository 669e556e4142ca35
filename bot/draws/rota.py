"""A few players on one court: everyone partners everyone before a partnership repeats.

Taking any new partnerships that offer leads to dead ends, where those left share a player or are not due
together. So a line-up is judged by how many games of new partnerships can follow it under strict turns.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from bot.draws.lineup import Lineup, splits
from bot.draws.turns import Peg, strict

MOST_PLAYERS = 7  # a night is too short for eight to get round
# An ordinary night needs up to about 200. Comings and goings can leave nothing but dead ends to try.
_MOST_TRIES = 1500

Pairs = frozenset[tuple[int, ...]]


def rota(pegs: Mapping[int, Peg], history: Sequence[Lineup], lineups: Sequence[Lineup]) -> Lineup:
    """The first of `lineups` that keeps partnerships new for longest."""
    tried = {tuple(sorted(side)) for game in history for side in (game.a, game.b)}
    untried = frozenset(combinations(sorted(pegs), 2)) - tried
    most = max(len(untried & {game.a, game.b}) for game in lineups)
    newest = [game for game in lineups if len(untried & {game.a, game.b}) == most]
    return _longest(pegs, untried, newest, iter(range(_MOST_TRIES)))[1]


def allowed(pegs: Mapping[int, Peg]) -> Iterator[Lineup]:
    """Every line-up that strict turns allow."""
    pool = strict(pegs, 4)
    for others in combinations(pool.players[pool.sure :], 4 - pool.sure):
        yield from splits(sorted((*pool.players[: pool.sure], *others)))


def _longest(
    pegs: Mapping[int, Peg], untried: Pairs, games: Sequence[Lineup], tries: Iterator[int]
) -> tuple[int, Lineup]:
    """The most games of new partnerships that can follow one of `games`, and the first to allow that."""
    best = 0, games[0]
    end = max(peg.since for peg in pegs.values()) + 1
    for game, _try in zip(games, tries, strict=False):
        left = untried - {game.a, game.b}
        if best[0] == len(left) // 2:
            break
        after = {
            p: Peg(peg.turns + 1, end, peg.run + 1) if p in game.players else Peg(peg.turns, peg.since)
            for p, peg in pegs.items()
        }
        new = [g for g in allowed(after) if g.a in left and g.b in left]
        run = 1 + _longest(after, left, new, tries)[0] if new else 0
        if run > best[0]:
            best = run, game
    return best
