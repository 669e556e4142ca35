"""Posts each planned night's sign-up exactly once, and keeps that message current."""

from dataclasses import replace

import discord

from bot.client.call import Sent
from bot.client.outlet import Outlet
from bot.club.club import Club
from bot.club.record.events import Gathering
from bot.club.request import moment
from bot.club.sessions import signups
from bot.replies.reply import Reply
from bot.storage import posts
from bot.storage.posts import Post
from bot.storage.rows import EVENTS
from cogs.sessions import show

_KIND = "sign-up"


class SignUpPosts:
    def __init__(self, outlet: Outlet) -> None:
        self._outlet = outlet
        self.shown: dict[int, dict[int, Reply]] = {}  # by club and event

    async def refresh(self, club: Club) -> None:
        async with club.database.reading() as db:
            kept = {post.slot: post for post in await posts.of_club(db, club.id, _KIND)}
        nights = {night.event.id: night for night in signups.planned(club.record)}
        for id, night in nights.items():
            await self._update(club, night, kept.get(id))
        for id in kept.keys() - nights:
            await self._close(club, kept[id])
        if not nights:
            self.shown.pop(club.id, None)

    async def _update(self, club: Club, night: Gathering, post: Post | None) -> None:
        event, reply, shown = night.event, show.post(club.record, night), self.shown.setdefault(club.id, {})

        async def make() -> Reply:
            return reply

        if not (post and post.sent):
            due = min(moment(event.starts or 0) - signups.AHEAD, discord.utils.utcnow())
            post = await self._outlet.once(club, Post(club.id, _KIND, event.id), [event.channel], due, make)
        # One that a moderator has deleted stays deleted.
        if shown.get(event.id) != reply and post.channel and post.message:
            await self._outlet.edit(club, Sent(post.channel, post.message), reply)
            shown[event.id] = reply
        lucky = [entry for entry in signups.with_status(night, "moved up") if entry.since > post.told]
        if mention := show.moved_up(club.record, night, lucky):
            async with club.database.writing() as db:
                await posts.save(db, replace(post, told=lucky[-1].since))
            await self._outlet.post(club, event.channel, mention, f"moved up {lucky[-1].since}")

    async def _close(self, club: Club, post: Post) -> None:
        async with club.database.reading() as db:
            [event] = await EVENTS.among(db, club.id, [post.slot])
        if post.channel and post.message:
            called_off = not event.opened and (event.ended or 0) < (event.starts or 0)
            await self._outlet.edit(
                club, Sent(post.channel, post.message), show.closed(club.record, event, called_off=called_off)
            )
        self.shown.get(club.id, {}).pop(post.slot, None)
        async with club.database.writing() as db:
            await posts.drop(db, post)
