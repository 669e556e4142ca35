"""The club's settings."""

from collections.abc import Callable
from typing import Any

from bot.client.call import Call, speak
from bot.client.command import Cog, SlashOption, Unbound, command
from bot.club.record.settings import STORED
from bot.club.settings.actions import Configure, ShowSettings
from bot.errors import UserError
from bot.i18n import LANGUAGES, N_, _
from bot.notation.line import Line
from bot.replies.reply import Reply
from bot.replies.text import lines
from cogs.settings import read, show

_SWITCH = ("on", "off")


def _setting[Method: Unbound](
    name: str,
    summary: str,
    *examples: str,
    value: Callable[[Line], object],
    hint: str,
    field: str = "",
    words: tuple[str, ...] = (),
    **rest: Any,
) -> Callable[[Method], Method]:
    option = SlashOption("value", hint, required=True, words=words)
    return command(
        f"config {name}",
        summary,
        *examples,
        read=read.setting(field or name, value),
        options=[option],
        **rest,
    )


class Config(Cog):
    @command(
        "config",
        N_("Show the club's settings"),
        "!config",
        read=read.overview,
        aliases=["settings"],
        slash="show",
        keywords="options, preferences, configure, setup, 設定",
    )
    async def config(self, call: Call, action: ShowSettings) -> Reply:
        if action.unknown:
            names = ", ".join(each.name.split()[-1] for each in self.commands.under("config"))
            raise UserError(
                _("There is no such setting. Choose from {names}.").format(names=names), "!config format 15"
            )
        return show.overview(call.record.settings, call.origin.lacking(), buzzes=call.origin.buzzes)

    @_setting(
        "format",
        N_("Set the club's game length"),
        "!config format 15",
        "!config format tennis",
        "!config format 10 no setting",
        "!config format 25 cap 30",
        value=lambda line: read.read_format(line.text),
        hint=N_("The length, then “no setting” or a cap if you need one"),
        words=("21", "15", "11", "tennis", "padel"),
        aliases=["length", "game", "target"],
        keywords="play to, game to, scoring, deuce, sport, tennis, padel, squash, pickleball, 点制, 点マッチ, 点先取, デュース",
    )
    @_setting(
        "minimum",
        N_("Set how many games earn a place in the table"),
        "!config minimum 5",
        value=read.read_minimum,
        hint=N_("A number of games"),
        aliases=["min", "mingames", "min_games", "min-games"],
        keywords="qualify, games needed, how many games table, 規定, 最低",
    )
    @_setting(
        "top",
        N_("Show only the top of the table in public"),
        "!config top 10",
        "!config top off",
        value=read.read_top,
        hint=N_("A number of places, or off"),
        details=N_(
            "Each member can still see their own place in private. Points stay public, since head starts use them."
        ),
        keywords="hide, hide table, bottom, private, embarrassing, 非公開, 隠す, 下位",
    )
    @_setting(
        "method",
        N_("Choose the method behind the points"),
        "!config method classic",
        value=read.read_method,
        hint=N_("adaptive or classic"),
        words=("adaptive", "classic"),
        keywords="change method, rating system, change algorithm",
    )
    @_setting(
        "timezone",
        N_("Set the club's time zone"),
        "!config timezone Europe/London",
        value=lambda line: read.read_timezone(line.text.removeprefix("zone ")),
        hint=N_("A zone or a big city, such as Europe/London or Tokyo"),
        aliases=["tz", "zone", "time"],
        keywords="clock, hour, wrong time, utc, daylight saving, 時差, 時刻, 時間 ずれ",
    )
    @_setting(
        "weekly",
        N_("Set the weekly post's day, time and channel, or turn it off"),
        "!config weekly Friday 18:30 here",
        "!config weekly off",
        value=read.read_weekly,
        hint=N_("Any of a day, a time and a channel; or on, or off"),
        words=(*_SWITCH, "here", "auto"),
        details=N_("`auto` posts in the channel of the latest report. A week without games is skipped."),
        keywords="weekly off, stop weekly, change weekly, summary off, weekly channel, 週報 止める, 週報 変更",
    )
    @_setting(
        "backup",
        N_("Have the whole club posted as a workbook each week"),
        "!config backup here",
        "!config backup off",
        value=read.read_backup,
        hint=N_("A channel, here or off"),
        words=("here", "off"),
        details=N_("Others may read that channel, so the file does not say which account is which player."),
        aliases=["backups"],
        keywords="automatic backup, weekly backup, バックアップ",
    )
    @_setting(
        "language",
        N_("Choose the bot's language"),
        "!config language ja",
        "!config language auto",
        value=lambda line: read.read_language(line.text),
        hint=N_("A language, or auto"),
        words=(*LANGUAGES, "auto"),
        aliases=["lang"],
        keywords="japanese, english, translate, 日本語, 英語, 言語",
    )
    @_setting(
        "confirm",
        N_("Require an opponent to confirm each result"),
        "!config confirm on",
        value=lambda line: read.read_switch(line.text),
        hint=N_("on or off"),
        words=_SWITCH,
        keywords="cheat, fake, fake result, false, require approval, both agree, 不正, 嘘, 承認 必須",
    )
    @_setting(
        "organisers",
        N_("Let a role correct games, import and look after players"),
        "!config organisers off",
        field="organiser_role",
        value=read.read_role,
        hint=N_("A role, or off"),
        aliases=["organiser", "organizer", "organizers", "role"],
        keywords="organiser, permission, rights, allow, 権限",
    )
    async def configure(self, call: Call, action: Configure) -> Reply:
        old = call.record.length
        async with call.club.changing(call.request, "setting") as change:
            change.configure(
                action.name, getattr(STORED.validate_python({action.name: action.value}), action.name)
            )
        speak(call.origin.locale, call.record)
        record = call.record
        note = _("All points are rescaled from games to {old} to games to {new}. Every game is kept.")
        rescaled = (
            note.format(old=old, new=record.length) if old != record.length and len(record.ledger) else None
        )
        return Reply(lines(show.described(record.settings)[action.name], rescaled))
