import pytest

from bot.games.score import Format, Score

TO_21, TO_15, TO_11 = map(Format.usual, (21, 15, 11))


@pytest.mark.parametrize(
    ("score", "margin"),
    [
        (Score(21, 15, TO_21), 6),
        (Score(21, 19, TO_21), 2),
        (Score(23, 21, TO_21), 1),
        (Score(29, 30, TO_21), -0.5),
        (Score(15, 10, TO_15), 7),
        (Score(21, 19, TO_15), 1.4),
        (Score(21, 19, TO_21, start_b=6), 8),
        (Score(21, 19, TO_21, start_a=-8), 21 * 10 / 29),
        (Score(14, 7, TO_21, ending="timed"), 10.5),
        (Score(10, 9, Format(10, setting=False)), 2.1),
    ],
)
def test_margin_in_a_club_that_plays_to_21(score, margin):
    assert score.lead * 21 == pytest.approx(margin)
    assert score.mirrored().lead == -score.lead


def test_which_scores_finish_a_game():
    scores = [(21, 19), (21, 20), (22, 20), (23, 20), (30, 28), (30, 29), (31, 29), (20, 3)]
    assert [TO_21.finishes(*score) for score in scores] == [
        True,
        False,
        True,
        False,
        True,
        True,
        False,
        False,
    ]
    assert TO_15.finishes(21, 20) and TO_11.finishes(34, 32)
