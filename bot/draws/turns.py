"""Whose turn it is: the fewest turns first, then the longest wait."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import median_high

from bot.draws.lineup import Lineup


@dataclass
class Peg:
    """One player's standing in the evening."""

    turns: int = 0  # games begun, plus those that a latecomer is treated as having had
    since: int = 0  # when the wait began, on the evening's clock
    left: int | None = None  # when they left, on the same clock

    @property
    def due(self) -> tuple[int, int]:
        return self.turns, self.since


def ordinary_turns(own: int, others: Sequence[int]) -> int:
    """The turns that an arrival is treated as having had: like most people, so that nothing is owed."""
    if not others:
        return own
    return min(max(own, median_high(others)), min(others) + 1)


def queue_of(waiting: Mapping[int, Peg]) -> list[tuple[int, int]]:
    """Each player with their place, in order. The equally due share a place."""
    places = {due: i for i, due in enumerate(sorted({peg.due for peg in waiting.values()}))}
    return sorted(((p, places[peg.due]) for p, peg in waiting.items()), key=lambda entry: entry[::-1])


def came_off_together(players: Sequence[int], history: Sequence[Lineup]) -> bool:
    """Whether these are exactly the players of one game, and none has played since."""
    group = set(players)
    last = next((game for game in reversed(history) if group.intersection(game.players)), None)
    return last is not None and set(last.players) == group


def mingled(
    queue: Sequence[tuple[int, int]], pegs: Mapping[int, Peg], history: Sequence[Lineup]
) -> list[tuple[int, int]]:
    """The queue for one court, changed so that a four does not travel through it as a block.

    Two of the first four change places with the next in line, though never with anyone who has had
    more turns. This is also done for a block that would be left as the last four owed a turn.
    """
    players = [p for p, _place in queue]
    if len(players) <= 4:
        return list(queue)
    level = [i for i, p in enumerate(players) if pegs[p].turns == pegs[players[3]].turns]
    behind = [players[i] for i in level if i >= 4]
    if not (
        came_off_together(players[:4], history) or (len(behind) == 4 and came_off_together(behind, history))
    ):
        return list(queue)
    moved = min(2, len(behind), len(level) - len(behind))
    return [*queue[: 4 - moved], *queue[4 : 4 + moved], *queue[4 - moved : 4], *queue[4 + moved :]]
