"""How a competition is run, and which choices go together."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from bot import limits
from bot.club.record.options import Options, Style, court_fields, fields_of
from bot.errors import UserError
from bot.games.names import tidy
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
SHAPE = ("kind", "singles", "style", "size", "advance", "games")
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


def _within(value: int | None, least: int, most: int, message: str) -> None:
    if value is not None and not least <= value <= most:
        raise UserError(message.format(least=least, most=most))


def changed_by(rules: RuleChanges, event: Event) -> dict[str, Any]:
    """The fields of the event that they set. What only another format needs is dropped with that format."""
    fields_of(Options(target=rules.target))
    _within(rules.courts, 0, limits.COURTS, _("A competition has at most {most} courts."))
    _within(rules.size, 3, 16, _("A group or a box has from {least} to {most} entries."))
    _within(rules.advance, 1, 4, _("From {least} to {most} can go through from a group."))
    _within(rules.games, 1, 15, _("An americano has from {least} to {most} games each."))
    _within(rules.weeks, 1, 26, _("A period of boxes lasts from {least} to {most} weeks."))
    if {rules.best_of, rules.final_of} - {None, 1, 3, 5}:
        raise UserError(_("A match is one game, or the best of 3 or 5."))
    fields = {name: value for name, value in asdict(rules).items() if value is not None}
    fields |= court_fields(rules.courts, rules.numbers)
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
    kind = rules.kind or event.kind
    for name, formats, unset, refusal in _only_for():
        if kind not in formats:
            if fields.get(name, unset) != unset:
                raise UserError(refusal)
            fields[name] = unset
    if (new := replace(event, **fields)).singles and new.style == "mixed":
        raise UserError(_("Singles cannot be mixed doubles."))
    return fields


def _only_for() -> list[tuple[str, set[str], object, str]]:
    every = {"open", *FORMATS}
    return [
        ("size", {"groups", "boxes"}, None, _("Only groups and boxes have a size.")),
        ("advance", {"groups"}, None, _("Only groups have entries that go through.")),
        ("games", {"americano"}, None, _("Only an americano has a number of games each.")),
        ("weeks", {"boxes"}, None, _("Only boxes last a number of weeks.")),
        ("final_of", WITH_A_FINAL, None, _("That format has no final.")),
        ("singles", every - {"americano"}, False, _("An americano is doubles, since the partners change.")),
        ("best_of", every - {"americano"}, 1, _("An americano is played in single games.")),
        ("courts", every - {"boxes"}, 0, _("Boxes are played over weeks, so they have no courts.")),
        ("numbers", every - {"boxes"}, (), ""),
    ]
