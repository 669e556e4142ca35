"""The register."""

import asyncio
from collections.abc import Sequence

from bot.client.call import Call
from bot.client.command import Cog, SlashOption, command, tap
from bot.club import rights
from bot.club.night.hall import need_host
from bot.club.record import Record
from bot.club.sessions import register
from bot.club.sessions.actions import ShowAttendance, TickPaid
from bot.club.sessions.register import Visit
from bot.club.standings import seasons
from bot.i18n import N_, _, show_day
from bot.replies import text
from bot.replies.reply import Reply
from cogs.sessions.read import register as read
from cogs.sessions.show import register as show


def _within(record: Record, visits: Sequence[Visit], action: ShowAttendance) -> tuple[list[Visit], str]:
    """The visits that were asked about, and that scope in words."""
    first, last, name = None, None, ""
    if action.days:
        first, name = action.days[0], " – ".join(dict.fromkeys(map(show_day, action.days)))
        visits = [visit for visit in visits if visit.day <= action.days[1]]
    elif action.season != read.ALL_TIME and record.seasons:
        period, periods = seasons.get(record, action.season), seasons.periods(record)
        first, name = period.first_day, period.name
        last = periods[periods.index(period) + 1].first_day if period.closed else None
    found = [
        visit
        for visit in visits
        if (not first or visit.day >= first)
        and (not last or visit.day < last)
        and (not action.tag or action.tag in visit.player.tags)
    ]
    return found, text.escape(text.dotted(name, action.tag and text.tag(action.tag)))


class Register(Cog):
    @command(
        "attendance",
        N_("Show who came how often"),
        "!attendance",
        "!attendance last month",
        "!attendance lapsed",
        "!attendance guests",
        "!attendance file",
        read=read.attendance,
        options=[
            SlashOption(
                "what",
                N_("A season, a month or a tag; or lapsed, guests or file"),
                words=("this month", "last month", "all", "lapsed", "guests", "file"),
            )
        ],
        details=N_("`lapsed`, `guests` and `file` are for organisers, who see them in private."),
        aliases=["register", "出席"],
        keywords="register, turnout, who came, turns up, attend, how often, lapsed,"
        " guest paid, fee, 出席, 参加 回数, 参加費, stopped coming, how many nights",
    )
    async def attendance(self, call: Call, action: ShowAttendance) -> Reply:
        if action.view != "all":
            rights.need(TickPaid, call.request)
            call.need_privacy(action)
        visits, record = await register.visits(call.club), call.record

        def reply() -> Reply:
            if action.view == "lapsed":
                return show.lapsed(
                    record,
                    register.lapsed(visits, record.settings.day_of(call.request.now), action.tag),
                    action,
                )
            found, scope = _within(record, visits, action)
            if action.view == "file":
                return show.file(record, found, scope, action.tag)
            return (show.guests if action.view == "guests" else show.attendance)(record, found, scope, action)

        return await asyncio.to_thread(reply)

    @tap
    async def tick_paid(self, call: Call, action: TickPaid) -> Reply:
        if (night := call.record.tonight) and night.event.id == action.event:
            need_host(TickPaid, night, call.request)
        else:
            rights.need(TickPaid, call.request)
        if action.paid or action.owed:
            await register.tick(call.club, call.request, action)
        visits = [
            visit for visit in await register.visits(call.club) if action.event in (None, visit.night.id)
        ]
        return show.guests(call.record, visits, _("Tonight") if action.event else "", action)
