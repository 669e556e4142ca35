"""Partners for those who entered alone: once and for all, or anew for each game of an americano."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.draws import rota
from bot.draws.hall import Hall, Peg, fill
from bot.draws.lineup import Lineup, Profiles
from bot.draws.wishes import Wishes


def even_pairs(
    players: Sequence[int], points: Mapping[int, float], others: Sequence[int] | None = None
) -> list[tuple[int, int]]:
    """The strongest with the weakest, and so on: no pairing has totals that are closer together.

    With `others`, each pair has one from either list.
    """
    ranked = sorted(players, key=lambda player: -points[player])
    if others is None:
        ranked, others = ranked[: len(ranked) // 2], ranked[len(ranked) // 2 :]
    return list(zip(ranked, sorted(others, key=points.__getitem__), strict=True))


def usual_games(players: int) -> int:
    """An evening's worth, that comes out the same for everyone."""
    most = min(players - 1, 8 if players <= 16 else 6 if players <= 48 else 4)
    return next(games for games in range(most, 0, -1) if games * players % 4 == 0)


def americano(
    players: Sequence[int], games: int, drawn: Sequence[Lineup], profiles: Profiles, wishes: Wishes, seed: int
) -> list[Lineup]:
    """What must follow `drawn` for everyone to have so many games. Up to three fill in for the last of them."""
    history = list(drawn)
    while len(players) >= 4:
        turns = Counter(player for game in history for player in game.players)
        short = sum(turns[player] < games for player in players)
        if not short:
            break
        # Counting every earlier game as rejected puts a new partner before an even game.
        pegs, rounds = {p: Peg(turns[p], 0) for p in players}, len(players) > rota.MOST_PLAYERS
        hall = Hall(pegs, history, (), 0, rounds, wishes, rejected=history, seed=seed)
        history += fill(hall, max(short // 4, 1), profiles, asked=True).lineups
    return history[len(drawn) :]
