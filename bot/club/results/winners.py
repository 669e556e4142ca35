"""From "we won 21-17" to a report: finds the game on court, and makes sure that it is not the one after."""

from collections.abc import Sequence

from bot.club.action import Option, Question
from bot.club.club import Club
from bot.club.people import known
from bot.club.record import Record
from bot.club.record.courts import IDLE
from bot.club.request import MINUTE, Request, stamp
from bot.club.results import competing, fixtures, retyping
from bot.club.results.actions import Beat, Report, Won
from bot.errors import UserError
from bot.games.game import Result
from bot.games.player import Who
from bot.games.score import FORFEITS, Said
from bot.i18n import _
from bot.storage.rows import Fixture

_SHORTEST_GAME = 4 * MINUTE
_SAME_SCORE = 20 * MINUTE


async def won(club: Club, request: Request, action: Won) -> Beat:
    record = club.record
    own = await fixtures.of_games(club, await retyping.games_of_message(club, request))
    if not (own or any(event_state.event.opened_at for event_state in record.events.values())):
        raise UserError(
            _("No club night is running. Name both sides instead."), "!result Ann Bob vs Chloe Dev 21-15"
        )
    winners, losers = ([known(record, who).id for who in side] for side in (action.winners, action.losers))

    def beat(fixture: Fixture, side: Sequence[int]) -> Beat:
        ours, theirs = _sides(fixture, side)
        if not set(side) <= set(ours):
            raise UserError(_("Name only the winners: one of them is enough."))
        if not set(losers) <= set(theirs):
            message = _("That game is {a} vs {b}. For other sides, use !result.")
            raise UserError(message.format(a=record.pair(ours), b=record.pair(theirs)))
        return Beat(ours, theirs, fixture.id, action.scores, action.target, action.ending, action.friendly)

    own = [f for f in own if action.court in (None, f.court) and set(winners[:1]) <= set(f.players)]
    found, sure = _likeliest(record, request, action, winners, losers, own)
    if not winners:
        if not found:
            raise UserError(_("There is no game on court {court}.").format(court=action.court))
        options = [Option(record.pair(side), beat(found[-1], side)) for side in (found[-1].a, found[-1].b)]
        raise Question(_("Which side won this game?"), options)
    options = [Option(_label(record, fixture), beat(fixture, winners)) for fixture in found]
    if own != found or not own:
        options += _just_reported(record, request, action, winners[0], others=bool(found))
    if len(options) > 1 or not sure:
        raise Question(_("Which game is this result for?"), options)
    return beat(found[0], winners)


def _sides(fixture: Fixture, winners: Sequence[int]) -> tuple[tuple[int, ...], tuple[int, ...]]:
    return (fixture.a, fixture.b) if winners[0] in fixture.a else (fixture.b, fixture.a)


def _label(record: Record, fixture: Fixture) -> str:
    game = _("{a} vs {b}").format(a=record.pair(fixture.a), b=record.pair(fixture.b))
    competition = record.competitions.get(fixture.event or 0)
    return f"{game} · {competition.event.name}" if competition else game


def _likeliest(
    record: Record,
    request: Request,
    action: Won,
    winners: Sequence[int],
    losers: Sequence[int],
    own: list[Fixture],
) -> tuple[list[Fixture], bool]:
    """The fixtures that may be meant, and whether a single one needs no question.

    First come the message's `own`, then those on a court, then today's competitions, then any match still to play.
    """
    near = [fixture for _gathering, fixture in fixtures.awaiting(record, request)]
    far = competing.to_play(record.competitions.values(), request)
    today = {
        id
        for id, competition in record.competitions.items()
        if losers and competing.is_today(competition, request)
    }
    court = action.court
    if action.events:
        own, near, far = ([f for f in rank if f.event in action.events] for rank in (own, near, far))
    ranks = own, [f for f in near if f.court], near, [f for f in far if f.event in today], far
    theirs = [
        [f for f in rank if court in (None, f.court) and set(winners[:1]) <= set(f.players)] for rank in ranks
    ]

    def as_named(fixture: Fixture) -> bool:
        ours, others = _sides(fixture, winners)
        return set(winners) <= set(ours) and set(losers) <= set(others)

    for i, rank in enumerate(theirs):
        if found := [fixture for fixture in rank if not winners or as_named(fixture)]:
            # Sides that are named in full may be a singles match, although they are also in a doubles one.
            whole = [
                f for f in theirs[-1] if f not in found and losers and {*f.players} == {*winners, *losers}
            ]
            if whole and all(len(f.players) > len(whole[0].players) for f in found):
                return [*whole, *found], False
            return found, i < len(ranks) - 1 or bool(action.events)
    return next((rank[:1] for rank in theirs if rank), []), True


def _just_reported(
    record: Record, request: Request, action: Won, player: int, *, others: bool
) -> list[Option]:
    """The player's last game, if this may be that one again. Both winners often report."""
    lasts = [
        (g, last) for g in record.events.values() if (last := g.last_finished(player)) and g.finished_at(last)
    ]
    if lasts:
        event_state, last = max(lasts, key=lambda found: found[0].finished_at(found[1]) or 0)
        played = event_state.games[last.id][-1]
        since, score = stamp(request.at) - played.change, played.game.winners_first().score
        if not others and (event_state.event.kind == "night" or since < IDLE):
            raise fixtures.over(event_state, last)
        # Naming an opponent who was not in it says that this is another game.
        same = all(known(record, who).id in last.players for who in action.losers)
        if (
            others
            and same
            and since < (_SAME_SCORE if (score.a, score.b) in action.scores else _SHORTEST_GAME)
        ):
            label = _("Game {number}, already reported").format(number=played.number)
            return [Option(label, Beat(last.a, last.b, last.id))]
    if not others:
        raise UserError(_("{name} is not on a court.").format(name=record.name(player)))
    return []


def as_report(record: Record, request: Request, action: Beat) -> Report:
    """What was tapped, as if it had been typed."""
    pairs, ending = action.scores, action.ending
    if ending in FORFEITS:
        pairs = (*pairs, (1, 0))
    elif not pairs:
        pairs, ending = ((1, 0),), "unscored"
    winners, losers = (tuple(map(Who, side)) for side in (action.winners, action.losers))
    said, day = Said(pairs, action.target, ending=ending), record.settings.day_of(request.at)
    return Report((Result(winners, losers, (), day, said, action.friendly),), action.fixture)
