import asyncio

import discord
import pytest

from bot.client.cooldown import Cooldown
from bot.errors import UserError
from bot.ratings.simulation import simulate
from bot.sheets.writing import write_csv
from tests.hall import THREE_GAMES

PNG = b"\x89PNG"


async def test_why_splits_the_change(hall):
    await hall.report("A B 21-15", "B C 21-15")
    # A is 3 after the first game. The second makes it A 6, B 0, C -6.
    reply = await hall.say("!why A")
    assert "A: from 0.0 to +6.0" in reply and "1 0.0 +6.0 +3.0" in reply
    assert "From these games: +3.00\nFrom other people's games: +3.00" in reply


async def test_a_profile(hall):
    await hall.say("!config method classic")
    await hall.report(*THREE_GAMES, "AC BD 21-5", "A $x_^$ 21-3")
    reply = await hall.say("!player A")
    assert "position 1 of 4\n5 games · won 4, lost 1\nForm, latest last: W W L W W" in reply
    assert "Best partner: C (won 2, lost 0)\nHardest opponent: C (won 1, lost 1)" in reply
    await hall.say("!chart A $x_^$")
    assert hall.last[0].files["points.png"].startswith(PNG)
    assert "A +" in hall.chat.channel.last_message.attachments[0].description


async def test_head_to_head(hall):
    await hall.report(*THREE_GAMES)
    assert (await hall.say("!h2h A B")).splitlines()[:6] == [
        "A against B",
        "2 games · won 1, lost 1",
        "Mean margin +7.0, expected +7.0",
        "A with B",
        "1 game · won 1, lost 0",
        "Mean margin +6.0, expected +6.0",
    ]


async def test_chemistry_evaluate_and_compare_on_a_real_sized_log(hall):
    await hall.upload(write_csv(simulate(6, 500, pair_effects={(0, 1): 7}).games))
    assert "Pair Pts G\nAnn & Bob +" in await hall.say("!chemistry") and "more than luck" in hall.last[0].text
    assert (await hall.say("!chemistry Ann")).splitlines()[2].startswith("Bob +")
    for line, fact in ("/evaluate", "Calibration of adaptive"), ("!compare", "Most alike"):
        reply = await hall.say(line)
        assert fact in reply and "too little" not in reply
        assert [data[:4] for data in hall.last[0].files.values()] == [PNG]


@pytest.mark.parametrize("games", [[], ["AB CD 21-15"], ["AB CD 9-9 timed"] * 3])
async def test_tiny_clubs_get_plain_answers(hall, games):
    for game in games:
        await hall.report(game)
    assert "too little to judge" in await hall.say("!evaluate")
    for line in "!compare", "!chemistry", "!weekly", "!player A", "!rank blend":
        reply = await hall.say(line)
        assert reply and "Sorry" not in reply and "nan" not in reply


async def test_without_attach_files_the_text_still_arrives(hall):
    guild = hall.chat.guild
    bare = guild.create_text_channel(
        "bare", overwrites={guild.me: discord.PermissionOverwrite(attach_files=False)}
    )
    await hall.report(*THREE_GAMES)
    for line in "!player A", "/player A":
        reply = await hall.say(line, channel=bare)
        assert "+5.0" in reply and "Attach Files" in reply and not hall.last[0].files
    assert "will not delete" in await hall.say("!club delete", channel=bare)


async def test_a_member_runs_one_heavy_command_at_a_time():
    cooldown = Cooldown()
    async with cooldown.member(1):
        with pytest.raises(UserError, match="still working"):
            await cooldown.member(1).__aenter__()
        async with asyncio.timeout(1), cooldown.member(2):
            pass
