from datetime import date

import pytest
from bot.games.notation import read_names, read_report
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import UserError
from bot.games.days import read_day
from bot.games.names import look_alikes, name_key

CLUB = "Ann|Bob|Chloe|Dev|"
CLUB += "Mei Lin|O'Brien|Vsevolod|Rankin|Toby|Jo (L)|Anne-Marie|翔太|山田|さとう|p04|007|A & B|Jan|May|Won|今日子|ゆうと"
KNOWN = {name_key(name) for name in CLUB.split("|")}


def spelled(text, known=KNOWN):
    def sides(reading):
        return " / ".join(
            ",".join(token.text for token in side) + (f"{start:+}" if start else "")
            for side, start in ((reading.a, reading.start_a), (reading.b, reading.start_b))
        )

    return "; ".join(
        " or ".join(map(sides, line.readings)) + "".join(f" {a}-{b}" for a, b in line.scores)
        for line in read_report(text, known)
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
    assert spelled(typed, set()) == "A,B / C,D 21-15"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("me <@42> vs Mei Lin O’Brien 21:15", "me,42 / Mei Lin,O’Brien 21-15"),
        ("Vsevolod Rankin Toby Jo (L) 21-15", "Vsevolod,Rankin / Toby,Jo (L) 21-15"),
        ("Anne-Marie 翔太 21-15", "Anne-Marie / 翔太 21-15"),
        ("“Tom Lee” 「山田 太郎」さん 21-15", "Tom Lee / 山田 太郎 21-15"),
        ("山田と翔太対鈴木とサトウさん21-15", "山田,翔太 / 鈴木,サトウさん 21-15"),
        ("annbob chloedev 21-15", "ann,bob / chloe,dev 21-15"),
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
        ("@Ann @Zed 21-15", "Ann / Zed 21-15"),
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
        ("x y 21-17", "x / y 21-17"),
        ("山田が鈴木に21-13で勝ち", "山田 / 鈴木 21-13"),
        ("鈴木が田中に21-13で勝ちました", "鈴木 / 田中 21-13"),
        ("山田・翔太くんペア 対 ゆうととさとう 21-15でした", "山田,翔太 / ゆうと,さとう 21-15"),
        ("山田 21点 翔太 15点", "山田 / 翔太 21-15"),
        ("山田×翔太21-15", "山田 / 翔太 21-15"),
        ("山田ー翔太 21-15", "山田 / 翔太 21-15"),
        ("Tom B & Ann vs Tom K & Bob 21-15", "Tom B,Ann / Tom K,Bob 21-15"),
        ("jo al 21-15", "jo / al or J,O / A,L 21-15"),
    ],
)
def test_names_are_split_as_meant(typed, meant):
    assert spelled(typed) == meant


@pytest.mark.parametrize(
    ("typed", "ignored"),
    [
        ("AB CD 21-15 great game", "great game"),
        ("AB CD 21-15 yesturday", "yesturday"),
        ("Ann finally beat Bob easily 21-19", "finally easily"),
        ("Ann Bob 21-15 Court One", "Court One"),
        ("Ann Bob 21-15 close, rematch", "close rematch"),
        ("Ann Bob 21-15 ナイス ゲーム", "ナイス ゲーム"),
        ("Ann (Home) vs Bob (Away) 21-15", "Home Away"),
        ("Zed Yan 21-15 Last Week", "Last Week"),
    ],
)
def test_a_remark_never_becomes_players_unasked(typed, ignored):
    [line] = read_report(typed, KNOWN)
    assert (line.readings[0].doubtful, line.readings[0].ignored) == (True, ignored)


@pytest.mark.parametrize(
    "typed", ["Ann Zed vs Bob Yan 21-15", "Zed, Yan 21-15 Xavi, Walt", "Ann vs zed 21-15", "zed yan 21-15"]
)
def test_plain_new_names_are_not_doubted(typed):
    [line] = read_report(typed, KNOWN)
    assert [reading.doubtful for reading in line.readings] == [False]


@pytest.mark.parametrize(
    ("typed", "days"),
    [
        ("yesterday\nAnn Bob 21-3\nChloe Dev 21-4", ["yesterday"] * 2),
        ("Ann Bob 21-15, yesterday Chloe Dev 21-10", [None, "yesterday"]),
        ("last Monday Zed Yan 21-3", ["last Monday"]),
        ("Ann Bob 21-3 May 3", ["May 3"]),
        ("Ann Bob 21-3 Tues", ["Tues"]),
        ("昨日の田中 佐藤 21-15", ["昨日"]),
    ],
)
def test_where_a_day_may_stand(typed, days):
    assert [line.day for line in read_report(typed, KNOWN)] == days


def test_a_line_with_two_readings_keeps_both():
    known = {"mei", "lin", "mei lin", "tom", "b", "tom b"}
    assert spelled("Mei Lin vs Tom B 21-15", known) == "Mei Lin / Tom B or Mei,Lin / Tom,B 21-15"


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
        ("Raj Patel vs Ann 21-15", "Raj, Patel vs Ann.*quotes"),
        ("AB CD 21-19 +6", "head start"),
        ("AB CD 3 21-15", "number 3"),
        ('"Ann Bob 21-15', "no partner"),
        ("<@&5> Bob 21-15", "role"),
        ("AB CD" + " 21-15" * 21, "at most 20"),
    ],
)
def test_refusals_name_the_cause(typed, cause):
    with pytest.raises(UserError, match=cause):
        read_report(typed, KNOWN)


def test_length_and_day_follow_the_score():
    [line] = read_report("AB CD 21-19 to 15 on 2 Jan", KNOWN)
    assert (line.scores, line.target, line.day) == (((21, 19),), 15, "2 Jan")


@pytest.mark.parametrize(
    "typed",
    [
        "2026-12-27",
        "2026/12/27",
        "27.12.2026",
        "12/27/26",
        "27 Dec",
        "December 27th, 2026",
        "12月27日",
        "Sunday",
    ],
)
def test_date_spellings_agree(typed):
    assert read_day(typed, date(2027, 1, 2)) == date(2026, 12, 27)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("03/04/2026", "could be"),
        ("2027-01-03", "future"),
        ("2026-02-30", "not a date"),
        ("2026-13-01", "not a date"),
    ],
)
def test_doubtful_dates_are_refused(typed, cause):
    with pytest.raises(UserError, match=cause):
        read_day(typed, date(2027, 1, 2))


def test_spellings_of_one_name():
    assert name_key("サトウさん") == name_key("さとう") == name_key("ｻﾄｳ")
    assert name_key("O’BRIEN") == name_key("o'brien")
    assert look_alikes("chleo", KNOWN) == ["chloe"]
    assert look_alikes("b", {"a", "bo"}) == look_alikes("p05", KNOWN) == []


WORDS = 'AB v V vs me ME and & / , - + ( ) " ’ 21-15 9 +6 -8 to 15 <@1> <p2> 対 と ² ٣ yesterday \n'
PIECES = CLUB.split("|") + WORDS.split(" ")


@settings(max_examples=600)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=9), st.sampled_from([" ", ""]))
def test_only_clear_refusals_come_out(pieces, gap):
    for read in read_report, read_names:
        try:
            found = read(gap.join(pieces), KNOWN)
        except UserError as error:
            assert str(error).endswith(".")
        else:
            assert read is read_names or all(
                len(r.a) == len(r.b) <= 2 for line in found for r in line.readings
            )
