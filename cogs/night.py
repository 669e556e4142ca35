"""The club night, and the board that shows it."""

import asyncio
import logging
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from weakref import WeakValueDictionary

import discord

from bot.client.bot import Evencourt
from bot.client.call import Call, speak_for
from bot.client.command import Cog, Option, command
from bot.client.sending import Channel, post, view_of
from bot.club import hosting
from bot.club import night as nights
from bot.club.club import Club
from bot.club.night import Night
from bot.draws.evening import Draw
from bot.i18n import N_, _
from bot.replies import night as show
from bot.replies import text
from bot.replies.reply import Button, Reply

logger = logging.getLogger(__name__)

_WORDS = ("rounds", "handicaps", "singles", "mixed", "level")
_OPTIONS = Option(
    "options", N_("Courts, and any of: rounds, handicaps, singles, mixed, level"), True, words=_WORDS
)
_WHO = Option("players", N_("Who, if not you"), players=True)
_TWO = Option("players", N_("Two players"), required=True, players=True)


class ClubNight(Cog):
    def __init__(self, bot: Evencourt) -> None:
        super().__init__(bot)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._shown: dict[int, Reply] = {}

    @command(
        N_("Show the courts and the queue"),
        "!night",
        details=N_(
            "`!in` and `!out` join and leave the queue, `!next` fills the courts, and `!won` reports a game."
        ),
        group="board",
    )
    async def night(self, call: Call) -> Reply | None:
        if call.text == "more":
            courts = nights.need(call.record.row).evening.playing[show.COURTS_WITH_BUTTONS :]
            return Reply(_("Who won?"), show.winner_buttons(call.record, courts), private=True)
        if call.text:
            await hosting.set_options(call.club, call.request, call.text)
        await self._bring_board(call)
        return None

    @command(
        N_("Start a club night"),
        "!night start 3",
        "!night start 2 rounds handicaps",
        option=_OPTIONS,
        details=N_(
            "A court is refilled as soon as its result is in, unless you add `rounds`. `handicaps` gives head starts"
            " in uneven games. `singles` uses a spare court when two or three would wait. `mixed` and `level` follow"
            " `!player tag`."
        ),
        under=night,
    )
    async def start(self, call: Call) -> None:
        await hosting.start(call.club, call.request, call.text)
        await self._bring_board(call)

    @command(
        N_("Change the courts or the options"),
        "!night set 4",
        "!night set rounds off",
        option=_OPTIONS,
        name="set",
        under=night,
    )
    async def set_(self, call: Call) -> None:
        await hosting.set_options(call.club, call.request, call.text)
        await self._bring_board(call)

    @command(N_("Join the queue, or put others in it"), "!in", "!in Ann Bob Chloe", option=_WHO, name="in")
    async def in_(self, call: Call) -> Reply:
        arrived, new = await hosting.join(call.club, call.request, call.text)
        came = _("In: {names}").format(names=text.players(call.record, arrived, 24))
        return Reply(
            text.lines(came, text.small(text.new_players(list(map(call.record.name, new))))), private=True
        )

    @command(N_("Take a break or go home"), "!out", "!out Ann", option=_WHO)
    async def out(self, call: Call) -> Reply:
        gone, in_play = await hosting.leave(call.club, call.request, call.text)
        note = _("The game on court {court} stands until it is reported or redrawn.")
        left = _("Out: {names}").format(names=text.players(call.record, gone, 24))
        notes = text.small(*(note.format(court=match.court) for match in in_play))
        again = [
            Button(_("Redraw court {court}").format(court=m.court), f"night redraw {m.court}")
            for m in in_play
        ]
        return Reply(text.lines(left, notes), again, private=True)

    @command(N_("Fill the free courts"), "!next")
    async def next(self, call: Call) -> None:
        await self._bring_board(call, await hosting.fill(call.club, call.request))

    @command(
        N_("Swap two players, on court or in the queue"), "!night swap Ann Bob", option=_TWO, under=night
    )
    async def swap(self, call: Call) -> None:
        await self._bring_board(call, await hosting.swap(call.club, call.request, call.text))

    @command(
        N_("Draw one court again, or all"),
        "!night redraw",
        "!night redraw 2",
        option=Option("court", N_("The court's number")),
        under=night,
    )
    async def redraw(self, call: Call) -> None:
        await self._bring_board(call, await hosting.redraw(call.club, call.request, call.text))

    @command(N_("Keep two players as partners tonight"), "!night together Ann Bob", option=_TWO, under=night)
    async def together(self, call: Call) -> Reply:
        pair = await hosting.wish(call.club, call.request, call.text, "together")
        return Reply(_("{pair} will be partners.").format(pair=text.side(call.record, pair)), private=True)

    @command(
        N_("Keep two players on different courts tonight"), "!night apart Chloe Dev", option=_TWO, under=night
    )
    async def apart(self, call: Call) -> Reply:
        pair = await hosting.wish(call.club, call.request, call.text, "apart")
        return Reply(_("{pair} will be kept apart.").format(pair=text.side(call.record, pair)), private=True)

    @command(
        N_("Drop a player's wishes, or everyone's"),
        "!night clear Ann",
        option=replace(_WHO, hint=N_("Whose wishes")),
        under=night,
    )
    async def clear(self, call: Call) -> Reply:
        await hosting.drop_wishes(call.club, call.request, call.text)
        return Reply(_("The wish is dropped."), private=True)

    @command(N_("End the night and post its summary"), "!night end", aliases=["stop"], under=night)
    async def end(self, call: Call) -> Reply:
        return await self._wind_up(call.club, await hosting.end(call.club, call.request))

    async def tick(self, now: datetime) -> None:
        for row in await self.bot.clubs.rows():
            night, guild = nights.of(row), self.bot.get_guild(row.server)
            if night and guild and now.timestamp() - night.touched > nights.IDLE_SECONDS:
                try:
                    club = await self.bot.clubs.of(row)
                    speak_for(guild, club.record)
                    summary = await self._wind_up(club, await hosting.end(club, None))
                    if night.results and isinstance(
                        channel := guild.get_channel_or_thread(night.channel), Channel
                    ):
                        await post(channel, summary, club.id, f"night {club.id} {night.started}")
                except Exception:
                    logger.exception("Could not close the night of club %d", row.id)

    @Cog.listener()
    async def on_club_change(self, club: Club) -> None:
        """Any command may have touched the night: a result, an undo, a new name."""
        if not club.record.row.night:
            return
        async with self._locks.setdefault(club.id, asyncio.Lock()):
            rated = await club.rated()
            night = nights.of(rated.record.row)
            if night and night.board and (board := show.board(rated, night)) != self._shown.get(club.id):
                with suppress(discord.NotFound, discord.Forbidden):  # !night brings a deleted board back
                    message = self._message(night.channel, night.board)
                    await message.edit(content=board.text, view=view_of(board.buttons, club.id))
                self._shown[club.id] = board

    async def _bring_board(self, call: Call, draw: Draw | None = None) -> None:
        club = call.club
        async with self._locks.setdefault(club.id, asyncio.Lock()):
            rated = await club.rated()
            self._shown[club.id] = board = show.board(rated, nights.need(rated.record.row))
            if sent := await call.responder.send(board):
                await self._remove_board(*await hosting.move_board(club, sent.channel.id, sent.id))
        if draw and draw.unkept:
            await call.responder.send(Reply(show.unkept(call.record, draw)))

    async def _wind_up(self, club: Club, night: Night) -> Reply:
        self._shown.pop(club.id, None)
        await self._remove_board(night.channel, night.board)
        rated = await club.rated()
        return show.summary(rated.record, await asyncio.to_thread(hosting.summary, rated, night))

    async def _remove_board(self, channel: int, board: int | None) -> None:
        if board:
            with suppress(discord.HTTPException):
                await self._message(channel, board).delete()

    def _message(self, channel: int, id: int) -> discord.PartialMessage:
        return self.bot.get_partial_messageable(channel).get_partial_message(id)


async def setup(bot: Evencourt) -> None:
    await bot.add_cog(ClubNight(bot))
