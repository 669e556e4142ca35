"""Profiles, and looking after the roster."""

from bot.client.bot import Evencourt
from bot.client.call import Call
from bot.client.command import Cog, Option, command
from bot.club import players
from bot.i18n import N_, _
from bot.replies import profiles, text
from bot.replies.reply import Reply
from bot.replies.text import escape
from bot.storage.players import Status

_WHO = Option("player", N_("Who, if not you"), players=True)
_NAMES = Option(
    "players", N_("One name or several; quotes keep a name with spaces together"), required=True, players=True
)
_NAMING = Option("names", N_("The player, then the new name"), required=True, players=True)


class Players(Cog):
    @command(
        N_("Show a player's points, record and chart"),
        "!player Ann",
        option=_WHO,
        aliases=["profile", "me", "stats"],
        group="show",
    )
    async def player(self, call: Call) -> Reply:
        player = await call.look_up(lambda naming: naming.one(call.text))
        return await call.heavy(profiles.profile, await call.club.rated(), player)

    @command(
        N_("Add players, or bring back a guest or a retired one"),
        '!player add "Mei Lin"',
        option=_NAMES,
        under=player,
    )
    async def add(self, call: Call) -> Reply:
        return await _set_status(call, "regular", _("In the club: {names}"))

    @command(
        N_("Mark guests: rated, but off the table and the awards"),
        "!player guest Zed",
        option=_NAMES,
        under=player,
    )
    async def guest(self, call: Call) -> Reply:
        return await _set_status(call, "guest", _("Rated, but off the table, as guests: {names}"))

    @command(
        N_("Take players off the table, and keep their games"),
        "!player retire Dev",
        option=_NAMES,
        under=player,
    )
    async def retire(self, call: Call) -> Reply:
        return await _set_status(call, "retired", _("Retired: {names}. `!player add` brings them back."))

    @command(N_("Change a player's name"), "!player rename Ann Ann Lee", option=_NAMING, under=player)
    async def rename(self, call: Call) -> Reply:
        old, new = await players.rename(call.club, call.request, call.text)
        return Reply(_("{old} is now {new}.").format(old=escape(old), new=escape(new)))

    @command(
        N_("Give a player another name to be typed by, or take it away"),
        "!player alias Chloe C",
        option=_NAMING,
        under=player,
    )
    async def alias(self, call: Call) -> Reply:
        player = await players.alias(call.club, call.request, call.text)
        line = _("{name} is also known as {names}.") if player.aliases else _("{name} has no other names.")
        return Reply(line.format(name=escape(player.name), names=text.listing(player.aliases)))

    @command(
        N_("Tie a player and their history to a Discord account"),
        "!player link Ann",
        option=Option(
            "player", N_("The player, then a mention unless it is you"), required=True, players=True
        ),
        details=N_("An organiser can link someone else by mentioning them after the name."),
        under=player,
    )
    async def link(self, call: Call) -> Reply:
        player, account = await players.link(call.club, call.request, call.text)
        return Reply(
            _("{name} is linked to the account {account}.").format(
                name=escape(player.name), account=escape(account)
            )
        )

    @command(N_("Free a player from their Discord account"), "!player unlink Ann", option=_WHO, under=player)
    async def unlink(self, call: Call) -> Reply:
        player = await players.unlink(call.club, call.request, call.text)
        return Reply(_("{name} is linked to no account.").format(name=escape(player.name)))

    @command(
        N_("Join two names that are one person"),
        "!player merge Bobby into Bob",
        option=Option("players", N_("The name to drop, then the one to keep"), required=True, players=True),
        who="organiser",
        under=player,
    )
    async def merge(self, call: Call) -> Reply:
        gone, kept = await players.merge(call.club, call.request, call.text)
        return Reply(
            _("The games of {old} now belong to {new}. Both names work.").format(
                old=escape(gone.name), new=escape(kept.name)
            )
        )

    @command(
        N_("Give a newcomer a starting level, which results then override"),
        "!player level Zed +3",
        option=Option(
            "level", N_("The player, then points above or below the average"), required=True, players=True
        ),
        who="organiser",
        under=player,
    )
    async def level(self, call: Call) -> Reply:
        player, level = await players.set_level(call.club, call.request, call.text)
        line = _("{name} starts at {level}. Results will take over.").format(
            name=escape(player.name), level=text.signed(level)
        )
        unused = (
            _("The classic method ignores levels once a player has games.")
            if call.record.settings.method == "classic"
            else None
        )
        return Reply(text.lines(line, text.small(unused)))

    @command(
        N_("Tag players m or f, for mixed and level doubles"),
        "!player tag Ann Chloe f",
        option=Option("tag", N_("The players, then m, f or none"), required=True, players=True),
        under=player,
    )
    async def tag(self, call: Call) -> Reply:
        tagged, tag = await players.tag(call.club, call.request, call.text)
        line = _("Tagged {tag}: {names}") if tag else _("No tag: {names}")
        return Reply(line.format(tag=tag, names=text.listing([player.name for player in tagged])))

    @command(
        N_("Remove your name and account from the record"),
        "!forget",
        "!forget Zed",
        option=_WHO,
        details=N_(
            "The games stay under no name, so nobody's points change. An organiser can name someone else."
        ),
    )
    async def forget(self, call: Call) -> Reply:
        await players.forget(self.bot.clubs, call.club, call.request, call.text)
        return Reply(_("The name and account are gone. Nobody's points have changed."))


async def _set_status(call: Call, status: Status, line: str) -> Reply:
    changed = await players.set_status(call.club, call.request, call.text, status)
    return Reply(line.format(names=text.listing([player.name for player in changed])))


async def setup(bot: Evencourt) -> None:
    await bot.add_cog(Players(bot))
