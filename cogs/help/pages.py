"""The shelves that the commands stand on, and the rules that no one command explains."""

from dataclasses import dataclass

from bot.i18n import N_

POINTS = N_("Add up each side's points: the difference is the expected margin and the fair head start.")


@dataclass(frozen=True)
class HelpPage:
    """Some commands, under a title or an explanation."""

    names: str  # that open it
    text: str
    commands: str
    keywords: str = ""  # as a command's

    @property
    def name(self) -> str:
        return self.names.partition(",")[0]


SHELVES = (
    HelpPage(
        "more, members, member",
        N_("More for members"),
        "edit, games, predict, handicap, pair, out, night rest, event, players, player link, forget",
    ),
    HelpPage(
        "statistics, stats, 統計",
        N_("Statistics"),
        "why, chart, h2h, chemistry, weekly, season report, evaluate, compare",
    ),
    HelpPage(
        "organisers, organiser, organizers, organizer, admin, 運営",
        N_("For organisers"),
        "night start, night every, court, attendance, team, event new, event award,"
        " player add, player merge, season new, import, export, config, club",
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
        "how points work, points mean, number mean, points calculated, negative, minus, plus, algorithm, formula,"
        " ポイント 計算, ポイント 仕組み, 意味, マイナス",
    ),
    HelpPage(
        "provisional, 暫定",
        N_(
            "A player's points are provisional, and have no place in the table, until they have played a few games."
        ),
        "config minimum",
        "not on table, not in table, missing from table, not ranked, unranked, question mark, 順位表 ない, はてな",
    ),
    HelpPage(
        "lost, lose, loss, 負け, 負けた",
        N_("Either side can report a game: name the winners, or say `!result me lost to Ann 17-21`."),
        "won, result",
    ),
    HelpPage(
        "guest, guests, visitor, ゲスト",
        N_("`!in Zed guest` brings a guest. They play and are rated, but stay off the table."),
        "in, player guest",
        "bring guest, non member, plus one, trial, 連れ",
    ),
    HelpPage(
        "sign-up, signups, sign up, session, sessions, waiting list, 出欠, キャンセル待ち",
        N_("A planned night gets a sign-up post, with a waiting list once it is full."),
        "night every, night on, in",
        "rsvp, waitlist, night full, who coming, book place, reminder, 定員, 満員, 予約",
    ),
    HelpPage(
        "tie, tied, timed, 引き分け, 同点, 時間切れ",
        N_(
            "A game that ended level, or was stopped early, counts as a timed game: `!result Ann Bob 14-14 timed`."
        ),
        "result",
        "drew, game draw, level score, same score, unfinished, not finish, out of time, time up, 途中 終了, ドロー",
    ),
    HelpPage(
        "walkover, retirement, 不戦勝, 棄権",
        N_(
            "Name the winner, then `w/o` or `ret`: `!won Ann w/o`, `!result Ann beat Bob 11-5 ret`. It wins a"
            " competition's match, and moves nobody's points."
        ),
        "won, result, event withdraw",
        "injured, forfeit, concede, default, no show, not turn up, opponent not, opponent retired, retired game,"
        " リタイア, 不戦敗",
    ),
    HelpPage(
        "head start, head starts, handicaps",
        POINTS,
        "handicap, night start",
        "how handicap work, ハンデ 仕組み",
    ),
    HelpPage(
        "desk, 受付",
        N_(
            "**Desk**, on the night's board, opens a private panel: check people in and out, change games and courts,"
            " and end the night."
        ),
        "night, in, court",
        "tablet, no phone",
    ),
    HelpPage(
        "plate, consolation, third place, プレート, 3位決定戦, 三位決定戦",
        N_(
            "`!event set plate` adds a second knockout for those who go out first, and `!event set third place` a"
            " match for third. Both can be added during play."
        ),
        "event set, event new",
        "3rd place, bronze, first round losers, 敗者復活, コンソレーション",
    ),
    HelpPage(
        "decisions, play-off, playoff, プレーオフ, 同率",
        N_(
            "A competition's table goes by matches won, and says what parted those who are level. If nothing does and"
            " it matters, an organiser chooses a play-off, a winner or a lot."
        ),
        "event award, event close, event handicap",
        "level on wins, level in group, tie in group, tie in event, who goes through, draw lots, coin toss, くじ",
    ),
)


def page_for(words: str) -> HelpPage | None:
    return next((page for page in SHELVES + IDEAS if words in page.names.split(", ")), None)
