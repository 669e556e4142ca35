"""The club's settings in words."""

from collections.abc import Sequence

lazy from babel import Locale
lazy from babel.dates import get_day_names

from bot.club.help.actions import Help
from bot.club.record.settings import Settings, WeeklyPost
from bot.games.score import Format
from bot.i18n import _, language
from bot.replies import text
from bot.replies.reply import Button, Reply


def described(settings: Settings) -> dict[str, str]:
    """A line for each setting, by its field's name."""
    zone = text.escape(str(settings.zone))
    role = f"<@&{settings.organiser_role}>" if settings.organiser_role else _("no role")
    return {
        "format": _("Format: {value}").format(value=_format(settings.format)),
        "minimum": _("Minimum: {value}").format(value=text.games(settings.minimum)),
        "top": _("Public table: {value}").format(
            value=_("the top {count}").format(count=settings.top) if settings.top else _("everyone")
        ),
        "method": _("Method: {value}").format(value=_(settings.method)),
        "timezone": _("Time zone: {value}").format(
            value=zone if settings.timezone else _("{zone} (the host's)").format(zone=zone)
        ),
        "weekly": _("Weekly post: {value}").format(value=_weekly(settings.weekly)),
        "backup": _("Weekly backup: {value}").format(
            value=f"<#{settings.backup}>" if settings.backup else _("off")
        ),
        "language": _("Language: {value}").format(
            value=Locale(settings.language).display_name if settings.language else _("automatic")
        ),
        "confirm": _("Opponents confirm results: {value}").format(
            value=_("on") if settings.confirm else _("off")
        ),
        "organiser_role": _("Organisers: Manage Server, and {value}").format(value=role),
    }


def overview(settings: Settings, lacking: Sequence[str], *, buzzes: bool) -> Reply:
    """Lists the settings, the permissions that the bot lacks here, and any advice on notifications."""
    warning = [f"**{_('Permissions that I lack in this channel')}**", *lacking] if lacking else []
    advice = _(
        "Set this server's default notifications to “Only @mentions”, or each call to a court buzzes everyone."
    )
    said = text.lines(
        f"**{_('Settings')}**",
        *described(settings).values(),
        *warning,
        text.small(advice if buzzes else None),
    )
    return Reply(said, [Button(_("How to change them"), Help("config"))])


def _format(format: Format) -> str:
    if format == Format(6, cap=7):
        return _("sets to 6, with a tie-break at 6-6")
    if not format.setting:
        return _("games to {target}, no setting").format(target=format.target)
    if format.cap:
        return _("games to {target}, won by two, capped at {cap}").format(
            target=format.target, cap=format.cap
        )
    return _("games to {target}, won by two").format(target=format.target)


def _weekly(weekly: WeeklyPost) -> str:
    if not weekly.on:
        return _("off")
    where = f"<#{weekly.channel}>" if weekly.channel else _("the channel of the latest report")
    day = get_day_names(locale=language.get())[weekly.weekday]
    return _("{day} {time}, in {channel}").format(day=day, time=f"{weekly.at:%H:%M}", channel=where)
