"""League teams: picking pairs by the club's points, the team sheet, and the score."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import batched
from statistics import NormalDist

import numpy as np

from bot import limits
from bot.club.action import Blocked, Option
from bot.club.club import Club
from bot.club.people import known
from bot.club.record import Rated, Record, as_shown
from bot.club.record.events import EventState
from bot.club.request import Request, stamp
from bot.club.roster.players import SEXES
from bot.club.sessions import dates, signups
from bot.club.sessions.actions import PickTeam, PostTeam, ScoreMatch
from bot.draws import team as search
from bot.draws.team import Pair
from bot.errors import UserError
from bot.games.game import refuse_repeats
from bot.i18n import _, ngettext
from bot.ratings.chemistry import chemistry
from bot.storage.rows import Event

_USUAL_PAIRS, _MOST_PAIRS = 3, 6
MATCHES_A_PAGE = 15
_CLOSE = 0.8  # a choice that is less sure than this is worth a word
_MOST_CLOSE = 3


@dataclass(frozen=True)
class Team:
    pairs: list[Pair]  # the strongest first
    strengths: list[float]
    effects: list[float]  # the part of each strength that is the partnership's own
    reserves: list[int]  # the strongest first
    close: list[tuple[int, int, float]]  # one who plays, a reserve, and the chance that the first is stronger

    @property
    def players(self) -> tuple[int, ...]:
        return tuple(player for pair in self.pairs for player in pair)


def effects(rated: Rated) -> dict[Pair, float]:
    """The pair effects that are more than luck, shrunk, by the players' ids in order."""
    ids = rated.record.rated_ids.tolist()
    found = chemistry(rated.record.log) if len(rated.record.ledger) else []
    return {(ids[p.players[0]], ids[p.players[1]]): float(as_shown(p.effect)) for p in found if p.convincing}


def matches(record: Record, tag: str | None = None) -> list[Event]:
    """In order, without those that were called off."""
    found = (event for event in dates.stored(record) if event.opponent and not dates.is_called_off(event))
    return [event for event in found if tag in (None, event.tag)]


def _says_mixed(tag: str | None) -> bool:
    return (tag or "").startswith(("mixed", "ミックス", "混合"))


def is_mixed(match: Event) -> bool:
    return match.style == "mixed" or _says_mixed(match.tag)


def available(record: Record, night: EventState) -> list[int]:
    """Those who have said that they can play, and have not retired."""
    entries = signups.with_status(night, "coming", "moved up", "waiting")
    return [entry.player for entry in entries if record.player(entry.player).status != "retired"]


def _sex(record: Record, player: int) -> str | None:
    return next((tag for tag in record.player(player).tags if tag in SEXES), None)


def _points(rated: Rated, players: Sequence[int]) -> dict[int, float]:
    return {player: float(as_shown(rated.points(player))) for player in players}


def pool_of(record: Record, request: Request, action: PickTeam) -> list[int]:
    if action.event:
        return available(record, signups.need(record, action.event))
    if not action.tag:
        players = [known(record, who).id for who in action.players]
        refuse_repeats(players, record.name)
        return players
    today, members = record.settings.day_of(request.at), record.roster.known.values()
    tagged = (p for p in members if action.tag in p.tags and p.status in ("regular", "guest"))
    return [player.id for player in tagged if not signups.is_away(player, today)]


def pick(rated: Rated, bonds: dict[Pair, float], pool: Sequence[int], action: PickTeam) -> Team:
    """The strongest team from the pool. Call it off the event loop."""
    record = rated.record
    event = signups.need(record, action.event).event if action.event else None
    count = action.pairs if action.pairs is not None else (event and event.size) or _USUAL_PAIRS
    if not 1 <= count <= (most := limits.MATCH_PAIRS if event else _MOST_PAIRS):
        raise UserError(_("That takes from 1 to {most} pairs.").format(most=most))
    if len(pool) > limits.NIGHT_PLAYERS:
        raise UserError(_("I pick a team from at most {limit} players.").format(limit=limits.NIGHT_PLAYERS))
    keep = [(known(record, one).id, known(record, other).id) for one, other in action.keep]
    kept = [*pair for pair in keep]
    refuse_repeats(kept, record.name)
    if strangers := [player for player in kept if player not in pool]:
        raise UserError(_("{name} is not among those to pick from.").format(name=record.name(strangers[0])))
    if len(keep) > count:
        raise UserError(_("That keeps more pairs than the team has."))
    mixed = action.mixed or (is_mixed(event) if event else _says_mixed(action.tag))
    sexes = _sexes(record, pool, keep, count) if mixed else None
    if len(pool) < 2 * count:
        message = _("That takes {needed} players, and there are {count}.")
        fewer = len(pool) // 2
        step = Option(ngettext("{n} pair", "{n} pairs", fewer).format(n=fewer), replace(action, pairs=fewer))
        raise Blocked(
            message.format(needed=2 * count, count=len(pool)),
            *[step] * bool(fewer and (event or action.tag) and not keep),
        )
    pairs = search.pick(_points(rated, pool), bonds, count, keep, sexes, action.shape)
    return described(rated, bonds, pool, pairs, mixed=mixed, kept=kept)


def _sexes(record: Record, pool: Sequence[int], keep: Sequence[Pair], count: int) -> dict[int, str]:
    sexes = {player: sex for player in pool if (sex := _sex(record, player))}
    if untagged := [record.short(player) for player in pool if player not in sexes]:
        message = _("A mixed team needs the tag m or f for: {names}")
        raise UserError(message.format(names=", ".join(untagged[:12])), "!player tag Ann f")
    if any(sexes[one] == sexes[other] for one, other in keep):
        raise UserError(_("A pair that is kept in a mixed team must be a man and a woman."))
    if min(map([*sexes.values()].count, SEXES)) < count:
        raise UserError(
            _("That takes {count} men and {count} women.").format(count=count), "!team mixed-1 mixed 2 pairs"
        )
    return sexes


def described(
    rated: Rated,
    bonds: dict[Pair, float],
    pool: Sequence[int],
    pairs: Sequence[Pair],
    *,
    mixed: bool,
    kept: Sequence[int] = (),
) -> Team:
    """Those pairs in that order, with their reserves and the close calls between the two."""
    record, playing = rated.record, [*pair for pair in pairs]
    points = _points(rated, [*pool, *playing])
    reserves = sorted((player for player in pool if player not in playing), key=lambda p: -points[p])
    close = []
    for reserve in reserves:
        rivals = [
            p for p in playing if p not in kept and (not mixed or _sex(record, p) == _sex(record, reserve))
        ]
        if rivals:
            weakest = min(reversed(rivals), key=points.__getitem__)
            close.append((weakest, reserve, _stronger(rated, weakest, reserve)))
    extra = [bonds.get((min(pair), max(pair)), 0.0) for pair in pairs]
    strengths = [points[one] + points[other] + more for (one, other), more in zip(pairs, extra, strict=True)]
    close = sorted((call for call in close if call[2] < _CLOSE), key=lambda call: call[2])
    return Team(list(pairs), strengths, extra, reserves, close[:_MOST_CLOSE])


def _stronger(rated: Rated, one: int, other: int) -> float:
    """The chance that `one` is truly the stronger, given the error of the gap between them."""
    fit, a, b = rated.fit, rated.index(one), rated.index(other)
    error = np.sqrt(np.sum((fit.root[a] - fit.root[b]) ** 2) + fit.novelty[a] + fit.novelty[b])
    return NormalDist().cdf(float(fit.points[a] - fit.points[b]) / max(float(error), 1e-9))


def pairs_of(team: Sequence[int]) -> list[Pair]:
    return [(one, other) for one, other in batched(team, 2, strict=True)]


def sheet_of(night: EventState) -> list[int]:
    """The players on the posted sheet, pair after pair, even if they have withdrawn. A forgotten one is 0."""
    seats = {entry.seed: entry.player for entry in night.entries.values() if entry.seed}
    last = max(seats, default=0)
    return [seats.get(seat, 0) for seat in range(1, last + last % 2 + 1)]


def with_reserves(rated: Rated, bonds: dict[Pair, float], night: EventState) -> list[int]:
    """The sheet with the best reserve in each seat that was given up, or 0 where there is none."""
    record, free = rated.record, available(rated.record, night)
    team = [player if player in free else 0 for player in sheet_of(night)]
    for seat in (seat for seat, player in enumerate(team) if not player):
        partner = team[seat ^ 1]
        reserves = [player for player in free if player not in team]
        if is_mixed(night.event) and partner:
            reserves = [
                player for player in reserves if _sex(record, player) not in (None, _sex(record, partner))
            ]
        worth = {p: rated.points(p) + bonds.get((min(p, partner), max(p, partner)), 0) for p in reserves}
        team[seat] = max(worth, key=worth.__getitem__, default=0)
    return team


async def post(club: Club, request: Request, action: PostTeam) -> None:
    """Stores the sheet. Only those whom it takes in or leaves out are told. A team with no captain gets one."""
    async with club.changing(request, "team") as change:
        record, night = change.record, signups.need(change.record, action.event)
        signups.need_runner(PostTeam, request, night.event)
        team = list(map(record.roster.now, action.team))
        refuse_repeats(team, record.name)
        if gone := [player for player in team if player not in available(record, night)]:
            raise UserError(
                _("{name} is no longer available. Pick the team again.").format(name=record.name(gone[0]))
            )
        captain = night.event.host or request.member
        change.event = change.set(night.event, picked_at=change.time, host=captain).id
        for entry in night.entries.values():
            seat = team.index(entry.player) + 1 if entry.player in team else None
            told = bool(seat) != bool(entry.seed) and entry.status != "declined"
            change.set(entry, seed=seat, notified_at=change.time if told else entry.notified_at)


def played(record: Record, request: Request, event: int) -> Event:
    """That match, if the sender may give its score."""
    match = next((each for each in matches(record) if each.id == event), None)
    if not match or (match.starts or 0) > stamp(request.at):
        raise UserError(_("That match has not been played."))
    signups.need_runner(ScoreMatch, request, match)
    return match


async def score(club: Club, request: Request, action: ScoreMatch) -> Event:
    """Keeps the final score, which is no game: nobody's points move."""
    async with club.changing(request, "match score") as change:
        match = played(change.record, request, action.event)
        return change.set(match, score=action.score, ended_at=match.ended_at or change.time)
