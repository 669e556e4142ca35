"""`!in` and `!out`: who is meant, and whether for tonight or for a planned session."""

import re
from dataclasses import replace

from bot.club.action import Action, Option, Question
from bot.club.night import hall
from bot.club.night.actions import CheckIn, CheckOut
from bot.club.record.events import EventState
from bot.club.sessions import signups
from bot.club.sessions.actions import SignUp
from bot.errors import UserError
from bot.games.days import read_coming_day, read_weekday
from bot.games.player import Who
from bot.i18n import _, show_day
from bot.notation import terms
from bot.notation.grammar.people import read_arrivals, read_people
from bot.notation.line import Line
from cogs.sessions.show import when

# In "see you Saturday", "until 1 Feb" and "Sun" in quotes, the day is not the one that is answered.
_NOT_BEFORE = re.compile(
    r"(?i)(?:\b(?:see (?:you|ya|u)(?: all)?|back|until|till?|from|after|before|except|but|not|every) (?:on )?|また|毎週|[\"“「])$"
)
_NOT_AFTER = ("まで", "から", "以外", "以降")
_PARTICLE = re.compile("(?<=[曜日夜晩])[はのに]")
_APOLOGY = re.compile(
    r"(?i)\b(?:can['’]?t|cannot|won['’]?t) (?:come|make(?: it)?)\b|(?:欠席|お?休み)(?:します|ます|です)?"
)


def attendance(line: Line, *, coming: bool, event: EventState | None = None) -> Action:
    """Reads who is in or out, for that `event` or else for the one that the line means."""
    record, text = line.record, _PARTICLE.sub(" ", line.text)
    text = text if coming else _APOLOGY.sub(" ", text)
    if event:
        nights = [event]
    else:
        nights, text = _meant(line, text)

    # The Tom who is in already is the one who leaves, and not the one who arrives.
    there = [{p for p, entry in night.entries.items() if entry.status != "declined"} for night in nights]
    if coming:
        people = read_arrivals(text, replace(line.context, tonight=frozenset(), on_court=()))
    else:
        context = replace(line.context, tonight=frozenset[int]().union(*there))
        people = read_people(text, context, create=not (text or nights[0].event.opened_at))
        named = {who.player for who in people.clear}
        if named and not people.doubtful:
            nights = [
                night for night, players in zip(nights, there, strict=True) if named <= players
            ] or nights

    def make(event: int, players: tuple[Who, ...]) -> Action:
        if not record.events[event].event.opened_at:
            return SignUp(event, players, coming, bool(people.words))
        return CheckIn(players, bool(people.words), event) if coming else CheckOut(players, event)

    if len(nights) == 1 and people.clear and people.doubtful and people.doubtful.question:
        # One doubtful name never holds up the others.
        options = [
            Option(each.label, make(nights[0].event.id, each.value)) for each in people.doubtful.options
        ]
        line.doubt = Question(people.doubtful.question, options)
        return make(nights[0].event.id, people.clear)
    labels = {
        night.event.id: _("Tonight") if night.event.opened_at else when(record, night.event)
        for night in nights
    }
    return line.pick_among(_("Which night?"), labels, people.together(), make)


def _meant(line: Line, text: str) -> tuple[list[EventState], str]:
    """The nights that fit the day and the time in the text, and the rest of it. With no day, tonight comes first."""
    record, tonight = line.record, [line.record.tonight] if line.record.tonight else []
    planned = signups.planned(record)

    def on(words: str) -> list[EventState]:
        day, weekly = read_coming_day(words, line.today), read_weekday(words) is not None
        gaps = [(signups.day_of(record.settings, night.event) - day).days for night in planned]
        later = [
            night
            for night, gap in zip(planned, gaps, strict=True)
            if not gap or (weekly and gap > 0 and gap % 7 == 0)
        ]
        return tonight * (day == line.today) + later

    def is_no_day(found: re.Match[str]) -> object:
        before, word = text[: found.start()], found[0].lower()
        if _NOT_BEFORE.search(before) or text.startswith(_NOT_AFTER, found.end()):
            return True
        # Sun and 金 play badminton too.
        short = word.isalpha() and len(word) < (4 if word.isascii() else 2)
        return not before.endswith("on ") and (line.context.directory.knows(word) or (short and not on(word)))

    fields, rest = terms.take(text, terms.DAYS, is_no_day)
    fitting = [on(words) for words in fields.get("days", ())]
    if not fitting:
        nights = tonight or planned or [hall.need(record)]
    elif not (nights := [night for night in fitting[0] if all(night in others for others in fitting)]):
        day = read_coming_day(terms.only(fields["days"]) or "", line.today)
        raise UserError(_("No night is taking sign-ups for {day}.").format(day=show_day(day)), "!night every")
    fields, untimed = terms.take(rest, terms.CLOCK)
    timed = [
        n for n in nights if n.event.starts and signups.time_of(record.settings, n.event) == fields.get("at")
    ]
    return (timed, untimed) if timed else (nights, rest)
