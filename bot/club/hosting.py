"""Running a club night: who is in, the draws, the wishes, and the results from the courts."""

import asyncio
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import TypeVar, cast

import numpy as np

from bot.club import night as nights
from bot.club.club import Club, Offer
from bot.club.naming import Naming
from bot.club.night import Night
from bot.club.record import Rated
from bot.club.request import Request
from bot.draws.evening import Draw, Evening, Match
from bot.draws.lineup import Profiles
from bot.draws.wishes import Bond, Style
from bot.errors import UserError
from bot.games.handicap import head_start
from bot.i18n import _

T = TypeVar("T")

_SMALLEST_START = 2  # a game within a point is as even as a forecast can tell
_JAPANESE = {
    "ハンデ": "handicaps",
    "ラウンド": "rounds",
    "シングルス": "singles",
    "ミックス": "mixed",
    "あり": " on",
    "なし": " off",
}
_OPTION = re.compile(
    r"(?P<no>no )?(?:(?P<courts>\d{1,4})(?: ?courts?|面|コート)?|courts? (?P<count>\d{1,4})"
    r"|(?P<word>rounds?|handicaps?|head ?starts?|singles|mixed|level|any)(?: doubles)?)(?: (?P<state>on|off))?(?: |$)"
)


@dataclass
class Desk:
    """A copy of the night, with what is needed to work on it."""

    night: Night
    rated: Rated
    naming: Naming

    @property
    def evening(self) -> Evening:
        return self.night.evening

    @property
    def profiles(self) -> Profiles:
        return profiles(self.rated, list(self.evening.pegs))


def profiles(rated: Rated, players: list[int]) -> Profiles:
    groups, roster = rated.fit.groups, rated.record.roster.by_id
    return Profiles(
        points={p: rated.points(p) for p in players},
        tags={p: tag for p in players if p in roster and (tag := roster[p].tag)},
        groups={p: int(groups[p]) for p in players if rated.index(p)},
    )


class _Stale(Exception):
    """Someone else changed the club first."""


async def _change(
    club: Club, request: Request | None, work: Callable[[Desk], T], now: datetime, *, create: bool = False
) -> T:
    """A draw takes a while, so it is made on a copy, outside the lock, and made again if it lost a race."""
    while True:
        rated = await club.rated()
        desk = Desk(nights.need(rated.record.row), rated, Naming(rated.record, request, create=create))
        outcome = await asyncio.to_thread(work, desk)
        night = desk.night
        night.touched = int(now.timestamp())
        for match in desk.evening.playing:
            if match.serial not in night.starts:
                margin = rated.forecast(match.a, match.b).margin
                start = head_start(margin, rated.record.settings.format) * night.handicaps
                night.starts[match.serial] = int(np.sign(margin)) * start * (start >= _SMALLEST_START)
                if night.starts[match.serial]:
                    club.offers.append(Offer.of(match.a, match.b, night.starts[match.serial], now))
        try:
            async with club.changing(request) as change:
                if change.record is not rated.record:
                    raise _Stale
                await desk.naming.save(change)
                await nights.save(change, night)
        except _Stale:
            continue
        return outcome


def _need_host(night: Night, request: Request) -> None:
    if not request.organiser and request.member != night.opener:
        raise UserError(_("Only an organiser, or whoever started the night, can do that."))


def _set_options(night: Night, text: str) -> None:
    for japanese, word in _JAPANESE.items():
        text = text.replace(japanese, word)
    text, evening = " ".join(re.sub(r"\b(?:with|and|in)\b|,", " ", text.lower()).split()), night.evening
    while text:
        if not (option := _OPTION.match(text)):
            message = _(
                "“{text}” is not an option. Give the courts, rounds, handicaps, singles, mixed or level."
            )
            raise UserError(message.format(text=text.split()[0]))
        text, word, on = text[option.end() :], option["word"], not option["no"] and option["state"] != "off"
        if not word:
            evening.set_courts(int(option["courts"] or option["count"]))
        elif word.startswith("round"):
            evening.rounds = on
        elif word.startswith("h"):
            night.handicaps = on
        elif word == "singles":
            evening.wishes = replace(evening.wishes, singles=on)
        else:
            evening.wishes = replace(evening.wishes, style=cast(Style, word) if on else "any")


async def start(club: Club, request: Request, text: str) -> None:
    now = int(request.now.timestamp())
    night = Night(Evening(1, seed=now), request.member, request.channel, started=now, touched=now)
    _set_options(night, text)
    if not re.search(r"\d", text):
        raise UserError(_("How many courts do you have?"))
    async with club.changing(request) as change:
        if change.record.row.night:
            raise UserError(
                _("A club night is already running. Change its courts, or end it first."), "!night set 4"
            )
        await nights.save(change, night)


async def end(club: Club, request: Request | None) -> Night:
    async with club.changing(request) as change:
        night = nights.need(change.record.row)
        if request:
            _need_host(night, request)
        await nights.save(change, None)
    return night


async def move_board(club: Club, channel: int, message: int) -> tuple[int, int | None]:
    """Returns the channel and message where the board was."""
    async with club.changing() as change:
        night = nights.need(change.record.row)
        await nights.save(change, replace(night, channel=channel, board=message))
    return night.channel, night.board


async def set_options(club: Club, request: Request, text: str) -> None:
    def work(desk: Desk) -> None:
        _need_host(desk.night, request)
        _set_options(desk.night, text)

    await _change(club, request, work, request.now)


async def join(club: Club, request: Request, text: str) -> tuple[list[int], list[int]]:
    """Those who came in, and those of them who are new to the club."""

    def work(desk: Desk) -> tuple[list[int], list[int]]:
        naming = desk.naming
        named = naming.people(text)
        arrived = desk.evening.join(named, naming.name)
        if not arrived:
            raise UserError(_("Already in: {names}").format(names=", ".join(map(naming.name, named))))
        naming.keep(arrived)
        return arrived, list(naming.created.values())

    return await _change(club, request, work, request.now, create=True)


async def leave(club: Club, request: Request, text: str) -> tuple[list[int], list[Match]]:
    """Those who left, and their games that are still in play."""

    def work(desk: Desk) -> tuple[list[int], list[Match]]:
        named = desk.naming.people(text)
        return named, desk.evening.leave(named, desk.naming.name)

    return await _change(club, request, work, request.now)


async def fill(club: Club, request: Request) -> Draw:
    return await _change(club, request, lambda desk: desk.evening.fill(desk.profiles), request.now)


async def refill(club: Club, now: datetime) -> Draw:
    return await _change(club, None, lambda desk: desk.evening.refill(desk.profiles), now)


async def redraw(club: Club, request: Request, text: str) -> Draw:
    court = re.fullmatch(r"(?i)(?:court ?)?(\d{1,4})|all|", text)
    if not court:
        raise UserError(_("Give a court's number, or nothing for all courts."))

    number = int(court[1]) if court[1] else None

    def work(desk: Desk) -> Draw:
        # Anyone may redraw a game that has lost a player.
        if number is None or set(desk.evening.on_court(number).players) <= set(desk.evening.present):
            _need_host(desk.night, request)
        return desk.evening.redraw(desk.profiles, number)

    return await _change(club, request, work, request.now)


def _two(desk: Desk, text: str) -> tuple[int, int]:
    named = desk.naming.people(re.sub(r"(?i) (?:for|from) ", " ", text))
    if len(named) != 2:
        raise UserError(_("Name two players."))
    return named[0], named[1]


async def swap(club: Club, request: Request, text: str) -> Draw:
    def work(desk: Desk) -> Draw:
        _need_host(desk.night, request)
        return Draw(tuple(desk.evening.swap(*_two(desk, text), desk.naming.name)))

    return await _change(club, request, work, request.now)


async def wish(club: Club, request: Request, text: str, bond: Bond) -> tuple[int, int]:
    def work(desk: Desk) -> tuple[int, int]:
        pair = _two(desk, text)
        desk.evening.wishes = desk.evening.wishes.adding(bond, *pair, desk.naming.name)
        return pair

    return await _change(club, request, work, request.now)


async def drop_wishes(club: Club, request: Request, text: str) -> None:
    """Those of the named players, or all."""

    def work(desk: Desk) -> None:
        if not text:
            _need_host(desk.night, request)
        kept = desk.evening.wishes.without(*(desk.naming.people(text) if text else ()))
        if kept == desk.evening.wishes:
            raise UserError(_("There is no such wish."))
        desk.evening.wishes = kept

    await _change(club, request, work, request.now)


@dataclass(frozen=True)
class Summary:
    games: int
    rows: list[tuple[int, int, int, int, float]]  # player, games, won, lost, and points gained


def summary(rated: Rated, night: Night) -> Summary:
    record = rated.record
    tonight = np.isin(record.ledger.numbers, list(night.results))
    games, won, lost = record.ledger[tonight].records(len(record.played))
    gains = rated.fit.points - record.fit(record.log[~tonight]).points
    rows = [
        (p, int(games[p]), int(won[p]), int(lost[p]), float(gains[p])) for p in np.flatnonzero(games).tolist()
    ]
    return Summary(int(tonight.sum()), sorted(rows, key=lambda row: -row[-1]))
