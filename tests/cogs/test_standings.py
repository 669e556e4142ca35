import re
from itertools import pairwise

import pytest

from bot.ratings.methods import METHODS
from bot.ratings.simulation import simulate
from bot.replies.text import width
from bot.sheets.writing import write_csv
from tests.hall import THREE_GAMES


async def test_equal_records_tie_and_newcomers_are_apart(hall):
    await hall.report("AB CD 21-15", "AB CD 21-17", "AB CD 21-19", "E F 21-19")
    table = await hall.say("!rank classic")
    assert (
        "1 A +1.0 3 3-0\n1 B +1.0 3 3-0\n3 C -1.0 3 0-3\n3 D -1.0 3 0-3\nProvisional, under 3 games:\nE +1.0"
        in table
    )
    assert await hall.points("singles") == {"E": 1, "F": -1}
    assert set(await hall.points("doubles")) == set("ABCD")
    await hall.say("!config minimum 1")
    assert "Provisional" not in await hall.say("!rank")


async def test_a_newcomers_narrow_win_is_provisional_and_not_first(hall):
    await hall.upload(write_csv(simulate(8, 40, seed=2).games))
    *_others, middle, weak, weakest = await hall.points()
    await hall.report(f"Newton {middle} vs {weak} {weakest} 21-19")
    points = await hall.points()
    assert points["Newton"] < max(points.values())
    assert "games:\nNewton" in await hall.say("!rank")


async def test_150_long_names_are_all_reachable(hall):
    names = [f"{'翔' if i % 2 else 'W'}{'x' * 28}{i:03}" for i in range(150)]
    rows = [f"2027-01-08,{names[i]},,{names[(i + k) % 150]},,21,{i % 19}" for i in range(150) for k in (1, 2)]
    await hall.upload("\n".join(["date,a1,a2,b1,b2,score_a,score_b", *rows]))
    pages = [await hall.say("!rank")]
    while "Next" in hall.buttons:
        assert max(map(width, hall.last[0].text.split("```")[1].splitlines())) <= 37
        pages.append(await hall.press("Next"))
    assert sorted(re.findall(r"\S{32}", "\n".join(pages))) == sorted(names)
    await hall.say("!weekly")
    assert len(hall.last) == 1 and hall.buttons == ["Whole table", "My place"]


async def test_the_table_outlasts_a_member_who_leaves(hall):
    star = hall.member("Star")
    await hall.say("!result me Bob 21-1", star)
    hall.chat.guild.remove_member(star)
    assert await hall.points() == {"Star": 10, "Bob": -10}


async def test_a_new_game_length_rescales_and_loses_nothing(hall):
    await hall.report(*THREE_GAMES)
    assert "rescaled" in await hall.say("!config format 42")
    assert await hall.points() == {"A": 10, "C": 6, "B": -4, "D": -12}
    await hall.say("/config format badminton")
    assert await hall.points() == {"A": 5, "C": 3, "B": -2, "D": -6}


@pytest.mark.parametrize("method", [*METHODS, "Massey", "offense", "blend yeo-johnson margins"])
async def test_every_method_ranks_a_club_of_four_games(hall, method):
    await hall.report(*THREE_GAMES, "AB CD 21-12")
    assert len(re.findall(r"(?m)^\d [ABCD] [-+]?\d", await hall.say(f"!rank {method}"))) == 4


async def test_the_absent_and_guests_leave_the_default_table(hall):
    await hall.report("Old Ann 21-3 2026-06-01", "Ann Bob 21-3", "Zed Bob 21-3", "Rita Bob 21-3")
    await hall.say("!player guest Zed")
    await hall.say("!player retire Rita")
    assert set(await hall.points("")) == {"Ann", "Bob"}
    assert len(await hall.points("all")) == 5


async def test_a_new_season_keeps_everyones_points_and_the_old_table(hall):
    await hall.report(*THREE_GAMES)
    assert "Season report · Earlier games" in await hall.say("!season new Spring")
    assert "1 A +5.0 3 2-1" in await hall.press("Final standings")
    table = await hall.say("!rank")
    assert "1 A +5.0 0 0-0\n2 C +3.0 0 0-0\n3 B -2.0 0 0-0\n4 D -6.0 0 0-0\nG and W-L: this season" in table
    await hall.report("AB CD 21-15")
    assert len(re.findall(r"(?m) 1 [01]-[01]$", await hall.say("!rank"))) == 4
    assert (
        await hall.points("classic")
        == await hall.points("earlier games")
        == {"A": 5, "C": 3, "B": -2, "D": -6}
    )


async def test_imported_years_can_be_divided(hall):
    await hall.report("AB CD 21-15 2025-05-01", "AC BD 21-5 2026-05-01", "AD BC 19-21")
    await hall.say("!season new 2027 from 2027-01-01")
    await hall.say("!season new 2026 from 1 Jan 2026")
    assert "2026 · from 1 Jan 2026 · 1 game" in await hall.say("!season")
    assert await hall.points("2026") == {"A": 5.5, "C": 2.5, "B": -2.5, "D": -5.5}
    assert "Only an organiser" in await hall.say("!season remove 2026", hall.member("Bob"))
    await hall.say("!season remove 2026")
    assert "Earlier games · 2 games" in await hall.say("!season")


async def test_a_channel_can_have_its_own_club(hall):
    await hall.report("AB CD 21-15")
    squash = hall.chat.guild.create_text_channel("squash")
    await hall.say("!result A E 21-3", channel=squash)
    old_reply = hall.last[0]
    await hall.say("!club new", channel=squash)
    assert "Game 1" in await hall.say("!result X Y 21-11", channel=squash)
    assert "no longer uses" in await hall.press("Undo", on=old_reply)
    assert await hall.points(channel=squash) == {"X": 5, "Y": -5}
    assert len(await hall.points()) == 5


async def test_seasons_may_be_called_season(hall):
    await hall.say("!season new Season 1")
    await hall.report("A B 21-15")
    await hall.say("!season new Season 2")
    assert await hall.points("Season 1") == await hall.points("season Season 1") == {"A": 3, "B": -3}


async def test_undated_players_are_not_absent(hall):
    await hall.upload("date,a1,a2,b1,b2,score_a,score_b\n,Ann,Bob,Chloe,Dev,21,15")
    await hall.report("Ann Bob 21-10")
    assert len(await hall.points("")) == 4


async def test_rank_takes_a_season_a_month_or_a_player(hall):
    await hall.report("A B 21-15 2026-11-30", "A B 21-19 2026-12-01", "B A 21-19 2026-12-31", "B A 21-0")
    await hall.say("!config method classic")
    await hall.say("!season new Spring 2027 from 2027-01-01")
    for month in "december", "Dec 2026", "2026-12", "12月", "last month":
        # Margins of 6, 2 and -2 by then, and two games in it.
        assert (
            "December 2026\n# Player Pts G W-L\nProvisional, under 3 games:\nA +1.0 2 1-1"
            in await hall.say(f"!rank {month}")
        )
    for season in "spring", "sprng 2027", "this season":
        assert "Spring 2027\n# Player Pts G W-L\n1 B +1.9 1 1-0" in await hall.say(f"!rank {season}")
    assert "1 A +1.0 3 2-1" in await hall.say("!rank last season")
    assert "No games were played" in await hall.say("!rank march")
    assert "not a season, a month, a tag or a player" in await hall.say("!rank banana")
    assert "This season: won 0, lost 1\nAll time: 4 games · won 2, lost 2" in await hall.say("!player A")


async def ladder(hall):
    """Twelve players, each two points ahead of the next."""
    names = "Ann Bob Chloe Dev Emma Felix Grace Hugo Iris Jamal Keiko Liam".split()  # noqa: SIM905
    rows = [f"2027-01-0{day},{a},,{b},,21,19" for a, b in pairwise(names) for day in (1, 2, 3)]
    await hall.upload("\n".join(["date,a1,a2,b1,b2,score_a,score_b", *rows]))
    await hall.say("!config method classic")
    hugo = hall.member("Hugo")
    await hall.say("!player link Hugo", hugo)
    return hugo


async def test_rank_me_shows_your_part_of_the_table(hall):
    hugo = await ladder(hall)
    assert list(await hall.points("me", member=hugo)) == [
        "Emma",
        "Felix",
        "Grace",
        "Hugo",
        "Iris",
        "Jamal",
        "Keiko",
    ]
    assert "Hugo is number 8 of 12." in hall.last[0].text


async def test_a_club_can_keep_the_foot_of_its_table_private(hall, pictures):
    hugo, nosy = await ladder(hall), hall.member("Nosy")
    await hall.say("!config top 2")
    for line in (
        "!rank",
        "!rank all",
        "!rank elo",
        "!rank january",
        "!rank page 2",
        "!rank Hugo",
        "/rank Hugo",
    ):
        assert not re.search(r"Hugo|Chloe", await hall.say(line, nosy)), line
    for line in "!weekly", "!season report":
        assert (
            not re.search(r"(?m)^\d+ (Hugo|Chloe)", await hall.say(line))
            and "Chloe" not in pictures[-1].words
        )
    assert "position" not in await hall.say("!player Hugo") and "position 2" in await hall.say("!player Bob")
    assert "Hugo" not in await hall.say("!rank me", hugo)
    own = await hall.press("My place", hugo)
    assert "8 Hugo -3.0 6 3-3" in own and "Iris" not in own and hall.last[0].private
    await hall.say("!config top off")
    assert len(await hall.points("")) == 12


async def test_japanese_tables_put_the_name_last(hall):
    await hall.say("!config language ja")
    await hall.say("!result 佐藤 マイケル 21-15")
    assert "+3.0 　　1 　　1-0 佐藤\n-3.0 　　1 　　0-1 マイケル" in await hall.say("!rank")
    assert "オフェンス" in await hall.say("!rank オフェンス") and "佐藤" in hall.last[0].text
    assert "：負" in (await hall.say("!player マイケル")).replace(": ", "：")
    assert "!result 佐藤 鈴木 対 高橋 田中 21-15" in await hall.say("!help")
