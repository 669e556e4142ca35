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
    MyPlace,
    MyPoints,
    Pair,
    Predict,
    RemoveSeason,
    ReportSeason,
    ShowPlayer,
    ShowTable,
    StartSeason,
)
from bot.errors import UserError
from bot.games.days import ANY_DAY, COMING_DAY, read_day, read_days, read_month, read_weekday
from bot.games.names import look_alikes, name_key, new_name
from bot.i18n import _
from bot.notation.grammar.people import read_people, read_person
from bot.notation.grammar.results import read_sides
from bot.notation.line import Line, split_page
from bot.ratings import methods
from cogs.roster.read import known_people, known_tag, one_player

_KINDS: dict[str, Literal["singles", "doubles"]] = {
    **dict.fromkeys(("singles", "single", "シングルス"), "singles"),
    **dict.fromkeys(("doubles", "double", "ダブルス"), "doubles"),
}
_STYLES: dict[str, Literal["mixed", "level"]] = {
    "mixed": "mixed",
    "ミックス": "mixed",
    "level": "level",
    "男女別": "level",
}
_EVERYONE = ("all", "全員")
_QUOTES = '"“”「」'
_SEASON_WORDS = 8


def rank(line: Line) -> Action:
    """Reads any of a season, a month, a week or a day, a kind of game, a tag, and a method or a player."""
    text, page = split_page(line.text)
    words, choice, rest = text.split(), ShowTable(page), []
    most = min(len(words), _SEASON_WORDS)
    spans = [(i, j) for i in range(most) for j in range(min(len(words), i + _SEASON_WORDS), i, -1)]
    for i, j in spans:
        if when := _when(line, " ".join(words[i:j]).lower().strip(_QUOTES), choice):
            choice, words[i:j] = when, []
            break
    for word in words:
        if (lower := word.lower()) in _KINDS:
            choice = replace(choice, kind=_KINDS[lower])
        elif lower in _EVERYONE:
            choice = replace(choice, everyone=True)
        elif lower not in methods.METHODS and (tag := known_tag(line, lower)):
            choice = replace(choice, tag=tag)
        elif re.fullmatch(r"\d{1,3}", word):
            choice = replace(choice, page=int(word))
        elif lower not in ("season", "this"):
            rest.append(word)
    return _method_or_player(line, " ".join(rest), choice) if rest else choice


def _when(line: Line, words: str, choice: ShowTable) -> ShowTable | None:
    if words in (*_KINDS, *_EVERYONE, *methods.METHODS):
        return None
    if stretch := _stretch(line, words):
        return replace(choice, season=stretch.id)
    if line.context.directory.knows(words):
        return None  # May is a player first
    if month := read_month(words, line.today):
        return replace(choice, month=month)
    days = read_days(words, line.today)
    return replace(choice, since=days[0], until=days[1]) if days else None


def _stretch(line: Line, words: str) -> seasons.Period | None:
    """The season that is named: by its name, the start of its name, or as `last season`."""
    found = seasons.periods(line.record)
    if named := seasons.named(line.record, words):
        return named
    if words.lower() in ("last season", "前シーズン") and len(found) > 1:
        return found[-2]
    begun = (s for s in reversed(found) if s.id and name_key(s.name).startswith(f"{name_key(words)} "))
    return next(begun, None) if words.lower() != "season" else None


def _method_or_player(line: Line, text: str, choice: ShowTable) -> Action:
    if methods.is_meant(text):
        return replace(choice, method=methods.find(text).name)
    try:
        named = read_person(text, line.context, create=False)
    except UserError:
        if text.lower() == "me":
            raise
        by_key = {name_key(stretch.name): stretch for stretch in seasons.periods(line.record)}
        if near := look_alikes(name_key(text), by_key):
            return replace(choice, season=by_key[near[0]].id)
        message = _("“{words}” is not a season, a month, a tag or a player here.")
        raise UserError(message.format(words=text[:40]), "!rank last month") from None
    return line.pick(named, lambda who: replace(choice, around=who))


def my_place(line: Line, action: MyPlace) -> Action:
    return one_player(lambda who: ShowTable(around=who))(line)


def my_points(line: Line, action: MyPoints) -> Action:
    return one_player(ShowPlayer)(line)


def _season(line: Line, name: str) -> int:
    if stretch := _stretch(line, name.strip(_QUOTES)):
        return stretch.id
    raise UserError(_("There is no season called {name}. !season lists them.").format(name=name[:40]))


def season(line: Line) -> Action:
    name, page = split_page(line.text)
    return ListSeasons(page) if name in ("", "list") else ShowTable(page, _season(line, name))


def new_season(line: Line) -> Action:
    """Reads `Spring`, `Spring from Monday`, or `Spring 2026-03-01`. A weekday alone is part of the name."""
    text = line.text
    dated = re.fullmatch(r"(?i)(.+) (?:from|since) (.+)", text)
    last = re.fullmatch(rf"(?i)(.+?) ({ANY_DAY.pattern}|{COMING_DAY})", text.removesuffix("から"))
    if last and not dated and (text.endswith("から") or read_weekday(last[2]) is None):
        dated = last
    name = new_name((dated[1] if dated else text).strip(_QUOTES))
    return StartSeason(name, read_day(dated[2], line.today) if dated else None)


def remove_season(line: Line) -> Action:
    return RemoveSeason(_season(line, line.text))


def season_report(line: Line) -> Action:
    return ReportSeason(_season(line, line.text) if line.text else None)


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
    """Reads two players, or one against the sender."""
    named = known_people(line)
    if len(named.options[0].value) == 1:
        named = known_people(line, f"me, {line.text}")
    if len(named.options[0].value) != 2:
        raise UserError(_("Name two players."))
    return line.pick(named, HeadToHead)


def chemistry(line: Line) -> Action:
    return one_player(Chemistry)(line) if line.text else Chemistry()


def evaluate(line: Line) -> Action:
    return Evaluate(methods.find(line.text).name if line.text else None)
