"""Keeps each event's board current, and at the bottom of its channel as one message."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from weakref import WeakValueDictionary

import discord

from bot.client.call import Call, Sent
from bot.client.competition_posts import CompetitionPosts
from bot.client.outlet import Outlet
from bot.client.signup_posts import SignUpPosts
from bot.club.club import Club
from bot.club.night.summary import summary
from bot.club.record.events import Gathering
from bot.club.request import stamp
from bot.replies.reply import Reply
from bot.storage import posts
from bot.storage.posts import Post
from bot.storage.rows import EVENTS
from cogs.competitions.show import matches, notices
from cogs.night.show import board as show
from cogs.night.show import desk as night

_KIND = "board"


@dataclass
class _Turn:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    awaited: bool = False  # a refresh is waiting, and will show whatever happens until it starts


class Boards:
    def __init__(self, outlet: Outlet) -> None:
        self._outlet, self._sign_ups = outlet, SignUpPosts(outlet)
        self._notices = CompetitionPosts(outlet, self.heard)
        self._turns: WeakValueDictionary[int, _Turn] = WeakValueDictionary()
        self._shown: dict[int, dict[int, Reply]] = {}  # by club and event
        self._latest: dict[
            int, int
        ] = {}  # by channel, our own last message: the gateway tells of it only later

    def heard(self, sent: Sent | None) -> None:
        if sent and sent.channel in self._latest:
            self._latest[sent.channel] = sent.message

    async def refresh(self, club: Club, *, anyway: bool = False) -> None:
        """Updates that come together become one. Unless `anyway`, a club with nothing on is not looked at."""
        now = discord.utils.utcnow()
        busy = anyway or club.id in self._shown or club.id in self._sign_ups.shown or club.record.events
        turn = self._turns.setdefault(club.id, _Turn())
        if (
            not (busy or self._notices.behind(club))
            or turn.awaited
            or not self._outlet.due((_KIND, club.id), now)
        ):
            return
        turn.awaited = True
        async with turn.lock, self._outlet.trying(_KIND, club.id, now):
            turn.awaited = False
            self._outlet.speak_for(club)
            async with self._outlet.trying("sign-up", club.id, now):
                await self._sign_ups.refresh(club)
            if (anyway or self._notices.behind(club)) and self._outlet.due(("competition", club.id), now):
                async with self._outlet.trying("competition", club.id, now):
                    await self._notices.refresh(club)
            async with club.database.reading() as db:
                kept = {post.slot: post for post in await posts.of_club(db, club.id, _KIND)}
            events = {id: g for id, g in club.record.events.items() if g.event.opened and g.event.courts}
            await self._update(
                club, [(g, kept.get(id) or Post(club.id, _KIND, id)) for id, g in events.items()]
            )
            for id in kept.keys() - events:
                if last_words := await self._last_words(club, id, unasked=True):
                    await self._outlet.post(
                        club, kept[id].channel or 0, last_words, f"end {id} {kept[id].message}"
                    )
                await self._take_down(club, kept[id])
            if not events:
                self._shown.pop(club.id, None)

    async def bring(self, call: Call, event: int) -> None:
        """Answers a command with the board, or with the summary if the event has ended."""
        club, turn = call.club, self._turns.setdefault(call.club.id, _Turn())
        async with turn.lock:
            async with club.database.reading() as db:
                post = await posts.get(db, club.id, _KIND, event) or Post(club.id, _KIND, event)
            if gathering := club.record.events.get(event):
                post = await self._call_up(
                    club, gathering, replace(post, channel=post.channel or call.request.channel)
                )
                board = self._board(club, gathering)
                await self._moved(club, post, await call.origin.send(board, club), board)
            elif last_words := await self._last_words(club, event, unasked=False):
                await call.origin.send(last_words, club)
                await self._take_down(club, post)

    def _board(self, club: Club, gathering: Gathering) -> Reply:
        if gathering.event.kind != "night":
            return matches.board(club.record, gathering)
        return show.board(club.record, gathering, stamp(discord.utils.utcnow()))

    async def _update(self, club: Club, boards: Sequence[tuple[Gathering, Post]]) -> None:
        """Boards that share a channel move together, or each would bury the other for ever."""
        told = [
            (
                gathering,
                await self._call_up(
                    club, gathering, replace(post, channel=post.channel or gathering.event.channel)
                ),
            )
            for gathering, post in boards
        ]
        lowest = {post.channel for _gathering, post in told if self._is_last(post)}
        for gathering, post in told:
            await self._show(club, gathering, post, buried=post.channel not in lowest)

    def _is_last(self, post: Post) -> bool:
        channel = post.channel or 0
        latest = max(self._outlet.latest_message(channel), self._latest.setdefault(channel, 0))
        return post.sent and (post.message or 0) >= latest

    async def _show(self, club: Club, gathering: Gathering, post: Post, *, buried: bool) -> None:
        channel, board, shown = (
            post.channel or 0,
            self._board(club, gathering),
            self._shown.setdefault(club.id, {}),
        )
        at_the_bottom = Sent(channel, post.message) if post.sent and post.message and not buried else None
        if at_the_bottom and (
            shown.get(post.slot) == board or await self._outlet.edit(club, at_the_bottom, board)
        ):
            shown[post.slot] = board
            return
        await self._moved(
            club,
            post,
            await self._outlet.post(club, channel, board, f"board {post.slot} {post.message}"),
            board,
        )

    async def _moved(self, club: Club, post: Post, sent: Sent | None, board: Reply) -> None:
        if sent:
            self._shown.setdefault(club.id, {})[post.slot], self._latest[sent.channel] = board, sent.message
            async with club.database.writing() as db:
                await posts.save(db, replace(post, sent=True, channel=sent.channel, message=sent.message))
            if post.channel and post.message:
                await self._outlet.delete(Sent(post.channel, post.message))

    async def _call_up(self, club: Club, gathering: Gathering, post: Post) -> Post:
        """Mentions those who have just been put on. A mention is sooner lost than repeated."""
        new = [fixture for fixture in gathering.playing if (fixture.drawn or 0) > post.told]
        if not (post.channel and (reply := show.call_up(club.record, gathering, new))):
            return post
        told = replace(post, told=max(fixture.drawn or 0 for fixture in new))
        async with club.database.writing() as db:
            await posts.save(db, told)
        async with self._outlet.trying("mention", club.id, discord.utils.utcnow()):
            self.heard(await self._outlet.post(club, post.channel, reply, f"call {told.told}"))
        return told

    async def _last_words(self, club: Club, id: int, *, unasked: bool) -> Reply | None:
        """An event that was undone has none, and nor has a forgotten night without games."""
        if competition := club.record.competitions.get(id):
            return notices.off_the_courts(competition)
        async with club.database.reading() as db:
            events = await EVENTS.load(db, club.id, "id = ?2 AND live AND ended AND kind = 'night'", id)
        if not events:
            return None
        rated = await club.rated()
        found = await asyncio.to_thread(summary, rated, events[0])
        return night.summary(rated.record, found) if found.games or events[0].closing or not unasked else None

    async def _take_down(self, club: Club, post: Post) -> None:
        async with club.database.writing() as db:
            await posts.drop(db, post)
        if post.channel and post.message:
            await self._outlet.delete(Sent(post.channel, post.message))
