"""The board of a club night, and the mentions that call people on court."""

from collections.abc import Callable, Sequence

from bot.club.night import hall as nights
from bot.club.night.actions import EndNight, FillCourts, OpenDesk, TapIn
from bot.club.record import Record
from bot.club.record import courts as hall_courts
from bot.club.record.events import EventState
from bot.club.results.actions import PickWinners
from bot.club.roster.players import SEXES
from bot.club.sessions.signups import holders
from bot.draws import hall as draws
from bot.i18n import _, ngettext
from bot.replies import text
from bot.replies.reply import MENU_LENGTH, Button, Choice, Menu, Reply, Section
from bot.storage.rows import Fixture
from cogs.roster import levels

Name = Callable[[int], str]

_MOST_SECTIONS = 10  # each is three of a message's 40 parts
_LAYOUT_BYTES = 4000  # within Discord's 4,000 characters, and half of what all the components may weigh
_QUEUE_SHOWN = 24


def board(record: Record, night: EventState, now: int) -> Reply:
    hall = nights.hall_of(record, night, now)
    return fitted(record, lambda name: _board(record, night, hall, name))


def fitted(record: Record, make: Callable[[Name], Reply]) -> Reply:
    """One message however full the hall is: names are shortened until it fits."""
    for room in 64, 16, 10, 7, 4:
        reply = make(lambda player: text.short(record.short(player), room))  # noqa: B023
        if len((reply.text + "".join(section.text for section in reply.sections)).encode()) <= _LAYOUT_BYTES:
            break
    return reply


def _board(record: Record, night: EventState, hall: draws.Hall, name: Name) -> Reply:
    event, free = night.event, hall_courts.to_fill(night)
    held = draws.holds(hall, len(free)) if free else None
    count = ngettext("{n} player in", "{n} players in", len(hall.pegs)).format(n=len(hall.pegs))
    queue = text.listing([name(player) for player in draws.queue(hall)], _QUEUE_SHOWN)
    expected = text.listing([name(entry.player) for entry in holders(night)], _QUEUE_SHOWN)
    foot = text.lines(
        _("Up next: {names}").format(names=queue) if queue and not event.closing else None,
        text.small(_("Signed up, not here yet: {names}").format(names=expected) if expected else None),
        text.small(
            _why(night, hall, held) if free or event.closing else None, *_unkept(record, night, hall, name)
        ),
        text.small(levels.guesses(record, [*f.players for f in night.playing if f.start_a or f.start_b])),
        text.small(_options(record, night, name)),
    )
    buttons = [
        Button(_("I'm in"), TapIn(event.id), style="main"),
        Button(_("I'm out"), TapIn(event.id, out=True)),
        Button(_("Desk"), OpenDesk(event.id)),
    ]
    if event.closing:
        buttons = [Button(_("End now"), EndNight(event.id, now=True))]
    elif free and held != "few":
        buttons.append(Button(_("Next games"), FillCourts(event.id), style="main"))
    sections, menus = courts(night, name)
    heading = text.dotted(f"**{_('Club night')}**", count)
    return Reply(heading, buttons, menus=menus, sections=[*sections, Section(foot)] if foot else sections)


def lineup(fixture: Fixture, name: Name) -> str:
    """Plain text."""
    a, b = (
        " & ".join(map(name, side)) + (f" ({start:+})" if start else "")
        for side, start in ((fixture.a, fixture.start_a), (fixture.b, fixture.start_b))
    )
    return _("{a} vs {b}").format(a=a, b=b)


def court_name(court: int | None) -> str:
    return _("Court {court}").format(court=court)


def courts(event: EventState, name: Name) -> tuple[list[Section], list[Menu]]:
    """A line and a button for each court and each result that is owed. With too many, one menu serves them all."""
    playing, owed = (
        {fixture.court or 0: fixture for fixture in event.playing},
        event.having("owed")[-_MOST_SECTIONS:],
    )
    chosen = {fixture.court: fixture for fixture in event.having("queued")}
    sections = []
    for court in sorted({*hall_courts.free(event), *playing}):
        fixture = playing.get(court)
        so_far = (
            [f"{p.game.score.a}-{p.game.score.b}" for p in event.games.get(fixture.id, ())] if fixture else []
        )
        line = text.dotted(text.escape(lineup(fixture, name)) if fixture else _("free"), *so_far)
        following = (
            _("Next: {game}").format(game=text.escape(lineup(chosen[court], name)))
            if court in chosen
            else None
        )
        button = Button(_("Result {court}").format(court=court), PickWinners(fixture.id)) if fixture else None
        sections.append(Section(text.lines(f"**{court_name(court)}** {line}", text.small(following)), button))
    for fixture in owed:
        line = f"**{_('Result owed')}** {text.escape(lineup(fixture, name))}"
        sections.append(Section(line, Button(_("Owed result"), PickWinners(fixture.id))))
    if len(sections) <= _MOST_SECTIONS:
        return sections, []
    choices = [Choice(court_name(court), f.id, lineup(f, name)) for court, f in sorted(playing.items())]
    choices += [Choice(_("Result owed"), fixture.id, lineup(fixture, name)) for fixture in owed]
    menu = Menu(_("Report a result"), PickWinners(), "fixture", choices[:MENU_LENGTH], replaces=False)
    return [Section(text.lines(*(section.text for section in sections)))], [menu] if choices else []


def _why(night: EventState, hall: draws.Hall, held: draws.Held | None) -> str:
    """Why a free court is not being filled."""
    if night.event.closing:
        return _("Last games. The summary comes when their results are in.")
    if not hall.pegs:
        return _("Tap “I'm in”, or check others in at the desk.")
    if held == "few":
        missing = (2 if night.event.singles else 4) - len(draws.queue(hall))
        return ngettext("A game needs {n} more player.", "A game needs {n} more players.", missing).format(
            n=missing
        )
    reasons = {
        "mixing": _("The court waits for another game to end, so that the players mix."),
        "turns": _("The court waits for another game to end, so that turns stay fair."),
        "rounds": _("“Next games” draws the next round."),
    }
    return (night.drawn and reasons.get(held or "")) or _("“Next games” starts the play.")


def _unkept(record: Record, night: EventState, hall: draws.Hall, name: Name) -> list[str]:
    tags = {player: tag for player in hall.pegs for tag in record.player(player).tags if tag in SEXES}
    return [
        text.escape(wish.unkept(name))
        for wish in hall.wishes.among(hall.pegs).broken_by(hall.playing, tags)[:3]
    ]


def _options(record: Record, night: EventState, name: Name) -> str:
    event = night.event
    chosen = [
        _("games to {target}").format(target=event.target)
        if event.target not in (None, record.length)
        else None,
        _("whole rounds") if event.rounds else None,
        _("head starts") if event.handicaps else None,
        _("singles on a spare court") if event.singles else None,
        {"mixed": _("mixed doubles"), "level": _("level doubles")}.get(event.style),
    ]
    for wish in night.wishes[:6]:
        pair = _("{0} with {1}") if wish.bond == "together" else _("{0} apart from {1}")
        chosen.append(pair.format(text.escape(name(wish.one)), text.escape(name(wish.other))))
    return _("Tonight: {options}").format(options=text.dotted(*chosen)) if any(chosen) else ""


def call_up(record: Record, event: EventState, fixtures: Sequence[Fixture]) -> Reply | None:
    """Only for those who came with their own account, and have not turned it off."""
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
