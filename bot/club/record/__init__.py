"""A club as it stands at one revision. Nothing here ever changes, so threads can share it."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from bot.club.record import courts
from bot.club.record.competition import Competition, competition_of
from bot.club.record.events import EventState, gather
from bot.club.record.ledger import Ledger
from bot.club.record.roster import Roster, merges
from bot.club.record.settings import STORED, Settings
from bot.games.player import Player
from bot.games.score import WINNER_ONLY, Format
from bot.ratings.explanation import on_scale_of
from bot.ratings.fit import Fit, Forecast
from bot.ratings.log import NOBODY, Floats, Ints, Log
from bot.ratings.methods import METHODS
from bot.storage.clubs import ClubRow
from bot.storage.news import Events, News
from bot.storage.rows import Season


def as_shown(points: Floats | float, decimals: int = 1) -> Floats:
    """Points as the table shows them. Rounding twice keeps a solver's last digit from parting equal records."""
    return np.asarray(np.rint(np.rint(points * 1e8) / 10 ** (8 - decimals)) / 10**decimals + 0.0)


@dataclass(frozen=True, eq=False)
class Record:
    club: ClubRow
    last_ids: Mapping[str, int]  # by table
    settings: Settings
    seasons: Sequence[Season]  # in order
    roster: Roster
    as_stored: Ledger  # every live game, under the ids that it was reported with
    games: Ledger  # the same under today's ids
    ledger: Ledger  # those that count
    played: Ints  # how many of those, by player id
    stored_events: Events  # the nights
    stored_competitions: Mapping[int, Events]
    competitions: Mapping[int, Competition]  # by event, oldest first, over or not

    @classmethod
    def after(cls, old: Record | None, news: News) -> Record:
        """`old` with what has changed since. Whatever has not changed stays the same object."""
        stored = old.as_stored if old else Ledger.empty()
        stored = stored.updated(news.games) if news.games else stored
        players = list(old.roster.stored.values()) if old and news.players is None else news.players or []
        merged, size = merges(players), news.last_ids["players"] + 1
        if old and stored is old.as_stored and merged == old.roster.merges:
            games, ledger = old.games, old.ledger
        else:
            games = stored.renamed(merged)
            counts = games.counts
            ledger = games if counts.all() else games[counts]
        played = ledger.games_each(size)
        with_games = frozenset(np.flatnonzero(played if ledger is games else games.games_each(size)).tolist())
        same_roster = old and news.players is None and old.roster.with_games == with_games
        seasons = old.seasons if old and news.seasons is None else news.seasons or ()
        roster = old.roster if old and same_roster else Roster(players, with_games)
        rows = {**(old.stored_competitions if old else {}), **news.competitions}
        rows = {id: rows[id] for id in sorted(rows) if rows[id].events}
        kept = _unchanged(old, news, stored) if old and merged == old.roster.merges else {}
        wanted = [row.id for id in rows.keys() - kept.keys() for row in rows[id].fixtures]
        matches = games[np.isin(games.fixtures, wanted)] if wanted else games[:0]
        return cls(
            club=news.club,
            last_ids=news.last_ids,
            settings=old.settings
            if old and news.settings is None
            else STORED.validate_json(news.settings or "{}"),
            seasons=sorted(seasons, key=lambda season: (season.day, season.number)),
            roster=roster,
            as_stored=stored,
            games=games,
            ledger=ledger,
            played=played,
            stored_events=news.events or (old.stored_events if old else Events()),
            stored_competitions=rows,
            competitions={id: kept.get(id) or competition_of(rows[id], roster, matches) for id in rows},
        )

    @cached_property
    def events(self) -> dict[int, EventState]:
        """The nights and the competitions that are not over."""
        going = {id: each.state for id, each in self.competitions.items() if not each.over}
        return courts.shared(gather(self.stored_events, self.roster, self.games) | going)

    def holding(self, fixture: int | None) -> EventState | None:
        """The event with that fixture, which may be a competition that is over."""
        everything = *self.events.values(), *(each.state for each in self.competitions.values())
        return next((event_state for event_state in everything if fixture in event_state.fixtures), None)

    @property
    def tonight(self) -> EventState | None:
        return next((g for g in self.events.values() if g.event.kind == "night" and g.event.opened_at), None)

    def player(self, id: int) -> Player:
        return self.roster.get(id)

    def name(self, player: int) -> str:
        return self.roster.get(player).name

    def short(self, player: int) -> str:
        """The shortest name that is unique in the club."""
        return self.roster.short.get(self.roster.now(player)) or self.name(player)

    def pair(self, players: Sequence[int]) -> str:
        """A side where space is tight."""
        return " & ".join(map(self.short, players))

    @property
    def length(self) -> int:
        return self.settings.format.target

    @cached_property
    def rated_ids(self) -> Ints:
        """The player at each index of the log: 0 for a stranger, then those with games or a level."""
        levelled = [player.id for player in self.roster.known.values() if player.level]
        return np.union1d(np.flatnonzero(self.played), [0, *levelled]).astype(np.int64)

    @cached_property
    def index(self) -> Ints:
        """Each player's index in the log, by id. Its cost follows those who play, not every name ever typed."""
        index = np.zeros(len(self.played), np.int64)
        index[self.rated_ids] = np.arange(len(self.rated_ids))
        return index

    @cached_property
    def log(self) -> Log:
        ledger, players = self.ledger, self.roster.by_id
        return Log(
            sides=np.append(self.index, NOBODY).take(ledger.seats),
            margins=ledger.each(lambda score: score.lead * self.length),
            targets=ledger.each(lambda score: score.format.target, np.int64),
            days=ledger.days.astype(np.int64),
            length=self.length,
            levels=np.array(
                [players[id].level * self.length if id else 0.0 for id in self.rated_ids.tolist()]
            ),
            scored=ledger.each(lambda score: score.ending not in WINNER_ONLY, np.bool_),
            outcomes=ledger.outcomes.astype(np.float64),
            guests=np.array([id > 0 and players[id].status == "guest" for id in self.rated_ids.tolist()]),
        )

    def fit(self, log: Log) -> Fit:
        """Rates those games by the club's own method."""
        fit = METHODS[self.settings.method].fit
        assert fit
        return fit(log)


def _unchanged(old: Record, news: News, stored: Ledger) -> dict[int, Competition]:
    """The competitions that need not be worked out again."""
    fixtures: set[int] = set()
    if news.games and old.competitions:
        numbers = json.loads(news.games["id"])
        for games in old.as_stored, stored:
            fixtures.update(games.fixtures[np.isin(games.numbers, numbers)].tolist())
    return {
        id: each
        for id, each in old.competitions.items()
        if id not in news.competitions and fixtures.isdisjoint(row.id for row in each.rows)
    }


@dataclass(frozen=True, eq=False)
class Rated:
    """A record with the ratings that follow from it. Players are ids here, and indices in `fit`."""

    record: Record
    fit: Fit

    def index(self, player: int) -> int:
        """0 for whoever this fit has not heard of."""
        player, index = self.record.roster.now(player), self.record.index
        return int(index[player]) if player < len(index) else 0

    def points(self, player: int) -> float:
        return float(self.fit.points[self.index(player)])

    def earlier(self, log: Log) -> Fit:
        """Rates some of the games on today's scale, so that no review passes for a gain."""
        return on_scale_of(self.fit, self.record.fit(log), log)

    def points_in(self, a: Sequence[int], b: Sequence[int]) -> list[float]:
        """Each player's points in a game. A stranger's are guessed from the company they keep."""
        return list(map(float, as_shown(self.fit.points_in([self.index(player) for player in (*a, *b)]))))

    def forecast(self, a: Sequence[int], b: Sequence[int]) -> Forecast:
        """The forecast of a game. Its margin comes from the points as shown, so that anyone can check it."""
        forecast = self.fit.forecast([self.index(p) for p in a], [self.index(p) for p in b])
        points, factor = self.points_in(a, b), self.fit.singles_factor if len(a) == 1 else 1
        return replace(forecast, margin=round(sum(points[: len(a)]) - sum(points[len(a) :]), 1) * factor)

    def margin(self, a: Sequence[int], b: Sequence[int], format: Format) -> float:
        """Side A's, in a game of that length."""
        return self.forecast(a, b).margin * format.target / self.record.length

    def provisional(self, player: int) -> bool:
        record = self.record
        return bool(record.played[record.rated_ids[self.index(player)]] < max(record.settings.minimum, 1))
