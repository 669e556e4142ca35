"""The servers, members and replies of the loopback Discord, and Discord's documented limits."""

import itertools
from dataclasses import dataclass, field
from datetime import UTC, datetime

VIEW, SEND, EMBED, ATTACH, HISTORY, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 14, 1 << 15, 1 << 16, 1 << 38
EVERYONE = VIEW | SEND | EMBED | ATTACH | HISTORY | SEND_IN_THREADS | 1 << 31
TEXT_DISPLAY = 10
EPHEMERAL = 64

_EPOCH_MS = 1_420_070_400_000
_serial = itertools.count()


def snowflake(at=None):
    milliseconds = int((at or datetime.now(UTC)).timestamp() * 1000) - _EPOCH_MS
    return str(milliseconds << 22 | next(_serial) % (1 << 22))


def now():
    return datetime.now(UTC).isoformat()


def user(name, **extra):
    return {"id": snowflake(), "username": name, "discriminator": "0", "avatar": None, **extra}


def walk(parts, key):
    for part in parts or ():
        yield part
        yield from walk([*part.get(key, ()), *filter(None, [part.get("accessory")])], key)


class Refusal(Exception):
    """Its arguments are the HTTP status, Discord's error code and a text."""


class Guild:
    """`members` and `channels` go by name. `threads` and `archived` give each thread's channel."""

    def __init__(
        self,
        name="Club",
        *,
        owner="owner",
        admins=("admin",),
        members=("alice", "bob"),
        channels=("general",),
        threads=None,
        archived=None,
        locale="en-US",
        bot_permissions=EVERYONE,
        id=None,
    ):
        self.id, self.admin_role = str(id or snowflake()), snowflake()
        self.name, self.locale, self.bot_permissions = name, locale, bot_permissions
        self.threads, self.archived = (threads or {}) | (archived or {}), set(archived or ())
        self.channels = {name: snowflake() for name in (*channels, *self.threads)}
        self.members = {n: Member(self, user(n), n in (owner, *admins)) for n in (owner, *admins, *members)}
        self.owner = self.members[owner]

    def name_of(self, channel):
        return next(name for name, id in self.channels.items() if id == channel)

    def channel_payload(self, name):
        channel = {"id": self.channels[name], "guild_id": self.id, "name": name, "type": 0, "position": 0}
        if name not in self.threads:
            return channel
        state = {"archived": False, "auto_archive_duration": 1440, "archive_timestamp": now()}
        return channel | {
            "type": 11,
            "parent_id": self.channels[self.threads[name]],
            "owner_id": str(self.owner.id),
            "message_count": 0,
            "member_count": 1,
            "thread_metadata": state,
        }

    def payload(self, bot, last_messages):
        roles = (self.id, "@everyone", self.bot_permissions), (self.admin_role, "Admin", 8)
        channels = [
            self.channel_payload(name) | {"last_message_id": last_messages.get(id)}
            for name, id in self.channels.items()
        ]
        return {
            "id": self.id,
            "name": self.name,
            "owner_id": str(self.owner.id),
            "unavailable": False,
            "preferred_locale": self.locale,
            "member_count": len(self.members) + 1,
            "members": [Member(self, bot).payload()],  # all that comes without the presences intent
            "roles": [{"id": id, "name": name, "permissions": str(bits)} for id, name, bits in roles],
            "channels": [channel for channel in channels if not channel["type"]],
            "threads": [
                channel for channel in channels if channel["type"] and channel["name"] not in self.archived
            ],
        }


@dataclass
class Member:
    guild: Guild
    user: dict
    admin: bool = False

    @property
    def id(self):
        return int(self.user["id"])

    @property
    def mention(self):
        return f"<@{self.id}>"

    def payload(self):
        return {
            "user": self.user,
            "roles": [self.guild.admin_role] * self.admin,
            "joined_at": now(),
            "flags": 0,
            "deaf": False,
            "mute": False,
            "permissions": str((1 << 53) - 1 if self.admin else EVERYONE),
        }


@dataclass
class Reply:
    """One thing that the bot did: a message, edit, delete, choices or modal."""

    kind: str
    channel_id: str
    message_id: str | None = None
    body: dict = field(default_factory=dict)
    files: dict[str, bytes] = field(default_factory=dict, repr=False)
    cause: str | None = None  # the message or interaction that it answers
    at: float = 0.0  # when it arrived, by `perf_counter`
    seconds: float | None = None  # from sending the event until then

    @property
    def content(self):
        shown = (part["content"] for part in self.components if part["type"] == TEXT_DISPLAY)
        return self.body.get("content") or "\n".join(shown)

    @property
    def components(self):
        return [part for part in walk(self.body.get("components"), "components") if part["type"] != 1]

    @property
    def ephemeral(self):
        return bool((self.body.get("flags") or 0) & EPHEMERAL)


def within(what, value, most, least=0):
    if not least <= (length := len(value or "")) <= most:
        raise Refusal(400, 50035, f"Invalid Form Body: {what} must be {least} to {most} long, not {length}")


def check_message(body, files):
    for key, most in ("content", 2000), ("nonce", 25), ("attachments", 10):
        within(key, body.get(key), most)
    parts = list(walk(body.get("components"), "components"))
    if any(part["type"] == TEXT_DISPLAY for part in parts):
        within("components", parts, 40)
        within("displayed text", "".join(part.get("content", "") for part in parts), 4000)
        within("content beside a layout", body.get("content"), 0)
    else:
        within("components", body.get("components"), 5)
    for part in parts:
        for key, most in ("custom_id", 100), ("label", 80), ("components", 5):
            within(f"component {key}", part.get(key), most)
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    if len(ids) != len(set(ids)):
        raise Refusal(400, 50035, "Invalid Form Body: duplicate custom_id")
    if any(len(data) > 10 << 20 for data in files.values()):
        raise Refusal(413, 40005, "Request entity too large")


def check_commands(commands):
    within("commands", commands, 100)
    for command in walk(commands, "options"):
        for key, most in ("name", 32), ("description", 100):
            for text in command[key], *(command.get(f"{key}_localizations") or {}).values():
                within(f"command {command['name']} {key}", text, most, 1)
        within("options", command.get("options"), 25)


def check_choices(body):
    within("choices", body["choices"], 25)
    for choice in body["choices"]:
        within("choice name", choice["name"], 100, 1)
        within("choice value", str(choice["value"]), 100)


def check_modal(body):
    within("modal title", body["title"], 45, 1)
    within("modal custom_id", body["custom_id"], 100, 1)
    for part in body["components"]:
        within("modal label", part["label"], 45, 1)
