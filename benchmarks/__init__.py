"""Measurements of speed and accuracy. Run one as `python -m benchmarks.NAME`."""

import bot  # noqa: F401  It must come before numpy, to keep BLAS on one thread as in the running bot.
