"""Discord's HTTP API and file server, as far as the bot uses them."""

import asyncio
import json
import re
from collections import defaultdict
from dataclasses import dataclass
from time import perf_counter
from urllib.parse import quote

from aiohttp import web

from tests.loopback import payloads
from tests.loopback.payloads import EPHEMERAL, Member, Refusal, Reply, now, snowflake

TOKEN = "wire.fake.token"
RESET, HANG = "reset", "hang"

# discord.py wants exactly this content type, and takes a 429 without Via for a ban.
_HEADERS = {
    "Content-Type": "application/json",
    "Via": "1.1 wire",
    "X-RateLimit-Limit": "50",
    "X-RateLimit-Remaining": "49",
    "X-RateLimit-Reset-After": "1",
}


@dataclass
class Interaction:
    channel: str
    original: dict | None
    sent: float
    acknowledged: float | None = None  # after how many seconds
    loading: bool = False


class Rest:
    def __init__(self, gateway, on_reply):
        self.gateway, self.me, self._on_reply = gateway, gateway.me, on_reply
        self.url, self.public = "", False  # the portal's Public Bot switch
        self.requests, self.rejected, self.unhandled, self.faults = [], [], [], []
        self.breaches = []
        self.picked = defaultdict(dict)  # by message, each member's current choice in each menu
        self.commands, self.messages, self.interactions, self.nonces = {}, {}, {}, {}
        self.guild_by_channel = {id: guild for guild in gateway.guilds for id in guild.channels.values()}
        self.window, self._buckets = 0, {}  # in seconds; with 0 there is no rate limit
        self._blobs, self._history = {}, defaultdict(list)

    def guild_of(self, channel):
        if channel not in self.guild_by_channel:
            raise Refusal(404, 10003, "Unknown Channel")
        return self.guild_by_channel[channel]

    def attachment(self, name, data):
        id = snowflake()
        self._blobs[f"/cdn/{id}/{name}"], url = data, f"{self.url}/cdn/{id}/{quote(name)}"
        return {"id": id, "filename": name, "size": len(data), "url": url, "proxy_url": url}

    def message(self, channel, author, body, files, at=None):
        id, guild, text = snowflake(at), author.guild, body.get("content") or ""
        mentioned = [m for m in (*guild.members.values(), Member(guild, self.me)) if m.mention in text]
        self.messages[id] = {
            "id": id,
            "type": body.get("type", 0),
            "guild_id": guild.id,
            "channel_id": channel,
            "author": author.user,
            "member": author.payload(),
            "content": text,
            "timestamp": at.isoformat() if at else now(),
            "edited_timestamp": None,
            "tts": False,
            "mentions": [member.user | {"member": member.payload()} for member in mentioned],
            "mention_everyone": False,
            "mention_roles": [],
            "pinned": False,
            "flags": body.get("flags") or 0,
            "embeds": [],
            "components": body.get("components") or [],
            "attachments": [self.attachment(*file) for file in files.items()],
        }
        if not self.messages[id]["flags"] & EPHEMERAL:
            guild.archived.discard(guild.name_of(channel))
            self._history[channel].append(id)
            self.gateway.last_messages[channel] = id
        return self.messages[id]

    async def serve(self, request):
        line, body, files = f"{request.method} {request.path.removeprefix('/api/v10')}", {}, {}
        if request.content_type.startswith(("multipart/", "application/x-www-form")):
            form = await request.post()
            body = json.loads(form["payload_json"])
            files = {f.filename: f.file.read() for f in form.values() if isinstance(f, web.FileField)}
        elif request.can_read_body:
            body = await request.json()
        self.requests.append((line, body))
        fault = next((fault for fault in self.faults if re.search(fault[0], line)), None)
        if fault:
            self.faults.remove(fault)
        status, result, headers = 200, None, self._bucket(line)
        if headers.get("Retry-After"):
            self.rejected.append((line, 429))
            limited = {"message": "You are being rate limited.", "retry_after": float(headers["Retry-After"])}
            return web.Response(status=429, body=json.dumps(limited).encode(), headers=headers)
        try:
            if not fault or fault[2]:
                self._authorise(request, line)
                result = await self._route(line, body or dict(request.query), files)
        except Refusal as refusal:
            self.rejected.append((line, *refusal.args))
            status, result = refusal.args[0], {"code": refusal.args[1], "message": refusal.args[2]}
        if fault:
            status, result = fault[1], {"code": 0, "message": "injected", "retry_after": 0.2}
        if status == RESET:
            request.transport.abort()
        if status in (RESET, HANG):
            await asyncio.Event().wait()  # until the connection ends
        if result is None or isinstance(result, bytes):
            return web.Response(status=204 if result is None else 200, body=result)
        return web.Response(status=status, body=json.dumps(result).encode(), headers=headers)

    def _bucket(self, line):
        """The headers of a channel's route, which takes five requests in each `window`."""
        if not (self.window and (route := re.match(r"\w+ /channels/\d+/messages", line))):
            return _HEADERS
        ends, used = self._buckets.get(route[0], (0, 0))
        if (left := ends - perf_counter()) <= 0:
            ends, used, left = perf_counter() + self.window, 0, self.window
        self._buckets[route[0]] = ends, used + 1
        state = {"Limit": 5, "Remaining": max(4 - used, 0), "Reset-After": left, "Bucket": line.split()[0]}
        limited = {"Retry-After": str(left)} if used >= 5 else {}
        return _HEADERS | {f"X-RateLimit-{key}": str(value) for key, value in state.items()} | limited

    def _authorise(self, request, line):
        public = re.match(r"\w+ /(interactions|webhooks|cdn)/", line)
        if not public and request.headers.get("Authorization") != f"Bot {TOKEN}":
            raise Refusal(401, 0, "401: Unauthorized")

    async def _route(self, line, body, files):
        match line.replace(" /", "/", 1).split("/"):
            case ["GET", "cdn", *_]:
                return self._blobs[line.removeprefix("GET ")]
            case ["GET", "users", "@me"]:
                return self.me
            case ["GET", "oauth2", "applications", "@me"]:
                blank = dict.fromkeys(("description", "icon", "verify_key", "bot_require_code_grant"), "")
                return blank | {
                    "id": self.me["id"],
                    "name": "bot",
                    "bot_public": self.public,
                    "owner": self.me,
                }
            case ["GET", "gateway", *_]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return {"url": self.gateway.url, "shards": self.gateway.shards, "session_start_limit": limit}
            case ["PUT", "applications", id, "commands"]:
                payloads.check_commands(body)
                self.commands = {c["name"]: c | {"id": snowflake(), "application_id": id} for c in body}
                return list(self.commands.values())
            case ["GET", "guilds", guild, "members", id]:
                members = (m for g in self.gateway.guilds if g.id == guild for m in g.members.values())
                for member in members:
                    if member.user["id"] == id:
                        return member.payload()
                raise Refusal(404, 10007, "Unknown Member")
            case ["GET", "channels", channel]:
                guild = self.guild_of(channel)
                return guild.channel_payload(guild.name_of(channel))
            case ["POST", "channels", channel, "typing"]:
                return self._need(channel, payloads.SEND)
            case ["POST", "channels", channel, "messages"]:
                return await self._send(channel, body, files)
            case ["GET", "channels", channel, "messages"]:
                return self._read(channel, body)
            case [method, "channels", channel, "messages", id]:
                self._need(channel, 0)
                return self._change(method, self.messages.get(id), body, files, None)
            case ["POST", "interactions", id, _, "callback"]:
                return await self._acknowledge(id, body["type"], body.get("data") or {}, files)
            case [method, "webhooks", _, id, *rest]:
                return await self._follow_up(method, id, rest, body, files)
        self.unhandled.append(line)
        raise Refusal(404, 0, f"The loopback Discord does not implement {line}")

    def _need(self, channel, bits):
        guild = self.guild_of(channel)
        if bits & payloads.SEND and channel in map(guild.channels.get, guild.threads):
            bits ^= payloads.SEND | payloads.SEND_IN_THREADS
        if not guild.allowed(channel) & payloads.VIEW:
            raise Refusal(403, 50001, "Missing Access")
        if bits & ~guild.allowed(channel):
            raise Refusal(403, 50013, "Missing Permissions")

    async def _send(self, channel, body, files):
        reference = body.get("message_reference")
        self._need(
            channel, payloads.SEND | payloads.ATTACH * bool(files) | payloads.HISTORY * bool(reference)
        )
        if reference and self.messages.get(str(reference["message_id"]), {}).get("type"):
            raise Refusal(400, 50035, "Cannot reply to a system message")
        nonce = body["nonce"] if body.get("enforce_nonce") else object()
        if nonce not in self.nonces:
            self.nonces[nonce] = await self._post(
                channel, body, files, reference and str(reference["message_id"])
            )
            if reference:
                self.nonces[nonce]["message_reference"] = reference
        if self.nonces[nonce]["id"] not in self.messages:
            raise Refusal(404, 10008, "Unknown Message")
        return self.nonces[nonce]

    def _read(self, channel, query):
        """Newest first, paging from the old end with `after`. Unlike events, these carry no member."""
        self._need(channel, payloads.HISTORY)
        low, high = int(query.get("after", 0)), int(query.get("before", 1 << 64))
        ids = sorted(
            id for id in map(int, self._history[channel]) if low < id < high and str(id) in self.messages
        )
        limit, guild = int(query.get("limit", 50)), self.guild_of(channel)
        page = [self.messages[str(id)] for id in (ids[:limit] if "after" in query else ids[-limit:])]
        return [
            {
                key: v
                for key, v in self.gateway.as_seen(guild, message).items()
                if key not in ("member", "guild_id")
            }
            for message in reversed(page)
        ]

    async def _post(self, channel, body, files, cause, *, loading=False):
        payloads.check_message(body, files)
        if not (loading or files or (body.get("content") or "").strip() or body.get("components")):
            raise Refusal(400, 50006, "Cannot send an empty message")
        guild = self.guild_of(channel)
        message = self.message(channel, Member(guild, self.me), body, files)
        if not loading:
            self.breaches += [(breach, body) for breach in payloads.breaches(body, new=True)]
            self._on_reply(Reply("message", channel, message["id"], body, files, cause))
            if not message["flags"] & EPHEMERAL:  # bots hear their own messages
                await self.gateway.emit(guild, "MESSAGE_CREATE", message)
        return message

    def _change(self, method, message, body, files, cause, kind="edit"):
        if message is None or message["id"] not in self.messages:
            raise Refusal(404, 10008, "Unknown Message")
        id, channel = message["id"], message["channel_id"]
        guild = self.guild_of(channel)
        if method == "DELETE":
            del self.messages[id]
            self._on_reply(Reply("delete", channel, id))
            return None
        if method == "PATCH":
            if guild.name_of(channel) in guild.archived and cause is None:
                raise Refusal(400, 50083, "Thread is archived")
            layout = (message["flags"] | (body.get("flags") or 0)) & payloads.LAYOUT
            payloads.check_message({"content": message["content"]} | body, files, layout)
            self.breaches += [(breach, body) for breach in payloads.breaches(body, new=False)]
            message["flags"] |= layout
            if "components" in body:
                self.picked.pop(id, None)
            message.update({k: body[k] or type(message[k])() for k in ("content", "components") if k in body})
            if files:
                message["attachments"] = [self.attachment(*file) for file in files.items()]
            self._on_reply(Reply(kind, channel, id, body | {"flags": message["flags"]}, files, cause))
        return message

    async def _acknowledge(self, id, kind, data, files):
        it = self.interactions[id]
        if it.acknowledged is not None:
            raise Refusal(400, 40060, "Interaction has already been acknowledged")
        if perf_counter() - it.sent > 3:
            raise Refusal(404, 10062, "Unknown interaction")
        if kind in (4, 5):
            it.original = await self._post(it.channel, data, files, id, loading=kind == 5)
        elif kind == 7:
            self._change("PATCH", it.original, data, files, id)
        elif kind in (8, 9):
            (payloads.check_choices if kind == 8 else payloads.check_modal)(data)
            self._on_reply(Reply("choices" if kind == 8 else "modal", it.channel, body=data, cause=id))
        it.acknowledged, it.loading = perf_counter() - it.sent, kind == 5
        return {
            "interaction": {"id": id, "type": 2, "response_message_id": (it.original or {}).get("id")},
            "resource": {"type": kind} | ({"message": it.original} if kind in (4, 7) else {}),
        }

    async def _follow_up(self, method, id, rest, body, files):
        it = self.interactions[id]
        if it.acknowledged is None:
            raise Refusal(404, 10015, "Unknown Webhook")
        if it.loading and method != "GET":
            it.loading = False
            if method != "DELETE":  # fills in the "thinking" message, and keeps its flags
                return self._change("PATCH", it.original, body, files, id, "message")
        if not rest:
            return await self._post(it.channel, body, files, id)
        message = it.original if rest[1] == "@original" else self.messages.get(rest[1])
        return self._change(method, message, body, files, id)
