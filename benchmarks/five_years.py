"""A club of five years as version 0.2.0 stored it: nights, competitions, games and their journal."""

import json
import sqlite3
from collections import Counter
from contextlib import closing
from datetime import UTC, date, datetime, time, timedelta
from itertools import batched, combinations, count

from bot.club.request import MINUTE, stamp
from bot.draws import bracket
from bot.ratings.simulation import simulate
from bot.storage import games, schema

GAMES_A_NIGHT = 31
FORMAT = json.dumps({"target": 21, "setting": True, "cap": 30})
OPTIONS = {"closing": 0, "rounds": 0, "handicaps": 0, "style": "any", "channel": 1}


class History:
    def __init__(self, db):
        self.db, self.ids, self.now = db, Counter(), 0

    def change(self, kind, event=None):
        self.now += MINUTE // 10
        row = self.now, kind, self.now, None if kind == "follow" else 7, event
        self.db.execute(
            "INSERT INTO changes (club, id, kind, at, member, event) VALUES (1, ?, ?, ?, ?, ?)", row
        )

    def add(self, table, **cells):
        self.ids[table] += 1
        cells = {"club": 1, "id": self.ids[table], "live": 1, **cells}
        sql = f"INSERT INTO {table} ({', '.join(cells)}) VALUES ({', '.join('?' * len(cells))})"
        self.db.execute(sql, [*cells.values()])
        self.db.execute("INSERT INTO steps VALUES (1, ?, ?, 'live', ?, 0, 1)", (self.now, table, cells["id"]))
        return cells["id"]

    def entry(self, event, player, seed=None):
        self.change("in", event)
        self.add(
            "entries", event=event, player=player, status="in", since=self.now, credit=0, own=0, seed=seed
        )

    def fixture(self, event, a=(), b=(), **cells):
        sides = {"a": json.dumps(a), "b": json.dumps(b)}
        return self.add(
            "fixtures", event=event, format=FORMAT, start_a=0, start_b=0, best_of=1, **sides, **cells
        )

    def game(self, game, fixture):
        self.change("report")
        cells = dict(zip(games.PLAY, games.cells_of(game, 0), strict=True))
        cells = {name: cell for name, cell in cells.items() if cell is not None}  # later columns are empty
        self.add("games", waits=0, change=self.now, line=0, fixture=fixture, **cells)

    def night(self, played):
        self.change("night")
        ends = self.now + 180 * MINUTE
        night = self.add(
            "events", kind="night", name="", opened=self.now, ended=ends, courts=4, singles=0, **OPTIONS
        )
        for player in {player for game in played for player in game.players}:
            self.entry(night, player)
        for court, game in enumerate(played):
            self.change("follow")
            self.game(game, self.fixture(night, game.a, game.b, court=court % 4 + 1, drawn=self.now))

    def competition(self, players, like):
        """A knockout of 16, or a round robin of 6. The better seed always wins, by the score of `like`."""
        self.change("competition")
        kind, name = ("knockout", "round robin")[len(players) < 16], f"Cup {self.ids['events']}"
        cells = {"name": name, "starts": self.now, "opened": self.now, "courts": 0, "singles": 1}
        event = self.add("events", kind=kind, **cells, **OPTIONS)
        for seed, player in enumerate(players, 1):
            self.entry(event, player, seed)
        if kind == "knockout":
            through, matches = dict(enumerate(bracket.lines(16), 16)), []
            for node in bracket.matches(16):
                seeds = sorted((through[2 * node], through[2 * node + 1]))
                through[node] = seeds[0]
                matches.append((seeds, {"node": node}))
        else:
            matches = [(s, {"pool": 1, "seeds": json.dumps(s)}) for s in combinations(range(1, 7), 2)]
        for (one, other), cells in matches:
            game = type(like)(
                (players[one - 1],), (players[other - 1],), like.winners_first().score, like.day
            )
            self.game(game, self.fixture(event, **cells))


def write(path, server, *, players=40, nights=500, competitions=40, seed=0):
    """Returns the players' names."""
    last = date.today() - timedelta(2)
    club = simulate(players, nights * GAMES_A_NIGHT, seed=seed, drift=1, newcomers=players // 5)
    ids, cups = dict(zip(club.names, count(1))), count()
    with closing(sqlite3.connect(path)) as db, db:
        for number, script in enumerate(schema.scripts()[:2], 1):
            db.executescript(f"{script}; PRAGMA user_version = {number}")
        db.execute("INSERT INTO clubs (id, server) VALUES (1, ?)", [server])
        for name, id in ids.items():
            db.execute(
                "INSERT INTO players VALUES (1, ?, ?, '[]', NULL, 0, 'regular', 0, '[]', 1, NULL, 0)",
                (id, name),
            )
        history = History(db)
        for night, played in enumerate(batched(club.games if nights else (), GAMES_A_NIGHT, strict=False)):
            day = last - timedelta(round(5 * 365 * (1 - (night + 1) / nights)))
            history.now = max(history.now, stamp(datetime.combine(day, time(9), UTC)))
            played = [type(g)(g.a, g.b, g.score, day).renamed(ids) for g in played]
            history.night(played)
            if (night + 1) % (nights // competitions) == 0 and (cup := next(cups)) < competitions:
                history.competition([(cup + i) % players + 1 for i in range(16 if cup % 2 else 6)], played[0])
        db.execute("UPDATE clubs SET revision = ?", [history.now])
    return club.names
