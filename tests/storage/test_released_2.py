"""A database and a workbook that the second release wrote, with a night, a sign-up and competitions in play."""

import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from bot.club.sessions import signups
from tests.hall import Hall

RELEASED = Path(__file__).with_name("released")
SHOWN = json.loads((RELEASED / "shown-2.json").read_text("utf-8"))
SOON = datetime.fromisoformat(SHOWN["now"]) + timedelta(minutes=5)


@pytest.fixture(params=["database", "workbook"])
async def old(request, tmp_path):
    if request.param == "database":
        shutil.copy(RELEASED / "schema-2.sqlite", tmp_path / "old.db")
    async with Hall.open(tmp_path / "old.db", SOON) as hall:
        if request.param == "workbook":
            await hall.upload((RELEASED / "schema-2.xlsx").read_bytes(), "club.xlsx", "")
        yield hall


async def test_games_players_and_settings_are_whole(old):
    assert await old.export() == SHOWN["export"]
    record = await old.record()
    players = {player.name: player for player in record.roster.known.values()}
    assert (players["Ann"].member, players["Ann"].tags) == (SHOWN["ann"], ("f",))
    assert "Clo" in players["Chloe"].aliases and "Robert" in players["Bob"].aliases and "Zed" not in players
    assert "Europe/London" in await old.say("!config") and "Spring" in await old.say("!season")


async def test_the_night_goes_on(old):
    board = await old.say("!night")
    assert all(line in board for line in SHOWN["!night"].splitlines() if line.startswith("Court"))
    assert "10 players in" in board and "head starts" in board and "Iris with Kate" in board
    assert "Game 10" in await old.say("!result Dev Jamal vs Felix Hugo 21-17")


async def test_the_sign_up_and_the_regular_night_go_on(old):
    assert "Tuesday 19:30" in await old.say("!night every")
    await old.say("!night end")
    await old.press("End now")
    assert "Emma: a place has come free" in await old.say("!out Bob")


async def test_a_date_that_has_a_sign_up_gets_no_second(old):
    await old.restart(minutes=1)
    before = {night.event.id for night in signups.planned(await old.record())}
    await old.say("!night every Tue 18:00 courts 1")
    await old.say("!night every Tue 18:00 off")
    await old.restart(hours=1)
    starts = [night.event.starts for night in signups.planned(await old.record())]
    assert before <= (await old.record()).events.keys() and before and len(starts) == len(set(starts))


async def test_the_competitions_go_on(old):
    assert "Semi-final · Bob vs Olga (+6)" in await old.say("!event Cup")
    assert "1 Chloe 1 1 +9" in await old.say("!event Boxes")
    assert "1 Iris & Jamal 1 1 +6" in await old.say("!event Shield")
    assert "Kate, Liam" in await old.say("!event Open")
    assert "Bob beat Olga (+6) 21-10" in await old.say("!result Bob vs Olga 21-10 21-12")
    assert "Final · Ann vs Bob" in await old.say("!event Cup")


async def test_every_button_that_it_posted_is_still_understood(tmp_path, caplog):
    shutil.copy(RELEASED / "schema-2.sqlite", tmp_path / "old.db")
    async with Hall.open(tmp_path / "old.db", SOON) as hall:
        backend = hall.env.backend
        for id, label in reversed(SHOWN["buttons"].items()):
            row = {"type": 1, "components": [{"type": 2, "style": 2, "label": label, "custom_id": id}]}
            backend.create_message(
                hall.chat.channel.id, backend.bot_user.id, "Old", components=[row], broadcast=False
            )
            hall.news()
            reply = await hall.press(label, typed="Yan")
            assert reply and "expired" not in reply, id
    assert not [record for record in caplog.records if record.exc_info]
