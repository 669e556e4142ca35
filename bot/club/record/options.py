"""How a club night is run."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from bot import limits
from bot.errors import UserError
from bot.i18n import _

Style = Literal["any", "mixed", "level"]


@dataclass(frozen=True)
class Options:
    """None leaves an option as it is."""

    courts: int | None = None
    rounds: bool | None = None
    handicaps: bool | None = None
    singles: bool | None = None
    style: Style | None = None
    not_style: Style | None = None  # dropped if it is the one in use
    target: int | None = None
    numbers: tuple[int, ...] | None = None  # particular courts, in place of a count
    equals: bool | None = None


def court_fields(count: int | None, numbers: tuple[int, ...] | None) -> dict[str, Any]:
    """What a count of courts, or their numbers, set in an event."""
    if not numbers:
        return {} if count is None else {"courts": count, "numbers": ()}
    numbers = tuple(sorted(set(numbers)))
    if not 1 <= numbers[0] <= numbers[-1] <= limits.COURTS:
        raise UserError(_("Courts are numbered from 1 to {most}.").format(most=limits.COURTS))
    return {"courts": len(numbers), "numbers": numbers if numbers[-1] > len(numbers) else ()}


def fields_of(options: Options, style: str = "any") -> dict[str, Any]:
    """What they set in an event whose style is now `style`."""
    if options.courts is not None and not 1 <= options.courts <= limits.COURTS:
        raise UserError(_("A club night has from 1 to {most} courts.").format(most=limits.COURTS))
    if options.target is not None and not 2 <= options.target < limits.POINTS:
        raise UserError(_("A game to {target} is not possible.").format(target=options.target))
    fields = {name: value for name, value in asdict(options).items() if value is not None}
    if fields.pop("not_style", None) == style:
        fields.setdefault("style", "any")
    return fields | court_fields(options.courts, options.numbers)
