"""The club's settings, and which club a channel uses."""

import asyncio
import re
from dataclasses import replace
from typing import Any

from bot.client.bot import Evencourt
from bot.client.call import Call, home_of, speak_for
from bot.client.command import Cog, Option, command
from bot.client.sending import Channel, may_post
from bot.club import imports
from bot.club.settings import (
    is_off,
    read_format,
    read_language,
    read_number,
    read_switch,
    read_timezone,
    read_weekly,
)
from bot.errors import UserError
from bot.i18n import LANGUAGES, N_, _
from bot.ratings import methods
from bot.ratings.official import FITS
from bot.replies import settings as show
from bot.replies.reply import File, Reply
from bot.replies.text import games, lines

_SWITCH = ("on", "off")


def _value(hint: str, *words: str) -> Option:
    return Option("value", hint, required=True, words=words)


class Config(Cog):
    @command(N_("Show the club's settings"), "!config", who="manager", aliases=["settings"], group="show")
    async def config(self, call: Call) -> Reply:
        if call.text:
            names = ", ".join(
                command.name for command in self.__cog_commands__ if command.parent is self.config
            )
            raise UserError(
                _("There is no such setting. Choose from {names}.").format(names=names), "!config format 15"
            )
        return show.overview(call.record.settings)

    @command(
        N_("Set the club's game length"),
        "!config format 15",
        "!config format 10 no setting",
        "!config format 25 cap 30",
        option=_value(N_("The length, then “no setting” or a cap if you need one"), "21", "15", "11"),
        who="manager",
        aliases=["length", "game", "target"],
        under=config,
    )
    async def format(self, call: Call) -> Reply:
        old, format = call.record.length, read_format(call.text)
        reply = await _set(call, "format", format)
        if old == format.target or not len(call.record.ledger):
            return reply
        note = _("All points are rescaled from games to {old} to games to {new}. Every game is kept.")
        return Reply(lines(reply.text, note.format(old=old, new=format.target)))

    @command(
        N_("Set how many games earn a place in the table"),
        "!config minimum 5",
        option=_value(N_("A number of games")),
        who="manager",
        aliases=["min", "mingames", "min_games", "min-games"],
        under=config,
    )
    async def minimum(self, call: Call) -> Reply:
        return await _set(call, "minimum", read_number(re.sub("games?|試合", "", call.text).strip(), 0, 1000))

    @command(
        N_("Choose the method behind the points"),
        "!config method classic",
        option=_value(N_("adaptive or classic"), *FITS),
        who="manager",
        under=config,
    )
    async def method(self, call: Call) -> Reply:
        if (name := methods.find(call.text).name) not in FITS:
            raise UserError(_("Only adaptive and classic give points that add up. !rank shows the others."))
        return await _set(call, "method", name)

    @command(
        N_("Set the club's time zone"),
        "!config timezone Europe/London",
        option=_value(N_("A zone or a big city, such as Europe/London or Tokyo")),
        who="manager",
        aliases=["tz", "zone", "time"],
        under=config,
    )
    async def timezone(self, call: Call) -> Reply:
        return await _set(
            call, "timezone", await asyncio.to_thread(read_timezone, call.text.removeprefix("zone "))
        )

    @command(
        N_("Set the weekly post's day, time and channel, or turn it off"),
        "!config weekly Friday 18:30 here",
        "!config weekly off",
        option=_value(N_("Any of a day, a time and a channel; or on, or off"), *_SWITCH, "here", "auto"),
        details=N_("`auto` posts in the channel of the latest report. A week without games is skipped."),
        who="manager",
        under=config,
    )
    async def weekly(self, call: Call) -> Reply:
        text = re.sub(r"(?<!<)#(\S+)", lambda name: _channel_mention(call, name[1]), call.text)
        weekly = read_weekly(text, call.record.settings.weekly, call.request.channel)
        if weekly.channel != call.record.settings.weekly.channel and weekly.channel:
            channel = call.guild.get_channel_or_thread(weekly.channel)
            if not isinstance(channel, Channel) or not may_post(channel):
                raise UserError(
                    _("I cannot post in that channel. Choose a text channel where I may send messages.")
                )
        return await _set(call, "weekly", replace(weekly, since=int(call.request.now.timestamp())))

    @command(
        N_("Choose the bot's language"),
        "!config language ja",
        "!config language auto",
        option=_value(N_("A language, or auto to follow the server"), *LANGUAGES, "auto"),
        who="manager",
        aliases=["lang"],
        under=config,
    )
    async def language(self, call: Call) -> Reply:
        return await _set(call, "language", await asyncio.to_thread(read_language, call.text))

    @command(
        N_("Require an opponent to confirm each result"),
        "!config confirm on",
        option=_value(N_("on or off"), *_SWITCH),
        who="manager",
        under=config,
    )
    async def confirm(self, call: Call) -> Reply:
        return await _set(call, "confirm", read_switch(call.text))

    @command(
        N_("Let a role correct games, import and look after players"),
        "!config organisers off",
        option=_value(N_("A role, or off")),
        who="manager",
        aliases=["organiser", "organizer", "organizers", "role"],
        under=config,
    )
    async def organisers(self, call: Call) -> Reply:
        typed = call.text.lower().removeprefix("@")
        role = next(
            (role.id for role in call.guild.roles if typed in (role.mention, role.name.lower())), None
        )
        if role is None and not is_off(typed):
            raise UserError(_("This server has no such role. Mention one, or say off."))
        return await _set(call, "organiser_role", role)

    @command(N_("Show which club this channel uses"), "!club", group="show")
    async def club(self, call: Call) -> Reply:
        where = (
            _("This channel has its own club.")
            if call.record.row.channel
            else _("This channel uses the server's club.")
        )
        return Reply(lines(where, games(len(call.record.ledger))))

    @command(
        N_("Give this channel its own club, for another sport or group"),
        "!club new",
        who="organiser",
        under=club,
    )
    async def new(self, call: Call) -> Reply:
        await self.bot.clubs.found(call.club, call.request, home_of(call.responder.origin.channel))
        return Reply(_("This channel now has its own club, with its own players, games and settings."))

    @command(N_("Delete the whole club, after an export"), "!club delete", who="organiser", under=club)
    async def delete(self, call: Call) -> Reply:
        record = call.record
        if not call.request.answers:
            export = File("games.csv", await call.heavy(imports.export, record))
            if len(record.ledger) and not call.responder.can_carry(export):
                raise UserError(_("I cannot attach the export here, so I will not delete the club."))
            question = _(
                "Here is the export. Delete this club for good, with its {games}, players and settings?"
            )
            call.ask(
                "revision",
                Reply(question.format(games=games(len(record.ledger))), file=export),
                {str(record.row.revision): _("Delete the club")},
            )
        await self.bot.clubs.delete(call.club, int(call.request.answers["revision"]))
        return Reply(_("The club is deleted."))


def _channel_mention(call: Call, name: str) -> str:
    return next(
        (channel.mention for channel in call.guild.text_channels if channel.name == name.lower()), name
    )


async def _set(call: Call, name: str, value: Any) -> Reply:
    await call.club.configure(call.request, **{name: value})
    speak_for(call.guild, call.record)
    return Reply(show.described(call.record.settings)[name])


async def setup(bot: Evencourt) -> None:
    await bot.add_cog(Config(bot))
