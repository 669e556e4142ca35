import re

import pytest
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


def test_figures_line_up_whatever_the_font_makes_of_a_name():
    rows = [("#", "選手", "点"), ("9", "佐々木健太郎", "+5.0"), ("10", "Ann", "-15.0")]
    assert plain(table(rows, 1)) == " #      点 選手\n 9  \u3000+5.0 佐々木健太郎\n10 \u3000-15.0 Ann"
    assert plain(table([("Bo🏸", "1"), ("Ann", "22")])) == " 1 Bo🏸\n22 Ann"
    assert plain(table([("Zoë", "1"), ("Жанна", "22")])) == "Zoë    1\nЖанна 22"


def test_long_names_get_their_own_line():
    assert plain(table([("1", "翔" * 16, "+5.0")], 1)) == f"1 +5.0\n  {'翔' * 16}"
    assert plain(table([("1", "W" * 32, "+5.0")], 1)) == f"1 {'W' * 32}\n{'+5.0':>36}"


@given(st.lists(st.text("a🏸", min_size=1, max_size=40), min_size=60, max_size=200))
def test_long_text_is_cut_into_whole_messages(rows):
    messages = parts("Title\n" + block("\n".join(rows)))
    assert all(length(message) <= 2000 and message.count("```") in (0, 2) for message in messages)
    assert "\n".join(map(plain, messages)).split() == ["Title", *rows]


@given(st.lists(st.tuples(st.integers(0, 999), st.integers(0, 99)), min_size=1, max_size=5), st.floats(1, 2))
def test_a_japanese_header_ends_where_its_column_does_in_any_font(figures, kanji_width):
    rows = [("選手", "試合", "勝-敗"), *(("山田", str(games), f"{won}-3") for games, won in figures)]

    def ends(line):
        starts = [line[: cell.end()] for cell in re.finditer(r"\S+", line)]
        return [round(sum(1 if c.isascii() else kanji_width for c in start), 6) for start in starts]

    header, *others = map(ends, plain(table(rows)).split("\n"))
    assert len(header) == 3 and all(row == pytest.approx(header, abs=1e-5) for row in others)


def test_a_wide_japanese_table_keeps_a_line_for_each_row():
    rows = [("方式", "的中率", "情報量", "誤差"), ("アダプティブ", "78%", "0.31", "4.2")]
    assert plain(table(rows)) == "的中率 情報量 誤差 方式\n   78%   0.31  4.2 アダプティブ"
