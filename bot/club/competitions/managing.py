"""An organiser's part: founding a competition, its rules and its draw, rulings, and its end."""

from dataclasses import replace

from bot import limits
from bot.club.action import Option, Question
from bot.club.change import Change, Kind
from bot.club.club import Club
from bot.club.competitions import boxes, drawing, finding, layout
from bot.club.competitions.actions import CancelEvent, DrawEvent, EndEvent, NewEvent, Rule, SetRules
from bot.club.competitions.entering import check_count, check_side
from bot.club.record import Record
from bot.club.record.competition import Competition
from bot.club.record.rules import FIXED, FORMATS, SHAPE, RuleChanges, changed_by
from bot.club.record.teams import as_entries, sides_entered
from bot.club.request import Request
from bot.club.roster import levels
from bot.errors import UserError
from bot.games.names import name_key
from bot.i18n import _, ngettext
from bot.storage.rows import Event


def _names_in_use(record: Record, besides: int = 0) -> set[str]:
    return {name_key(each.event.name) for each in finding.on(record) if each.event.id != besides}


def _check_name(record: Record, event: Event) -> None:
    if name_key(event.name) in _names_in_use(record, event.id):
        raise UserError(_("{name} is on already. Choose another name.").format(name=event.name))


async def create(club: Club, request: Request, action: NewEvent) -> int:
    assert request.channel
    async with club.changing(request, "competition") as change:
        if len(finding.on(change.record)) >= limits.COMPETITIONS:
            message = _("At most {limit} competitions can be on at once. End or cancel one.")
            raise UserError(message.format(limit=limits.COMPETITIONS))
        event = Event(0, action.kind or "open", request.channel, starts=change.id)
        event = replace(event, **changed_by(action.rules, event))
        usual = _(FORMATS[event.kind]) if event.kind in FORMATS.keys() - {"groups"} else _("Tournament")
        names = usual, *(f"{usual} {n}" for n in range(2, limits.COMPETITIONS + 2))
        free = (name for name in names if name_key(name) not in _names_in_use(change.record))
        event = replace(event, name=event.name or next(free))
        _check_name(change.record, event)
        return change.add(event).id


def _ruled(change: Change, competition: Competition, rules: RuleChanges) -> Event:
    """Applies the rules, which must suit those who have entered."""
    record, old = change.record, competition.event
    event = change.set(old, **changed_by(rules, old))
    _check_name(record, event)
    sides = sides_entered(competition.entries)
    check_count(event, sum(map(len, sides)))
    if (event.tag, event.style) != (old.tag, old.style):
        for side in as_entries(event, sides):
            check_side(event, [record.player(player) for player in side])
    return event


def _not_begun(competition: Competition) -> None:
    if competition.begun:
        message = _("{name} has results, so its draw stands. A withdrawal or a substitute is still possible.")
        raise UserError(message.format(name=competition.event.name))


async def set_rules(club: Club, request: Request, action: SetRules) -> bool:
    """Changes the rules, for the matches that have not begun. Returns whether that took a new draw."""
    rated = await club.rated()
    async with finding.changing(club, request, "rules", action.event) as (change, competition):
        old, event = competition.event, _ruled(change, competition, action.rules)
        if event == old and not action.menus:
            raise UserError(_("That changes nothing."))
        changed = {name for name in FIXED if old.opened_at and getattr(old, name) != getattr(event, name)}
        if changed:
            _not_begun(competition)
        if not changed.isdisjoint(SHAPE):
            if not action.sure:
                text = _("That needs a new draw of {name}, in place of the one that is made.").format(
                    name=old.name
                )
                raise Question(text, [Option(_("Draw again"), replace(action, sure=True))])
            change.kind = "seeding"
            await drawing.draw_again(change, rated, competition, event)
            return True
        if (due := drawing.deadline(change.record, event)) and event.weeks != old.weeks:
            if due <= change.id:
                raise UserError(_("That time has passed."))
            change.set(event, due=due)
        if competition.drawn:
            _lay_out_again(change, competition, event)
    return False


def _lay_out_again(change: Change, competition: Competition, event: Event) -> None:
    """Gives the new rules to the matches that have not begun, and adds or drops a plate or a third place."""
    old = competition.event
    same_length = (event.target, event.total) == (old.target, old.total)
    format = layout.format_of(
        event, competition.rows[-1].format if same_length else change.record.settings.format
    )
    parts = {"plate": (old.plate, event.plate), "third place": (old.third, event.third)}
    for row in competition.rows:
        if parts.get(row.part) == (True, False):
            if row.id in competition.games or row.ruled_on:
                raise UserError(_("That has a result already. `!event end` closes what is left of it."))
            change.remove(row)
        elif row.id not in competition.games and not row.ruled_on:
            change.set(row, format=row.format if same_length else format)
            change.set(row, total=bool(event.total), best_of=layout.best_of(event, row))
    for row in layout.fixtures(event, len(competition.teams), format) if competition.knockout else ():
        if parts.get(row.part) == (False, True):
            change.add(row)


async def draw(club: Club, request: Request, action: DrawEvent, *, ask: bool = True) -> int:
    """Returns the event that was drawn: in boxes that have been played out, the next period.

    With `ask`, a first draw with head starts waits while some entrants have no games and no level.
    """
    rated = await club.rated()
    async with finding.changing(club, request, "seeding", action.event) as (change, competition):
        if competition.over and competition.begun and not action.anyway:
            return await boxes.next_period(change, rated, competition, action.rules)
        last = finding.period(change.record, competition.event, -1)
        if not action.anyway:
            _not_begun(competition)
        elif not (last and boxes.overtaken(last, competition)):
            raise finding.settled()
        event = _ruled(change, competition, action.rules)
        unknown = levels.unknown(change.record, (e.player for e in competition.entries if e.status == "in"))
        if ask and event.handicaps and unknown and not competition.drawn:
            change.kind = "rules"
        else:
            await drawing.draw_again(change, rated, competition, event)
    return action.event


async def rule(club: Club, request: Request, action: Rule) -> None:
    """Rules on the disputed matches. A game that is not to stand stays in the ratings: it was played."""
    kind: Kind = "stand" if action.stand else "replay"
    async with finding.changing(club, request, kind, action.event) as (change, competition):
        disputed = competition.having("disputed")
        if tuple(match.fixture.id for match in disputed) != action.fixtures:
            raise finding.settled()
        for match in disputed:
            if action.stand:
                change.set(competition.row(match.fixture.id), seeds=match.seeds)
            else:
                change.set_games((played.number for played in match.games), fixture=None)
                change.set(competition.row(match.fixture.id), court=None, drawn_at=None)


async def end(club: Club, request: Request, action: EndEvent) -> int:
    """Ends the tables as they stand, or what is left after the final. Returns how many matches were left unplayed."""
    async with finding.changing(club, request, "close", action.event) as (change, competition):
        event = competition.event
        unplayed = boxes.unplayed(competition)
        if any(table.waits for table in competition.tables) and not (unplayed or event.due):
            raise UserError(_("Some entries are level. Part them first."), "!event")
        if not competition.drawn or (competition.knockout and not unplayed):
            message = _("{name} has no table to end on. Report its matches or walkovers, or cancel it.")
            raise UserError(message.format(name=event.name), "!event cancel")
        if unplayed and not action.sure:
            text = ngettext(
                "{n} match of {name} is unplayed. End on the tables as they are?",
                "{n} matches of {name} are unplayed. End on the tables as they are?",
                len(unplayed),
            )
            label = (
                _("Start the knockout") if competition.knockout and not competition.decided else _("End it")
            )
            raise Question(
                text.format(n=len(unplayed), name=event.name), [Option(label, replace(action, sure=True))]
            )
        boxes.close(change, competition)
    return len(unplayed)


async def cancel(club: Club, request: Request, action: CancelEvent) -> Event:
    """Drops a competition, also from the honours. Its games stay in the ratings."""
    async with club.changing(request, "cancel") as change:
        return change.set(finding.need(change.record, action.event).event, ended_at=change.time)
