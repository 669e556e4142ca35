"""The weekly newsletter, in one message. It draws a picture: call it off the event loop."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta

from bot.club.record import Rated
from bot.club.request import stamp
from bot.club.standings.actions import ShowTable
from bot.club.standings.table import Row
from bot.club.standings.weekly import Newsletter
from bot.i18n import _, show_day
from bot.replies import charts, text
from bot.replies.reply import MESSAGE_LENGTH, Button, File, Reply, length
from cogs.sessions.show import teams
from cogs.standings.show import awards
from cogs.standings.show import table as standings

_BARS, _MATCHES = 12, 6


def newsletter(rated: Rated, news: Newsletter, until: datetime | None = None) -> Reply:
    """With the league matches of the week `until` then, or else those from the week of its games on."""
    days = " – ".join(dict.fromkeys(show_day(day) for day in (news.first_day, news.last_day) if day))
    heading = text.dotted(f"**{_('Weekly standings')}**", days, text.games(news.games))
    won, public = _awards(rated, news), news.table.top(rated.record.settings.top)
    end = until or datetime.combine(news.last_day or date(1971, 1, 1), time.max, rated.record.settings.zone)
    matches = teams.scored(rated.record, stamp(end - timedelta(7)), stamp(until) if until else None)
    won[:0] = map(teams.result, matches[-_MATCHES:])
    for count in range(standings.ROWS_A_PAGE, -1, -2):
        message = text.lines(heading, _table(rated, news, public[:count]), *won)
        if length(message) <= MESSAGE_LENGTH - 100:  # room for a word about permissions
            break
    buttons = [Button(_("Whole table"), ShowTable())] if count < len(public) else []
    if len(public[:count]) < len(news.table.rows):
        buttons.append(standings.my_place())
    return Reply(message, buttons, _picture(rated, news))


def _table(rated: Rated, news: Newsletter, rows: Sequence[Row]) -> str | None:
    def movement(row: Row) -> str:
        before = news.positions_before.get(row.player)
        if not row.position:
            return ""
        return f"↑{before - row.position}" if before and before > row.position else ""

    def cells(row: Row) -> tuple[str, ...]:
        return text.signed(row.points), f"{row.won}-{row.lost}", movement(row)

    return standings.grid(rated.record, rows, (_("Pts"), _("W-L"), ""), cells)


def _awards(rated: Rated, news: Newsletter) -> list[str]:
    record, won = rated.record, []
    if player := news.most_improved:
        won.append(awards.most_improved(record, player, news.gains[player]))
    if news.upset:
        won.append(awards.upset(record, news.upset))
    active, games = news.most_active
    if active:
        won.append((_("Most active"), f"{text.players(record, active, 4)} ({text.games(games)})"))
    if news.newcomers:
        won.append((_("Welcome"), text.players(record, news.newcomers, 6)))
    covers = _("Points: all time. W-L, rises and awards: this week.")
    return [*awards.lines(won), text.small(covers, standings.apart(record, news.table))]


def _picture(rated: Rated, news: Newsletter) -> File | None:
    """Charts the risers, or in a first week those above the average. Nobody is charted for falling."""
    title, values = _("Points gained this week"), list(news.gains.items())
    if not any(gain > 0 for gain in news.gains.values()):
        public = news.table.top(rated.record.settings.top)
        placed = [row for row in public if row.position] or public
        title, values = _("Points"), [(row.player, row.points) for row in placed]
    best = sorted(values, key=lambda entry: -entry[1])[:_BARS]
    named = [(rated.record.short(player), value) for player, value in best if value > 0]
    if not named:
        return None
    alt = _("A bar chart. {title}: {values}").format(
        title=title, values=", ".join(f"{name} {text.signed(value)}" for name, value in named)
    )
    return File("week.png", charts.bars(title, named), alt)
