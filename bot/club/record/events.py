"""An event as it stands. Which fixtures are finished, in play or owed a result follows from the games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from bot.club.record.ledger import Ledger
from bot.club.record.roster import Roster
from bot.club.request import MINUTE
from bot.games.game import Game
from bot.games.score import FORFEITS
from bot.storage.news import Events
from bot.storage.rows import Entry, Event, Fixture, Wish

# Owed: it has no result, though its court or one of its players has moved on.
State = Literal["queued", "playing", "owed", "finished", "called off"]

IDLE = 300 * MINUTE  # after which an event's courts have been left for the day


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


@dataclass(frozen=True, eq=False)
class Gathering:
    """An event with its entries, fixtures and their games. Players have today's ids."""

    event: Event
    entries: dict[int, Entry]  # by player
    fixtures: dict[int, Fixture]
    wishes: Sequence[Wish]
    games: dict[int, list[Played]]  # by fixture
    taken: frozenset[int] = frozenset()  # courts that another event is using

    def finished_at(self, fixture: Fixture) -> int | None:
        games = self.games.get(fixture.id, [])
        may_tie = self.event.kind in ("night", "americano")
        over = games and (may_tie or winning_side(games, fixture.best_of) is not None)
        return games[-1].change if over else fixture.closed

    @cached_property
    def drawn(self) -> list[Fixture]:
        """Those that have been on court, in that order."""
        found = (f for f in self.fixtures.values() if f.drawn and not f.called_off)
        return sorted(found, key=lambda fixture: (fixture.drawn, fixture.id))

    @cached_property
    def playing(self) -> list[Fixture]:
        """By court."""
        courts: set[int | None] = set()
        players: set[int] = set()
        found = []
        for fixture in reversed(self.drawn):
            if (
                not self.finished_at(fixture)
                and fixture.court not in courts
                and players.isdisjoint(fixture.players)
            ):
                found.append(fixture)
            courts.add(fixture.court)
            players.update(fixture.players)
        return sorted(found, key=lambda fixture: fixture.court or 0)

    def state(self, fixture: Fixture) -> State:
        if fixture.called_off:
            return "called off"
        if self.finished_at(fixture):
            return "finished"
        if not fixture.drawn:
            return "queued"
        return "playing" if fixture in self.playing else "owed"

    def having(self, *states: State) -> list[Fixture]:
        return [fixture for fixture in self.fixtures.values() if self.state(fixture) in states]

    @property
    def free_courts(self) -> list[int]:
        """A game on a court that has been given up plays to its end."""
        busy = {*self.taken, *(fixture.court for fixture in self.playing)}
        return [court for court in range(1, self.event.courts + 1) if court not in busy]

    def last_finished(self, player: int) -> Fixture | None:
        """Of a competition's, the latest to get a result: they need not have been on a court."""
        theirs = [f for f in self.fixtures.values() if f.id in self.games and player in f.players]
        if self.event.kind != "night":
            return max(theirs, key=lambda fixture: self.games[fixture.id][-1].change, default=None)
        return next((fixture for fixture in reversed(self.drawn) if fixture in theirs), None)


def sharing_courts(events: dict[int, Gathering]) -> dict[int, Gathering]:
    """Court numbers are the hall's. A night also leaves a competition its courts while that has matches waiting."""
    using = {
        id: gathering for id, gathering in events.items() if gathering.event.opened and gathering.event.courts
    }
    shared = dict(events)
    for id, gathering in using.items():
        others = [other for other in using.values() if other is not gathering]
        taken = {fixture.court or 0 for other in others for fixture in other.playing}
        if gathering.event.kind == "night":
            taken.update(court for other in others if other.having("queued") for court in other.free_courts)
        if taken:
            shared[id] = replace(gathering, taken=frozenset(taken))
    return shared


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


def gather(stored: Events, roster: Roster, games: Ledger) -> dict[int, Gathering]:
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
        # Of two entries that a merge has made one player's, the one who is in counts.
        entries = sorted(of(event, stored.entries), key=lambda entry: entry.status == "in")
        found[event.id] = Gathering(
            event=event,
            entries={roster.now(entry.player): entry_today(entry, roster) for entry in entries},
            fixtures={fixture.id: fixture for fixture in of(event, fixtures.values())},
            wishes=[
                replace(w, one=roster.now(w.one), other=roster.now(w.other)) for w in of(event, stored.wishes)
            ],
            games={f.id: played[f.id] for f in of(event, fixtures.values()) if f.id in played},
        )
    return found
