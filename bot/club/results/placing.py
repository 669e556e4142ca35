"""The one step in which a game meets its fixture, whether it is typed, tapped, edited or caught up.

The fixture is found first. Its number of games, its length and its head starts then judge the score.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from bot.club.action import Action, Blocked, Option, Question, Withdraw
from bot.club.change import Change
from bot.club.club import Club
from bot.club.people import People
from bot.club.record.events import Played, is_decided_early, winning_side
from bot.club.results import competing, fixtures, terms, twins
from bot.club.results.actions import Report
from bot.club.results.lines import Reported, is_turned, paired_as
from bot.club.results.terms import Terms
from bot.errors import UserError
from bot.games.game import Game, Result
from bot.games.meanings import Meanings
from bot.games.score import FORFEITS, WINNER_ONLY, Pair
from bot.i18n import _
from bot.storage.games import StoredGame
from bot.storage.rows import Fixture


@dataclass(frozen=True)
class Placed:
    game: Game[int]
    fixture: int | None = None


@dataclass
class Placing:
    """One report on its way in."""

    change: Change
    report: Report
    earlier: Sequence[StoredGame] = ()  # the games that it takes the place of, with today's ids
    amends: bool = False  # it names only what is to change in the one earlier game
    again: Callable[[Report], Action] = lambda report: report  # makes a question's answers
    twin: int | None = None  # an equal game that the same member has just reported

    async def games(self, club: Club, people: People) -> list[Placed]:
        record, own = self.change.record, await fixtures.of_games(club, self.earlier)
        lines = self._joined([Reported.of(result, people) for result in self.report.results])
        self.report = replace(self.report, results=tuple(line.result for line in lines))
        found = (
            await asyncio.to_thread(self._find, lines, own) if record.competitions else self._find(lines, own)
        )
        repeats = [self._repeated(line, fixture) for line, fixture in zip(lines, found, strict=True)]
        # A fixture that was tapped takes no second report, unless its match goes on.
        tapped = self.report.fixture and not fixtures.goes_on(record, self.report.fixture)
        if not (self.earlier or tapped or any(repeats)):
            self.twin = await twins.of(club, self.change, self.report, lines)
        read = [self._read(i, line, found[i], people) for i, line in enumerate(lines)]
        scores = terms.settled(self.report.results, read, self._with)
        placed = []
        for i, (line, fixture) in enumerate(zip(lines, found, strict=True)):
            new = [score for place, score in enumerate(scores[i]) if place not in repeats[i]]
            games = [Game(line.a, line.b, score, line.day) for score in new]
            count = self._belonging(i, games, fixture) if fixture else 0
            placed += [Placed(g, fixture.id if fixture and n < count else None) for n, g in enumerate(games)]
        return placed

    def _with(self, results: Sequence[Result]) -> Action:
        return self.again(replace(self.report, results=tuple(results)))

    def _with_line(self, i: int, *results: Result) -> Action:
        return self._with([*self.report.results[:i], *results, *self.report.results[i + 1 :]])

    def _is_match(self, fixture: Fixture | None) -> bool:
        return fixture is not None and fixture.event in self.change.record.competitions

    def _joined(self, lines: Sequence[Reported]) -> list[Reported]:
        """The lines, with those that are the games of one match made one."""
        record, joined = self.change.record, list(lines[:1])
        for line in lines[1:]:
            both = joined[-1].followed_by(line)
            matches = (
                competing.candidates(record, record.competitions, self.change.request, line)[0]
                if both
                else ()
            )
            if both and any(match.best_of > 1 for match in matches):
                joined[-1] = both
            else:
                joined.append(line)
        return joined

    def _find(self, lines: Sequence[Reported], own: Sequence[Fixture]) -> list[Fixture | None]:
        """For each line the fixture that it had or was tapped for, or else a night's, or a competition's."""
        record, request = self.change.record, self.change.request
        if (tapped := self.report.fixture) and tapped not in (fixture.id for fixture in own):
            own = [fixtures.unfinished(record, tapped)[1]]
        elif tapped:
            own = [fixture for fixture in own if fixture.id == tapped]
        found: list[Fixture | None] = []
        for line in lines:
            theirs = [fixture for fixture in own if self._fits(line, fixture)]
            if tapped and not theirs and not line.result.friendly:
                raise UserError(_("That game has been changed or called off."))
            theirs.sort(key=found.count)
            found.append(theirs[0] if theirs else self._on_the_night(line, found))
        # A night's game may be the same sides' match too, and so may a friendly that is typed again.
        loose = [
            i for i, line in enumerate(lines) if not (self._is_match(found[i]) or self._stays(line, found[i]))
        ]
        asked = [(lines[i], bool(found[i] or self._before(lines[i]))) for i in loose]
        matches = competing.matches_of(record, request, self.report, asked, self.again)
        for i, match in zip(loose, matches, strict=True):
            if match and (on_the_night := found[i]):
                self.change.set(on_the_night, closed_at=self.change.time)
            found[i] = match or found[i]
        # A night's fixture is one game. Further ones between the same four share only its terms.
        return [None if f in found[:i] and not self._is_match(f) else f for i, f in enumerate(found)]

    def _fits(self, line: Reported, fixture: Fixture) -> bool:
        """Whether the line can be that fixture's result. On a club night the four may change partners."""
        if not self._is_match(fixture):
            return {*line.players} == {*fixture.players}
        named = line.result.events or [fixture.event]
        if fixture.event not in named or self._is_of_another_period(line, fixture):
            return False
        return not line.result.friendly and (
            paired_as(line, fixture)
            or any(s.fixture == fixture.id and paired_as(line, s.game) for s in self.earlier)
        )

    def _is_of_another_period(self, line: Reported, fixture: Fixture) -> bool:
        """Whether its date has been corrected to one when the same sides had an earlier match of that box league."""
        record, before = self.change.record, self._before(line)
        if not before or before.game.day == line.day:
            return False
        own = record.competitions[fixture.event or 0].event
        found = competing.candidates(record, record.competitions, self.change.request, line)[0]
        events = (record.competitions[each.event or 0].event for each in found)
        return any(event.starts == own.starts and event.id != own.id for event in events)

    def _before(self, line: Reported) -> StoredGame | None:
        """The earlier game between the same sides."""
        return next((stored for stored in self.earlier if paired_as(line, stored.game)), None)

    def _stays(self, line: Reported, fixture: Fixture | None) -> bool:
        """Whether a correction leaves it what it was, so that nobody is asked again."""
        before, record = self._before(line), self.change.record
        was_match = (
            before and before.fixture and (e := record.holding(before.fixture)) and e.event.kind != "night"
        )
        return bool(before and (fixture or (self.amends and not was_match)) and not line.result.events)

    def _on_the_night(self, line: Reported, taken: Sequence[Fixture | None]) -> Fixture | None:
        """The night's oldest fixture of exactly these players that has no result."""
        record, request, night = self.change.record, self.change.request, self.change.record.tonight
        if not night or self._before(line) or line.day not in fixtures.days_of(record, night, request):
            return None
        waiting = (f for event, f in fixtures.awaiting(record, request) if event is night and f not in taken)
        fixture, last = (
            next((f for f in waiting if self._fits(line, f)), None),
            night.last_finished(line.a[0]),
        )
        if self.earlier or not (fixture and last and paired_as(line, last)) or paired_as(line, fixture):
            return fixture
        # The same four are on again with other partners, and this looks like the game before.
        if not self.report.second:
            text = _("These sides' last game is in already, as game {number}. Is this a second game?")
            second = Option(_("Yes, a second game"), self.again(replace(self.report, second=True)))
            raise Question(text.format(number=night.games[last.id][-1].number), [second])
        return None

    def _others(self, fixture: Fixture, sides: Reported | Game[int]) -> list[Played]:
        """The games that a match has from other reports, with these sides' A first."""
        event, own = self.change.record.holding(fixture.id), {stored.number for stored in self.earlier}
        if not (event and paired_as(sides, event.fixtures[fixture.id])):  # others played it in their place
            return []
        games = [played for played in event.games.get(fixture.id, ()) if played.number not in own]
        return [played.turned() if is_turned(sides, played.game) else played for played in games]

    def _repeated(self, line: Reported, fixture: Fixture | None) -> set[int]:
        """The places of the games that are in already, where a match is reported again from its start."""
        if not (fixture and self._is_match(fixture)) or len(line.pairs) < 2:
            return set()
        have: list[Pair] = [(p.game.score.a, p.game.score.b) for p in self._others(fixture, line)]
        if line.forfeit or any(sum(pair) != 1 for pair in line.pairs):
            return set(range(len(have))) if list(line.pairs[: len(have)]) == have else set()
        # A tally has no order.
        places: set[int] = set()
        for a, b in have:
            places.update(
                [i for i, (x, y) in enumerate(line.pairs) if (x > y) == (a > b) and i not in places][:1]
            )
        return places if len(places) == len(have) else set()

    def _read(self, i: int, line: Reported, fixture: Fixture | None, people: People) -> list[Meanings]:
        """What each game of the line may be, on its fixture's terms, or else as it was before or as usual."""
        record, result = self.change.record, line.result
        usual = Terms(self.earlier[0].game.score.format if self.earlier else terms.format_now(record))
        if result.final or not (result.said or fixture):
            return [Meanings({"": score}) for score in result.scores]
        said = result.said or terms.as_said(result.scores, usual.format)
        drawn = fixtures.terms_of(fixture, line) if fixture else None
        meant = self._as_it_was(line, fixture, drawn) or drawn or usual
        if line.day and not self._is_match(fixture):
            meant = replace(meant, lengths=terms.lengths_on(record, line.day))
        # A correction may go back to the fixture's own terms, and sets those of a game that has none.
        free = self.amends and said.names_terms and (drawn is None or drawn.agree_with(said))
        names = " & ".join(map(people.name, line.a)), " & ".join(map(people.name, line.b))
        if (drawn or self.amends) and not free and (doubt := terms.contradiction(said, meant, names)):
            ways = [
                Option(label, self._with_line(i, replace(result, scores=(), said=s))) for label, s in doubt[1]
            ]
            raise Question(doubt[0], [*ways, *self._as_a_friendly(i, fixture)])
        return (drawn if free and drawn else meant).read(said)

    def _as_it_was(self, line: Reported, fixture: Fixture | None, drawn: Terms | None) -> Terms | None:
        """For a correction, the terms of the game as it stands. A competition's do not go with it to other players."""
        if not self.amends or (fixture and fixture.id != self.earlier[0].fixture):
            return None
        old, record = self.earlier[0], self.change.record
        was_match = old.fixture and (event := record.holding(old.fixture)) and event.event.kind != "night"
        if (was_match and not fixture) or (
            drawn and (drawn.total or old.game.score.ending in (*WINNER_ONLY, *FORFEITS))
        ):
            return None
        was = Terms.of(old.game.score, record.settings.format)
        if {*line.players} == {*old.game.players} and not paired_as(line, old.game):
            return Terms(was.format)
        return was.turned() if is_turned(line, old.game) else was

    def _as_a_friendly(self, i: int, fixture: Fixture | None) -> list[Option]:
        if not (fixture and self._is_match(fixture)):
            return []
        results = [replace(r, friendly=r.friendly or n == i) for n, r in enumerate(self.report.results)]
        matches = self.report.matches and tuple(id for id in self.report.matches if id != fixture.id)
        report = replace(self.report, results=tuple(results), matches=matches)
        return [Option(_("It was a friendly"), self.again(report))]

    def _keeps_its_order(self, games: Sequence[Played], fixture: Fixture) -> None:
        """Asks before a correction leaves a game after the deciding one, as the first of two corrections may."""
        event = self.change.record.holding(fixture.id)
        now = event.games.get(fixture.id, []) if event else []
        if is_decided_early(games, fixture.best_of) and not is_decided_early(now, fixture.best_of):
            text = _("That match would then be over before its last game. Are you correcting that one too?")
            raise Question(text, [Option(_("Yes, go ahead"), self.again(replace(self.report, second=True)))])

    def _belonging(self, i: int, games: Sequence[Game[int]], fixture: Fixture) -> int:
        """How many of these games are the fixture's. A match takes none after the one that decides it."""
        if not self._is_match(fixture):
            return 1
        others = self._others(fixture, games[0]) if games else []
        if not games:
            raise UserError(_("Those games of the match are in already."), "!event matches")
        if self.amends and not self.report.second:
            self._keeps_its_order([*others, Played(self.earlier[0].number, 0, games[0])], fixture)
        played = [*([] if self.earlier else others), *(Played(0, 0, game) for game in games)]
        one_game = self.change.record.competitions[fixture.event or 0].event.kind == "americano"
        early = range(1, len(played))
        if not any(one_game or winning_side(played[:count], fixture.best_of) is not None for count in early):
            return len(games)
        if others:
            numbers = tuple(each.number for each in others)
            text = _(
                "That match has {scores} in already, so it would be over before these end. Report only what is left."
            )
            have = " ".join(str(p.game.score) for p in others)
            raise Blocked(text.format(scores=have), Option(_("Undo what is in"), Withdraw(numbers)))
        if fixture.best_of > 1:
            text = _("That match is the best of {games}, so it was over before those games end.")
            raise UserError(text.format(games=fixture.best_of))
        result, scores = self.report.results[i], tuple(game.score for game in games)
        first = replace(result, scores=scores[:1], said=None, final=True)
        rest = replace(first, scores=scores[1:], friendly=True)
        only_one = Option(_("The first game was the match"), self._with_line(i, first, rest))
        text = _("That match is a single game, and these are {count}. What were they?")
        raise Question(text.format(count=len(games)), [only_one, *self._as_a_friendly(i, fixture)])
