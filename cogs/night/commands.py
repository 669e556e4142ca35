"""The club night."""

from dataclasses import replace
from datetime import datetime
from typing import ClassVar

from bot.client.call import Call
from bot.client.command import Cog, Filler, SlashOption, command, tap
from bot.club.action import Action, Blocked
from bot.club.action import Option as Step
from bot.club.club import Club
from bot.club.night import calling, desk, hall, opening, play, summary
from bot.club.night.actions import (
    CheckIn,
    CheckOut,
    ChooseGame,
    Done,
    DropGame,
    DropWishes,
    EndNight,
    FillCourts,
    HandOver,
    MakeWish,
    PutOnNow,
    Redraw,
    ReplacePlayer,
    SetCourts,
    SetMentions,
    SetOptions,
    ShowBoard,
    ShowEvening,
    SitOut,
    StartNight,
    Swap,
    TapIn,
    TapSitOut,
)
from bot.club.request import stamp
from bot.i18n import N_, _
from bot.notation.line import wordless
from bot.replies import text
from bot.replies.reply import Reply
from cogs.night import read
from cogs.night.posts import BOARD, Boards, CallUps, night_summary
from cogs.night.show import replies as show

_WORDS = ("rounds", "handicaps", "equals", "singles", "mixed", "level", "to 15")
_OPTIONS = SlashOption(
    "options", N_("Courts, and any of: rounds, handicaps, equals, singles, mixed, level, to 15"), words=_WORDS
)
_WHO = SlashOption("players", N_("Who, if not you"), players=True)
_TWO = SlashOption("players", N_("Two players"), required=True, players=True)
_COURT = SlashOption("court", N_("The court's number"))


def _need_watchers(call: Call, action: Action) -> None:
    """Refuses a draw that was asked for while the bot was away: later results would land on games that nobody saw."""
    if call.request.missed:
        hall.need(call.record)
        raise Blocked(_("I was away when you asked, so I drew no games."), Step(_("Draw now"), action))


class ClubNight(Cog):
    posts = CallUps, Boards
    readers: ClassVar[dict[type[Action], Filler]] = {TapIn: read.tap_in, TapSitOut: read.sit_out}

    async def _board(self, call: Call, event: int | None = None) -> Reply | None:
        """Answers with the board as the command's change leaves it, or with the summary if the night is over."""
        event = event or hall.need(call.record).event.id
        await self.advance_after(call)
        if await self.keeper.bring(call, (BOARD, event)):
            return None
        return await night_summary(call.club, event, asked=True)

    @command(
        "night",
        N_("Show the courts and the queue"),
        "!night",
        read=read.night,
        details=N_(
            "Everything can be tapped on the board. `!in`, `!out`, `!next` and `!won` do the same by typing."
        ),
        aliases=["board", "queue"],
        slash="board",
        synonyms="tonight courts session 練習会",
        keywords="who next, when i next, my turn, who waiting, who playing, which court, 順番, 待ち, how long, when i play",
    )
    async def night(self, call: Call, action: ShowBoard) -> Reply | None:
        return await self._board(call)

    @command(
        "night start",
        N_("Start a club night"),
        "!night start 3",
        "!night start courts 3 4",
        "!night start 2 rounds handicaps",
        read=read.start,
        options=[_OPTIONS],
        details=N_(
            "A court is refilled as soon as its result is in, unless you add `rounds`. `handicaps` gives head starts"
            " in uneven games. `equals` puts four of a standard together."
            " `singles` uses a spare court when two or three would wait. `mixed` and `level` follow"
            " `!player tag`."
        ),
        keywords="run night, pegboard, rotation",
    )
    async def start(self, call: Call, action: StartNight) -> Reply | None:
        await desk.start(call.club, call.request, action)
        return await self._board(call)

    @command(
        "night set",
        N_("Change the courts or the options"),
        "!night set 4",
        "!night set to 15",
        "!night set rounds off",
        read=read.set_options,
        options=[replace(_OPTIONS, required=True)],
        keywords="add court, fewer courts, number of courts, change courts, lost court,"
        " コート 減, 面数, shorter, longer, handicaps tonight, courts tonight",
    )
    async def set_(self, call: Call, action: SetOptions) -> Reply | None:
        await desk.set_options(call.club, call.request, action)
        return await self._board(call)

    @command(
        "in",
        N_("Join the queue, or put others in it"),
        "!in",
        "!in Ann Bob Chloe",
        "!in Zed guest",
        read=read.check_in,
        options=[_WHO],
        synonyms="join here checkin back coming signup 参加",
        keywords="arrive, check in, sign in, count me in, put me on, i can come, add me,"
        " 到着, 着いた, 来た, チェックイン, get on court, want to play, late, join queue, 遅れ",
    )
    async def in_(self, call: Call, action: CheckIn) -> Reply:
        came = await desk.check_in(call.club, call.request, action)
        return show.arrived(call.record, came)

    @command(
        "out",
        N_("Take a break or go home"),
        "!out",
        "!out Ann",
        "!out until 1 Feb",
        read=read.check_out,
        options=[_WHO],
        synonyms="break leave rest pause bye checkout 休憩 退出",
        keywords="home, check out, not make it, not come, holiday, away, absent, away week, away month,"
        " 帰る, 欠席, 休み, 早退, 行けない, take me off, leave queue, off queue",
    )
    async def out(self, call: Call, action: CheckOut) -> Reply:
        before, gone = (
            hall.need(call.record, action.event),
            await desk.check_out(call.club, call.request, action),
        )
        await self.advance_after(call)
        return show.left(call.record, before, gone, resting=False)

    @command(
        "night rest",
        N_("Sit out one game, and stay in the queue"),
        "!night rest",
        "!night rest Ann",
        read=read.sit_out,
        options=[_WHO],
        aliases=["sit", "sitout", "skip"],
        keywords="skip game, miss game, sit out, tired, breather, 1回休み, パス, 疲れ",
    )
    async def sit_out(self, call: Call, action: SitOut) -> Reply:
        before, players = (
            hall.need(call.record, action.event),
            await desk.sit_out(call.club, call.request, action),
        )
        await self.advance_after(call)
        return show.left(call.record, before, players, resting=True)

    @tap
    async def replace_player(self, call: Call, action: ReplacePlayer) -> Reply:
        fixture = await play.replace_player(call.club, call.request, action)
        return show.changed(call.record, [fixture])

    @tap
    async def drop_game(self, call: Call, action: DropGame) -> Reply:
        fixture = await play.drop(call.club, call.request, action)
        return show.freed(call.record, fixture)

    @tap
    async def set_courts(self, call: Call, action: SetCourts) -> Reply:
        await opening.set_courts(call.club, call.request, action)
        return show.courts_set(call.record, action)

    @tap
    async def evening(self, call: Call, action: ShowEvening) -> Reply:
        rated = await call.club.rated()
        record, own = rated.record, rated.record.roster.by_member.get(call.request.member or 0)
        night = hall.need(record, action.event)
        player = record.roster.now(action.player) if action.player else own.id if own else None
        return show.evening(record, night, summary.shares(rated, night, stamp(call.request.now)), player)

    @command(
        "next",
        N_("Fill the free courts"),
        "!next",
        read=wordless(FillCourts()),
        keywords="next round, next games, start games, draw games, 次の試合",
    )
    async def next(self, call: Call, action: FillCourts) -> Reply | None:
        _need_watchers(call, action)
        await play.fill(call.club, call.request, action)
        return await self._board(call)

    @command(
        "done",
        N_("Free a court with no result"),
        "!done 1",
        read=read.done,
        options=[_COURT],
        keywords="abandon, gave up, clear court, empty court, court not played, コート 空",
    )
    async def done(self, call: Call, action: Done) -> Reply:
        fixture = await play.done(call.club, call.request, action)
        return show.freed(call.record, fixture)

    @command(
        "court",
        N_("Put a chosen game on a court, or close or open it"),
        "!court 1 Ann Bob vs Chloe Dev",
        "!court 1 closed",
        "!court 1 open",
        read=read.court,
        options=[
            SlashOption(
                "game",
                N_("The court's number, then both sides, or closed or open"),
                required=True,
                players=True,
            )
        ],
        keywords="close court, reserve, block, coaching, lesson, out of use, challenge, reopen, manually, 閉鎖, レッスン, 指定",
    )
    async def court(self, call: Call, action: ChooseGame) -> Reply:
        done = await play.choose(call.club, call.request, action)
        return show.chosen(call.record, done)

    @tap
    async def put_on_now(self, call: Call, action: PutOnNow) -> Reply:
        fixture = await play.put_on_now(call.club, call.request, action)
        return show.chosen(call.record, play.Chosen(fixture))

    @command(
        "night swap",
        N_("Swap two players, on court or in the queue"),
        "!night swap Ann Bob",
        read=read.swap,
        options=[_TWO],
        keywords="swap players, swap places, 交代",
    )
    async def swap(self, call: Call, action: Swap) -> Reply | None:
        await play.swap(call.club, call.request, action)
        return await self._board(call)

    @command(
        "night redraw",
        N_("Draw one court again, or all, or the next game"),
        "!night redraw",
        "!night redraw 2",
        "!night redraw next",
        read=read.redraw,
        options=[_COURT],
        keywords="reshuffle, shuffle, different game, 組み直し, やり直し",
    )
    async def redraw(self, call: Call, action: Redraw) -> Reply | None:
        _need_watchers(call, action)
        await play.redraw(call.club, call.request, action)
        return await self._board(call)

    @command(
        "night together",
        N_("Keep two players as partners tonight"),
        "!night together Ann Bob",
        read=read.wish("together"),
        options=[_TWO],
        keywords="fixed pair, same partner, partner night, play with, couple,"
        " stay together, 固定, 一緒, 同じペア, ずっと, partner all night",
    )
    @command(
        "night apart",
        N_("Keep two players on different courts tonight"),
        "!night apart Chloe Dev",
        read=read.wish("apart"),
        options=[_TWO],
        keywords="avoid, separate, not with, not against, not partner, 別々, 避け, 一緒 ない, 当たらない, not put with",
    )
    async def wish(self, call: Call, action: MakeWish) -> Reply:
        pair = await desk.wish(call.club, call.request, action)
        said = _("{pair} will be partners.") if action.bond == "together" else _("{pair} will be kept apart.")
        return Reply(said.format(pair=text.side(call.record, pair)), private=True)

    @command(
        "night clear",
        N_("Drop a player's wishes, or everyone's"),
        "!night clear Ann",
        read=read.drop_wishes,
        options=[replace(_WHO, hint=N_("Whose wishes"))],
        keywords="stop together, stop apart, remove wish, 解除",
    )
    async def clear(self, call: Call, action: DropWishes) -> Reply:
        await desk.drop_wishes(call.club, call.request, action)
        return Reply(_("The wish is dropped."), private=True)

    @command(
        "night host",
        N_("Hand the night to another member"),
        "!night host Ann",
        read=read.hand_over,
        options=[
            SlashOption("player", N_("A linked player"), players=True),
            SlashOption("member", N_("The member"), kind="member"),
        ],
        aliases=["hand", "handover"],
        keywords="take over, in charge, who runs, 担当, 引き継ぎ, someone else run",
    )
    async def hand_over(self, call: Call, action: HandOver) -> Reply:
        await desk.hand_over(call.club, call.request, action)
        return Reply(_("{member} now runs the night.").format(member=f"<@{action.member}>"))

    @command(
        "night mentions",
        N_("Choose whether you are mentioned when you are on"),
        "!night mentions off",
        read=read.mentions,
        options=[SlashOption("value", N_("on or off"), required=True, words=["on", "off"])],
        aliases=["mention", "ping", "pings"],
        keywords="mention, stop mention, mention off, reminder, stop reminder, リマインダー, quiet, spam",
    )
    async def mentions(self, call: Call, action: SetMentions) -> Reply:
        await desk.set_mentions(call.club, call.request, action)
        off = _("I will not mention you. `!night mentions on` changes that.")
        return Reply(_("I will mention you when you are on.") if action.on else off, private=True)

    @command(
        "night end",
        N_("End the night and post its summary"),
        "!night end",
        read=wordless(EndNight()),
        aliases=["stop"],
        keywords="close night, wrap up, pack up, 解散",
    )
    async def end(self, call: Call, action: EndNight) -> Reply | None:
        event = await play.end(call.club, call.request, action)
        return await self._board(call, event.id)

    async def advance(self, club: Club, now: datetime, cause: int | None, *, missed: bool = False) -> None:
        await calling.advance(club, now, cause, drawing=not missed)
