"""A box league's deadline: results that come in around it, and who goes up and down."""

from datetime import UTC, datetime, time, timedelta

from tests.year import reporting, screen
from tests.year.competing import read_matches, the_rest
from tests.year.competition import top
from tests.year.model import Difference


async def report_at_the_deadline(season):
    """A match played on the last day counts for its period, though midnight comes before the report is in."""
    league = next((each for each in season.competitions if each.last_day == season.today), None)
    if (
        not league
        or season.confirming
        or not season.model.matches(league.table_stage)
        or season.now.hour < 12
    ):
        return
    fixtures = [each.fixture for each in await read_matches(season, league)]
    fixtures = [f for f in fixtures if not season.model.matches(f.stage)[f.pairing]]
    if not fixtures or reporting.rivals_for(season, fixture := season.rng.choice(fixtures)):
        return
    member, games = season.anyone(), the_rest(season, league, fixture)
    midnight = datetime.combine(season.today + timedelta(days=1), time(tzinfo=UTC))
    if season.chance(0.5):
        await season.wait(max(midnight - timedelta(minutes=5), season.now))
        await season.say(member, reporting.result_wording(season, member, fixture.players)(*games))
        asked = season.news
        await season.wait(midnight + timedelta(minutes=5))
        season.news = asked
    else:
        await season.wait(midnight + timedelta(hours=7))
        wording = reporting.result_wording(season, member, fixture.players, suffix=" yesterday")
        await season.say(member, wording(*games))
    await season.answer(member, screen.truth_of(games[-1]))
    await season.expect(member, reporting.stored(season, games))


async def turn_the_boxes(season):
    """After the deadline two go up and two go down. A league in which nobody has played ends."""
    for league in [each for each in season.competitions if each.last_day and each.last_day < season.today]:
        if not season.model.matches(league.table_stage) or league.waits(season.model):
            await season.arrange(f"!event end {league.name}")
            await season.answer("You", screen.saying("^(Yes|End)"))
            season.competitions.remove(league)
            continue
        best = [top(table, 2) for table in league.tables(season.model)]
        league.period, league.last_day = league.period + 1, league.last_day + timedelta(weeks=1)
        league.pairings, league.starts = [], {}
        league.target = league.target if league.named_length else season.length
        await read_matches(season, league)
        if all(best) and sorted(best[0] + best[1]) not in league.pools:
            raise Difference("promotion", f"{best} should meet, but the boxes are {league.pools}")
