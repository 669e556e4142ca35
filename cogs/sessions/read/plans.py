"""Planning sessions, by a typed line or by the form."""

import re
from dataclasses import replace

from bot import limits
from bot.club.action import Action
from bot.club.sessions import dates
from bot.club.sessions.actions import (
    CallOff,
    Details,
    DropSchedule,
    PlanNight,
    Schedule,
    ShowSchedule,
    TypePlan,
)
from bot.errors import UserError
from bot.games.days import read_weekday
from bot.i18n import _
from bot.notation import terms
from bot.notation.grammar.people import read_person
from bot.notation.line import MENTION, Line
from cogs.night.read import options_of
from cogs.roster.read import known_tag
from cogs.sessions.read.words import PAIRS, QUOTED, day_of, masked, take_name, take_span

_KNOWN = terms.DAYS + terms.CLOCK + terms.PLACES + terms.OPTIONS + terms.WEEKLY + PAIRS
_KEYWORDS = {
    "venue": r"\b(?:at|venue|place)\b:?|場所は?:?|会場は?:?",
    "opponent": r"\b(?:vs?\b\.?|versus\b|against\b)|(?:対戦)?相手は?:?",
    "captain": r"\bcaptain\b:?|(?:キャプテン|主将)は?:?",
}
_FOR = re.compile(r"(?i)(?:\bfor |対象は?:? ?)([\w+\-]+)|([\w+\-]+)(?:向け|(?= (?:vs?|versus|against)\b))")
_NEED = re.compile(
    r"(?i)\b(?:need|looking for) (?:a )?(?:fourth|4th|(?:one|two|three|[1-7])(?: more)?(?! ?court))\b"
    r"|^(?:a (?:fourth|4th)|(?:one|two|three|[1-7]) more)\b|(?:(?:あと)?[1-7]人|メンバー)募集"
)
_DROPPED = {
    "name": "no name|名前なし",
    "venue": "no (?:place|venue)|場所なし",
    "tag": "for (?:everyone|all)|対象なし",
}
_NO_END = re.compile(r"(?i)\bno end\b|終了なし")


def _phrase(text: str, keyword: str) -> tuple[str | None, str]:
    """Takes out a keyword and what it introduces: something in quotes, or the words up to the next known one."""
    if found := re.search(rf"(?i)(?:{keyword}) ?{QUOTED}", text):
        return found[1], text.replace(found[0], " ; ", 1)
    plain = masked(text)
    stops = [found.start() for found in re.finditer("|".join(("[;,\n]", *_KEYWORDS.values())), plain, re.I)]
    terms.take(plain, _KNOWN, unless=lambda found: stops.append(found.start()) or True)  # type: ignore[func-returns-value]
    for found in re.finditer(rf"(?i)(?:{keyword}) ?(?=[^\s\d])", plain):
        end = min((stop for stop in stops if stop >= found.end()), default=len(text))
        if words := re.sub(r"(?i)\s+(?:on|with|and|from)\s*$", "", text[found.end() : end]).strip():
            return words, f"{text[: found.start()]} ; {text[end:]}"
    return None, text


def _tag(line: Line, text: str) -> tuple[str | None, str]:
    for found in _FOR.finditer(masked(text)):
        word = found[1] or found[2]
        if tag := known_tag(line, word):
            return tag, f"{text[: found.start()]} ; {text[found.end() :]}"
        if not (word[0].isdigit() or terms.known_in(word) or (found[2] and "-" not in word)):
            raise UserError(_("Nobody has the tag {tag}.").format(tag=word[:20]), "!player tag Ann junior")
    return None, text


def _captain(line: Line, words: str) -> int:
    if words.lower() == "me":
        return line.request.member or 0
    if MENTION.fullmatch(words):
        return replace(line, text=words).mentioned()[1] or 0
    found = read_person(words, line.context, create=False)
    if found.question or not (member := line.record.player(found.options[0].value.player or 0).member):
        raise UserError(_("Mention the captain, or give the full name of a linked player."))
    return member


def _take_plan(line: Line, text: str) -> tuple[terms.Fields, Details, str]:
    """The terms and the details in a plan, and the rest of it."""
    said: dict[str, str | None] = {}
    for field, pattern in _DROPPED.items():
        text, count = re.subn(rf"(?i)\b(?:{pattern})\b", " ; ", text)
        said |= {field: ""} if count else {}
    need = _NEED.search(text)
    tag, text = _tag(line, text if not need or re.search(QUOTED, text) else text.replace(need[0], " ; "))
    start, until, text = take_span(text)
    for field, keyword in _KEYWORDS.items():
        words, text = _phrase(text, keyword)
        said[field] = words or said.get(field)
    name, text = take_name(line, text)
    said["name"] = name or (
        re.sub("(?i)^(?=a |\\w+ more)", "need ", need[0]).capitalize() if need else said.get("name")
    )
    for field in "name", "venue", "opponent":
        said[field] = line.fields.get(field) or said.get(field)
        if len(said[field] or "") > limits.NAME_LENGTH:
            raise UserError(
                _("A name or a place has at most {limit} characters.").format(limit=limits.NAME_LENGTH)
            )
    text, endless = _NO_END.subn(" ", text)
    fields, rest = terms.take(f"{text} {start or ''}", _KNOWN + terms.OFF + terms.LOOSE_OPTIONS)
    details = Details(
        name=said["name"],
        until=until,
        venue=said["venue"],
        tag=tag or said.get("tag"),
        opponent=said["opponent"],
        captain=_captain(line, words) if (words := said["captain"]) else None,
        pairs=fields.pop("pairs", None),
        casual=bool(need),
        endless=bool(endless),
    )
    return fields, details, rest.replace(";", " ")


def every(line: Line) -> Action:
    """Reads `Thu 18:00-19:30 "Juniors" courts 2 max 12 for junior`, `Tue off`, `off`, or a single date."""
    return _every(line, ()) if line.text else ShowSchedule()


def _every(line: Line, weekdays: tuple[int, ...], series: int | None = None) -> Action:
    fields, details, rest = _take_plan(line, line.text)
    named = {read_weekday(words) for words in fields.pop("days", ())}
    if weekdays and named - {*weekdays}:
        raise _other_day()
    if None in named:
        return once(line)
    weekdays = weekdays or tuple(sorted(day for day in named if day is not None))
    at, places, off = fields.pop("at", None), fields.pop("places", None), fields.pop("off", False)
    if off:
        terms.refuse_rest(rest)
        if fields or places is not None or details != Details(details.name):
            raise UserError(
                _("To drop a regular night, give only its day, time or name."), "!night every Thu off"
            )
        return DropSchedule(weekdays, series, at, details.name)
    if not weekdays and details.name:
        nights = line.record.settings.nights
        weekdays = tuple(sorted({night.weekday for night in nights if dates.is_called(night, details.name)}))
    said = at or fields or places is not None or details != Details()
    options = options_of(fields, rest)
    if not (weekdays and said):
        raise UserError(_("Give the days and the time."))
    return Schedule(weekdays, at, options, places, details, series)


def _other_day() -> UserError:
    return UserError(_("A session stays on its day. Call it off, and plan another."))


def once(line: Line, form: TypePlan | None = None) -> Action:
    fields, details, rest = _take_plan(line, line.text)
    if fields.pop("off", False) or _is_weekly(line.text):
        raise UserError(_("That is for a regular night, or for calling one off."), "!night every Thu off")
    day, at, places = day_of(line, fields.pop("days", ())), fields.pop("at", None), fields.pop("places", None)
    options, form = options_of(fields, rest), form or TypePlan()
    if form.day and day not in (None, form.day):
        raise _other_day()
    if not (day := day or form.day):
        raise UserError(_("Give the date and the time."))
    return PlanNight(day, at, options, places, details, form.event, form.series)


def _is_weekly(text: str) -> bool:
    return bool(re.search(rf"(?i)(?<![a-z])(?:{terms.WEEKLY[0][0]})(?![a-z])", masked(text)))


def filled(line: Line, action: TypePlan) -> Action:
    tag = re.sub("(?i)^for ", "", line.fields.get("tag", ""))
    parts = line.fields.get("when"), line.fields.get("size"), tag and f"for {tag}"
    line = replace(line, text=" ; ".join(filter(None, parts)))
    if action.weekday is not None:
        return _every(line, (action.weekday,), action.series)
    return _every(line, ()) if not action.day and _is_weekly(line.text) else once(line, action)


def call_off(line: Line) -> Action:
    name, text = take_name(line, line.text)
    fields, rest = terms.take(text, terms.DAYS + terms.CLOCK)
    terms.refuse_rest(rest)
    return CallOff(day_of(line, fields.get("days", ())), fields.get("at"), name=name)
