"""League teams."""

import asyncio

from bot.client.call import Call
from bot.client.command import Cog, SlashOption, command, filled_in, tap
from bot.club import rights
from bot.club.sessions import dates, signups, teams
from bot.club.sessions.actions import (
    EditTeam,
    ListTeamMatches,
    PickTeam,
    PostTeam,
    ScoreMatch,
    TypeMatchScore,
)
from bot.i18n import N_, _
from bot.replies import text
from bot.replies.reply import Button, Reply
from cogs.sessions.posts import TeamSheets, Withdrawals
from cogs.sessions.read import teams as read
from cogs.sessions.show import teams as show


class Teams(Cog):
    posts = TeamSheets, Withdrawals

    @command(
        "team",
        N_("Pick a league team, or keep its scores"),
        "!team men-1",
        "!team Ann Bob Chloe Dev Emma 2 pairs even",
        "!team men-1 keep Bob & Dev",
        "!team men-1 6-3",
        "!team matches",
        read=read.team,
        options=[
            SlashOption(
                "team",
                N_("A tag or names, then any of: 2 pairs, mixed, even, strong, keep; a score; or matches"),
                players=True,
                words=("matches", "mixed", "even", "strong", "keep"),
            )
        ],
        details=N_(
            "Three pairs, the strongest first. With a match's date it picks from those who are available."
        ),
        aliases=["teams", "チーム"],
        keywords="league match, league match score, record league match,"
        " squad, captain, choose side, another club, interclub, 団体戦, 対抗戦, オーダー",
    )
    async def team(self, call: Call, action: PickTeam) -> Reply:
        night = signups.need(call.record, action.event) if action.event else None
        if night:
            signups.need_runner(PostTeam, call.request, night.event)
        elif call.record.settings.top:
            rights.need(PostTeam, call.request)  # the team shows the part of the table that is not public
            call.need_privacy(action)
        _then, bonds = await call.club.view(teams.effects)
        rated, record = await call.club.rated(), call.record
        pool = teams.pool_of(rated.record, call.request, action)
        team = await asyncio.to_thread(teams.pick, rated, bonds, pool, action)
        if night:
            return show.draft(record, night, team)
        coming = [match for match in teams.matches(record, action.tag) if action.tag and not match.ended_at]
        buttons = [
            Button(
                _("Pick for {match}").format(match=dates.label(record.settings, match)),
                PickTeam(match.id, action.shape),
            )
            for match in coming[:1]
        ]
        if action.tag and teams.matches(record, action.tag):
            buttons.append(Button(_("League matches"), ListTeamMatches(action.tag)))
        heading = text.dotted(f"**{_('The strongest team')}**", text.escape(text.tag(action.tag or "")))
        return Reply(show.suggestion(record, team, heading), buttons, private=bool(record.settings.top))

    @tap
    async def edit(self, call: Call, action: EditTeam) -> Reply:
        rated, bonds = await call.club.view(teams.effects)
        night, now = signups.need(call.record, action.event), call.record.roster.now
        signups.need_runner(PostTeam, call.request, night.event)
        swap = {action.one: action.other, action.other: action.one} if action.other else {}
        pairs = teams.pairs_of([now(swap.get(player) or player) for player in action.team])
        team = teams.described(
            rated, bonds, teams.available(call.record, night), pairs, mixed=teams.is_mixed(night.event)
        )
        return show.draft(call.record, night, team, None if action.other else action.one)

    @tap
    async def post(self, call: Call, action: PostTeam) -> Reply:
        await teams.post(call.club, call.request, action)
        return Reply(_("The team is posted."), private=True)

    @filled_in(read.typed_score)
    async def type_score(self, call: Call, action: TypeMatchScore) -> Reply:
        teams.played(call.record, call.request, action.event)
        return show.score_form(action)

    @tap
    async def score(self, call: Call, action: ScoreMatch) -> Reply:
        return Reply(show.result(await teams.score(call.club, call.request, action)))

    @tap
    async def matches(self, call: Call, action: ListTeamMatches) -> Reply:
        today = call.record.settings.day_of(call.request.now)
        return show.matches(call.record, teams.matches(call.record, action.tag), action, today)
