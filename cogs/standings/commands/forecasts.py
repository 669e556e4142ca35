"""What to expect of a game that has not been played, and how to make it even."""

from functools import partial

from bot.client.call import Call
from bot.client.command import Cog, SlashOption, command
from bot.club.results.terms import format_now
from bot.club.standings import pairs
from bot.club.standings.actions import Handicap, Pair, Predict
from bot.games.handicap import head_start
from bot.games.score import Format
from bot.i18n import N_
from bot.replies.reply import Reply
from bot.storage.rows import Fixture
from cogs.standings import read
from cogs.standings.show import forecasts as show

_SIDES = SlashOption("sides", N_("Both sides: Ann Bob vs Chloe Dev"), required=True, players=True)


async def _game(call: Call, action: Predict | Handicap) -> tuple[tuple[int, ...], tuple[int, ...], Format]:
    players, usual = tuple(await call.look_up(action.a + action.b)), call.record.settings.format
    if action.target is None:
        format = format_now(call.record)
    else:
        format = usual if action.target == usual.target else Format.usual(action.target)
    return players[: len(action.a)], players[len(action.a) :], format


class Forecasts(Cog):
    @command(
        "predict",
        N_("Show the expected score and the win chance"),
        "!predict Ann Bob vs Chloe Dev",
        read=read.sides(Predict),
        options=[_SIDES],
        synonyms="odds chance forecast 予想",
        keywords="who would win, who will win, favourite, likely, probability,"
        " 勝率, 予測, my chances, chances against, expected score, 勝ちそう, どっち 勝つ",
    )
    async def predict(self, call: Call, action: Predict) -> Reply:
        game = await _game(call, action)
        return show.prediction(await call.club.rated(), *game)

    @command(
        "handicap",
        N_("Give the head start that makes a game even"),
        "!handicap Ann Bob vs Chloe Dev",
        "!handicap Ann Bob to 15",
        read=read.sides(Handicap),
        options=[_SIDES],
        synonyms="headstart ハンデ",
        keywords="points start, give start, uneven, mismatch, weaker, advantage,"
        " ハンディ, 実力差, one sided, too easy, how many points start",
    )
    async def handicap(self, call: Call, action: Handicap) -> Reply:
        a, b, format = await _game(call, action)
        rated = await call.club.rated()
        margin = rated.margin(a, b, format)
        stronger, weaker = (a, b) if margin >= 0 else (b, a)
        start = head_start(margin, format)
        if start.weaker or start.stronger:
            offer = Fixture(0, None, stronger, weaker, format, start.stronger, start.weaker)
            call.afterwards = partial(pairs.offer, call.club, call.request, offer)
        return show.handicap(rated, stronger, weaker, format, start)

    @command(
        "pair",
        N_("Split four or more players into even games"),
        "!pair Ann Bob Chloe Dev",
        read=read.pair,
        options=[
            SlashOption(
                "players", N_("From 4 to 100 names"), required=True, players=True, words=["mixed", "level"]
            )
        ],
        details=N_(
            "Four names give all three line-ups, fairest first. More give one draw, a court for every four."
        ),
        aliases=["pairs", "teams"],
        synonyms="teams pairs balance ペア 組み合わせ",
        keywords="fair teams, fair pairs, fair sides, split, チーム分け",
    )
    async def pair(self, call: Call, action: Pair) -> Reply:
        rated = await call.club.rated()
        group = pairs.group_of(rated.record, action)
        if len(group.names) == 4:
            return show.three_ways(rated, group, pairs.three_ways(rated, group))
        return show.one_draw(
            rated, group, await call.heavy(pairs.one_draw, rated, group, call.request.source)
        )
