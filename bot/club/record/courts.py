"""Who has which court. The numbers are the hall's, so a night and competitions share them, and their players."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from math import inf

from bot.club.record.events import EventState
from bot.club.request import MINUTE
from bot.draws.groups import next_on
from bot.storage.rows import Fixture

IDLE = 300 * MINUTE  # after which an event's courts have been left for the day
_QUIET = 20 * MINUTE  # after which the clock alone calls nobody on: they may have gone home


def shared(events: Mapping[int, EventState]) -> dict[int, EventState]:
    """The events, each knowing which of its games are owed a result, and what the others hold."""
    left = _left_behind(events.values())
    events = {
        id: each if left.keys().isdisjoint(each.fixtures) else replace(each, moved_on=left)
        for id, each in events.items()
    }
    using = [each for each in events.values() if each.has_courts]
    for event in using if len(using) > 1 else ():
        others = [other for other in using if other is not event]
        taken = {fixture.court for other in others for fixture in other.playing if fixture.court}
        taken.update(*(other.event.closed_courts for other in others))
        away = _players(fixture for other in others for fixture in (*other.playing, *_awaited(other)))
        if event.event.kind == "night":  # it leaves a competition its courts while matches wait
            taken.update(*(other.event.court_numbers for other in others if other.having("queued")))
            away |= _players(match for match, _court in next_matches(events))
            away |= _up_next(event, others, away, len({*event.open_courts} - taken))
        events[event.event.id] = replace(event, taken=frozenset(taken), away=away)
    return events


def _left_behind(events: Iterable[EventState]) -> frozendict[int, int]:
    """The fixtures whose court, or one of whose players, began a later game before their result, and when."""
    drawn = [(fixture, event) for event in events for fixture in event.drawn]
    courts: dict[int | None, int] = {}
    players: dict[int, int] = {}
    found = {}
    for fixture, event in sorted(drawn, key=lambda each: (each[0].drawn_at, each[0].id), reverse=True):
        later = min(filter(None, (courts.get(fixture.court), *map(players.get, fixture.players))), default=0)
        if later and later < (event.finished_at(fixture) or inf):
            found[fixture.id] = later
        courts[fixture.court] = fixture.drawn_at or 0
        players |= dict.fromkeys(fixture.players, fixture.drawn_at or 0)
    return frozendict(found)


def _awaited(event: EventState) -> list[Fixture]:
    """The next matches, as many as the event has courts standing empty."""
    return event.having("queued")[: max(len(event.open_courts) - len(event.playing), 0)]


def _up_next(
    night: EventState, others: Iterable[EventState], away: frozenset[int], courts: int
) -> frozenset[int]:
    """The players of each competition court's next match, if the night can fill its courts without them.

    A game that they began now would outlast the match in play, and leave that court empty.
    """
    wanted = _players(match for other in others for match in other.having("queued")[: len(other.open_courts)])
    present = {player for player, entry in night.entries.items() if entry.status == "in"}
    return wanted if len(present - away - wanted) >= 4 * courts else frozenset()


def waited_for(events: Mapping[int, EventState], event: EventState) -> list[int]:
    """The players of the matches that its empty courts are for, who are still in another game."""
    busy = _players(fixture for each in events.values() for fixture in each.playing)
    return sorted(_players(_awaited(event)) & busy)


def _players(fixtures: Iterable[Fixture]) -> frozenset[int]:
    return frozenset(player for fixture in fixtures for player in fixture.players)


def free(event: EventState) -> list[int]:
    """Its courts that no game is on. A game on a court that has been given up plays to its end."""
    busy = {*event.taken, *(fixture.court for fixture in event.playing)}
    return [court for court in event.open_courts if court not in busy]


def to_fill(night: EventState) -> list[int]:
    """The free courts that are not kept for a chosen game."""
    kept = {fixture.court for fixture in night.chosen}
    return [court for court in free(night) if court not in kept]


def can_start(night: EventState, court: int | None, players: Iterable[int]) -> bool:
    """Whether that court and those players are free, in every event."""
    return court in free(night) and not engaged(night, players)


def engaged(night: EventState, players: Iterable[int]) -> list[int]:
    """Those of the players who are on a court, or whom another event is waiting for."""
    return [player for player in players if player in night.away | _players(night.playing)]


def reserved(night: EventState) -> frozenset[int]:
    """The players whom a draw must leave out, because another event or a chosen game has them."""
    return night.away | _players(night.chosen)


def next_matches(events: Mapping[int, EventState]) -> Iterator[tuple[Fixture, int]]:
    """Competitions' matches that can go on, with their courts. One that they share goes to whichever has fewest in play."""
    playing = [fixture for event in events.values() for fixture in event.playing]
    waiting = {id: e.having("queued") for id, e in events.items() if e.event.kind != "night" and e.has_courts}
    numbers = {court for id in waiting for court in events[id].event.court_numbers}
    numbers -= {*event.event.closed_courts for event in events.values()}
    for court in sorted(numbers - {fixture.court for fixture in playing}):
        busy, in_play = _players(playing), Counter(fixture.event for fixture in playing)
        for id in sorted(waiting, key=in_play.__getitem__):
            ready = next_on((fixture.players for fixture in waiting[id]), busy)
            if ready is not None and court in events[id].event.court_numbers:
                playing.append(waiting[id].pop(ready))
                yield playing[-1], court
                break


def is_deserted(events: Mapping[int, EventState], now: int) -> bool:
    """Whether nothing has happened on any court for a while."""
    return all(now - event.touched_at > _QUIET for event in events.values() if event.has_courts)
