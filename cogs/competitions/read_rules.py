"""A competition's name and rules, as an organiser types them."""

import re
from dataclasses import replace
from string import capwords

from bot.club.action import Option, Question
from bot.club.competitions.actions import NewEvent
from bot.club.record.rules import RuleChanges
from bot.errors import UserError
from bot.games.days import read_weekday
from bot.games.names import look_alikes
from bot.i18n import _
from bot.notation import terms
from bot.notation.grammar.phrases import QUOTED
from bot.notation.line import Line
from bot.notation.names.vocabulary import is_remark
from cogs.roster.read import known_tag
from cogs.sessions.read.words import day_of

RENAMING = r"(?i)(?:^|\s)(?:(?:re)?name|名前) "

_SPELLED = (
    "knockout", "groups", "boxes", "americano", "singles", "doubles", "mixed", "handicap", "courts", "robin", "weeks",
)  # fmt: skip
_TERMS = (
    terms.OTHER_FORMATS + terms.RULES + terms.LOOSE_RULES + terms.DAYS + terms.CLOCK + (("date|日付", {}),)
)
_TITLES = ("大会", "open", "trophy", "plate", "shield", "bowl", "challenge", "championship", "championships")
_MOST_WORDS = 40


def _mended(word: str) -> str:
    sure = len(word) < 5 or word in (*_SPELLED, "single", "double") or terms.known_in(word)
    return word if sure else next(iter(look_alikes(word, _SPELLED)), word)


def _take(line: Line, text: str) -> tuple[terms.Fields, str]:
    """The rules and tags in the text, and the rest of it."""
    fields, rest = terms.take(" ".join(map(_mended, text.lower().split())), _TERMS)
    tags = {
        word: known_tag(line, re.sub("['’]s$", "", word)) for word in terms.words_in(rest) if word != "tag"
    }
    if tag := terms.only(set(filter(None, tags.values()))):
        fields["tag"] = tag
    return fields, " ".join(word for word, tag in tags.items() if not tag)


def take_quoted(text: str) -> tuple[str | None, str]:
    found = re.search(QUOTED, text)
    return (found[0][1:-1], f"{text[: found.start()]} {text[found.end() :]}") if found else (None, text)


def read_rules(line: Line, text: str) -> RuleChanges:
    """The rules in the text, which may end with the word `name` and a new name."""
    text, *named = re.split(RENAMING, text, maxsplit=1)
    quoted, after = take_quoted(named[0]) if named else (None, "")
    fields, rest = _take(line, f"{text} {after}" if quoted else text)
    if others := fields.get("other"):
        message = _(
            "There is no format called “{text}”. Choose knockout, round robin, groups, boxes or americano."
        )
        raise UserError(message.format(text=min(others)))
    message = _(
        "“{text}” is not a rule or a tag. Try knockout, round robin, groups, boxes, americano, singles, mixed,"
        " handicap, “best of 3” or “3 courts”."
    )
    terms.refuse_rest(rest, message)
    fields |= {"day": day_of(line, fields.pop("days", ())), "clock": fields.pop("at", None)}
    kinds = fields.pop("kinds", set())
    if len(kinds) > 1 and kinds != {"groups", "knockout"}:
        raise UserError(_("That names two formats. Choose one."))
    if fields.pop("not_style", None) or fields.get("singles") is False:
        fields.setdefault("style", "any")
    if fields.get("style") == "mixed":
        fields.setdefault("singles", False)
    return RuleChanges(name=quoted or after or None, kind=min(kinds, default=None), **fields)


def read_new(line: Line) -> RuleChanges:
    """A new competition's rules, with what comes before them as its name. A capitalised rule is in both: Winter Boxes."""
    words = line.text.split()
    if (quoted := take_quoted(line.text))[0] or not words or len(words) > _MOST_WORDS:
        return replace(read_rules(line, quoted[1]), name=quoted[0])
    start = next(i for i in range(len(words) + 1) if _only_rules(line, " ".join(words[i:])))
    # What follows a format, or a name in capitals, is a wrong rule rather than more of the name.
    formats = [i for i in range(start) if words[i].islower() and _starts_a_format(words[i : i + 4])]
    capitals = [i + 1 for i, word in enumerate(words[:start]) if word[0].isupper() or word.isdecimal()]
    start = min([start, *formats, *capitals[1:][-1:]])
    start = max(start, _title_ends(words))
    end = next((i for i in range(start, len(words)) if not (start and words[i].istitle())), len(words))
    name = " ".join(words[:end])
    rules = replace(
        read_rules(line, " ".join(words[start:])),
        name=(capwords(name) if name[1:].islower() else name) or None,
    )
    if _may_be_a_rule(" ".join(words[:start]), formatless=not rules.kind):
        question = _("I know no such format or rule. Is “{name}” all the competition's name?").format(
            name=rules.name
        )
        raise Question(question, [Option(_("Yes, that is its name"), NewEvent(rules=rules))])
    return rules


def _title_ends(words: list[str]) -> int:
    """How many words belong to the name although they could be rules: Winter Plate knockout, Friday Americano."""
    format = next(
        (i for i in range(len(words)) if _starts_a_format([w.lower() for w in words[i : i + 4]])), None
    )
    ends = [
        i + 1
        for i, word in enumerate(words[:format])
        if (word.lower() == "plate" or (not i and read_weekday(word) is not None))
        and (word.istitle() or format == i + 1)
    ]
    return max(ends, default=0)


def _only_rules(line: Line, text: str) -> bool:
    try:
        return not _take(line, text)[1]
    except UserError:
        return True  # rules that contradict each other


def _starts_a_format(words: list[str]) -> bool:
    return bool(
        {"kinds", "other"} & terms.take(" ".join(map(_mended, words)), _TERMS, re.Match.start)[0].keys()
    )


def _may_be_a_rule(name: str, *, formatless: bool) -> bool:
    """Whether an unquoted name ends in a word that may have been meant as something else."""
    first, _space, last = name.rpartition(" ")
    if any(start and (end == len(name) or name[start].islower()) for start, end in terms.known_in(name)):
        return True
    # Lower case after a capital, or no capital where the format should be.
    odd = (last.islower() and not first.islower()) or (
        formatless and last.isalpha() and not last[0].isupper()
    )
    return bool(first and odd) and (last == "ladder" or not (is_remark(last) or last in _TITLES))
