"""Tables, seasons, forecasts and profiles."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from bot.club.action import Action
from bot.club.standings import seasons
from bot.club.standings.actions import (
    Chart,
    Chemistry,
    Evaluate,
    Handicap,
    HeadToHead,
    ListSeasons,
    Pair,
    Predict,
    RemoveSeason,
    ShowTable,
    StartSeason,
)
from bot.errors import UserError
from bot.games.days import ANY_DAY, read_day
from bot.games.names import new_name
from bot.games.player import Who
from bot.i18n import _
from bot.notation.commands.roster import known_people, known_tag
from bot.notation.line import Line, split_page
from bot.notation.people import read_people, read_person
from bot.notation.results import read_sides
from bot.ratings import methods

_KINDS: dict[str, Literal["singles", "doubles"]] = {
    **dict.fromkeys(("singles", "single", "シングルス"), "singles"),
    **dict.fromkeys(("doubles", "double", "ダブルス"), "doubles"),
}
_STYLES: dict[str, Literal["mixed", "level"]] = {"mixed": "mixed", "ミックス": "mixed", "level": "level"}
_QUOTES = '"“”「」'
_SEASON_WORDS = 8


def rank(line: Line) -> Action:
    text, page = split_page(line.text)
    words, choice, rest = text.split(), ShowTable(page), []
    most = min(len(words), _SEASON_WORDS) if line.record.seasons else 0
    spans = [(i, j) for i in range(most) for j in range(min(len(words), i + _SEASON_WORDS), i, -1)]
    for i, j in spans:
        name = " ".join(words[i:j]).lower()
        if name not in (*_KINDS, "all", *methods.METHODS) and (
            stretch := seasons.named(line.record, name.strip(_QUOTES))
        ):
            choice, words[i:j] = replace(choice, season=stretch.id), []
            break
    for word in map(str.lower, words):
        if word in _KINDS:
            choice = replace(choice, kind=_KINDS[word])
        elif word in ("all", "全員"):
            choice = replace(choice, everyone=True)
        elif word not in methods.METHODS and (tag := known_tag(line, word)):
            choice = replace(choice, tag=tag)
        elif re.fullmatch(r"\d{1,3}", word):
            choice = replace(choice, page=int(word))
        elif word != "season":
            rest.append(word)
    return replace(choice, method=methods.find(" ".join(rest)).name) if rest else choice


def _season(line: Line, name: str) -> int:
    if stretch := seasons.named(line.record, name.strip(_QUOTES)):
        return stretch.id
    raise UserError(_("There is no season called {name}. !season lists them.").format(name=name[:40]))


def season(line: Line) -> Action:
    name, page = split_page(line.text)
    return ListSeasons(page) if name in ("", "list") else ShowTable(page, _season(line, name))


def new_season(line: Line) -> Action:
    """`Spring`, `Spring from Monday`, or `Spring 2026-03-01`. A weekday alone is part of the name."""
    text = line.text
    dated = re.fullmatch(r"(?i)(.+) (?:from|since) (.+)", text)
    last = re.fullmatch(rf"(?i)(.+?) ({ANY_DAY.pattern})", text.removesuffix("から"))
    if last and not dated and (text.endswith("から") or re.search(r"\d", last[2])):
        dated = last
    name = new_name((dated[1] if dated else text).strip(_QUOTES))
    return StartSeason(name, read_day(dated[2], line.today) if dated else None)


def remove_season(line: Line) -> Action:
    return RemoveSeason(_season(line, line.text))


def sides(make: type[Predict] | type[Handicap]) -> Callable[[Line], Action]:
    def read(line: Line) -> Action:
        return line.pick(
            read_sides(line.text, line.context, create=False), lambda s: make(s.a, s.b, s.target)
        )

    return read


def pair(line: Line) -> Action:
    people = read_people(line.text, line.context, create=True, words=_STYLES)
    style = next((_STYLES[word] for word in people.words), None)
    return line.pick(people.together(), lambda players: Pair(players, style or "any"))


def chart(line: Line) -> Action:
    return line.pick(known_people(line), Chart)


def head_to_head(line: Line) -> Action:
    """One name means against the sender."""
    named = known_people(line)
    if len(named.options[0].value) == 1:
        named = known_people(line, f"me, {line.text}")
    if len(named.options[0].value) != 2:
        raise UserError(_("Name two players."))
    return line.pick(named, HeadToHead)


def chemistry(line: Line) -> Action:
    name, page = split_page(line.text)

    def of(who: Who | None) -> Action:
        return Chemistry(who, page)

    return line.pick(read_person(name, line.context, create=False), of) if name else of(None)


def evaluate(line: Line) -> Action:
    return Evaluate(methods.find(line.text).name if line.text else None)
