"""A competition at a glance: the reader's own next match, the tables or the bracket, and what is next."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import batched

from bot.club.competitions.actions import ListHonours, ListMatches, Rule, ShowEvent
from bot.club.competitions.chances import title_chances
from bot.club.competitions.finding import is_on, on, period, title
from bot.club.competitions.honours import honours
from bot.club.record import Rated, Record
from bot.club.record.competition import Competition
from bot.club.record.matches import too_uneven
from bot.i18n import _, show_day
from bot.replies import text
from bot.replies.questions import span
from bot.replies.reply import MENU_LENGTH, Button, Choice, File, Menu, Reply, paged
from cogs.competitions.show import entries, matches, pages, reasons, words
from cogs.roster import levels
lazy from cogs.competitions.show.pictures import picture

_NEXT, _FAVOURITES, _ROWS, _REASONS, _HONOURS = 4, 3, 12, 5, 10


def overview(rated: Rated, action: ShowEvent, member: int | None) -> Reply:
    """Shows a competition, which is slow enough to need a thread."""
    record = rated.record
    competition = record.competitions[action.event or 0]
    if not competition.drawn:
        return replace(entries.post(record, competition), private=action.private)
    player = record.roster.by_member.get(member or 0)
    team, own = competition.team_of(player.id) if player else None, matches.own(record, competition, member)
    seed, all_pages = team.seed if team else None, pages.pages(competition)
    index = (
        pages.likeliest(competition, all_pages, own, seed)
        if action.page is None
        else min(action.page, len(all_pages) - 1)
    )
    page, dispute = all_pages[index], ruling(record, competition)
    asked = dispute if dispute.text else reasons.level(record, competition)
    tied = any(table.played_out and not table.finished for table in competition.tables)
    chances = (
        {}
        if competition.decided or dispute.text or tied
        else title_chances(competition, rated.fit, rated.index, record.length)
    )
    here = [match for match in competition.having("open") if page.shows(match)]
    said = text.lines(
        text.dotted(
            _heading(record, competition), page.label if all_pages[1:] and action.page is not None else None
        ),
        *map(text.escape, words.runners_up(record, competition).values()),
        matches.still_to_play(record, competition, member),
        asked.text,
        _tables(record, competition, page, seed),
        _next(record, competition),
        _favourites(rated, competition, chances, seed),
        text.small(*_notes(record, competition)),
    )
    file = File(
        "competition.png",
        picture(record, competition, page, chances),
        text.dotted(title(competition.event), page.label),
    )
    menus = matches.result_menu(record, competition, [*own, *here])
    turn, choices = (
        ShowEvent(action.event, private=True),
        [Choice(p.label, i) for i, p in enumerate(all_pages)],
    )
    for some in batched(choices if all_pages[1:] else (), MENU_LENGTH, strict=False):
        hint = span(some) if choices[MENU_LENGTH:] else _("Show another page")
        menus.append(Menu(hint, turn, "page", some, replaces=action.private))
    buttons = [*asked.buttons, Button(_("All matches"), ListMatches(competition.event.id))]
    if earlier := period(record, competition.event, -1):
        buttons.append(Button(_("Last period"), ShowEvent(earlier.event.id, private=True)))
    return Reply(said, buttons, file, action.private, menus=menus)


def _heading(record: Record, competition: Competition) -> str:
    name = title(competition.event)
    if competition.champion:
        return f"**{text.escape(words.wins(record, competition.champion.players, name))}**"
    return text.dotted(f"**{text.escape(name)}**", _("over, with no winner") if competition.decided else None)


def ruling(record: Record, competition: Competition) -> Reply:
    if not (disputed := competition.having("disputed")):
        return Reply("")
    event, fixtures = competition.event, tuple(match.fixture.id for match in disputed)
    shown = [
        text.escape(matches.to_play(event, replace(m.fixture, court=None), record.short))
        for m in disputed[:_FAVOURITES]
    ]
    said = text.lines(
        _("**A correction has changed who should have played in:**"),
        *shown,
        "…" if disputed[_FAVOURITES:] else None,
        _("An organiser decides whether what was played stands."),
    )
    choices = (_("Let it stand"), True), (_("Play it again"), False)
    return Reply(said, [Button(label, Rule(event.id, fixtures, stand)) for label, stand in choices])


def _tables(record: Record, competition: Competition, page: pages.Page, seed: int | None) -> str | None:
    """Shows the reader's own table, or as many as fit a phone's screen. The picture has them all."""
    event, rows, why = competition.event, list[Sequence[str]](), []
    own = [table for table in page.tables if seed in table.order]
    fitting = max(_ROWS // max((1, *(len(table.rows) for table in page.tables))), 1)
    americano, first = event.kind == "americano", page.first_row
    for table in own or [table for table in page.tables if table.rows][:fitting]:
        rows.append(("", words.pool(event, table.number), _("P"), _("Won"), _("Pts") if americano else "+/-"))
        shown = {*table.order[first:][:_ROWS], seed}
        for place, row in enumerate(table.rows, 1):
            if row.seed in shown:
                points = str(row.scored) if americano else text.signed(row.scored - row.conceded, 0)
                name = words.team(record, competition, row.seed)
                rows.append((str(place), name, str(row.played), str(row.won), points))
        why += reasons.explained(record, competition, table, shown)
    why[_REASONS:] = [_("The picture explains the other places.")] if why[_REASONS:] else []
    why += reasons.counting(record, competition, competition.matches)
    return text.lines(text.table(rows, name_column=1), text.small(*map(text.escape, why))) if rows else None


def _next(record: Record, competition: Competition) -> str | None:
    """Lists the next matches, except in boxes, which have no order of play."""
    open_ = sorted(
        competition.having("open"), key=lambda match: (not match.fixture.court, match.fixture.court)
    )
    if not open_ or competition.event.kind == "boxes":
        return None

    def name(player: int) -> str:
        return text.short(record.short(player), 16)

    shown = [text.escape(matches.to_play(competition.event, match.fixture, name)) for match in open_[:_NEXT]]
    return text.lines(f"**{_('To play')}**", *shown)


def _favourites(
    rated: Rated, competition: Competition, chances: Mapping[int, float], seed: int | None
) -> str | None:
    record, in_boxes = rated.record, competition.event.kind == "boxes"
    tables = [table for table in competition.tables if seed in table.order] or competition.tables
    among = [each for each in (tables[0].order if in_boxes else chances) if chances.get(each)]
    ranked = sorted(among, key=lambda each: -chances[each])
    shown = [each for place, each in enumerate(ranked) if place < _FAVOURITES or each == seed]
    if len(shown) < 2:
        return None
    listed = ", ".join(
        f"{text.escape(words.team(record, competition, s))} {text.percent(chances[s])}" for s in shown
    )
    said = _("Chance of winning {box}: {chances}") if in_boxes else _("Chance of the title: {chances}")
    unsure = any(rated.provisional(player) for each in among for player in competition.teams[each].players)
    return text.lines(
        said.format(box=words.pool(competition.event, tables[0].number) if in_boxes else "", chances=listed),
        text.small(_("Provisional: some have few games.") if unsure else None),
    )


def _notes(record: Record, competition: Competition) -> list[str]:
    event, notes = competition.event, []
    if event.due and is_on(competition):
        said = _("The next period starts after {day}.") if competition.over else _("Play by {day}.")
        notes.append(said.format(day=words.last_day(record, event)))
    if (
        event.handicaps
        and not competition.over
        and too_uneven(competition.teams.values(), competition.rows[-1].format)
    ):
        notes.append(_("Some gaps are too wide for any head start to make even."))
    if event.handicaps and not competition.over:
        entrants = (player for team in competition.teams.values() for player in team.players)
        notes.append(levels.guesses(record, entrants, before=event.opened_at))
    graded = {entry.player for entry in competition.entries if entry.graded and event.handicaps}
    if sides := [words.side(record, t.players) for t in competition.teams.values() if graded & {*t.players}]:
        notes.append(
            _("Handicap set by an organiser: {names}").format(names=text.listing(sides, _FAVOURITES))
        )
    for match in [match for match in competition.matches if match.ruled][-_FAVOURITES:]:
        notes.append(text.escape(text.clipped(matches.in_words(record, competition, match), 100)))
    if waiting := len(competition.having("unconfirmed")):
        notes.append(_("Waiting for !confirm") + f" ({waiting})")
    if spare := [words.side(record, side) for side in competition.unseeded]:
        notes.append(_("Not in this draw: {names}").format(names=text.listing(spare, _FAVOURITES)))
    return [*notes, text.escape(words.rules(record, event))]


def whats_on(record: Record, member: int | None) -> Reply:
    going, out = on(record), []
    for competition in going:
        state = words.progress(competition) if competition.drawn else _("taking entries")
        out += [
            text.dotted(f"**{text.escape(title(competition.event))}**", state),
            matches.still_to_play(record, competition, member, 1),
        ]
    buttons = [Button(competition.event.name, ShowEvent(competition.event.id)) for competition in going]
    if honours(record):
        buttons.append(Button(_("Honours"), ListHonours()))
    none = text.lines(_("No competition is on."), text.small(_("An organiser starts one with `!event new`.")))
    return Reply(text.lines(*out) or none, buttons)


def honours_board(record: Record, page: int) -> Reply:
    shown, turns, where = paged(honours(record), page, _HONOURS, ListHonours)
    if not shown:
        return Reply(_("No competition has been won yet."))
    rows = [
        text.lines(
            f"**{text.side(record, h.winners)}**",
            text.small(text.dotted(text.escape(h.name), show_day(h.day))),
        )
        for h in shown
    ]
    return Reply(text.lines(f"**{_('Honours')}**", *rows, text.small(where)), turns)
