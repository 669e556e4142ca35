"""Everything that the client is told about the features."""

from collections.abc import Sequence
from dataclasses import replace

import discord

from bot.client.command import Features
from bot.club.action import Option
from bot.club.club import Club
from bot.club.results.actions import Beat, PickSides, Report, Won
from bot.club.results.reports import Recorded, rated_or_none
from bot.i18n import N_
from bot.replies.reply import Reply
from bot.storage.games import StoredGame
from cogs.competitions.commands import Competitions
from cogs.help import show as help
from cogs.help.commands import Helping
from cogs.help.pages import page_for
from cogs.night.commands import ClubNight
from cogs.night.desk import Desk
from cogs.results.commands.corrections import Corrections
from cogs.results.commands.reports import Results
from cogs.results.show import reports, undo
from cogs.roster.commands import Players
from cogs.sessions.commands.plans import SignUps
from cogs.sessions.commands.register import Register
from cogs.sessions.commands.teams import Teams
from cogs.settings.commands.clubs import ChannelClubs
from cogs.settings.commands.settings import Config
from cogs.sheets.commands import Sheets
from cogs.standings.commands.forecasts import Forecasts
from cogs.standings.commands.insights import Insights
from cogs.standings.commands.table import Standings
from cogs.standings.commands.weekly import Weekly

_QUERIES = """
    ShowGame ListGames PickSides PickWinners PickScore
    ShowTable ListSeasons ReportSeason Predict Handicap Pair ShowPlayer Why Chart HeadToHead Chemistry Compare
    Evaluate ShowWeek ListPlayers ShowBoard ShowSchedule ShowEvent ListMatches ListHonours ListHandicaps
    ShowSessions ShowAttendance PickTeam ListTeamMatches
    ShowClub ShowSettings Export Help
"""


async def _acknowledgement(club: Club, stored: Sequence[StoredGame]) -> Reply:
    done = Recorded(club.record, {each.number: each.game for each in stored}, None, await rated_or_none(club))
    reply = reports.recorded(done, club.record.settings.day_of(discord.utils.utcnow()), stored[0].report)
    return replace(reply, private=done.on_the_board)


FEATURES = Features(
    cogs=(
        Results,
        Corrections,
        Standings,
        Forecasts,
        ClubNight,
        Desk,
        SignUps,
        Register,
        Teams,
        Competitions,
        Players,
        Insights,
        Weekly,
        Sheets,
        Config,
        ChannelClubs,
        Helping,
    ),
    greeting=help.greeting,
    help_page=page_for,
    queries=_QUERIES.split(),
    reports=(Report, Won, Beat),
    pickers={Report: Option(N_("Pick from menus"), PickSides())},
    acknowledgement=_acknowledgement,
    still_counts=undo.still_counts,
    with_undo=undo.with_button,
    not_restored=undo.not_restored,
)
