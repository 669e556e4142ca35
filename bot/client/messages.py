"""Which messages are commands, which unknown words get an answer, and what to say when a report is deleted or edited away."""

import re
import unicodedata
from collections import defaultdict, deque
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

import discord

from bot.client import finding
from bot.client.command import Services
from bot.client.performing import Typed
from bot.storage import games, inbox, journal

# Starting a thread, for one, posts a system message that holds its name.
_WRITTEN = discord.MessageType.default, discord.MessageType.reply
_NOTICES, _NOTICE_TIME = 2, timedelta(minutes=5)
# A word that I can help with is answered for each member, and any other once for the channel.
_HINT_TIME, _POINTER_TIME = timedelta(hours=12), timedelta(days=30)
_REMEMBERED_WORDS = 10_000
_SCORE = re.compile(r"\d ?[-–:] ?\d")


@dataclass(frozen=True)
class Addressed:
    line: str  # without its prefix
    by_mention: bool


def addressed(message: discord.Message) -> Addressed | None:
    """Finds the command in a message, however a phone has typed it: `！ｒａｎｋ`, `!result山田`, `@Evencourt rank`."""
    guild = message.guild
    if guild is None or message.author.bot or message.type not in _WRITTEN:
        return None
    # Only the start is normalised here: the rest may be long, and is refused if so.
    content = message.content.strip()
    head, tail = unicodedata.normalize("NFKC", content[:60]), content[60:]
    # The @ picker often gives the bot's own role, which has the same name.
    names = [f"<@!?{guild.me.id}>", *([guild.self_role.mention] if guild.self_role else [])]
    if not (prefix := re.match(rf"!\s*|({'|'.join(names)})\s*!?", head)):
        return None
    line = re.sub(r"^([A-Za-z]+)(?=[^\x00-\x7f]|[:<]|\d+[-:]\d):?", r"\1 ", head[prefix.end() :])
    return Addressed(line + tail, bool(prefix[1]))


class UnknownWords:
    """Answers a word that is no command only now and then, and in the club's channels: other bots share the prefix."""

    def __init__(self, services: Services) -> None:
        self._commands, self._help_page = services.commands, services.features.help_page
        self._answered: dict[tuple[int, str, int], datetime] = {}

    def answer(self, message: discord.Message, line: Addressed, *, club_channel: bool) -> Typed | None:
        """Chooses what to run in its place: an offer of the command that was meant, or the help."""
        word, rest = [*line.line.split(None, 1), "", ""][:2]
        word, commands = word[:40].lower(), self._commands
        meant = finding.meant(commands, word)
        known = meant or self._help_page(word) or finding.subcommands(commands, word)
        surely_ours = line.by_mention or (known and _SCORE.search(rest))
        if not surely_ours:
            if not (club_channel and word.isalnum()):
                return None
            slip = meant and meant is finding.slip_for(commands, word)
            if not (
                slip or self._is_due((message.channel.id, word, message.author.id if known else 0), message)
            ):
                return None
        if meant:
            return Typed(meant, rest, guessed=True)
        if line.by_mention and (rest or not word.isascii()) and not self._help_page(word):
            return Typed(commands.by_name["help"], line.line)  # a question put to the bot
        return Typed(commands.by_name["help"], word, {"as_command": "yes"})

    def _is_due(self, key: tuple[int, str, int], message: discord.Message) -> bool:
        last = self._answered.get(key)
        if last and message.created_at - last < (_HINT_TIME if key[2] else _POINTER_TIME):
            return False
        self._answered[key] = message.created_at
        if len(self._answered) > _REMEMBERED_WORDS:
            del self._answered[next(iter(self._answered))]
        return True


class Vanished:
    """Says that a deleted report still counts, since a moderator may have done it. A purge gets only a few notices."""

    def __init__(self, services: Services) -> None:
        self._services = services
        self._noticed: dict[int, deque[float]] = defaultdict(lambda: deque(maxlen=_NOTICES))

    async def notice(self, server: int, channel: int, source: int) -> None:
        services, now = self._services, discord.utils.utcnow()
        database = services.clubs.database
        async with database.reading() as db:
            done, asked = await journal.of_source(db, source), await inbox.has_prompt(db, source)
            reported = await games.of_message(db, done[0][0], source) if done else []
        if asked:
            async with database.writing() as db:
                await inbox.drop_prompts(db, source)
        if not any(stored.live for stored in reported):
            return
        recent = self._noticed[channel]
        if len(recent) == _NOTICES and now.timestamp() - recent[0] < _NOTICE_TIME.total_seconds():
            return
        recent.append(now.timestamp())
        for row in await services.clubs.of_server(server):
            if row.id == done[0][0]:
                club = await services.clubs.of(row)
                services.outlet.speak_for(club)
                reply = services.features.still_counts(club.record, reported)
                assert reply
                post = partial(services.outlet.post, club, [channel], reply, f"gone {source}")
                await services.keeper.backoff.attempt(row, ("notice", channel), post)
