"""Undoing, correcting and listing."""

from collections.abc import Sequence
from dataclasses import replace

from bot.client.call import Call
from bot.client.command import Cog, SlashOption, command, tap
from bot.club.action import Withdraw
from bot.club.results import corrections, history
from bot.club.results.actions import Confirm, Edit, ListGames, MakeFriendly, Restore, ShowGame
from bot.club.stored import stored_games
from bot.club.undo import undoing
from bot.club.undo.actions import Redo, TakeBack, Undo
from bot.i18n import N_, _
from bot.replies.reply import Reply, paged
from bot.storage.games import StoredGame
from cogs.results import read
from cogs.results.commands.reports import acknowledge
from cogs.results.show import games as show
from cogs.results.show import reports as results
from cogs.results.show import undo

_NUMBER = SlashOption("game", N_("The game's number"))


async def _few(call: Call, numbers: Sequence[int]) -> list[StoredGame]:
    return await stored_games(call.club, numbers) if len(numbers) <= undo.MOST_SHOWN else []


def _quietly(call: Call, reply: Reply) -> Reply:
    """Makes the answer to a tap private during a club night, whose board shows what has changed."""
    return replace(reply, private=True) if call.tapped and call.record.tonight else reply


async def _reversed(call: Call, done: undoing.Reversed) -> Reply:
    return _quietly(call, undo.reversed_(call.record, done, await _few(call, done.rows.get("games", []))))


class Corrections(Cog):
    @command(
        "undo",
        N_("Take back your last change, or any game"),
        "!undo",
        "!undo 12",
        "!undo import",
        read=read.undo,
        options=[SlashOption("game", N_("The game's number, if it is not your last change"))],
        editable=True,
        synonyms="delete cancel oops mistake wrong 取消 取り消し",
        keywords="remove game, remove result, remove report, game twice, revert, take back, never happened, ignore game",
    )
    async def undo(self, call: Call, action: Undo) -> Reply:
        if latest := await undoing.latest(call.club, call.request, action):
            return await self.take_back(call, latest)
        return Reply(_("Cancelled what was waiting for your answer. Nothing was changed."))

    @tap
    async def take_back(self, call: Call, action: TakeBack) -> Reply:
        return await _reversed(call, await undoing.take_back(call.club, call.request, action))

    @tap
    async def redo(self, call: Call, action: Redo) -> Reply:
        return await _reversed(call, await undoing.redo(call.club, call.request, action))

    @tap
    async def withdraw(self, call: Call, action: Withdraw) -> Reply:
        numbers = await corrections.withdraw(call.club, call.request, action)
        return _quietly(call, undo.switched(call.record, numbers, await _few(call, numbers), live=False))

    @command(
        "restore",
        N_("Bring back a game that was undone"),
        "!restore 12",
        read=read.restore,
        options=[_NUMBER],
        editable=True,
        keywords="undelete, recover, redo, deleted back, undo back, game back,"
        " 復元, 復活, 消した 戻す, bring back, removed by mistake",
    )
    async def restore(self, call: Call, action: Restore) -> Reply:
        numbers = await corrections.restore(call.club, call.request, action)
        return _quietly(call, undo.switched(call.record, numbers, await _few(call, numbers), live=True))

    @command(
        "edit",
        N_("Correct a game: its number, then the result as it should be"),
        "!edit 12 Ann Bob vs Chloe Dev 21-17",
        "!edit 12 21-17",
        "!edit 12 friendly",
        read=read.edit,
        options=[
            SlashOption(
                "game", N_("The game's number, then the result as it should be"), required=True, players=True
            )
        ],
        details=N_(
            "A score alone keeps the players, winners first. The reporter, a player in the game or an organiser may correct it."
        ),
        editable=True,
        synonyms="fix correct change 訂正 修正",
        keywords="wrong, wrong score, record wrong, change score, change game,"
        " wrong player, wrong winner, wrong way round, 編集",
    )
    async def edit(self, call: Call, action: Edit) -> Reply:
        done = await corrections.edit(call.club, call.request, action)
        return (
            results.unchanged(call.record, done.stored)
            if isinstance(done, corrections.Unchanged)
            else acknowledge(call, done)
        )

    @tap
    async def make_friendly(self, call: Call, action: MakeFriendly) -> Reply:
        return acknowledge(call, await corrections.make_friendly(call.club, call.request, action))

    @command(
        "confirm",
        N_("Confirm an opponent's report, where the club requires it"),
        "!confirm 12",
        read=read.confirm,
        options=[_NUMBER],
        editable=True,
        keywords="approve, accept result, verify, dispute, pending, 承認",
    )
    async def confirm(self, call: Call, action: Confirm) -> Reply:
        if not action.numbers:
            live = call.record.games
            return _quietly(call, show.waiting(call.record, list(live[live.waits])[::-1]))
        return acknowledge(call, await corrections.confirm(call.club, call.request, action))

    @command(
        "games",
        N_("List games, or show who changed one"),
        "!games",
        "!games Ann",
        "!games yesterday",
        "!games undone",
        "!games 12",
        read=read.games,
        options=[
            SlashOption(
                "which", N_("Players, a day, or a game's number"), players=True, words=["undone", "waiting"]
            )
        ],
        aliases=["game", "history"],
        synonyms="history results log 履歴",
        keywords="past games, past results, recent, my games, show games, show results, who changed",
    )
    async def games(self, call: Call, action: ListGames) -> Reply:
        if not action.undone:
            listing = await history.listing(call.club, call.request, action)
            return show.listed(call.record, listing)
        numbers, turns, where = paged(
            await history.undone(call.club),
            action.page,
            undo.MOST_SHOWN,
            lambda page: replace(action, page=page),
        )
        return show.undone(call.record, await stored_games(call.club, numbers), turns, where)

    @tap
    async def game(self, call: Call, action: ShowGame) -> Reply:
        return show.history(call.record, *await history.of_game(call.club, action.number))
