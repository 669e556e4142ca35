"""`!attendance`: which view, for when, and for whom."""

import re

from bot.club.action import Action
from bot.club.sessions.actions import ShowAttendance
from bot.club.standings import seasons
from bot.errors import UserError
from bot.games.days import read_days
from bot.i18n import _
from bot.notation import terms
from bot.notation.line import Line, split_page
from cogs.roster.read import known_tag

_VIEWS: terms.Terms = (
    ("lapsed|休眠|ご無沙汰", {"view": "lapsed"}),
    ("|".join((*reversed(terms.GUEST_WORDS), "owed", "paid", "未払い")), {"view": "guests"}),
    ("file|download|export|csv|ダウンロード|ファイル", {"view": "file"}),
)
ALL_TIME = -1


def attendance(line: Line) -> Action:
    text, page = split_page(line.text)
    fields, text = terms.take(text, _VIEWS)
    view = fields.get("view", "all")
    words = [word for word in text.split() if word.lower() not in ("for", "in")]
    tags = (
        []
        if seasons.named(line.record, " ".join(words))
        else [word for word in words if known_tag(line, word)]
    )
    tag, rest = known_tag(line, terms.only(tags) or ""), " ".join(word for word in words if word not in tags)
    if view == "lapsed":
        terms.refuse_rest(rest)
    if re.fullmatch("(?i)(?:this )?season|今シーズン|", rest):
        # What is owed does not lapse with the season.
        return ShowAttendance(view, page, ALL_TIME if view == "guests" and not rest else None, tag=tag)
    if re.fullmatch("(?i)all(?: time)?|通算", rest):
        return ShowAttendance(view, page, ALL_TIME, tag=tag)
    periods = seasons.periods(line.record)
    last = periods[-2] if rest.lower() in ("last season", "前シーズン") and periods[1:] else None
    if period := seasons.named(line.record, rest) or last:
        return ShowAttendance(view, page, period.id, tag=tag)
    if days := read_days(rest, line.today):
        return ShowAttendance(view, page, days=days, tag=tag)
    message = _("“{text}” is not a season, a month or a tag. There are also lapsed, guests and file.")
    raise UserError(message.format(text=rest[:32]))
