"""Competitions."""

import asyncio
from dataclasses import replace
from datetime import datetime
from typing import ClassVar

from bot.client.call import Call
from bot.client.command import Cog, Filler, SlashOption, command, filled_in, tap
from bot.club.action import Action
from bot.club.club import Club
from bot.club.competitions import deciding, drawing, entering, finding, managing, play
from bot.club.competitions.actions import (
    CancelEvent,
    Decide,
    DrawEvent,
    DrawUngraded,
    EndEvent,
    Enter,
    Leave,
    ListHandicaps,
    ListHonours,
    ListMatches,
    NeitherCame,
    NewEvent,
    OpenRules,
    PartLevel,
    PickPartner,
    PickRule,
    PutOff,
    Rule,
    SetHandicap,
    SetRules,
    ShowEvent,
    Substitute,
    SwapEntries,
    TapEnter,
    TypeEventName,
)
from bot.club.record.rules import FORMATS
from bot.club.undo.actions import TakeBack
from bot.i18n import N_, _
from bot.replies import text
from bot.replies.reply import Button, Reply
from cogs.competitions import read, read_decisions
from cogs.competitions.posts import EntryLists, Notices
from cogs.competitions.show import decisions, entries, matches, overview, words
from cogs.roster import levels

_WORDS = (*FORMATS, "singles", "mixed", "handicap", "best of 3", "final best of 3", "3 courts", "to 15")
_EXTRAS = ("plate", "third place", "twice", "24 points")
_RULES = SlashOption(
    "rules", N_("Any of: a format, singles, mixed, handicap, best of 3, 3 courts"), words=_WORDS + _EXTRAS
)
_NAME = SlashOption("name", N_("The competition, if several are on"))
_WHO = SlashOption("players", N_("Who, if not you"), players=True)


class Competitions(Cog):
    posts = EntryLists, Notices
    readers: ClassVar[dict[type[Action], Filler]] = {TapEnter: read.tapped, PickRule: read.picked_rule}

    async def _shown(self, call: Call, action: ShowEvent) -> Reply:
        """Shows a competition, after whatever the command's change has set going."""
        await self.advance_after(call)
        rated = await call.club.rated()
        finding.need(rated.record, action.event or 0)
        reply = await asyncio.to_thread(overview.overview, rated, action, call.request.member)
        return replace(
            reply,
            buttons=[*reply.buttons, *(Button(_("Undo"), TakeBack(m.id)) for m in call.request.made[-1:])],
        )

    @command(
        "event",
        N_("Show a competition's tables or bracket, and what is next"),
        "!event",
        "!event Winter Cup",
        read=read.show,
        options=[_NAME],
        details=N_("Results come by `!result`, `!won` or a tap, like any game."),
        aliases=["events", "competition", "tournament"],
        slash="show",
        synonyms="cup championship bracket boxes 大会 トーナメント",
        keywords="show draw, group table, my next match, 対戦表",
    )
    async def show(self, call: Call, action: ShowEvent) -> Reply:
        going = finding.on(call.record) or list(call.record.competitions.values())[-1:]
        if action.event or len(going) == 1:
            return await self._shown(call, replace(action, event=action.event or going[0].event.id))
        return overview.whats_on(call.record, call.request.member)

    @command(
        "event new",
        N_("Open a competition for entries"),
        '!event new "Winter Cup" knockout singles',
        '!event new "Handicap Cup" groups handicap 3 courts',
        "!event new",
        read=read.new,
        options=[replace(_RULES, hint=N_("Its name, then a format and any rules. Leave it out for menus"))],
        details=N_("The formats are `knockout`, `round robin`, `groups`, `boxes` and `americano`."),
        aliases=["create"],
        keywords="run event, organise event, set up event, start event,"
        " box league, round robin, americano, 開催, 総当たり, リーグ戦",
    )
    async def new(self, call: Call, action: NewEvent) -> Reply:
        if action == NewEvent():
            return entries.which_format()
        id = await managing.create(call.club, call.request, action)
        event = finding.need(call.record, id).event
        return entries.founded(event) if action.rules.kind else entries.rule_menus(call.record, event)

    @command(
        "event enter",
        N_("Enter a competition, or enter others"),
        "!event enter",
        "!event enter Ann Bob Chloe",
        "!event enter Ann & Bob, Chloe & Dev",
        read=read.enter,
        options=[_WHO],
        details=N_("In doubles, whoever enters alone gets a partner at the draw."),
        aliases=["join", "add", "in"],
        keywords="sign up event, register event, take part, entry, 申し込み, 申込, エントリー, 出場",
    )
    async def enter(self, call: Call, action: Enter) -> Reply:
        moved = await entering.enter(call.club, call.request, action)
        return entries.entered(call.record, finding.need(call.record, action.event), moved)

    @tap
    async def pick_partner(self, call: Call, action: PickPartner) -> Reply:
        return entries.partners(
            call.record, finding.need_on(call.record, action.event), action, call.request.member
        )

    @command(
        "event draw",
        N_("Make the draw and start, or draw again"),
        "!event draw",
        "!event draw 3 courts",
        read=read.draw,
        options=[_RULES],
        aliases=["redraw", "start"],
        keywords="seed, make draw, 抽選, シード, 大会 組み合わせ",
    )
    async def draw(self, call: Call, action: DrawEvent) -> Reply:
        event = await managing.draw(call.club, call.request, action)
        if not call.record.competitions[event].drawn:
            return levels.before_the_draw(call.record, event)
        return await self._shown(call, ShowEvent(event))

    @tap
    async def draw_ungraded(self, call: Call, action: DrawUngraded) -> Reply:
        event = await managing.draw(call.club, call.request, DrawEvent(action.event), ask=False)
        return await self._shown(call, ShowEvent(event))

    @command(
        "event matches",
        N_("List a competition's matches, with head starts and results"),
        "!event matches",
        "!event matches me",
        read=read.matches,
        options=[replace(_NAME, hint=N_("The competition, or whose matches"), players=True, words=["me"])],
        aliases=["fixtures", "results"],
        keywords="order of play, who play, still to play, remaining, schedule event, 残り 試合, 日程",
    )
    async def list_matches(self, call: Call, action: ListMatches) -> Reply:
        return matches.listed(call.record, finding.need(call.record, action.event), action)

    @command(
        "event withdraw",
        N_("Withdraw from a competition"),
        "!event withdraw",
        "!event withdraw Ann",
        read=read.leave,
        options=[_WHO],
        aliases=["leave", "remove", "out"],
        keywords="pull out, drop out, scratch, 辞退, 欠場, 大会 棄権, not play event,"
        " leave event, cancel entry, エントリー 取り消し",
    )
    async def leave(self, call: Call, action: Leave) -> Reply:
        moved = await entering.leave(call.club, call.request, action)
        return entries.left(call.record, finding.need(call.record, action.event), moved)

    @command(
        "event sub",
        N_("Bring in a substitute"),
        "!event sub Zed for Ann",
        read=read.substitute,
        options=[
            SlashOption("players", N_("The substitute, then whom they replace"), required=True, players=True)
        ],
        aliases=["substitute"],
        keywords="replace, replacement, stand in, step in, change partner, replace event, 代理, 代わり, 大会 交代",
    )
    async def substitute(self, call: Call, action: Substitute) -> Reply:
        moved = await entering.substitute(call.club, call.request, action)
        return entries.substituted(call.record, finding.need(call.record, action.event), moved)

    @command(
        "event swap",
        N_("Exchange two entries' places in the draw"),
        "!event swap Ann Bob",
        read=read.swap,
        options=[SlashOption("players", N_("Two players"), required=True, players=True)],
        keywords="change seed, move in draw",
    )
    async def swap(self, call: Call, action: SwapEntries) -> Reply:
        await drawing.swap(call.club, call.request, action)
        return await self._shown(call, ShowEvent(action.event))

    @command(
        "event set",
        N_("Change a competition's rules or name"),
        "!event set 4 courts",
        "!event set final best of 3",
        "!event set on 14 Feb 10:00",
        "!event set name Spring Cup",
        read=read.set_rules,
        options=[_RULES],
        aliases=["rules"],
        keywords="best of, rename event, event date",
    )
    async def set_rules(self, call: Call, action: SetRules) -> Reply:
        if await managing.set_rules(call.club, call.request, action):
            return await self._shown(call, ShowEvent(action.event))
        event = finding.need(call.record, action.event).event
        said = text.lines(f"**{text.escape(event.name)}**", text.escape(words.rules(call.record, event)))
        return entries.rule_menus(call.record, event) if action.menus else Reply(said)

    @tap
    async def open_rules(self, call: Call, action: OpenRules) -> Reply:
        return entries.rule_menus(call.record, finding.need_on(call.record, action.event).event)

    @filled_in(read.typed_name)
    async def type_name(self, call: Call, action: TypeEventName) -> Reply:
        return entries.name_form(action)

    @tap
    async def put_off(self, call: Call, action: PutOff) -> Reply:
        fixture = await play.put_off(call.club, call.request, action)
        return Reply(
            _("{game} goes to the back of the queue.").format(
                game=text.versus(call.record, fixture.a, fixture.b)
            )
        )

    @tap
    async def rule(self, call: Call, action: Rule) -> Reply:
        await managing.rule(call.club, call.request, action)
        return decisions.ruled(call.record, finding.need(call.record, action.event), action)

    @command(
        "event award",
        N_("Award a match, or name the first of entries that are level"),
        "!event award Ann",
        "!event award Ann vs Bob",
        read=read_decisions.award,
        options=[SlashOption("players", N_("The winners, then any opponents"), required=True, players=True)],
        keywords="decide, ruling, overrule, give match, disqualify, 裁定, 失格",
    )
    async def award(self, call: Call, action: Decide) -> Reply:
        row = await deciding.decide(call.club, call.request, action)
        return decisions.decided(call.record, finding.need(call.record, action.event), row)

    @command(
        "event close",
        N_("Close a match that neither side came to"),
        "!event close Ann vs Bob",
        read=read_decisions.close,
        options=[SlashOption("players", N_("The two sides"), required=True, players=True)],
        keywords="neither came, both absent, nobody turned up, double walkover,"
        " void, 両者, 両方 来ない, neither, neither turned up",
    )
    async def close(self, call: Call, action: NeitherCame) -> Reply:
        return await self.award(call, Decide(action.event, action.players, False, action.fixture))

    @tap
    async def part_level(self, call: Call, action: PartLevel) -> Reply:
        row = await deciding.part(call.club, call.request, action)
        return decisions.decided(call.record, finding.need(call.record, action.event), row)

    @command(
        "event handicap",
        N_("List the handicaps, or change one before its first match"),
        "!event handicap",
        "!event handicap Dev +8",
        read=read_decisions.handicap,
        options=[SlashOption("entry", N_("A player, then the handicap"), players=True)],
        aliases=["handicaps"],
        keywords="change handicap, set handicap",
    )
    async def set_handicap(self, call: Call, action: SetHandicap) -> Reply:
        side, old = await deciding.set_handicap(call.club, call.request, action)
        rated = await call.club.rated()
        return decisions.new_handicap(rated, finding.need(rated.record, action.event), side, old)

    @tap
    async def list_handicaps(self, call: Call, action: ListHandicaps) -> Reply:
        rated = await call.club.rated()
        deciding.need_handicaps(competition := finding.need(rated.record, action.event))
        return decisions.all_handicaps(rated, competition)

    @command(
        "event end",
        N_("End the tables as they stand, or stop a box league"),
        "!event end",
        read=read.end,
        options=[_NAME],
        aliases=["stop", "finish"],
    )
    async def end(self, call: Call, action: EndEvent) -> Reply:
        await managing.end(call.club, call.request, action)
        competition = finding.need(call.record, action.event)
        if competition.over:
            return Reply(_("{name} is over.").format(name=text.escape(finding.title(competition.event))))
        return await self._shown(call, ShowEvent(action.event))

    @command(
        "event cancel",
        N_("Drop a competition. Its games stay in the ratings"),
        "!event cancel",
        read=read.cancel,
        options=[_NAME],
        aliases=["delete"],
        keywords="call off event, abandon event",
    )
    async def cancel(self, call: Call, action: CancelEvent) -> Reply:
        event = await managing.cancel(call.club, call.request, action)
        said = _("{name} is cancelled. Any games that were played stay in the ratings.")
        return Reply(said.format(name=text.escape(finding.title(event))))

    @command(
        "event honours",
        N_("List the winners of past competitions"),
        "!event honours",
        read=read.honours,
        aliases=["honors", "winners"],
        keywords="champion, past winners, who won event, hall of fame, trophy, 歴代, 優勝",
    )
    async def honours(self, call: Call, action: ListHonours) -> Reply:
        return overview.honours_board(call.record, action.page)

    async def advance(self, club: Club, now: datetime, cause: int | None, *, missed: bool = False) -> None:
        await play.advance(club, now, cause, drawing=not missed)
