"""The register's lists, its file, and the ticks for guests' visits."""

import csv
import io
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date

lazy from babel.dates import format_skeleton

from bot.club.record import Record
from bot.club.sessions import register
from bot.club.sessions.actions import ShowAttendance, TickPaid
from bot.club.sessions.register import Visit
from bot.games.player import Player
from bot.i18n import _, language, ngettext
from bot.replies import text
from bot.replies.reply import MENU_LENGTH, Button, Choice, File, Menu, Reply, paged
from bot.sheets.writing import as_text

_ROWS, _VISITS = 45, 20


def _day(day: date) -> str:
    return format_skeleton(
        "Md" if language.get() == "ja" else "MMMd", day, locale=language.get().replace("en", "en_GB")
    )


def _turn(action: ShowAttendance) -> Callable[[int], ShowAttendance]:
    return lambda page: replace(action, page=page)


def _table(record: Record, rows: Sequence[tuple[Player, list[Visit]]]) -> str:
    cells: list[Sequence[str] | str] = [(_("Player"), _("Came"), _("Last"))]
    for player, visits in rows:
        if player.status == "guest" and _("Guests:") not in cells:
            cells.append(_("Guests:"))
        cells.append((record.short(player.id), str(len(visits)), _day(visits[-1].day) if visits else "-"))
    return text.table(cells)


def attendance(record: Record, visits: Sequence[Visit], scope: str, action: ShowAttendance) -> Reply:
    heading = text.dotted(f"**{_('Attendance')}**", scope)
    if not visits:
        return Reply(text.lines(heading, _("Nobody has checked in to a club night in that time.")))
    rows, buttons, note = paged(
        register.counts(record, visits, action.tag), action.page, _ROWS, _turn(action)
    )
    nights = len({visit.night.id for visit in visits})
    size = text.dotted(
        ngettext("{n} session", "{n} sessions", nights).format(n=nights),
        _("{average:.1f} players on average").format(average=len(visits) / nights),
    )
    views = [
        Button(_("Guests"), replace(action, view="guests", page=1)),
        Button(_("Lapsed"), ShowAttendance("lapsed", tag=action.tag)),
        Button(_("Download"), replace(action, view="file", page=1)),
    ]
    return Reply(text.lines(heading, size, _table(record, rows), text.small(note)), [*buttons, *views])


def lapsed(record: Record, found: Sequence[tuple[Player, list[Visit]]], action: ShowAttendance) -> Reply:
    rows, buttons, note = paged(found, action.page, _ROWS, _turn(action))
    rule = _(
        "They came at least {times} times, and have since missed {times} sessions and {days} days or more."
    )
    body = _table(record, rows) if rows else _("Nobody has stopped coming.")
    foot = text.small(rule.format(times=register.HABIT, days=register.LAPSE.days), note)
    return Reply(text.lines(f"**{_('Lapsed')}**", body, foot), buttons, private=True)


def _visit(record: Record, visit: Visit) -> str:
    brought = (
        _("with {name}").format(name=text.escape(record.short(visit.sponsor))) if visit.sponsor else None
    )
    paid = _("paid") if visit.paid else f"**{_('owed')}**"
    return text.dotted(_day(visit.day), text.escape(visit.player.name), brought, paid)


def guests(record: Record, visits: Sequence[Visit], scope: str, action: ShowAttendance | TickPaid) -> Reply:
    """The visits that are owed come first, and then the latest."""
    visits = sorted((visit for visit in reversed(visits) if visit.guest), key=lambda visit: visit.paid)
    heading = text.dotted(f"**{_('Guests')}**", scope)
    if not visits:
        return Reply(text.lines(heading, _("No guest has checked in.")), private=True)
    if isinstance(action, TickPaid):
        shown, buttons, note, tick = visits[:MENU_LENGTH], list[Button](), "", TickPaid(action.event)
    else:
        (shown, buttons, note), tick = paged(visits, action.page, _VISITS, _turn(action)), TickPaid()
    menus = [
        Menu(hint, tick, field, choices, len(choices))
        for hint, field in ((_("Tick as paid"), "paid"), (_("Take a tick back"), "owed"))
        if (
            choices := [
                Choice(f"{v.player.name}, {_day(v.day)}", v.entry)
                for v in shown
                if v.paid == (field == "owed")
            ]
        )
    ]
    owed = _("Not paid: {owed} of {count}").format(
        owed=sum(not visit.paid for visit in visits), count=len(visits)
    )
    said = text.lines(heading, owed, *(_visit(record, visit) for visit in shown), text.small(note))
    return Reply(said, buttons, private=True, menus=menus)


def file(record: Record, visits: Sequence[Visit], scope: str, tag: str | None) -> Reply:
    rows, written = list(register.sheet(record, visits, tag)), io.StringIO()
    writer = csv.writer(written)
    writer.writerows(rows[:1])
    writer.writerows(
        [as_text(cell) if cell and isinstance(cell, str) else cell for cell in row.values()] for row in rows
    )
    said = text.dotted(f"**{_('Attendance')}**", scope)
    return Reply(said, file=File("register.csv", written.getvalue().encode("utf-8-sig")), private=True)
