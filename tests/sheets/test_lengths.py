import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.games.score import Format
from bot.sheets.lengths import find_formats


@pytest.mark.parametrize(
    ("scores", "lengths"),
    [
        ("21-15 23-21 30-29 19-21", "21 21 21 21"),
        ("22-20 21-3", "21 21"),
        ("21-15 21-19 15-10 16-14 15-13 21-20", "21 21 15 15 15 15"),
        ("15-10 15-3 21-19 15-8", "15 15 15 15"),
        ("21-10 15-3 21-19 15-8", "21 15 21 15"),
        ("21-10 21-3 16-14 15-8 15-2", "21 21 15 15 15"),
        ("11-4 12-10 15-13 11-9", "11 11 11 11"),
        ("10-9 10-3 7-5 10-9", "10 10 timed 10"),
        ("10-4 10-3 11-9 12-10 10-8", "10 10 10 10 10"),
        ("4-2 4-3 5-3 5-4 2-1 3-3", "4 4 5 5 2 timed"),
        ("21-15 18-18 17-12 21-20 21-4", "21 timed timed timed 21"),
        ("21-15 25-20 25-12 25-23 26-24 25-3", "21 25 25 25 25 25"),
        ("21-15 51-15 21-3", "21 odd 21"),
        ("17-12 23-9 14-19 18-13", "timed timed timed timed"),
    ],
)
def test_lengths(scores, lengths):
    found = find_formats([tuple(map(int, score.split("-"))) for score in scores.split()])
    assert " ".join("odd" if not f else "timed" if f[1] else str(f[0].target) for f in found) == lengths


def test_foosball_has_no_setting():
    assert set(find_formats([(10, 8), (9, 10), (10, 0)])) == {(Format(10, setting=False), False)}


any_scores = st.lists(st.tuples(st.integers(0, 32), st.integers(0, 32)), max_size=20)


@given(any_scores)
def test_a_game_not_timed_is_finished_and_sides_do_not_matter(scores):
    found = list(find_formats(scores))
    assert found == list(find_formats([(b, a) for a, b in scores]))
    assert all(f[0].finishes(*score) for score, f in zip(scores, found, strict=True) if f and not f[1])


@given(st.lists(st.sampled_from([(21, 7), (21, 19), (23, 21), (15, 13), (15, 2), (11, 9)])), any_scores)
def test_later_games_do_not_change_ordinary_ones(scores, later):
    scores = [(21, 3), *scores]
    assert list(find_formats(scores + later))[: len(scores)] == list(find_formats(scores))
