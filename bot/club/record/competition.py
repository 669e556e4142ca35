"""A competition as it stands. Its tables, its bracket and its winner follow from the draw and the games."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.club.record.brackets import Bracket, brackets_of, held_back
from bot.club.record.events import EventState, Played, entry_today, games_by_fixture, with_todays_ids
from bot.club.record.ledger import Ledger
from bot.club.record.matches import Match, match_of
from bot.club.record.roster import Roster
from bot.club.record.tables import PoolTable, tables_of
from bot.club.record.teams import Team, sides_entered, team_size, teams_of
from bot.draws.bracket import BYE
from bot.storage.news import Events
from bot.storage.rows import Entry, Event, Fixture, Part


@dataclass(frozen=True, eq=False)
class Competition:
    """Players have today's ids."""

    event: Event
    entries: Sequence[Entry]
    rows: Sequence[Fixture]  # as stored, in the order of play
    games: Mapping[int, Sequence[Played]]  # by fixture, with their sides as reported

    @cached_property
    def teams(self) -> dict[int, Team]:
        return teams_of(self.entries) if self.event.opened_at else {}

    @cached_property
    def whole(self) -> bool:
        """Whether the entries fit the draw. An undo that would make this false is refused."""
        lines = sum(bool(row.node) for row in self.rows if row.part == "main") + 1
        parts = {row.part for row in self.rows}
        return not self.event.opened_at or (
            list(self.teams) == list(range(1, len(self.teams) + 1))
            and all(len(team.players) == team_size(self.event) for team in self.teams.values())
            and self.teams.keys() >= {seed for row in self.rows for seed in row.seeds}
            and (self.event.kind != "knockout" or lines == len(self.teams))
            and (self.event.plate, self.event.third) == ("plate" in parts, "third place" in parts)
        )

    @property
    def drawn(self) -> bool:
        return bool(self.event.opened_at) and self.whole

    @property
    def unseeded(self) -> list[tuple[int, ...]]:
        """Those who wait for a draw."""
        return sides_entered([entry for entry in self.entries if not (self.drawn and entry.seed)])

    @cached_property
    def players(self) -> frozenset[int]:
        """Everyone who is, or was, in the draw."""
        return frozenset({*team.ever for team in self.teams.values()})

    def team_of(self, player: int) -> Team | None:
        theirs = (team for team in self.teams.values() if player in team.players)
        return min(theirs, key=lambda team: team.gone, default=None)

    @cached_property
    def _by_id(self) -> dict[int, Fixture]:
        return {row.id: row for row in self.rows}

    def row(self, fixture: int) -> Fixture:
        return self._by_id[fixture]

    def _match(self, row: Fixture, seeds: tuple[int | None, ...]) -> Match:
        return match_of(self.event, row, seeds, self.teams, self.games.get(row.id, ()))

    @cached_property
    def _pooled(self) -> list[Match]:
        found, unmet = [], set()
        for row in self.rows:
            if row.pool and row.part == "main" and self.drawn:
                match, pair = self._match(row, row.seeds), frozenset(row.seeds)
                # Only one of two sides' meetings is open at a time, so that a result fits just one.
                second = self.event.twice and pair in unmet and match.state == "open" and not match.games
                found.append(replace(match, state="waiting") if second else match)
                unmet |= {pair} if match.state == "open" else set()
        return found

    @cached_property
    def tables(self) -> list[PoolTable]:
        deciders = [row for row in self.rows if row.level]
        return tables_of(self.event, self._pooled, self.teams, deciders, lambda r: self._match(r, r.seeds))

    def _brackets_from(self, rows: Sequence[Fixture]) -> dict[Part, Bracket]:
        sizes = [len({*m.seeds for m in self._pooled if m.fixture.pool == t.number}) for t in self.tables]
        return brackets_of(self.event, rows, len(self.teams), sizes, self.tables, self._match)

    @cached_property
    def _as_due(self) -> dict[Part, Bracket]:
        return self._brackets_from(self.rows) if self.drawn else {}

    @cached_property
    def _as_played(self) -> dict[Part, Bracket]:
        """The brackets as they will be if the disputed matches stand."""
        matches = (match for each in self._as_due.values() for match in each.matches.values())
        if not (
            played := {m.fixture.id: (*filter(None, m.seeds),) for m in matches if m.state == "disputed"}
        ):
            return self._as_due
        return self._brackets_from([replace(row, seeds=played.get(row.id, row.seeds)) for row in self.rows])

    @cached_property
    def brackets(self) -> dict[Part, Bracket]:
        return {
            part: held_back(
                due, self._as_played[part], lambda row, seeds: self._match(self.row(row.id), seeds)
            )
            for part, due in self._as_due.items()
        }

    def through(self, table: PoolTable) -> list[int]:
        """Those who lead a table, or who went from it into the knockout. What was played holds until a ruling."""
        if not (table.finished and self.brackets):
            return table.order[: self.event.advance or 1]
        return [seed for seed in table.order if seed in self._as_played["main"].lines.values()]

    @property
    def knockout(self) -> Mapping[int, Match]:
        """The main bracket's matches, by node."""
        return self.brackets["main"].matches if self.brackets else {}

    @cached_property
    def matches(self) -> list[Match]:
        """Every match in the order of play, which ends with the final."""
        rounds = sorted(
            (match for each in self.brackets.values() for match in each.matches.values()),
            key=lambda m: (-(m.fixture.node or 0).bit_length(), m is self.knockout[1]),
        )
        play_offs = (match for table in self.tables for match in table.play_offs)
        return sorted([*self._pooled, *play_offs, *rounds], key=lambda match: match.fixture.put_off_at or 0)

    def having(self, *states: str) -> list[Match]:
        return [match for match in self.matches if match.state in states]

    @cached_property
    def unplayed(self) -> list[Fixture]:
        """The tables' matches for which time ran out."""
        gone = {team.seed for team in self.teams.values() if team.gone}
        closed = (m for m in self.having("void") if m.fixture.pool and m.fixture.closed_at and not m.ruled)
        return [match.fixture for match in closed if gone.isdisjoint(match.seeds)]

    @cached_property
    def due_despite_dispute(self) -> list[Fixture]:
        """Each disputed match between the sides that should have played it."""
        found = []
        for fixture in (match.fixture for match in self.having("disputed")):
            without = replace(self, games={id: games for id, games in self.games.items() if id != fixture.id})
            found += [match.fixture for match in without.having("open") if match.fixture.id == fixture.id]
        return found

    @cached_property
    def with_results(self) -> frozenset[int | None]:
        """The seeds that have played, or had a match decided for them."""
        return frozenset({*match.seeds for match in self.matches if match.games or match.ruled})

    @property
    def begun(self) -> bool:
        return bool(self.with_results)

    @cached_property
    def decided(self) -> bool:
        """Whether the title is settled. The plate and the match for third place may go on."""
        settled = all(match.settled for match in self.knockout.values())
        return self.drawn and settled and all(table.finished for table in self.tables)

    @cached_property
    def over(self) -> bool:
        return self.decided and all(match.settled for match in self.matches)

    @cached_property
    def champion(self) -> Team | None:
        if not self.decided:
            return None
        if self.knockout:
            return self.teams.get(self.knockout[1].winner or BYE)
        return self.teams[self.tables[0].order[0]] if self.tables[0].begun else None

    @cached_property
    def last_result(self) -> int:
        return max((played.change for match in self.matches for played in match.games), default=0)

    @cached_property
    def touched(self) -> int:
        """When anything last happened in it."""
        fixtures = (*(row.drawn_at, row.closed_at, row.put_off_at, row.ruled_at) for row in self.rows)
        moments = (
            self.event.opened_at,
            self.last_result,
            *fixtures,
            *(entry.gone_at for entry in self.entries),
        )
        return max(moment or 0 for moment in moments)

    @cached_property
    def state(self) -> EventState:
        """The event as results, boards and call-ups see it: only the matches that have both their sides."""
        matches = self.having("open", "unconfirmed", "played", "disputed")
        return EventState(
            event=self.event,
            entries={e.player: replace(e, own=True) for e in self.entries if e.status == "in"},
            fixtures={
                m.fixture.id: replace(m.fixture, closed_at=m.games[-1].change)
                if m.state == "disputed"
                else m.fixture
                for m in matches
            },
            wishes=(),
            games={match.fixture.id: list(match.games) for match in matches if match.games},
        )


def competition_of(stored: Events, roster: Roster, games: Ledger) -> Competition:
    """Builds a competition, and works it out at once in the thread that reads the record."""
    found = Competition(
        stored.events[0],
        [entry_today(entry, roster) for entry in stored.entries],
        [with_todays_ids(row, roster) for row in stored.fixtures],
        games_by_fixture(stored.fixtures, games),
    )
    for worked_out in "state", "champion":
        getattr(found, worked_out)
    return found
