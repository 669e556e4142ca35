"""The club night's commands."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Literal

from bot.club.action import Action
from bot.club.night import hall
from bot.club.night.actions import (
    CheckIn,
    ChooseGame,
    Done,
    DropWishes,
    HandOver,
    MakeWish,
    Redraw,
    SetCourts,
    SetMentions,
    SetOptions,
    ShowBoard,
    SitOut,
    StartNight,
    Swap,
    TapIn,
    TapSitOut,
    TypeNames,
)
from bot.club.record.options import Options
from bot.club.sessions import signups
from bot.club.sessions.actions import ShowSessions
from bot.errors import UserError
from bot.games.player import Who
from bot.i18n import _
from bot.notation import terms
from bot.notation.grammar.people import read_guests, read_person, read_two
from bot.notation.grammar.results import read_sides
from bot.notation.line import Line
from cogs.night.read_attendance import attendance
from cogs.roster.read import known_people
from cogs.settings.read import read_switch

_COURT = r"(?i)(?:court ?|コート ?)?(\d{1,4})(?:番?コート)?:?"
_COURT_WORDS: terms.Terms = (
    (
        "closed?|shut|off|out(?: of use)?|unavailable|booked|taken|reserved|busy|coach(?:ing)?|lessons?|training"
        "|(?:league )?match|閉鎖|閉じる|使用不可|休止|クローズ|レッスン|コーチング|予約",
        {"open": False},
    ),
    ("(?:re)?open(?:ed)?|free|available|再開|開放|オープン", {"open": True}),
    ("is|are|now|again|tonight|courts?|コート", {}),
)


def options_of(fields: terms.Fields, rest: str) -> Options:
    """The options that were taken from a line, if nothing else is left of it."""
    terms.refuse_rest(
        rest,
        _(
            "“{text}” is not an option. Give the courts, rounds, handicaps, equals, singles, mixed, level or “to 15”."
        ),
    )
    return Options(**fields)


def night(line: Line) -> Action:
    if line.text:
        return set_options(line)
    record = line.record
    return (
        ShowSessions()
        if not record.tonight and (signups.planned(record) or record.settings.nights)
        else ShowBoard()
    )


def start(line: Line) -> Action:
    return StartNight(options_of(*terms.take(line.text, terms.OPTIONS + terms.LOOSE_OPTIONS)))


def set_options(line: Line) -> Action:
    return SetOptions(options_of(*terms.take(line.text, terms.OPTIONS + terms.LOOSE_OPTIONS)))


def hand_over(line: Line) -> Action:
    rest, member = line.mentioned()
    if member:
        replace(rest, text=rest.text.removeprefix("to")).only_remarks()
        return HandOver(member)
    if line.text.lower() == "me" and line.request.member:
        return HandOver(line.request.member)

    def to(who: Who) -> Action:
        return HandOver(line.record.player(who.player or 0).member or 0)

    return line.pick(read_person(line.text, line.context, create=False), to)


def tap_in(line: Line, action: TapIn) -> Action:
    return attendance(
        line, coming=not action.out, event=hall.need(line.record, action.event) if action.event else None
    )


def check_in(line: Line) -> Action:
    return attendance(line, coming=True)


def check_out(line: Line) -> Action:
    return attendance(line, coming=False)


def sit_out(line: Line, action: TapSitOut | None = None) -> Action:
    event = hall.need(line.record, action.event if action else None).event.id
    names = re.sub(r"(?i)^out\b|\b(?:for )?(?:one|1|a) game\b", " ", line.text).strip()
    return line.pick(known_people(line, names), lambda players: SitOut(players, event))


def typed_names(line: Line, action: TypeNames) -> Action:
    line.text, night = line.fields["names"], hall.need(line.record, action.event)
    if action.guests:
        return line.pick(
            read_guests(line.text, line.context), lambda guests: CheckIn(guests, True, action.event)
        )
    return attendance(line, coming=True, event=night)


def mentions(line: Line) -> Action:
    return SetMentions(read_switch(line.text))


def _court(text: str) -> int | None:
    if court := re.fullmatch(_COURT, text):
        return int(court[1])
    if text.lower() in ("", "all"):
        return None
    raise UserError(_("Give the court's number."))


def redraw(line: Line) -> Action:
    if re.fullmatch("(?i)(?:the )?next(?: game)?|次(?:の試合)?", line.text):
        if not (named := hall.need(line.record).named):
            raise UserError(_("There is no game to redraw."))
        return Redraw(named.id)
    return Redraw(court=_court(line.text))


def done(line: Line) -> Action:
    return Done(court=_court(line.text))


def court(line: Line) -> Action:
    fields, rest = terms.take(line.text, _COURT_WORDS)
    numbers = re.findall(r"\d+", rest)
    if "open" in fields and numbers and not terms.words_in(re.sub(r"\b\d{1,4}(?!\d)番?", " ", rest)):
        return SetCourts(tuple(sorted({*map(int, numbers)})), fields["open"])
    if not (typed := re.fullmatch(rf"{_COURT}\s+(.+)", line.text, re.DOTALL)):
        raise UserError(_("Give the court's number, then both sides, or closed or open."))
    return line.pick(
        read_sides(typed[2], line.context, create=True, length=False),
        lambda s: ChooseGame(int(typed[1]), s.a, s.b),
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
