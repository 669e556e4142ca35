"""The bot as a real process, on a loopback Discord.

    async with Wire(env={"EVENCOURT_DB": "club.db"}) as wire:
        [reply] = await wire.say(wire.guild.members["alice"], "!rank")
        reply.content, reply.components, reply.files, reply.seconds

The process gets a fake token, and a sitecustomize.py that points discord.py here and refuses any other
connection. Not modelled: embeds, direct messages, the global rate limit, and expiry of
nonces and of interactions' 15 minutes.
"""

import asyncio
import os
import re
import signal
import sys
import tempfile
from collections import defaultdict
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from time import perf_counter

from aiohttp import web

from tests.loopback.gateway import Gateway
from tests.loopback.payloads import Guild, Member, Reply, now, snowflake, user, walk
from tests.loopback.rest import TOKEN, Interaction, Rest

__all__ = ["TOKEN", "Guild", "Member", "Reply", "Wire"]

ROOT = Path(__file__).parents[1]

_SITECUSTOMIZE = """
import os, sys, traceback

def guard(event, args):
    if (event == "socket.getaddrinfo" and args[0] != "127.0.0.1"
            or event == "socket.connect" and args[1] != ("127.0.0.1", {port})):
        raise PermissionError(f"wire: refused {{event}} {{args[:2]}}")

try:
    sys.addaudithook(guard)
    import discord, yarl
    discord.http.Route.BASE = "http://127.0.0.1:{port}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL("ws://127.0.0.1:{port}/gateway")
    exec({prelude!r}, {{}})
except BaseException:  # Python would print this and carry on, towards the real Discord
    traceback.print_exc()
    os._exit(97)
"""


class Wire:
    """Acts as members. Each action waits for `expect` replies to it, or for one that `expect` accepts.

    Actions may run at once. Each returns its own replies, with their `seconds`; `replies` has everything.
    """

    def __init__(
        self,
        args=("-m", "bot", "run"),
        *,
        guilds=None,
        env=None,
        cwd=None,
        shards=1,
        privileged=True,
        prelude="",
        launcher=(),
        autostart=True,
        quiet=0.0,
        timeout=20.0,
    ):
        """`privileged` is the portal's intent switch. `prelude` is Python that runs before the bot.

        `launcher` goes before `python` on the command line. `quiet` is an extra wait for further replies.
        """
        if str(args[0]).startswith("-") and args[0] != "-m":
            raise ValueError("no interpreter flags: -I, -E and -S would skip the redirect")
        self.args, self.env, self.cwd, self.prelude, self.launcher = args, env or {}, cwd, prelude, launcher
        self.guilds = guilds or [Guild()]
        self.guild, self.me = self.guilds[0], user("bot", bot=True)
        self.quiet, self.timeout, self._autostart = quiet, timeout, autostart
        self.gateway = Gateway(self.guilds, self.me, shards, privileged)
        self.rest = Rest(self.gateway, self._on_reply)
        self.messages, self.requests = self.rest.messages, self.rest.requests
        self.rejected, self.unhandled = self.rest.rejected, self.rest.unhandled
        self.replies, self.process, self.last_sent = [], None, None
        self.greetings = []  # apart from `replies`, since they come whenever the bot is ready
        self.log = ""  # the bot's output, over all its starts
        self._events, self._listeners = {}, defaultdict(set)

    @property
    def commands(self):
        return self.rest.commands

    async def __aenter__(self):
        async with AsyncExitStack() as stack:
            self._folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="wire-"))
            app = web.Application(client_max_size=64 << 20)
            app.add_routes(
                [web.get("/gateway", self.gateway.serve), web.route("*", "/{path:.*}", self.rest.serve)]
            )
            runner = web.AppRunner(app, shutdown_timeout=1, access_log=None, handler_cancellation=True)
            await runner.setup()
            stack.push_async_callback(runner.cleanup)
            await web.TCPSite(runner, "127.0.0.1", 0).start()
            self.port = runner.addresses[0][1]
            self.rest.url, self.gateway.url = (
                f"http://127.0.0.1:{self.port}",
                f"ws://127.0.0.1:{self.port}/gateway",
            )
            stack.push_async_callback(self.stop)
            if self._autostart:
                await self.start()
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *error):
        await self._stack.aclose()

    async def spawn(self):
        """Starts the process and waits for nothing."""
        script = _SITECUSTOMIZE.format(port=self.port, prelude=self.prelude)
        await asyncio.to_thread(Path(self._folder, "sitecustomize.py").write_text, script)
        own = {"DISCORD_TOKEN": TOKEN, "EVENCOURT_DB": Path(self._folder, "club.db"), "PYTHONUNBUFFERED": "1"}
        env = {**os.environ, **own, **self.env}
        env["PYTHONPATH"] = os.pathsep.join(filter(None, [self._folder, str(ROOT), env.get("PYTHONPATH")]))
        self.gateway.sessions.clear()
        self.process = await asyncio.create_subprocess_exec(
            *self.launcher,
            sys.executable,
            *map(str, self.args),
            env={name: str(value) for name, value in env.items()},
            cwd=self.cwd or self._folder,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reader = asyncio.create_task(self._read_log(self.process))

    async def _read_log(self, process):
        while output := await process.stdout.read(1 << 16):
            self.log += output.decode(errors="replace")
        await process.wait()

    async def start(self):
        """Returns once commands work. discord.py's `on_ready`, and so the bot's timers, come 2 s later."""
        await self.spawn()
        await self.until(lambda: self.gateway.ready, "connection", 60 + 5 * self.gateway.shards)

    async def exited(self):
        """The exit code: -9 if the bot had to be killed after `timeout`."""
        if not (await asyncio.wait([self._reader], timeout=self.timeout))[0]:
            self.process.kill()
        await self._reader
        self.gateway.sessions.clear()
        return self.process.returncode

    async def stop(self, sig=signal.SIGTERM):
        if self.process is None:
            return None
        with suppress(ProcessLookupError):
            self.process.send_signal(sig)
        return await self.exited()

    async def until(self, condition, what="condition", timeout=None):  # noqa: ASYNC109
        deadline = perf_counter() + (timeout or self.timeout)
        while not (found := condition()):
            if self._reader.done() or perf_counter() > deadline:
                raise self._missing(what)
            await asyncio.sleep(0.005)
        return found

    def _missing(self, what):
        state = f"exit={self.process.returncode} rejected={self.rejected} unhandled={self.unhandled}"
        return AssertionError(f"no {what}; {state}\n{self.replies[-3:]}\n{self.log[-4000:]}")

    async def say(self, member, text, *, channel=None, files=None, at=None, type=0, expect=1):
        """`at` backdates the message, and a `type` makes it a system message."""
        message = self.rest.message(
            self._channel(member, channel), member, {"content": text, "type": type}, files or {}, at
        )
        return await self._act(member.guild, "MESSAGE_CREATE", message, expect)

    async def edit(self, message_id, text, *, expect=1):
        message = self.messages[message_id]
        message.update(content=text, edited_timestamp=now())
        return await self.dispatch(
            self.rest.guild_of(message["channel_id"]), "MESSAGE_UPDATE", message, expect
        )

    async def redeliver(self, id, *, expect=0):
        """Sends a message or an interaction again, as Discord may."""
        return await self.dispatch(*self._events[id], expect)

    async def slash(self, member, name, options=None, *, focus=None, channel=None, expect=1):
        """`name` is "command" or "group command". A file is (name, bytes). `focus` asks for autocomplete."""
        root, *path = name.split()
        spec, files = self.commands[root], {}
        data = node = {"id": spec["id"], "name": root, "type": 1, "options": []}
        data["resolved"] = {"attachments": files}
        for part in path:
            spec = {option["name"]: option for option in spec["options"]}[part]
            node["options"].append(node := {"name": part, "type": spec["type"], "options": []})
        for key, value in (options or {}).items():
            if isinstance(value, tuple):
                attachment = self.rest.attachment(*value)
                value = attachment["id"]
                files[value] = attachment
            kind = {option["name"]: option["type"] for option in spec["options"]}[key]
            node["options"].append({"name": key, "type": kind, "value": value, "focused": key == focus})
        return await self._interact(member, self._channel(member, channel), 4 if focus else 2, data, expect)

    async def click(self, member, reply, label_or_id, *, expect=1):
        """Presses a button on the message as it stands now."""
        message = self.messages[reply.message_id]
        buttons = walk(message["components"], "components")
        [button] = [b for b in buttons if label_or_id in (b.get("label"), b.get("custom_id"))]
        data = {"custom_id": button["custom_id"], "component_type": button["type"]}
        return await self._interact(member, message["channel_id"], 3, data, expect, message=message)

    async def tap(self, member, reply, part):
        """Presses a button, or picks a menu's first option, as the reply showed it."""
        message = self.messages.get(reply.message_id)
        data = {"custom_id": part["custom_id"], "component_type": part["type"]}
        data["values"] = [option["value"] for option in part.get("options", ())[:1]]
        if not message:
            return []
        if data["values"]:  # the app sends nothing when a menu's current option is picked again
            picked, menu = self.rest.picked[message["id"]], (member.id, part["custom_id"])
            if picked.get(menu) == data["values"]:
                return []
            picked[menu] = data["values"]
        message = message | {"components": reply.body["components"]}

        def answered(reply):
            """Not by the edit that only resets a menu."""
            replaces = re.match(r"e\d+:\w+:r", part["custom_id"])
            return reply.cause and (replaces or reply.kind != "edit")

        return await self._interact(member, message["channel_id"], 3, data, answered, message=message)

    async def submit(self, member, modal, text, *, expect=1):
        """Types into the box that a button opened."""
        boxes = [
            {
                "type": 18,
                "component": {"type": 4, "custom_id": label["component"]["custom_id"], "value": text},
            }
            for label in modal.body["components"]
        ]
        data = {"custom_id": modal.body["custom_id"], "components": boxes}
        message = self.rest.interactions[modal.cause].original
        return await self._interact(member, modal.channel_id, 5, data, expect, message=message)

    async def delete_channel(self, guild, name):
        payload = guild.channel_payload(name)
        del self.rest.guild_by_channel[guild.channels.pop(name)]
        await self.dispatch(guild, "CHANNEL_DELETE", payload)

    async def deny(self, guild, name, permissions):
        """Sets what an overwrite takes from the bot in a channel."""
        guild.denied[name] = permissions
        await self.dispatch(guild, "CHANNEL_UPDATE", guild.channel_payload(name))

    async def archive(self, guild, name):
        guild.archived.add(name)
        await self.dispatch(guild, "THREAD_UPDATE", guild.channel_payload(name))

    async def disconnect(self, code=4000, *, resumable=True):
        """Drops the gateway. Until the bot is back, events are kept for it only if it may resume."""
        sessions = list(self.gateway.sessions.values())
        if not resumable:
            self.gateway.sessions.clear()
        for session in sessions:
            await session.socket.close(code=code)

    def fail(self, pattern, status, *, times=1, after=False):
        """The next requests that match "METHOD /path" get `status`, "reset" or "hang", `after` taking effect."""
        self.rest.faults += [(pattern, status, after)] * times

    async def dispatch(self, guild, event, data, expect=0):
        """Sends any gateway event on the server's shard."""
        replies, enough = [], asyncio.get_running_loop().create_future()

        def listen(reply):
            if reply.cause == data.get("id") or (reply.cause is None and reply.kind == "message"):
                reply.seconds = reply.at - sent
                replies.append(reply)
                if not enough.done() and (expect(reply) if callable(expect) else len(replies) >= expect):
                    enough.set_result(None)

        self._listeners[guild].add(listen)
        try:
            sent = perf_counter()
            await self.gateway.emit(guild, event, data)
            if expect:
                first = asyncio.FIRST_COMPLETED
                await asyncio.wait([enough, self._reader], timeout=self.timeout, return_when=first)
                if not enough.done():
                    raise self._missing(f"reply to {data.get('content') or data.get('data')}")
            if self.quiet:
                await asyncio.sleep(self.quiet)
        finally:
            self._listeners[guild].remove(listen)
        return replies

    def _on_reply(self, reply):
        reply.at = perf_counter()
        if reply.cause is None and any(part.get("label") == "English" for part in reply.components):
            self.greetings.append(reply)
            return
        self.replies.append(reply)
        for listen in self._listeners[self.rest.guild_by_channel.get(reply.channel_id)]:
            listen(reply)

    def _channel(self, member, name):
        return member.guild.channels[name or next(iter(member.guild.channels))]

    async def _act(self, guild, event, data, expect):
        self.last_sent = data["id"]
        self._events[data["id"]] = guild, event, dict(data)
        return await self.dispatch(guild, event, data, expect)

    async def _interact(self, member, channel, kind, data, expect, **extra):
        guild, id = member.guild, snowflake()
        self.rest.interactions[id] = Interaction(channel, extra.get("message"), perf_counter())
        event = {
            "id": id,
            "token": id,
            "application_id": self.me["id"],
            "type": kind,
            "version": 1,
            "data": data,
            "guild_id": guild.id,
            "channel_id": channel,
            "channel": guild.channel_payload(guild.name_of(channel)),
            "member": member.payload(),
            "locale": member.locale,
            "guild_locale": guild.locale,
            "context": 0,
            "app_permissions": str(guild.allowed(channel)),
            "attachment_size_limit": 10 << 20,
        }
        return await self._act(guild, "INTERACTION_CREATE", event | extra, expect)
