"""What to expect of a game that has not been played, and how to make it even."""

from bot.client.bot import Evencourt
from bot.client.call import Call
from bot.client.command import Cog, Option, command
from bot.club import pairs
from bot.club.club import Offer
from bot.club.naming import Naming
from bot.errors import UserError
from bot.games.handicap import head_start
from bot.games.notation import read_line
from bot.i18n import N_, _
from bot.replies import forecasts as show
from bot.replies.reply import Reply

_SIDES = Option("sides", N_("Both sides: Ann Bob vs Chloe Dev"), required=True, players=True)


class Forecasts(Cog):
    @command(N_("Show the expected score and the win chance"), "!predict Ann Bob vs Chloe Dev", option=_SIDES)
    async def predict(self, call: Call) -> Reply:
        a, b = await _sides(call)
        return show.prediction(await call.club.rated(), a, b)

    @command(
        N_("Give the head start that makes a game even"), "!handicap Ann Bob vs Chloe Dev", option=_SIDES
    )
    async def handicap(self, call: Call) -> Reply:
        a, b = await _sides(call)
        rated = await call.club.rated()
        margin = rated.forecast(a, b).margin
        if start := head_start(margin, rated.record.settings.format):
            call.club.offers.append(Offer.of(a, b, start if margin > 0 else -start, call.request.now))
        return show.handicap(rated, a, b)

    @command(
        N_("Split four or more players into even games"),
        "!pair Ann Bob Chloe Dev",
        option=Option("players", N_("From 4 to 100 names"), required=True, players=True),
        details=N_(
            "Four names give all three line-ups, fairest first. More give one draw, a court for every four."
        ),
        aliases=["pairs", "teams"],
    )
    async def pair(self, call: Call) -> Reply:
        group = await call.look_up(lambda naming: pairs.read_group(naming, call.text))
        rated = await call.club.rated()
        if len(group.names) == 4:
            return show.three_ways(rated, group, pairs.three_ways(rated, group))
        return show.one_draw(
            rated, group, await call.heavy(pairs.one_draw, rated, group, call.request.source)
        )


async def _sides(call: Call) -> tuple[tuple[int, ...], tuple[int, ...]]:
    def read(naming: Naming) -> tuple[tuple[int, ...], tuple[int, ...]]:
        line = read_line(call.text, naming.record)
        a, b, reading = naming.sides(line)
        if line.scores or line.target or reading.start_a or reading.start_b:
            raise UserError(_("Give only the two sides. To record a score, use !result."))
        return a, b

    return await call.look_up(read)


async def setup(bot: Evencourt) -> None:
    await bot.add_cog(Forecasts(bot))
