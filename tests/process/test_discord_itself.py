"""Where Discord differs from what a simple mock would do."""

import re

import pytest

from tests.loopback.payloads import ATTACH, HISTORY, THREAD_CREATED, VIEW
from tests.process.stage import hurried, scores
from tests.wire import Guild

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_thread_named_after_a_report_is_no_report(wire, alice):
    await wire.say(alice, "!result AB CD 21-1")
    await wire.say(alice, "!result AC BD 21-2", type=THREAD_CREATED, expect=0)
    await wire.say(alice, "!result AD BC 21-3")
    assert scores(wire) == [1, 3]


async def test_the_bots_own_role_stands_for_it(wire, alice):
    await wire.say(alice, f"<@&{wire.guild.bot_role}> result AB CD 21-1")
    assert scores(wire) == [1]


async def test_another_bots_delete_undoes_nothing(wire, alice):
    await wire.say(alice, "!result AB CD 21-1")
    await wire.say(alice, "!delete 1")
    assert scores(wire) == [1]


async def test_a_new_club_speaks_the_language_of_its_first_interaction(wire, alice, bob):
    alice.locale = wire.other.members["bob"].locale = "ja"
    await wire.slash(alice, "result", {"game": "AB CD 21-1"})
    for reply in await wire.say(bob, "!rank") + await wire.slash(bob, "rank"):
        assert "順位表" in reply.content
    await wire.slash(wire.other.members["alice"], "result", {"game": "AB CD 21-1"})
    assert "Standings" in (await wire.slash(wire.other.members["bob"], "rank"))[0].content
    await wire.say(alice, "!undo")
    assert scores(wire) == [] and "試合" in (await wire.say(bob, "!rank"))[0].content


async def test_commands_are_for_servers_that_the_bot_has_joined(wire):
    await wire.until(lambda: wire.commands)
    assert all(each["integration_types"] == each["contexts"] == [0] for each in wire.commands.values())


async def test_the_board_outlasts_an_outage(wire, alice):
    await wire.say(alice, "!night start 1")
    wire.fail(f"PATCH /channels/{wire.guild.channels['general']}/messages", 503)
    await wire.slash(alice, "in", {"players": "Zed"})
    await wire.until(
        lambda: any("Waiting:** Zed" in reply.content for reply in wire.replies[-3:]), "the board"
    )


async def test_a_file_goes_with_a_slash_reply_unless_discord_refuses_it(wire, alice):
    await wire.say(alice, "!result AB CD 21-1")
    wire.guild.denied["general"] = ATTACH
    assert list((await wire.slash(alice, "export"))[0].files) == ["games.csv"]
    wire.fail("POST /interactions/", 403)
    [reply] = await wire.slash(alice, "export")
    assert "Attach Files" in reply.content and not reply.files


async def test_missing_permissions_are_named_in_the_channel_and_in_the_log(tmp_path):
    guild = Guild(channels=("general", "private"), denied={"private": VIEW, "general": ATTACH | HISTORY})
    async with hurried(tmp_path / "club.db", guilds=[guild]) as wire:
        await wire.until(lambda: wire.commands)
        wire.rest.public = True
        [board] = await wire.slash(guild.owner, "night start", {"options": "1"}, channel="private")
        [joined] = await wire.click(guild.owner, board, "I'm in")
        assert all("give me View Channel" in reply.content for reply in (board, joined))
        [settings] = await wire.say(guild.owner, "!config")
        assert "Attach Files: no pictures" in settings.content and "Read Message History" in settings.content
        assert "View Channel" not in settings.content
        await wire.stop()
        wire.log = ""
        await wire.start()
        await wire.until(lambda: "In #private" in wire.log and "In #general" in wire.log, "the warnings")
        assert "I lack View Channel: no typed commands" in wire.log and "turn off Public Bot" in wire.log
        assert "clock" not in wire.log and len(wire.rejected) <= 2


async def test_a_server_joined_while_the_bot_was_off_is_greeted_once(tmp_path):
    async with hurried(tmp_path / "club.db") as wire:
        [greeting] = await wire.until(lambda: wire.greetings, "greeting")
        await wire.click(wire.guild.owner, greeting, "日本語")
        await wire.stop()
        wire.guilds.append(late := Guild())
        wire.rest.guild_by_channel[late.channels["general"]] = late
        await wire.start()
        await wire.until(lambda: len(wire.greetings) > 1, "second greeting")
        assert "試合" in (await wire.say(wire.guild.owner, "!rank"))[0].content
        assert [each.channel_id for each in wire.greetings[1:]] == [late.channels["general"]]


async def test_what_is_read_back_has_its_senders_nickname_and_rights(tmp_path):
    async with hurried(tmp_path / "club.db") as wire:
        owner = wire.guild.owner
        owner.nick = "Olive"
        await wire.say(owner, "!rank")
        await wire.stop()
        await wire.say(owner, "!result me Bob 21-2", expect=0)
        await wire.say(owner, "!result Olive Bob 21-3", type=THREAD_CREATED, expect=0)
        await wire.say(owner, "!season new Spring", expect=0)
        await wire.start()
        [table] = await wire.say(owner, "!rank")
        assert "Olive" in table.content and "Spring" in table.content and scores(wire) == [2]


async def test_the_start_waits_for_no_sync_uses_the_systems_certificates_and_checks_the_clock(tmp_path):
    wire = hurried(tmp_path / "club.db")
    wire.prelude += """
import aiohttp, datetime
connector = aiohttp.TCPConnector.__init__
def told(self, **options):
    print("TLS by", type(options.get("ssl")).__module__)
    connector(self, **options)
aiohttp.TCPConnector.__init__ = told
discord.utils.utcnow = lambda: datetime.datetime.now(datetime.UTC) + datetime.timedelta(minutes=20)
"""
    wire.fail("PUT /applications/", "hang")
    async with wire:
        await wire.say(wire.guild.owner, "!result AB CD 21-1")
        assert "TLS by truststore" in wire.log and "clock is +20 minutes" in wire.log


async def test_without_message_content_no_reply_teaches_a_typed_command(tmp_path):
    async with hurried(tmp_path / "club.db", env={"EVENCOURT_MESSAGE_CONTENT": "false"}) as wire:
        await wire.until(lambda: wire.greetings and wire.commands)
        for line in "help all", "help night", "help points", "result x", "event", "season", "help":
            [reply] = await wire.say(wire.guild.owner, f"<@{wire.me['id']}> {line}")
            assert "!" not in reply.content and re.search(r"`/\w+ \S|</[\w ]+:\d+>", reply.content), line
        assert f"</player show:{wire.commands['player']['id']}>" in reply.content
