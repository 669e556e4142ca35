"""Giving levels by taps: the whole list by grades, or one newcomer by whom they play like."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import batched

from bot.club.competitions.actions import DrawEvent, DrawUngraded
from bot.club.record import Rated, Record
from bot.club.roster import levels
from bot.club.roster.actions import Grade, PickLevel
from bot.club.roster.listing import likeliest_first
from bot.games.names import name_key
from bot.games.player import Player
from bot.i18n import N_, _
from bot.replies import text
from bot.replies.questions import span
from bot.replies.reply import MENU_LENGTH, Button, Choice, Menu, Reply
from cogs.results.show.picker import player_menus

_NAMES = frozendict(
    zip(levels.GRADES, (N_("Top"), N_("Strong"), N_("Middle"), N_("Improver"), N_("Beginner")), strict=True)
)
_MENUS = 3  # two of a message's five rows are for buttons
_NAMED = 8
_OFFERED = 2


def _give_levels(event: int | None = None) -> Button:
    return Button(_("Give levels"), Grade(event=event), style="main")


def invitation() -> Reply:
    """The way to the grades from a public message: members need not see who is called a beginner."""
    return Reply(_("Sort the players into five grades. Only you will see them."), [_give_levels()])


def for_the_list(record: Record) -> list[Button]:
    """The button that opens the grades, while anyone has neither games nor a level."""
    return [_give_levels()] if levels.unknown(record, (p.id for p in levels.gradable(record))) else []


def for_newcomers(record: Record, players: Iterable[int]) -> list[Button]:
    """Buttons that give a level to the first of these who has neither games nor a level."""
    unknown = levels.unknown(record, players)
    if len(unknown) > _OFFERED and not levels.yardsticks(record):
        return [_give_levels()]
    label = _("{name} plays like…")
    return [Button(label.format(name=record.short(p)), PickLevel(p)) for p in unknown[:_OFFERED]]


def before_the_draw(record: Record, event: int) -> Reply:
    unknown = levels.unknown(record, _entrants(record, event))
    said = _("Head starts need to know how good everyone is. These have no games and no level: {names}")
    anyway = Button(_("Draw anyway"), DrawUngraded(event), replaces=True)
    return Reply(said.format(names=text.players(record, unknown)), [_give_levels(event), anyway])


def guesses(record: Record, players: Iterable[int], before: int | None = None) -> str:
    """A note on those whose head starts rest on few games."""
    thin = levels.little_known(record, players, before)
    note = _("Head starts are still a guess, with few games for: {names}")
    return note.format(names=text.players(record, thin, 4)) if thin else ""


def _entrants(record: Record, event: int) -> list[int]:
    competition = record.competitions.get(event)
    return [entry.player for entry in competition.entries if entry.status == "in"] if competition else []


def _draw(record: Record, event: int) -> Button:
    if levels.unknown(record, _entrants(record, event)):
        return Button(_("Draw anyway"), DrawUngraded(event))
    return Button(_("Draw"), DrawEvent(event), style="main")


def grading(rated: Rated, action: Grade) -> Reply:
    """One grade at a time: buttons choose it, and menus put players in it."""
    record, step = rated.record, replace(action, players=())
    players = levels.gradable(record)
    if action.event:
        entrants = set(_entrants(record, action.event))
        players = [player for player in players if player.id in entrants]
    if not players:
        said = _("Nobody needs a level: it only helps those with under {games}.")
        return Reply(said.format(games=text.games(levels.KNOWN_GAMES)), private=True)
    players.sort(key=lambda player: name_key(player.name))
    given = levels.grades(rated, players)
    groups = {_(name): [p for p in given if given[p] == grade] for grade, name in _NAMES.items()}
    groups[_("No level")] = [player.id for player in players if player.id not in given]
    listed = [f"{name}: {text.players(record, group, _NAMED)}" for name, group in groups.items() if group]
    asked = _("Tap a grade, then pick its players. Now: **{grade}**").format(grade=_(_NAMES[step.grade]))
    buttons = [
        Button(_(name), replace(step, grade=grade), True, "main" if grade == step.grade else "plain")
        for grade, name in _NAMES.items()
    ]
    return Reply(
        text.lines(f"**{_('Starting levels')}**", *listed, asked, text.small(_("Results will take over."))),
        [*buttons, *([_draw(record, action.event)] if action.event else [])],
        private=True,
        menus=_menus(players, given, step),
    )


def _menus(players: Sequence[Player], given: dict[int, int], step: Grade) -> list[Menu]:
    """Menus of those who are not in this grade. In a long list, those with no level move up as others get one."""
    others = sorted((p for p in players if given.get(p.id) != step.grade), key=lambda p: p.id in given)
    choices = [
        Choice(p.name, p.id, _(_NAMES[given[p.id]]) if p.id in given else None)
        for p in others[: _MENUS * MENU_LENGTH]
    ]
    choices.sort(key=lambda choice: name_key(choice.label))
    hint = _("Who is {grade}?").format(grade=_(_NAMES[step.grade]))
    return [
        Menu(
            text.dotted(hint, span(group) if len(group) < len(choices) else None),
            step,
            "players",
            group,
            MENU_LENGTH,
        )
        for group in batched(choices, MENU_LENGTH, strict=False)
    ]


def picker(record: Record, action: PickLevel) -> Reply:
    known = levels.yardsticks(record) - {action.player}
    players = [player for player in likeliest_first(record) if player.id in known]
    asked = _("**Who does {name} play like?** Or tap a grade.") if known else _("**How good is {name}?**")
    return Reply(
        asked.format(name=text.escape(record.name(action.player))),
        [Button(_(name), PickLevel(action.player, grade=grade), True) for grade, name in _NAMES.items()],
        private=True,
        menus=player_menus(players, _("Plays like"), action, "like", most=0, page=action.page, turn=action),
    )


def picked(record: Record, action: PickLevel) -> Reply:
    """Says what was chosen, and offers tonight's next newcomer."""
    name = text.escape(record.name(action.player))
    if action.like:
        said = _("{name} starts level with {other}.").format(
            name=name, other=text.escape(record.name(action.like))
        )
    else:
        said = _("{name} starts as: {grade}.").format(name=name, grade=_(_NAMES[action.grade or 0]))
    here = (
        [p for p, entry in record.tonight.entries.items() if entry.status == "in"] if record.tonight else []
    )
    return Reply(
        text.lines(said, text.small(_("Results will take over."))), for_newcomers(record, here), private=True
    )
