"""The servers, members and replies of the loopback Discord, and Discord's documented limits."""

import itertools
import json
from dataclasses import dataclass, field
from datetime import UTC, datetime

VIEW, SEND, EMBED, ATTACH, HISTORY, SEND_IN_THREADS = 1 << 10, 1 << 11, 1 << 14, 1 << 15, 1 << 16, 1 << 38
EVERYONE = VIEW | SEND | EMBED | ATTACH | HISTORY | SEND_IN_THREADS | 1 << 31
TEXT_DISPLAY = 10
EPHEMERAL, SILENT, LAYOUT = 64, 1 << 12, 1 << 15
THREAD_CREATED = 18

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
    """`members` and `channels` go by name. `threads` and `archived` give each thread's channel.

    `denied` gives, by channel, the permissions that an overwrite takes from the bot.
    """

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
        denied=None,
        id=None,
    ):
        self.id, self.admin_role = str(id or snowflake()), snowflake()
        self.bot_role, self.denied = snowflake(), denied or {}
        self.name, self.locale, self.bot_permissions = name, locale, bot_permissions
        self.notifications = 0  # of all messages; 1 is only of mentions
        self.threads, self.archived = (threads or {}) | (archived or {}), set(archived or ())
        self.channels = {name: snowflake() for name in (*channels, *self.threads)}
        self.members = {n: Member(self, user(n), n in (owner, *admins)) for n in (owner, *admins, *members)}
        self.owner = self.members[owner]

    def name_of(self, channel):
        return next(name for name, id in self.channels.items() if id == channel)

    def allowed(self, channel):
        """The bot's permissions there."""
        name = self.name_of(channel)
        return self.bot_permissions & ~self.denied.get(self.threads.get(name, name), 0)

    def channel_payload(self, name):
        channel = {"id": self.channels[name], "guild_id": self.id, "name": name, "type": 0, "position": 0}
        if name not in self.threads:
            overwrite = {"id": self.bot_role, "type": 0, "allow": "0", "deny": str(self.denied.get(name, 0))}
            return channel | {"permission_overwrites": [overwrite]}
        state = {"archived": name in self.archived, "auto_archive_duration": 1440, "archive_timestamp": now()}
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
            "default_message_notifications": self.notifications,
            "preferred_locale": self.locale,
            "member_count": len(self.members) + 1,
            "members": [Member(self, bot).payload()],  # all that comes without the presences intent
            "roles": [{"id": id, "name": name, "permissions": str(bits)} for id, name, bits in roles]
            + [{"id": self.bot_role, "name": "bot", "permissions": "0", "tags": {"bot_id": bot["id"]}}],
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
    nick: str | None = None
    locale: str = "en-US"  # of their own app

    @property
    def id(self):
        return int(self.user["id"])

    @property
    def mention(self):
        return f"<@{self.id}>"

    def payload(self):
        return {
            "user": self.user,
            "nick": self.nick,
            "roles": [self.guild.bot_role] if self.user.get("bot") else [self.guild.admin_role] * self.admin,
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
    """Text is counted in UTF-16, which is the stricter reading of "characters"."""
    length = len(value.encode("utf-16-le")) // 2 if isinstance(value, str) else len(value or "")
    if not least <= length <= most:
        raise Refusal(400, 50035, f"Invalid Form Body: {what} must be {least} to {most} long, not {length}")


def check_menu(menu):
    within("menu options", menu["options"], 25, 1)
    within("menu placeholder", menu.get("placeholder"), 150)
    for option in menu["options"]:
        for key, least in ("label", 1), ("value", 1), ("description", 0):
            within(f"option {key}", option.get(key), 100, least)
    if len({option["value"] for option in menu["options"]}) < max(
        len(menu["options"]), menu.get("max_values", 1)
    ):
        raise Refusal(400, 50035, "Invalid Form Body: an option twice, or more picks than options")


def component_bytes(body):
    return len(json.dumps(body.get("components"), ensure_ascii=False).encode())


def breaches(body, *, new):
    """What Discord would take, but members would suffer for."""
    allowed = body.get("allowed_mentions")
    if (body.get("content") or (body.get("flags") or 0) & LAYOUT) and (
        allowed is None or allowed.get("parse")
    ):
        yield "a name such as @everyone would be parsed"
    if new and not ((body.get("flags") or 0) & (SILENT | EPHEMERAL) or (allowed or {}).get("users")):
        yield "it is addressed to nobody, and notifies everybody"
    if component_bytes(body) > 8000:
        yield "its components are near the size at which Discord fails"


def check_message(body, files, layout=None):
    """`layout` is the flag of the message that is being edited: Components V2 cannot be turned off."""
    for key, most in ("content", 2000), ("nonce", 25), ("attachments", 10):
        within(key, body.get(key), most)
    within("mentioned users", (body.get("allowed_mentions") or {}).get("users"), 100)
    for attachment in body.get("attachments") or ():
        within("attachment description", attachment.get("description"), 1024)
    if component_bytes(body) > 10_000:
        raise Refusal(500, 0, "500: Internal Server Error")
    parts = list(walk(body.get("components"), "components"))
    if layout or (body.get("flags") or 0) & LAYOUT:
        within("components", parts, 40)
        within("displayed text", "".join(part.get("content", "") for part in parts), 4000)
        within("content beside a layout", body.get("content"), 0)
    else:
        within("components", body.get("components"), 5)
        within("text displays without the flag", [part for part in parts if "content" in part], 0)
    for part in parts:
        for key, most in ("custom_id", 100), ("label", 80), ("content", 4000), ("components", 5):
            within(f"component {key}", part.get(key), most, least=key in part)
        if "options" in part:
            check_menu(part)
        if any("options" in inner for inner in part.get("components", ())):
            within("a row with a menu", part["components"], 1)
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    if len(ids) != len(set(ids)):
        raise Refusal(400, 50035, "Invalid Form Body: duplicate custom_id")
    if any(len(data) > 10 << 20 for data in files.values()):
        raise Refusal(413, 40005, "Request entity too large")


def check_commands(commands):
    within("commands", commands, 100)
    for command in commands:
        texts = (part[key] for part in walk([command], "options") for key in ("name", "description"))
        within(f"command {command['name']}", "".join(texts), 8000)
    for command in walk(commands, "options"):
        within("choices", command.get("choices"), 25)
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
    within("modal components", body["components"], 5, 1)
    for part in body["components"]:
        within("modal label", part["label"], 45, 1)
        within("modal placeholder", part["component"].get("placeholder"), 100)
