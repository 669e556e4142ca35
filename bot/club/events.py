"""An event as it stands. Which fixtures are finished, in play or owed a result follows from the games."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal, TypeVar

import numpy as np

from bot.club.ledger import Ledger
from bot.club.roster.roster import Roster
from bot.games.game import Game
from bot.games.score import FORFEITS
from bot.storage.news import Events
from bot.storage.rows import Entry, Event, Fixture, Wish

# Owed: it has no result, though its court or one of its players has moved on.
State = Literal["queued", "playing", "owed", "finished", "called off"]
Part = TypeVar("Part", Entry, Fixture, Wish)


@dataclass(frozen=True)
class Played:
    """A game of a fixture, with the fixture's side A first."""

    number: int
    change: int
    game: Game[int]


@dataclass(frozen=True, eq=False)
class Gathering:
    """An event with its entries, fixtures and their games. Players have today's ids."""

    event: Event
    entries: dict[int, Entry]  # by player
    fixtures: dict[int, Fixture]
    wishes: Sequence[Wish]
    games: dict[int, list[Played]]  # by fixture

    def winners(self, fixture: Fixture) -> tuple[int, ...] | None:
        """The side that has won the match, once one has."""
        wins = [0, 0]
        for played in self.games.get(fixture.id, ()):
            score = played.game.score
            if score.a != score.b:
                side = score.a < score.b
                wins[side] += 1
                if score.ending in FORFEITS or 2 * wins[side] > fixture.best_of:
                    return fixture.b if side else fixture.a
        return None

    def finished_at(self, fixture: Fixture) -> int | None:
        games = self.games.get(fixture.id, [])
        over = games and (fixture.best_of == 1 or self.winners(fixture))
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
        busy = {fixture.court for fixture in self.playing}
        return [court for court in range(1, self.event.courts + 1) if court not in busy]

    def last_finished(self, player: int) -> Fixture | None:
        return next((f for f in reversed(self.drawn) if player in f.players and f.id in self.games), None)


def with_todays_ids(fixture: Fixture, roster: Roster) -> Fixture:
    if roster.merges.keys().isdisjoint(fixture.players):
        return fixture
    return replace(fixture, a=tuple(map(roster.now, fixture.a)), b=tuple(map(roster.now, fixture.b)))


def gather(stored: Events, roster: Roster, games: Ledger) -> dict[int, Gathering]:
    """By event. `games` are all the live ones."""
    fixtures = {fixture.id: with_todays_ids(fixture, roster) for fixture in stored.fixtures}
    played = defaultdict(list)
    theirs = games[np.isin(games.fixtures, list(fixtures))] if fixtures else games[:0]
    for (number, game), id, change in zip(
        theirs, theirs.fixtures.tolist(), theirs.changes.tolist(), strict=True
    ):
        if game.b[0] in fixtures[id].a and game.a[0] not in fixtures[id].a:
            game = Game(game.b, game.a, game.score.mirrored(), game.day)
        played[id].append(Played(number, change, game))

    def of(event: Event, parts: Iterable[Part]) -> list[Part]:
        return [part for part in parts if part.event == event.id]

    found = {}
    for event in stored.events:
        # Of two entries that a merge has made one player's, the one who is in counts.
        entries = sorted(of(event, stored.entries), key=lambda entry: entry.status == "in")
        found[event.id] = Gathering(
            event=event,
            entries={
                roster.now(e.player): replace(
                    e, player=roster.now(e.player), partner=e.partner and roster.now(e.partner)
                )
                for e in entries
            },
            fixtures={fixture.id: fixture for fixture in of(event, fixtures.values())},
            wishes=[
                replace(w, one=roster.now(w.one), other=roster.now(w.other)) for w in of(event, stored.wishes)
            ],
            games={f.id: played[f.id] for f in of(event, fixtures.values()) if f.id in played},
        )
    return found
