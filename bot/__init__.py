"""Evencourt: ratings in points, and even games, for a racket club on Discord."""

import os

# The matrices are small and clubs share the cores: BLAS threads only fight the event loop.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
