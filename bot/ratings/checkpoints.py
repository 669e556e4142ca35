"""What a log's earlier games have already cost, found again by a digest: constants, beliefs and forecasts.

They only ever save time: a report then costs one factorisation, where a whole fit costs one a stretch.
"""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Iterable

import numpy as np

from bot.ratings.beliefs import Beliefs, advance, blank
from bot.ratings.evidence import learn, reviews
from bot.ratings.log import Floats, Log
from bot.ratings.model import Model, stretch_ends

CAPACITY = 48 * 2**20  # bytes: room for a club at the limit, which takes 31 MiB
_FORECASTS = 8 * 2**20  # likewise: its forecasts take 4.6 MiB
_KEPT_A_LOG = 2  # the one before the last serves an undo or a back-dated game just after a stretch ends
_OVERHEAD = 1024  # bytes of an entry besides its large arrays
_SEATS = 2 ** np.array([12, 25, 38, 51])  # room for 8,000 players, and below them a length of 2,000


class Shelf[T: (Beliefs, Floats)]:
    """Holds `capacity` bytes, or one larger entry, dropping the least recently used. Thread-safe."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._kept: OrderedDict[bytes, T] = OrderedDict()
        self._lock = threading.Lock()
        self.nbytes = 0

    def get(self, key: bytes) -> T | None:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def put(self, key: bytes, entry: T, superseded: Iterable[bytes] = ()) -> T:
        with self._lock:
            for old in self._kept.keys() & {key, *superseded}:
                self._drop(old)
            self._kept[key] = entry
            self.nbytes += entry.nbytes + _OVERHEAD
            while self.nbytes > self._capacity and len(self._kept) > 1:
                self._drop(next(iter(self._kept)))
        return entry

    def _drop(self, key: bytes) -> None:
        self.nbytes -= self._kept.pop(key).nbytes + _OVERHEAD


class Checkpoints(Shelf[Beliefs]):
    """Logs must be numbered by debut. The answers are the same to the last bit, whatever was kept."""

    def __init__(self, capacity: int = CAPACITY) -> None:
        super().__init__(capacity)
        self.forecasts: Shelf[Floats] = Shelf(_FORECASTS)

    def beliefs(self, log: Log, prior: Model) -> Beliefs:
        """The beliefs at the end of the log's last whole stretch, under the constants of its last review."""
        ends, reviewed = stretch_ends(log), [] if prior.learned else reviews(log)
        digests = digests_at(log, sorted({*ends, *reviewed[-1:]}), prior)
        start = blank(prior)
        if reviewed:
            key = b"review" + digests[reviewed[-1]]
            start = self.get(key) or self.put(key, blank(learn(log[: reviewed[-1]], prior)))
        kept = (self.get(digests[end]) for end in reversed(ends))
        beliefs = next((each for each in kept if each and each.model == start.model), start)
        for end in ends:
            if end > beliefs.games:
                beliefs = advance(beliefs, log[:end])
                if end in ends[-_KEPT_A_LOG:]:
                    self.put(digests[end], beliefs, [digests[old] for old in ends[:-_KEPT_A_LOG]])
        return beliefs


def digests_at(log: Log, ends: list[int], prior: Model) -> dict[int, bytes]:
    """For each end, a digest of everything that is known there."""
    # Two words a game, so that a digest does not depend on where the ends before it fall.
    games = np.empty((len(log), 2), np.int64)
    games[:, 0] = (log.sides + 1) @ _SEATS + 2 * log.targets + log.scored
    games[:, 1] = (log.margins / log.length).view(np.int64)
    players = np.column_stack([log.levels / log.length, log.are_guests])
    digest, found, start, seen = hashlib.sha256(repr(prior).encode()), {}, 0, 0
    for end in ends:
        seen = max(seen, int(log.sides[start:end].max()) + 1)
        digest.update(games[start:end].data)
        whole = digest.copy()
        whole.update(players[:seen].data)
        found[end], start = whole.digest(), end
    return found
