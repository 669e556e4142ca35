from hypothesis import given
from hypothesis import strategies as st

from bot.games.names import tidy
from bot.replies.reply import length, parts
from bot.replies.text import block, escape, plain, table

names = st.text("ab 翔*_`\\<@#>-[]()|~1.:", min_size=1, max_size=32).map(tidy).filter(bool)


@given(names)
def test_a_name_comes_back_as_typed(name):
    assert plain(escape(name)) == plain(block(name)) == name
    assert block(name).count("```") == 2


def test_wide_characters_count_twice_and_long_names_get_their_own_line():
    assert plain(table([("1", "翔太", "+5.0"), ("2", "Ann", "-5.0")], 1)) == "1 翔太 +5.0\n2 Ann  -5.0"
    assert plain(table([("1", "W" * 32, "+5.0")], 1)) == f"1 {'W' * 32}\n{'+5.0':>36}"


@given(st.lists(st.text("a🏸", min_size=1, max_size=40), min_size=60, max_size=200))
def test_long_text_is_cut_into_whole_messages(rows):
    messages = parts("Title\n" + block("\n".join(rows)))
    assert all(length(message) <= 2000 and message.count("```") in (0, 2) for message in messages)
    assert "\n".join(map(plain, messages)).split() == ["Title", *rows]
