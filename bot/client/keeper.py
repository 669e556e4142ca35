"""Keeps every club's channels in step with the posts that the features want."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial
from weakref import WeakValueDictionary

import discord

from bot.client.backoff import Backoff
from bot.client.call import Call, Origin, Sent
from bot.client.outlet import Outlet
from bot.client.posts import Key, Post, Posts
from bot.club.club import Club
from bot.club.request import moment, stamp
from bot.replies.reply import Reply, Section
from bot.storage import clubs, journal, posts
from bot.storage.posts import PostRow


@dataclass
class _Turn:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    queued: bool = False  # a round is waiting, and will show whatever happens until it starts


class Keeper:
    def __init__(self, outlet: Outlet, declared: Sequence[Posts]) -> None:
        self.outlet, self.backoff, self.declared = outlet, Backoff(), declared
        self.started = stamp(discord.utils.utcnow())
        self.alarms: dict[int, datetime] = {}  # by club, when a post is next due or to be tried again
        self.shown: dict[int, Reply] = {}  # by message, what each live post was last set to
        self._turns: WeakValueDictionary[int, _Turn] = WeakValueDictionary()

    async def refresh(self, club: Club, *, periodicals: bool = False) -> None:
        """Brings the club's posts up to date. Calls that come together become one round."""
        turn = self._turns.setdefault(club.id, _Turn())
        if turn.queued and not periodicals:
            return
        turn.queued = True
        async with turn.lock:
            turn.queued = False
            self.alarms.pop(club.id, None)
            declared = [each for each in self.declared if periodicals or each.style != "periodical"]
            run = partial(_Round(self, club).run, declared)
            await self.backoff.attempt(club.record.club, "posts", run)

    def try_again(self, server: int) -> None:
        """Ends the wait of a server's failed posts, when there is reason to think that they may go through."""
        self.alarms |= dict.fromkeys(self.backoff.end_waits(server), discord.utils.utcnow())

    async def bring(self, call: Call, key: Key) -> bool:
        """Answers a command with a board. One that is no longer wanted goes without last words, and gives False."""
        turn = self._turns.setdefault(call.club.id, _Turn())
        declared = [each for each in self.declared if each.style != "periodical"]
        async with turn.lock:
            return await _Round(self, call.club).answer(call.origin, key, declared)


class _Round:
    """One pass over a club's posts, in which each fails alone."""

    def __init__(self, keeper: Keeper, club: Club) -> None:
        self.keeper, self.outlet, self.club, self.shown = keeper, keeper.outlet, club, keeper.shown
        self.now = discord.utils.utcnow()
        self.rows: dict[Key, PostRow] = {}

    async def run(self, declared: Sequence[Posts], but: Key | None = None) -> None:
        """Sees to every post. While the board `but` is about to answer a command, the boards wait."""
        self.outlet.speak_for(self.club)
        if not await self._load(declared):
            return
        boards: list[tuple[Posts, Post]] = []
        for each in declared:
            if (wanted := await self._attempt(each.kinds, self._wanted, each)) is None:
                continue
            for key, row in list(self.rows.items()):
                if row.kind in each.kinds and key not in (*wanted, but) and each.style != "periodical":
                    await self._attempt(key, self._retire, each, row)
            for key, post in wanted.items():
                if each.style != "board":
                    await self._attempt(key, self._keep, each, post)
                elif not but:
                    boards.append((each, post))
        # Boards that share a channel move together, or each would bury the other for ever.
        rows = [self._row(post) for _each, post in boards]
        lowest = {row.channel for row in rows if (sent := _message(row)) and self.outlet.is_last(sent)}
        for (each, post), row in zip(boards, rows, strict=True):
            await self._attempt(row.key, self._keep if row.channel in lowest else self._send, each, post)

    async def answer(self, origin: Origin, key: Key, declared: Sequence[Posts]) -> bool:
        await (self._load(declared) if origin.missed else self.run(declared, but=key))
        [each] = (each for each in declared if key[0] in each.kinds)
        post = (await self._wanted(each)).get(key)
        if not (post and (reply := await _made(each, post))):
            await self._take_down(self.rows.get(key) or PostRow(self.club.id, *key))
            return False
        if sent := await origin.send(reply, self.club):
            await self._moved(self._row(post), sent)
            self.shown[sent.message] = reply
        return True

    async def _attempt[T, *Args](
        self, key: Hashable, step: Callable[[*Args], Awaitable[T]], *arguments: *Args
    ) -> T | None:
        backoff, club = self.keeper.backoff, self.club.record.club
        done = await backoff.attempt(club, key, partial(step, *arguments))
        if retry := backoff.next_try(club, key):
            self._set_alarm(retry)
        return done

    def _set_alarm(self, when: datetime) -> None:
        alarms = self.keeper.alarms
        alarms[self.club.id] = min(alarms.get(self.club.id, when), when)

    async def _load(self, declared: Sequence[Posts]) -> bool:
        """Reads the posts' rows. Returns False if the club has been deleted, and its rows with it."""
        async with self.club.database.reading() as db:
            rows = await posts.of_club(db, self.club.id, [*each.kinds for each in declared])
            self.rows = {row.key: row for row in rows}
            return bool(await clubs.among(db, [self.club.id]))

    async def _wanted(self, each: Posts) -> dict[Key, Post]:
        return {(post.kind, post.slot): post async for post in each.wanted(self.club, self.now)}

    def _row(self, post: Post) -> PostRow:
        return self.rows.get((post.kind, post.slot)) or PostRow(self.club.id, post.kind, post.slot)

    async def _keep(self, each: Posts, post: Post) -> None:
        row = self._row(post)
        if not row.sent:
            if post.due > max(stamp(self.now), self.club.record.club.revision):
                self._set_alarm(moment(post.due))
            elif post.until is None or stamp(self.now) < post.until:
                if await self._is_old_news(post):
                    await self._moved(replace(row, version=post.version), None)
                else:
                    await self._send(each, post)
        elif each.style in ("live", "board"):
            await self._edit(each, post, row)
        elif row.version != post.version:
            await self._send(each, post)

    async def _is_old_news(self, post: Post) -> bool:
        if post.happened is None:
            return False
        # A workbook's times may be ahead of this clock, but nothing happened after the club's last change.
        happened = min(post.happened, self.club.record.club.revision)
        async with self.club.database.reading() as db:
            return await journal.imported_since(db, self.club.id, happened)

    async def _edit(self, each: Posts, post: Post, row: PostRow) -> None:
        if not (sent := _message(row)):
            return
        if not (reply := await _made(each, post)):
            await self._moved(row, None)
        elif self.shown.get(sent.message) != reply:
            outcome = await self.outlet.edit(self.club, sent, reply)
            # What a moderator has deleted stays deleted, unless play depends on it.
            if outcome == "archived" or (outcome == "gone" and each.style == "board"):
                await self._send(each, post)
            else:
                self.shown[sent.message] = reply

    async def _send(self, each: Posts, post: Post) -> None:
        """Posts a new message, in place of any that the post has."""
        if not (reply := await _made(each, post)):
            return
        row, near = self._row(post), self.rows.get(post.beside) if post.beside else None
        place = (near or row).channel
        channels = [place, *post.channels] if place else post.channels
        if not row.sent and each.style != "board":
            # It may have gone out just before a failure or a crash, or since the backup that is now in use.
            if row.key in self.rows or post.due < self.keeper.started:
                others = {other.message for other in self.rows.values()}
                if found := await self.outlet.find(self.club, channels, moment(post.due), reply, others):
                    await self._moved(replace(row, version=post.version), found)
                    await self._keep(each, post)
                    return
            await self._save(row)
        # Discord refuses the nonce of a deleted message, and whatever deletes a post changes one of these.
        attempt = "" if each.style == "periodical" else f"{self.club.record.club.revision} {row.message}"
        sent = await self.outlet.post(self.club, channels, reply, f"{post.kind} {post.slot} {attempt}")
        await self._moved(replace(row, version=post.version), sent)
        if each.style in ("live", "board"):
            self.shown[sent.message] = reply

    async def _retire(self, each: Posts, row: PostRow) -> None:
        sent = _message(row)
        if sent and (words := await each.last_words(self.club, row.slot)):
            if each.style == "board" or await self.outlet.edit(self.club, sent, words) == "archived":
                await self.outlet.post(self.club, [sent.channel], words, f"end {sent.message}")
            else:
                self.shown.pop(sent.message, None)
                row = replace(row, message=None)
        await self._take_down(row)

    async def _take_down(self, row: PostRow) -> None:
        await self._delete(row)
        async with self.club.database.writing() as db:
            await posts.drop(db, row)

    async def _moved(self, old: PostRow, sent: Sent | None) -> None:
        """Stores where the post is now, if anywhere, and deletes its old message."""
        channel, message = (sent.channel, sent.message) if sent else (None, None)
        await self._save(replace(old, sent=True, channel=channel, message=message))
        await self._delete(old)

    async def _delete(self, row: PostRow) -> None:
        if sent := _message(row):
            self.shown.pop(sent.message, None)
            await self.outlet.delete(sent)

    async def _save(self, row: PostRow) -> None:
        async with self.club.database.writing() as db:
            await posts.save(db, row)
        self.rows[row.key] = row


def _message(row: PostRow) -> Sent | None:
    return Sent(row.channel, row.message) if row.channel and row.message else None


async def _made(each: Posts, post: Post) -> Reply | None:
    made = post.make()
    reply = await made if inspect.isawaitable(made) else made
    if reply and each.style == "board" and not reply.sections:
        return replace(reply, sections=[Section("")])  # a message cannot leave the layout that sections take
    return reply
