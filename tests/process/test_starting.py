"""Starting, and ending with a sentence on what to do."""

import os
import re
import shutil

import pytest

from bot.storage.schema import migrate
from tests.loopback.payloads import ATTACH, EVERYONE, HISTORY, SEND
from tests.process.stage import hurried, scores
from tests.wire import TOKEN, Guild, Wire


async def last_words(wire):
    """The one line that is not a log entry."""
    assert await wire.exited() == 1
    assert TOKEN not in wire.log and "s3cret" not in wire.log
    sentence, *others = [line for line in wire.log.splitlines() if not re.search("INFO|WARNING", line)]
    assert not others, wire.log
    return sentence


async def refusal(**options):
    async with Wire(autostart=False, **options) as wire:
        await wire.spawn()
        return await last_words(wire)


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"env": {"DISCORD_TOKEN": ""}}, "There is no token"),
        ({"env": {"DISCORD_TOKEN": "wrong.s3cret"}}, "Discord refused the token"),
        ({"privileged": False}, "Turn on Message Content Intent"),
    ],
)
async def test_a_wrong_set_up_ends_with_one_sentence(options, advice):
    assert (await refusal(**options)).startswith(advice)


async def test_a_read_only_database_is_refused_untouched(tmp_path):
    # Root ignores file modes unless it gives up that capability.
    launcher = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-all"] if os.geteuid() == 0 else []
    if launcher and not shutil.which("setpriv"):
        pytest.skip("root needs setpriv to be refused a file")
    migrate(path := tmp_path / "club.db")
    path.chmod(0o400)
    assert "read-only" in await refusal(env={"EVENCOURT_DB": path}, launcher=launcher)
    assert list(tmp_path.iterdir()) == [path]


async def test_a_damaged_database_is_refused_untouched(tmp_path):
    migrate(path := tmp_path / "club.db")
    path.write_bytes(damaged := path.read_bytes()[:-4096] + b"\xff" * 4096)
    assert "damaged" in await refusal(env={"EVENCOURT_DB": path})
    assert path.read_bytes() == damaged


async def test_without_the_intent_or_some_permissions_until_the_token_is_reset(tmp_path):
    bare, mute = (Guild(bot_permissions=EVERYONE & ~denied) for denied in (ATTACH | HISTORY, SEND))
    options = {"guilds": [bare, mute], "privileged": False, "env": {"EVENCOURT_MESSAGE_CONTENT": "false"}}
    async with hurried(tmp_path / "club.db", **options) as wire:
        bot = f"<@{wire.me['id']}>"
        await wire.say(bare.owner, "!result AB CD 21-1", expect=0)
        await wire.say(bare.owner, f"{bot} result AB CD 21-2")
        await wire.slash(bare.owner, "result", {"game": "AB CD 21-3"})
        assert scores(wire) == [2, 3]
        [reply] = await wire.say(bare.owner, f"{bot} export")
        assert "Attach Files" in reply.content and not reply.files
        assert "Game 1" in (await wire.slash(mute.owner, "result", {"game": "AB CD 21-4"}))[0].content
        assert not wire.rejected and f"client_id={wire.me['id']}" in wire.log
        await wire.disconnect(4004)
        assert (await last_words(wire)).startswith("Discord refused the token")


async def test_two_shards_and_a_session_that_cannot_resume(tmp_path):
    guilds = [Guild(id=2 << 22), Guild(id=3 << 22)]
    wire = hurried(tmp_path / "club.db", guilds=guilds, shards=2)
    wire.prelude += "async def at_once(*shard, **initial): pass\nEvencourt.before_identify_hook = at_once"
    async with wire:
        for shard, guild in enumerate(guilds):
            await wire.say(guild.owner, f"!result AB CD 21-{shard}")
        await wire.disconnect(resumable=False)
        for shard, guild in enumerate(guilds):
            await wire.say(guild.owner, f"!result AC BD 21-1{shard}", expect=0)
        await wire.until(lambda: len(wire.replies) == 4, "catching up")
        assert [scores(wire, guild) for guild in guilds] == [[0, 10], [1, 11]]
        assert wire.gateway.identified == 4 and "Traceback" not in wire.log
