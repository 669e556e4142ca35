"""Who holds each seed of a draw. A seed outlives its players: a substitute takes it over with its results."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from bot.storage.rows import Entry, Event


@dataclass(frozen=True)
class Team:
    seed: int
    players: tuple[int, ...]
    ever: frozenset[int]  # also those who were replaced
    points: float  # at the draw, as a share of a game
    gone: bool
    gone_at: int
    struck: bool  # it left with matches to play, so its results have left the table


def team_size(event: Event) -> int:
    return 1 if event.singles or event.kind == "americano" else 2


def as_entries(event: Event, sides: Sequence[tuple[int, ...]]) -> list[tuple[int, ...]]:
    """Where nobody has a fixed partner, a pair is two entries."""
    return list(sides) if team_size(event) == 2 else [(player,) for side in sides for player in side]


def with_partners(side: tuple[int, ...]) -> list[tuple[int, int | None]]:
    return [(side[0], side[1]), (side[1], side[0])] if side[1:] else [(side[0], None)]


def teams_of(entries: Sequence[Entry]) -> dict[int, Team]:
    """By seed, in order."""
    seeded = defaultdict(list)
    for entry in entries:
        if entry.seed:
            seeded[entry.seed].append(entry)
    teams = {}
    for seed, rows in sorted(seeded.items()):
        now = [entry for entry in rows if entry.status != "replaced"]
        teams[seed] = Team(
            seed=seed,
            players=tuple(entry.player for entry in now),
            ever=frozenset(entry.player for entry in rows),
            points=sum(entry.points for entry in now),
            gone=any(entry.status != "in" for entry in now),
            gone_at=max((entry.gone_at or 0 for entry in now), default=0),
            struck=any(entry.status == "struck" for entry in now),
        )
    return teams


def sides_entered(entries: Sequence[Entry]) -> list[tuple[int, ...]]:
    """Pairs and those without a partner, as they entered."""
    partners = {entry.player: entry.partner for entry in entries if entry.status == "in"}
    found: dict[frozenset[int], tuple[int, ...]] = {}
    for player, partner in partners.items():
        side = (
            (player, partner)
            if partner and partner != player and partners.get(partner) == player
            else (player,)
        )
        found.setdefault(frozenset(side), side)
    return list(found.values())
