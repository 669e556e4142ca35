"""A competition's matches in words: on its board, in lists, and after a result."""

from collections.abc import Sequence

from bot.club.competitions.actions import ListMatches, ShowEvent
from bot.club.competitions.finding import title
from bot.club.record import Record
from bot.club.record.competition import Competition
from bot.club.record.courts import free
from bot.club.record.events import EventState
from bot.club.record.matches import Match
from bot.club.results.actions import PickWinners
from bot.i18n import _
from bot.replies import text
from bot.replies.reply import MENU_LENGTH, Button, Choice, Menu, Reply, Section, paged
from bot.storage.rows import Event, Fixture
from cogs.competitions.show import words
from cogs.night.show.board import Name, court_name, courts, fitted, lineup

_A_PAGE = 12
_UP_NEXT = 3


def to_play(event: Event, fixture: Fixture, name: Name) -> str:
    """Plain text."""
    where = court_name(fixture.court) if fixture.court else words.stage(event, fixture)
    return text.dotted(where, lineup(fixture, name))


def in_words(record: Record, competition: Competition, match: Match) -> str:
    """Plain text, for a match that has both its sides."""
    fixture, side = match.fixture, match.won or 0
    stage, game = words.stage(competition.event, fixture), lineup(fixture, record.short)
    if match.won is not None:
        winners, losers = map(record.pair, (fixture.a, fixture.b)[:: -1 if side else 1])
        how = words.outcome(match, side) if match.state == "played" else _("walkover")
        return text.dotted(stage, f"{_('{a} beat {b}').format(a=winners, b=losers)} {how}".strip())
    if match.state == "open":
        return text.dotted(to_play(competition.event, fixture, record.short), words.outcome(match, 0))
    notes = {
        "void": _("not played"),
        "unconfirmed": _("not confirmed yet"),
        "disputed": _("waits for a ruling"),
    }
    return text.dotted(stage, game, words.outcome(match, 0), notes.get(match.state))


def own(record: Record, competition: Competition, member: int | None) -> list[Match]:
    """The member's matches that are still to come, the one on court first."""
    player = record.roster.by_member.get(member or 0)
    team = competition.team_of(player.id) if player else None
    theirs = [
        m for m in competition.having("open", "waiting") if team and not team.gone and team.seed in m.seeds
    ]
    return sorted(theirs, key=lambda match: not match.fixture.court)


def own_next(record: Record, competition: Competition, member: int | None) -> str | None:
    for match in own(record, competition, member)[:1]:
        fixture, side = match.fixture, int(match.seeds[0] is None)
        if match.state == "open":
            return _("**Your next match:** {match}").format(
                match=text.escape(to_play(competition.event, fixture, record.short))
            )
        node = 2 * (fixture.node or 0) + 1 - side
        before, rival = competition.knockout.get(node), words.source(competition, node)
        if before and before.state == "open":
            rival = _("{a} or {b}").format(a=record.pair(before.fixture.a), b=record.pair(before.fixture.b))
        against = _("against {side}").format(side=rival) if rival else None
        said = text.escape(text.dotted(words.stage(competition.event, fixture), against))
        return _("**Your next match:** {match}").format(match=said)
    return None


def result_menu(record: Record, competition: Competition, first: Sequence[Match]) -> list[Menu]:
    fixtures = {m.fixture.id: m.fixture for m in (*first, *competition.matches) if m.state == "open"}
    choices = [
        Choice(
            lineup(fixture, lambda player: text.short(record.short(player), 20)),
            id,
            words.stage(competition.event, fixture) or None,
        )
        for id, fixture in list(fixtures.items())[:MENU_LENGTH]
    ]
    return [Menu(_("Report a result"), PickWinners(), "fixture", choices, replaces=False)] if choices else []


def listed(record: Record, competition: Competition, page: int) -> Reply:
    """In the order of play."""
    known = [match for match in competition.matches if all(match.seeds)]
    shown, turns, where = paged(known, page, _A_PAGE, lambda page: ListMatches(competition.event.id, page))
    rows = [text.escape(text.clipped(in_words(record, competition, match), 150)) for match in shown]
    heading = f"**{text.escape(title(competition.event))}**"
    body = text.lines(*rows) or _("The draw has not been made.")
    return Reply(
        text.lines(heading, body, text.small(where)),
        turns,
        private=True,
        menus=result_menu(record, competition, shown),
    )


def board(record: Record, event_state: EventState) -> Reply:
    event, competition = event_state.event, record.competitions[event_state.event.id]
    heading = text.dotted(f"**{text.escape(event.name)}**", words.progress(competition))

    def make(name: Name) -> Reply:
        sections, menus = courts(event_state, name)
        queued = [
            text.escape(to_play(event, fixture, name)) for fixture in event_state.having("queued")[:_UP_NEXT]
        ]
        why = _("A court waits until a match's sides are free.") if free(event_state) and queued else None
        foot = text.lines(f"**{_('Up next')}**" if queued else None, *queued, text.small(why))
        buttons = [Button(_("Tables and bracket"), ShowEvent(event.id, private=True))]
        return Reply(
            heading,
            buttons,
            menus=menus,
            sections=[*sections, Section(foot or text.small(words.rules(record, event)))],
        )

    return fitted(record, make)


def after(record: Record, numbers: Sequence[int]) -> Reply:
    """What the last of those games means, in the competition that it belongs to."""
    for id in record.games.fixtures[record.games.numbers == numbers[-1]].tolist():
        event_state = record.holding(id) if id else None
        if competition := record.competitions.get(event_state.event.id if event_state else 0):
            return _sequel(record, competition, next(m for m in competition.matches if m.fixture.id == id))
    return Reply("")


def _sequel(record: Record, competition: Competition, match: Match) -> Reply:
    event, fixture = competition.event, match.fixture
    facts, buttons = [title(event), words.stage(event, fixture)], []
    if match.state == "open":
        so_far = _("{a}-{b} in games, {length}").format(
            a=max(match.tally), b=min(match.tally), length=words.length(fixture.best_of)
        )
        facts.append(so_far if fixture.best_of > 1 else "")
        buttons.append(Button(_("Next game"), PickWinners(fixture.id), style="main"))
    elif len(match.games) > 1 and match.won is not None:
        facts.append(_("match to {side}").format(side=record.pair((fixture.a, fixture.b)[match.won])))
    following = competition.knockout.get((fixture.node or 0) // 2)
    if competition.champion:
        return Reply(f"**{text.escape(words.wins(record, competition, title(event)))}**")
    sequel = (
        _("Next: {game}").format(game=to_play(event, following.fixture, record.short))
        if following and following.state == "open"
        else ""
    )
    return Reply(text.small(text.escape(text.dotted(*facts)), text.escape(sequel)), buttons)
