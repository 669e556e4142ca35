"""The desk: three private pages that run a whole night by taps. It stays open, for whoever has the tablet."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import batched

from bot import limits
from bot.club.action import Action
from bot.club.night.actions import ChangeGames, OpenDesk, SetUp, Task, TypeNames
from bot.club.night.hall import present, resting
from bot.club.record import Record
from bot.club.record.events import EventState
from bot.club.roster.listing import likeliest_first
from bot.club.sessions.actions import TickPaid
from bot.games.names import name_key
from bot.i18n import N_, _, ngettext
from bot.replies import text
from bot.replies.questions import span
from bot.replies.reply import MENU_LENGTH, Button, Choice, Field, Form, Menu, Reply
from cogs.night.show import queue
from cogs.night.show.board import court_name, lineup
from cogs.results.show.picker import player_menus
from cogs.roster import levels

_ROWS, _IN_A_ROW = 5, 5
_LENGTHS = 11, 15, 21

# Each task's button, its question, and how many it needs picked.
TASKS: frozendict[Task, tuple[str, str, int]] = frozendict(
    {
        "swap": (N_("Swap two"), N_("Which two change places?"), 2),
        "replace": (N_("Replace someone"), N_("Whose place on court goes to the first in the queue?"), 1),
        "rest": (N_("Sit one out"), N_("Who sits out a game?"), 1),
        "redraw": (N_("Redraw"), N_("Which game is drawn again?"), 1),
        "together": (N_("Keep together"), N_("Which two stay partners?"), 2),
        "apart": (N_("Keep apart"), N_("Which two stay on different courts?"), 2),
        "clear": (N_("Drop a wish"), N_("Whose wishes are dropped?"), 1),
    }
)


def menus_of(
    record: Record, players: Iterable[int], hint: str, action: Action, field: str, most: int = 0
) -> list[Menu]:
    """Menus of tonight's players, from A to Z."""
    choices = sorted((Choice(record.name(p), p) for p in players), key=lambda choice: name_key(choice.label))
    return [
        Menu(
            text.dotted(hint, span(group) if len(group) < len(choices) else None), action, field, group, most
        )
        for group in batched(choices, MENU_LENGTH, strict=False)
    ][: _ROWS - 1]


def people(record: Record, night: EventState, page: int, said: Reply | None, undo: Sequence[Button]) -> Reply:
    """The first page, which checks people in and out. Where a leaver's game needs seeing to, it asks that first."""
    here, id = present(record, night), night.event.id
    if said and said.buttons:
        return replace(
            said, buttons=[*said.buttons, *undo, Button(_("Back to the desk"), OpenDesk(id), True)]
        )
    away = resting(night)
    absent = [player for player in likeliest_first(record) if player.id not in here or player.id in away]
    # Those who signed up are first, then those who have been in tonight.
    ranks = {
        p: {"coming": 0, "moved up": 0, "declined": 2}.get(e.status, 1) for p, e in night.entries.items()
    }
    absent.sort(key=lambda player: ranks.get(player.id, 2))
    step = OpenDesk(id)
    menus = player_menus(absent, _("Check in"), step, "arrived", most=MENU_LENGTH, page=page, turn=step)
    menus = [*menus[1 - _ROWS :], *menus_of(record, here, _("Check out"), step, "left", MENU_LENGTH)][
        : _ROWS - 1
    ]
    buttons = [
        Button(_("New name"), TypeNames(id), replaces=True),
        Button(_("Guest"), TypeNames(id, guests=True), replaces=True),
        Button(_("Games"), ChangeGames(id), replaces=True, style="main"),
        Button(_("Set-up"), SetUp(id), replaces=True, style="main"),
        *undo,
        *levels.for_newcomers(record, here[::-1]),
    ]
    count = ngettext("{n} player in", "{n} players in", len(here)).format(n=len(here))
    heading = text.dotted(f"**{_('Desk')}**", count)
    room = (_ROWS - len(menus)) * _IN_A_ROW
    return Reply(text.lines(heading, said.text if said else None), buttons[:room], private=True, menus=menus)


def names_form(action: TypeNames) -> Reply:
    title = _("Check in a guest") if action.guests else _("Check in by name")
    return Reply(
        "", form=Form(title, [Field("names", _("Name, or several with commas"))], action, replaces=False)
    )


def tasks(record: Record, night: EventState) -> Reply:
    id = night.event.id
    offered = [task for task in TASKS if task != "clear" or night.wishes]
    buttons = [Button(_(TASKS[task][0]), ChangeGames(id, task), replaces=True) for task in offered]
    if any(record.player(player).status == "guest" for player in night.entries):
        buttons.append(Button(_("Paid"), TickPaid(id)))
    buttons.append(Button(_("Back"), OpenDesk(id), replaces=True, style="main"))
    heading = text.dotted(f"**{_('Desk')}**", _("Games"))
    return Reply(
        text.lines(heading, text.small(queue.options(record, night, record.short))), buttons, private=True
    )


def task(record: Record, night: EventState, step: ChangeGames) -> Reply:
    """Asks for what a task still lacks."""
    assert step.task
    label, question, needed = TASKS[step.task]
    on_court = {*fixture.players for fixture in night.playing}
    if step.task == "redraw":
        games = [*night.playing, *filter(None, [night.named])]
        choices = [
            Choice(court_name(f.court) if f.court else _("The next game"), f.id, lineup(f, record.short))
            for f in games
        ]
        menus = [Menu(_(label), step, "picked", choices, 1)] if choices else []
    else:
        players = {
            "replace": on_court,
            "swap": {*on_court, *present(record, night)},
            "clear": {*(wish.one, wish.other) for wish in night.wishes},
        }.get(step.task, {*present(record, night)})
        menus = menus_of(
            record, players - {*step.chosen}, _(label), step, "picked", needed - len(step.chosen)
        )
    so_far = step.chosen and _("{name}, and who else?").format(name=text.players(record, step.chosen))
    said = text.lines(f"**{_(question)}**", so_far or None, None if menus else _("There is nothing to pick."))
    return Reply(said, [Button(_("Back"), ChangeGames(step.event), replaces=True)], private=True, menus=menus)


def set_up(record: Record, night: EventState, said: Reply | None, undo: Sequence[Button]) -> Reply:
    event, step, using = night.event, SetUp(night.event.id), night.open_courts
    every = {court: Choice(court_name(court), court) for court in range(1, limits.COURTS + 1)}
    menus = [
        Menu(_("Close a court"), step, "close", [every[court] for court in using]),
        Menu(_("Open a court"), step, "open", [every[court] for court in every if court not in using]),
        Menu(_("Use just these courts"), step, "courts", list(every.values()), len(every)),
        Menu(_("Change an option"), step, "options", _switches(record, night)),
    ]
    buttons = [
        Button(
            _("End now") if event.closing else _("End the night"), replace(step, end=True), True, "danger"
        ),
        Button(_("Back"), OpenDesk(event.id), replaces=True, style="main"),
        *undo,
    ]
    heading = text.dotted(f"**{_('Desk')}**", _("Set-up"))
    courts = _("Open courts: {numbers}").format(numbers=text.spans(using)) if using else None
    shown = text.lines(
        heading, said.text if said else None, text.small(courts, queue.options(record, night, record.short))
    )
    return Reply(shown, buttons, private=True, menus=[menu for menu in menus if menu.choices])


def _switches(record: Record, night: EventState) -> list[Choice]:
    """What can be turned on or off, and the other lengths of a game."""
    event = night.event
    flags = {
        "handicaps": _("head starts"),
        "equals": _("games among equals"),
        "rounds": _("whole rounds"),
        "singles": _("singles on a spare court"),
    }
    switches: list[tuple[str, bool, object]] = [
        (label, getattr(event, flag), {flag: not getattr(event, flag)}) for flag, label in flags.items()
    ]
    for style, label in ("mixed", _("mixed doubles")), ("level", _("level doubles")):
        switches.append(
            (label, event.style == style, {"not_style" if event.style == style else "style": style})
        )
    choices = [
        Choice((_("Turn off {option}") if on else _("Turn on {option}")).format(option=label), value)
        for label, on, value in switches
    ]
    lengths = sorted({*_LENGTHS, record.length} - {event.target or record.length})
    return [*choices, *(Choice(_("Play to {target}").format(target=n), {"target": n}) for n in lengths)]
