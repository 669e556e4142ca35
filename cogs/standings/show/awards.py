"""The season's report, in words and as one picture. Call it off the event loop."""

from collections.abc import Iterator
from datetime import date

from bot.club.record import Record
from bot.club.standings import seasons
from bot.club.standings.actions import ShowTable
from bot.club.standings.awards import SeasonReport, Upset
from bot.i18n import _, ngettext, show_day
from bot.replies import text
from bot.replies.reply import Button, File, Reply
from cogs.sessions.show import teams
from cogs.standings.show.poster import poster

_PODIUM = 3
_PICTURED = 10
_MOST_TAGS, _MOST_TITLES = 6, 12
_MOST_NAMES = 4

Award = tuple[str, str]  # its title, and who won it, both as Markdown


def lines(awards: list[Award]) -> list[str]:
    return [_("**{title}:** {winner}").format(title=title, winner=winner) for title, winner in awards]


def most_improved(record: Record, player: int, gain: float) -> Award:
    return _("Most improved"), f"{text.escape(record.name(player))} ({text.signed(gain)})"


def upset(record: Record, found: Upset) -> Award:
    said = _("{result} (chance: {chance})")
    return _("Biggest upset"), said.format(
        result=text.result(record, found.game, tight=True), chance=text.percent(found.chance)
    )


def _awards(record: Record, report: SeasonReport) -> Iterator[Award]:
    def named(players: list[int]) -> str:
        return text.listing([record.name(player) for player in players], _MOST_NAMES)

    for honour in report.titles[-_MOST_TITLES:]:
        yield text.escape(honour.name), text.side(record, honour.winners)
    titles = {"m": _("Top man"), "f": _("Top woman")}
    for tag, players in list(report.by_tag.items())[:_MOST_TAGS]:
        yield titles.get(tag) or _("Top {tag}").format(tag=text.escape(tag)), named(players)
    if report.most_improved:
        yield most_improved(record, *report.most_improved)
    if report.best_attendance:
        players, days = report.best_attendance
        count = ngettext("{n} day", "{n} days", days).format(n=days)
        yield _("Best attendance"), f"{named(players)} ({count})"
    if pair := report.best_partners:
        won = _("won {won} of {games}").format(won=pair.won, games=pair.games)
        yield _("Best record as a pair"), f"{text.side(record, pair.players)} ({won})"
    if report.upset:
        yield upset(record, report.upset)
    yield from teams.tallies(teams.scored(record, *seasons.times(record, report.period))).items()


def season(record: Record, report: SeasonReport) -> Reply:
    period, top = report.period, record.settings.top or _PICTURED
    name = period.name if record.seasons else None
    title = text.dotted(_("Season report") if period.closed else _("The season so far"), name)
    games = record.ledger[period.start : period.end]
    days = games.days[games.dated].tolist()
    scope = text.dotted(
        " – ".join(show_day(date.fromordinal(day)) for day in dict.fromkeys(days[:1] + days[-1:])),
        text.games(len(games)),
        ngettext("{n} player", "{n} players", report.players).format(n=report.players),
    )
    leaders = [row for row in report.table if row.position and row.position <= top][:_PICTURED]
    podium = [
        (str(row.position), record.name(row.player), text.signed(row.points), f"{row.won}-{row.lost}")
        for row in leaders
        if row.position and row.position <= _PODIUM
    ]
    awards = list(_awards(record, report))
    too_few = _("Nobody has played enough games this season for a place.")
    words = text.lines(
        f"**{text.escape(title)}**",
        text.small(scope),
        text.table(podium, name_column=1) if podium else too_few,
        *lines(awards),
    )
    plain = [(text.plain(award), text.plain(winner)) for award, winner in awards]
    bars = [(record.name(row.player), row.points) for row in leaders if row.points >= 0]
    picture = File("season.png", poster(title, scope, bars, plain), text.plain(words)) if bars else None
    label = _("Final standings") if period.closed else _("Whole table")
    return Reply(words, [Button(label, ShowTable(season=period.id))], picture)
