"""`!team`: a team to pick, a match's score, or the list of matches."""

import re

from bot.club.action import Action, Option, Question
from bot.club.request import stamp
from bot.club.sessions import dates, signups, teams
from bot.club.sessions.actions import ListTeamMatches, PickTeam, ScoreMatch, TypeMatchScore
from bot.errors import UserError
from bot.games.days import read_day
from bot.games.player import Who
from bot.i18n import _
from bot.notation import terms
from bot.notation.grammar.people import read_people, read_two
from bot.notation.line import Line
from bot.storage.rows import Event
from cogs.roster.read import known_tag
from cogs.sessions.read.words import PAIRS, day_of

_SCORE = re.compile(r"(?<![\w/.-])(\d\d?) ?[-–ー:対] ?(\d\d?)(?![\w/.-])")
_KEEP = re.compile(r"(?i)\bkeep(?:ing)?\b|固定")
_LIST: terms.Terms = (("matches|fixtures|results|試合|日程", {"list": True}),)
_WISHES: terms.Terms = (
    *PAIRS,
    ("mixed|ミックス|混合", {"mixed": True}),
    ("(?:even|balanced)(?: pairs)?|均等", {"shape": "even"}),
    ("(?:strong|stacked)(?: first(?: pair)?)?|エース", {"shape": "strong"}),
)


def _take_tag(line: Line, text: str) -> tuple[str | None, str]:
    """Takes out the first word that is a tag. A player's name is none, and `mixed` is one only if no other is."""
    played = {match.tag for match in teams.matches(line.record)}
    words = [word for word in text.split() if not line.context.directory.knows(word)]
    for word in sorted(words, key=lambda word: word.lower() == "mixed"):
        if tag := word.lower() if word.lower() in played else known_tag(line, word):
            return tag, re.sub(rf"(?<!\S){re.escape(word)}(?!\S)", " ", text, count=1).strip()
    return None, text


def team(line: Line) -> Action:
    text, *kept = _KEEP.split(line.text)
    tag, text = _take_tag(line, text)
    fields, rest = terms.take(text, _LIST)
    if not line.text or fields:
        terms.refuse_rest(" ".join((rest, *kept)))
        return ListTeamMatches(tag, _page_of_today(line, tag))
    if score := _SCORE.search(text):
        terms.refuse_rest(" ".join(kept))
        return _scored(line, tag, text.replace(score[0], " "), (int(score[1]), int(score[2])))
    fields, text = terms.take(text, _WISHES)
    keep = []
    for words in kept:
        more, words = terms.take(words, (*_WISHES, ("together", {})))
        fields |= more
        keep.append(_two(line, words))
    wishes = fields.get("shape", "any"), fields.get("pairs"), fields.get("mixed", False), tuple(keep)
    if not tag:
        if len(words_left := terms.words_in(text)) < 2:
            if words_left:
                raise UserError(
                    _("Nobody has the tag {tag}.").format(tag=words_left[0][:20]), "!player tag Ann men-1"
                )
            raise UserError(_("Give a tag, or the players to pick from."))
        people = read_people(text, line.context, create=False).together()
        return line.pick(people, lambda players: PickTeam(None, *wishes, players=players))
    coming = [match for match in teams.matches(line.record, tag) if not match.ended_at]
    fitting, day, text = _narrowed(coming, text)
    terms.refuse_rest(text)
    if day:
        fitting = [m for m in fitting if signups.day_of(line.record.settings, m) == day_of(line, day)]
    elif fitting is coming:
        return PickTeam(None, *wishes, tag=tag)
    if not fitting:
        raise UserError(_("There is no such match."), "!team matches")
    return PickTeam(fitting[0].id, *wishes)


def _two(line: Line, words: str) -> tuple[Who, Who]:
    found = read_two(words.strip(" ,"), line.context, between=("with",))
    if found.question:
        raise UserError(_("Give the full names of the pair to keep."), "!team men-1 keep Ann & Bob")
    return found.options[0].value


def _page_of_today(line: Line, tag: str | None) -> int:
    found = teams.matches(line.record, tag)
    return max(sum(bool(match.ended_at) for match in found) - 1, 0) // teams.MATCHES_A_PAGE + 1


def _narrowed(matches: list[Event], text: str) -> tuple[list[Event], set[str], str]:
    """The matches against any opponent that the text names, the words for a day in it, and the rest."""
    for name in sorted({match.opponent for match in matches}, key=len, reverse=True):
        if found := re.search(
            rf"(?i)(?:\b(?:vs?|against) )?\"?(?<![a-z]){re.escape(name)}(?![a-z])\"?", text
        ):
            matches, text = [m for m in matches if dates.is_called(m, name)], text.replace(found[0], " ")
            break
    fields, text = terms.take(text, terms.DAYS)
    return matches, fields.get("days", set()), text


def _scored(line: Line, tag: str | None, text: str, score: tuple[int, int]) -> Action:
    record, now = line.record, stamp(line.request.at)
    begun = [match for match in reversed(teams.matches(record, tag)) if (match.starts or 0) <= now]
    fitting, days, text = _narrowed(begun, text)
    said, text = terms.take(text, (("won|beat|勝ち", {"won": True}), ("lost(?: to)?|負け", {"won": False})))
    terms.refuse_rest(text)
    if said:
        score = (max(score), min(score)) if said["won"] else (min(score), max(score))
    if words := terms.only(days):
        fitting = [m for m in fitting if signups.day_of(record.settings, m) == read_day(words, line.today)]
    if not fitting:
        raise UserError(_("That match has not been played."), "!team matches")
    named = bool(days) or fitting is not begun
    open_ = [match for match in fitting if not match.score]
    if len(open_ or fitting) == 1 and (open_ or named):
        return ScoreMatch((open_ or fitting)[0].id, score)
    options = [
        Option(dates.label(record.settings, m), ScoreMatch(m.id, score)) for m in (open_ or fitting)[:8]
    ]
    raise Question(
        _("Which match?") if open_ else _("Each match has its score. Which should be corrected?"), options
    )


def typed_score(line: Line, action: TypeMatchScore) -> Action:
    if not (score := _SCORE.fullmatch(line.fields["score"])):
        raise UserError(_("Give the score as two numbers, ours first."), "6-3")
    return ScoreMatch(action.event, (int(score[1]), int(score[2])))
