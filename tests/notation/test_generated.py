"""Generated lines, names read back, and text that is meant to hurt."""

import random
from collections import Counter
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import lines, typists
from bot.errors import UserError
from bot.games.names import short_names, typed_name
from bot.notation.grammar.people import read_people, read_person
from bot.notation.grammar.results import read_won
from tests.notation.club import Club

AWKWARD = "Ann|Bob|Mei Lin|O'Brien|Jo (L)|Anne-Marie|翔太|山田|さとう|p04|007|A & B|Jan|May|Won|今日子|Tom K|Tom Kerr"
HOSTILE = 'me|vs|21-15|Tom "Ace" Cole|w/o|Me Too|I|to 15|yesterday|{0}|a,b|@x|JP Morgan|Ann Vance|Ann Xu'
HOSTILE += "|Ann Ito|K|Raj Khan|Raj Das"


@pytest.mark.parametrize("kind", typists.KINDS)
def test_generated_lines(kind):
    found = [(typed, lines.outcome(typed, context)) for typed, context in lines.trials(kind, 200, seed=0)]
    assert [typed.text for typed, outcome in found if outcome == "wrong"] == []
    plain = Counter(outcome for typed, outcome in found if not typed.slip and not typed.ambiguous)
    assert plain["stored"] >= 0.95 * plain.total()
    assert sum(outcome in ("stored", "asked") for _typed, outcome in found) >= 0.99 * len(found)


@pytest.mark.parametrize(
    "names",
    [
        AWKWARD,
        HOSTILE,
        *("|".join(p.name for p in typists.club(kind, 24, random.Random(0))) for kind in typists.KINDS),
    ],
    ids=["awkward", "hostile", *typists.KINDS],
)
def test_every_short_name_is_read_back_in_any_position(names):
    club = Club(names)
    short = {player: typed_name(name) for player, name in short_names(club.players).items()}
    ids = list(short)
    for four in ((ids * 2)[i : i + 4] for i in range(len(ids))):
        a, b, c, d = (short[player] for player in four)
        meant = [club.players[player - 1].name for player in four]
        for typed in f"{a} & {b} vs {c} & {d} 21-15", f"{a} {b} 21-15 {c} {d}":
            assert club.stores(typed) == "{},{} / {},{} 21-15".format(*meant)
        assert club.stores(f"{a} vs {b}+6 21-15") == "{} / {}+6 21-15".format(*meant)
        assert club.taken(read_won(f"{a} 21-15", club.context)) == f"{meant[0]} 21-15"
        assert club.taken(read_person(a, club.context, create=False)) == meant[0]
        assert club.spell(read_people(f"{a}, {b}", club.context, create=True).clear) == "{},{}".format(*meant)


WORDS = 'AB v V vs me we ME and & / , - + ( ) " ’ 21-15 2-1 9 +6 -8 to 15 <@7> <@42> @ 対 と ² ٣ yesterday \n'
WORDS += " beat lost ret w/o gg not court { . 's ? 「 」 * guest into"
FUZZED = Club(AWKWARD, on_court=["Ann,Bob / Jan,May"]).context


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(AWKWARD.split("|") + WORDS.split(" ")) | st.text(max_size=4), max_size=9),
    st.sampled_from([" ", ""]),
    st.sampled_from([7, 8]),
)
def test_only_clear_refusals_come_out(pieces, gap, sender):
    for name, read in lines.READERS.items():
        try:
            found = read(gap.join(pieces), replace(FUZZED, sender=sender))
        except UserError as error:
            assert str(error).endswith(".")
        else:
            if name == "report":
                assert all(len(r.a) == len(r.b) <= 2 for option in found.options for r in option.value)
            assert all(0 < len(option.label) <= 80 for option in getattr(found, "options", ()))


def test_the_limit_is_on_the_whole_message_after_normalising():
    for read in lines.READERS.values():
        with pytest.raises(UserError, match="too long"):
            read("\n".join(["ﷺ" * 200] * 19), FUZZED)


@pytest.mark.parametrize(
    "typed", ["so " * 1333, "山田と" * 1333, " ".join(f"<@{n}>" for n in range(100, 600))], ids=len
)
def test_work_is_bounded_by_count(typed):
    with pytest.raises(UserError, match="at once"):
        read_people(typed, lines.crowded(), create=True)
