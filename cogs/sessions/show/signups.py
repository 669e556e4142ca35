"""A session's sign-up, the replies to it, and the notices about it."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from bot.club.record import Record
from bot.club.record.events import EventState
from bot.club.sessions import dates, signups
from bot.club.sessions.actions import Holiday, PickTeam, ShowSession, TapSignUp, TypeGuest, TypeMatchScore
from bot.club.sessions.answers import Answered
from bot.club.sessions.signups import with_status
from bot.games.player import Player
from bot.i18n import _, ngettext
from bot.replies import text
from bot.replies.reply import MESSAGE_LENGTH, Button, Field, Form, Reply, length
from bot.storage.rows import Entry, Event

_MOST_MENTIONS = 70  # that a message has room for


def label(record: Record, event: Event) -> str:
    return text.escape(dates.label(record.settings, event))


def ending(record: Record, event: Event) -> str:
    """What follows its start, if it has an end."""
    end = signups.start_of(record.settings, event) + timedelta(minutes=event.minutes or 0)
    return f"-{end:%H:%M}" if event.minutes else ""


def title(record: Record, event: Event) -> str:
    when = dates.when(record.settings, event) + ending(record, event)
    name = text.escape(dates.name_of(event)) or (_("A member's game") if event.casual else _("Club night"))
    return f"**{_('{name}, {when}').format(name=name, when=when)}**"


def particulars(event: Event) -> str:
    numbers = ngettext("Court {numbers}", "Courts {numbers}", len(event.numbers))
    courts = (
        ngettext("{n} court", "{n} courts", event.courts).format(n=event.courts) if event.courts else None
    )
    host = _("Captain: {member}") if event.opponent else _("Posted by {member}")
    return text.dotted(
        text.escape(event.venue),
        numbers.format(numbers=", ".join(map(str, event.numbers))) if event.numbers else courts,
        ngettext("{n} place", "{n} places", event.places).format(n=event.places) if event.places else None,
        _("for {tag}").format(tag=text.escape(text.tag(event.tag)))
        if event.tag and not event.opponent
        else None,
        host.format(member=f"<@{event.host}>") if event.host and not signups.has_board(event) else None,
    )


def listed(record: Record, night: EventState, foot: str | None = None) -> str:
    """The session and who has answered what, with the names cut as far as one message needs."""
    event = night.event

    def names(players: Sequence[int], room: int) -> str:
        shown = {player: text.short(record.short(player), room) for player in players}
        marked = [
            _("{name} (guest)").format(name=name) if record.player(player).status == "guest" else name
            for player, name in shown.items()
        ]
        return text.listing(marked, 2 * room)

    def having(*statuses: str) -> list[int]:
        return [entry.player for entry in with_status(night, *statuses)]

    lists = {
        _("Available ({count}): {names}") if event.opponent else _("Coming ({count}): {names}"): having(
            *signups.PLACED
        ),
        _("Waiting ({count}): {names}"): having("waiting"),
        _("Can't ({count}): {names}"): having("declined"),
        _("Away ({count}): {names}"): [player.id for player in signups.silent(record, night, away=True)],
    }
    for room in 64, 16, 10, 7, 4:
        lines = [
            line.format(count=len(them), names=names(them, room)) for line, them in lists.items() if them
        ]
        said = text.lines(title(record, event), particulars(event), *lines, foot)
        if length(said) <= MESSAGE_LENGTH:
            break
    return said


def answers(event: Event) -> list[Button]:
    """The buttons that answer it. Once it is closed, a member can still cry off."""
    cannot = Button(_("Can't"), TapSignUp(event.id, coming=False))
    if event.opened_at or event.shut:
        return [cannot]
    if event.opponent:
        return [Button(_("Available"), TapSignUp(event.id), style="main"), cannot]
    return [
        Button(_("Coming"), TapSignUp(event.id), style="main"),
        cannot,
        Button(_("+Guest"), TypeGuest(event.id)),
    ]


def post(record: Record, night: EventState) -> Reply:
    event = night.event
    closed = _("The sign-up is closed.") if event.opened_at or event.shut else None
    pick = [Button(_("Pick the team"), PickTeam(event.id))] if event.opponent else []
    return Reply(
        listed(record, night, closed), [*answers(event), *pick, Button(_("More"), ShowSession(event.id))]
    )


def closed(record: Record, night: EventState) -> Reply:
    event = night.event
    if dates.is_called_off(event):
        return Reply(listed(record, night, f"**{_('Called off.')}**"))
    score = [Button(_("Score"), TypeMatchScore(event.id))] if event.opponent else []
    return Reply(listed(record, night, _("The sign-up is closed.")), score)


def named(record: Record, players: Iterable[Player]) -> tuple[str, list[int]]:
    """Their names, with mentions for those who allow it, and the accounts to notify."""
    everyone = sorted(players, key=lambda player: not player.member or player.quiet)
    pings = [player.member for player in everyone if player.member and not player.quiet][:_MOST_MENTIONS]
    others = text.players(record, [player.id for player in everyone[len(pings) :]], 6)
    return ", ".join(filter(None, (*(f"<@{member}>" for member in pings), others))), pings


def notice(record: Record, entries: Sequence[Entry], message: str, **more: str) -> Reply | None:
    """Tells these people something. Whoever brings a guest is told with the guest."""
    if not entries:
        return None
    players = [record.player(each) for entry in entries for each in (entry.player, entry.sponsor) if each]
    names, pings = named(record, dict.fromkeys(player for player in players if player.status != "forgotten"))
    return Reply(message.format(names=names, **more), pings=pings)


def moved_up(record: Record, event: Event, entries: Sequence[Entry]) -> Reply | None:
    when, guests = label(record, event), [entry.player for entry in entries if entry.sponsor]
    said = (
        _("{names}: a place has come free, so {guests} can come on {when}.")
        if len(guests) == len(entries)
        else _("{names}: a place has come free, so you are in for {when}.")
    )
    return notice(record, entries, said, when=when, guests=text.players(record, guests))


def put_back(record: Record, event: Event, entries: Sequence[Entry]) -> Reply | None:
    said = _("{names}: {when} has fewer places now, so you are on the waiting list.")
    return notice(record, entries, said, when=label(record, event))


def back_again(record: Record, event: Event, entries: Sequence[Entry]) -> Reply | None:
    said = _("{names}: a change was undone, so you are back on the waiting list for {when}.")
    return notice(record, entries, said, when=label(record, event))


def unpicked(record: Record, event: Event, entries: Sequence[Entry]) -> Reply | None:
    said = _("{names}: a team sheet was undone, so you are not in the team for {when}.")
    return notice(record, entries, said, when=label(record, event))


def changed(record: Record, night: EventState, at: int, *, revived: bool) -> Reply | None:
    """Tells those who had answered by the time `at` how the plan now stands."""
    event, entries = night.event, with_status(night, "coming", "moved up", "waiting")
    entries = [entry for entry in entries if entry.since < at or entry.status == "moved up"]
    if event.ended_at:
        return notice(record, entries, _("{names}: {when} is called off."), when=label(record, event))
    if revived:
        return notice(record, entries, _("{names}: {when} is on again."), when=label(record, event))
    plan = text.dotted(title(record, event), text.escape(event.venue))
    return notice(record, entries, _("{names}: the plan has changed. It is now {plan}"), plan=plan)


def reminder(record: Record, night: EventState) -> Reply | None:
    event = night.event
    names, pings = named(record, (p for p in signups.silent(record, night) if p.member and not p.quiet))
    if not pings or event.shut:
        return None
    said = _("Can you make {when}? {names}").format(when=label(record, event), names=names)
    return Reply(
        text.lines(said, text.small(_("`!night mentions off` stops reminders."))),
        answers(event)[:2],
        pings=pings,
    )


def answered(record: Record, done: Answered) -> Reply:
    coming = _("Available for {when}: {names}") if done.event.opponent else _("Coming on {when}: {names}")
    kinds = {
        coming: ("coming", "moved up"),
        _("{when} is full. On the waiting list: {names}"): ("waiting",),
        _("Not coming on {when}: {names}"): ("declined",),
    }
    lines = [
        line.format(when=label(record, done.event), names=text.players(record, players, 24))
        for line, statuses in kinds.items()
        if (players := [entry.player for entry in done.entries if entry.status in statuses])
    ]
    new = text.new_players([record.name(player) for player in done.created])
    return Reply(text.lines(*lines, text.small(new)), private=True)


def away(
    record: Record, action: Holiday, players: Sequence[int], left: Sequence[Event], today: date
) -> Reply:
    said = _("Away up to and including {day}, with no reminders: {names}")
    names = text.players(record, players)
    lines = [
        _("Not coming on {when}: {names}").format(when=label(record, event), names=names) for event in left
    ]
    back = text.small(_("`!out until today` ends a holiday early."))
    return Reply(
        text.lines(said.format(day=dates.show_date(action.until, today), names=names), *lines, back),
        private=True,
    )


def guest_form(action: TypeGuest) -> Reply:
    fields = [Field("names", _("Name, or several with commas"))]
    return Reply("", form=Form(_("Bring a guest"), fields, action, replaces=False))
