"""Draws outside a club night. Players are indices into `points`."""

from collections.abc import Sequence
from random import Random

from bot import limits
from bot.draws.hall import Hall, Peg, fill
from bot.draws.lineup import Lineup, Profiles, splits
from bot.errors import UserError
from bot.i18n import _


def plan(
    points: Sequence[float], courts: int, rounds: int, *, groups: Sequence[int] = (), seed: int = 0
) -> list[list[Lineup]]:
    """A whole evening: for each round, the line-ups from court 1 on."""
    if not 1 <= courts <= limits.COURTS:
        raise UserError(_("A club night has from 1 to {most} courts.").format(most=limits.COURTS))
    if not 1 <= rounds <= limits.ROUNDS:
        raise UserError(_("A plan has from 1 to {most} rounds.").format(most=limits.ROUNDS))
    if not 4 <= len(points) <= limits.NIGHT_PLAYERS:
        message = _("A draw needs from 4 to {most} players, not {count}.")
        raise UserError(message.format(most=limits.NIGHT_PLAYERS, count=len(points)))
    # Written so that it refuses NaN too.
    if not all(abs(value) < 1e9 for value in points):
        raise UserError(_("A rating must be a number of points."))
    # Numbered by points, so that the order of the list makes no difference.
    order = sorted(range(len(points)), key=points.__getitem__)
    profiles = Profiles(
        points={i: points[p] for i, p in enumerate(order)},
        groups={i: groups[p] for i, p in enumerate(order)} if len(groups) else {},
    )
    # The first in the queue always plays, and that should not always be the weakest.
    pegs = dict.fromkeys(Random(seed).sample(range(len(points)), len(points)), Peg(0, 0))
    history: list[Lineup] = []
    schedule = []
    for now in range(rounds):
        hall = Hall(pegs, history, (), now, rounds=True, seed=seed)
        games = fill(hall, courts, profiles, asked=True).lineups
        history += games
        pegs |= {p: Peg(pegs[p].turns + 1, now + 1) for game in games for p in game.players}
        schedule.append([Lineup(*(tuple(order[p] for p in side) for side in (m.a, m.b))) for m in games])
    return schedule


def three_lineups(four: Sequence[int], profiles: Profiles) -> list[Lineup]:
    """Every way to split four players, by id, fairest first."""
    return sorted(splits(four), key=lambda lineup: abs(profiles.margin(lineup)))
