"""The register: who came, who has stopped, and which guests have paid."""

import csv
import io

import pytest

from bot.sheets import grid
from tests.cogs.test_sessions import at, linked


async def night(hall, day, *lines, month=1):
    await hall.restart(at(day, 19, month=month))
    await hall.say("!night start 2")
    for line in lines:
        if isinstance(line, int):
            await hall.restart(minutes=line)
        else:
            await hall.say(*line) if isinstance(line, tuple) else await hall.say(line)
    await hall.say("!night end")


@pytest.fixture
async def club(hall):
    [hall.ann] = await linked(hall, "Ann")
    await hall.say("!player add Bob, Chloe, Dev")
    await hall.say("!player tag Bob junior")
    await night(hall, 12, "!in Ann Bob Chloe", ("!in Zed guest", hall.ann))
    await night(hall, 19, "!in Ann Bob", 30, "!out Bob", "!in Zed")
    await night(hall, 2, "!in Ann Bob", month=2)
    return hall


async def register(hall):
    await hall.say("/attendance file")
    return list(csv.reader(io.StringIO(hall.last[0].files["register.csv"].decode("utf-8-sig"))))


async def test_who_came_how_often(club):
    said = await club.say("!attendance", club.ann)
    assert "3 sessions · 3.0 players on average" in said
    assert "Ann 3 2 Feb\nBob 3 2 Feb\nChloe 1 12 Jan\nDev 0 -\nGuests:\nZed 2 19 Jan" in said
    assert "Ann 2 19 Jan" in await club.say("!attendance January")
    assert (await club.say("!attendance juniors last month")).endswith("Last\nBob 2 19 Jan")
    await club.say("!season new Spring")
    assert "Spring\n1 session " in await club.say("!attendance")
    assert "not a season" in await club.say("!attendance Autumn")
    await club.say("!player merge Chloe Ann")
    assert "3 sessions · 2.7 players" in await club.say("!attendance all")


async def test_lapsed_regulars(club):
    for day in 9, 16, 23:
        await night(club, day, "!in Chloe", month=2)
    assert "Nobody has stopped" in await club.say("/attendance lapsed")
    await club.say("!out until 10 Mar", club.ann)
    await club.restart(at(2, 19, month=3))
    said = await club.say("/attendance lapsed")
    assert "Bob 3 2 Feb" in said and "Ann" not in said and "Dev" not in said


async def test_only_organisers_see_what_is_owed_and_only_in_private(club):
    for view in "guests", "lapsed", "file":
        assert "Only an organiser" in await club.say(f"/attendance {view}", club.ann)
        assert "not for the whole channel" in await club.say(f"!attendance {view}")


async def test_a_guests_visits_are_ticked_as_paid(club):
    said = await club.say("/attendance guests")
    assert "Not paid: 2 of 2\n19 Jan · Zed · owed\n12 Jan · Zed · with Ann · owed" in said
    assert "with Ann · paid" in await club.pick("Zed, 12 Jan", menu="Tick as paid")
    await club.say("!undo")
    assert "Not paid: 2 of 2" in await club.say("/attendance guests")
    await club.pick("Zed, 12 Jan", menu="Tick as paid")
    assert (await register(club))[::5] == [
        [
            "name",
            "standing",
            "tags",
            "visits",
            "paid",
            "owed",
            "brought by",
            "2027-01-12",
            "2027-01-19",
            "2027-02-02",
        ],
        ["Zed", "guest", "", "2", "1", "1", "Ann", "paid", "owed", ""],
    ]
    await club.say("!player regular Zed")
    assert "Not paid: 1 of 2" in await club.say("/attendance guests")


async def test_the_register_travels_and_forgets(club):
    await club.say("/attendance guests")
    await club.pick("Zed, 12 Jan", menu="Tick as paid")
    await club.say('!night every Thu 18:00-19:30 "Juniors" at The Annexe courts 2 for junior')
    await club.say("!out until 1 Mar", club.ann)
    before, schedule = await register(club), await club.say("!night")
    await club.say("/export all")
    book = club.last[0].files["club.xlsx"]
    sheets = {name: list(rows) for name, rows in grid.workbook(book, 1)}
    assert [row[0] for row in sheets["Register"]] == ["name", "Ann", "Bob", "Chloe", "Dev", "Zed"]
    await club.say("/club delete")
    await club.press("Delete")
    await club.upload(book, "club.xlsx")
    assert (await register(club), await club.say("!night")) == (before, schedule)
    for name in "Ann", "Zed":
        await club.say(f"!forget {name}")
        await club.press("Forget")
        assert name not in str(await register(club)) + await club.say("/attendance guests")


async def test_the_desk_ticks_tonights_guests(club):
    await club.say("!night start")
    await club.say("!in Yan guest")
    for button in "Desk", "Games":
        await club.press(button)
    assert "Tonight\nNot paid: 1 of 1\n2 Feb · Yan · owed" in await club.press("Paid")
    assert "Not paid: 0 of 1" in await club.pick("Yan", menu="Tick as paid")


async def test_a_slip_at_the_desk_and_a_removed_player_leave_the_register(hall):
    await hall.say("!player add Ann, Bob")
    guests = "!in Xia guest", "!in Yan guest", "!in Zed guest"
    await night(hall, 12, "!in Ann Bob", *guests, "!result Ann Bob 21-3", "!out Ann Zed", 11, "!out Yan")
    await hall.say("!player remove Xia")
    visits = {row[0]: row[3] for row in (await register(hall))[1:]}
    assert visits == {"Ann": "1", "Bob": "1", "Yan": "1"}
    await hall.say("!undo")
    assert "Not paid: 2 of 2" in await hall.say("/attendance guests")
