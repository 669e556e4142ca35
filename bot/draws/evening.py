"""The state and rules of a club night. Plain data throughout, so that it can be stored as JSON."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Literal, cast

from bot import limits
from bot.draws.draw import draw, seats
from bot.draws.lineup import Lineup, Profiles
from bot.draws.turns import Peg, came_off_together, mingled, ordinary_turns, queue_of
from bot.draws.wishes import Bond, Name, Wish, Wishes
from bot.errors import UserError
from bot.games.game import refuse_repeats
from bot.i18n import _

# Unreported: played, but its result was undone. Void: played, but one of its players was dropped.
State = Literal["playing", "finished", "unreported", "void"]


@dataclass(frozen=True)
class Match(Lineup):
    """A line-up on a court. A serial number is never given to other players, or used twice."""

    serial: int
    court: int
    state: State = "playing"


@dataclass(frozen=True)
class Draw:
    matches: tuple[Match, ...] = ()
    unkept: tuple[Wish, ...] = ()
    held: Literal["mixing", "turns"] | None = None  # why a free court waits for another game to end


@dataclass
class Evening:
    """Players are ids from 0 up and courts count from 1. A refusal changes nothing."""

    courts: int
    rounds: bool = False  # whole rounds, instead of refilling each court as it comes free
    seed: int = 0
    wishes: Wishes = field(default_factory=Wishes)
    pegs: dict[int, Peg] = field(default_factory=dict)
    matches: list[Match] = field(default_factory=list)  # in the order drawn
    rejected: list[Lineup] = field(default_factory=list)  # redrawn since the last result
    serial: int = 0

    def __post_init__(self) -> None:
        self.set_courts(self.courts)

    @property
    def present(self) -> list[int]:
        return sorted(p for p, peg in self.pegs.items() if peg.left is None)

    @property
    def playing(self) -> list[Match]:
        """The games in play, by court."""
        return sorted((m for m in self.matches if m.state == "playing"), key=lambda m: m.court)

    @property
    def free_courts(self) -> list[int]:
        return sorted(set(range(1, self.courts + 1)) - {m.court for m in self.playing})

    @property
    def queue(self) -> list[int]:
        """Who is up next, in order. Among the equally due, the draw picks those who make the best games."""
        return [p for p, _place in self._queue(1)]

    @property
    def played(self) -> dict[int, int]:
        """Games so far for everyone who came, not counting those in play."""
        counts = Counter(p for m in self.matches if m.state != "playing" for p in m.players)
        return {p: counts[p] for p in self.pegs}

    def current(self, player: int) -> Match | None:
        return next((m for m in self.playing if player in m.players), None)

    def last_finished(self, player: int) -> Match | None:
        return next(
            (m for m in reversed(self.matches) if m.state == "finished" and player in m.players), None
        )

    def awaiting(self, players: Iterable[int]) -> Match | None:
        """The oldest game of exactly these players that has no result, however they were paired."""
        group = set(players)
        open_ = (m for m in self.matches if m.state in ("playing", "unreported"))
        return next((m for m in open_ if set(m.players) == group), None)

    def match(self, serial: int) -> Match:
        for match in self.matches:
            if match.serial == serial and match.state != "void":
                return match
        raise UserError(_("That game has been changed or called off."))

    def on_court(self, court: int) -> Match:
        for match in self.playing:
            if match.court == court:
                return match
        raise UserError(_("There is no game on court {court}.").format(court=court))

    def set_courts(self, courts: int) -> None:
        """A game on a court that is given up plays to its end."""
        if not 1 <= courts <= limits.COURTS:
            raise UserError(_("A club night has from 1 to {most} courts.").format(most=limits.COURTS))
        self.courts = courts

    def join(self, players: Sequence[int], name: Name = str) -> list[int]:
        """Lets players in, or back in. Returns those who were not in already."""
        refuse_repeats(players, name)
        present = self.present
        arrivals = [p for p in players if p not in present]
        if len(present) + len(arrivals) > limits.NIGHT_PLAYERS:
            raise UserError(_("A club night holds at most {most} players.").format(most=limits.NIGHT_PLAYERS))
        others = [self.pegs[p].turns for p in present]
        for player in arrivals:
            peg = self.pegs.setdefault(player, Peg())
            # Someone who is back before missing a draw keeps their place.
            if peg.left != self._clock:
                peg.turns, peg.since = ordinary_turns(peg.turns, others), self._clock
            peg.left = None
        return arrivals

    def leave(self, players: Sequence[int], name: Name = str) -> list[Match]:
        """For a break or for good. Returns their games in play, which stand so that they can be reported."""
        refuse_repeats(players, name)
        self._require(players, self.present, name)
        for player in players:
            self.pegs[player].left = self._clock
        return [m for m in self.playing if set(players).intersection(m.players)]

    def fill(self, profiles: Profiles) -> Draw:
        """Fills all the free courts that it can, together, because someone asked."""
        if not self.free_courts:
            raise UserError(_("Every court is in play. Report a result to free one."))
        if not self._seats(self.free_courts):
            message = _("Too few players are free: a game needs {needed}, and the queue has {count}.")
            raise UserError(message.format(needed=2 if self.wishes.singles else 4, count=len(self.queue)))
        return self._draw(self.free_courts, profiles)

    def refill(self, profiles: Profiles) -> Draw:
        """What follows a result unasked: nothing in whole rounds, and otherwise `fill` if that is fair."""
        count = self._seats(self.free_courts)
        if self.rounds or not count:
            return Draw()
        present, due = self.present, self.queue[:count]
        on_court = [self.pegs[p].turns for m in self.playing for p in m.players if p in present]
        if on_court and came_off_together(due, self.matches):
            return Draw(held="mixing")
        if on_court and max(self.pegs[p].turns for p in due) > min(on_court):
            return Draw(held="turns")
        return self._draw(self.free_courts, profiles)

    def finish(self, serial: int) -> Match:
        match = self.match(serial)
        if match.state == "finished":
            raise UserError(_("That game has been reported already."))
        if match.state == "playing":
            self.rejected = []
            for player in match.players:
                self.pegs[player].since = self._clock + 1
        return self._update(match, replace(match, state="finished"))

    def take_back(self, serial: int) -> Match | None:
        """Reopens a game whose result was undone, if it was finished.

        It goes back on court if its court and players have not moved on. Otherwise it is left
        unreported: it still counts as their turn, and can be finished again without touching any court.
        """
        match = next((m for m in self.matches if m.serial == serial and m.state == "finished"), None)
        if match is None:
            return None
        later = self.matches[self.matches.index(match) + 1 :]
        moved_on = any(m.court == match.court or set(m.players) & set(match.players) for m in later)
        free = match.court in self.free_courts and set(match.players) <= set(self.queue)
        return self._update(match, replace(match, state="playing" if free and not moved_on else "unreported"))

    def swap(self, one: int, other: int, name: Name = str) -> list[Match]:
        """Exchanges two players, of whom one may be waiting. Returns the changed games, newly numbered."""
        refuse_repeats((one, other), name)
        self._require((one, other), self.present + [p for m in self.playing for p in m.players], name)
        games = [m for m in self.playing if one in m.players or other in m.players]
        if not games:
            raise UserError(_("Neither {0} nor {1} is on a court.").format(name(one), name(other)))
        if any({one, other} in ({*m.a}, {*m.b}, {*m.players}) for m in games):
            raise UserError(
                _("Swapping {0} and {1} would leave the same game.").format(name(one), name(other))
            )
        for match in games:
            self._call_off(match)
        return [self._start(_renamed(m, {one: other, other: one}), m.court) for m in games]

    def redraw(self, profiles: Profiles, court: int | None = None) -> Draw:
        """Calls off one game or all, and draws different ones if there are players and courts for them."""
        games = self.playing if court is None else [self.on_court(court)]
        if not games:
            raise UserError(_("There is no game to redraw."))
        for match in games:
            self._call_off(match)
            self.rejected.append(Lineup(match.a, match.b))
        courts = [c for c in self.free_courts if court in (None, c)]
        return self._draw(courts, profiles) if self._seats(courts) else Draw()

    def merge(self, old: int, new: int) -> Match | None:
        """Makes `old` the same person as `new`. If both are in play, calls off and returns `old`'s game."""
        if old == new:
            return None
        clash = self.current(old) if self.current(new) else None
        if clash:
            self._call_off(clash)
        if old in self.pegs:
            both = [self.pegs.pop(p) for p in (old, new) if p in self.pegs]
            self.pegs[new] = max(both, key=lambda peg: (peg.left is None, peg.due))
        self.matches = [
            _without(m, old) if {old, new} <= set(m.players) else _renamed(m, {old: new})
            for m in self.matches
        ]
        moved = [w for w in self.wishes.pairs if old in w.players]
        self.wishes, self.rejected = self.wishes.without(old), []
        for wish in moved:
            with suppress(UserError):  # where the two disagree, `new` keeps their own wishes
                self.wishes = self.wishes.adding(cast(Bond, wish.kind), new, sum(wish.players) - old)
        return clash

    def drop(self, player: int) -> Match | None:
        """Removes every trace of a player. Calls off and returns their game in play."""
        match = self.current(player)
        if match:
            self._call_off(match)
        self.pegs.pop(player, None)
        self.matches = [_without(m, player) if player in m.players else m for m in self.matches]
        self.wishes, self.rejected = self.wishes.without(player), []
        return match

    @property
    def _clock(self) -> int:
        """Advances by two with each game drawn. The odd values put those who come off behind arrivals."""
        return 2 * self.serial

    def _queue(self, courts: int) -> list[tuple[int, int]]:
        busy = {p for m in self.playing for p in m.players}
        queue = queue_of({p: self.pegs[p] for p in self.present if p not in busy})
        return queue if self.rounds or courts > 1 else mingled(queue, self.pegs, self.matches)

    def _seats(self, courts: Sequence[int]) -> int:
        return seats(len(self.queue), len(courts), self.wishes.singles)

    def _draw(self, courts: Sequence[int], profiles: Profiles) -> Draw:
        present, count = self.present, self._seats(courts)
        wishes, queue = self.wishes.among(present), self._queue((count + 2) // 4)
        seed = self.seed, self.serial
        lineups = draw(queue, count, present, profiles, self.matches, wishes, self.rejected, seed)
        return Draw(tuple(map(self._start, lineups, courts)), wishes.broken_by(lineups, profiles.tags))

    def _start(self, lineup: Lineup, court: int) -> Match:
        self.serial += 1
        self.matches.append(Match(lineup.a, lineup.b, self.serial, court))
        for player in lineup.players:
            self.pegs[player].turns += 1
        return self.matches[-1]

    def _call_off(self, match: Match) -> None:
        self.matches.remove(match)
        for player in match.players:
            self.pegs[player].turns -= 1

    def _update(self, old: Match, new: Match) -> Match:
        self.matches[self.matches.index(old)] = new
        return new

    @staticmethod
    def _require(players: Iterable[int], among: Sequence[int], name: Name) -> None:
        for player in players:
            if player not in among:
                raise UserError(_("{name} is not in tonight's queue.").format(name=name(player)))


def _renamed(match: Match, to: dict[int, int]) -> Match:
    return replace(match, a=tuple(to.get(p, p) for p in match.a), b=tuple(to.get(p, p) for p in match.b))


def _without(match: Match, player: int) -> Match:
    a, b = (tuple(p for p in side if p != player) for side in (match.a, match.b))
    return replace(match, a=a, b=b, state="void")
