import io

import openpyxl
import pytest

from tests.hall import THREE_GAMES


async def test_rename_and_alias(hall):
    await hall.report("Ann Bob 21-15")
    assert "Ann is now Ann Lee" in await hall.say("!player rename Ann to Ann Lee")
    await hall.say("!player alias Ann Lee Annie")
    assert "Ann Lee beat Bob" in await hall.report("annie bob 21-3")
    assert "another player's name" in await hall.say("!player rename Bob Annie")
    assert "no other names" in await hall.say("!player alias Ann Lee Annie")


async def test_a_member_cannot_take_over_anothers_player(hall):
    ann, eve = hall.member("Ann"), hall.member("Eve")
    await hall.report("Ann Bob 21-15")
    await hall.say("!player link Ann", ann)
    assert "another member's player" in await hall.say("!player link Ann", eve)
    for line in (
        "rename Ann Evie",
        "unlink Ann",
        "retire Ann",
        "alias Ann Evie",
        "merge Ann Bob",
        f"link Bob {ann.mention}",
    ):
        assert "organiser" in await hall.say(f"!player {line}", eve)
    assert "organiser" in await hall.say("!forget Ann", eve)
    assert "1 game · won 1" in await hall.say("!player", ann)


async def test_merge_joins_histories_unless_they_shared_a_game(hall):
    await hall.report("AB CD 21-15", "AC BD 21-5", "Z D vs B C 19-21")
    assert "both in game 3" in await hall.say("!player merge Z B")
    await hall.say("!player merge Z into A")
    assert await hall.points() == {"A": 5, "C": 3, "B": -2, "D": -6}


async def test_a_mistyped_name_leaves_with_its_game(hall):
    await hall.report("Ann Bob 21-15", "Ann Qwerty 21-3")
    await hall.say("!undo")
    assert "do not know a player" in await hall.say("!predict Ann Qwerty")
    assert "Bob is now Qwerty" in await hall.say("!player rename Bob Qwerty")


async def test_a_starting_level_counts_until_results_override_it(hall):
    await hall.report(*THREE_GAMES, *(f"{game[:5]} 21-{n}" for n in (17, 18, 19) for game in THREE_GAMES))
    assert "Zed starts at +9.0" in await hall.say("!player level Zed +9")
    assert "Margin +" in await hall.say("!predict Zed vs B")
    await hall.report("B Zed" + " 21-10" * 12)
    assert "Margin -" in await hall.say("!predict Zed vs B")


async def test_forget_leaves_no_trace_and_moves_no_points(hall, tmp_path):
    member = hall.member("Wilhelmina")
    await hall.say("!result me B vs C D 21-15", member)
    await hall.say("!player alias me Minette", member)
    await hall.say("!edit 1 21-14", member)
    await hall.report("Wilhelmina C vs B D 21-5")
    squash = hall.chat.guild.create_text_channel("squash")
    await hall.say("!club new", channel=squash)
    await hall.say("!result me Zed 21-3", member, squash)
    await hall.say("!night start 1", member)
    await hall.say("!in", member)
    before = await hall.points()
    await hall.say("!forget", member)
    await hall.press("Forget", member)
    assert list((await hall.points()).values()) == list(before.values())
    assert "reported by someone" in await hall.say("!games 1")
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("club.db*") if path.is_file())
    for trace in b"Wilhelmina", b"Minette", str(member.id).encode(), member.id.to_bytes(8, "big"):
        assert trace not in stored


async def test_deleting_the_club_needs_a_confirmation_and_gives_the_export(hall):
    await hall.report("AB CD 21-15")
    await hall.say("/club delete")
    games = openpyxl.load_workbook(io.BytesIO(hall.last[0].files["club.xlsx"]))["Games"]
    assert list(games.values)[1][2:8] == ("A", "B", "C", "D", 21, 15)
    await hall.report("AC BD 21-5")
    assert "deleted nothing" in await hall.press("Delete")
    await hall.say("/club delete")
    assert "The club is deleted" in await hall.press("Delete")
    assert "club.xlsx" in hall.last[0].files
    assert "No games yet" in await hall.say("!rank")


@pytest.mark.parametrize("command", ["player", "chart", "why"])
async def test_a_player_with_no_games_gets_a_friendly_line(hall, command):
    await hall.say("!player add Zed")
    assert "Zed has not played yet" in await hall.say(f"!{command} Zed") and not hall.last[0].files


@pytest.mark.parametrize("asked_by_the_member", [False, True])
async def test_forget_reaches_a_member_who_only_ever_typed_their_name(hall, asked_by_the_member):
    ann = hall.member("Ann")
    await hall.say("!result Ann Bob 21-15", ann)
    if asked_by_the_member:
        await hall.say("!forget", ann)
        await hall.press("Ann", ann)
        await hall.press("Erase the name")
    else:
        await hall.say("!forget Ann")
        await hall.press("Forget")
    assert "Ann" not in await hall.say("!games 1") + await hall.say("!rank all")
    await hall.say("!player rename Former player 1 Ann")
    assert await hall.points("") == {"Ann": 3, "Bob": -3}


async def test_nobody_takes_over_me_or_links_another_member_by_asking(hall):
    ann, mal = hall.member("Ann"), hall.member("Mal")
    await hall.say("!result me Bob 21-15", mal)
    await hall.say('!player alias Mal "me"', mal)
    await hall.say(f"!why {ann.mention}", mal)
    await hall.press("Bob", mal)
    assert "Which player are you?" in await hall.say("!why", ann) + await hall.say("!why me", ann)
    assert "Bob: from" in await hall.press("Bob", ann) and "Bob: from" in await hall.say("!why me", ann)


async def test_a_claim_lets_nobody_hide_or_rename_an_earlier_player(hall):
    await hall.report("Grace Bob 21-3")
    newbie = hall.member("Newbie")
    await hall.say("!player link Grace", newbie)
    for line in '!player rename Grace "Big Head"', "!player retire me", "!player guest Grace":
        assert "an organiser must" in await hall.say(line, newbie)
    await hall.say("!player rename Grace Grace Hopper", newbie)
    assert (await hall.record()).name(1) == "Grace Hopper"
