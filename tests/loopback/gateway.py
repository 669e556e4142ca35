"""Discord's gateway. Frames are text, which discord.py does not inflate, so compression needs nothing."""

import json
from contextlib import suppress
from dataclasses import dataclass, field

from aiohttp import WSMsgType, web

CONTENT_INTENT = 1 << 15
_PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | CONTENT_INTENT


@dataclass
class Session:
    socket: web.WebSocketResponse
    intents: int
    sent: list[str] = field(default_factory=list)
    ready: bool = False  # the bot has read its servers

    async def emit(self, event, data):
        self.sent.append(json.dumps({"op": 0, "t": event, "s": len(self.sent) + 1, "d": data}))
        with suppress(ConnectionError):  # a resume replays it
            await self.socket.send_str(self.sent[-1])


class Gateway:
    def __init__(self, guilds, me, shards, privileged):
        self.guilds, self.me, self.shards, self.privileged = guilds, me, shards, privileged
        self.url = ""
        self.sessions, self.last_messages = {}, {}
        self.identified = 0

    @property
    def ready(self):
        return sum(session.ready for session in self.sessions.values()) == self.shards

    def shard_of(self, guild):
        return (int(guild.id) >> 22) % self.shards

    def as_seen(self, guild, message):
        """Without the intent, the bot reads only its own messages and those that mention it."""
        session = self.sessions.get(self.shard_of(guild))
        ours = message["author"] is self.me or self.me["id"] in message["content"]
        if ours or not session or session.intents & CONTENT_INTENT:
            return message
        return message | {"content": "", "attachments": []}

    async def emit(self, guild, event, data):
        if session := self.sessions.get(self.shard_of(guild)):
            await session.emit(event, self.as_seen(guild, data) if "content" in data else data)

    async def serve(self, request):
        socket, session, last_guild = web.WebSocketResponse(), None, 0
        await socket.prepare(request)
        with suppress(ConnectionError):  # the bot was killed
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                match frame.json() if frame.type == WSMsgType.TEXT else None:
                    case {"op": 1, "d": read}:
                        if session and (read or 0) >= last_guild:
                            session.ready = True
                        await socket.send_json({"op": 11})
                    case {"op": 2, "d": {"intents": bits}} if (
                        bits & _PRIVILEGED_INTENTS and not self.privileged
                    ):
                        await socket.close(code=4014)
                    case {"op": 2, "d": data}:
                        session, last_guild = await self._identify(socket, data)
                    case {"op": 6, "d": data}:
                        await self._resume(socket, self.sessions.get(int(data["session_id"])), data["seq"])
        return socket

    async def _identify(self, socket, data):
        shard = data.get("shard", [0, 1])
        session = Session(socket, data["intents"])
        guilds = [guild for guild in self.guilds if self.shard_of(guild) == shard[0]]
        ready = {
            "v": 10,
            "user": self.me,
            "session_id": str(shard[0]),
            "resume_gateway_url": self.url,
            "shard": shard,
            "application": {"id": self.me["id"], "flags": 0},
            "guilds": [{"id": guild.id, "unavailable": True} for guild in guilds],
        }
        await session.emit("READY", ready)
        for guild in guilds:
            await session.emit("GUILD_CREATE", guild.payload(self.me, self.last_messages))
        self.sessions[shard[0]] = session
        self.identified += 1
        # The heartbeat that this asks for tells how far the bot has read.
        await socket.send_json({"op": 1, "d": None})
        return session, len(guilds) + 1

    async def _resume(self, socket, session, read):
        if session is None:
            await socket.send_json({"op": 9, "d": False})
            return
        while read < len(session.sent):
            await socket.send_str(session.sent[read])
            read += 1
        session.socket = socket
        await session.emit("RESUMED", {})
