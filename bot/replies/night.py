"""The club night's board, its draws and its summary."""

from collections.abc import Callable, Sequence

from bot.club.hosting import Summary
from bot.club.night import Night
from bot.club.record import Rated, Record
from bot.draws.evening import Draw, Match
from bot.draws.lineup import Lineup
from bot.i18n import _, ngettext
from bot.replies import text
from bot.replies.reply import MESSAGE_LENGTH, Button, Reply, length

Name = Callable[[int], str]

COURTS_WITH_BUTTONS = 10  # two each, of the 25 that a message holds


def game(rated: Rated, lineup: Lineup, start: int = 0, name: Name | None = None) -> str:
    """Who plays, and the score to expect or the start that makes it even."""
    a, b = (
        " & ".join(text.escape((name or rated.record.name)(p)) for p in side) for side in (lineup.a, lineup.b)
    )
    if start:
        a, b = (a, f"{b} (+{start})") if start > 0 else (f"{a} (+{-start})", b)
    margin = rated.forecast(lineup.a, lineup.b).margin
    even = start or abs(margin) < 0.5
    return (
        _("{a} vs {b}").format(a=a, b=b)
        + " · "
        + (_("even") if even else text.expected(margin, rated.record.settings.format))
    )


def _court(rated: Rated, night: Night, match: Match, name: Name | None = None) -> str:
    court = _("Court {court}").format(court=match.court)
    return f"**{court}** {game(rated, match, night.starts.get(match.serial, 0), name)}"


def board(rated: Rated, night: Night) -> Reply:
    """One message however full the hall is: names are shortened until it fits."""
    for room in 64, 16, 10, 7, 4:
        shown = _board_text(rated, night, _shortened(rated.record, room))
        if length(shown) <= MESSAGE_LENGTH:
            break
    buttons = [Button(_("I'm in"), "in"), Button(_("I'm out"), "out"), Button(_("Next games"), "next")]
    playing = night.evening.playing
    buttons += winner_buttons(rated.record, playing[:COURTS_WITH_BUTTONS])
    if len(playing) > COURTS_WITH_BUTTONS:
        buttons.append(Button(_("More courts"), "night more"))
    return Reply(shown[:MESSAGE_LENGTH], buttons)


def _shortened(record: Record, room: int) -> Name:
    return lambda player: text.short(record.name(player), room)


def _board_text(rated: Rated, night: Night, name: Name) -> str:
    evening = night.evening
    courts = {
        court: f"**{_('Court {court}').format(court=court)}** {_('free')}" for court in evening.free_courts
    }
    courts |= {match.court: _court(rated, night, match, name) for match in evening.playing}
    present = len(evening.present)
    heading = f"**{_('Club night')}** · " + ngettext("{n} player in", "{n} players in", present).format(
        n=present
    )
    queue = text.listing([name(player) for player in evening.queue], 24)
    return text.lines(
        heading,
        *(line for _court_number, line in sorted(courts.items())),
        _("Up next: {names}").format(names=queue) if queue else None,
        text.small(options(night, name)),
        text.small(_("Join with !in, or bring others: !in Ann Bob")) if not present else None,
    )


def options(night: Night, name: Name) -> str:
    wishes = night.evening.wishes
    chosen = [
        night.evening.rounds and _("whole rounds"),
        night.handicaps and _("head starts"),
        wishes.singles and _("singles on a spare court"),
        {"mixed": _("mixed doubles"), "level": _("level doubles")}.get(wishes.style),
    ]
    for wish in wishes.pairs[:6]:
        pair = _("{0} with {1}") if wish.kind == "together" else _("{0} apart from {1}")
        chosen.append(pair.format(*(text.escape(name(player)) for player in wish.players)))
    return " · ".join(choice for choice in chosen if choice)


def winner_buttons(record: Record, matches: Sequence[Match]) -> list[Button]:
    return [
        Button(
            _("{court}: {names} won").format(court=match.court, names=" & ".join(map(record.name, side))),
            f"won #{match.serial} <p{side[0]}>",
            asks=_("Score, such as 21-17"),
        )
        for match in matches
        for side in (match.a, match.b)
    ]


def drawn(rated: Rated, night: Night, draw: Draw) -> str:
    held = _("The court waits for another game to end, so that turns stay fair. !next fills it now.")
    if draw.held == "mixing":
        held = _("The court waits for another game to end, so that the players mix. !next fills it now.")
    return text.lines(
        *(_court(rated, night, match) for match in draw.matches),
        unkept(rated.record, draw),
        text.small(draw.held and held),
    )


def unkept(record: Record, draw: Draw) -> str:
    return text.small(*(text.escape(wish.unkept(record.name)) for wish in draw.unkept))


def summary(record: Record, evening: Summary) -> Reply:
    heading = f"**{_('The club night is over')}**"
    if not evening.games:
        return Reply(text.lines(heading, _("No games were recorded.")))
    rows = [
        (record.name(p), str(games), f"{won}-{lost}", text.signed(gain))
        for p, games, won, lost, gain in evening.rows
    ]
    count = ngettext("{n} player", "{n} players", len(rows)).format(n=len(rows))
    table = text.table([(_("Player"), _("G"), _("W-L"), _("Gain")), *rows])
    return Reply(text.lines(heading, f"{text.games(evening.games)} · {count}", table))
