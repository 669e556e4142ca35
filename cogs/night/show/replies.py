"""The club night's short replies, a player's own evening, and the summary."""

from collections.abc import Sequence

from bot.club.night import hall
from bot.club.night.actions import (
    PutOnNow,
    Redraw,
    ReplacePlayer,
    SetCourts,
    SetMentions,
    ShowEvening,
    StartNight,
)
from bot.club.night.desk import Arrived
from bot.club.night.play import Chosen
from bot.club.night.summary import Evening, Share, Summary, average
from bot.club.record import Record
from bot.club.record.events import EventState
from bot.club.results.actions import ListGames
from bot.i18n import _, ngettext
from bot.replies import text
from bot.replies.reply import Button, Reply, length
from bot.storage.rows import Fixture
from cogs.night.show.board import lineup
from cogs.night.show.desk import menus_of
from cogs.roster import levels

_NAMED = 24
_OFFERED = 4  # games to mend
_SUMMARY_LENGTH = 5600  # three messages


def arrived(record: Record, came: Arrived) -> Reply:
    said = _("In: {names}").format(names=text.players(record, came.players, _NAMED))
    notes = text.new_players([record.name(player) for player in came.created])
    buttons = [Button(_("Don't mention me"), SetMentions(on=False), replaces=False)] if came.own else []
    buttons += levels.for_newcomers(record, came.players)
    promise = _("I will mention you when you are on.") if came.own else None
    return Reply(text.lines(said, text.small(notes, promise)), buttons, private=True)


def left(record: Record, before: EventState, gone: Sequence[int], *, resting: bool) -> Reply:
    """Says who has left the queue, and what became of any game that they were on court for."""
    said = _("Sitting out a game: {names}") if resting else _("Out: {names}")
    out, buttons = [said.format(names=text.players(record, gone, _NAMED))], []
    playing = {fixture.court: fixture for fixture in (record.tonight.playing if record.tonight else ())}
    for game in [game for game in before.playing if {*gone} & {*game.players}][:_OFFERED]:
        now = playing.get(game.court)
        if now and now.id != game.id:
            out.append(_on(record, now))
        elif now:
            note = _("The game on court {court} stands until it is reported or redrawn.")
            out.append(text.small(note.format(court=game.court)))
            buttons += [
                Button(
                    _("Replace {name}").format(name=record.short(p)), ReplacePlayer(game.id, p), replaces=True
                )
                for p in game.players
                if p in gone
            ]
            buttons.append(Button(_("Redraw court {court}").format(court=game.court), Redraw(game.id)))
    return Reply(text.lines(*out), buttons, private=True)


def _on(record: Record, fixture: Fixture) -> str:
    said = _("On court {court}: {game}") if fixture.drawn_at else _("Next on court {court}: {game}")
    said = said if fixture.court else _("Next: {game}")
    return said.format(court=fixture.court, game=text.escape(lineup(fixture, record.short)))


def changed(record: Record, fixtures: Sequence[Fixture]) -> Reply:
    return Reply(text.lines(*(_on(record, fixture) for fixture in fixtures)), private=True)


def freed(record: Record, fixture: Fixture) -> Reply:
    said = _("No result on court {court}: {game}") if fixture.drawn_at else _("Dropped: {game}")
    return Reply(
        said.format(court=fixture.court, game=text.versus(record, fixture.a, fixture.b)), private=True
    )


def chosen(record: Record, done: Chosen) -> Reply:
    now = done.behind and Button(
        _("On now instead"), PutOnNow(done.fixture.id, done.behind.id), replaces=True
    )
    new = text.new_players([record.name(player) for player in done.created])
    return Reply(text.lines(_on(record, done.fixture), text.small(new)), [now] if now else [])


def courts_set(record: Record, action: SetCourts) -> Reply:
    busy = {fixture.court for event in record.events.values() for fixture in event.playing}
    closed, closing = _("Court {court} is closed."), _("Court {court} closes when its game is over.")
    lines = [
        (_("Court {court} is open.") if action.open else closing if court in busy else closed).format(
            court=court
        )
        for court in action.courts
    ]
    return Reply(text.lines(*lines), private=True)


def evening(record: Record, night: EventState, shares: dict[int, Share], player: int | None) -> Reply:
    """One player's evening beside the average, with menus for anyone else's."""
    menus = menus_of(
        record, hall.present(record, night), _("Someone else's"), ShowEvening(night.event.id), "player"
    )
    if player is None or player not in shares:
        return Reply(_("Whose evening?") if menus else _("Nobody is in yet."), private=True, menus=menus)
    own, usual = shares[player], average(shares.values())
    rows = [
        ("", _("Own"), _("Average")),
        (_("Games"), f"{own.games:.0f}", f"{usual.games:.1f}"),
        (_("Minutes waited"), f"{own.waited:.0f}", f"{usual.waited:.0f}"),
    ]
    if own.partners is not None and usual.partners is not None:
        rows.append((_("Partners' points"), text.signed(own.partners), text.signed(usual.partners)))
    heading = _("**{name}'s evening**").format(name=text.escape(record.name(player)))
    return Reply(text.lines(heading, text.table(rows)), private=True, menus=menus)


def summary(record: Record, night: Summary) -> Reply:
    """The table, then as many of the results as three messages hold. A button lists the rest."""
    heading, again = f"**{_('The club night is over')}**", Button(_("Start another night"), StartNight())
    if not len(night.games):
        return Reply(text.lines(heading, _("No games were recorded.")), [again])

    def rows(evenings: Sequence[Evening]) -> list[Sequence[str] | str]:
        return [
            (record.short(e.player), str(e.games), f"{e.won}-{e.lost}", text.signed(e.gain)) for e in evenings
        ]

    players = len(night.members) + len(night.guests)
    count = ngettext("{n} player", "{n} players", players).format(n=players)
    guests = [_("Guests:"), *rows(night.guests)] if night.guests else []
    table = text.table([(_("Player"), _("G"), _("W-L"), _("Gain")), *rows(night.members), *guests])
    said = text.lines(heading, text.dotted(text.games(len(night.games)), count), table, f"**{_('Results')}**")
    for number, game in night.games:
        if length(said) > _SUMMARY_LENGTH:
            return Reply(said + "\n…", [Button(_("All results"), ListGames(day=game.day)), again])
        said += f"\n`{number}` {text.result(record, game, tight=True)}"
    return Reply(said, [again])
