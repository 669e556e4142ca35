"""A club night as the draw sees it. Turns and waits follow from its entries, fixtures and games."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from math import inf

from bot.club import rights
from bot.club.action import Action, Blocked, Option
from bot.club.night.actions import StartNight
from bot.club.record import Rated, Record, courts
from bot.club.record.events import EventState
from bot.club.request import SECOND, Request
from bot.club.rights import NONE, Role, when
from bot.club.roster.players import SEXES
from bot.club.sessions.actions import ShowSchedule
from bot.draws.hall import Hall, Peg
from bot.draws.lineup import Lineup, Profiles
from bot.draws.wishes import PairWish, Wishes
from bot.errors import UserError
from bot.i18n import _
from bot.storage.rows import Entry, Fixture


def need(record: Record, event: int | None = None) -> EventState:
    """Tonight, which must be the `event` that a button was made for."""
    night = record.tonight
    if event and not (night and night.event.id == event):
        raise UserError(_("That club night is over."))
    if not night:
        raise Blocked(
            _("No club night is running."),
            Option(_("Start one"), StartNight()),
            Option(_("Planned nights"), ShowSchedule()),
        )
    return night


def need_host(action: type[Action], night: EventState, request: Request, held: Role = NONE) -> None:
    """A night that opened by itself is everyone's to run, until someone takes it on."""
    held |= when(night.event.host in (None, request.member), Role.HOST)
    rights.need(action, request, held, _("Only an organiser, or whoever runs the night, can do that."))


def present(record: Record, night: EventState) -> list[int]:
    """The players who are in, in the order that they checked in."""
    entries = sorted(night.entries.values(), key=lambda entry: (entry.since, entry.id))
    return [e.player for e in entries if e.status == "in"]


def games_begun(night: EventState) -> Counter[int]:
    return Counter(player for fixture in night.drawn for player in fixture.players)


def wishes_of(night: EventState) -> Wishes:
    pairs = tuple(
        PairWish(w.bond, (min(w.one, w.other), max(w.one, w.other))) for w in night.wishes if w.one != w.other
    )
    return Wishes(pairs, night.event.style, night.event.singles, night.event.equals)


def resting(night: EventState) -> frozenset[int]:
    """Those who are sitting out: no game has begun since they asked to, and came off court."""
    found = set()
    for player, entry in night.entries.items():
        if entry.status == "in" and entry.rested_at:
            later = [f for f in night.drawn if (f.drawn_at or 0) > entry.rested_at]
            theirs = [f for f in night.drawn if player in f.players and f not in later]
            off = max((inf if f in night.playing else night.off_at(f) or 0 for f in theirs), default=0)
            if not any(player in f.players or (f.drawn_at or 0) > off for f in later):
                found.add(player)
    return frozenset(found)


def willing(record: Record, night: EventState) -> set[int]:
    """The players who are in, and not sitting out."""
    return {*present(record, night)} - resting(night)


def _came_off(night: EventState) -> tuple[dict[int, int], Counter[int]]:
    """When each player last came off, and their games in a row, unless a game has begun or ended since."""
    moments = sorted({*(f.drawn_at or 0 for f in night.drawn), *(night.off_at(f) or 0 for f in night.drawn)})
    following = dict(pairwise(moments))
    off: dict[int, int] = {}
    runs: Counter[int] = Counter()
    for fixture in night.drawn:
        for player in fixture.players:
            straight_on = player in off and following.get(off[player]) == fixture.drawn_at
            runs[player] = runs[player] + 1 if straight_on else 1
            off[player] = night.off_at(fixture) or fixture.drawn_at or 0
    return off, Counter({player: run for player, run in runs.items() if off[player] not in following})


def hall_of(record: Record, night: EventState, now: int) -> Hall:
    begun, (off, runs), opened = games_begun(night), _came_off(night), night.event.opened_at or 0
    last_result = max((night.off_at(f) or 0 for f in night.drawn), default=0)

    def peg(entry: Entry) -> Peg:
        since = max(entry.since, entry.rested_at or 0, off.get(entry.player, 0))
        return Peg(entry.credit + begun[entry.player], (since - opened) / SECOND, runs[entry.player])

    return Hall(
        pegs={player: peg(night.entries[player]) for player in present(record, night)},
        history=_lineups(night.drawn),
        playing=_lineups(night.playing),
        now=(now - opened) / SECOND,
        rounds=night.event.rounds,
        wishes=wishes_of(night),
        rejected=_lineups(f for f in night.fixtures.values() if (f.called_off_at or 0) > last_result),
        reserved=courts.reserved(night) | resting(night),
        seed=opened // SECOND,
        named=Lineup(night.named.a, night.named.b) if night.named else None,
        spare_court=not {*night.event.court_numbers}.isdisjoint({*night.event.closed_courts, *night.taken}),
    )


def tags(record: Record, players: Iterable[int]) -> dict[int, str]:
    """Each one's sex, where it is known."""
    roster = record.roster.by_id
    return {p: tag for p in players if p in roster for tag in roster[p].tags if tag in SEXES}


def _lineups(fixtures: Iterable[Fixture]) -> list[Lineup]:
    return [Lineup(fixture.a, fixture.b) for fixture in fixtures]


def profiles(rated: Rated, players: Iterable[int]) -> Profiles:
    players = list(players)
    return Profiles(
        points={p: rated.points(p) for p in players},
        tags=tags(rated.record, players),
        groups={p: int(rated.fit.groups[rated.index(p)]) for p in players if rated.index(p)},
    )
