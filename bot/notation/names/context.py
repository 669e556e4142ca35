"""What a reader knows besides the text."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from bot.games.score import Format
from bot.notation.names.directory import Directory


@dataclass(frozen=True)
class Context:
    directory: Directory
    today: date
    format: Format  # the club's, or tonight's
    sender: int = 0  # the Discord account
    sender_name: str = ""
    mentions: Mapping[int, str] = field(default_factory=dict)  # display names of accounts that can play
    tonight: frozenset[int] = frozenset()  # who comes first where a name fits several
    on_court: Sequence[tuple[tuple[int, ...], tuple[int, ...]]] = ()  # the games that await a result
    courts: Mapping[int, Sequence[int]] = field(default_factory=dict)  # their players, by court
    lineups: Sequence[frozenset[int]] = ()  # players among whom a game may be a fixture, with its own terms
    activity: Callable[[int], float] = lambda player: 0  # only orders the options
    lengths: Callable[[date], Mapping[int, int]] = lambda day: {}  # that day's games, by target
