"""Declaring a command. Its typed form, slash form, help and reference entry all follow from this."""

from collections.abc import Awaitable, Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, ClassVar, Literal

from bot.client.call import Call
from bot.client.keeper import Keeper
from bot.client.outlet import Outlet
from bot.client.posts import Posts
from bot.club import action as actions
from bot.club.action import Action
from bot.club.club import Club
from bot.club.clubs import Clubs
from bot.club.record import Record
from bot.notation.line import Line
from bot.replies.reply import Reply
from bot.storage.games import StoredGame
from bot.storage.journal import Made

type Unbound = Callable[[Any, Call, Any], Awaitable[Reply | None]]
type Handler = Callable[[Call, Any], Awaitable[Reply | None]]
Filler = Callable[[Line, Any], Action]


@dataclass(frozen=True)
class SlashOption:
    """A slash option. The first of kind "text" is what follows the typed command; the others are `Line.fields`."""

    name: str
    hint: str
    required: bool = False
    players: bool = False  # complete the club's names
    words: Sequence[str] = ()  # and these
    kind: Literal["text", "member", "file"] = "text"


@dataclass(frozen=True)
class Command:
    name: str  # a subcommand's starts with its group's
    summary: str
    examples: Sequence[str]
    read: Callable[[Line], Action]
    options: Sequence[SlashOption] = ()
    details: str | None = None
    aliases: Sequence[str] = ()
    synonyms: str = ""  # words, between spaces, that get it offered when they are typed in its place
    keywords: str = (
        ""  # phrases, between commas, that members would ask the help with and its other texts lack
    )
    slash: str | None = None  # a group's own name among its subcommands, since a slash group cannot be run
    editable: bool = False  # editing its message corrects what it did
    undoable: bool = (
        True  # if not, no button shows that it worked, so a restored backup tries it again regardless
    )

    @property
    def text(self) -> SlashOption | None:
        return next((option for option in self.options if option.kind == "text"), None)


def command[Method: Unbound](
    name: str, summary: str, *examples: str, read: Callable[[Line], Action], **rest: Any
) -> Callable[[Method], Method]:
    """Declares a command above the cog method that performs its usual action. A method may have several."""

    def declare(method: Method) -> Method:
        vars(method).setdefault("commands", []).insert(0, Command(name, summary, examples, read, **rest))
        return method

    return declare


def tap[Method: Unbound](method: Method) -> Method:
    """Marks a method that performs an action which has no command of its own."""
    vars(method).setdefault("commands", [])
    return method


def filled_in[Method: Unbound](read: Filler) -> Callable[[Method], Method]:
    """Marks a method whose reply is a form. `read` turns its action, with what was typed there, into the next action."""

    def declare(method: Method) -> Method:
        vars(method)["filler"] = read
        return tap(method)

    return declare


def action_of(method: Callable[..., Any]) -> type[Action]:
    action: type[Action] = method.__annotations__["action"]
    return action


@dataclass
class Commands:
    """Every command and every action's handler."""

    by_name: dict[str, Command] = field(default_factory=dict)  # in the order of the help
    actions: dict[str, type[Action]] = field(default_factory=dict)  # each command's usual one
    handlers: dict[type[Action], Handler] = field(default_factory=dict)
    fillers: dict[type[Action], Filler] = field(default_factory=dict)
    # Tapped actions that must first be read like a line, because they stand for "me".
    readers: dict[type[Action], Filler] = field(default_factory=dict)
    _spellings: dict[tuple[str, str], Command] = field(default_factory=dict)  # by group and word

    def add(self, cog: Cog) -> None:
        self.readers |= cog.readers
        for name, method in cog.methods():
            self.handlers[action_of(method)] = getattr(cog, name)
            if filler := vars(method).get("filler"):
                self.fillers[action_of(method)] = filler
            for each in vars(method)["commands"]:
                self.by_name[each.name], self.actions[each.name] = each, action_of(method)
                group, _space, word = each.name.rpartition(" ")
                self._spellings |= {(group, spelling): each for spelling in (word, *each.aliases)}

    def find(self, line: str) -> tuple[Command | None, str]:
        """The command that a line starts with, and the rest of the line."""
        found = None
        while words := line.split(None, 1):
            if not (deeper := self._spellings.get((found.name if found else "", words[0].lower()))):
                break
            found, line = deeper, "".join(words[1:])
        return found, line

    def under(self, group: str) -> list[Command]:
        return [each for name, each in self.by_name.items() if name.rpartition(" ")[0] == group]


@dataclass(frozen=True)
class Features:
    """All that the client knows of the features: their cogs, and the words for what it must say on its own."""

    cogs: Sequence[type[Cog]]  # in the order of the help
    greeting: Callable[[], Reply]
    help_page: Callable[[str], object]  # for a word that is no command, if there is one
    queries: Container[str]  # the actions that change nothing, and so are not worth a late answer
    reports: Sequence[type[Action]]  # editing their message keeps its games
    pickers: Mapping[type[Action], actions.Option]  # offered when a line for that action cannot be read
    acknowledgement: Callable[[Club, Sequence[StoredGame]], Awaitable[Reply]]  # of a report, after a restart
    still_counts: Callable[[Record, Sequence[StoredGame]], Reply | None]  # of a report that has vanished
    with_undo: Callable[[Reply, Made], Reply]
    not_restored: Callable[[Sequence[tuple[str, str]]], Reply]  # from the link and text of each lost reply


@dataclass(frozen=True)
class Services:
    clubs: Clubs
    outlet: Outlet
    keeper: Keeper
    commands: Commands
    features: Features


class Cog:
    """The commands of one topic."""

    readers: ClassVar[dict[type[Action], Filler]] = {}
    posts: ClassVar[Sequence[type[Posts]]] = ()

    def __init__(self, services: Services) -> None:
        self.clubs, self.keeper, self.commands = services.clubs, services.keeper, services.commands

    @classmethod
    def methods(cls) -> Iterable[tuple[str, Callable[..., Any]]]:
        return [
            (name, method)
            for name, method in vars(cls).items()
            if "commands" in getattr(method, "__dict__", ())
        ]

    async def advance(self, club: Club, now: datetime, cause: int | None, *, missed: bool = False) -> None:
        """Makes the changes that nobody asks for: after the change `cause`, or when the timer finds the club due.

        If `now` is a time that the bot `missed`, nobody saw the board then, so nothing is put on court.
        """

    def tidy(self, now: datetime) -> None:
        """Drops whatever it has kept in memory for long enough. The timer calls this twice a minute."""

    async def advance_after(self, call: Call) -> None:
        """Makes the changes that a command's own change sets going, in the command's time."""
        request = call.request
        if request.made:
            now = request.at if request.missed else request.now
            await self.advance(call.club, now, request.made[-1].id, missed=request.missed)
