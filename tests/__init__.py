"""Tests mirror the source."""

import bot  # noqa: F401  (before numpy, so that BLAS gets one thread as it does in the bot)
