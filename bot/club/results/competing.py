"""Whether a reported game was a competition's match, or only a friendly between the same sides."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from bot.club.action import Option, Question
from bot.club.record import Record
from bot.club.record.competition import Competition
from bot.club.record.events import Played
from bot.club.request import MINUTE, Request, moment, stamp
from bot.club.results.actions import Report
from bot.games.game import Game
from bot.games.score import FORFEITS
from bot.i18n import _
from bot.storage.rows import Fixture

_ONE_DAY = 12 * 60 * MINUTE


def paired_as(game: Game[int], other: Fixture | Game[int]) -> bool:
    return {frozenset(game.a), frozenset(game.b)} == {frozenset(other.a), frozenset(other.b)}


def is_today(competition: Competition, request: Request) -> bool:
    """Whether it is being played now. Boxes never are: they run beside social play."""
    return competition.event.kind != "boxes" and stamp(request.at) - competition.touched < _ONE_DAY


def to_play(competitions: Iterable[Competition], request: Request) -> list[Fixture]:
    """The matches that have both their sides and no result, of draws made before this was typed."""
    drawn = (
        c for c in competitions if not c.over and (c.event.opened or 0) // 1000 <= stamp(request.at) // 1000
    )
    return [match.fixture for competition in drawn for match in competition.having("open")]


def candidates(
    record: Record, competitions: Mapping[int, Competition], request: Request, games: Sequence[Game[int]]
) -> tuple[list[Fixture], bool]:
    """The matches that these games between two sides may be, and whether the first is beyond doubt."""
    game, day_of = games[0], record.settings.day_of
    begun = (c for c in competitions.values() if game.day and game.day >= day_of(moment(c.event.opened or 0)))
    found = [fixture for fixture in to_play(begun, request) if paired_as(game, fixture)]
    # An americano may have the same game twice. The earlier is meant.
    found = [f for i, f in enumerate(found) if all(f.event != other.event for other in found[:i])]
    today = game.day == day_of(request.at)
    if on_court := [fixture for fixture in found if fixture.court and today]:
        return on_court, True
    now = [f for f in found if today and is_today(competitions[f.event or 0], request)]
    if len(now) == 1:
        return now, True
    return found, len(found) == 1 and games[-1].score.ending in FORFEITS


def matches_of(
    record: Record, request: Request, action: Report, lines: Sequence[Sequence[Game[int]]], *, sure: bool
) -> list[Fixture | None]:
    """For each line of a report, its match. A line may be the match that the lines before it lead to.

    Unless `sure`, even today's match is asked about.
    """
    competitions, found = dict(record.competitions), list[Fixture | None]()
    doubts: list[list[Fixture]] = []
    for games in lines:
        options, certain = candidates(record, competitions, request, games)
        if options and not (certain and sure):
            doubts.append(options)
            options = [f for f in options if action.matches is None or f.id in action.matches]
        found.append(fixture := next(iter(options), None))
        if fixture:
            old = competitions[fixture.event or 0]
            played = [*old.games.get(fixture.id, ()), *(Played(0, stamp(request.at), game) for game in games)]
            competitions[old.event.id] = replace(old, games={**old.games, fixture.id: played})
    if doubts and action.matches is None:
        raise _question(record, action, doubts)
    return found


def _question(record: Record, action: Report, doubts: Sequence[Sequence[Fixture]]) -> Question:
    def name(fixture: Fixture) -> str:
        return record.competitions[fixture.event or 0].event.name

    names = ", ".join(dict.fromkeys(name(options[0]) for options in doubts))
    if len(doubts) > 1:
        text = _("Were these the matches in {event}?").format(event=names)
        all_ = replace(action, matches=tuple(options[0].id for options in doubts))
        return Question(
            text,
            [Option(_("Yes, all of them"), all_), Option(_("No, friendlies"), replace(action, matches=()))],
        )
    if len(doubts[0]) > 1:
        text, labels = _("Which competition was that for?"), list(map(name, doubts[0]))
    else:
        text, labels = _("Was that their match in {event}?").format(event=names), [_("Yes, the match")]
    options = [
        Option(label, replace(action, matches=(f.id,))) for label, f in zip(labels, doubts[0], strict=True)
    ]
    return Question(text, [*options, Option(_("No, a friendly"), replace(action, matches=()))])
