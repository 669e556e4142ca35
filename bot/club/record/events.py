"""An event as it stands. Which fixtures are finished, in play or owed a result follows from the games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from bot.club.record.ledger import Ledger
from bot.club.record.roster import Roster
from bot.games.game import Game
from bot.games.score import FORFEITS
from bot.storage.news import Events
from bot.storage.rows import Entry, Event, Fixture, Wish

# Owed: it has no result, though its court or one of its players has moved on.
State = Literal["queued", "playing", "owed", "finished", "called off"]


@dataclass(frozen=True)
class Played:
    """A game of a fixture, with the fixture's side A first."""

    number: int
    change: int
    game: Game[int]
    waits: bool = False  # for an opponent's confirmation

    def turned(self) -> Played:
        game = self.game
        return replace(self, game=Game(game.b, game.a, game.score.mirrored(), game.day))


def games_won(games: Iterable[Played]) -> tuple[int, int]:
    """By each side, on court."""
    scores = [played.game.score for played in games if played.game.score.ending not in FORFEITS]
    return sum(score.a > score.b for score in scores), sum(score.a < score.b for score in scores)


def winning_side(games: Sequence[Played], best_of: int) -> int | None:
    """0 for A and 1 for B. Sides who play more games than they had to are taken at their word."""
    for played in games:
        if played.game.score.ending in FORFEITS:
            return int(played.game.score.a < played.game.score.b)
    a, b = games_won(games)
    return int(a < b) if a != b and 2 * max(a, b) > best_of else None


def is_decided_early(games: Sequence[Played], best_of: int) -> bool:
    """Whether a match has a game, by their numbers, after the one that decided it."""
    games = sorted(games, key=lambda played: played.number)
    return any(winning_side(games[:count], best_of) is not None for count in range(1, len(games)))


@dataclass(frozen=True, eq=False)
class EventState:
    """An event with its entries, fixtures and their games. Players have today's ids."""

    event: Event
    entries: dict[int, Entry]  # by player
    fixtures: dict[int, Fixture]
    wishes: Sequence[Wish]
    games: dict[int, list[Played]]  # by fixture
    # `courts.shared` fills these in.
    moved_on: frozendict[int, int] = frozendict()  # when play left each fixture behind that had no result yet
    taken: frozenset[int] = frozenset()  # courts that another event is using
    away: frozenset[int] = frozenset()  # players whom another event has on court, or is waiting for

    @property
    def has_courts(self) -> bool:
        return bool(self.event.opened_at and self.event.courts)

    @property
    def open_courts(self) -> list[int]:
        return [court for court in self.event.court_numbers if court not in self.event.closed_courts]

    @cached_property
    def named(self) -> Fixture | None:
        """A night's next game, which takes the first free court."""
        waiting = self.having("queued") if self.event.kind == "night" else ()
        return next((fixture for fixture in waiting if not fixture.court), None)

    @cached_property
    def chosen(self) -> list[Fixture]:
        """The games that wait for a particular court."""
        return [fixture for fixture in self.having("queued") if fixture.court]

    @property
    def under_way(self) -> bool:
        """Whether a night has had a draw or a result. Until then early arrivals are not drawn among themselves."""
        return any(not fixture.chosen or self.finished_at(fixture) for fixture in self.drawn)

    @cached_property
    def touched_at(self) -> int:
        """When somebody last came or went, or a game began or ended."""
        people = (moment for entry in self.entries.values() for moment in (entry.since, entry.gone_at))
        games = (self.finished_at(fixture) or fixture.drawn_at for fixture in self.fixtures.values())
        return max(filter(None, (self.event.opened_at, *people, *games)), default=0)

    def finished_at(self, fixture: Fixture) -> int | None:
        games = self.games.get(fixture.id, [])
        may_tie = self.event.kind in ("night", "americano")
        over = games and (may_tie or winning_side(games, fixture.best_of) is not None)
        return games[-1].change if over else fixture.closed_at

    def off_at(self, fixture: Fixture) -> int | None:
        """When its players came off: at its result, or just before play moved on without one."""
        return self.moved_on[fixture.id] - 1 if fixture.id in self.moved_on else self.finished_at(fixture)

    @cached_property
    def drawn(self) -> list[Fixture]:
        """Those that have been on court, in that order."""
        found = (f for f in self.fixtures.values() if f.drawn_at and not f.called_off_at)
        return sorted(found, key=lambda fixture: (fixture.drawn_at, fixture.id))

    @cached_property
    def playing(self) -> list[Fixture]:
        """The games in play, by court."""
        return sorted(self.having("playing"), key=lambda fixture: fixture.court or 0)

    def state(self, fixture: Fixture) -> State:
        if fixture.called_off_at:
            return "called off"
        if self.finished_at(fixture):
            return "finished"
        if not fixture.drawn_at:
            return "queued"
        return "owed" if fixture.id in self.moved_on else "playing"

    def is_over(self, fixture: Fixture) -> bool:
        return self.state(fixture) in ("finished", "called off")

    def having(self, *states: State) -> list[Fixture]:
        return [fixture for fixture in self.fixtures.values() if self.state(fixture) in states]

    def last_finished(self, player: int) -> Fixture | None:
        """Of a competition's, the latest to get a result: they need not have been on a court."""
        theirs = [f for f in self.fixtures.values() if f.id in self.games and player in f.players]
        if self.event.kind != "night":
            return max(theirs, key=lambda fixture: self.games[fixture.id][-1].change, default=None)
        return next((fixture for fixture in reversed(self.drawn) if fixture in theirs), None)


def with_todays_ids(fixture: Fixture, roster: Roster) -> Fixture:
    if roster.merges.keys().isdisjoint(fixture.players):
        return fixture
    return replace(fixture, a=tuple(map(roster.now, fixture.a)), b=tuple(map(roster.now, fixture.b)))


def entry_today(entry: Entry, roster: Roster) -> Entry:
    if entry.player not in roster.merges and entry.partner not in roster.merges:
        return entry
    return replace(
        entry, player=roster.now(entry.player), partner=entry.partner and roster.now(entry.partner)
    )


def games_by_fixture(fixtures: Sequence[Fixture], games: Ledger) -> dict[int, list[Played]]:
    """With their sides as they were reported. `games` are all the live ones."""
    played = defaultdict(list)
    theirs = games[np.isin(games.fixtures, [fixture.id for fixture in fixtures])] if fixtures else games[:0]
    columns = theirs.fixtures.tolist(), theirs.changes.tolist(), theirs.waits.tolist()
    for (number, game), id, change, waits in zip(theirs, *columns, strict=True):
        played[id].append(Played(number, change, game, waits))
    return dict(played)


def gather(stored: Events, roster: Roster, games: Ledger) -> dict[int, EventState]:
    """The nights, by event."""
    fixtures = {fixture.id: with_todays_ids(fixture, roster) for fixture in stored.fixtures}
    played = games_by_fixture(stored.fixtures, games)
    for id, theirs in played.items():
        a = fixtures[id].a
        played[id] = [p.turned() if p.game.b[0] in a and p.game.a[0] not in a else p for p in theirs]

    def of[Part: (Entry, Fixture, Wish)](event: Event, parts: Iterable[Part]) -> list[Part]:
        return [part for part in parts if part.event == event.id]

    found = {}
    for event in stored.events:
        # Of two entries that a merge has made one player's, the later word counts. A forgotten player has no place.
        entries = [e for e in of(event, stored.entries) if roster.get(e.player).status != "forgotten"]
        entries.sort(key=lambda entry: max(entry.since, entry.gone_at or 0))
        found[event.id] = EventState(
            event=event,
            entries={roster.now(entry.player): entry_today(entry, roster) for entry in entries},
            fixtures={fixture.id: fixture for fixture in of(event, fixtures.values())},
            wishes=[
                replace(w, one=roster.now(w.one), other=roster.now(w.other)) for w in of(event, stored.wishes)
            ],
            games={f.id: played[f.id] for f in of(event, fixtures.values()) if f.id in played},
        )
    return found
