"""The club night's short replies, its desk and its summary."""

from collections.abc import Sequence

from bot.club.night.actions import OpenDesk, PutOnNow, Redraw, SetMentions, TypeNames
from bot.club.night.desk import Arrived
from bot.club.night.hall import present
from bot.club.night.play import Chosen
from bot.club.night.summary import Evening, Summary
from bot.club.record import Record
from bot.club.record.events import EventState
from bot.club.roster.listing import likeliest_first
from bot.games.names import name_key
from bot.i18n import _, ngettext
from bot.replies import text
from bot.replies.reply import MENU_LENGTH, Button, Choice, Field, Form, Menu, Reply
from bot.storage.rows import Fixture
from cogs.results.show.picker import player_menus
from cogs.roster import levels

_NAMED = 24
_ROWS_FOR_MENUS = 4


def arrived(record: Record, came: Arrived) -> Reply:
    said = _("In: {names}").format(names=text.players(record, came.players, _NAMED))
    notes = text.new_players([record.name(player) for player in came.created])
    buttons = [Button(_("Don't mention me"), SetMentions(on=False), replaces=False)] if came.own else []
    buttons += levels.for_newcomers(record, came.players)
    promise = _("I will mention you when you are on.") if came.own else None
    return Reply(text.lines(said, text.small(notes, promise)), buttons, private=True)


def left(record: Record, gone: Sequence[int], in_play: Sequence[Fixture]) -> Reply:
    note = _("The game on court {court} stands until it is reported or redrawn.")
    said = _("Out: {names}").format(names=text.players(record, gone, _NAMED))
    again = [Button(_("Redraw court {court}").format(court=f.court), Redraw(f.id)) for f in in_play]
    return Reply(
        text.lines(said, text.small(*(note.format(court=f.court) for f in in_play))), again, private=True
    )


def desk(record: Record, night: EventState, page: int, said: Reply | None) -> Reply:
    """It stays open, so that whoever has the tablet can go on ticking people in."""
    here, step = present(record, night), OpenDesk(night.event.id)
    absent = [player for player in likeliest_first(record) if player.id not in here]
    # Those who signed up are first, then those who have been in tonight.
    status = {player: entry.status for player, entry in night.entries.items()}
    absent.sort(
        key=lambda player: {"coming": 0, "moved up": 0, "waiting": 1, "out": 1}.get(
            status.get(player.id, ""), 2
        )
    )
    menus = player_menus(absent, _("Check in"), step, "arrived", most=MENU_LENGTH, page=page, turn=step)[
        -_ROWS_FOR_MENUS:
    ]
    leavers = sorted(
        (Choice(record.name(player), player) for player in here), key=lambda choice: name_key(choice.label)
    )
    groups = [leavers[start : start + MENU_LENGTH] for start in range(0, len(leavers), MENU_LENGTH)]
    menus += [Menu(_("Check out"), step, "left", group, MENU_LENGTH) for group in groups][
        : _ROWS_FOR_MENUS - len(menus)
    ]
    buttons = [
        Button(_("New name"), TypeNames(night.event.id), replaces=True),
        Button(_("Guest"), TypeNames(night.event.id, guests=True), replaces=True),
        *levels.for_newcomers(record, here[::-1]),
    ]
    count = ngettext("{n} player in", "{n} players in", len(here)).format(n=len(here))
    heading = text.dotted(f"**{_('Desk')}**", count)
    return Reply(text.lines(heading, said.text if said else None), buttons, private=True, menus=menus)


def names_form(action: TypeNames) -> Reply:
    title = _("Check in a guest") if action.guests else _("Check in by name")
    return Reply(
        "", form=Form(title, [Field("names", _("Name, or several with commas"))], action, replaces=False)
    )


def freed(record: Record, fixture: Fixture) -> Reply:
    game = text.versus(record, fixture.a, fixture.b)
    return Reply(_("No result on court {court}: {game}").format(court=fixture.court, game=game))


def chosen(record: Record, done: Chosen) -> Reply:
    fixture = done.fixture
    said = _("On court {court}: {game}") if fixture.drawn_at else _("Next on court {court}: {game}")
    game = text.versus(record, fixture.a, fixture.b, fixture.start_a, fixture.start_b)
    buttons = (
        [Button(_("On now instead"), PutOnNow(fixture.id, done.behind.id), replaces=True)]
        if done.behind
        else []
    )
    new = text.new_players([record.name(player) for player in done.created])
    return Reply(text.lines(said.format(court=fixture.court, game=game), text.small(new)), buttons)


def summary(record: Record, night: Summary) -> Reply:
    heading = f"**{_('The club night is over')}**"
    if not night.games:
        return Reply(text.lines(heading, _("No games were recorded.")))

    def rows(evenings: Sequence[Evening]) -> list[Sequence[str] | str]:
        return [
            (record.short(e.player), str(e.games), f"{e.won}-{e.lost}", text.signed(e.gain)) for e in evenings
        ]

    players = len(night.members) + len(night.guests)
    count = ngettext("{n} player", "{n} players", players).format(n=players)
    guests = [_("Guests:"), *rows(night.guests)] if night.guests else []
    table = text.table([(_("Player"), _("G"), _("W-L"), _("Gain")), *rows(night.members), *guests])
    return Reply(text.lines(heading, text.dotted(text.games(night.games), count), table))
