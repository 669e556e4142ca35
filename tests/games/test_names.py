import pytest

from bot.errors import UserError
from bot.games.names import look_alikes, name_key, new_name, short_names, typed_name
from bot.games.player import Player


def test_spellings_of_one_name():
    known = {"chloe", "p04"}
    assert name_key("サトウさん") == name_key("さとう") == name_key("ｻﾄｳ")
    assert name_key("O’BRIEN") == name_key("o'brien")
    assert look_alikes("chleo", known) == ["chloe"]
    assert look_alikes("b", {"a", "bo"}) == look_alikes("p05", known) == []


@pytest.mark.parametrize("mark", "\u202e\u2066\u200b\u200d\u3164\u2800\ufe0f\u034f\u00ad\U000e0041")
def test_nothing_invisible_survives_in_a_name(mark):
    assert new_name(f"{mark} An{mark}n {mark} Lee{mark}") == "Ann Lee"
    with pytest.raises(UserError, match="empty"):
        new_name(mark)


def test_an_emoji_stays_whole():
    assert new_name("Ann 👩\u200d🚀 ❤\ufe0f") == "Ann 👩\u200d🚀 ❤\ufe0f"


def test_short_names():
    short = {
        "Colin Hart": "Colin",
        "Tom King": "Tom K",
        "Tom Baker": "Tom Baker",
        "Tom Bell": "Tom Bell",
        "Tom Vance": "Tom Vance",
        "James Lee": "James L",
        "Sarah James": "Sarah",
        "Won Park": "Won Park",
        "山田 太郎": "山田 太郎",
        "山田花子": "山田花子",
        "鈴木 一郎": "鈴木",
    }
    assert list(short_names(Player(i, name) for i, name in enumerate(short)).values()) == list(short.values())
    assert short_names([Player(1, "Bob Lee"), Player(2, "Robert", ("Bob",))]) == {1: "Bob L", 2: "Robert"}
    assert short_names([Player(1, "Former player 1", status="forgotten")]) == {1: "Former player 1"}


def test_quotes_only_where_needed():
    assert list(map(typed_name, ["Tom K", "O'Brien", "V Patel", "A & B", 'Al "Ace"'])) == [
        "Tom K",
        "O'Brien",
        '"V Patel"',
        '"A & B"',
        '「Al "Ace"」',
    ]
