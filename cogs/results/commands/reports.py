"""Reporting games."""

from dataclasses import replace

from bot.client.call import Call
from bot.client.command import Cog, SlashOption, command, filled_in, tap
from bot.club.results import fixtures, reports, winners
from bot.club.results.actions import Beat, PickScore, PickSides, PickWinners, Report, TypeScore, Won
from bot.club.results.reports import Recorded
from bot.club.stored import stored_game
from bot.i18n import N_
from bot.replies.reply import Reply
from cogs.results import read
from cogs.results.show import picker
from cogs.results.show import reports as show


def acknowledge(call: Call, done: Recorded) -> Reply:
    request = call.request
    reply = show.recorded(
        done, call.record.settings.day_of(request.now), request.made[-1] if request.made else None
    )
    return replace(reply, private=call.tapped and done.on_the_board)


class Results(Cog):
    @command(
        "result",
        N_("Record a game: both sides, then the score"),
        "!result Ann Bob vs Chloe Dev 21-15",
        "!result Ann Bob 21-15 18-21 23-21",
        "!result Ann Bob vs Chloe Dev+6 21-19",
        "!result Ann Chloe 15-10 to 15 yesterday",
        "!result Ann beat Bob",
        read=read.result,
        options=[
            SlashOption(
                "game", N_("Both sides, then the score. Leave it out to pick them from menus"), players=True
            )
        ],
        details=N_(
            "The score follows the order of the sides. First names, `me` and mentions all work. `!result` alone opens"
            " menus. Edit your message to correct it."
        ),
        aliases=["results", "score"],
        editable=True,
        synonyms="report score game match record played 結果 報告 スコア",
        keywords="record game, record result, add result, add game, enter score, enter game, record past game, スコア 付け",
    )
    async def result(self, call: Call, action: Report) -> Reply:
        return acknowledge(call, await reports.report(call.club, call.request, action))

    @command(
        "won",
        N_("Report a game that the bot put on court, by naming a winner"),
        "!won Ann 21-17",
        "!won 21-17",
        "!won Ann",
        read=read.won,
        options=[SlashOption("score", N_("The score, after a winner's name unless you won"), players=True)],
        editable=True,
        synonyms="win winner beat 勝ち 勝った",
        keywords="finished on court, court result, we won, game over",
    )
    async def won(self, call: Call, action: Won) -> Reply:
        return await self.beat(call, await winners.won(call.club, call.request, action))

    @tap
    async def beat(self, call: Call, action: Beat) -> Reply:
        return await self.result(call, winners.as_report(call.record, call.request, action))

    @tap
    async def pick_sides(self, call: Call, action: PickSides) -> Reply:
        side = "losers" if len(action.winners) == 2 or action.singles else "winners"
        step = replace(action, picked=(), **{side: getattr(action, side) + action.picked})
        if step.winners and len(step.winners) == len(step.losers):
            return picker.score(call.record, PickScore(step.winners, step.losers), None)
        return picker.sides(call.record, step)

    @tap
    async def pick_winners(self, call: Call, action: PickWinners) -> Reply:
        if action.fixture:
            _event, fixture = fixtures.unfinished(call.record, action.fixture)
            return picker.winners(call.record, fixture.a, fixture.b, fixture)
        game = (await stored_game(call.club, action.game or 0)).game
        return picker.winners(call.record, game.a, game.b, None)

    @tap
    async def pick_score(self, call: Call, action: PickScore) -> Reply:
        return picker.score(
            call.record,
            action,
            fixtures.unfinished(call.record, action.fixture)[1] if action.fixture else None,
        )

    @filled_in(read.typed_score)
    async def type_score(self, call: Call, action: TypeScore) -> Reply:
        return picker.score_form(call.record, action)
