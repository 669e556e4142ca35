"""Planned nights, and who is coming."""

from datetime import datetime
from typing import ClassVar

from bot.client.call import Call
from bot.client.command import Cog, Filler, Option, command, filled_in, tap
from bot.club.action import Action
from bot.club.club import Club
from bot.club.record.settings import STORED
from bot.club.request import moment, stamp
from bot.club.sessions import signups
from bot.club.sessions.actions import CallOff, PlanNight, Schedule, ShowSchedule, SignUp, TapSignUp, TypeGuest
from bot.i18n import N_, _, show_day
from bot.replies.reply import Reply
from bot.storage import clubs
from cogs.sessions import read, show


class SignUps(Cog):
    readers: ClassVar[dict[type[Action], Filler]] = {TapSignUp: read.tapped}

    @command(
        "night every",
        N_("Post a sign-up for each regular night"),
        "!night every Tue Thu 19:30 courts 4 max 24",
        "!night every Thu off",
        read=read.every,
        options=[Option("when", N_("Days, a time, the courts and any maximum; or off"))],
        details=N_(
            "The sign-up goes out three days ahead, and the night opens by itself. `!in` and `!out` answer it too."
        ),
        aliases=["schedule"],
    )
    async def every(self, call: Call, action: Schedule) -> Reply:
        await signups.schedule(call.club, call.request, action)
        return show.schedule(call.record)

    @tap
    async def show_schedule(self, call: Call, action: ShowSchedule) -> Reply:
        return show.schedule(call.record)

    @command(
        "night on",
        N_("Post a sign-up for a single date"),
        "!night on Saturday 10:00 courts 2 max 12",
        read=read.once,
        options=[Option("when", N_("A date, a time, the courts and any maximum"), required=True)],
        aliases=["plan"],
    )
    async def once(self, call: Call, action: PlanNight) -> Reply:
        event = await signups.plan(call.club, call.request, action)
        return Reply(_("A club night is planned for {when}.").format(when=show.when(call.record, event)))

    @command(
        "night cancel",
        N_("Call off a planned night"),
        "!night cancel Saturday",
        read=read.call_off,
        options=[Option("date", N_("Its date, if it is not the next one"))],
        aliases=["off"],
    )
    async def call_off(self, call: Call, action: CallOff) -> Reply:
        day = await signups.call_off(call.club, call.request, action)
        return Reply(_("The club night of {day} is called off.").format(day=show_day(day)))

    @tap
    async def sign_up(self, call: Call, action: SignUp) -> Reply:
        done = await signups.answer(call.club, call.request, action)
        return show.answered(call.record, done)

    @filled_in(read.typed_guest)
    async def type_guest(self, call: Call, action: TypeGuest) -> Reply:
        return show.guest_form(action)

    async def follow(self, club: Club, now: datetime, change: int | None) -> None:
        await signups.settle(club, now, change)

    async def tick(self, now: datetime) -> None:
        """Only a club with something due is loaded."""
        async with self.clubs.database.reading() as db:
            rows, starts = (
                await clubs.with_settings(db),
                await clubs.planned_starts(db, stamp(now - signups.AHEAD)),
            )
            due = {row.id for row in await clubs.with_sign_ups_due(db, stamp(now))}
        for row, stored in rows:
            settings = STORED.validate_json(stored)
            have = {settings.day_of(moment(start)) for start in starts.get(row.id, ())}
            missing = any(start.date() not in have for start, _regular in signups.upcoming(settings, now))
            if (
                (missing or row.id in due)
                and self.outlet.reaches(row.server)
                and self.outlet.due(("sign-up", row.id), now)
            ):
                async with self.outlet.trying("sign-up", row.id, now):
                    club = await self.clubs.of(row)
                    await self.follow(club, now, None)
                    await self.boards.refresh(club, anyway=True)
