"""The words that say which session is meant: its name, its day and its times."""

import re
from collections.abc import Collection
from datetime import date, time

from bot.club.sessions import dates, series
from bot.games.days import read_coming_day, read_weekday
from bot.notation import terms
from bot.notation.line import Line

QUOTED = r"[\"“”「]([^\"“”「」\n]+)[\"“”」]"
PAIRS: terms.Terms = (
    (r"\d\d? ?(?:pairs?|ペア|組)", lambda text: {"pairs": int(re.split(r"\D", text)[0])}),
    *(
        (f"{word} pairs?", {"pairs": n})
        for n, word in enumerate(("one", "two", "three", "four", "five", "six"), 1)
    ),
)

_CLOCK = terms.CLOCK[0][0]
_SPAN = re.compile(
    rf"(?i)(?<![\d:./-])(?:({_CLOCK}|\d\d?) ?(?:[-–ー~〜]|to|until|till|から) ?"
    rf"|\b(?:until|till|ends?(?: at)?) |[~〜])({_CLOCK})(?:まで)?(?![\d.])"
)


def masked(text: str) -> str:
    """The text with whatever is in quotes blotted out, so that no term is found there."""
    return re.sub(QUOTED, lambda quoted: ";" * len(quoted[0]), text)


def take_span(text: str) -> tuple[str | None, time | None, str]:
    """Takes out `18:00-19:30`, `6-7:30pm` or `until 21:00`. Gives the start as `18:00`, the end, and the rest."""
    if not (found := _SPAN.search(masked(text))):
        return None, None, text
    first, end, rest = found[1], _time(found[2]), f"{text[: found.start()]} ; {text[found.end() :]}"
    if first and first.isdigit() and re.search(r"(?i)(?:courts?|max) $", text[: found.start()]):
        return None, end, f"{text[: found.start()]}{first} ; {text[found.end() :]}"  # "courts 2 until 21:00"
    if not first:
        return None, end, rest
    start = _time(f"{first}:00" if first.isdigit() else first)
    afternoon = start.replace(hour=start.hour % 12 + 12)
    if "pm" in found[2].lower() and "m" not in first.lower() and afternoon < end:
        start = afternoon
    elif (
        end < start
        and end.hour < 12
        and start < end.replace(hour=end.hour + 12)
        and "m" not in found[2].lower()
    ):
        end = end.replace(hour=end.hour + 12)  # "7pm-9:30"
    return f"{start:%H:%M}", end, rest


def _time(words: str) -> time:
    at: time = terms.take(words, terms.CLOCK)[0]["at"]
    return at


def take_name(line: Line, text: str, *, any_quoted: bool = True) -> tuple[str | None, str]:
    """Takes out a name in quotes, or else the name, tag or opponent of a session, unless a player is called so."""
    if any_quoted and (found := re.search(QUOTED, text)):
        return found[1].strip(), text.replace(found[0], " ", 1)
    events = [
        event for event in dates.stored(line.record) if not event.ended_at or dates.is_called_off(event)
    ]
    events += [series.sample(line.record.settings, night) for night in line.record.settings.nights]
    names = {*(event.name, event.opponent, event.tag or "") for event in events} - {"m", "f"}
    for name in sorted(names - {""}, key=lambda name: (-len(name), name)):
        edge = r"(?<![a-z\d-])", r"(?![a-z\d-])"
        found = re.search(rf"(?i)(?:\bfor )?[\"“「]?{edge[0]}{re.escape(name)}{edge[1]}[\"”」]?", text)
        is_term = terms.known_in(name) == [(0, len(name))]
        if found and not is_term and not line.context.directory.knows(name):
            return name, text.replace(found[0], " ", 1).strip()
    return None, text


def day_of(line: Line, typed: Collection[str]) -> date | None:
    """The one day that is named. A weekday may stand beside its date."""
    days = {read_coming_day(words, line.today) for words in typed if read_weekday(words) is None}
    if len(days) == 1 and {read_weekday(words) for words in typed} <= {None, min(days).weekday()}:
        return min(days)
    words = terms.only(typed)
    return read_coming_day(words, line.today) if words else None
