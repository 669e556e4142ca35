"""A game played out exactly, to check the quicker sums against."""

from functools import cache


def played_out(rally, start_a, start_b, format, counts=lambda a, b: a > b):
    """The chance of a final score that `counts`, by following every rally."""

    @cache
    def chance(a, b):
        if format.finishes(a, b) or max(a, b) > 80:
            return counts(a, b)
        return rally * chance(a + 1, b) + (1 - rally) * chance(a, b + 1)

    return chance(start_a, start_b)
