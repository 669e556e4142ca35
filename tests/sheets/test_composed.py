"""A small run of `benchmarks/layouts.py`."""

from collections import Counter

from tests.sheets.composing import outcome


def test_random_layouts_are_read_rightly_or_asked_about():
    outcomes = Counter(map(outcome, range(120)))
    assert outcomes["misread"] == 0 and outcomes["right"] >= 0.85 * outcomes.total()
