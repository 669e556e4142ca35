"""The notation of a report: its spellings, its remarks and days, and what is refused."""

import re

import pytest

from bot.errors import UserError
from tests.notation.club import EMPTY, FULL, JAPANESE, SINGLE, Club, labels

AWKWARD = Club(
    "Ann|Bob|Chloe|Dev|Mei Lin|O'Brien|Vsevolod|Rankin|Toby|Jo (L)|Anne-Marie|翔太|山田|さとう|p04|007|A & B|Jan|May|Won"
    "|今日子|ゆうと"
)


@pytest.mark.parametrize(
    "typed",
    [
        "AB CD 21-15",
        "A B vs C D 21-15",
        "A B C D 21-15",
        "A+B v C&D 21-15",
        "A/B C/D 21-15",
        "A, B 21-15 C, D",
        "ＡＢ\u3000ＣＤ\u3000２１－１５",
        "AB CD 21–15",
        "AB CD 21 - 15",
        "AB CD 21ー15",
        "AB 対 CD 21対15",
        "AB対CD 21:15",
        "AB v CD 21-15",
        "AB V CD 21-15",
        "AB VS CD 21-15",
        "A and B beat C and D 21-15",
        "A with B against C with D, 21-15.",
        "AB - CD: 21-15",
        "AB-CD 21-15",
        "ABvCD 21-15",
        "AB CD21-15",
        "AB CD 21 15",
        "A & B が C & D に 21-15 で勝利",
        "AB 21 CD 15",
        "AB CD 21 to 15",
        "AB CD (21-15)",
        "A B, C D 21-15",
        "21-15 AB CD",
        "AB C D 21-15",
        "AB CD 21-15 🏸!",
        "A B 21-15 C D",
        "AB x CD 21-15",
        "A, B, C, D 21-15",
        "AB vs. CD score 21-15",
        "AB def. CD 21-15",
        "A・B 対 C・D 21〜15",
    ],
)
def test_everyday_spellings_are_one_game(typed):
    assert EMPTY.stores(typed) == "+A,+B / +C,+D 21-15"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("me Bob vs Mei Lin O’Brien 21:15", "Ann,Bob / Mei Lin,O'Brien 21-15"),
        ("Vsevolod Rankin Toby Jo (L) 21-15", "Vsevolod,Rankin / Toby,Jo (L) 21-15"),
        ("Anne-Marie 翔太 21-15", "Anne-Marie / 翔太 21-15"),
        ("“Tom Lee” 「山田 太郎」さん 21-15", "Tom Lee / 山田 太郎 21-15"),
        ("山田と翔太対鈴木とサトウさん21-15", "山田,翔太 / 鈴木,さとう 21-15"),
        ("annbob chloedev 21-15", "Ann,Bob / Chloe,Dev 21-15"),
        ("AB CD+6 21-19", "A,B / C,D+6 21-19"),
        ("AB-8 CD 21-19", "A,B-8 / C,D 21-19"),
        ("Ann Bob vs Chloe Dev (+6) 21-19", "Ann,Bob / Chloe,Dev+6 21-19"),
        ("p04-8 p05 21-19", "p04-8 / p05 21-19"),
        ("p05-8 007 21-19", "p05-8 / 007 21-19"),
        ("A & B vs Ann 21-3", "A & B / Ann 21-3"),
        ("U V W X 21-15", "U,V / W,X 21-15"),
        ("ME VS 21-15", "M,E / V,S 21-15"),
        ("Ann Jan 21-15", "Ann / Jan 21-15"),
        ("Ann 21-15 May", "Ann / May 21-15"),
        ("@Ann @Bob 21-15", "Ann / Bob 21-15"),
        ("AB CD 21-15, 18-21, 23-21", "A,B / C,D 21-15 18-21 23-21"),
        ("AB CD 21-15\n\n18-21\n!result Ann Bob 21-3", "A,B / C,D 21-15 18-21; Ann / Bob 21-3"),
        ("Ann Bob 21-15, Chloe Dev 21-10", "Ann / Bob 21-15; Chloe / Dev 21-10"),
        ("Ann Bob 21-15/21-18 21.3", "Ann / Bob 21-15 21-18 21-3"),
        ("今日子 Ann 21-15", "今日子 / Ann 21-15"),
        ("Ann & Won vs Bob & Dev 21-15", "Ann,Won / Bob,Dev 21-15"),
        ("1. Men's singles, court 2: Ann vs Bob - 21 15", "Ann / Bob 21-15"),
        ("Ann w/ Bob -> Chloe Dev by 21-15", "Ann,Bob / Chloe,Dev 21-15"),
        ("Ann-Bob vs Chloe-Dev 21-15", "Ann,Bob / Chloe,Dev 21-15"),
        ("Ann beat Bob 21-15 then 21-18", "Ann / Bob 21-15 21-18"),
        ("【結果】今日は高橋は伊藤に15-21で負けました", "高橋 / 伊藤 15-21"),
        ("高橋・伊藤ペア 対 渡辺・中村ペア 21-15", "高橋,伊藤 / 渡辺,中村 21-15"),
        ("x y 21-17", "X / Y 21-17"),
        ("山田が鈴木に21-13で勝ち", "山田 / 鈴木 21-13"),
        ("鈴木が田中に21-13で勝ちました", "鈴木 / 田中 21-13"),
        ("山田・翔太くんペア 対 ゆうととさとう 21-15でした", "山田,翔太 / ゆうと,さとう 21-15"),
        ("山田 21点 翔太 15点", "山田 / 翔太 21-15"),
        ("山田×翔太21-15", "山田 / 翔太 21-15"),
        ("山田ー翔太 21-15", "山田 / 翔太 21-15"),
    ],
)
def test_names_are_split_as_meant(typed, meant):
    assert re.sub(r"\+(?!\d)", "", AWKWARD.stores(typed)) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "Ann Bob 21-15 great game",
        "GG Ann Bob 21-15",
        "Ann finally beat Bob easily 21-15",
        "Ann Bob 21-15 Court One",
        "Ann Bob 21-15 close, rematch",
        "Ann Bob 21-15 ナイス ゲーム",
        "Ann (Home) vs Bob (Away) 21-15",
        "hi all, Ann just beat Bob 21-15!! 🔥",
        "Ann Bob 21-15 shuttles were utter rubbish",
        "Ann v Bob 21-15 well played Bob",
        "Ann v Bob 21-15 thanks to Chloe for umpiring",
        "Ann beat Bob 21-15 that's 3 in a row",
        "Ann v Bob 21-15 I was umpire",
        "Ann v Bob 21-15 at 7:30",
        "Ann v Bob 21-15 sat out after",
        "Ann Bob\n21-15\ngreat game, well done Ann",
        "**Ann** beat *Bob* 21-15 <:pog:123456> @everyone",
        "Ann's win over Bob 21-15",
    ],
)
def test_a_plain_remark_is_dropped(typed):
    assert SINGLE.stores(typed) == "Ann / Bob 21-15"


@pytest.mark.parametrize(
    "typed",
    [
        "Ann Bob 21-15 yesturday",
        "Ann Bob 21-15 Last Week",
        "Ann Bob 21-15 Riverside Hall",
        "Ann Bob 21-15 zed yan",
        "Ann zed vs Bob 21-15",
        "Ann zed vs Bob yan 21-15",
        "Ann beat Bob 21-15 (was 11-3 down)",
        "Ann beat Bob 21-15, rematch on Monday",
        "Ann Bob 21-15 with a 6 point start",
        "Ann Bob 21-15 x2",
        "Ann didn't beat Bob 21-15",
        "Ann Bob 21-15 Chloe and Dev next",
        "Ann Bob 21-15 next up Chloe Dev",
        "Ann Bob 21-15 Ann lost her voice",
        "Ann v Bob 21-15 they won",
        "Ann v Bob 21-15 to him",
        "Ann v Bob 21-15 Bob triumphant",
        "Ann vs Bob won 21-15",
    ],
)
def test_a_remark_that_may_matter_gets_a_question(typed):
    readings = SINGLE.report(typed)
    assert readings.question and ("next up" in typed or "Ann / Bob 21-15" in SINGLE.asked(readings))


@pytest.mark.parametrize(
    "typed",
    [
        "Ann lost to Bob 21-15",
        "Ann lost 15-21 to Bob",
        "Ann was beaten by Bob 21-15",
        "Ann got wrecked by Bob 21-15",
        "Ann went down to Bob 21-15",
        "Ann played Bob and lost 21-15",
        "Ann v Bob 21-15 to Bob",
        "Ann v Bob 21-15 in favour of Bob",
        "Ann vs Bob, Bob won 21-15",
        "Ann Bob 21-15 Bob won",
    ],
)
def test_people_say_the_larger_score_first(typed):
    assert SINGLE.stores(typed) == "Ann / Bob 15-21"


def test_a_verb_against_the_score_gets_a_question():
    readings = SINGLE.report("Ann beat Bob 15-21")
    assert SINGLE.asked(readings) == ["Ann / Bob 21-15", "Ann / Bob 15-21"]
    assert (readings.question, labels(readings)) == ("Which side won this game?", ["Ann won", "Bob won"])
    assert SINGLE.stores("Ann and Bob lost to Chloe and Dev 21-15") == "Ann,Bob / Chloe,Dev 15-21"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("鈴木と佐藤が田中と高橋に21-15で勝ちました！", "鈴木一郎,佐藤 健 / 田中美咲,高橋翔太 21-15"),
        ("田中さんに佐藤さんが21-18で勝ち", "田中美咲 / 佐藤 健 18-21"),
        ("鈴木vs佐藤 21-15で佐藤の勝ち", "鈴木一郎 / 佐藤 健 15-21"),
        ("鈴木は佐藤に勝てませんでした 21-15", "鈴木一郎 / 佐藤 健 15-21"),
        ("鈴木が佐藤を21-15で破りました", "鈴木一郎 / 佐藤 健 21-15"),
        ("私と花子で鈴木佐藤ペアに21-15で負けました", "山田太郎,山田花子 / 鈴木一郎,佐藤 健 15-21"),
        ("さくら・愛組 対 翔太・勝組 21-19 ナイスゲーム！", "伊藤さくら,佐々木愛 / 高橋翔太,松本勝 21-19"),
        ("私vs鈴木 21-3", "山田太郎 / 鈴木一郎 21-3"),
        ("鈴木 対 佐藤 鈴木の不戦勝", "鈴木一郎 / 佐藤 健 1-0(walkover)"),
        ("第1試合：鈴木ー佐藤　１５ー１０　15点マッチ", "鈴木一郎 / 佐藤 健 15-10(to 15)"),
    ],
)
def test_japanese_sentences(typed, meant):
    assert JAPANESE.stores(typed) == meant


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("yesterday\nAnn Bob 21-3\nChloe Dev 21-4", ["2027-01-07"] * 2),
        ("Monday results\nAnn Bob 21-3\nTuesday\nChloe Dev 21-4", ["2027-01-04", "2027-01-05"]),
        ("Ann Bob 21-15, yesterday Chloe Dev 21-10", ["2027-01-08", "2027-01-07"]),
        ("last Monday Zed Yuri 21-3", ["2027-01-04"]),
        ("Ann Bob 21-3 May 3", ["2026-05-03"]),
        ("Ann Bob 21-3 Tues", ["2027-01-05"]),
        ("昨日の田中 佐藤 21-15", ["2027-01-07"]),
    ],
)
def test_where_a_day_may_stand(typed, days):
    readings = AWKWARD.report(typed)
    assert not readings.question and [str(result.day) for result in readings.options[0].value] == days


def test_length_and_day_follow_the_score():
    assert EMPTY.stores("AB CD 21-19 to 15 on 2 Jan") == "+A,+B / +C,+D 21-19(to 15) on 2027-01-02"


def test_a_line_with_two_readings_keeps_both():
    club = Club("Mei|Lin|Mei Lin|Tom|B|Tom B")
    assert club.asks("Mei Lin vs Tom B 21-15") == ["Mei Lin / Tom B 21-15", "Mei,Lin / Tom,B 21-15"]


def test_the_sender_may_be_left_out_after_a_question():
    assert FULL.asks("lost to Ian 12-21") == ["Colin Hart / Ian Ross 12-21"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("Ann Bob vs Chloe 21-15", "2 against 1"),
        ("Mei Lin Ann Bob 21-15", "against"),
        ("Ann & Bob 21-15", "two sides"),
        ("AB CD", "score is missing"),
        ("Ann beat Bob 21-15, lost 21-18", "who scored what"),
        ("Ann 21 15 Bob 18 21", "who scored what"),
        ("21-15 Ann Bob, 21-10 Chloe Dev", "who scored what"),
        ("21-15\nAnn Bob\n21-10\nChloe Dev", "who scored what"),
        ("Ann Bob beat 21-15", "two sides"),
        ("Ann Bob v Chloe v 21-15", "I "),
        ("Chloe Dev vs Ann 21-15", "Chloe, Dev vs Ann.*quotes"),
        ("AB AC 21-15", "A is named twice"),
        ("AB C 21-15", "2 against 1"),
        ("AB CD 210-15", "not a possible score"),
        ("AB CD 25-10", "cannot end 25-10"),
        ("AB CD 31-29", "cannot end 31-29"),
        ("AB CD 0-0", "Nobody won a point"),
        ("AB CD+6 21-3", "cannot end on 3"),
        ("AB CD 21-15\nEF EG 21-15", "E is named twice"),
        ("AB CD 21-15 2030-01-01", "future"),
        ("AB CD 21-15 to 1", "not possible"),
        ("AB CD 21-15 yesterday Monday", "says both"),
        (f"{'x' * 33} Bob 21-15", "at most 32"),
        ("Ann Bob 21-15 Chloe", "2 against 1"),
        ("Ann Bob 21-15\nChloe Dev", "score is missing"),
        ("Ann Bob 21-15\n" * 21, "at most 20"),
        ("Ann Bob 21-15 21-9 21-3\n" * 7, "at most 20"),
        ("Ann <@99> 21-15", "not a member who can play"),
        ("we beat Chloe Bob 21-15", "Name your partner"),
        ("", "two sides"),
        ("AB CD 21-19 +6", "head start"),
        ("AB CD 3 21-15", "number 3"),
        ('"Ann Bob 21-15', "no partner"),
        ("<@&5> Bob 21-15", "role"),
        ("AB CD" + " 21-15" * 21, "at most 20"),
    ],
)
def test_refusals_name_the_cause(typed, cause):
    with pytest.raises(UserError, match=cause):
        AWKWARD.report(typed)
