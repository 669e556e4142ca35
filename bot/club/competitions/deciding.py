"""An organiser's last word: on a match, on entries that are level, and on an entry's handicap."""

from dataclasses import replace
from itertools import combinations

from bot.club.action import Option, Question
from bot.club.change import Change
from bot.club.club import Club
from bot.club.competitions import finding, layout
from bot.club.competitions.actions import Decide, PartLevel, SetHandicap
from bot.club.competitions.drawing import share
from bot.club.people import known
from bot.club.record import Rated, Record
from bot.club.record.competition import Competition
from bot.club.record.matches import Match
from bot.club.record.tables import PoolTable
from bot.club.record.teams import as_entries, sides_entered
from bot.club.request import Request
from bot.errors import UserError
from bot.i18n import _
from bot.storage.rows import Fixture


async def decide(club: Club, request: Request, action: Decide) -> Fixture:
    """Awards or closes a match, or names the first of those who are level. Returns the row that says so."""
    async with club.changing(request, "award" if action.award else "no-show") as change:
        record, competition = change.record, finding.need(change.record, action.event)
        players = [known(record, who).id for who in action.players]
        seeds = [finding.need_team(record, competition, player).seed for player in players]
        for table in competition.tables if action.award and not action.fixture else ():
            tie = next((tie for tie in table.ties if set(seeds) <= set(tie)), None)
            if tie and (table.waits or not competition.knockout):
                change.kind = "tie-break"
                return change.add(replace(_decider(change, competition, table, tie), awarded=seeds[0]))
        match = _meant(record, competition, action, set(seeds))
        row, awarded = competition.row(match.fixture.id), seeds[0] if action.award else None
        if match.ruled and row.awarded == awarded:
            raise UserError(_("That changes nothing."))
        if (match.games or match.ruled) and not action.sure:
            text = _("{match} has a result. Set it aside? Its games still count for the ratings.")
            sure = Option(_("Set it aside"), replace(action, fixture=row.id, sure=True))
            raise Question(text.format(match=_label(record, match)), [sure])
        return change.set(row, ruled_at=change.time, ruled_on=match.seeds, awarded=awarded)


def _meant(record: Record, competition: Competition, action: Decide, seeds: set[int]) -> Match:
    """The match of those entries: one that is still to play, or with both sides named, their last."""
    theirs = [
        match
        for match in competition.matches
        if seeds <= set(match.seeds) and action.fixture in (None, match.fixture.id)
    ]
    found = [match for match in theirs if match.state in ("open", "unconfirmed")]
    found = [match for match in found if match.fixture.court] or found
    if not found and (len(seeds) > 1 or action.fixture):
        found = [match for match in theirs if match.state == "played" or match.ruled][-1:]
    if not found and len(seeds) > 1:
        names = ", ".join(record.pair(competition.teams[seed].players) for seed in sorted(seeds))
        message = _("No match of {event} is now drawn between these: {names}.")
        raise UserError(message.format(names=names, event=competition.event.name), "!event matches")
    if not found:
        message = _("They have no match to play now. For one that is over, name both sides.")
        raise UserError(message, f"!event {'award' if action.award else 'close'} Ann vs Bob")
    if found[1:]:
        options = [
            Option(_label(record, match), replace(action, fixture=match.fixture.id)) for match in found
        ]
        raise Question(_("Which match?"), options)
    return found[0]


def _label(record: Record, match: Match) -> str:
    return _("{a} vs {b}").format(a=record.pair(match.fixture.a), b=record.pair(match.fixture.b))


def _decider(change: Change, competition: Competition, table: PoolTable, level: tuple[int, ...]) -> Fixture:
    event = competition.event
    format = layout.format_of(event, competition.rows[-1].format)
    blank = Fixture(0, event.id, (), (), format, pool=table.number, total=bool(event.total))
    return replace(blank, part="named", level=level, ruled_at=change.time)


async def part(club: Club, request: Request, action: PartLevel) -> Fixture:
    """Adds a play-off of one game between each two, or a decision. Returns the last row that it added."""
    async with club.changing(request, "tie-break") as change:
        record, competition = change.record, finding.need(change.record, action.event)
        table = next((table for table in competition.tables if action.level in table.ties), None)
        if not table:
            raise finding.settled()
        row = replace(_decider(change, competition, table, action.level), part=action.how)
        if action.how == "named" and not action.first:
            names = {seed: record.pair(competition.teams[seed].players) for seed in action.level}
            options = [Option(name, replace(action, first=seed)) for seed, name in names.items()]
            raise Question(_("Who is placed first of them?"), options)
        if action.how != "play-off":
            return change.add(replace(row, awarded=action.first))
        return [change.add(replace(row, seeds=pair)) for pair in combinations(action.level, 2)][-1]


def handicaps(rated: Rated, competition: Competition) -> dict[tuple[int, ...], int]:
    """By entry, about the start that it would get from an average one. A strong entry's is below zero."""
    event, length = competition.event, _length(rated.record, competition)
    points = {
        entry.player: entry.points if entry.seed or entry.graded else share(rated, event, entry.player)
        for entry in competition.entries
        if entry.status == "in"
    }
    sides = [team.players for team in competition.teams.values() if not team.gone]
    sides = sides or as_entries(event, sides_entered(competition.entries))
    return {side: round(-length * sum(points[player] for player in side)) for side in sides}


def _length(record: Record, competition: Competition) -> int:
    usual = competition.rows[-1].format if competition.rows else record.settings.format
    return layout.format_of(competition.event, usual).target


def need_handicaps(competition: Competition) -> None:
    if not competition.event.handicaps:
        message = _("{name} is played without head starts.")
        raise UserError(message.format(name=competition.event.name), "!event set handicap")


async def set_handicap(club: Club, request: Request, action: SetHandicap) -> tuple[tuple[int, ...], int]:
    """Gives an entry a handicap, which outlasts a new draw. Returns the entry, and the one that it had."""
    rated = await club.rated()
    async with finding.changing(club, request, "handicap", action.event) as (change, competition):
        record, had = change.record, handicaps(rated, competition)
        player, *others = (known(record, who).id for who in action.players)
        length = _length(record, competition)
        need_handicaps(competition)
        if not (side := next((side for side in had if player in side), None)):
            message = _("{name} is not in {event}.")
            raise UserError(message.format(name=record.name(player), event=competition.event.name))
        if not set(others) <= set(side):
            raise UserError(_("Give one entry, then its handicap."))
        if abs(action.handicap) >= length:
            raise UserError(_("A handicap is between -{most} and +{most}.").format(most=length - 1))
        if (team := competition.team_of(player)) and team.seed in competition.with_results:
            message = _("{name} cannot get another handicap: they have a result already.")
            raise UserError(message.format(name=record.pair(side)))
        for entry in competition.entries:
            if entry.player in side and entry.status == "in":
                change.set(entry, points=-action.handicap / length / len(side), graded=True)
    return side, had[side]
