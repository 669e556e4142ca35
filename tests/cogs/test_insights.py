import asyncio
import re

import discord
import numpy as np
import pytest

from bot.client.cooldown import Cooldown
from bot.errors import UserError
from bot.ratings.evaluation import judge
from bot.ratings.history import History
from bot.ratings.methods import METHODS, Evaluation
from bot.ratings.simulation import simulate
from bot.replies import charts
from bot.replies.reply import MESSAGE_LENGTH
from bot.sheets.writing import write_csv
from cogs.standings.show.methods import evaluation
from cogs.standings.show.poster import poster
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


@pytest.fixture
async def ordered(hall):
    """A always beats B, and B beats C: every method calls all but its first few games."""
    await hall.upload(
        "date,a1,a2,b1,b2,score_a,score_b\n"
        + "".join(f",A,,B,,21,{i % 9}\n,B,,C,,21,{i % 7}\n" for i in range(50))
    )
    return hall


JARGON = re.compile(r"Kendall|Spearman|bits|Info|Calibration|adaptive|\d\.\d\d")


async def test_evaluate_opens_with_the_answer_and_keeps_the_figures_a_tap_away(ordered, pictures):
    said = await ordered.say("/evaluate")
    assert int(re.match(r"The club's table calls (\d+)% of winners.\nA coin", said)[1]) >= 97
    assert "they won 100%" in said and not JARGON.search(said + " ".join(pictures[0].words))
    figures = await ordered.press("Figures and other methods")
    assert "No other method here is clearly better." in figures and "Info: " in figures
    assert all(f"{name}: {method.measures}" in figures for name, method in METHODS.items())
    assert "club's table" in pictures[1].words
    assert pictures[1].bars == sorted(pictures[1].bars, reverse=True) and len(pictures[1].bars) == 8


async def test_one_method_is_evaluated_and_explained(ordered):
    said = await ordered.say("!evaluate elo")
    assert said.startswith("elo calls 9") and METHODS["elo"].measures in said
    assert re.search(
        r"Method Right Info Error\nelo 9\d% [\d. ]+\nInfo", await ordered.press("Show the figures")
    )


async def test_compare_opens_with_the_answer_and_keeps_the_figures_a_tap_away(ordered, pictures):
    said = await ordered.say("!compare")
    assert said.startswith("Other ways of ranking largely agree with the club's table.")
    assert "A is top by 7 of the 7 methods." in said and not JARGON.search(said) and not pictures
    assert "Kendall's figure counts" in await ordered.press("Show the figures")
    assert pictures[0].words[0] == "How far the methods agree"


async def test_compare_explains_each_method_that_it_names(hall):
    await hall.upload(write_csv(simulate(12, 80).games))
    said = await hall.say("!compare")
    named = {name for name in METHODS if f" by {name}" in said}
    assert named and named == {name for name, method in METHODS.items() if method.measures in said}


def judged(name, calls):
    chances, ones = np.where(calls, 0.7, 0.3), np.ones(len(calls))
    return Evaluation(METHODS[name], ones, chances, judge(ones, ones, chances))


@pytest.mark.parametrize(
    ("games", "only_ours", "only_theirs", "said"),
    [
        # Luck allows a lead of 1.96 times the root of the games on which the two differ.
        (100, 4, 0, "That is clearly better than any other method here."),
        (100, 3, 0, "No other method here is clearly better."),
        (100, 15, 8, "No other method here is clearly better."),
        (100, 8, 15, "No other method here is clearly better."),
        (100, 0, 0, "No other method here is clearly better."),
        (100, 2, 13, "elo does better here, with 88%."),
        (10_000, 100, 0, "No other method here is clearly better."),  # 76% against 75%
    ],
)
def test_a_method_is_called_better_only_beyond_luck(games, only_ours, only_theirs, said):
    counts = [games * 3 // 4, only_ours, only_theirs, games // 4 - only_ours - only_theirs]
    found = [
        judged("elo", np.repeat([1, 0, 1, 0], counts)),
        judged("adaptive", np.repeat([1, 1, 0, 0], counts)),
    ]
    assert evaluation(found, "adaptive").splitlines()[1] == said


def test_the_figures_fit_a_narrow_phone_and_one_message():
    figures = evaluation([judged(name, np.arange(20_000) % 4) for name in METHODS], "adaptive")
    assert max(len(line) for table in figures.split("```")[1::2] for line in table.splitlines()) <= 28
    assert len(figures) < MESSAGE_LENGTH


@pytest.mark.parametrize("name", ["Al", "W" * 12, "Maximiliana Wolstenholme-Smythe", "渡辺" * 8])
def test_no_picture_cuts_off_a_word(pictures, name):
    values, names = [(name, 12.5), ("Bo", -10.5)], [f"{name}{i}" for i in range(8)]
    points = np.outer([-12.5, 0, 12.5], np.linspace(1, 0.5, 8))
    for days in np.zeros(3, int), np.array([739_000, 739_500, 740_000]):
        charts.points_over_time(names, History(np.array([1, 9000, 200_000]), days, points, points))
    charts.bars("Week", values)
    poster("Season", "Dates", values[:1], [("Most improved", name)])
    assert [picture.cut_off for picture in pictures] == [[]] * 4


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
