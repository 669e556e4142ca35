"""A competition's matches in words: on its board, in lists, and after a result."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from bot.club.competitions.actions import ListMatches, ShowEvent
from bot.club.competitions.finding import need_team, title
from bot.club.people import known
from bot.club.record import Record
from bot.club.record.competition import Competition
from bot.club.record.courts import free, waited_for
from bot.club.record.events import EventState
from bot.club.record.matches import Match
from bot.club.results.actions import PickWinners
from bot.draws.bracket import BYE
from bot.i18n import _
from bot.replies import text
from bot.replies.reply import MENU_LENGTH, Button, Choice, Menu, Reply, Section, paged
from bot.storage.rows import Event, Fixture
from cogs.competitions.show import reasons, words
from cogs.night.show.board import Name, court_name, courts, fitted, lineup

_A_PAGE = 12
_UP_NEXT, _OWN = 3, 7


def to_play(event: Event, fixture: Fixture, name: Name) -> str:
    """Says in plain text where a match is, and between whom."""
    stage = words.stage(event, fixture) if fixture.node or fixture.level or not fixture.court else None
    return text.dotted(court_name(fixture.court) if fixture.court else None, stage, lineup(fixture, name))


def in_words(record: Record, competition: Competition, match: Match) -> str:
    """Describes a match in plain text."""
    if None in match.seeds:
        return _awaited(record, competition, match)
    fixture, side = match.fixture, match.won or 0
    stage, game = words.stage(competition.event, fixture), lineup(fixture, record.short)
    if match.won is not None:
        winners, losers = map(record.pair, (fixture.a, fixture.b)[:: -1 if side else 1])
        how = words.outcome(match, side) if match.state == "played" else _("walkover")
        return text.dotted(stage, f"{_('{a} beat {b}').format(a=winners, b=losers)} {how}".strip())
    if match.state in ("open", "waiting"):
        return text.dotted(to_play(competition.event, fixture, record.short), words.outcome(match, 0))
    notes = {
        "void": None if match.ruled else _("not played"),
        "unconfirmed": _("not confirmed yet"),
        "disputed": _("waits for a ruling"),
    }
    return text.dotted(stage, game, words.outcome(match, 0), notes.get(match.state))


def of_player(competition: Competition, player: int | None, *states: str) -> list[Match]:
    """Their matches, or those in these states. The one on court comes first."""
    team = competition.team_of(player or 0)
    theirs = [
        m for m in competition.matches if team and team.seed in m.seeds and (not states or m.state in states)
    ]
    return sorted(theirs, key=lambda match: not (match.state == "open" and match.fixture.court))


def own(record: Record, competition: Competition, member: int | None) -> list[Match]:
    """The member's matches that are still to come."""
    player = record.roster.by_member.get(member or 0)
    team = competition.team_of(player.id) if player else None
    return of_player(competition, team.players[0], "open", "waiting") if team and not team.gone else []


def _awaited(record: Record, competition: Competition, match: Match) -> str:
    """Describes a match of which one side is known."""
    fixture, side = match.fixture, match.seeds.index(None)
    before = competition.brackets[fixture.part].matches.get(2 * (fixture.node or 0) + side)
    rival = words.source(competition, fixture, side)
    if before and before.state == "open":
        rival = _("{a} or {b}").format(a=record.pair(before.fixture.a), b=record.pair(before.fixture.b))
    against = _("against {side}").format(side=rival) if rival else None
    return text.dotted(words.stage(competition.event, fixture), against)


def still_to_play(record: Record, competition: Competition, member: int | None, most: int = _OWN) -> str:
    """Lists the member's matches that are to come."""
    theirs = own(record, competition, member)
    said = [text.escape(text.clipped(in_words(record, competition, match), 100)) for match in theirs[:most]]
    if len(theirs) < 2:
        return text.lines(*(_("**Your next match:** {match}").format(match=each) for each in said))
    rest = _("and {count} more: `!event matches me`").format(count=len(theirs) - most)
    return text.lines(f"**{_('Your matches to play')}**", *said, text.small(rest if theirs[most:] else None))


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


def listed(record: Record, competition: Competition, action: ListMatches) -> Reply:
    """Lists all the matches in their order of play, or one player's with those to play first."""
    found = [match for match in competition.matches if all(match.seeds)]
    if action.player:
        player = known(record, action.player).id
        if competition.drawn:
            need_team(record, competition, player)
        theirs = (m for m in of_player(competition, player) if all(m.seeds) or m.state == "waiting")
        found = sorted((m for m in theirs if BYE not in m.seeds), key=lambda match: match.settled)
    shown, turns, where = paged(found, action.page, _A_PAGE, lambda page: replace(action, page=page))
    rows = [text.escape(text.clipped(in_words(record, competition, match), 150)) for match in shown]
    heading = f"**{text.escape(title(competition.event))}**"
    body = text.lines(*rows) if competition.drawn else _("The draw has not been made.")
    return Reply(
        text.lines(heading, body, text.small(where)),
        turns,
        private=True,
        menus=result_menu(record, competition, shown),
    )


def board(record: Record, event_state: EventState) -> Reply:
    event, competition = event_state.event, record.competitions[event_state.event.id]
    heading = text.dotted(f"**{text.escape(event.name)}**", words.progress(competition))
    rounds = {f.court: words.stage(event, f) for f in event_state.playing if f.node or f.level}
    if len({*rounds.values()}) == 1 and len(rounds) == len(event_state.playing):
        heading = text.dotted(
            f"**{text.escape(event.name)}**", min(rounds.values()), words.progress(competition)
        )
    elif rounds:
        each = (f"{court_name(court)}: {stage}" for court, stage in rounds.items())
        heading = text.lines(heading, text.small(", ".join(each)))

    def make(name: Name) -> Reply:
        sections, menus = courts(event_state, name)
        queued = [
            text.escape(to_play(event, fixture, name)) for fixture in event_state.having("queued")[:_UP_NEXT]
        ]
        names = text.listing(list(map(name, waited_for(record.events, event_state))))
        why = _("A court waits for {names}.").format(names=names) if free(event_state) and names else None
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
            fixtures = record.games.fixtures[np.isin(record.games.numbers, numbers)].tolist()
            theirs = [match for match in competition.matches if match.fixture.id in fixtures]
            said = _sequel(record, competition, next(match for match in theirs if match.fixture.id == id))
            notes = map(text.escape, reasons.counting(record, competition, theirs))
            return replace(said, text=text.lines(said.text, text.small(*notes)))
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
    following = competition.brackets[fixture.part].matches.get(fixture.node // 2) if fixture.node else None
    if won := words.runners_up(record, competition).get(fixture.part):
        return Reply(f"**{text.escape(text.dotted(title(event), won))}**")
    if competition.champion and fixture.part in ("main", "play-off"):
        return Reply(f"**{text.escape(words.wins(record, competition.champion.players, title(event)))}**")
    sequel = (
        _("Next: {game}").format(game=to_play(event, following.fixture, record.short))
        if following and following.state == "open"
        else ""
    )
    return Reply(text.small(text.escape(text.dotted(*facts)), text.escape(sequel)), buttons)
