"""The buttons and menus under an import's preview. Each stands for a whole action."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import batched
from typing import Any

from bot.club.action import Action
from bot.club.sheets.actions import ChangeReading, Import
from bot.club.sheets.imports import Plan
from bot.errors import UserError
from bot.i18n import _
from bot.replies.reply import MENU_LENGTH
from bot.sheets.choices import ROLES
from bot.sheets.reading import Sheet
from cogs.sheets import show

type Ways = Mapping[str, Action]  # by label

_COLUMN_MENUS = 3
_BUTTONS_BESIDE_MENUS = 4  # and Cancel, in one row


@dataclass(frozen=True)
class Controls:
    """What is offered besides Cancel, which stands between `buttons` and `last`."""

    buttons: Ways
    menus: Sequence[tuple[str, Ways]] = ()  # each with its hint
    last: Ways = field(default_factory=dict)


def under_preview(action: Import, sheet: Sheet, plan: Plan) -> Controls:
    again = ChangeReading(replace(action, same=None))
    if not sheet.understood:
        return under_menus(again, sheet, plan)
    return Controls(_ways_on(action, sheet, plan), last={_("Change the reading"): again})


def under_menus(action: ChangeReading, sheet: Sheet, plan: Plan) -> Controls:
    of = action.of
    if action.column is not None:
        hint, values = show.column(sheet.layouts[0][0], action.column), show.roles_for(action.column, sheet)
    elif action.setting:
        hint, values = _(show.SETTINGS[action.setting]), show.values_of(action.setting, sheet, plan)
    else:
        ways = _ways_on(of, sheet, plan) if sheet.understood else {}
        return Controls(dict(list(ways.items())[:_BUTTONS_BESIDE_MENUS]), _menus(of, sheet, plan))
    return Controls({_("Back"): ChangeReading(of)}, [(hint, _changed(of, values))])


def _changed(action: Import, answers: Mapping[str, Mapping[str, Any]]) -> dict[str, Import]:
    return {
        label: replace(action, choices=replace(action.choices, **change)) for label, change in answers.items()
    }


def _menus(action: Import, sheet: Sheet, plan: Plan) -> list[tuple[str, Ways]]:
    columns = [
        (f"{label} = {_(ROLES[role])}", ChangeReading(action, column=at))
        for table, layout in sheet.layouts[:1]
        for at, role in enumerate(layout.roles)
        if (label := show.column(table, at))
    ]
    settings = {
        _(label): ChangeReading(action, setting=name)
        for name, label in show.SETTINGS.items()
        if {"sheet": sheet.tables[1:], "apart": plan.matched, "unmended": plan.mended}.get(name, True)
    }
    pages = list(batched(columns, MENU_LENGTH, strict=False))[:_COLUMN_MENUS]
    return [*((_("Change a column"), dict(page)) for page in pages), (_("Change something else"), settings)]


def _ways_on(action: Import, sheet: Sheet, plan: Plan) -> Ways:
    """The answers to the first open doubt, or else the ways to import."""
    if doubt := next((doubt for doubt in sheet.doubts if doubt.answers), None):
        return _changed(action, doubt.answers)
    if plan.unsure:
        answers: dict[str, dict[str, Any]] = {
            _("Correct those games"): {"unmended": ()},
            _("They are new games"): {"unmended": (*plan.unsure,)},
        }
        return _changed(action, answers)
    alike, sure = tuple(plan.look_alikes.items()), replace(action, same=action.same or ())
    if plan.duplicates and action.duplicates is None:
        then = action if alike else sure  # with look-alike names, those are the next question
        only_new = _("Import only the new: {what}").format(what=show.amount(plan))
        ways = {only_new: replace(then, duplicates=False)} if plan.changes_anything else {}
        return ways | {_("Import the repeated games too"): replace(then, duplicates=True)}
    if not alike:
        return {_("Import {games}").format(games=show.amount(plan)): sure} if plan.changes_anything else {}
    ways, offered = {_("Import, names as they are"): sure}, [*(*others for _name, others in alike)]
    clear = len(offered) == len({*offered}) == len(alike)  # Ann Lee and Ann Wu are not both Ann
    if clear:
        merged = tuple((name, other) for name, [other] in alike)
        ways[_("Import, merging look-alikes")] = replace(action, same=merged)
    if not clear or 1 < len(alike) <= show.MOST_LOOK_ALIKES:
        ways[_("Choose for each name")] = replace(sure, settled=0)
    return ways


def next_name(action: Import, plan: Plan) -> tuple[str, Controls]:
    """The question about the next doubtful name. The last answer imports."""
    settled, alike = action.settled or 0, list(plan.look_alikes.items())
    if settled >= len(alike):
        raise UserError(_("The club's players have changed. Send the file again."))
    name, others = alike[settled]
    further = replace(action, settled=settled + 1 if alike[settled + 1 :] else None)
    ways = {other: replace(further, same=(*(action.same or ()), (name, other))) for other in others}
    if len(others) > 1:
        return _("Which player is {name}?").format(name=name), Controls(ways | {_("Someone else"): further})
    question = _("Is {name} the same person as {other}?").format(name=name, other=others[0])
    return question, Controls({_("The same"): ways[others[0]], _("Two people"): further})
