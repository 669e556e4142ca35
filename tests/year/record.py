"""Reads the bot's record from its database file, and checks the rulebook on it. Only this file knows the schema."""

import json
import sqlite3
from collections import Counter, defaultdict
from datetime import UTC, date, datetime

from tests.year.competition import too_many
from tests.year.model import FORGOTTEN, NIGHT, Difference, Game, side


def _day(microseconds):
    return datetime.fromtimestamp(microseconds / 1e6, UTC).date()


class Record:
    """The newest club in the file. Players keep the first name that they were first seen with."""

    def __init__(self, path):
        self._db = sqlite3.connect(path)
        self._db.row_factory = sqlite3.Row
        self._version, self._club, self._names = None, None, {}
        self.facts = {}
        self.night = None  # the day of the club night that is on

    def close(self):
        self._db.close()

    def _rows(self, table, where="live"):
        query = f"SELECT * FROM {table} WHERE club = ? AND {where} ORDER BY id"
        return {row["id"]: row for row in self._db.execute(query, [self._club])}

    def read(self):
        """Raises a Difference if a rule is broken."""
        [version] = self._db.execute("PRAGMA data_version").fetchone()
        if version != self._version:
            [club] = self._db.execute("SELECT max(id) FROM clubs").fetchone()
            self._names = self._names if club == self._club else {}
            self._version, self._club, self.facts = version, club, {}
            events, fixtures = self._rows("events"), self._rows("fixtures")
            self._read_players()
            self._read_nights(events)
            self._check_fixtures(events, fixtures, self._read_games(events, fixtures))

    def _read_players(self):
        self._players = self._rows("players", "TRUE")
        for id, player in self._players.items():
            self._names.setdefault(id, player["name"].replace("Former player ", "Former").split()[0])
        for id in self._players:
            now = FORGOTTEN if self._today(id)["status"] == "forgotten" else self._name(id)
            if self.facts.setdefault(("player", self._names[id]), now) != now:
                raise Difference("a forgotten player is back", self._names[id])
        if len(set(self._names.values())) < len(self._names):
            raise Difference("a player is in the club twice", self._names)

    def _today(self, id):
        player = self._players[id]
        return self._today(player["merged"]) if player["merged"] else player

    def _name(self, id):
        return self._names[self._today(id)["id"]]

    def _side(self, *ids):
        return side(self._name(id) for id in ids if id)

    def _read_nights(self, events):
        nights = [event for event in events.values() if event["kind"] == "night" and not event["ended"]]
        running = [night for night in nights if night["opened"]]
        if len(running) > 1:
            raise Difference("two club nights are on")
        self.night = _day(running[0]["opened"]) if running else None
        for night in nights:
            entries = sorted(self._rows("entries", f"live AND event = {night['id']}").values(), key=_since)
            # Two who are merged may both have answered, and the later answer is theirs.
            by_time = sorted(entries, key=lambda entry: max(entry["since"], entry["gone"] or 0))
            latest = {self._name(entry["player"]): entry for entry in by_time}
            entries = [entry for entry in entries if entry is latest[self._name(entry["player"])]]

            def having(*statuses, entries=entries):
                names = (self._name(entry["player"]) for entry in entries if entry["status"] in statuses)
                return tuple(name for name in names if self.facts["player", name] != FORGOTTEN)

            if night["opened"]:
                self.facts |= {("here", name): True for name in having("in")}
            else:
                day = _day(night["starts"])
                self.facts["plan", day] = night["courts"], night["places"]
                self.facts["sign-up", day] = side(having("coming", "moved up")), having("waiting")

    def _read_games(self, events, fixtures):
        """Gives each fixture's games."""
        played = defaultdict(list)
        for number, row in self._rows("games").items():
            w, l = "ab" if row["score_a"] > row["score_b"] else "ba"  # noqa: E741
            game = Game(
                self._side(row[f"{w}1"], row[f"{w}2"]),
                self._side(row[f"{l}1"], row[f"{l}2"]),
                (0, 0) if row["ending"] == "walkover" else (row[f"start_{w}"], row[f"start_{l}"]),
                row["target"],
                _stage(events, fixtures.get(row["fixture"])),
                day=date.fromordinal(row["day"]),
                score=(row[f"score_{w}"], row[f"score_{l}"]) if row["ending"] == "finished" else None,
                ending=row["ending"],
            )
            if len(set(game.players)) < len(game.players):
                raise Difference("someone is twice in a game", game)
            if row["fixture"] and row["fixture"] not in fixtures:
                raise Difference("a game belongs to a fixture that is gone", game)
            self.facts["game", number] = game
            self.facts |= {("waits", number): True} if row["waits"] else {}
            played[row["fixture"]].append(game)
        return played

    def _check_fixtures(self, events, fixtures, played):
        for id, fixture in fixtures.items():
            games = played[id]
            if too_many(games, fixture["best_of"]):
                raise Difference("a fixture has more games than its rules allow", games)
            if len({game.pairing for game in games}) > 1:
                raise Difference("a fixture has games between different sides", games)
            event, over = events.get(fixture["event"]), games or fixture["closed"] or fixture["called_off"]
            if event and not event["ended"] and fixture["court"] and not over:
                players = self._side(*json.loads(fixture["a"]), *json.loads(fixture["b"]))
                if len(set(players)) < len(players):
                    raise Difference("someone is twice on a court", players)

    def contents(self):
        """What an export must bring back. Games may get new numbers."""
        self.read()
        games = [(g, ("waits", key[1]) in self.facts) for key, g in self.facts.items() if key[0] == "game"]
        known = (p for p in self._players.values() if not p["merged"] and p["status"] != "forgotten")
        players = [(p["name"], p["status"], p["member"]) for p in known]
        rest = [item for item in self.facts.items() if item[0][0] not in ("game", "waits", "player")]
        return Counter([*games, *players, *rest])


def _since(entry):
    return entry["since"], entry["id"]


def _stage(events, fixture):
    if not (event := fixture and events.get(fixture["event"])):
        return None
    if event["kind"] == "night":
        return NIGHT
    return f"{event['name']}, knockout" if fixture["node"] else f"{event['name']}, table {event['period']}"
