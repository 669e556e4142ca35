"""A London club's sessions, day after day, against a model of their own. `python -m tests.year.sessions` plays a year.

The bot is down for some mornings and some whole evenings. Each evening members answer, go on holiday and bring a
guest, and the organiser moves or calls off dates. Thursday has two sessions, and every other Wednesday a match.
"""

import asyncio
import random
import re
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from tests.hall import Hall
from tests.year.run import _errors_logged, _timers_that_skip

LONDON = ZoneInfo("Europe/London")
MEMBERS, JUNIORS = ("Ann", "Bob", "Chloe", "Dev", "Kit"), ("Kit",)
TEAM = MEMBERS[:4]
REGULAR = (3, time(18), "Juniors"), (3, time(19, 30), "Seniors"), (6, time(18), "Social")
PLACES = 3


@dataclass
class Session:
    day: date
    at: time
    name: str
    listed: list = field(default_factory=list)  # in the order that they answered
    answered: set = field(default_factory=set)
    reminded: bool = False
    off: bool = False

    @property
    def start(self):
        return datetime.combine(self.day, self.at, LONDON).astimezone(UTC)

    @property
    def words(self):
        return f"{self.day.day} {self.day:%b} {self.name}"

    @property
    def invited(self):
        return {"Juniors": JUNIORS, "Rovers": TEAM}.get(self.name, MEMBERS)


class Club:
    def __init__(self, hall, rng, first):
        self.hall, self.rng, self.accounts = hall, rng, {name: hall.member(name) for name in MEMBERS}
        days = [first + timedelta(n) for n in range(400)]
        self.sessions = [
            Session(d, at, name) for d in days for weekday, at, name in REGULAR if d.weekday() == weekday
        ]
        self.away, self.came, self.owed, self.scores = {}, Counter(), 0, []
        self.heard, self.done = set(), Counter()

    @property
    def now(self):
        return self.hall.env.now()

    @property
    def open(self):
        return [s for s in self.sessions if not s.off and self.now < s.start <= self.now + timedelta(3)]

    async def found(self):
        lines = ["config timezone Europe/London", "config weekly off", f"player add {', '.join(MEMBERS)}"]
        lines += [f"player link {name} {member.mention}" for name, member in self.accounts.items()]
        lines += ["player tag Kit junior", f"player tag {' '.join(TEAM)} firsts"]
        lines += [
            f"night every {when} courts 1 max {PLACES}"
            for when in ('Thu 18:00-19:30 "Juniors" for junior', 'Thu 19:30 "Seniors"', 'Sun 18:00 "Social"')
        ]
        for line in lines:
            await self.hall.say(f"!{line}")

    async def until(self, day, at, *, down=False):
        """Moves the clock on, and checks that exactly the reminders that are due have gone out."""
        moment = datetime.combine(day, at, LONDON).astimezone(UTC)
        if down:
            await self.hall.restart(moment)
            self.done["downtime"] += 1
        else:
            self.hall.env.backend.advance_clock((moment - self.now).total_seconds())
            await self.hall.wait(seconds=0)
        messages = self.hall.env.backend.messages[self.hall.chat.channel.id].values()
        new = [m for m in messages if m.content.startswith("Can you make") and m.id not in self.heard]
        self.heard |= {message.id for message in new}
        expected = []
        for s in self.open:
            silent = [n for n in s.invited if n not in s.answered and self.away.get(n, date.min) < s.day]
            if silent and not s.reminded and timedelta(hours=2) < s.start - self.now <= timedelta(1):
                s.reminded = True
                expected.append(
                    (f"{s.day.day} {s.day:%b} {s.at:%H:%M}", [self.accounts[n].mention for n in silent])
                )
        sent = [
            (re.search(r"\d+ \w+ \d\d:\d\d", m.content)[0], re.findall(r"<@\d+>", m.content)) for m in new
        ]
        assert sorted(sent) == sorted(expected), (self.now, sent, expected)
        self.done["reminders"] += len(sent)

    async def answer(self, session):
        name = self.rng.choice(session.invited)
        coming = name not in session.listed
        said = await self.hall.say(f"!{'in' if coming else 'out'} {session.words}", self.accounts[name])
        assert ("Not coming" in said) != coming and "Cancel" not in self.hall.buttons, said
        session.listed = [*session.listed, name] if coming else [n for n in session.listed if n != name]
        session.answered.add(name)

    async def go_on_holiday(self, session):
        name, last = self.rng.choice(MEMBERS), session.day + timedelta(self.rng.randint(0, 4))
        if last > self.away.get(name, date.min):
            assert "Away up to" in await self.hall.say(
                f"!out until {last.day} {last:%b}", self.accounts[name]
            )
            self.away[name] = last
            for each in self.open:
                each.listed = [n for n in each.listed if n != name or each.day > last]

    async def move(self, session):
        if session.name == "Social" and session.at == time(18):
            said, session.at = await self.hall.say(f"!night on {session.words} 19:30"), time(19, 30)
            self.told(session, said, "the plan has changed")

    async def call_off(self, session):
        self.told(session, await self.hall.say(f"!night cancel {session.words}"), "is called off")
        if self.rng.random() < 0.5:
            await self.hall.say("!undo")
        else:
            session.off = True

    def told(self, session, said, words):
        notice = "".join(line for line in said.splitlines() if words in line)
        assert {n for n, member in self.accounts.items() if member.mention in notice} == set(
            session.listed
        ), said

    async def compare(self):
        record = await self.hall.record()
        stored = {
            (night.event.starts, night.event.name or night.event.opponent): [
                {record.name(e.player) for e in night.entries.values() if e.status in statuses}
                for statuses in (("coming", "moved up"), ("waiting",))
            ]
            for night in record.events.values()
            if night.event.starts > self.now.timestamp() * 1e6
        }
        room = {s.name: 99 if s.name == "Rovers" else PLACES for s in self.open}
        expected = {
            (s.start.timestamp() * 1e6, s.name): [
                set(s.listed[: room[s.name]]),
                set(s.listed[room[s.name] :]),
            ]
            for s in self.open
        }
        assert stored == expected, (self.now, stored, expected)

    async def play(self, session):
        """Those with a place come, with a guest who may pay. Nobody ends the night."""
        tonight = (await self.hall.record()).tonight
        if session.name == "Rovers":
            assert not tonight
            self.scores.append(f"{(ours := self.rng.randint(0, 9))}-{9 - ours}")
            assert self.scores[-1] in await self.hall.say(f"!team firsts {self.scores[-1]} today")
            return
        assert tonight.event.name == session.name
        came = [*session.listed[:PLACES], "Zed"]
        assert "In: " in await self.hall.say(f"!in {' '.join(came)} guest")
        self.came.update(came)
        if self.rng.random() < 0.5:
            self.owed += 1
        else:
            await self.hall.say("/attendance guests")
            await self.hall.pick("Zed", menu="Tick as paid")

    async def day(self, day):
        rng = self.rng
        await self.until(day, time(9), down=rng.random() < 0.15)
        if day.weekday() == 0 and day.isocalendar().week % 2:
            self.sessions.append(match := Session(day + timedelta(2), time(19, 30), "Rovers"))
            await self.hall.say(f"!night on {match.day} 19:30 for firsts vs Rovers 1 pair")
        for _ in range(3 * bool(self.open)):
            [deed] = rng.choices([self.answer, self.go_on_holiday, self.move, self.call_off], [14, 1, 2, 1])
            if self.open:
                await deed(rng.choice(self.open))
                self.done[deed.__name__] += 1
                await self.compare()
        for match in (s for s in self.open if s.name == "Rovers" and s.day == day and s.listed[1:]):
            await self.hall.say(f"!team firsts {day}")
            said = await self.hall.press("Post the team")
            assert sum(self.accounts[name].mention in said for name in match.listed) == 2, said
        if rng.random() < 0.15:
            await self.until(day, time(23, 45), down=True)
            assert not (await self.hall.record()).tonight
            return
        for at in time(18), time(19, 30):
            await self.until(day, at.replace(minute=at.minute + 1))
            for session in (s for s in self.sessions if (s.day, s.at, s.off) == (day, at, False)):
                await self.play(session)

    async def close_the_books(self):
        rows = re.findall(r"(?m)^(\w+) ([1-9]\d*) \d+ \w+$", await self.hall.say("!attendance"))
        assert {name: int(count) for name, count in rows} == self.came
        assert f"Not paid: {self.owed} of {self.came['Zed']}" in await self.hall.say("/attendance guests")
        won = sum(score > "5" for score in self.scores)
        tally = f"won {won}, drew 0, lost {len(self.scores) - won}"
        assert not self.scores or tally in await self.hall.say("!team matches")


async def play(path, seed, first, days):
    """Returns how often each thing was done."""
    with _timers_that_skip(), _errors_logged() as errors:
        async with Hall.open(path, datetime.combine(first, time(6), UTC)) as hall:
            club = Club(hall, random.Random(seed), first)
            await club.found()
            for n in range(days):
                await club.day(first + timedelta(n))
            await club.close_the_books()
    assert not errors
    return club.done


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        print(asyncio.run(play(Path(folder) / "club.db", 0, date(2027, 1, 11), 365)))
