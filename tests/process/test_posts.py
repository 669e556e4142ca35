"""Boards, sign-ups and menus, on a Discord that keeps its stricter rules. The `wire` fixture checks for stray pushes."""

import pytest

from tests.loopback.payloads import LAYOUT, SEND, SILENT, component_bytes, walk
from tests.process.stage import hurried, scores
from tests.wire import Guild, Reply

pytestmark = pytest.mark.asyncio(loop_scope="session")


def standing(wire, words, channel="general"):
    """The bot's messages with those words that are in the channel now."""
    found = [
        Reply("message", message["channel_id"], id, message)
        for id, message in wire.messages.items()
        if message["channel_id"] == wire.guild.channels[channel] and message["author"] == wire.me
    ]
    return [each for each in found if words in each.content]


async def shows(wire, words, channel="general"):
    return (await wire.until(lambda: standing(wire, words, channel), words))[-1]


async def test_only_a_call_up_notifies(wire, alice):
    for line in "!night start 1", "!in", "!in @everyone, Bob, Chloe", "!next":
        await wire.say(alice, line)
    await shows(wire, "Court 1")
    await wire.slash(alice, "rank")
    ours = [r for r in wire.replies if r.channel_id == wire.guild.channels["general"] and r.kind == "message"]
    [loud] = [reply for reply in ours if not reply.body.get("flags", 0) & SILENT]
    assert loud.content.startswith(f"{alice.mention}: court 1")
    assert loud.body["allowed_mentions"] == {"parse": [], "users": [alice.id]}


async def test_config_advises_on_a_server_that_notifies_of_everything(tmp_path):
    loud, quiet = Guild(), Guild()
    quiet.notifications = 1
    async with hurried(tmp_path / "club.db", guilds=[loud, quiet]) as wire:
        assert "Only @mentions" in (await wire.say(loud.owner, "!config"))[0].content
        assert "Only @mentions" not in (await wire.say(quiet.owner, "!config"))[0].content


async def test_a_board_comes_back_after_its_draw_was_undone(wire):
    for line in "!event new Cup knockout singles 2 courts", "!event enter Ann Bob Chloe Dev", "!event draw":
        await wire.say(wire.guild.owner, line, expect=lambda reply: reply.cause)
    await shows(wire, "**Court 1**")
    await wire.say(wire.guild.owner, "!undo")
    await wire.until(lambda: not standing(wire, "**Court 1**"), "the board to go")
    await wire.say(wire.guild.owner, "!event draw")
    await shows(wire, "**Court 1**")
    assert not wire.rejected


async def test_a_failed_board_holds_back_nothing_and_comes_with_the_permission(wire):
    guild = wire.guild
    await wire.deny(guild, "scores", SEND)
    await wire.slash(guild.owner, "night start", {"options": "1"}, channel="scores")
    await wire.say(guild.members["bob"], "chat", channel="scores", expect=0)
    await wire.say(guild.owner, "!in Zed")
    await wire.until(lambda: "('board', 1)" in wire.log, "the board's failure")
    await wire.say(guild.owner, "!night on tomorrow 19:00 courts 2")
    await shows(wire, "Club night, ")
    await wire.deny(guild, "scores", 0)
    await wire.until(lambda: standing(wire, "Zed", "scores"), "the board", timeout=10)  # the wait was 20 s


async def test_a_board_that_began_with_no_free_court_keeps_its_form(wire):
    owner = wire.guild.owner
    for line in "!event new Cup knockout singles 1 court", "!event enter Ann Bob Chloe Dev", "!event draw":
        await wire.say(owner, line, expect=lambda reply: reply.cause)
    for line in "!night start 1", "!in Emma Felix Grace Hugo":
        await wire.say(owner, line, expect=lambda reply: reply.cause)
    board = await shows(wire, "4 players in")
    assert board.body["flags"] & LAYOUT
    await wire.slash(owner, "night set", {"options": "2"})
    await shows(wire, "**Court 2**")
    assert not wire.rejected


async def test_a_full_hall_of_long_names_fits_and_its_menu_works_twice(wire):
    owner = wire.guild.owner
    names = [chr(0x5C71 + i) * 2 + "左衛門三郎兵衛太郎" * 3 + chr(0x6728 + i) for i in range(90)]
    await wire.say(owner, "!night start 20")
    for some in names[:45], names[45:]:
        await wire.say(
            owner, "!in " + ", ".join(f'"{name}"' for name in some), expect=lambda reply: reply.cause
        )
    await wire.say(owner, "!next", expect=lambda reply: reply.cause)
    for line in "!result", "!night":
        *_others, board = await wire.say(owner, line, expect=lambda reply: reply.cause)
        assert 3000 < component_bytes(board.body) <= 8000
    [menu] = [part for part in walk(board.body["components"], "components") if "options" in part]
    [desk] = await wire.click(owner, board, "Desk")
    assert 3000 < component_bytes(desk.body) <= 8000
    for _pick in range(2):
        assert (await wire.tap(owner, board, menu))[-1].ephemeral


async def test_a_sign_up_in_an_archived_thread_is_posted_afresh_and_read_back(tmp_path):
    guild = Guild(threads={"nights": "general"})
    async with hurried(tmp_path / "club.db", guilds=[guild]) as wire:
        await wire.say(guild.owner, "!night on tomorrow 19:00 courts 2", channel="nights")
        await shows(wire, "2 courts", "nights")
        await wire.archive(guild, "nights")
        await wire.say(guild.owner, "!in Zed")
        await shows(wire, "Coming (1): Zed", "nights")
        await wire.until(lambda: len(standing(wire, "2 courts", "nights")) == 1, "the old one to go")
        await wire.stop()
        await wire.say(guild.owner, "!result AB CD 21-1", channel="nights", expect=0)
        await wire.archive(guild, "nights")
        await wire.start()
        await wire.until(lambda: scores(wire) == [1], "the missed report")
