"""The table and the list of seasons."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby

from bot.club.record import Record
from bot.club.results.actions import PickSides
from bot.club.standings import seasons
from bot.club.standings.actions import ListSeasons, MyPlace, ReportSeason, ShowTable
from bot.club.standings.table import Ranking, Row, period_of
from bot.i18n import N_, _, ngettext, show_day
from bot.ratings import methods
from bot.replies import text
from bot.replies.reply import Button, Reply, paged

ROWS_A_PAGE = 20
_NEIGHBOURS = 3


def no_games() -> Reply:
    example = text.example(N_("!result Ann Bob vs Chloe Dev 21-15"))
    return Reply(text.lines(_("No games yet. Report one like this:"), example), [report_button()])


def report_button() -> Button:
    return Button(_("Report a game"), PickSides(), style="main")


def my_place() -> Button:
    return Button(_("My place"), MyPlace())


def _heading(record: Record, choice: ShowTable, period: seasons.Period) -> str:
    title = text.dotted(
        _("Final standings") if period.closed and not choice.by_date else _("Standings"),
        text.escape(period.name) if record.seasons or choice.by_date else None,
        choice.kind and (_("singles") if choice.kind == "singles" else _("doubles")),
        choice.tag and text.escape(text.tag(choice.tag)),
        choice.method and _(choice.method),
    )
    return f"**{title}**"


def _covered(record: Record, choice: ShowTable, period: seasons.Period, count: int) -> str:
    if period.closed:
        said = _("G and W-L: {when} ({games}). Points: as they stood at its end.")
    else:
        said = (
            _("G and W-L: this season ({games}).") if record.seasons else _("G and W-L: all time ({games}).")
        )
    return said.format(when=text.escape(period.name), games=text.games(count))


def _part(
    record: Record, choice: ShowTable, table: Ranking, player: int | None
) -> tuple[list[Row], list[Button], str]:
    """The rows to show, with the buttons and the note that lead to the rest."""
    top = record.settings.top
    if player:
        place, reach = [row.player for row in table.rows].index(player), 0 if top else _NEIGHBOURS
        whole = Button(_("Whole table"), replace(choice, around=None))
        return table.rows[max(place - reach, 0) : place + reach + 1], [whole], ""
    public = table.top(top)
    rows, buttons, where = paged(public, choice.page, ROWS_A_PAGE, lambda page: replace(choice, page=page))
    if len(public) < len(table.rows):
        where = text.dotted(where, _("This club shows its top {count}.").format(count=top))
    return rows, [*buttons, *([my_place()] if len(rows) < len(table.rows) else [])], where


def standings(record: Record, choice: ShowTable, table: Ranking, player: int | None = None) -> Reply:
    """Shows the table or, with a `player`, their part of it."""
    period = period_of(record, choice)
    heading = _heading(record, choice, period)
    if not len(record.ledger):
        return no_games()
    if not table.rows and not table.unlisted:
        return Reply(text.lines(heading, _("No games were played.")))
    if player and not table.row(player):
        said = _("{name} is not in this table.").format(name=text.escape(record.name(player)))
        return Reply(
            text.lines(heading, said), [Button(_("Whole table"), ShowTable(everyone=True))], private=True
        )
    rows, buttons, where = _part(record, choice, table, player)
    if table.unlisted and not player and not record.settings.top:
        label = _("Guests and absent: {count}").format(count=table.unlisted)
        buttons.append(Button(label, replace(choice, page=1, everyone=True), replaces=True))
    measures = _(methods.find(choice.method).measures) if choice.method else None
    notes = text.small(_covered(record, choice, period, table.games), where, measures, apart(record, table))
    in_points = choice.method in (None, "adaptive", "classic", "offence", "defence")

    def cells(row: Row) -> tuple[str, ...]:
        value = text.signed(row.points) if in_points else f"{row.points:.{table.decimals}f}"
        return value, str(row.games), f"{row.won}-{row.lost}"

    header = _("Pts") if in_points else _("Rating"), _("G"), _("W-L")
    shown = text.lines(heading, _place(record, table, player), grid(record, rows, header, cells), notes)
    return Reply(shown, buttons, private=bool(player))


def _place(record: Record, table: Ranking, player: int | None) -> str | None:
    row = table.row(player) if player else None
    if not row or not row.position:
        return None
    return _("{name} is number {position} of {count}.").format(
        name=text.escape(record.name(row.player)),
        position=row.position,
        count=sum(other.position is not None for other in table.rows),
    )


def kept_private(record: Record) -> Reply:
    said = _("This club shows only its top {count}. Each member can see their own place in private.")
    return Reply(said.format(count=record.settings.top), [my_place()], private=True)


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


def apart(record: Record, table: Ranking) -> str:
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
            text.lines(
                _("This club has no seasons. An organiser can start one:"),
                text.example(N_("!season new Spring")),
            )
        )
    periods = [s for s in reversed(seasons.periods(record)) if s.id or s.end]
    shown, turns, where = paged(periods, page, 8, ListSeasons)
    out = [f"**{_('Seasons')}**"]
    for period in shown:
        since = _("from {day}").format(day=show_day(period.first_day)) if period.first_day else None
        out.append(text.dotted(text.escape(period.name), since, text.games(period.end - period.start)))
    tables = [Button(period.name, ShowTable(season=period.id)) for period in shown]
    return Reply(
        text.lines(*out, text.small(where)), [*tables, Button(_("Season report"), ReportSeason()), *turns]
    )
