"""`!in` and `!out`: who is meant, and whether for tonight or for a planned session."""

import re
from dataclasses import replace

from bot.club.action import Action, Option, Question
from bot.club.night import hall
from bot.club.night.actions import CheckIn, CheckOut
from bot.club.record.events import EventState
from bot.club.sessions import dates, signups
from bot.club.sessions.actions import Holiday, SignUp
from bot.errors import UserError
from bot.games.days import MONTH, read_coming_day, read_weekday
from bot.games.player import Who
from bot.i18n import _, show_day
from bot.notation import terms
from bot.notation.grammar.people import read_arrivals, read_people
from bot.notation.line import Line
from cogs.sessions.read.words import take_name

# In "see you Saturday", "until 1 Feb" and "Sun" in quotes, the day is not the one that is answered.
_NOT_BEFORE = re.compile(
    r"(?i)(?:\b(?:see (?:you|ya|u)(?: all)?|back|until|till?|from|after|before|except|but|not|every) (?:on )?|また|毎週|[\"“「])$"
)
_NOT_AFTER = ("まで", "から", "以外", "以降")
_PARTICLE = re.compile("(?<=[曜日夜晩])[はのに]")
_APOLOGY = re.compile(
    r"(?i)\b(?:can['’]?t|cannot|won['’]?t) (?:come|make(?: it)?)\b|(?:欠席|お?休み)(?:します|ます|です)?"
)
_DAY = terms.DAYS[0][0]
_UNTIL = re.compile(
    rf"(?i)(?:\b(?:away|on holiday) )?\b(?:until|till?|through) ({_DAY})(?!\w)|({_DAY})まで(?:お?休み(?:ます|です)?)?"
)
_SPAN = re.compile(
    rf"(?i)(?:\bfrom )?(?<![a-z\d])({_DAY}|now|\d\d?(?:st|nd|rd|th)?)"
    rf" ?(?:to|until|till?|through|[-–~〜]|から) ?({_DAY})(?![a-z\d])(?:まで)?"
)
_VAGUE_HOLIDAY = re.compile(
    rf"(?i)\b(?:until|till?) (?:{MONTH}|next|the)\b|\bholiday\b|\bfor \w+ (?:week|month)s?\b"
)


def attendance(line: Line, *, coming: bool, event: EventState | None = None) -> Action:
    """Reads who is in or out, for that `event` or else for the one that the line means."""
    record, text = line.record, _PARTICLE.sub(" ", line.text)
    text = text if coming else _APOLOGY.sub(" ", text)
    if not coming and (span := _SPAN.search(text)) and not line.context.directory.knows(span[1]):
        if span[1].lower() not in ("now", "today", "tonight", "今日"):
            message = _(
                "A holiday starts at once. Book it when you leave, or answer each session by its date."
            )
            raise UserError(message, "!out until 1 Feb")
        text = text.replace(span[0], f" until {span[2]} ")
    if not coming and (until := _UNTIL.search(text)):
        day = read_coming_day((until[1] or until[2]).lower(), line.today)
        away = read_people(text.replace(until[0], " ").strip(), line.context, create=False).together()
        return line.pick(away, lambda players: Holiday(players, day))
    if not coming and _VAGUE_HOLIDAY.search(text):
        raise UserError(_("Give the last day that you are away."), "!out until 1 Feb")
    if event:
        nights = [event]
    else:
        nights, text = _meant(line, text, coming=coming)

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

    if not people.doubtful:
        known = [record.player(who.player).tags if who.player else () for who in people.clear]
        theirs = [n for n in nights if not n.event.tag or all(n.event.tag in tags for tags in known)]
        nights = theirs or nights

    def make(event: int, players: tuple[Who, ...]) -> Action:
        night = record.events[event]
        expected = {entry.player for entry in signups.with_status(night, "coming", "moved up", "waiting")}
        cries_off = not coming and expected.issuperset(who.player for who in players)
        if cries_off or not night.event.opened_at:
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
        night.event.id: _("Tonight") if night.event.opened_at else dates.label(record.settings, night.event)
        for night in nights
    }
    return line.pick_among(_("Which night?"), labels, people.together(), make)


def _meant(line: Line, text: str, *, coming: bool) -> tuple[list[EventState], str]:
    """The nights that fit the name, the day and the time in the text, and the rest of it. With none, tonight comes first."""
    record, tonight = line.record, [line.record.tonight] if line.record.tonight else []
    planned, now = signups.planned(record), line.request.at
    name, text = take_name(line, text, any_quoted=False)
    if name:
        tonight, planned = (
            [n for n in each if dates.is_called(n.event, name)] for each in (tonight, planned)
        )
        if not (tonight or planned):
            raise UserError(_("The sign-up for {name} is not out yet.").format(name=name), "!night every")
    elif coming and tonight and tonight[0].event.closing and signups.at_hand(record, line.request.at):
        tonight, planned = (
            [],
            [night for night in planned if night.event == signups.at_hand(record, line.request.at)],
        )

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
        # Unless it is named, nobody is put down for a member's own game, or for a match that is weeks away.
        usual = [n for n in planned if not (coming and n.event.casual) and signups.is_posted(n.event, now)]
        nights = tonight or (planned if name else usual) or planned or [hall.need(record)]
    elif not (nights := [night for night in fitting[0] if all(night in others for others in fitting)]):
        day = read_coming_day(terms.only(fields["days"]) or "", line.today)
        raise UserError(_("No night is taking sign-ups for {day}.").format(day=show_day(day)), "!night every")
    fields, untimed = terms.take(rest, terms.CLOCK)
    timed = [
        n
        for n in (nights if fitting else [*tonight, *(n for n in planned if not tonight or n in on("today"))])
        if n.event.starts and signups.time_of(record.settings, n.event) == fields.get("at")
    ]
    return (timed, untimed) if timed else (nights, rest)
