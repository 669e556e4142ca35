import pytest

from bot.errors import UserError
from bot.notation.grammar.results import read_won
from tests.notation.club import FULL_NAMES, Club

NIGHT = Club(
    FULL_NAMES,
    on_court=["Colin Hart,Emma Stone / V Patel,Alan Reid", "Tom King / Kate Wood"],
    tonight=["Tom Baker"],
)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("21-17", "Colin Hart 21-17"),
        ("we 21 17", "Colin Hart 21-17"),
        ("17-21 gg", "Colin Hart 21-17"),
        ("", "Colin Hart unscored"),
        ("Emma", "Emma Stone unscored"),
        ("V Patel 21-17", "V Patel 21-17"),
        ("v patel 21-17", "V Patel 21-17"),
        ("21-17 Alan", "Alan Reid 21-17"),
        ("Tom 21-9", "Tom King 21-9"),
        ("emam and colin 21-9", "Emma Stone,Colin Hart 21-9"),
        ("court 2 21-15", "court 2 21-15"),
        ("court two 21-15", "court 2 21-15"),
        ("Kate beat Tom 21-3", "Kate Wood > Tom King 21-3"),
        ("21-3 against Alan", "Colin Hart > Alan Reid 21-3"),
        ("we lost 15-21", "V Patel,Alan Reid > Colin Hart 21-15"),
        ("Kate 21-15 18-21 21-19", "Kate Wood 21-15 18-21 21-19"),
        ("Kate 15-21 21-18 19-21", "Kate Wood 21-15 18-21 21-19"),
        ("Kate 2-1", "Kate Wood 0-1 1-0 1-0 unscored"),
        ("Kate w/o", "Kate Wood walkover"),
        ("Kate 21-15 5-3 ret", "Kate Wood 21-15 5-3 retired"),
        ("Kate 15-9 to 15", "Kate Wood 15-9 to 15"),
        ("Kate 14-9 timed", "Kate Wood 14-9 timed"),
    ],
)
def test_who_won(typed, meant):
    assert NIGHT.taken(read_won(typed, NIGHT.context)) == meant


@pytest.mark.parametrize(
    ("typed", "options"),
    [
        ("21-15 well played Alan", ["Colin Hart 21-15", "Alan Reid 21-15"]),
        ("21-15 Zed", ["Colin Hart 21-15"]),
        ("Tom retired", ["Kate Wood > Tom King retired", "Tom King retired"]),
    ],
)
def test_a_name_that_may_be_on_either_side_gets_a_question(typed, options):
    assert NIGHT.asked(read_won(typed, NIGHT.context))[:2] == options


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Zed 21-9", "called Zed"),
        ("zed 21-9", "called zed"),
        ("Kate 210-3", "not a possible score"),
        ("17-17", "no winners"),
        ("Kate+6 21-19", "use !result"),
        ("Kate 21-19 yesterday", "use !result"),
        ("Kate Emma Alan 21-3", "only the winners"),
    ],
)
def test_refusals(typed, cause):
    with pytest.raises(UserError, match=cause):
        read_won(typed, NIGHT.context)
