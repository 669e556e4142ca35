"""The table and the list of seasons."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from bot.club.record import Record
from bot.club.standings import seasons
from bot.club.standings.actions import ListSeasons, ShowTable
from bot.club.standings.table import Row, Table
from bot.i18n import _, ngettext, show_day
from bot.ratings import methods
from bot.replies import text
from bot.replies.reply import Button, Reply, paged

ROWS_A_PAGE = 20


def no_games() -> str:
    return text.lines(_("No games yet. Report one like this:"), "`!result Ann Bob vs Chloe Dev 21-15`")


def standings(record: Record, choice: ShowTable, table: Table) -> Reply:
    stretch = seasons.get(record, choice.season)
    title = [_("Final standings") if stretch.closed else _("Standings")]
    if record.seasons:
        title.append(text.escape(stretch.name))
    if choice.kind:
        title.append(_("singles") if choice.kind == "singles" else _("doubles"))
    if choice.tag:
        title.append(text.escape(choice.tag))
    if choice.method:
        title.append(choice.method)
    heading = f"**{' · '.join(title)}**"
    if not table.games:
        return Reply(text.lines(heading, _("No games were played.") if stretch.closed else no_games()))
    rows, buttons, where = paged(
        table.rows, choice.page, ROWS_A_PAGE, lambda page: replace(choice, page=page)
    )
    notes = [text.dotted(text.games(table.games), where)]
    if choice.method:
        notes.append(_(methods.find(choice.method).measures))
    if table.unlisted:
        notes.append(
            _("Guests and absent players: {count}. !rank all lists them.").format(count=table.unlisted)
        )
    notes.append(apart(record, table))
    in_points = choice.method in (None, "adaptive", "classic", "offence", "defence")

    def cells(row: Row) -> tuple[str, ...]:
        value = text.signed(row.points) if in_points else f"{row.points:.{table.decimals}f}"
        return value, str(row.games), f"{row.won}-{row.lost}"

    header = _("Pts") if in_points else _("Rating"), _("G"), _("W-L")
    return Reply(text.lines(heading, grid(record, rows, header, cells), text.small(*notes)), buttons)


def grid(
    record: Record, rows: Sequence[Row], header: Sequence[str], cells: Callable[[Row], Sequence[str]]
) -> str:
    """Positions and names, then the caller's columns. Players without a position are set apart."""
    minimum = record.settings.minimum
    out: list[Sequence[str] | str] = [("#", _("Player"), *header)]
    for ranked, group in groupby(rows, key=lambda row: row.position is not None):
        if not ranked:
            out.append(
                ngettext("Provisional, under {n} game:", "Provisional, under {n} games:", minimum).format(
                    n=minimum
                )
            )
        out += [(str(row.position or ""), record.short(row.player), *cells(row)) for row in group]
    return text.table(out, name_column=1) if rows else ""


def apart(record: Record, table: Table) -> str:
    if not table.apart:
        return ""
    if 2 * len(table.apart) > len(table.rows):
        return _("Not everyone can be compared yet. Mix partners and opponents.")
    return _("These cannot be compared with the rest yet: {names}").format(
        names=text.players(record, table.apart, 6)
    )


def season_list(record: Record, page: int) -> Reply:
    if not record.seasons:
        return Reply(
            text.lines(_("This club has no seasons. An organiser can start one:"), "`!season new Spring`")
        )
    stretches = [s for s in reversed(seasons.stretches(record)) if s.id or s.end]
    shown, turns, where = paged(stretches, page, 8, ListSeasons)
    out = [f"**{_('Seasons')}**"]
    for stretch in shown:
        since = _("from {day}").format(day=show_day(stretch.first_day)) if stretch.first_day else None
        out.append(text.dotted(text.escape(stretch.name), since, text.games(stretch.end - stretch.start)))
    tables = [Button(stretch.name, ShowTable(season=stretch.id)) for stretch in shown]
    return Reply(text.lines(*out, text.small(where)), tables + turns)
