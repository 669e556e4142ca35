"""Beliefs kept from earlier fits, found again by the games that led to them. They only ever save time."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from bot.ratings.beliefs import Beliefs, Model, advance, blank
from bot.ratings.log import Log

CAPACITY = 48 * 2**20  # bytes: a thousand clubs of twenty, or one at the limit
_BLOCKS_A_MILESTONE = 64
_OVERHEAD = 4096  # bytes of a checkpoint besides its large arrays

_Key = tuple[int, bytes]  # a number of games, and their digest


class Checkpoints:
    """Holds `capacity` bytes, or one larger checkpoint, dropping the least recently used. Thread-safe."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._kept: OrderedDict[_Key, Beliefs] = OrderedDict()
        self._lock = threading.Lock()
        self.nbytes = 0

    def beliefs(self, log: Log, model: Model) -> Beliefs:
        """After all of a log that is numbered by debut: the same to the last bit, whatever was kept."""
        with self._lock:
            lengths = {games for games, _digest in self._kept if games <= len(log)}
        beliefs, resumed = blank(model), None
        for key in reversed(_keys(log, model, lengths)):
            if kept := self._get(key):
                beliefs, resumed = kept, key
                break

        # The latest whole block serves the next report; milestones serve corrections and looks back.
        worth_keeping: list[Beliefs] = []
        while beliefs.games < len(log):
            block, beliefs = beliefs.block, advance(beliefs, log)[0]
            if beliefs.games % max(block, beliefs.block) == 0:
                worth_keeping = [*filter(self._is_milestone, worth_keeping), beliefs]
        if worth_keeping:
            keys = _keys(log, model, (kept.games for kept in worth_keeping))
            self._put(dict(zip(keys, worth_keeping, strict=True)), resumed)
        return beliefs

    def _is_milestone(self, beliefs: Beliefs) -> bool:
        return (
            beliefs.games % (beliefs.block * _BLOCKS_A_MILESTONE) == 0
            and beliefs.nbytes < self._capacity / 16
        )

    def _get(self, key: _Key) -> Beliefs | None:
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
            return self._kept.get(key)

    def _put(self, new: dict[_Key, Beliefs], superseded: _Key | None) -> None:
        with self._lock:
            if superseded and superseded in self._kept and not self._is_milestone(self._kept[superseded]):
                self._drop(superseded)
            for key, beliefs in new.items():
                if key not in self._kept:
                    self._kept[key] = beliefs
                    self.nbytes += beliefs.nbytes + _OVERHEAD
            while self.nbytes > self._capacity and len(self._kept) > 1:
                self._drop(next(iter(self._kept)))

    def _drop(self, key: _Key) -> None:
        self.nbytes -= self._kept.pop(key).nbytes + _OVERHEAD


def _keys(log: Log, model: Model, lengths: Iterable[int]) -> list[_Key]:
    """For the first so many games, shortest first: a digest of everything that beliefs depend on."""
    # Each column has its own digest, so that a key does not depend on the other lengths asked for.
    columns: list[NDArray[np.number]] = [
        log.sides.astype(np.int32, order="C"),
        log.margins / log.length,
        log.targets.astype(np.int32),
    ]
    digests = [hashlib.sha256() for _column in columns]
    keys, start, seen = [], 0, 0
    for end in sorted(lengths):
        for digest, column in zip(digests, columns, strict=True):
            digest.update(column[start:end].data)
        start, seen = end, max(seen, int(log.sides[start:end].max()) + 1)
        parts = [digest.digest() for digest in digests] + [(log.levels[:seen] / log.length).tobytes()]
        keys.append((end, hashlib.sha256(b"".join(parts) + repr(model).encode()).digest()))
    return keys
