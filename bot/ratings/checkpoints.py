"""Beliefs at the end of a log's last whole stretch, found again by a digest of its games.

They only ever save time: a report then costs one factorisation, where a whole fit costs one a stretch.
"""

import hashlib
import threading
from collections import OrderedDict

import numpy as np

from bot.ratings.beliefs import Beliefs, advance, blank
from bot.ratings.log import Log
from bot.ratings.model import Model, stretch_ends

CAPACITY = 48 * 2**20  # bytes: room for a club at the limit, which takes 31 MiB
_KEPT_A_LOG = 2  # the one before the last serves an undo or a back-dated game just after a stretch ends
_OVERHEAD = 1024  # bytes of a checkpoint besides its large arrays


class Checkpoints:
    """Holds `capacity` bytes, or one larger checkpoint, dropping the least recently used. Thread-safe."""

    def __init__(self, capacity: int = CAPACITY) -> None:
        self._capacity = capacity
        self._kept: OrderedDict[bytes, Beliefs] = OrderedDict()
        self._lock = threading.Lock()
        self.nbytes = 0

    def beliefs(self, log: Log, model: Model) -> Beliefs:
        """For a log that is numbered by debut: the same to the last bit, whatever was kept."""
        ends = stretch_ends(log)
        keys = _keys(log, ends, model)
        beliefs = self._latest(keys) or blank(model)
        for count, end in enumerate(ends, 1):
            if end > beliefs.games:
                beliefs = advance(beliefs, log[:end], model)
                if count > len(ends) - _KEPT_A_LOG:
                    self._put(keys[count - 1], beliefs, superseded=keys[:-_KEPT_A_LOG])
        return beliefs

    def _latest(self, keys: list[bytes]) -> Beliefs | None:
        with self._lock:
            for key in reversed(keys):
                if key in self._kept:
                    self._kept.move_to_end(key)
                    return self._kept[key]
        return None

    def _put(self, key: bytes, beliefs: Beliefs, superseded: list[bytes]) -> None:
        with self._lock:
            for old in self._kept.keys() & {key, *superseded}:
                self._drop(old)
            self._kept[key] = beliefs
            self.nbytes += beliefs.nbytes + _OVERHEAD
            while self.nbytes > self._capacity and len(self._kept) > 1:
                self._drop(next(iter(self._kept)))

    def _drop(self, key: bytes) -> None:
        self.nbytes -= self._kept.pop(key).nbytes + _OVERHEAD


def _keys(log: Log, ends: list[int], model: Model) -> list[bytes]:
    """For each end, a digest of everything that the beliefs there depend on."""
    sides, leads = log.sides.astype(np.int16), log.margins / log.length
    lengths, levels = (
        np.where(log.scored, log.targets, -log.targets).astype(np.int16),
        log.levels / log.length,
    )
    digest, keys, start, seen = hashlib.sha256(repr(model).encode()), [], 0, 0
    for end in ends:
        seen = max(seen, int(sides[start:end].max()) + 1)
        for part in sides[start:end], leads[start:end], lengths[start:end], levels[:seen]:
            digest.update(part.data)
        keys.append(digest.digest())
        start = end
    return keys
