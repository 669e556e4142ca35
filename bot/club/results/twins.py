"""A result that has been reported already. Both sides often report one game."""

from collections.abc import Sequence
from dataclasses import replace

from bot import limits
from bot.club.action import Option, Question
from bot.club.change import Change
from bot.club.club import Club
from bot.club.request import MINUTE, stamp
from bot.club.results.actions import Report
from bot.club.results.lines import Reported, paired_as
from bot.i18n import _
from bot.storage import games

_WITHIN = 30 * MINUTE


async def of(club: Club, change: Change, report: Report, lines: Sequence[Reported]) -> int | None:
    """The number of an equal game that the sender has just reported. If it was someone else's, it asks."""
    request, alike = change.request, []
    for line in lines:
        that_day = change.record.games.on(line.day) if line.day else change.record.games[:0]
        theirs = that_day[that_day.side_of(line.a[0]) * that_day.side_of(line.b[0]) < 0]
        for number, other in theirs[-limits.GAMES_A_REPORT :]:
            score = other.score if line.a[0] in other.a else other.score.mirrored()
            if paired_as(line, other) and (score.a, score.b) in line.pairs:
                alike.append(number)
    if not alike:
        return None
    async with club.database.reading() as db:
        reports = await games.numbered(db, club.id, alike)
    recent = [
        s for s in reports if s.report.kind != "import" and abs(s.report.at - stamp(request.at)) <= _WITHIN
    ]
    if not recent:
        return None
    number, first = recent[-1].number, recent[-1].report
    # A later source is the sender's second try, after this one found the bot offline.
    if not report.second and (first.member != request.member or (first.source or 0) > (request.source or 0)):
        text = _("{name} has reported the same result, as game {number}. Is this a second game?")
        text = text.format(name=first.member_name or _("Someone"), number=number)
        raise Question(text, [Option(_("Yes, a second game"), replace(report, second=True))])
    return number
