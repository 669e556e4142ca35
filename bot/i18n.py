"""Translation. A language is a folder of gettext files in `locales/`; the current one follows the running task."""

import gettext
import io
from contextvars import ContextVar
from datetime import date
from functools import cache
from pathlib import Path

lazy from babel.dates import format_date, format_skeleton
lazy from babel.messages import mofile, pofile

LOCALES = Path(__file__).with_name("locales")
LANGUAGES = ("en", *sorted(path.name for path in LOCALES.glob("*/")))

language: ContextVar[str] = ContextVar("language", default="en")


@cache
def catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    compiled, source = io.BytesIO(), b"\n".join(map(Path.read_bytes, (LOCALES / code).glob("*.po")))
    mofile.write_mo(compiled, pofile.read_po(io.BytesIO(source), locale=code))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


def _(message: str) -> str:
    return catalogue(language.get()).gettext(message)


def ngettext(one: str, many: str, count: int) -> str:
    """The right form for `count`, with `{n}` left for the caller to fill."""
    return catalogue(language.get()).ngettext(one, many, count)


def N_(message: str) -> str:
    """Marks a constant for the catalogue. Pass it through `_` when it is shown."""
    return message


def show_day(day: date) -> str:
    return format_date(day, _("d MMM y"), locale=language.get())


def show_month(day: date) -> str:
    return format_skeleton("yMMMM", day, locale=language.get())
