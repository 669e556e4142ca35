"""Planned nights, and who is coming."""

from datetime import datetime
from typing import ClassVar

from bot.client.call import Call
from bot.client.command import Cog, Filler, SlashOption, command, filled_in, tap
from bot.club.action import Action
from bot.club.club import Club
from bot.club.sessions import signups
from bot.club.sessions.actions import CallOff, PlanNight, Schedule, ShowSchedule, SignUp, TapSignUp, TypeGuest
from bot.i18n import N_, _, show_day
from bot.replies.reply import Reply
from cogs.sessions import read, show
from cogs.sessions.posts import MovedUp, SignUpLists


class SignUps(Cog):
    posts = SignUpLists, MovedUp
    readers: ClassVar[dict[type[Action], Filler]] = {TapSignUp: read.tapped}

    @command(
        "night every",
        N_("Post a sign-up for each regular night"),
        "!night every Tue Thu 19:30 courts 4 max 24",
        "!night every Thu off",
        read=read.every,
        options=[SlashOption("when", N_("Days, a time, the courts and any maximum; or off"))],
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
        options=[SlashOption("when", N_("A date, a time, the courts and any maximum"), required=True)],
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
        options=[SlashOption("date", N_("Its date, if it is not the next one"))],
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

    async def advance(self, club: Club, now: datetime, cause: int | None, *, missed: bool = False) -> None:
        await signups.settle(club, now, cause)
