import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games.handicap import expected_score, head_start, minus_start, rally_chance
from bot.games.score import Format, Score
from tests.rallies import played_out

TO_21, TO_15, TO_11 = map(Format.usual, (21, 15, 11))
formats = st.sampled_from([1, 3, 4, 6, 7, 11, 15, 21, 21, 21, 25, 31]).map(Format.usual)
shares = st.integers(-120, 120).map(lambda percent: percent / 100)


def stronger_side(margin, format, plus, minus):
    """Its chances of winning and of ending below zero, with no setting."""
    target = format.target
    game = target / (target + max(target - abs(margin), 0.5)), minus, plus, Format(target, setting=False)
    return played_out(*game), played_out(*game, counts=lambda a, b: a < 0)


def allowed(margin, format, plus, minus):
    """Within two thirds of the game, and safe at this margin and at the one that it would make even."""
    target = format.target
    if not (0 <= plus <= target * 2 / 3 and 0 <= -minus <= target * 2 / 3):
        return False
    fair = target - target * (target - plus) / (target - minus)
    return stronger_side(min(abs(margin), fair), format, plus, minus)[1] < 0.005


def test_six_points_are_plus_six_or_minus_eight():
    start = head_start(6, TO_21)
    assert (expected_score(6, TO_21), minus_start(6, TO_21)) == ((21, 15), 8)
    assert (start.weaker, start.stronger, start.even) == (6, 0, True)
    assert (rally_chance(6, TO_21), rally_chance(-6, TO_21)) == pytest.approx((21 / 36, 15 / 36))


@pytest.mark.parametrize("margin", [6.5, 7, 8, 10, 12, 14, 15, 16])
def test_a_larger_gap_is_split(margin):
    start = head_start(margin, TO_21)
    assert start.weaker >= 6 and start.stronger < 0
    assert start.even and start.chance == pytest.approx(0.5, abs=0.05)


@given(st.floats(-0.49, 0.49), formats)
def test_under_half_a_point_needs_no_start(margin, format):
    start = head_start(margin, format)
    assert (start.weaker, start.stronger, minus_start(margin, format)) == (0, 0, 0)


@pytest.mark.parametrize("margin", [18, 21, 42, 500])
@pytest.mark.parametrize(("format", "plus"), [(TO_21, 14), (TO_15, 10), (Format(6), 4), (Format(3), 2)])
def test_a_gap_that_no_start_closes_is_said_to_be_one(margin, format, plus):
    start = head_start(margin, format)
    assert (start.weaker, start.even, minus_start(margin, format)) == (plus, False, None)


@settings(max_examples=200)
@given(shares, formats)
def test_no_other_start_for_either_side_is_nearer_to_even(share, format):
    margin = share * format.target
    start = head_start(margin, format)
    plus, minus = start.weaker, start.stronger
    assert start == head_start(-margin, format)
    assert allowed(margin, format, plus, minus)
    assert start.chance == pytest.approx(stronger_side(margin, format, plus, minus)[0])
    assert start.even == (abs(start.chance - 0.5) <= 0.1)

    rivals = [(other, minus) for other in range(format.target)]
    if abs(margin) >= 2 * format.target / 7 + 1:
        rivals += [(plus, -other) for other in range(format.target)]
    for rival in rivals:
        if abs(stronger_side(margin, format, *rival)[0] - 0.5) < abs(start.chance - 0.5) - 1e-9:
            assert not allowed(margin, format, *rival)


@given(shares, formats)
def test_a_minus_start_is_the_nearest_to_even_or_out_of_bounds(share, format):
    margin = share * format.target
    if abs(margin) >= 0.5:
        deepest = range(format.target + 1)
        best = min(deepest, key=lambda n: (round(abs(stronger_side(margin, format, 0, -n)[0] - 0.5), 9), -n))
        assert minus_start(margin, format) == (best if allowed(margin, format, 0, -best) else None)


@given(shares, formats)
def test_a_game_from_any_start_can_end_one_point_apart(share, format):
    start, target = head_start(share * format.target, format), format.target
    assert Score(target, target - 1, format, start.stronger, start.weaker).lead > 0


@given(st.floats(-60, 60), st.sampled_from([TO_21, TO_15, TO_11, Format(4, setting=False)]))
def test_an_expected_score_is_always_legal(margin, format):
    score = expected_score(margin, format)
    assert format.finishes(*score) if score else abs(margin) < 0.5
