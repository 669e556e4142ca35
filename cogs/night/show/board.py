"""The board of a club night, and the mentions that call people on court."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.club.action import Withdraw
from bot.club.night import hall as nights
from bot.club.night.actions import DropGame, EndNight, FillCourts, OpenDesk, ShowEvening, TapIn, TapSitOut
from bot.club.record import Record
from bot.club.record import courts as hall_courts
from bot.club.record.events import EventState
from bot.club.results.actions import Confirm, PickWinners
from bot.draws import hall as draws
from bot.i18n import _, ngettext
from bot.replies import text
from bot.replies.reply import MENU_LENGTH, Button, Choice, Menu, Reply, Section
from bot.storage.rows import Fixture
from cogs.night.show import queue
from cogs.night.show.queue import Name as Name
from cogs.roster import levels

_MOST_SECTIONS = 10  # each is three of a message's 40 parts
_LAYOUT_BYTES = 4000  # within Discord's 4,000 characters, and half of what all the components may weigh
_NIGHT_SECTIONS = 9  # a night has more buttons
_RESULTS = 2


def board(record: Record, night: EventState, now: int) -> Reply:
    hall = nights.hall_of(record, night, now)
    return fitted(record, lambda name: _board(record, night, hall, name))


def fitted(record: Record, make: Callable[[Name], Reply]) -> Reply:
    """Makes a board that is one message however full the hall is, by shortening names."""
    for room in 64, 16, 10, 7, 4:
        reply = make(lambda player: text.short(record.short(player), room))  # noqa: B023
        if len((reply.text + "".join(section.text for section in reply.sections)).encode()) <= _LAYOUT_BYTES:
            break
    return reply


def _board(record: Record, night: EventState, hall: draws.Hall, name: Name) -> Reply:
    event, free = night.event, hall_courts.to_fill(night)
    held = draws.holds(hall, len(free)) if free else None
    notes = [
        *queue.elsewhere(night, name),
        queue.why(night, hall, held) if free and not event.closing else None,
        _("Last games. The summary comes when their results are in.") if event.closing else None,
        *queue.unkept(record, night, hall, name),
        levels.guesses(record, [*f.players for f in night.playing if f.start_a or f.start_b]),
        queue.options(record, night, name),
    ]
    named = f"**{_('Next:')}** {text.escape(_sides(night.named, name))}" if night.named else None
    waiting = None if event.closing else text.lines(named, queue.waiting(record, night, hall, name))
    sections, menus = courts(night, name, most=_NIGHT_SECTIONS - 1)
    results = _results(record, night, min(_NIGHT_SECTIONS - len(sections), _RESULTS))
    buttons = [Button(_("End now"), EndNight(event.id, now=True))]
    if not event.closing:
        buttons = [
            Button(_("I'm in"), TapIn(event.id), style="main"),
            Button(_("I'm out"), TapIn(event.id, out=True)),
            Button(_("Sit out one"), TapSitOut(event.id)),
        ]
    buttons += [Button(_("My evening"), ShowEvening(event.id)), Button(_("Desk"), OpenDesk(event.id))]
    if free and held != "few" and not event.closing:
        buttons.append(Button(_("Next games"), FillCourts(event.id), style="main"))
    if any(played.waits for games in night.games.values() for played in games):
        buttons.append(Button(_("Confirm a result"), Confirm(), style="main"))
    count = ngettext("{n} player in", "{n} players in", len(hall.pegs)).format(n=len(hall.pegs))
    heading, foot = text.dotted(f"**{_('Club night')}**", count), text.lines(waiting, text.small(*notes))
    return Reply(heading, buttons, menus=menus, sections=[*sections, Section(foot), *results])


def _results(record: Record, night: EventState, count: int) -> list[Section]:
    """The latest results, each with its Undo: a tapped one has no message of its own."""
    sections = []
    for games in sorted(night.games.values(), key=lambda games: -games[-1].change)[:count]:
        last, numbers = games[-1], tuple(played.number for played in games)
        said = text.dotted(
            f"`{text.spans(numbers)}` {text.result(record, last.game, tight=True)}",
            _("to be confirmed") if last.waits else None,
        )
        undo = Button(_("Undo {numbers}").format(numbers=text.spans(numbers)), Withdraw(numbers))
        sections.append(Section(text.small(said), undo))
    return sections


def _sides(fixture: Fixture, name: Name) -> str:
    """Words a line-up without its head start, which is not settled until it goes on."""
    return lineup(replace(fixture, start_a=0, start_b=0), name)


def lineup(fixture: Fixture, name: Name) -> str:
    """Words a line-up as plain text, with any head start."""
    a, b = (
        " & ".join(map(name, side)) + (f" ({start:+})" if start else "")
        for side, start in ((fixture.a, fixture.start_a), (fixture.b, fixture.start_b))
    )
    return _("{a} vs {b}").format(a=a, b=b)


def court_name(court: int | None) -> str:
    return _("Court {court}").format(court=court)


def _court(event: EventState, court: int, name: Name) -> Section:
    """What is on that court, or why nothing is."""
    fixture, chosen = (
        next((f for f in games if f.court == court), None) for games in (event.playing, event.chosen)
    )
    title, closed = f"**{court_name(court)}**", court in event.event.closed_courts
    then = _("Then: {game}").format(game=text.escape(lineup(chosen, name))) if chosen else None
    if fixture:
        so_far = [f"{p.game.score.a}-{p.game.score.b}" for p in event.games.get(fixture.id, ())]
        line = text.dotted(text.escape(lineup(fixture, name)), *so_far)
        button = Button(_("Result {court}").format(court=court), PickWinners(fixture.id))
        return Section(
            text.lines(f"{title} {line}", text.small(then, _("Then closed") if closed else None)), button
        )
    if chosen and (awaited := hall_courts.engaged(event, chosen.players)):
        line = _("waits for {names}").format(names=text.listing(list(map(name, awaited))))
        button = Button(_("Drop {court}").format(court=court), DropGame(chosen.id))
        return Section(text.lines(f"{title} {line}", text.small(then)), button)
    return Section(text.lines(f"{title} {_('closed') if closed else _('free')}", text.small(then)))


def courts(event: EventState, name: Name, most: int = _MOST_SECTIONS) -> tuple[list[Section], list[Menu]]:
    """A line and a button for each court and each result that is owed. With too many, one menu serves them all."""
    playing, owed = {f.court or 0: f for f in event.playing}, event.having("owed")[-_MOST_SECTIONS:]
    closed = {*event.event.court_numbers} - {*event.open_courts}
    sections = [_court(event, court, name) for court in sorted({*hall_courts.free(event), *playing, *closed})]
    for fixture in owed:
        line = f"**{_('Result owed')}** {text.escape(lineup(fixture, name))}"
        sections.append(Section(line, Button(_("Owed result"), PickWinners(fixture.id))))
    if len(sections) <= most:
        return sections, []
    choices = [Choice(court_name(court), f.id, lineup(f, name)) for court, f in sorted(playing.items())]
    choices += [Choice(_("Result owed"), fixture.id, lineup(fixture, name)) for fixture in owed]
    menu = Menu(_("Report a result"), PickWinners(), "fixture", choices[:MENU_LENGTH], replaces=False)
    return [Section(text.lines(*(section.text for section in sections)))], [menu] if choices else []


def call_up(record: Record, event: EventState, fixtures: Sequence[Fixture]) -> Reply | None:
    """Calls to their courts those who came with their own account, and have not turned it off."""
    lines, pings = [], []
    for fixture in fixtures:
        for ours, theirs in (fixture.a, fixture.b), (fixture.b, fixture.a):
            for player in map(record.player, ours):
                entry = event.entries.get(player.id)
                if player.member and not player.quiet and entry and entry.own and entry.status == "in":
                    partner = [other for other in ours if other != player.id]
                    line = (
                        _("{who}: court {court}, with {name}")
                        if partner
                        else _("{who}: court {court}, against {name}")
                    )
                    name = text.escape(record.pair(partner or theirs))
                    lines.append(line.format(who=f"<@{player.member}>", court=fixture.court, name=name))
                    pings.append(player.member)
    return Reply(text.lines(*lines), pings=pings) if pings else None
