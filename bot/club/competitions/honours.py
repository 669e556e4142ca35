"""The club's honours: who won each competition that is over."""

from dataclasses import dataclass
from datetime import date

from bot.club.competitions.finding import title
from bot.club.record import Record


@dataclass(frozen=True)
class Honour:
    event: int
    name: str  # with its period, in boxes
    day: date  # of its last game
    winners: tuple[int, ...]


def honours(record: Record) -> list[Honour]:
    """The latest first. In boxes, the top box of each period counts."""
    found = []
    for id, competition in record.competitions.items():
        if champion := competition.champion:
            days = [
                played.game.day for match in competition.matches for played in match.games if played.game.day
            ]
            if days:
                found.append(Honour(id, title(competition.event), max(days), champion.players))
    return sorted(found, key=lambda honour: (honour.day, honour.event), reverse=True)
