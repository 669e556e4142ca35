import re

import pytest


@pytest.mark.parametrize(
    ("kept", "typed"),
    [
        ("渡邉", "渡辺"),
        ("渡邊太郎", "渡邉"),
        ("渡辺 花子", "渡邊"),
        ("齋藤", "斉藤"),
        ("𠮷田一郎", "吉田"),
        ("廣澤", "広沢"),
        ("中嶋", "中島"),
        ("濱田", "浜田"),
        ("市ヶ谷", "市ケ谷"),
    ],
)
async def test_a_name_is_found_in_any_shape_of_its_kanji(hall, kept, typed):
    await hall.say(f"!player add 「{kept}」, 佐藤")
    reply = await hall.say(f"!result {typed} 対 佐藤 21-15")
    assert f"{kept} beat 佐藤 21-15" in reply and "New player" not in reply


async def test_two_members_may_differ_only_in_the_shape_of_a_kanji(hall):
    await hall.say("!player add 渡邉")
    await hall.say("!player add 渡辺")
    await hall.press("New player: 渡辺")
    assert "渡辺 beat 渡邉 21-15" in await hall.say("!result 渡辺 対 渡邉 21-15")
    await hall.say("!result 渡邊 対 佐藤 21-3")
    assert len(await hall.scores()) == 1 and {"渡辺", "渡邉"} <= set(re.findall("渡.", str(hall.buttons)))


async def test_the_bots_own_words_are_not_left_in_english(hall):
    await hall.say("!config language ja")
    await hall.say("!result 山田 佐藤 21-15 21-3 21-9")
    for line, word in [
        ("!config", "アダプティブ"),
        ("!config method クラシック", "クラシック"),
        ("!config method elo", "アダプティブ"),
        ("!player tag 山田 f", "女"),
        ("!players 女", "女"),
        ("!rank 女", "女"),
        ("!help night start", "男女別"),
    ]:
        reply = await hall.say(line)
        assert word in reply and not re.search(r"(?a)\b(adaptive|classic|level|f)\b", reply), line
    assert ["#", "Pt", "試合", "勝-敗", "選手"] in map(str.split, (await hall.say("!rank")).splitlines())
