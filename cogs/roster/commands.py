"""Profiles, and looking after the roster."""

import asyncio
from dataclasses import replace

from bot.client.call import Call
from bot.client.command import Cog, SlashOption, command, tap
from bot.club.roster import forgetting, levels, listing, players
from bot.club.roster.actions import (
    Alias,
    Forget,
    Grade,
    Link,
    ListPlayers,
    Merge,
    PickLevel,
    RemovePlayers,
    Rename,
    SetLevel,
    SetStatus,
    Tag,
    Unlink,
)
from bot.club.standings.actions import ShowPlayer
from bot.club.standings.profiles import partnerships
from bot.i18n import N_, _
from bot.replies import text
from bot.replies.reply import Reply
from bot.replies.text import escape
from cogs.roster import levels as show_levels
from cogs.roster import read, show
from cogs.standings.show import profiles

_WHO = SlashOption("player", N_("Who, if not you"), players=True)
_NAMES = SlashOption("players", N_("One name, or several with commas between"), required=True, players=True)
_NAMING = SlashOption("names", N_("The player, then the new name"), required=True, players=True)
_MEMBER = SlashOption("member", N_("The member, if it is not you"), kind="member")


class Players(Cog):
    @command(
        "players",
        N_("List everyone in the club"),
        "!players",
        read=read.players,
        options=[SlashOption("tag", N_("Only those with this tag"))],
        aliases=["roster", "members"],
        keywords="show players, all players, who in club, how many players, 名簿",
    )
    async def players(self, call: Call, action: ListPlayers) -> Reply:
        nights = await listing.nights_attended(call.club)
        reply = show.listed(
            await asyncio.to_thread(listing.everyone, call.record, nights, action.tag), action
        )
        return replace(reply, buttons=[*reply.buttons, *show_levels.for_the_list(call.record)])

    @command(
        "player",
        N_("Show a player's points, record and chart"),
        "!player Ann",
        read=read.one_player(ShowPlayer),
        options=[_WHO],
        aliases=["profile", "me", "stats"],
        slash="show",
        synonyms="points rating プロフィール ポイント",
        keywords="my points, my record, my stats, how good, win rate, 成績",
    )
    async def player(self, call: Call, action: ShowPlayer) -> Reply:
        [player] = await call.look_up([action.player])
        async with call.slowly():
            rated, pairs = await call.club.view(partnerships)
        return await call.heavy(profiles.profile, rated, player, pairs)

    @command(
        "player add",
        N_("Add players, or bring back a guest or a retired one"),
        "!player add Mei Lin, Rob Dean",
        read=read.with_status("regular"),
        options=[_NAMES],
        details=N_("Put commas between the names, or one on each line."),
        keywords="newcomer, register player, 入会, 選手 登録",
    )
    @command(
        "player guest",
        N_("Mark guests: rated, but off the table and the awards"),
        "!player guest Zed",
        read=read.with_status("guest"),
        options=[_NAMES],
        keywords="make guest, not member",
    )
    @command(
        "player retire",
        N_("Take players off the table, and keep their games"),
        "!player retire Dev",
        read=read.with_status("retired"),
        options=[_NAMES],
        keywords="left club, moved away, inactive, no longer, archive, 退会, 引退, 辞め, 休会",
    )
    async def set_status(self, call: Call, action: SetStatus) -> Reply:
        named = await players.set_status(call.club, call.request, action)
        said = {
            "guest": _("Rated, but off the table, as guests: {names}"),
            "retired": _("Retired: {names}. `!player add` brings them back."),
        }.get(action.status, _("In the club: {names}"))
        return Reply(said.format(names=text.listing([call.record.name(player) for player in named], 40)))

    @command(
        "player remove",
        N_("Take off names that have no games"),
        "!player remove Zed",
        read=read.remove,
        options=[_NAMES],
        keywords="typo name, added by mistake",
    )
    async def remove(self, call: Call, action: RemovePlayers) -> Reply:
        return Reply(
            _("Removed: {names}").format(
                names=text.listing(await players.remove(call.club, call.request, action))
            )
        )

    @command(
        "player rename",
        N_("Change a player's name"),
        "!player rename Ann Ann Lee",
        read=read.rename,
        options=[_NAMING],
        keywords="change name, wrong name, fix name, spelling, spelt, misspelt, surname, 改名",
    )
    async def rename(self, call: Call, action: Rename) -> Reply:
        old, new = await players.rename(call.club, call.request, action)
        return Reply(_("{old} is now {new}.").format(old=escape(old), new=escape(new)))

    @command(
        "player alias",
        N_("Give a player another name to be typed by, or take it away"),
        "!player alias Chloe C",
        read=read.alias,
        options=[_NAMING],
        keywords="nickname, short name, initials, abbreviation, あだ名, ニックネーム, 別名",
    )
    async def alias(self, call: Call, action: Alias) -> Reply:
        player = await players.alias(call.club, call.request, action)
        others = [name for name in player.aliases if name != player.name]
        line = _("{name} is also known as {names}.") if others else _("{name} has no other names.")
        return Reply(line.format(name=escape(player.name), names=text.listing(others)))

    @command(
        "player link",
        N_("Tie a player and their history to a Discord account"),
        "!player link Ann",
        read=read.link,
        options=[replace(_WHO, hint=N_("The player")), _MEMBER],
        details=N_("An organiser can link someone else by mentioning them after the name."),
        synonyms="claim register iam",
        keywords="connect, discord, account, that is me, 紐付け, 連携, know who i am, recognise",
    )
    async def link(self, call: Call, action: Link) -> Reply:
        player, request = await players.link(call.club, call.request, action), call.request
        account = request.mentions.get(
            action.member, request.member_name if action.member == request.member else player.name
        )
        return Reply(
            _("{name} is linked to the account {account}.").format(
                name=escape(player.name), account=escape(account)
            )
        )

    @command(
        "player unlink",
        N_("Free a player from their Discord account"),
        "!player unlink Ann",
        read=read.unlink,
        options=[_WHO],
        keywords="disconnect, wrong account, remove link, 連携 解除",
    )
    async def unlink(self, call: Call, action: Unlink) -> Reply:
        player = await players.unlink(call.club, call.request, action)
        return Reply(_("{name} is linked to no account.").format(name=escape(player.name)))

    @command(
        "player merge",
        N_("Join two names that are one person"),
        "!player merge Bobby into Bob",
        read=read.merge,
        options=[
            SlashOption("players", N_("The name to drop, then the one to keep"), required=True, players=True)
        ],
        keywords="twice, player twice, name twice, same person, two names, combine, 統合, 同じ人",
    )
    async def merge(self, call: Call, action: Merge) -> Reply:
        gone, kept = await players.merge(call.club, call.request, action)
        return Reply(
            _("The games of {old} now belong to {new}. Both names work.").format(
                old=escape(gone.name), new=escape(kept.name)
            )
        )

    @command(
        "player level",
        N_("Give starting levels, which results then override"),
        "!player level Zed +3",
        "!player level Zed like Ann",
        "!player level Zed off",
        "!player level",
        read=read.level,
        options=[
            SlashOption(
                "level",
                N_("The player, then points above or below the average, or “like” another"),
                players=True,
            )
        ],
        details=N_("With no name, it opens menus that sort the whole list into five grades."),
        aliases=["levels", "grade"],
        keywords="ability, skill, beginner, stronger, initial points, starting points, set points, 初心者, 上級者, 実力",
    )
    async def level(self, call: Call, action: SetLevel) -> Reply:
        if action.off:
            player = await levels.remove_level(call.club, call.request, action.player)
            return Reply(_("{name} no longer has a level.").format(name=escape(player.name)))
        player, level = await levels.set_level(call.club, call.request, action)
        line = _("{name} starts at {level}. Results will take over.").format(
            name=escape(player.name), level=text.signed(level)
        )
        unused = _("The classic method ignores levels once a player has games.")
        return Reply(
            text.lines(line, text.small(unused if call.record.settings.method == "classic" else None))
        )

    @tap
    async def grade(self, call: Call, action: Grade) -> Reply:
        if not call.origin.whispers:
            return show_levels.invitation()
        if action.players:
            await levels.grade(call.club, call.request, action)
        return show_levels.grading(await call.club.rated(), action)

    @tap
    async def pick_level(self, call: Call, action: PickLevel) -> Reply:
        await levels.pick(call.club, call.request, action)
        if action.like or action.grade is not None:
            return show_levels.picked(call.record, action)
        return show_levels.picker(call.record, action)

    @command(
        "player tag",
        N_("Tag players m or f, or with any word such as junior"),
        "!player tag Ann Chloe f",
        "!player tag Ann junior",
        "!player tag Ann junior off",
        read=read.tag,
        options=[SlashOption("tag", N_("The players, then the tag, or none"), required=True, players=True)],
        details=N_(
            "Mixed and level doubles follow m and f. `!rank junior` and `!players junior` show one tag."
        ),
        keywords="gender, men, women, ladies, male, female, category, label, junior, 性別, 男女, 男性, 女性",
    )
    async def tag(self, call: Call, action: Tag) -> Reply:
        return show.tagged(await players.tag(call.club, call.request, action))

    @command(
        "forget",
        N_("Remove your name and account from the record"),
        "!forget",
        "!forget Zed",
        read=read.forget,
        options=[_WHO, _MEMBER],
        details=N_(
            "The games stay under no name, so nobody's points change. An organiser can name someone else."
        ),
        keywords="privacy, gdpr, personal, anonymous, remove my data, remove me, opt out, 個人情報, 匿名",
    )
    async def forget(self, call: Call, action: Forget) -> Reply:
        return show.forgotten(await forgetting.forget(self.clubs, call.club, call.request, action))
