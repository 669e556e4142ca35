"""The greeting, the help's home screen, and the ideas that it explains."""

from dataclasses import dataclass

lazy from babel import Locale

from bot.club.help.actions import Help
from bot.club.night.actions import ShowBoard, TapIn
from bot.club.settings.actions import Configure
from bot.club.standings.actions import MyPoints, ShowTable
from bot.i18n import LANGUAGES, N_, _
from bot.replies.reply import Button, Reply
from bot.replies.text import example, lines, small
from cogs.standings.show.table import report_button

_POINTS = N_("Add up each side's points: the difference is the expected margin and the fair head start.")


@dataclass(frozen=True)
class HelpPage:
    """Some commands, under a title or an explanation."""

    words: str  # that find it; the first is its name
    text: str
    commands: str


SHELVES = (
    HelpPage(
        "more, members, member",
        N_("More for members"),
        "edit, games, predict, handicap, pair, out, event, players, player link, forget",
    ),
    HelpPage(
        "statistics, stats, 統計",
        N_("Statistics"),
        "why, chart, h2h, chemistry, weekly, season report, evaluate, compare",
    ),
    HelpPage(
        "organisers, organiser, organizers, organizer, admin, 運営",
        N_("For organisers"),
        "night start, night every, attendance, team,"
        " event new, player add, player merge, season new, import, export, config, club",
    ),
)
IDEAS = (
    HelpPage(
        "points, point, rating, ratings, ポイント, レーティング",
        N_(
            "The average player has 0 points. Add up each side's: the difference is the expected margin and the fair"
            " head start. They rise when you do better than expected, even in a loss."
        ),
        "player, why",
    ),
    HelpPage(
        "provisional, 暫定",
        N_(
            "A player's points are provisional, and have no place in the table, until they have played a few games."
        ),
        "config minimum",
    ),
    HelpPage(
        "lost, lose, loss, 負け, 負けた",
        N_("Either side can report a game: name the winners, or say `!result me lost to Ann 17-21`."),
        "won, result",
    ),
    HelpPage(
        "guest, guests, visitor, ゲスト",
        N_("Guests play and are rated, but stay off the table."),
        "in, player guest",
    ),
    HelpPage(
        "sign-up, signups, sign up, session, sessions, waiting list, 出欠, キャンセル待ち",
        N_("A planned night gets a sign-up post, with a waiting list once it is full."),
        "night every, night on, in",
    ),
    HelpPage("head start, head starts, handicaps", _POINTS, "handicap, night start"),
)


def page_for(words: str) -> HelpPage | None:
    return next((page for page in SHELVES + IDEAS if words in page.words.split(", ")), None)


def greeting() -> Reply:
    words = lines(
        _("Hello! Report a game with `/result Ann Bob vs Chloe Dev 21-15`."),
        _("Then `/rank` shows the table, and `/handicap` makes any game even."),
        _("`/help` has the rest. There is nothing to set up."),
    )
    languages = [Button(str(Locale(code).display_name), Configure("language", code)) for code in LANGUAGES]
    return Reply(words, [Button(_("Help"), Help(), style="main"), *languages])


def home() -> Reply:
    """The first screen of the help. No button changes it or names anything in the club, so it can be pinned."""
    words = lines(
        "**Evencourt**",
        _("Report a game:"),
        example(N_("!result Ann Bob vs Chloe Dev 21-15")),
        _("`!player` is your points, and `!rank` the table."),
        _("On a club night: `!in` to join, `!won 21-17` after a game."),
        _("`!undo` takes back a slip."),
        small(_(_POINTS), _("`!help` with any word finds more.")),
    )
    buttons = [
        report_button(),
        Button(_("My points"), MyPoints()),
        Button(_("The table"), ShowTable()),
        Button(_("Tonight"), ShowBoard()),
        Button(_("I'm in"), TapIn()),
    ]
    return Reply(
        words, buttons + [Button(_(page.text), Help(page.words.partition(",")[0])) for page in SHELVES]
    )
