"""One season written in many layouts must always give the same games."""

import csv
import random
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.sheets.files import read_sheet

SAMPLES = Path(__file__).with_name("samples")
PEOPLE = ["Ann", "Bo", "Chloé", "Dev", "Mei", "Olu", "Pia", "Raj"]


def either_way(day, a, b, x, y):
    return (day, a, b, x, y) if x > y else (day, b, a, y, x)


def facts(sheet):
    return [either_way(g.day, g.a, g.b, g.score.a, g.score.b) for g in sheet.games]


@pytest.mark.parametrize("path", sorted(SAMPLES.iterdir()), ids=lambda path: path.name)
def test_samples(path):
    name = "japanese.expected.csv" if path.name.startswith("japanese") else "expected.csv"
    rows = list(csv.reader((SAMPLES / name).read_text("utf-8").splitlines()))[1:]
    sheet = read_sheet(path.read_bytes())
    assert facts(sheet) == [
        either_way(
            date.fromisoformat(r[0]),
            tuple(filter(None, r[1:3])),
            tuple(filter(None, r[3:5])),
            *map(int, r[5:]),
        )
        for r in rows
    ]
    assert (sheet.skipped, sheet.length) == ([], 21)


def season(size, target, people=PEOPLE):
    """For each game, the fields that the layouts below use."""
    rng = random.Random(size)
    for n in range(size):
        a1, a2, b1, b2 = rng.sample(people, 4)
        high, low = target, rng.randrange(2, target - 1)
        first = n % 3 != 1
        x, y = (high, low) if first else (low, high)
        w1, w2, l1, l2 = (a1, a2, b1, b2) if first else (b1, b2, a1, a2)
        day = date(2026, 11, 13) + timedelta(7 * (n // 5))
        yield {
            "a1": a1,
            "a2": a2,
            "b1": b1,
            "b2": b2,
            "x": x,
            "y": y,
            "d": day,
            "n": n + 1,
            "w1": w1,
            "w2": w2,
            "l1": l1,
            "l2": l2,
            "hi": high,
            "lo": low,
            "diff": high - low,
            "ab": "BA"[first],
            "side": 2 - first,
            "wl": "LW"[first],
            "colour": ("blue", "red")[first],
            "court": n % 3 + 1,
            "t": f"{19 + n % 5 // 2}:{10 + n % 5 * 9}",
            "elo": rng.randrange(900, 1200),
            "note": rng.choice(["", "close one", "new shuttles"]),
            "ref": rng.choice(people),
            "won": int(first),
            "lost": not first,
            "serial": (day - date(1899, 12, 30)).days,
            "epoch": (day - date(1970, 1, 1)).days * 86400 + 60_000 + n,
        }


PAIRS = "{a1} & {a2},{b1} & {b2}"
FOUR = "{a1},{a2},{b1},{b2}"
LAYOUTS = [
    ("", "{d}," + FOUR + ",{x},{y}"),
    ("", "{n},{d},{t},{court}," + PAIRS + ",{x}:{y},{note}"),
    ("", "{d},{a1},{a2},{x},{y},{b1},{b2}"),
    ("", "{d},{a1}/{a2},vs,{b1}/{b2},{x},-,{y}"),
    ("Päivä,Kenttä,Eka,Toka,Kolmas,Neljäs,Meille,Heille,Ero", "{d:%d.%m.%Y},{court}," + FOUR + ",{x},{y},{diff}"),
    ("日期,甲方,乙方,比分,备注", "{d},{a1}、{a2},{b1}、{b2},{x}:{y},{note}"),
    ("Дата,Первые,Вторые,Счёт", "{d}," + PAIRS + ",{x}-{y}"),
    ("Datum,Nord 1,Nord 2,Süd 1,Süd 2,Punkte Süd,Punkte Nord", "{d}," + FOUR + ",{y},{x}"),
    ("Game,Date,Time,Court,Team A,Team B,Score,Umpire", "{n},{d},{t},{court}," + PAIRS + ",{x}:{y},{ref}"),
    ("Date,Player 1,Player 2,Player 3,Player 4,Score 1,Score 2", "{d}," + FOUR + ",{x},{y}"),
    ("Date,Player 1,Player 2,Partner 1,Partner 2,Score 1,Score 2", "{d},{a1},{b1},{a2},{b2},{x},{y}"),
    ("Date,Name,Partner,Opponent 1,Opponent 2,Points for,Points against", "{d}," + FOUR + ",{x},{y}"),
    ("Date,Me,Partner,Opp 1,Opp 2,Us,Them,W/L", "{d}," + FOUR + ",{x},{y},{wl}"),
    ("date,a1,b1,a2,b2,score_b,score_a", "{d},{a1},{b1},{a2},{b2},{y},{x}"),
    ("date,A1,A2,B1,B2,A,B", "{d}," + FOUR + ",{x},{y}"),
    ("date,Player 1A,Player 1B,Player 2A,Player 2B,Score", "{d}," + FOUR + ",{x}-{y}"),
    ("date,Player 1 A,Player 2 A,Player 1 B,Player 2 B,Score", "{d}," + FOUR + ",{x}-{y}"),
    ("date,P1 Team 1,P1 Team 2,P2 Team 1,P2 Team 2,Score", "{d},{a1},{b1},{a2},{b2},{x}-{y}"),
    ("date,team1player1,team1player2,team2player1,team2player2,team1score,team2score", "{d}," + FOUR + ",{x},{y}"),
    ("when,redDefence,blueDefence,redAttack,blueAttack,blueGoals,redGoals,winner",
     "{epoch},{a1},{b1},{a2},{b2},{y},{x},{colour}"),
    ("Date,Home,Away,Home score,Away score,Home Elo,Away Elo", "{serial}," + PAIRS + ",{x},{y},{elo},{elo}"),
    ("Date,Team A,,Team B,,Score,", "{d}," + FOUR + ",{x},{y}"),
    ("Date,Team A,,Team B,,Score,\n,Player 1,Player 2,Player 1,Player 2,A,B", "{d}," + FOUR + ",{x},{y}"),
    (",Winners,,,Losers,,\nDate,Player 1,Player 2,Score,Player 1,Player 2,Score", "{d},{w1},{w2},{hi},{l1},{l2},{lo}"),
    ("Date,Player 1,Player 2,Score,Player 1,Player 2,Score", "{d},{a1},{a2},{x},{b1},{b2},{y}"),
    ("Date,Winners,Losers,Score", "{d:%b %d %Y},{w1} and {w2},{l1} and {l2},{hi}–{lo}"),
    ("Date,Losers,Winners,Score", "{d:%d-%b-%y},{l1}+{l2},{w1}+{w2},{hi}-{lo}"),
    ("Date,WO,WD,LO,LD,WS,LS", "{d},{w1},{w2},{l1},{l2},{hi},{lo}"),
    ("Date,Team 1,Team 2,Winner,Score", "{d}," + PAIRS + ",{w1} & {w2},{hi}-{lo}"),
    ("Date,Team 1,Team 2,Winner,Loser,Score", "{d}," + PAIRS + ",{w1} & {w2},{l1} & {l2},{x}-{y}"),
    ("Date,Team 1,Team 2,Winning team,Winning score,Losing score", "{d}," + PAIRS + ",{side},{hi},{lo}"),
    ("Date,Team A,Team B,Score A,Score B,Winner,Score", "{d}," + PAIRS + ",{x},{y},{ab},{x}-{y}"),
    ("Date,a1,a2,b1,b2,Team A,Team B,Score", "{d}," + FOUR + "," + PAIRS + ",{x}-{y}"),
    ("Date,Team A,A1,A2,Team B,B1,B2,Score", "{d},Owls,{a1},{a2},Foxes,{b1},{b2},{x}-{y}"),
    ("Date,Score,Team A,Team B,", "{d},{x}-{y}," + PAIRS + ",well played"),
    ("Date,Team A,Team B,Score,Result", "{d}," + PAIRS + ",{x}-{y},confirmed"),
    ("Date,Team A,Team B,Score A,Score B", "{d}," + PAIRS + ",{x:.1E},{y}.0"),
    ("tournament,date,round,winner,retired,team_one_players,team_two_players,team_one_nationalities,game_1_score,"
     "team_one_total_points,team_two_total_points,team_one_longest_run_points,team_two_longest_run_points",
     "Open,{d},Final,{side},False,{a1}/{a2},{b1}/{b2},DEN,{x}-{y},{x},{y},{diff},{court}"),
    ("Date,Winner1,Winner2,Loser1,Loser2,W,L", "{d},{w1},{w2},{l1},{l2},{hi},{lo}"),
    ("Date,W1,W2,L1,L2,Score", "{d},{w1},{w2},{l1},{l2},{hi}-{lo}"),
    ("Date,Winner,Partner,Loser,Partner,Score", "{d},{w1},{w2},{l1},{l2},{hi}-{lo}"),
    ("Date,Player A,Partner A,Score A,Score B,Player B,Partner B", "{d},{a1},{a2},{x},{y},{b1},{b2}"),
    ("Date,Player A,Player B,Player C,Player D,AB,CD", "{d}," + FOUR + ",{x},{y}"),
    ("Date,Player A,Player B,Player C,Player D,Score AB,Score CD", "{d}," + FOUR + ",{x},{y}"),
    ("Date,Player 1,Player 2,Player 1,Player 2,Score,Score", "{d}," + FOUR + ",{x},{y}"),
    ("Date,Team 1,Score,Team 2,Score", "{d},{a1} & {a2},{x},{b1} & {b2},{y}"),
    ("Date,Round,Match,Game,Side 1,Side 2,S1,S2", "{d},{court},{n},1," + PAIRS + ",{x},{y}"),
    ("Date,Game to,Team 1,Team 2,Team 1 points,Team 2 points,Total points", "{d},{hi}," + PAIRS + ",{x},{y},{elo}"),
    ("Date,Team 1,Team 2,Score 1,Score 2,Points 1,Points 2", "{d}," + PAIRS + ",{x},{y},{side},0"),
    ("Date,Team 1,Team 2,Score 1,Score 2,Point diff,Team 1 won", "{d}," + PAIRS + ",{x},{y},{diff},{won}"),
    ("Date,Team 1,Team 2,Score 1,Score 2,Team 1 result,Team 2 win", "{d}," + PAIRS + ",{x},{y},{wl},{lost}"),
    ("Date,Team 2 win,Team 1,Team 2,Score", "{d},{lost}," + PAIRS + ",{x}-{y}"),
    ("Date,Red 1,Red 2,Blue 1,Blue 2,Red,Blue,Blue win", "{d}," + FOUR + ",{x},{y},{lost}"),
    ("Date,Winner,a1,a2,b1,b2,Score A,Score B", "{d},Team {ab}," + FOUR + ",{x},{y}"),
    ("Date,Winners,Losers,Score,Winning colour", "{d},{w1}/{w2},{l1}/{l2},{hi}-{lo},{colour}"),
    ("Date,Session name,Team A,Team B,Score,Recorded by", "{d},Club night," + PAIRS + ",{x}-{y},{ref}"),
    ("Date,Match name,Group name,Team A,Team B,Score", "{d},Friendly,Fridays," + PAIRS + ",{x}-{y}"),
    ("date,a1_id,a1,a2_id,a2,b1_id,b1,b2_id,b2,score", "{d},{n},{a1},{n},{a2},{n},{b1},{n},{b2},{x}-{y}"),
    ("Fecha,Jugador 1,Jugador 2,Jugador 3,Jugador 4,Marcador", "{d:%d/%m/%Y}," + FOUR + ",{x}-{y}"),
    ("Päivä,Aika,Eka,Toka,Tulos,Voittaja", "{d},{t}," + PAIRS + ",{x}-{y},{w1} & {w2}"),
    ("Date,Match,Result", "{d},{a1} & {a2} vs {b1} & {b2},{x}-{y}"),
    ("Date,Pair 1,Pair 2,Score", '{d},"{a1}, {a2}","{b1}, {b2}",{x}/{y}'),
    ("Date,Pair 1,Pair 2,Score", '{d},"{a1}\n{a2}","{b1}\n{b2}",{x} to {y}'),
    ("Date,Pair 1,Pair 2,Score", "{d},{a1}-{a2},{b1}-{b2},{x}-{y}"),
    ("Date,Pair 1,Pair 2,Score", "{d},{a1} {a2},{b1} {b2},{x}-{y}"),
    ("Date,Pair 1,Pair 2,Score", "{d},\"['{a1}', '{a2}']\",\"['{b1}', '{b2}']\",{x}-{y}"),
    ("Year,Month,Day,Team 1,Team 2,Score", "{d.year},{d.month},{d.day}," + PAIRS + ",{x}-{y}"),
    ("Day,Date,Team 1,Team 2,Score,Entered by", "{d:%A},{d:%Y%m%d}," + PAIRS + ",{x}-{y},{a1}"),
    ("Timestamp,Date played,Team 1,Team 2,Score", "2027-06-01 10:00,{d}," + PAIRS + ",{x}-{y}"),
    ("Match date,Who was on team 1?,Who was on team 2?,Final score", "{d}T{t}:00+09:00," + PAIRS + ",{x}-{y}"),
    ("Date,Home team,Home 1,Home 2,Away team,Away 1,Away 2,Home score,Away score",
     "{d},Owls,{a1},{a2},Foxes,{b1},{b2},{x},{y}"),
    ("date,team1_name,team1_p1,team1_p2,team2_name,team2_p1,team2_p2,score", "{d},Owls,{a1},{a2},Foxes,{b1},{b2},{x}-{y}"),
    ("date;red;blue;score", "{d};('{a1}', '{a2}');frozenset({{'{b1}', '{b2}'}});{x}-{y}"),
    ("date;red;blue;score", "{d};{{{a1},{a2}}};[{b1}|{b2}];{x}-{y}"),
    ("Date,Pair 1,Pair 2,Score", "{d},{a1} &,{b1} &,{x}-{y}\n,{a2},{b2},"),
    ("Date,Pair 1,Pair 2,Score", "{d},{a1} &,{b1} & {b2},\n,{a2},,{x}-{y}"),
    ("Date,Side 1,Side 2,Score", "{d},{a1}{a2},{b1}{b2},{x}-{y}"),
    ("Date,Pair 1,Pair 2,Result for 1,Result for 2", "{d}," + PAIRS + ",{x}-{y},{y}-{x}"),
    ("date,attacker1,attacker2,defender1,defender2,goals1,goals2", "{d},{a1},{b1},{a2},{b2},{x},{y}"),
    ("試合日,コート,勝者１,勝者２,敗者１,敗者２,勝者得点,敗者得点",
     "{d.year}年{d.month}月{d.day}日(金),{court},{w1},{w2},{l1},{l2},{hi},{lo}"),
    ("No.,日付,Aチーム,Bチーム,A得点,B得点,点差", "{n},{d:%y/%m/%d},{a1}・{a2},{b1}・{b2},{x},{y},{diff}"),
]  # fmt: skip


def check(header, line, games, **choices):
    sheet = read_sheet("\n".join([header, *(line.format(**game) for game in games)]), **choices)
    assert facts(sheet) == [(g["d"], (g["w1"], g["w2"]), (g["l1"], g["l2"]), g["hi"], g["lo"]) for g in games]
    assert (sheet.skipped, sheet.doubts) == ([], [])


@pytest.mark.parametrize(("header", "line"), LAYOUTS)
def test_layouts(header, line):
    for size, target in (6, 21), (40, 10), (41, 11):
        check(header, line, list(season(size, target)))


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("id,date,a1,a2,b1,b2,score_a,score_b", "{n},{d}," + FOUR + ",{x},{y}"),
        ("date,a1,a2,b1,b2,A,B", "{d}," + FOUR + ",{x},{y}"),
        ("date,winner1_id,winner2_id,loser1_id,loser2_id,winner_score,loser_score", "{d},{w1},{w2},{l1},{l2},{hi},{lo}"),
        ("date,team 1,team 2,score", "{d},{a1}/{a2},{b1}/{b2},{x}-{y}"),
    ],
)  # fmt: skip
@pytest.mark.parametrize("first", [0, 15, 40_000, 10**17])
def test_numbered_players(header, line, first):
    check(header, line, list(season(40, 21, [str(first + n) for n in range(9)])))


@pytest.mark.parametrize("first", [0, 15, 40_000, 10**17])
def test_numbered_players_with_no_header_need_their_columns_named(first):
    games, line = list(season(40, 21, [str(first + n) for n in range(9)])), "{d}," + FOUR + ",{x},{y}"
    assert not read_sheet("\n".join(line.format(**game) for game in games)).games
    check("", line, games, columns=("date", "a", "a", "b", "b", "score-a", "score-b"))


def test_two_capitals_are_two_players_where_partners_change():
    check("Date,Us,Them,Score", "{d},{a1}{a2},{b1}{b2},{x}-{y}", list(season(12, 21, list("ABCDE"))))


@pytest.mark.parametrize(
    "people",
    [
        ["Mei Lin", "Tom King", "Tom Brown", "Lin Dan", "Jo King"],
        ["Anne-Marie", "Jean-Luc", "Jean-Marie", "Bo"],
        ["King, Tom", "Lin, Mei", "Brown, Tom", "Dan, Lin"],
        ["さとう", "いとう", "かとう", "ごとう"],
        ["JS", "MK", "JB", "TK"],
        ["Player 1", "Player 2", "Player 3", "Player 4"],
        ["May", "June", "April", "Sun", "Nan", "Na"],
    ],
)
def test_singles_players_names_are_not_divided(people):
    games = list(season(30, 21, people))
    lines = ["Date;Player 1;Player 2;Score", *("{d};{a1};{b1};{x}-{y}".format(**game) for game in games)]
    read = read_sheet("\n".join(lines).encode()).games
    assert [game.players for game in read] == [(game["a1"], game["b1"]) for game in games]


@pytest.mark.parametrize(
    ("header", "scores"),
    [
        ("Score", '"21-15, 18-21, 22-20"'),
        ("Result", '"2-1 (21-15 18-21 22-20)"'),
        ("Result,Set 1,Set 2,Set 3", "2-1,21-15,18-21,22-20"),
        ("Game 3,Game 2,Game 1", "22-20,18-21,21-15"),
        ("Score,,Decider", "21-15,18-21,22-20"),
        ("1,2,3", "21-15,18-21,22-20"),
        ("G1 A,G1 B,G2 A,G2 B,G3 A,G3 B", "21,15,18,21,22,20"),
        ("A game 1,A game 2,A game 3,B game 1,B game 2,B game 3", "21,18,22,15,21,20"),
        ("score_a_1,score_a_2,score_a_3,score_b_1,score_b_2,score_b_3", "21,18,22,15,21,20"),
        ("Game 1,,Game 2,,Game 3,", "21,15,18,21,22,20"),
        ("第1ゲーム,第2ゲーム,第3ゲーム", "21-15,18-21,22-20"),
    ],
)
def test_several_games_a_row(header, scores):
    sheet = read_sheet(
        f"Date,Team A,Team B,{header}\n2026-11-06,Ann,Bo,{scores}\n2026-11-06,Bo,Cy,{scores}".encode()
    )
    assert [(game.score.a, game.score.b) for game in sheet.games] == [(21, 15), (18, 21), (22, 20)] * 2


def test_a_table_of_standings_beside_the_games():
    text = "Team 1,Team 2,Score,,Player,Points\nAnn,Bo,21-15,,Ann,42\nBo,Cy,9-21,,Cy,34\nAnn,Cy,21-13,,Bo,24\n,,,,Dev,0"
    assert [game.players for game in read_sheet(text.encode()).games] == [
        ("Ann", "Bo"),
        ("Bo", "Cy"),
        ("Ann", "Cy"),
    ]


def test_a_second_table_with_other_columns():
    text = "Doubles\na1,a2,b1,b2,score\nAnn,Bo,Cy,Dev,21-15\n\nSingles\nWinner,Score,Loser\nAnn,21-3,Cy"
    assert [game.players for game in read_sheet(text.encode()).games] == [
        ("Ann", "Bo", "Cy", "Dev"),
        ("Ann", "Cy"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Game,Team,Player 1,Player 2,Score\n1,A,Ann,Bo,21\n1,B,Cy,Dev,15",
        "Game,Player,Score,Against\n1,Ann,21,15\n1,Bo,15,21",
        "Player 1,Player 2,Won,Lost\nAnn,Bo,5,2\nCy,Dev,5,3",
    ],
)
def test_what_holds_no_games_gives_none(text):
    sheet = read_sheet(text)
    assert (sheet.games, sheet.members) == ([], []) and sheet.layouts


def test_every_column_gets_a_role():
    text = "Date,Red,Blue,Blue goals,Red goals,Winner,Notes\n2026-11-06,Ann,Bo,4,10,Ann,hot"
    assert read_sheet(text).layouts[0][1].roles == ("date", "a", "b", "score-b", "score-a", "won", "skip")


def test_first_and_last_names_in_columns_of_their_own():
    text = "First name 1,Last name 1,First name 2,Last name 2,Score\nTom,King,Mei,Lin,21-3"
    assert read_sheet(text).games[0].players == ("Tom King", "Mei Lin")
