"""The club's honours: who won each competition that is over."""

from dataclasses import dataclass
from datetime import date

from bot.club.competitions.finding import title
from bot.club.record import Record
from bot.club.request import moment


@dataclass(frozen=True)
class Honour:
    event: int
    name: str  # with its period, in boxes
    day: date  # of its last game
    winners: tuple[int, ...]
    place: int  # how many of the club's games count up to then, which says in which season it was


def honours(record: Record) -> list[Honour]:
    """The latest first. In boxes, the top box of each period counts."""
    found = []
    for id, competition in record.competitions.items():
        if champion := competition.champion:
            games = (played for match in competition.matches for played in match.games)
            unplayed = record.settings.day_of(moment(competition.touched)), 0
            day, number = max(((p.game.day, p.number) for p in games if p.game.day), default=unplayed)
            place = record.ledger.place_of(day, number + 1)
            found.append(Honour(id, title(competition.event), day, champion.players, place))
    return sorted(found, key=lambda honour: (honour.day, honour.event), reverse=True)
