"""A competition as it stands. Its tables, its bracket and its winner follow from the draw and the games."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.club.record.events import EventState, Played, entry_today, games_by_fixture, with_todays_ids
from bot.club.record.ledger import Ledger
from bot.club.record.matches import Match, match_of
from bot.club.record.roster import Roster
from bot.club.record.tables import PoolTable, table_of
from bot.club.record.teams import Team, sides_entered, team_size, teams_of
from bot.draws import bracket
from bot.draws.bracket import BYE
from bot.storage.news import Events
from bot.storage.rows import Entry, Event, Fixture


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
        lines = sum(bool(row.node) for row in self.rows) + 1
        return not self.event.opened_at or (
            list(self.teams) == list(range(1, len(self.teams) + 1))
            and all(len(team.players) == team_size(self.event) for team in self.teams.values())
            and self.teams.keys() >= {seed for row in self.rows for seed in row.seeds}
            and (self.event.kind != "knockout" or lines == len(self.teams))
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
        return [self._match(row, row.seeds) for row in self.rows if row.pool and self.drawn]

    @cached_property
    def tables(self) -> list[PoolTable]:
        pools = defaultdict(list)
        for match in self._pooled:
            pools[match.fixture.pool or 0].append(match)
        return [table_of(self.event, number, pools[number], self.teams) for number in sorted(pools)]

    @cached_property
    def sources(self) -> dict[int, tuple[int, int]]:
        """By line of the bracket, the group and the position in it that lead there."""
        if self.event.kind != "groups" or not self.drawn:
            return {}
        found = bracket.qualifiers(len(self.tables), self.event.advance or 1)
        return {line: source for line, source in enumerate(found, len(found)) if source}

    @cached_property
    def lines(self) -> dict[int, int | None]:
        """By node, the seed on each line of the bracket: `BYE` for nobody, and None until a group is over."""
        if self.drawn and self.event.kind == "knockout":
            return dict(enumerate(bracket.lines(len(self.teams)), bracket.size_for(len(self.teams))))
        if not self.sources:
            return {}
        size = bracket.size_for(len(self.sources))
        lines: dict[int, int | None] = dict.fromkeys(range(size, 2 * size), BYE)
        for line, (group, position) in self.sources.items():
            table = self.tables[group - 1]
            lines[line] = (table.order[position - 1 :] or [BYE])[0] if table.finished else None
        # A match that was ruled to stand keeps its sides. Whoever it kept out takes the line that they left.
        for row in self.rows:
            if row.node and row.seeds:
                below = [line for line in lines if bracket.leads_to(line, row.node)]
                for side, seed in enumerate(row.seeds):
                    left = next((line for line in lines if lines[line] == seed), None)
                    own = [n for n in below if n in self.sources and bracket.leads_to(n, 2 * row.node + side)]
                    if left not in below and len(own) == 1:
                        lines |= ({left: lines[own[0]]} if left else {}) | {own[0]: seed}
        return lines

    @cached_property
    def knockout(self) -> dict[int, Match]:
        """By node, round by round. A bye has no match."""
        rows, through, found = {row.node: row for row in self.rows}, dict(self.lines), {}
        for node in sorted(range(1, len(self.lines)), key=lambda node: (-node.bit_length(), node)):
            due = through[2 * node], through[2 * node + 1]
            if row := rows.get(node):
                found[node] = self._match(row, row.seeds or due)
            through[node] = found[node].winner if row else due[0]
        return found

    @cached_property
    def matches(self) -> list[Match]:
        """In the order of play."""
        return sorted(
            [*self._pooled, *self.knockout.values()], key=lambda match: match.fixture.put_off_at or 0
        )

    def having(self, *states: str) -> list[Match]:
        return [match for match in self.matches if match.state in states]

    @cached_property
    def unplayed(self) -> list[Fixture]:
        """The matches for which time ran out."""
        gone = {team.seed for team in self.teams.values() if team.gone}
        return [m.fixture for m in self.having("void") if m.fixture.closed_at and gone.isdisjoint(m.seeds)]

    @cached_property
    def due_despite_dispute(self) -> list[Fixture]:
        """Each disputed match between the sides that should have played it."""
        nodes = [node for node, match in self.knockout.items() if match.state == "disputed"]
        others = (
            {id: games for id, games in self.games.items() if id != self.knockout[n].fixture.id}
            for n in nodes
        )
        due = (replace(self, games=games).knockout[node] for node, games in zip(nodes, others, strict=True))
        return [match.fixture for match in due if match.state == "open"]

    @property
    def begun(self) -> bool:
        return any(match.games for match in self.matches)

    @cached_property
    def over(self) -> bool:
        return self.drawn and all(match.settled for match in self.matches)

    @cached_property
    def champion(self) -> Team | None:
        if not self.over:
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
        fixtures = (moment for row in self.rows for moment in (row.drawn_at, row.closed_at, row.put_off_at))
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
    """Worked out here and now, in the thread that reads the record."""
    found = Competition(
        stored.events[0],
        [entry_today(entry, roster) for entry in stored.entries],
        [with_todays_ids(row, roster) for row in stored.fixtures],
        games_by_fixture(stored.fixtures, games),
    )
    for worked_out in "state", "champion":
        getattr(found, worked_out)
    return found
