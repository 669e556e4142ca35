"""Reporting games, listing them and correcting them."""

import logging

import discord

from bot.client.bot import Evencourt
from bot.client.call import Call
from bot.client.command import Cog, Option, command
from bot.club import corrections, courts, history, hosting, reports
from bot.club import night as nights
from bot.club.reports import Recorded
from bot.errors import UserError
from bot.i18n import N_
from bot.replies import night as show_night
from bot.replies import results as show
from bot.replies.reply import Reply
from bot.replies.text import lines

logger = logging.getLogger(__name__)

_NUMBER = Option("game", N_("The game's number"), required=True)


class Results(Cog):
    @command(
        N_("Record a game: both sides, then the score"),
        "!result Ann Bob vs Chloe Dev 21-15",
        "!result Ann Bob 21-15 18-21 23-21",
        "!result Ann Bob vs Chloe Dev+6 21-19",
        "!result Ann Chloe 15-10 to 15 yesterday",
        option=Option(
            "game", N_("Both sides, then the score: Ann Bob vs Chloe Dev 21-15"), required=True, players=True
        ),
        details=N_(
            "The score follows the order of the sides. `me` and mentions work as names, and `AB CD` is four players"
            ' with one-letter names. Put a new name with spaces in quotes: `"Mei Lin"`. Edit your message to correct it.'
        ),
        aliases=["results", "score"],
    )
    async def result(self, call: Call) -> Reply:
        return await _acknowledge(call, await reports.report(call.club, call.request, call.text))

    @command(
        N_("Report a club night's game by naming a winner"),
        "!won Ann 21-17",
        "!won 21-17",
        option=Option(
            "score", N_("The score, after a winner's name unless you won"), required=True, players=True
        ),
    )
    async def won(self, call: Call) -> Reply:
        return await _acknowledge(call, await courts.won(call.club, call.request, call.text))

    @command(
        N_("Take back your last report, or any game"),
        "!undo",
        "!undo 12",
        "!undo import",
        option=Option("game", N_("The game's number, if it is not your last report")),
        aliases=["delete"],
    )
    async def undo(self, call: Call) -> Reply:
        done = await corrections.undo(call.club, call.request, call.text)
        return show.switched(call.record, done, undone=True)

    @command(N_("Bring back a game that was undone"), "!restore 12", option=_NUMBER)
    async def restore(self, call: Call) -> Reply:
        done = await corrections.restore(call.club, call.request, call.text)
        return show.switched(call.record, done, undone=False)

    @command(
        N_("Correct a game: its number, then the result as it should be"),
        "!edit 12 Ann Bob vs Chloe Dev 21-17",
        "!edit 12 21-17",
        option=Option(
            "game", N_("The game's number, then the result as it should be"), required=True, players=True
        ),
        details=N_(
            "A score alone keeps the players, winners first. The reporter, a player in the game or an organiser may correct it."
        ),
    )
    async def edit(self, call: Call) -> Reply:
        return await _acknowledge(call, await corrections.edit(call.club, call.request, call.text))

    @command(
        N_("Confirm an opponent's report, where the club requires it"),
        "!confirm 12",
        option=Option("game", N_("The game's number")),
    )
    async def confirm(self, call: Call) -> Reply:
        if not call.text:
            return show.waiting(call.record, await history.waiting(call.club))
        return await _acknowledge(call, await corrections.confirm(call.club, call.request, call.text))

    @command(
        N_("List games, or show who changed one"),
        "!games",
        "!games Ann",
        "!games yesterday",
        "!games 12",
        option=Option("which", N_("Players, a day, or a game's number"), players=True),
        aliases=["game", "history"],
    )
    async def games(self, call: Call) -> Reply:
        if number := history.read_number(call.text):
            return show.history(call.record, *await history.of_game(call.club, number))
        return show.listed(await history.listing(call.club, call.request, call.text))

    @Cog.listener()
    async def on_raw_message_edit(self, event: discord.RawMessageUpdateEvent) -> None:
        message = event.message
        # Pinning a message, or a link's preview arriving, is an update too.
        if message.guild and message.edited_at and not message.author.bot:
            ctx = await self.bot.read(message)
            if ctx.command is self.result:
                await self.bot.invoke(ctx)


async def _acknowledge(call: Call, done: Recorded) -> Reply:
    reply = show.recorded(done, call.record.settings.day_of(discord.utils.utcnow()))
    if not (done.freed_court and done.after):
        return reply
    try:
        draw = await hosting.refill(call.club, call.request.now)
        rated = await call.club.rated()
        return Reply(
            lines(reply.text, show_night.drawn(rated, nights.need(rated.record.row), draw)), reply.buttons
        )
    except UserError as error:  # the game is stored, and saying so comes first
        logger.warning("Could not refill a court in club %d: %s", call.club.id, error)
        return reply


async def setup(bot: Evencourt) -> None:
    await bot.add_cog(Results(bot))
