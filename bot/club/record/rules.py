"""How a competition is run, and which choices go together."""

from dataclasses import asdict, dataclass, replace
from datetime import date, time
from typing import Any

from bot import limits
from bot.club.record.options import Style, court_fields
from bot.errors import UserError
from bot.games.meanings import format_for
from bot.games.names import tidy
from bot.games.score import Format
from bot.i18n import N_, _
from bot.storage.rows import Contest, Event

FORMATS: dict[str, str] = {
    "knockout": N_("Knockout"),
    "round robin": N_("Round robin"),
    "groups": N_("Groups, then a knockout"),
    "boxes": N_("Box league"),
    "americano": N_("Americano"),
}
WITH_A_FINAL = {"open", "knockout", "groups"}
# These decide who meets whom, so they cannot change without a new draw.
SHAPE = ("kind", "singles", "style", "size", "advance", "games", "twice")
FIXED = frozenset({*SHAPE, "handicaps"})  # once a match has been played


@dataclass(frozen=True)
class RuleChanges:
    """None leaves a rule as it is."""

    name: str | None = None
    kind: Contest | None = None
    singles: bool | None = None
    style: Style | None = None
    handicaps: bool | None = None
    courts: int | None = None
    target: int | None = None
    best_of: int | None = None
    final_of: int | None = None
    tag: str | None = None  # empty for anyone
    size: int | None = None
    advance: int | None = None
    games: int | None = None
    weeks: int | None = None
    numbers: tuple[int, ...] | None = None  # particular courts, in place of a count
    plate: bool | None = None
    third: bool | None = None
    twice: bool | None = None
    total: int | None = None
    points: int | None = None  # an americano's total, and elsewhere the target
    day: date | None = None
    clock: time | None = None
    undated: bool | None = None


def _within(value: int | None, least: int, most: int, message: str) -> None:
    if value is not None and not least <= value <= most:
        raise UserError(message.format(least=least, most=most))


def changed_by(rules: RuleChanges, event: Event) -> dict[str, Any]:
    """The fields of the event that they set. What only another format needs is dropped with that format."""
    kind = rules.kind or event.kind
    if sum(length is not None for length in (rules.target, rules.total, rules.points)) > 1:
        raise UserError(_("That names two lengths for a game. Choose one."))
    if rules.points is not None:
        length: dict[str, Any] = {"total" if kind == "americano" else "target": rules.points}
        rules = replace(rules, points=None, **length)
    if rules.target is not None:
        format_for(rules.target, Format(2))  # refuses a length that no game has
    _within(rules.total, 4, limits.POINTS - 1, _("A game has from {least} to {most} points in all."))
    _within(rules.courts, 0, limits.COURTS, _("A competition has at most {most} courts."))
    _within(rules.size, 3, 16, _("A group or a box has from {least} to {most} entries."))
    _within(rules.advance, 1, 4, _("From {least} to {most} can go through from a group."))
    _within(rules.games, 1, 15, _("An americano has from {least} to {most} games each."))
    _within(rules.weeks, 1, 26, _("A period of boxes lasts from {least} to {most} weeks."))
    if {rules.best_of, rules.final_of} - {None, 1, 3, 5}:
        raise UserError(_("A match is one game, or the best of 3 or 5."))
    fields = {name: value for name, value in asdict(rules).items() if value is not None}
    fields |= court_fields(rules.courts, rules.numbers)
    if rules.target or rules.total:
        fields = {"target": None, "total": None} | fields
    if fields.pop("undated", None):
        fields |= {"day": None, "clock": None}
    if rules.name is not None:
        fields["name"] = tidy(rules.name)
        _within(
            len(fields["name"]),
            1,
            limits.NAME_LENGTH,
            _("A competition's name has from 1 to {most} characters."),
        )
    if rules.tag == "":
        fields["tag"] = None
    if rules.singles:
        fields.setdefault("style", "any")
    for name, formats, unset, refusal in _only_for():
        if kind not in formats:
            if fields.get(name, unset) != unset:
                raise UserError(refusal)
            fields[name] = unset
    if (new := replace(event, **fields)).singles and new.style == "mixed":
        raise UserError(_("Singles cannot be mixed doubles."))
    if new.total and new.handicaps:
        raise UserError(_("Head starts need games to a target, such as “to 21”, and not a fixed total."))
    if new.clock and not new.day:
        raise UserError(_("A time needs its date."), "!event set on 14 Feb 10:00")
    return fields


def _only_for() -> list[tuple[str, set[str], object, str]]:
    every = {"open", *FORMATS}
    return [
        ("size", {"groups", "boxes"}, None, _("Only groups and boxes have a size.")),
        ("advance", {"groups"}, None, _("Only groups have entries that go through.")),
        ("games", {"americano"}, None, _("Only an americano has a number of games each.")),
        ("weeks", {"boxes"}, None, _("Only boxes last a number of weeks.")),
        ("final_of", WITH_A_FINAL, None, _("That format has no final.")),
        ("plate", WITH_A_FINAL, False, _("Only a knockout or groups can have a plate.")),
        ("third", WITH_A_FINAL, False, _("Only a knockout or groups can have a match for third place.")),
        ("twice", {"round robin", "boxes"}, False, _("Only a round robin or boxes can be played twice.")),
        ("total", {"americano"}, None, _("Only an americano is played to a fixed total.")),
        ("singles", every - {"americano"}, False, _("An americano is doubles, since the partners change.")),
        ("best_of", every - {"americano"}, 1, _("An americano is played in single games.")),
        ("courts", every - {"boxes"}, 0, _("Boxes are played over weeks, so they have no courts.")),
        ("numbers", every - {"boxes"}, (), ""),
    ]
