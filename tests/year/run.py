"""Plays a season from a seed: founds a club, lives through its evenings, and at the end exports and imports it."""

import logging
import random
from collections import Counter
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta
from logging.handlers import BufferingHandler
from unittest.mock import patch

from discord.ext import tasks
from discord.utils import utcnow

from tests.hall import Hall
from tests.year import boxes, correcting, nights, organising, queue, roster, screen, signups  # noqa: F401
from tests.year.model import Difference
from tests.year.record import Record
from tests.year.season import INTENTIONS, NIGHTS_OPEN, Season

_NAMES = {roster.first(name): name for name in (*roster.REGULARS, *roster.TWINS, *roster.VISITORS)}
_WITH_PHONES = "Ann", "Chloe", "Dev"
_SLIPS = 0.08
# Without these a season would stall.
_ALWAYS = "next_games", "play_tonight", "play_a_match", "confirm"


@dataclass
class Outcome:
    seed: int
    steps: int = 0  # messages, edits and taps
    days: int = 0
    done: Counter = field(default_factory=Counter)  # by intention
    kind: str | None = None  # of the difference, if there was one
    detail: str = ""
    transcript: str = ""


async def play(path, seed, steps, without=()):
    """Stops at the first difference. Each seed leaves out some intentions, so that the rare ones get their turn."""
    rng, outcome = random.Random(seed), Outcome(seed)
    weights = {
        name: weight * rng.choice([0, 1, 1, 3] if name not in _ALWAYS else [1]) * (name not in without)
        for name, (_function, weight) in sorted(INTENTIONS.items())
    }
    with _timers_that_skip(), _errors_logged() as errors:
        async with Hall.open(path) as hall:
            with closing(Record(path)) as record:
                season, began = Season(hall, record, rng, dict(_NAMES)), hall.env.now()
                try:
                    await _found(season)
                    while season.steps < steps:
                        await _evening(season, weights, outcome.done, steps)
                        await _days_pass(season, outcome.done)
                    await _move_house(season, path)
                    if errors:
                        raise Difference("the bot logged an error", logging.Formatter().format(errors[0]))
                except Difference as difference:
                    outcome.kind, outcome.detail = f"{season.doing}: {difference.kind}", str(difference)
                    outcome.detail += "".join(f"\n{logging.Formatter().format(each)}" for each in errors[:1])
                outcome.steps, outcome.days = season.steps, (season.now - began).days
                outcome.transcript = _written(season.transcript)
    return outcome


def _timers_that_skip():
    """After a jump of the clock, discord.py would make up for every missed tick: 2,880 for a day."""
    return patch.object(
        tasks.Loop, "_get_next_sleep_time", lambda loop: utcnow() + timedelta(seconds=loop.seconds)
    )


@contextmanager
def _errors_logged():
    handler = BufferingHandler(10**6)
    handler.setLevel(logging.ERROR)
    logging.root.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logging.root.removeHandler(handler)


def _written(transcript):
    lines = []
    for when, what, posts in transcript:
        lines.append(f"{when:%a %d %b %H:%M:%S} {what}")
        for post in posts:
            buttons = " ".join(f"[{control.label}]" for control in post.controls[:12])
            lines += [f"        {line}" for line in (*post.text.splitlines(), buttons) if line.strip("`")]
    return "\n".join(lines)


async def _found(season):
    await season.say("You", f"!player add {', '.join(_NAMES.values())}")
    await season.say("You", "!config weekly off")
    for name in season.rng.sample(list(_NAMES), 3):
        await season.say("You", f"!player level {name} {season.rng.choice([-6, -3, 4, 7]):+}")
    for name in _WITH_PHONES:
        season.accounts[name] = season.hall.member(name)
        await season.say("You", f"!player link {name} {season.accounts[name].mention}")
    season.accounts["A spectator"] = season.hall.member(roster.VISITORS[0])  # only a namesake
    if season.chance(0.2):
        await season.say("You", "!config confirm on")
        season.confirming = True
    season.compare({})


async def _evening(season, weights, done, steps):
    rng, day = season.rng, season.today
    until = min(season.steps + rng.randint(15, 70), steps)
    while season.steps < until and season.today == day and season.now.hour < 23:
        [season.doing] = rng.choices(list(weights), list(weights.values()))
        before, deeds = season.steps, dict(season.last)
        await INTENTIONS[season.doing][0](season)
        if season.steps == before:
            continue
        done[season.doing] += 1
        season.compare({})
        fresh = [deed for member, deed in season.last.items() if deed is not deeds.get(member)]
        if len(fresh) == 1 and season.chance(_SLIPS if fresh[0].after else 0.5):
            season.doing += ", taken back"
            await correcting.regret(season, fresh[0])
        if season.chance(0.15):
            await season.wait(minutes=rng.choice([2, 6, 12]))
    if season.night_board and season.today == day and season.chance(0.8):
        season.doing = "end_the_night"
        await nights.end_the_night(season)
        if (deed := season.last.get("You")) and not deed.after and season.chance(0.3):
            await correcting.regret(season, deed)


async def _days_pass(season, done):
    """Until the next evening. A night that was left on ends by itself, and one that was planned opens."""
    for _ in range(season.rng.randint(1, 3)):
        season.doing, before = "report_at_the_deadline", season.steps
        await boxes.report_at_the_deadline(season)
        done[season.doing] += season.steps > before
        season.doing = "days_pass"
        day = season.today + timedelta(days=season.now.hour > 12)
        planned = day in season.planned
        await season.wait(max(datetime.combine(day, time(8, tzinfo=UTC)), season.now))
        await boxes.turn_the_boxes(season)
        season.night_target = season.length
        await season.wait(datetime.combine(day, NIGHTS_OPEN) + timedelta(minutes=1))
        if season.record.night != (day if planned else None):
            raise Difference("the night that is on", f"it is that of {season.record.night}")
        season.compare({})
        if planned:
            season.nights.add(day)
            return


async def _move_house(season, path):
    """The club's export must bring it all back after it has been deleted."""
    season.doing = "export_and_import"

    async def contents():
        posts = [await season.say("You", line) for line in ("!rank all", "!event honours")]
        with closing(Record(path)) as record:
            return record.contents() + Counter(post.text for post in posts)

    before = await contents()
    files = list((await season.say("You", "/export all")).files.items())
    question = await season.say("You", "/club delete")
    await season.tap("You", question, screen.control(question, "^Delete"))
    preview = await season.say("You", "!import", files)
    await season.tap("You", preview, screen.control(preview, "^Import"))
    if (after := await contents()) != before:
        raise Difference(
            "it came back changed", f"lost {list(before - after)}, gained {list(after - before)}"
        )
