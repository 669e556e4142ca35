"""A club night as the draw sees it. Turns and waits follow from its entries, fixtures and games."""

from collections import Counter
from collections.abc import Iterable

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
from bot.storage.rows import Fixture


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
    return Wishes(pairs, night.event.style, night.event.singles)


def hall_of(record: Record, night: EventState, now: int) -> Hall:
    begun = games_begun(night)
    came_off: dict[int, int] = {}
    for fixture in night.drawn:
        came_off |= dict.fromkeys(fixture.players, night.finished_at(fixture) or fixture.drawn_at or 0)
    entries, last_result = night.entries, max((night.finished_at(f) or 0 for f in night.drawn), default=0)
    opened = night.event.opened_at or 0
    return Hall(
        pegs={
            p: Peg(
                entries[p].credit + begun[p], (max(entries[p].since, came_off.get(p, 0)) - opened) / SECOND
            )
            for p in present(record, night)
        },
        history=_lineups(night.drawn),
        playing=_lineups(night.playing),
        now=(now - opened) / SECOND,
        rounds=night.event.rounds,
        wishes=wishes_of(night),
        rejected=_lineups(f for f in night.fixtures.values() if (f.called_off_at or 0) > last_result),
        reserved=courts.reserved(night),
        seed=opened // SECOND,
    )


def _lineups(fixtures: Iterable[Fixture]) -> list[Lineup]:
    return [Lineup(fixture.a, fixture.b) for fixture in fixtures]


def profiles(rated: Rated, players: Iterable[int]) -> Profiles:
    players, roster = list(players), rated.record.roster.by_id
    return Profiles(
        points={p: rated.points(p) for p in players},
        tags={p: tag for p in players if p in roster for tag in roster[p].tags if tag in SEXES},
        groups={p: int(rated.fit.groups[rated.index(p)]) for p in players if rated.index(p)},
    )
