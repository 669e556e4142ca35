"""A planned night's sign-up, and the club's regular nights."""

from collections.abc import Sequence

lazy from babel.dates import format_date, get_day_names

from bot.club.record import Record
from bot.club.record.events import EventState
from bot.club.request import moment
from bot.club.sessions import signups
from bot.club.sessions.actions import TapSignUp, TypeGuest
from bot.club.sessions.signups import Answered, holders, with_status
from bot.i18n import _, language, ngettext
from bot.replies import text
from bot.replies.reply import MESSAGE_LENGTH, Button, Field, Form, Reply, length
from bot.storage.rows import Entry, Event


def when(record: Record, event: Event) -> str:
    """The day and time of its start, by the club's clocks."""
    starts = moment(event.starts or 0).astimezone(record.settings.zone)
    return f"{format_date(starts.date(), _('EEE d MMM'), locale=language.get())} {starts:%H:%M}"


def _title(record: Record, event: Event) -> str:
    return f"**{_('Club night, {when}').format(when=when(record, event))}**"


def _size(courts: int | None, numbers: Sequence[int] | None, places: int | None) -> str:
    return text.dotted(
        ngettext("Court {numbers}", "Courts {numbers}", len(numbers)).format(
            numbers=", ".join(map(str, numbers))
        )
        if numbers
        else ngettext("{n} court", "{n} courts", courts or 0).format(n=courts),
        ngettext("{n} place", "{n} places", places).format(n=places) if places else None,
    )


def post(record: Record, night: EventState) -> Reply:
    event = night.event

    def names(entries: Sequence[Entry], room: int) -> str:
        guests = {entry.player for entry in entries if record.player(entry.player).status == "guest"}
        shown = [text.short(record.short(e.player), room) for e in entries]
        marked = [
            _("{name} (guest)").format(name=n) if e.player in guests else n
            for n, e in zip(shown, entries, strict=True)
        ]
        return text.listing(marked, 2 * room)

    lists = (
        (_("Coming ({count}): {names}"), holders(night)),
        (_("Waiting ({count}): {names}"), with_status(night, "waiting")),
        (_("Can't ({count}): {names}"), with_status(night, "declined")),
    )
    for room in 64, 16, 10, 7:
        lines = [
            line.format(count=len(entries), names=names(entries, room)) for line, entries in lists if entries
        ]
        said = text.lines(_title(record, event), _size(event.courts, event.numbers, event.places), *lines)
        if length(said) <= MESSAGE_LENGTH:
            break
    buttons = [
        Button(_("Coming"), TapSignUp(event.id), style="main"),
        Button(_("Can't"), TapSignUp(event.id, coming=False)),
        Button(_("+Guest"), TypeGuest(event.id)),
    ]
    return Reply(said, buttons)


def closed(record: Record, event: Event, *, called_off: bool) -> Reply:
    return Reply(
        text.lines(_title(record, event), _("Called off.") if called_off else _("The sign-up is closed."))
    )


def moved_up(record: Record, night: EventState, entries: Sequence[Entry]) -> Reply | None:
    """Tells them that they have a place, and mentions those who signed up with their own account."""
    if not entries:
        return None
    players = [record.player(entry.player) for entry in entries]
    pings = [
        p.member for p, entry in zip(players, entries, strict=True) if p.member and entry.own and not p.quiet
    ]
    names = ", ".join(
        f"<@{p.member}>" if p.member in pings else text.escape(record.short(p.id)) for p in players[:20]
    )
    said = _("{names}: a place has come free, so you are in for {when}.")
    return Reply(said.format(names=names, when=when(record, night.event)), pings=pings)


def answered(record: Record, done: Answered) -> Reply:
    kinds = {
        _("Coming on {when}: {names}"): ("coming", "moved up"),
        _("{when} is full. On the waiting list: {names}"): ("waiting",),
        _("Not coming on {when}: {names}"): ("declined",),
    }
    lines = [
        line.format(when=when(record, done.event), names=text.players(record, players, 24))
        for line, statuses in kinds.items()
        if (players := [entry.player for entry in done.entries if entry.status in statuses])
    ]
    new = text.new_players([record.name(player) for player in done.created])
    return Reply(text.lines(*lines, text.small(new)), private=True)


def guest_form(action: TypeGuest) -> Reply:
    return Reply(
        "",
        form=Form(
            _("Bring a guest"), [Field("names", _("Name, or several with commas"))], action, replaces=False
        ),
    )


def schedule(record: Record) -> Reply:
    days = get_day_names(locale=language.get())
    regular = [
        text.dotted(
            f"{days[night.weekday]} {night.at:%H:%M}",
            _size(night.options.courts, night.options.numbers, night.places),
        )
        for night in record.settings.nights
    ]
    open_ = ", ".join(when(record, night.event) for night in signups.planned(record))
    notes = text.small(
        _("Each sign-up is posted {days} days ahead. Times are {zone}.").format(
            days=signups.AHEAD.days, zone=text.escape(str(record.settings.zone))
        )
        if regular
        else None,
        _("Taking sign-ups: {nights}. `!night cancel` calls one off.").format(nights=open_)
        if open_
        else None,
    )
    return Reply(
        text.lines(
            f"**{_('Regular nights')}**" if regular else _("There are no regular nights."), *regular, notes
        )
    )
