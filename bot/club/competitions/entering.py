"""Coming into a competition and leaving it."""

import asyncio
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from bot import limits
from bot.club import rights
from bot.club.action import Option, Question
from bot.club.change import Change
from bot.club.club import Club
from bot.club.competitions import finding, layout
from bot.club.competitions.actions import Enter, Leave, Substitute
from bot.club.competitions.drawing import sex, share
from bot.club.people import People, known
from bot.club.record.competition import Competition
from bot.club.record.teams import Team, as_entries, sides_entered, team_size, with_partners
from bot.club.request import Request
from bot.club.rights import Role, when
from bot.club.roster.players import SEXES
from bot.errors import UserError
from bot.games.player import Player
from bot.i18n import _
from bot.storage.rows import Entry, Event


@dataclass(frozen=True)
class Moved:
    sides: Sequence[tuple[int, ...]]
    created: Sequence[int] = ()
    alone: Sequence[int] = ()  # whose partner has left before the draw
    undrawn: bool = False  # too few are left for the draw that was made


def check_side(event: Event, side: Sequence[Player]) -> None:
    for player in side:
        if player.status == "forgotten":
            raise UserError(_("That player asked to be forgotten."))
        if event.tag and event.tag not in player.tags:
            message = _("{event} is only for players with the tag {tag}, and {name} does not have it.")
            raise UserError(
                message.format(event=event.name, tag=event.tag, name=player.name),
                f"!player tag Ann {event.tag}",
            )
    if event.style == "mixed" and len(side) == 2 and set(SEXES) & set(side[0].tags) & set(side[1].tags):
        raise UserError(_("{0} and {1} are not a mixed pair.").format(side[0].name, side[1].name))


def check_count(event: Event, players: int) -> None:
    if players > limits.ENTRIES * team_size(event):
        raise UserError(_("A competition has at most {limit} entries.").format(limit=limits.ENTRIES))


async def enter(club: Club, request: Request, action: Enter) -> Moved:
    """Enters players or pairs. After the draw they wait for another, which in boxes comes with the next period."""
    async with finding.changing(club, request, "enter", action.event) as (change, competition):
        event, people = competition.event, People(change)
        if competition.begun and event.kind != "boxes":
            message = _(
                "{name} has begun, so its entries are closed. An organiser can bring in a substitute."
            )
            raise UserError(message.format(name=event.name))
        named = iter(people.ids(who for side in action.sides for who in side))
        sides = as_entries(event, [tuple(next(named) for _who in side) for side in action.sides])
        entries = {entry.player: entry for entry in competition.entries if entry.status == "in"}
        new = [side for side in sides if _is_news(people, competition, entries, side)]
        if not new:
            raise UserError(
                _("Already entered: {names}").format(names=", ".join(map(change.record.pair, sides[:9])))
            )
        for side in new:
            check_side(event, [people.set(player, added=True) for player in side])
            for player, partner in with_partners(side):
                if player in entries:
                    change.set(entries[player], partner=partner)
                else:
                    entries[player] = change.add(Entry(0, event.id, player, "in", change.id, partner))
        check_count(event, len(entries))
    return Moved(new, list(people.created.values()))


def _is_news(
    people: People, competition: Competition, entries: dict[int, Entry], side: tuple[int, ...]
) -> bool:
    """Whether that side is not entered yet. Two who entered alone may still become a pair."""
    if len(side) == 1:
        return side[0] not in entries
    pairs = [pair for pair in sides_entered(competition.entries) if pair[1:]]
    pairs += [team.players for team in competition.teams.values() if competition.begun and not team.gone]
    for pair in pairs:
        if set(pair) == set(side):
            return False
        if not set(pair).isdisjoint(side):
            message = _("{0} and {1} are entered together. Withdraw them first.")
            raise UserError(message.format(*map(people.name, pair)))
    return True


def won_by_default(competition: Competition) -> bool:
    """Whether its champion had no final to play, and so may still withdraw too."""
    return bool(competition.champion and competition.knockout and competition.knockout[1].state == "void")


async def leave(club: Club, request: Request, action: Leave) -> Moved:
    async with club.changing(request, "leave") as change:
        record, players = change.record, People(change).ids(action.players)
        if not won_by_default(competition := finding.need(record, action.event)):
            finding.need_on(record, action.event)
        entered = {entry.player: entry for entry in competition.entries if entry.status == "in"}
        for player in map(record.player, players):
            if player.id not in entered:
                raise UserError(
                    _("{name} is not in {event}.").format(name=player.name, event=competition.event.name)
                )
            held = when(player.member == request.member, Role.OWNER)
            held |= when(not (player.member or entered[player.id].seed), Role.UNCLAIMED)
            refusal = _("Only {name} or an organiser can change that.").format(name=player.name)
            rights.need(Leave, request, held, refusal)
        if not (action.sure or request.organiser) and any(entered[player].seed for player in players):
            text = _("The draw of {event} is made. Withdraw, and give up the matches that are left?")
            raise Question(
                text.format(event=competition.event.name), [Option(_("Withdraw"), replace(action, sure=True))]
            )
        return await withdraw(change, competition, players)


async def withdraw(change: Change, competition: Competition, players: Collection[int]) -> Moved:
    """Takes players out. Before the draw a partner stays in, alone. After it the pair goes."""
    teams = [
        team for team in competition.teams.values() if not team.gone and set(team.players) & set(players)
    ]
    left = [team for team in competition.teams.values() if not team.gone and team not in teams]
    waiting = [e for e in competition.entries if not (e.seed and competition.drawn) and e.status == "in"]
    alone = [entry for entry in waiting if entry.partner in players and entry.player not in players]
    for entry in waiting:
        if entry.player in players:
            change.remove(entry)
        elif entry in alone:
            change.set(entry, partner=None)
    if undrawn := bool(teams) and len(left) < 2 and not competition.begun and competition.event.period == 1:
        _drop_the_draw(change, competition, left)
    elif teams:
        to_play = {*m.seeds for t in competition.tables for m in t.matches if m.state in ("open", "waiting")}
        for team in teams:
            for entry in _holding(competition, team):
                change.set(entry, status="struck" if team.seed in to_play else "out", gone_at=change.time)
        if competition.event.kind == "americano":
            await _make_up(change, competition, left)
    gone = [*(team.players for team in teams), *((e.player,) for e in waiting if e.player in players)]
    return Moved(gone, alone=[entry.player for entry in alone], undrawn=undrawn)


def _drop_the_draw(change: Change, competition: Competition, left: Sequence[Team]) -> None:
    """Takes entries again: nobody wins a competition in which nothing was played."""
    for row in competition.rows:
        change.remove(row)
    for entry in competition.entries:
        if entry.status == "in" and any(team.seed == entry.seed for team in left):
            change.set(entry, seed=None)
        elif entry.seed:
            change.remove(entry)
    change.set(competition.event, opened_at=None, due=None)


def _holding(competition: Competition, team: Team) -> list[Entry]:
    return [entry for entry in competition.entries if entry.seed == team.seed and entry.status != "replaced"]


async def _make_up(change: Change, competition: Competition, left: Sequence[Team]) -> None:
    """The others get new games for those that they have lost."""
    points = {team.seed: team.points for team in left}
    sexes = {team.seed: sex(change.record, team.players[0]) for team in left}
    kept = [
        match.fixture
        for match in competition.matches
        if not match.fixture.level
        and (match.ruled or (match.state != "void" and (match.games or points.keys() >= set(match.seeds))))
    ]
    format = layout.format_of(competition.event, competition.rows[-1].format)
    for row in await asyncio.to_thread(layout.americano, competition.event, points, sexes, kept, format):
        change.add(row)


async def substitute(club: Club, request: Request, action: Substitute) -> Moved:
    """Takes over a player's place and results, with their own points. That brings back an entry that has withdrawn."""
    rated = await club.rated()
    async with finding.changing(club, request, "substitute", action.event) as (change, competition):
        record, event, people = change.record, competition.event, People(change)
        old, new = known(record, action.old).id, people.id(action.new)
        team = finding.need_team(record, competition, old)
        # Someone who was forgotten has no name to type, so their partner's stands for the pair.
        old = next((player for player in team.players if record.player(player).status == "forgotten"), old)
        if any(
            new in other.ever and (other != team or new in team.players)
            for other in competition.teams.values()
        ):
            raise UserError(_("{name} is in that draw already.").format(name=people.name(new)))
        if team.gone and event.kind == "americano":
            raise UserError(_("{name} is not in {event}.").format(name=record.name(old), event=event.name))
        partner = next((player for player in team.players if player != old), None)
        check_side(event, [people.set(new, added=True), *(people.get(p) for p in team.players if p != old)])
        for entry in competition.entries:
            if entry.player == new and not entry.seed:
                change.remove(entry)
        for entry in _holding(competition, team):
            if entry.player == old:
                change.set(entry, status="replaced")
            else:
                change.set(entry, status="in", partner=new, gone_at=None)
        change.add(
            Entry(0, event.id, new, "in", change.id, partner, seed=team.seed, points=share(rated, event, new))
        )
    return Moved([(new,), (old,)], list(people.created.values()))
