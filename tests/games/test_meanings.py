import pytest

from bot.errors import UserError
from bot.games.meanings import meanings
from bot.games.score import Format, Score

TO_21, TO_15 = Format.usual(21), Format.usual(15)


@pytest.mark.parametrize(
    ("typed", "said", "score"),
    [
        ((21, 15, TO_21), {}, Score(21, 15, TO_21)),
        ((21, 19, TO_21), {"target": 15}, Score(21, 19, TO_15)),
        ((15, 10, TO_21), {"lengths": {15: 1}}, Score(15, 10, TO_15)),
        ((14, 11, TO_21), {"timed": True}, Score(14, 11, TO_21, ending="timed")),
        ((21, 20, TO_21, -5, 9), {}, Score(21, 20, Format(21, setting=False), -5, 9)),
        ((22, 20, TO_21, 0, 6), {}, Score(22, 20, TO_21, 0, 6)),
        ((8, 10, Format(6, cap=7)), {}, Score(8, 10, Format(6, cap=7), ending="tiebreak")),
    ],
)
def test_a_sure_score(typed, said, score):
    options, question = meanings(*typed, **said)
    assert ([meant for _label, meant in options], question) == ([score], None)


@pytest.mark.parametrize(
    ("score", "lengths", "offered"),
    [
        ((12, 15), {}, ["A game to 15", "I meant 21-15", "A timed game"]),
        ((12, 7), {}, ["I meant 21-7", "A timed game"]),
        ((17, 17), {}, ["A timed game"]),
        (
            (21, 20),
            {15: 1},
            ["A game to 21, no setting", "A game to 15", "I meant 22-20", "I meant 21-19", "A timed game"],
        ),
    ],
)
def test_a_score_in_doubt(score, lengths, offered):
    options, question = meanings(*score, TO_21, lengths=lengths)
    assert [label for label, _score in options] == offered and "not a finished game to 21" in question


def test_a_large_start_rules_out_a_shorter_game():
    assert [label for label, _score in meanings(15, 17, TO_21, 0, 16)[0]] == ["A timed game"]


@pytest.mark.parametrize("score", [(25, 10), (31, 29), (0, 0), (210, 15)])
def test_nonsense(score):
    with pytest.raises(UserError):
        meanings(*score, TO_21)
