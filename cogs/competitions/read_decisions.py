"""The commands with which an organiser decides a match or a handicap."""

import re

from bot.club.action import Action
from bot.club.competitions.actions import Decide, ListHandicaps, NeitherCame, SetHandicap
from bot.errors import UserError
from bot.i18n import _
from bot.notation.grammar.people import read_people
from bot.notation.line import Line
from cogs.competitions.read import among, choose, holding, named, pick, preferring

_AGAINST = r"(?i)\s(?:vs?\.?|versus|against|over|beats?|対)\s"
_HANDICAP = r"(?i)(?:\s(?:to|on|is))?\s*(?:(?<![\w-])|(?=\+))([-+−]?\d{1,3}|scratch)$"


def _decision(line: Line, *, award: bool) -> Action:
    found, text = named(line, or_over=True)
    if award and (to := re.fullmatch(r"(?i)(.*?)(?:^|\s)to (.+)", text)):  # Ann vs Bob to Bob
        text = f"{to[2]} vs {re.sub(rf'(?i)\b{re.escape(to[2])}\b', '', to[1])} "
    text = re.sub(_AGAINST, ", ", text).strip(", ")
    if not text:
        raise UserError(_("Name the winners.") if award else _("Name the two sides that did not come."))
    people = read_people(text, among(line, found), create=False).together()
    found = holding(preferring(found, lambda each: each.drawn), people.options[0].value)
    return pick(line, found, people, lambda id, who: Decide(id, who, True) if award else NeitherCame(id, who))


def award(line: Line) -> Action:
    return _decision(line, award=True)


def close(line: Line) -> Action:
    return _decision(line, award=False)


def handicap(line: Line) -> Action:
    found, text = named(line)
    found = preferring(found, lambda each: each.event.handicaps)
    if not text:
        return choose(line, found, ListHandicaps)
    if not (figure := re.search(_HANDICAP, text)) or not text[: figure.start()].strip():
        raise UserError(_("Give one entry, then its handicap."))
    value = 0 if figure[1].isalpha() else int(figure[1].replace("−", "-"))
    people = read_people(text[: figure.start()], among(line, found), create=False).together()
    found = holding(found, people.options[0].value)
    return pick(line, found, people, lambda event, players: SetHandicap(event, players, value))
