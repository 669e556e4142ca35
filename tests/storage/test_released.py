"""A database that the first release wrote, beside what that release showed of it."""

import json
import shutil
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tests.hall import Hall
from tests.nights import waiting

RELEASED = Path(__file__).with_name("released")
SHOWN = json.loads((RELEASED / "shown.json").read_text("utf-8"))


@pytest.fixture
async def old(tmp_path):
    shutil.copy(RELEASED / "schema-1.sqlite", tmp_path / "old.db")
    async with Hall.open(
        tmp_path / "old.db", datetime.fromisoformat(SHOWN["now"]) + timedelta(minutes=5)
    ) as hall:
        yield hall


async def test_games_points_seasons_and_histories_are_whole(old):
    assert await old.export() == SHOWN["export"]
    assert await old.points("all autumn") == SHOWN["autumn"]
    assert SHOWN["points"].items() <= (await old.points()).items()
    for number in 7, 8, 11, 12, 14:
        assert (await old.say(f"!games {number}")).startswith(SHOWN[f"games {number}"] + "\nClub night")
    settings = await old.say("!config")
    assert all(
        part in settings for part in ("classic", "2 games", "Europe/London", "Friday 18:30", "results: on")
    )


async def test_players_and_the_other_clubs_are_whole(old):
    players = {player.name: player for player in (await old.record()).roster.known.values()}
    assert (players["Ward"].aliases, players["Chloe"].aliases, players["Chloe"].tags) == (
        ("Felix",),
        ("Clo",),
        ("f",),
    )
    assert [players[name].status for name in ("Jamal", "Grace", "Former player 9")] == [
        "guest",
        "retired",
        "forgotten",
    ]
    assert players["Iris"].level == pytest.approx(3 / 21) and players["Ann"].member == SHOWN["ids"]["ann"]
    assert "Typo" not in players
    clubs = old.chat.bot.clubs
    squash, japanese = (await clubs.at(1, SHOWN["ids"]["squash"])).record, (await clubs.at(2)).record
    assert (squash.length, len(squash.ledger), japanese.settings.language) == (11, 2, "ja")
    assert [japanese.name(player) for _number, game in japanese.ledger for player in game.players] == [
        "山田",
        "佐藤",
    ]


async def test_the_night_goes_on(old):
    board = await old.say("!night")
    assert (
        "9 players in\nCourt 1 Chloe & Jamal vs Iris & Liam\nCourt 2 Ann & Emma (+14) vs Bob & Ward" in board
    )
    assert waiting(board) == ["Dev", "Hugo"] and "head starts · Bob with Ward · Ann apart from Iris" in board
    assert "Bob & Ward beat Ann & Emma (+14) 21-18 · Game 15" in await old.say("!won Bob 21-18")
    await old.say("!confirm 15")
    await old.say("!night end")
    assert "2 games · 6 players" in await old.press("End now")


async def test_old_changes_can_be_undone(old):
    assert "Undid the import of games 1-4" in await old.say("!undo import")
    assert "Restored game 11" in await old.say("!restore 11")
    await old.say("!undo")
    await old.say("!undo")
    assert "Restored game 8" in await old.say("!undo")
    assert "Undid the correction of game 7.\n7 Ann & Ward beat Grace & Hugo (+6) 21-17" in await old.say(
        "!undo"
    )


@pytest.mark.parametrize("id", SHOWN["buttons"])
async def test_old_buttons_say_that_they_have_expired(old, id):
    backend, row = (
        old.env.backend,
        {"type": 1, "components": [{"type": 2, "style": 2, "label": "Old", "custom_id": id}]},
    )
    backend.create_message(old.chat.channel.id, backend.bot_user.id, "Old", components=[row], broadcast=False)
    old.news()
    assert await old.press("Old") == "That button has expired. Send the command again."
