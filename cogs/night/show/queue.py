"""The foot of a night's board: the next game, who waits and for how long, and why a court stands empty."""

from collections.abc import Callable
from itertools import groupby

from bot.club.night import hall as nights
from bot.club.record import Record, courts
from bot.club.record.events import EventState
from bot.club.request import SECOND
from bot.club.sessions.signups import holders
from bot.draws import hall as draws
from bot.draws.lineup import Lineup
from bot.i18n import _, ngettext
from bot.replies import text

type Name = Callable[[int], str]

_SHOWN = 24
_GROUPS = 10  # lines of the queue


def waiting(record: Record, night: EventState, hall: draws.Hall, name: Name) -> str:
    """The queue in its order. Those who came off together share a line."""
    queue, games = draws.queue(hall), nights.games_begun(night)
    heading = f"**{_('Also waiting:') if hall.named else _('Waiting:')}**"
    if not (queue and night.drawn):
        return f"{heading} {text.listing(list(map(name, queue)), _SHOWN)}" if queue else ""
    opened = night.event.opened_at or 0
    first = ((night.drawn[0].drawn_at or 0) - opened) / SECOND
    # Every wait moves on at the same moment, and none in an empty hall: each move is an edit of the board.
    timed = not courts.is_deserted(record.events, opened + round(hall.now * SECOND))

    def figures(player: int) -> str:
        minutes = round(hall.now / 60) - round(max(hall.pegs[player].since, first) / 60)
        wait = _("{minutes} min").format(minutes=minutes) if timed and minutes > 0 else None
        return text.dotted(text.games(games[player]), wait)

    groups = [(said, list(map(name, players))) for said, players in groupby(queue, figures)]
    lines = [text.dotted(text.listing(names, _SHOWN), said) for said, names in groups[:_GROUPS]]
    rest = [*names for _said, names in groups[_GROUPS:]]
    return text.lines(heading, *lines, text.listing(rest))


def elsewhere(night: EventState, name: Name) -> list[str]:
    """Notes on those who are sitting out, are held for a competition, or are still to come."""
    resting = text.listing([name(player) for player in sorted(nights.resting(night))])
    off_court = night.away - {*game.players for game in night.playing}
    held = text.listing(
        [name(p) for p, entry in night.entries.items() if entry.status == "in" and p in off_court], _SHOWN
    )
    expected = text.listing([name(entry.player) for entry in holders(night)], _SHOWN)
    return [
        resting and _("Sitting out a game: {names}").format(names=resting),
        held and _("Held for a competition: {names}").format(names=held),
        expected and _("Signed up, not here yet: {names}").format(names=expected),
    ]


def why(night: EventState, hall: draws.Hall, held: draws.Held | None) -> str:
    """Why a free court is not being filled."""
    if not hall.pegs:
        return _("Tap “I'm in”, or check others in at the desk.")
    if held == "few":
        missing = (2 if night.event.singles else 4) - len(draws.queue(hall))
        said = ngettext("A game needs {n} more player.", "A game needs {n} more players.", missing)
        return said.format(n=missing)
    reasons = {
        "mixing": _("The court waits for another game to end, so that the players mix."),
        "turns": _("The court waits for another game to end, so that turns stay fair."),
        "rounds": _("“Next games” draws the next round."),
    }
    return (night.under_way and reasons.get(held or "")) or _("“Next games” starts the play.")


def unkept(record: Record, night: EventState, hall: draws.Hall, name: Name) -> list[str]:
    """Notes on the wishes that a game in play, or the next, goes against."""
    wishes, tags = hall.wishes.among(hall.pegs), nights.tags(record, hall.pegs)
    return [
        (_("Court {court}: {note}") if game.court else _("The next game: {note}")).format(
            court=game.court, note=text.escape(wish.unkept(name))
        )
        for game in filter(None, (*night.playing, night.named))
        for wish in wishes.broken_by([Lineup(game.a, game.b)], tags)
    ][:3]


def options(record: Record, night: EventState, name: Name) -> str:
    event = night.event
    chosen = [
        _("games to {target}").format(target=event.target)
        if event.target not in (None, record.length)
        else None,
        _("whole rounds") if event.rounds else None,
        _("head starts") if event.handicaps else None,
        _("games among equals") if event.equals else None,
        _("singles on a spare court") if event.singles else None,
        {"mixed": _("mixed doubles"), "level": _("level doubles")}.get(event.style),
    ]
    for wish in night.wishes[:6]:
        pair = _("{0} with {1}") if wish.bond == "together" else _("{0} apart from {1}")
        chosen.append(pair.format(text.escape(name(wish.one)), text.escape(name(wish.other))))
    return _("Tonight: {options}").format(options=text.dotted(*chosen)) if any(chosen) else ""
