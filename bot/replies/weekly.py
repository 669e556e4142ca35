"""The weekly newsletter, in one message. It draws a picture: call it off the event loop."""

from collections.abc import Sequence

from bot.club.record import Rated
from bot.club.standings.actions import ShowTable
from bot.club.standings.table import Row
from bot.club.standings.weekly import Newsletter
from bot.i18n import _, show_day
from bot.replies import charts, standings, text
from bot.replies.reply import MESSAGE_LENGTH, Button, File, Reply, length

_BARS = 12


def newsletter(rated: Rated, news: Newsletter) -> Reply:
    days = " – ".join(dict.fromkeys(show_day(day) for day in (news.first_day, news.last_day) if day))
    heading = text.dotted(f"**{_('Weekly standings')}**", days, text.games(news.games))
    awards = _awards(rated, news)
    for count in range(standings.ROWS_A_PAGE, -1, -2):
        message = text.lines(heading, _table(rated, news, news.table.rows[:count]), *awards)
        if length(message) <= MESSAGE_LENGTH - 100:  # room for a word about permissions
            break
    buttons = [Button(_("Whole table"), ShowTable())] if count < len(news.table.rows) else []
    return Reply(message, buttons, _picture(rated, news))


def _table(rated: Rated, news: Newsletter, rows: Sequence[Row]) -> str | None:
    def movement(row: Row) -> str:
        before = news.positions_before.get(row.player)
        if not row.position or before == row.position or not news.positions_before:
            return ""
        return (
            _("new")
            if before is None
            else f"{'↑' if before > row.position else '↓'}{abs(before - row.position)}"
        )

    def cells(row: Row) -> tuple[str, ...]:
        return text.signed(row.points), f"{row.won}-{row.lost}", movement(row)

    return standings.grid(rated.record, rows, (_("Pts"), _("W-L"), ""), cells)


def _awards(rated: Rated, news: Newsletter) -> list[str]:
    record, out = rated.record, []
    if player := news.most_improved:
        line = _("**Most improved:** {name} ({gain})")
        out.append(line.format(name=text.escape(record.name(player)), gain=text.signed(news.gains[player])))
    if news.upset:
        game, chance = news.upset
        line = _("**Biggest upset:** {result}, with a {chance} chance")
        out.append(line.format(result=text.result(record, game), chance=text.percent(chance)))
    active, games = news.most_active
    if active:
        out.append(
            _("**Most active:** {names} ({games})").format(
                names=text.players(record, active, 4), games=text.games(games)
            )
        )
    if news.newcomers:
        out.append(_("**Welcome:** {names}").format(names=text.players(record, news.newcomers, 6)))
    return [*out, text.small(standings.apart(record, news.table))]


def _picture(rated: Rated, news: Newsletter) -> File | None:
    if len(news.gains) > 1:
        title, values = (
            _("Points gained this week"),
            sorted(news.gains.items(), key=lambda entry: -abs(entry[1])),
        )
    else:
        title, values = _("Points"), [(row.player, row.points) for row in news.table.rows]
    named = [
        (rated.record.short(player), value)
        for player, value in sorted(values[:_BARS], key=lambda entry: -entry[1])
    ]
    if not named:
        return None
    alt = _("A bar chart. {title}: {values}").format(
        title=title, values=", ".join(f"{name} {text.signed(value)}" for name, value in named)
    )
    return File("week.png", charts.bars(title, named), alt)
