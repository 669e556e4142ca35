"""Keeps each competition's list of entries current, and posts each of its notices once."""

import asyncio
from collections.abc import Callable
from typing import get_args

import discord

from bot.client.call import Sent
from bot.client.outlet import Outlet
from bot.club.club import Club
from bot.club.record.competition import Competition
from bot.club.request import MINUTE, moment, stamp
from bot.replies.reply import Reply
from bot.storage import posts
from bot.storage.posts import Post
from bot.storage.rows import EVENTS
from cogs.competitions.show import entries, notices
from cogs.competitions.show.notices import Notice

_ENTRIES = "entries"
_NEWS_FOR = 2 * 24 * 60 * MINUTE  # a club that has moved here must not hear of all its old winners again


class CompetitionPosts:
    def __init__(self, outlet: Outlet, heard: Callable[[Sent], None]) -> None:
        self._outlet, self._heard = outlet, heard
        self._seen: dict[int, int] = {}  # by club, the revision
        self._shown: dict[tuple[int, int], Reply] = {}  # by club and event

    def behind(self, club: Club) -> bool:
        return bool(club.record.last_ids["events"]) and self._seen.get(club.id) != club.record.club.revision

    async def refresh(self, club: Club) -> None:
        record, now = club.record, stamp(discord.utils.utcnow())
        async with club.database.reading() as db:
            kept = {
                (p.kind, p.slot): p
                for p in await posts.of_club(db, club.id, _ENTRIES, *get_args(notices.Kind))
            }
        for id, competition in record.competitions.items():
            if not competition.drawn:
                await self._list_entries(club, competition, kept.pop((_ENTRIES, id), None))
        wanted = [
            (notice, kept.pop((notice.kind, notice.event), None)) for notice in notices.standing(record, now)
        ]
        for untrue in kept.values():
            await self._retire(club, untrue)
        for notice, post in wanted:
            if (not post.sent or post.told != notice.mark) if post else now - notice.since < _NEWS_FOR:
                await self._announce(club, notice, post)
        self._seen[club.id] = record.club.revision

    async def _list_entries(self, club: Club, competition: Competition, post: Post | None) -> None:
        event, reply = competition.event, entries.post(club.record, competition)

        async def make() -> Reply:
            return reply

        if not (post and post.sent):
            post = await self._outlet.once(
                club, Post(club.id, _ENTRIES, event.id), [event.channel], moment(event.starts or 0), make
            )
            self._heard(Sent(post.channel or 0, post.message or 0))
        if self._shown.get((club.id, event.id)) != reply and post.channel and post.message:
            await self._outlet.edit(club, Sent(post.channel, post.message), reply)
            self._shown[club.id, event.id] = reply

    async def _announce(self, club: Club, notice: Notice, old: Post | None) -> None:
        """It takes the place of the one that a correction has made untrue."""
        rated = await club.rated()
        if not (
            competition := rated.record.competitions.get(notice.event)
        ) or competition is not club.record.competitions.get(notice.event):
            return  # the change that overtook it brings another refresh
        reply = await asyncio.to_thread(notice.make, rated, competition)
        key = f"{notice.kind} {notice.event} {rated.record.club.revision}"
        sent = await self._outlet.post(club, competition.event.channel, reply, key)
        self._heard(sent)
        async with club.database.writing() as db:
            await posts.save(
                db, Post(club.id, notice.kind, notice.event, True, sent.channel, sent.message, notice.mark)
            )
        if old and old.channel and old.message:
            await self._outlet.delete(Sent(old.channel, old.message))

    async def _retire(self, club: Club, post: Post) -> None:
        if post.channel and post.message and post.kind == _ENTRIES:
            async with club.database.reading() as db:
                [event] = await EVENTS.among(db, club.id, [post.slot])
            closed = entries.closed(event, drawn=post.slot in club.record.competitions)
            await self._outlet.edit(club, Sent(post.channel, post.message), closed)
            self._shown.pop((club.id, post.slot), None)
        elif post.channel and post.message:
            await self._outlet.delete(Sent(post.channel, post.message))
        async with club.database.writing() as db:
            await posts.drop(db, post)
