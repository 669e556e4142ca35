"""The club night's commands."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from bot.club.action import Action, Option, Question
from bot.club.night import hall
from bot.club.night.actions import (
    CheckIn,
    CheckOut,
    ChooseGame,
    Done,
    DropWishes,
    HandOver,
    MakeWish,
    Redraw,
    SetMentions,
    SetOptions,
    ShowBoard,
    StartNight,
    Swap,
    TapIn,
    TypeNames,
)
from bot.club.record.options import Options
from bot.club.sessions import signups
from bot.club.sessions.actions import SignUp
from bot.errors import UserError
from bot.games.player import Who
from bot.i18n import _
from bot.notation.grammar.people import People, read_people, read_person, read_two
from bot.notation.grammar.results import read_sides
from bot.notation.line import Line
from cogs.roster.read import known_people
from cogs.settings.read import read_switch

_JAPANESE = {
    "ハンデ": " handicaps",
    "ラウンド": " rounds",
    "シングルス": " singles",
    "ミックス": " mixed",
    "あり": " on ",
    "なし": " off ",
}
_OPTION = re.compile(
    r"(?:(?:games? )?to ?(?P<target>\d{1,4})|(?P<points>\d{1,4}) ?(?:points|点制?)"
    r"|(?P<courts>\d{1,4})(?: ?courts?|面|コート)?|courts? (?P<count>\d{1,4})"
    r"|(?P<no>no )?(?P<word>rounds?|handicaps?|head ?starts?|singles|mixed|level|any)(?: doubles)?(?: (?P<state>on|off))?"
    r")(?: |$)"
)
_COURT = r"(?i)(?:court ?|コート ?)?(\d{1,4})(?:番?コート)?:?"
_GUEST_WORDS = ("guest", "guests", "visitor", "visitors", "ゲスト", "ビジター")


def read_options(text: str) -> Options:
    for japanese, word in _JAPANESE.items():
        text = text.replace(japanese, word)
    text = " ".join(re.sub(r"\b(?:with|and|in)\b|[,、]", " ", text.lower()).split())
    chosen: dict[str, Any] = {}
    while text:
        if not (option := _OPTION.match(text)):
            message = _(
                "“{text}” is not an option. Give the courts, rounds, handicaps, singles, mixed, level or “to 15”."
            )
            raise UserError(message.format(text=text.split()[0]))
        text, word, on = text[option.end() :], option["word"], not option["no"] and option["state"] != "off"
        if target := option["target"] or option["points"]:
            chosen["target"] = int(target)
        elif not word:
            chosen["courts"] = int(option["courts"] or option["count"])
        elif word in ("mixed", "level", "any"):
            chosen["style" if on else "not_style"] = word
        else:
            chosen[{"r": "rounds", "h": "handicaps", "s": "singles"}[word[0]]] = on
    return Options(**chosen)


def night(line: Line) -> Action:
    return set_options(line) if line.text else ShowBoard()


def start(line: Line) -> Action:
    return StartNight(read_options(line.text))


def set_options(line: Line) -> Action:
    return SetOptions(read_options(line.text))


def hand_over(line: Line) -> Action:
    if member := line.mentioned()[1]:
        return HandOver(member)
    if line.text.lower() == "me" and line.request.member:
        return HandOver(line.request.member)

    def to(who: Who) -> Action:
        return HandOver(line.record.player(who.player or 0).member or 0)

    return line.pick(read_person(line.text, line.context, create=False), to)


def _clear_ones_first(line: Line, people: People, make: Callable[[tuple[Who, ...]], Action]) -> Action:
    """One doubtful name never holds up the others."""
    if not (people.clear and people.doubtful and people.doubtful.question):
        return line.pick(people.together(), make)
    options = [Option(reading.label, make(reading.value)) for reading in people.doubtful.options]
    line.doubt = Question(people.doubtful.question, options)
    return make(people.clear)


def sign_up(line: Line, event: int, *, coming: bool = True, guests: bool = False) -> Action:
    people = read_people(line.text, line.context, create=coming or not line.text, words=_GUEST_WORDS)
    return _clear_ones_first(
        line, people, lambda players: SignUp(event, players, coming, guests or bool(people.words))
    )


def _next_planned(line: Line, event: int | None) -> int | None:
    """Between nights, `!in` and `!out` answer the next sign-up."""
    nights = [] if event or line.record.tonight else signups.planned(line.record)
    return nights[0].event.id if nights else None


def check_in(line: Line, *, guests: bool = False, event: int | None = None) -> Action:
    if planned := _next_planned(line, event):
        return sign_up(line, planned)
    event = hall.need(line.record, event).event.id
    # The Tom who is in already is not the one who is meant.
    people = read_people(
        line.text, replace(line.context, tonight=frozenset(), on_court=()), create=True, words=_GUEST_WORDS
    )
    return _clear_ones_first(
        line, people, lambda players: CheckIn(players, guests or bool(people.words), event)
    )


def check_out(line: Line, *, event: int | None = None) -> Action:
    if planned := _next_planned(line, event):
        return sign_up(line, planned, coming=False)
    event = hall.need(line.record, event).event.id
    people = read_people(line.text, line.context, create=False)
    return _clear_ones_first(line, people, lambda players: CheckOut(players, event))


def tap_in(line: Line, action: TapIn) -> Action:
    return (check_out if action.out else check_in)(line, event=action.event)


def typed_names(line: Line, action: TypeNames) -> Action:
    line.text = line.fields["names"]
    return check_in(line, guests=action.guests, event=action.event)


def mentions(line: Line) -> Action:
    return SetMentions(read_switch(line.text))


def _court(text: str) -> int | None:
    if court := re.fullmatch(_COURT, text):
        return int(court[1])
    if text.lower() in ("", "all"):
        return None
    raise UserError(_("Give the court's number."))


def redraw(line: Line) -> Action:
    return Redraw(court=_court(line.text))


def done(line: Line) -> Action:
    return Done(court=_court(line.text))


def court(line: Line) -> Action:
    if not (typed := re.fullmatch(rf"{_COURT}\s+(.+)", line.text, re.DOTALL)):
        raise UserError(_("Give the court's number, then both sides."))
    return line.pick(
        read_sides(typed[2], line.context, create=True), lambda s: ChooseGame(int(typed[1]), s.a, s.b)
    )


def swap(line: Line) -> Action:
    return line.pick(read_two(line.text, line.context, between=("for", "with")), lambda two: Swap(*two))


def wish(bond: Literal["together", "apart"]) -> Callable[[Line], Action]:
    def read(line: Line) -> Action:
        return line.pick(
            read_two(line.text, line.context, between=("from", "with")), lambda two: MakeWish(bond, *two)
        )

    return read


def drop_wishes(line: Line) -> Action:
    return line.pick(known_people(line), DropWishes) if line.text else DropWishes()
