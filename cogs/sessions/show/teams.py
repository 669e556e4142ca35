"""A suggested team, the captain's draft, the team sheet, and a team's matches."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from bot import limits
from bot.club.record import Record
from bot.club.record.events import EventState
from bot.club.sessions import dates, signups, teams
from bot.club.sessions.actions import EditTeam, ListTeamMatches, PickTeam, PostTeam, TapSignUp, TypeMatchScore
from bot.club.sessions.teams import Team
from bot.i18n import _, ngettext
from bot.replies import text
from bot.replies.reply import MENU_LENGTH, Button, Choice, Field, Form, Menu, Reply, paged
from bot.storage.rows import Event
from cogs.sessions.show import signups as show


def suggestion(record: Record, team: Team, heading: str) -> str:
    lines, notes = [heading], []
    for number, (pair, strength, effect) in enumerate(
        zip(team.pairs, team.strengths, team.effects, strict=True), 1
    ):
        lines.append(f"`{number}` {text.side(record, pair)} ({text.signed(strength)})")
        if effect:
            note = _("{pair} count {effect} as a pair: their results show it.")
            notes.append(note.format(pair=text.escape(record.pair(pair)), effect=text.signed(effect)))
    if team.reserves:
        lines.append(_("Reserves: {names}").format(names=text.players(record, team.reserves, 6)))
    for chosen, reserve, chance in team.close:
        close = _("Close: {chance} that {one} is stronger than {other}.")
        one, other = (text.escape(record.short(player)) for player in (chosen, reserve))
        notes.append(close.format(chance=text.percent(chance), one=one, other=other))
    if new := [player for player in team.players if record.played[player] < max(record.settings.minimum, 1)]:
        notes.append(_("Provisional, with few games: {names}").format(names=text.players(record, new)))
    return text.lines(*lines, text.small(*notes))


def draft(record: Record, night: EventState, team: Team, one: int | None = None) -> Reply:
    """The captain's team before it is posted. With `one`, it asks who takes that player's place."""
    event, step = night.event, EditTeam(night.event.id, team.players, one)
    said = suggestion(record, team, show.title(record, event))
    if one:
        others = [
            player
            for player in (*team.reserves[: MENU_LENGTH - len(team.players)], *team.players)
            if player != one
        ]
        hint = _("Who changes places with {name}?").format(name=record.short(one))
        menu = Menu(hint, step, "other", [Choice(record.name(player), player) for player in others])
        return Reply(
            said, [Button(_("Back"), replace(step, one=None), replaces=True)], private=True, menus=[menu]
        )
    again = PickTeam(event.id, pairs=len(team.pairs))
    sizes = [
        Choice(ngettext("{n} pair", "{n} pairs", n).format(n=n), n) for n in range(1, limits.MATCH_PAIRS + 1)
    ]
    menus = [
        Menu(
            _("Change a player"),
            step,
            "one",
            [Choice(record.name(player), player) for player in team.players],
        ),
        Menu(_("Number of pairs"), again, "pairs", sizes),
    ]
    buttons = [
        Button(_("Post the team"), PostTeam(event.id, team.players), replaces=True, style="main"),
        Button(_("Even pairs"), replace(again, shape="even"), replaces=True),
        Button(_("Strong first pair"), replace(again, shape="strong"), replaces=True),
    ]
    return Reply(said, buttons, private=True, menus=menus)


def sheet(record: Record, night: EventState) -> Reply:
    """Mentions those whom this sheet takes in or leaves out."""
    event, team = night.event, teams.sheet_of(night)
    told = [entry.player for entry in night.entries.values() if entry.notified_at == event.picked_at]
    lines = [
        f"`{number}` {' & '.join(text.escape(record.name(player)) if player else '?' for player in pair)}"
        for number, pair in enumerate(teams.pairs_of(team), 1)
    ]
    if reserves := [player for player in teams.available(record, night) if player not in team]:
        lines.append(_("Reserves: {names}").format(names=text.players(record, reserves)))
    pings: list[int] = []
    for line, playing in (_("You are playing: {names}"), True), (_("No longer playing: {names}"), False):
        names, members = show.named(record, (record.player(p) for p in told if (p in team) == playing))
        if members and not event.ended_at:
            lines.append(line.format(names=names))
            pings += members
    heading = text.dotted(f"**{_('Team sheet')}**", show.title(record, event), text.escape(event.venue))
    buttons = [] if event.ended_at else [Button(_("Can't"), TapSignUp(event.id, coming=False))]
    if all(team) and not event.ended_at:
        buttons.append(Button(_("Change the team"), EditTeam(event.id, tuple(team))))
    return Reply(
        text.lines(heading, *lines), [*buttons, Button(_("Score"), TypeMatchScore(event.id))], pings=pings
    )


def withdrawal(record: Record, night: EventState, mended: Sequence[int]) -> Reply:
    event, team = night.event, teams.sheet_of(night)
    lines = [f"<@{event.host}>" if event.host else None, show.title(record, event)]
    for old, new in zip(team, mended, strict=True):
        if old != new or not old:
            said = (
                _("{name} has withdrawn. The best reserve is {reserve}.")
                if new
                else _("{name} has withdrawn, and no reserve is available.")
            )
            name, reserve = (
                text.escape(record.name(player)) if player else _("A player") for player in (old, new)
            )
            lines.append(said.format(name=name, reserve=reserve))
    buttons = [Button(_("Pick the team"), PickTeam(event.id))]
    if all(mended):
        buttons = [
            Button(_("Put the reserve in"), PostTeam(event.id, tuple(mended)), style="main"),
            Button(_("Change the team"), EditTeam(event.id, tuple(mended))),
        ]
    return Reply(text.lines(*lines), buttons, pings=[event.host] if event.host else [])


def score_form(action: TypeMatchScore) -> Reply:
    fields = [Field("score", _("The final score, ours first"), "6-3", length=7)]
    return Reply("", form=Form(_("Score"), fields, action, replaces=False))


def result(match: Event) -> str:
    ours, theirs = match.score
    said = _("{team} beat {opponent} {score}") if ours > theirs else _("{team} lost to {opponent} {score}")
    said = _("{team} drew with {opponent} {score}") if ours == theirs else said
    return said.format(
        team=text.escape(match.tag or ""), opponent=text.escape(match.opponent), score=f"{ours}-{theirs}"
    )


def scored(record: Record, since: int, until: int | None = None) -> list[Event]:
    """The matches that began in that time and have a score."""
    found = (match for match in teams.matches(record) if match.score and (match.starts or 0) >= since)
    return [match for match in found if until is None or (match.starts or 0) < until]


def tallies(matches: Sequence[Event]) -> dict[str, str]:
    """By team, how its matches have gone. Both are Markdown."""
    said, found = _("won {won}, drew {drew}, lost {lost}"), {}
    for tag in sorted({match.tag or "" for match in matches if match.score}):
        leads = [match.score[0] - match.score[1] for match in matches if match.tag == tag and match.score]
        found[text.escape(tag)] = said.format(
            won=sum(n > 0 for n in leads), drew=leads.count(0), lost=sum(n < 0 for n in leads)
        )
    return found


def matches(record: Record, found: Sequence[Event], action: ListTeamMatches, today: date) -> Reply:
    if not found:
        example = "`!night on 14 Jan 19:30 for men-1 vs Riverside`"
        return Reply(
            _("No match is planned. {example} plans one, and `!team men-1` picks pairs.").format(
                example=example
            )
        )
    shown, buttons, note = paged(
        found, action.page, teams.MATCHES_A_PAGE, lambda page: replace(action, page=page)
    )
    lines = [
        text.dotted(dates.show_date(signups.day_of(record.settings, match), today), result(match))
        if match.score
        else text.dotted(
            show.label(record, match), text.escape(match.venue), _("no score yet") if match.ended_at else None
        )
        for match in shown
    ]
    totals = [f"**{team}**: {tally}" for team, tally in tallies(found).items()]
    return Reply(text.lines(f"**{_('League matches')}**", *lines, *totals, text.small(note)), buttons)
