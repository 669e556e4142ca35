"""The order of a table's entries, with what parted each two that were level."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Literal

import numpy as np

from bot.club.record.matches import Match
from bot.club.record.sums import Sums, sums_of
from bot.draws import tables
from bot.storage.rows import Event, Fixture

# "level": nothing has parted them yet.
Reason = tables.Step | Literal["level", "lot", "seeding", "named", "play-off"]


@dataclass
class Ordering:
    """Places a table's entries from the top.

    A decision is about one set of level entries, so a correction that changes who is level sets it aside.
    """

    event: Event
    sums: Sums
    played_out: bool
    cuts: Collection[int]  # the places below which a title, the next round or the next box is lost
    deciders: Sequence[Fixture]
    match: Callable[[Fixture], Match]
    order: list[int] = field(default_factory=list)
    reasons: dict[int, Reason] = field(default_factory=dict)  # by seed, why it is above the next
    ties: list[tuple[int, ...]] = field(default_factory=list)  # those that lie across a cut, undecided
    play_offs: list[Match] = field(default_factory=list)

    @property
    def waits(self) -> bool:
        """Whether such a tie waits for an organiser. The next period of boxes cannot, so there the lot stands."""
        return self.event.edition > 1 and not self.event.closing

    def place_all(self, lot: Sequence[int]) -> None:
        """Places everyone. `lot` has the seeds in the order that the lot gives them."""
        for level, step in _runs(self.sums, self.event, lot):
            self._place(level)
            if step != "first":
                self.reasons[self.order[-1]] = step

    def _place(self, level: list[int]) -> None:
        rows = [row for row in self.deciders if self.played_out and set(row.level) == set(level)]
        played = [self.match(row) for row in rows if row.part == "play-off"]
        decision = next((row for row in rows if row.part != "play-off"), None)
        self.play_offs += [match for match in played if match.settled or not decision]
        if decision and decision.awarded:
            self.order.append(decision.awarded)
            self.reasons[decision.awarded] = "named"
            self._place_the_rest([seed for seed in level if seed != decision.awarded])
        elif decision:
            self._keep(level, "lot")
        elif not all(match.settled for match in played):
            self._keep(level, "level")
        elif len(runs := self._after(played, level)) > 1:
            for run, _step in runs:
                self._place(run)
                self.reasons[self.order[-1]] = "play-off"
            del self.reasons[self.order[-1]]
        else:
            self._leave(level)

    def _after(self, play_off: Sequence[Match], level: list[int]) -> list[tuple[list[int], tables.Step]]:
        """The entries as their play-off parts them, which is as a round robin of its own."""
        event = replace(self.event, kind="round robin") if play_off else None
        return _runs(sums_of(event, play_off, level), event, level) if event else []

    def _place_the_rest(self, level: list[int]) -> None:
        one, other = (self.sums.seeds.index(seed) for seed in (level[0], level[-1]))
        if len(level) == 2 and (lead := self.sums.beat[one, other] - self.sums.beat[other, one]):
            self._keep(level if lead > 0 else level[::-1], "own match")
        else:
            self._place(level)

    def _leave(self, level: list[int]) -> None:
        """Places entries that neither the results nor an organiser have parted."""
        if not self.played_out:
            self._keep(level, "level")
        elif not self.sums.played.any():
            self._keep(level, "seeding")
        else:
            across = any(0 < cut - len(self.order) < len(level) for cut in self.cuts)
            self.ties += [tuple(sorted(level))] if across else []
            self._keep(level, "level" if across and self.waits else "lot")

    def _keep(self, level: list[int], reason: Reason) -> None:
        self.order += level
        self.reasons |= dict.fromkeys(level[:-1], reason)


def _runs(sums: Sums, event: Event, lot: Sequence[int]) -> list[tuple[list[int], tables.Step]]:
    """From the top, the entries that no result parts, each run with the step that puts it above the next."""
    keys = sums.keys(event)
    order = tables.order(keys, np.array([len(lot) - 1 - lot.index(s) for s in sums.seeds], np.int64)).tolist()
    runs, level = list[tuple[list[int], tables.Step]](), []
    for i, below in zip_longest(order, order[1:]):
        level.append(sums.seeds[i])
        if step := next((step for step, key in keys if below is None or key[i] != key[below]), None):
            runs.append((level, step))
            level = []
    return runs
