"""Planning sessions, and who is coming."""

from datetime import datetime
from typing import ClassVar

from bot.client.call import Call
from bot.client.command import Cog, Filler, SlashOption, command, filled_in, tap
from bot.club.action import Action
from bot.club.club import Club
from bot.club.sessions import answers, clock, dates, planning, series, signups
from bot.club.sessions.actions import (
    CallOff,
    DropSchedule,
    Holiday,
    MoveUp,
    PlanNight,
    Schedule,
    ShowSchedule,
    ShowSeries,
    ShowSession,
    ShowSessions,
    ShutSignUp,
    SignUp,
    TapSignUp,
    TypeGuest,
    TypePlan,
)
from bot.i18n import N_, _
from bot.replies import text
from bot.replies.reply import Reply
from cogs.sessions.posts import SIGN_UP, Notices, Reminders, SignUpLists
from cogs.sessions.read import answers as read_answers
from cogs.sessions.read import plans as read
from cogs.sessions.show import plans
from cogs.sessions.show import signups as show


class SignUps(Cog):
    posts = SignUpLists, Reminders, Notices
    readers: ClassVar[dict[type[Action], Filler]] = {TapSignUp: read_answers.tapped}

    @command(
        "night every",
        N_("Post a sign-up for each regular night"),
        "!night every Tue Thu 19:30 courts 4 max 24",
        '!night every Thu 18:00-19:30 "Juniors" courts 2 max 12',
        "!night every Thu off",
        read=read.every,
        options=[SlashOption("when", N_("Days, a time, the courts and any maximum; or off"))],
        details=N_(
            "The sign-up goes out three days ahead, and the night opens by itself. `!in` and `!out` answer it too."
            " A name goes in quotes, a place after `at`, and an invited tag after `for`."
        ),
        aliases=["schedule"],
        keywords="weekly night, recurring, repeat, timetable, limit numbers, 定期, 定例, 毎週 出欠",
    )
    async def every(self, call: Call, action: Schedule) -> Reply:
        await series.schedule(call.club, call.request, action)
        return plans.schedule(call.record, menus=False)

    @tap
    async def drop(self, call: Call, action: DropSchedule) -> Reply:
        await series.drop(call.club, call.request, action)
        return plans.schedule(call.record, menus=False)

    @tap
    async def show_schedule(self, call: Call, action: ShowSchedule) -> Reply:
        return plans.schedule(call.record)

    @tap
    async def show_series(self, call: Call, action: ShowSeries) -> Reply:
        return plans.one_series(call.record, call.request, series.find(call.record.settings, *action.which))

    @tap
    async def show_sessions(self, call: Call, action: ShowSessions) -> Reply | None:
        nights = [n for n in signups.planned(call.record) if signups.is_posted(n.event, call.request.now)]
        if len(nights) == 1:
            await self.keeper.bring(call, (SIGN_UP, nights[0].event.id))
            return None
        return plans.coming(call.record, nights) if nights else plans.schedule(call.record)

    @tap
    async def show_session(self, call: Call, action: ShowSession) -> Reply:
        if action.day:
            event = planning.chosen(dates.on(call.record, action.day), None, action.series)
        else:
            event = signups.need(call.record, action.event).event
        return plans.session(call.record, call.request, event)

    @command(
        "night on",
        N_("Post a sign-up for a single date"),
        "!night on Saturday 10:00 courts 2 max 12",
        "!night on Sunday 10:00 need a fourth",
        read=read.once,
        options=[SlashOption("when", N_("A date, a time, the courts and any maximum"), required=True)],
        details=N_(
            "Any member can post a small session of their own. `for men-1 vs Riverside` makes it a league match."
            " For a date that is planned already, give only what changes, such as a new time or `captain Ann`."
        ),
        aliases=["plan", "need"],
        keywords="one off, extra night, plan night, need fourth, move night, change night time, start time,"
        " change start time, change captain, name captain, add captain, 開始時間, 臨時, 単発, 募集",
    )
    async def once(self, call: Call, action: PlanNight) -> Reply:
        event = await planning.plan(call.club, call.request, action)
        return plans.planned(call.record, event)

    @filled_in(read.filled)
    async def type_plan(self, call: Call, action: TypePlan) -> Reply:
        return plans.form(action)

    @command(
        "night cancel",
        N_("Call off a planned night"),
        "!night cancel Saturday",
        read=read.call_off,
        options=[SlashOption("date", N_("Its date, if it is not the next one"))],
        aliases=["off"],
        keywords="no night, call off, hall closed, hall shut, christmas, easter, bank holiday,"
        " close christmas, close holiday, 年末年始, 休館, 休み 練習",
    )
    async def call_off(self, call: Call, action: CallOff) -> Reply:
        event = await planning.call_off(call.club, call.request, action)
        return Reply(_("{when} is called off.").format(when=show.label(call.record, event)))

    @tap
    async def sign_up(self, call: Call, action: SignUp) -> Reply:
        done = await answers.answer(call.club, call.request, action)
        return show.answered(call.record, done)

    @tap
    async def holiday(self, call: Call, action: Holiday) -> Reply:
        players, left = await answers.holiday(call.club, call.request, action)
        return show.away(call.record, action, players, left, call.record.settings.day_of(call.request.now))

    @filled_in(read_answers.typed_guest)
    async def type_guest(self, call: Call, action: TypeGuest) -> Reply:
        return show.guest_form(action)

    @tap
    async def move_up(self, call: Call, action: MoveUp) -> Reply:
        await answers.move_up(call.club, call.request, action)
        said = _("Moved up: {names}. There are {places} places now.")
        places = call.record.events[action.event].event.places
        return Reply(
            said.format(names=text.players(call.record, action.players), places=places), private=True
        )

    @tap
    async def shut(self, call: Call, action: ShutSignUp) -> Reply:
        await answers.shut(call.club, call.request, action)
        return Reply(_("The sign-up is closed.") if action.shut else _("The sign-up is open."), private=True)

    async def advance(self, club: Club, now: datetime, cause: int | None, *, missed: bool = False) -> None:
        await clock.settle(club, now, cause)
