import asyncio
import re

import discord
import numpy as np
import pytest

from bot.client.cooldown import Cooldown
from bot.errors import UserError
from bot.ratings.evaluation import judge
from bot.ratings.methods import METHODS, Evaluation
from bot.ratings.simulation import simulate
from bot.replies import charts
from bot.sheets.writing import write_csv
from cogs.standings.show.methods import evaluation
from tests.hall import THREE_GAMES

RARE = "Ann\N{SQUARE WITH CONTOURED OUTLINE}"


async def test_why_splits_the_change(hall):
    await hall.report("A B 21-15", "B C 21-15")
    # A is 3 after the first game. The second makes it A 6, B 0, C -6.
    reply = await hall.say("!why A")
    assert (
        "A: from 0.0 to +6.0" in reply and "+3.00 A beat B 21-15\nGame 1 · margin +6.0, expected 0.0" in reply
    )
    assert "From these games: +3.00\nFrom how partners and opponents did since: +3.00" in reply


async def test_a_profile(hall, pictures):
    await hall.say("!config method classic")
    await hall.report(*THREE_GAMES, "AC BD 21-5", "A $x_^$ 21-3")
    reply = await hall.say("!player A")
    assert "position 1 of 4\nAll time: 5 games · won 4, lost 1\nForm, latest last: W W L W W" in reply
    assert "Hardest opponent: C (won 1, lost 1)" in reply
    await hall.say("!chart A $x_^$")
    assert {"A", "$x_^$"} < set(pictures[-1].words)
    assert "A +" in hall.chat.channel.last_message.attachments[0].description


async def test_head_to_head(hall):
    await hall.report(*THREE_GAMES)
    assert (await hall.say("!h2h A B")).splitlines()[:6] == [
        "A against B",
        "2 games · won 1, lost 1",
        "Mean margin +7.0, expected +7.0",
        "A with B",
        "1 game · won 1, lost 0",
        "Mean margin +6.0",
    ]


async def test_a_chart_after_one_night_goes_game_by_game(hall, pictures):
    await hall.report("A B 21-17", "A B 21-13", "A B 21-3")
    await hall.say("!player A")
    assert [[game, round(points)] for game, points in pictures[0].lines[0]] == [[1, 2], [2, 3], [3, 5]]


async def test_chemistry_names_only_the_pairs_worth_a_mention(hall):
    await hall.upload(write_csv(simulate(6, 500, pair_effects={(0, 1): 7}).games))
    assert "Pair Pts G\nAnn & Bob +" in await hall.say("!chemistry") and "more than luck" in hall.last[0].text
    await hall.report("Ann Zed vs Bob Chloe 21-0")
    partners = await hall.say("!chemistry Ann")
    assert partners.splitlines()[2].startswith("Bob +") and "Zed" not in partners
    assert "No partnership stands out" in await hall.say("!chemistry Zed")


async def test_evaluate_and_compare_open_with_the_answer(hall, pictures):
    # A always wins, so every method calls all but its first few games, and all agree on the order.
    await hall.upload(
        "date,a1,a2,b1,b2,score_a,score_b\n"
        + "".join(f",A,,B,,21,{i % 9}\n,B,,C,,21,{i % 7}\n" for i in range(50))
    )
    verdict = (await hall.say("/evaluate")).splitlines()[0]
    share = int(re.fullmatch(r"The club's table calls (\d+)% of winners.*", verdict)[1])
    assert share >= 97 and pictures[0].words[0] == "Winners called" and "club's table" in pictures[0].words
    assert pictures[0].bars == sorted(pictures[0].bars, reverse=True) and len(pictures[0].bars) == 8
    assert (await hall.say("!evaluate elo")).startswith("elo calls 9")
    assert (await hall.say("!compare")).startswith("The methods largely agree.")


@pytest.mark.parametrize(
    ("ours", "theirs", "said"),
    [
        (77, 70, "calls 77% of winners, better than any other method here."),
        (77, 77, "calls 77% of winners. No other method here is clearly better."),
        (77, 80, "calls 77% of winners. No other method here is clearly better."),
        (77, 90, "calls 77% of winners. elo does better here, with 90%."),
    ],
)
def test_the_verdict_follows_the_winners_called(ours, theirs, said):
    def judged(name, right):
        chances = np.where(np.arange(100) < right, 0.7, 0.3)
        return Evaluation(METHODS[name], np.ones(100), chances, judge(np.ones(100), np.ones(100), chances))

    assert said in evaluation([judged("elo", theirs), judged("adaptive", ours)], "adaptive").splitlines()[0]


async def test_a_chart_borrows_the_hosts_font_for_a_name_that_ours_lack(hall, pictures):
    # matplotlib's own STIX fonts are on every host, and alone have this sign.
    await hall.report(f'"{RARE}" Bob 21-3')
    await hall.say(f'!chart "{RARE}" Bob')
    assert pictures[0].fonts["Bob"] == ["DejaVu Sans"] and "STIX" in pictures[0].fonts[RARE][1]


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
    reply = await hall.say("!player A", channel=bare)
    assert "+5.0" in reply and "Attach Files" in reply and not hall.last[0].files
    assert "will not delete" in await hall.say("/club delete", channel=bare)


async def test_a_member_runs_one_heavy_command_at_a_time():
    cooldown = Cooldown()
    async with cooldown.member(1):
        with pytest.raises(UserError, match="still working"):
            await cooldown.member(1).__aenter__()
        async with asyncio.timeout(1), cooldown.member(2):
            pass


async def test_a_chart_holds_eight_players(hall):
    await hall.report("AB CD 21-1", "EF GH 21-1", "JK LM 21-1")
    assert "at most 8" in await hall.say("!chart A B C D E F G H J")


def test_close_agreement_is_not_coloured_as_disagreement(pictures):
    charts.agreement(["one", "other"], np.full((2, 2), 0.9), np.full((2, 2), 0.95))
    assert pictures[0].scales == [(0.5, 1)]
