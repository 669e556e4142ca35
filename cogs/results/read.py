"""Reports, corrections and searches."""

import re
from dataclasses import replace

from bot import limits
from bot.club.action import Action, Withdraw
from bot.club.results.actions import (
    Beat,
    Confirm,
    Edit,
    ListGames,
    MakeFriendly,
    PickSides,
    Report,
    Restore,
    ShowGame,
    TypeScore,
    Won,
)
from bot.club.results.corrections import is_undone
from bot.club.results.terms import as_said
from bot.club.undo.actions import Undo
from bot.errors import UserError
from bot.games.days import ANY_DAY, PERIOD, read_days
from bot.games.game import Result
from bot.games.names import name_key
from bot.games.player import Who
from bot.i18n import _
from bot.notation.grammar.people import read_people
from bot.notation.grammar.phrases import DASH, Kind, Piece, phrase_at
from bot.notation.grammar.results import read_correction, read_report, read_won
from bot.notation.line import Line, split_page
from bot.notation.names.directory import Directory
from cogs.results import read_competition

_WHEN = re.compile(rf"{ANY_DAY.pattern}|{PERIOD}", re.IGNORECASE)
_UNDONE = ("undone", "deleted", "取消", "取り消し")
_WAITING = ("waiting", "unconfirmed", "承認待ち")


def result(line: Line) -> Action:
    if not line.text:
        return PickSides()
    text, events = read_competition.taken_out(line, line.text)
    readings = read_report(text, line.context)
    return line.pick(
        readings, lambda results: Report(tuple(replace(each, events=events) for each in results))
    )


def won(line: Line) -> Action:
    text, events = read_competition.taken_out(line, line.text)
    return line.pick(
        read_won(text, line.context),
        lambda w: Won(w.winners, w.losers, w.court, w.scores, w.target, w.ending, w.friendly, events),
    )


def typed_score(line: Line, action: TypeScore) -> Action:
    """The form of a game whose winners are known."""
    # It is read as their own `!won`.
    winner = replace(line.record.player(action.winners[0]), member=line.request.member)
    alone = replace(line.context, directory=Directory([winner]), on_court=())
    return line.pick(
        read_won(line.fields["score"], alone),
        lambda read: Beat(
            action.winners,
            action.losers,
            action.fixture,
            read.scores,
            read.target,
            read.ending,
            read.friendly,
        ),
    )


def _numbers(text: str) -> tuple[int, ...]:
    """`12`, `12 14` or `12-20`."""
    text = re.sub(r"(?i)\b(?:games?|and)\b|[#,、]|試合", " ", text)
    parts = re.sub(rf"\s*[{DASH}]\s*", "-", text).split()
    spans = [re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", part) for part in parts]
    ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) for span in spans if span]
    if not spans or not all(spans) or not all(ranges) or sum(map(len, ranges)) > limits.GAMES:
        raise UserError(_("I need a game's number. !games lists them."))
    return tuple(sorted({number for span in ranges for number in span}))


def undo(line: Line) -> Action:
    word = line.text.lower()
    return Undo(imported=word == "import") if word in ("", "last", "import") else Withdraw(_numbers(word))


def restore(line: Line) -> Action:
    return Restore(_numbers(line.text)) if line.text else ListGames(undone=True)


def confirm(line: Line) -> Action:
    return Confirm(_numbers(line.text) if line.text else ())


def edit(line: Line) -> Action:
    """`12 AB CD 21-17`, or `12 21-17` to keep the players."""
    match = re.fullmatch(r"(?is)(?:game )?#?(\d{1,9}):?\s+(.+)", line.text)
    if not match:
        raise UserError(_("Give the game's number, then the result as it should be."))
    number, live = int(match[1]), line.record.games
    if old := dict(iter(live[live.numbers == number])).get(number):
        text, events = read_competition.taken_out(line, match[2])
        if phrase_at(text, 0) == Piece(Kind.FRIENDLY, text):
            return MakeFriendly((number,))
        if not text:
            said = replace(as_said([old.score], old.score.format), starts=None)
            a, b = (tuple(map(Who, side)) for side in (old.a, old.b))
            return Edit(number, Result(a, b, (), old.day, said, events=events))
        readings = read_correction(text, line.context, old)
        return line.pick(readings, lambda result: Edit(number, replace(result, events=events)))
    if 0 < number <= line.record.last_ids["games"]:
        raise is_undone(number)
    raise UserError(_("There is no game {number}.").format(number=number))


def games(line: Line) -> Action:
    text, page = split_page(line.text)
    if number := re.fullmatch(r"#?(\d{1,9})", text):
        return ShowGame(int(number[1]))
    is_name, day, until = line.record.roster.by_key.__contains__, None, None
    if text.lower() in _UNDONE + _WAITING and not is_name(name_key(text)):
        return Confirm() if text.lower() in _WAITING else ListGames(undone=True, page=page)
    if (typed := _WHEN.search(text)) and not line.context.directory.knows(typed[0]):
        day, until = read_days(typed[0], line.today) or (None, None)
        text = (text[: typed.start()].removesuffix("on ") + text[typed.end() :]).strip() if day else text
    if not text:
        return ListGames(day=day, page=page, until=until)
    named = read_people(text, line.context, create=False).together()
    return line.pick(named, lambda players: ListGames(players, day, page=page, until=until))
