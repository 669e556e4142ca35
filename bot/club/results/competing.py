"""Whether a reported game was a competition's match, or only a friendly between the same sides."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, time

from bot.club.action import Action, Option, Question
from bot.club.record import Record
from bot.club.record.competition import Competition
from bot.club.record.events import Played
from bot.club.request import MINUTE, Request, moment, stamp
from bot.club.results.actions import Report
from bot.club.results.lines import Reported, paired_as
from bot.errors import UserError
from bot.i18n import _
from bot.storage.rows import Fixture

_ONE_DAY = 12 * 60 * MINUTE
_JUST_NOW = 20 * MINUTE


def is_today(competition: Competition, request: Request) -> bool:
    """Whether it is being played now. Boxes never are: they run beside social play."""
    return competition.event.kind != "boxes" and stamp(request.at) - competition.touched < _ONE_DAY


def _drawn_before(competition: Competition, request: Request) -> bool:
    """Whether the sender could know the draw. Discord's clock counts milliseconds."""
    return competition.drawn and (competition.event.opened_at or 0) // 1000 <= stamp(request.at) // 1000


def to_play(competitions: Iterable[Competition], request: Request) -> list[Fixture]:
    """The matches that have both their sides and no result, of draws made before this was typed."""
    going = (each for each in competitions if not each.over and _drawn_before(each, request))
    return [match.fixture for competition in going for match in competition.having("open")]


def concerned(
    record: Record, competitions: Mapping[int, Competition], request: Request, line: Reported
) -> list[Competition]:
    """The competitions that these players were in on the day of their game."""
    settings = record.settings
    if not line.day or line.result.friendly:
        return []
    morning = stamp(datetime.combine(line.day, time(), settings.zone))
    return [
        each
        for each in competitions.values()
        if (not each.over or each.touched >= morning)
        and each.event.id in (line.result.events or competitions)
        and _drawn_before(each, request)
        and settings.day_of(moment(each.event.opened_at or 0)) <= line.day
        and each.players.issuperset(line.players)
    ]


def candidates(
    record: Record, competitions: Mapping[int, Competition], request: Request, line: Reported
) -> tuple[list[Fixture], bool]:
    """The matches that this line may be, one a competition, and whether the first is beyond doubt."""
    day_of = record.settings.day_of

    def in_time(closed: int) -> bool:
        return stamp(request.at) < closed or (line.day or day_of(request.at)) < day_of(moment(closed))

    found, usual = [], []
    for each in concerned(record, competitions, request, line):
        playable = [match.fixture for match in each.having("open")]
        late = [f for f in each.unplayed if in_time(min(filter(None, (f.closed_at, each.event.due))))]
        # An americano may have the same game twice. The earlier is meant.
        found += [f for f in (*playable, *late, *each.due_despite_dispute) if paired_as(line, f)][:1]
        usual += [fixture for fixture in found[-1:] if fixture in playable]
    today = line.day == day_of(request.at)
    if on_court := [fixture for fixture in usual if fixture.court and today]:
        return on_court, True
    now = [f for f in usual if today and is_today(competitions[f.event or 0], request)]
    if len(now) == 1:
        return now, True
    return found, len(found) == 1 and found == usual and bool(line.forfeit or line.result.events)


def matches_of(
    record: Record,
    request: Request,
    report: Report,
    lines: Sequence[tuple[Reported, bool]],
    again: Callable[[Report], Action],
) -> list[Fixture | None]:
    """For each line, its match. A line may be the match that the lines before it lead to.

    Each comes with whether it could well be another game, so that even today's match is asked about.
    """
    competitions, found = dict(record.competitions), list[Fixture | None]()
    doubts: list[list[Fixture]] = []
    for line, could_be_other in lines:
        options, certain = candidates(record, competitions, request, line)
        named = line.result.events and not line.result.friendly
        if named and not options and report.matches is None:
            text = _("Those sides have no match to play in {event}.")
            friendly = again(replace(report, matches=(), second=True))
            name = competitions[line.result.events[-1]].event.name
            raise Question(text.format(event=name), [Option(_("It was a friendly"), friendly)])
        if options and ((could_be_other and not named) or not certain):
            doubts.append(options)
            options = [f for f in options if report.matches is None or f.id in report.matches]
        elif not (options or could_be_other or report.second) and report.matches is None:
            for competition in concerned(record, record.competitions, request, line):
                if obstacle := _obstacle(competition, request, line):
                    friendly = again(replace(report, matches=(), second=True))
                    raise Question(obstacle, [Option(_("It was a friendly"), friendly)])
        found.append(fixture := next(iter(options), None))
        if fixture:
            old = competitions[fixture.event or 0]
            played = [
                *old.games.get(fixture.id, ()),
                *(Played(0, stamp(request.at), g) for g in line.outline),
            ]
            competitions[old.event.id] = replace(old, games={**old.games, fixture.id: played})
    if doubts and report.matches is None:
        text, answers = _question(record, doubts)
        raise Question(text, [Option(label, again(replace(report, matches=ids))) for label, ids in answers])
    if not {fixture.id for fixture in found if fixture}.issuperset(report.matches or ()):
        raise UserError(_("That match has got a result since I asked, or has been changed."), "!event")
    return found


def _obstacle(competition: Competition, request: Request, line: Reported) -> str | None:
    """Why a game that may well be meant for this competition has no match to go to."""
    name, players = competition.event.name, set(line.players)
    for match in competition.matches:
        if match.ruled and paired_as(line, match.fixture) and is_today(competition, request):
            return _("An organiser has decided their match in {event}, and can undo that.").format(event=name)
        theirs = match.games and not players.isdisjoint(match.fixture.players)
        if theirs and paired_as(line, match.fixture) and match.state != "disputed":
            if stamp(request.at) - match.games[-1].change < _JUST_NOW and is_today(competition, request):
                text = _("Their match in {event} is in already, as game {number}. Edit that if it is wrong.")
                return text.format(event=name, number=match.games[-1].number)
        elif theirs and match.state in ("unconfirmed", "disputed") and competition.knockout:
            text = _(
                "{event} cannot take another match of theirs until game {number} is confirmed or ruled on."
            )
            return text.format(event=name, number=match.games[-1].number)
    return None


def _question(
    record: Record, doubts: Sequence[Sequence[Fixture]]
) -> tuple[str, list[tuple[str, tuple[int, ...]]]]:
    """The question's text, and each answer with the matches that it means."""

    def name(fixture: Fixture) -> str:
        return record.competitions[fixture.event or 0].event.name

    names = ", ".join(dict.fromkeys(name(options[0]) for options in doubts))
    if len(doubts) > 1:
        firsts = tuple(options[0].id for options in doubts)
        answers = [(_("Yes, all of them"), firsts), (_("No, friendlies"), ())]
        return _("Were these the matches in {event}?").format(event=names), answers
    if len(doubts[0]) > 1:
        text, labels = _("Which competition was that for?"), list(map(name, doubts[0]))
    else:
        text, labels = _("Was that their match in {event}?").format(event=names), [_("Yes, the match")]
    answers = [(label, (fixture.id,)) for label, fixture in zip(labels, doubts[0], strict=True)]
    return text, [*answers, (_("No, a friendly"), ())]
