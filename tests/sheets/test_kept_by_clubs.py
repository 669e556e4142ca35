"""Files as clubs and their programs keep them: each is read rightly, or asked about with the right answer on offer."""

import pytest

from bot.games.score import Format, Score
from tests.sheets.files import doubts, played, read_sheet

# A slash between spaces parts the rows.
UNASKED = {
    "Opponent Score,Player Score,Opponent 2,Opponent 1,Partner,Player / 21,8,Mei,Olu,Raj,Pia / 9,21,Olu,Kim,Raj,Pia":
        "Olu+Mei 21-8 Pia+Raj, Kim+Olu 9-21 Pia+Raj",
    "Competition Name,Round,Player Name,Partner Name,Opponent 1 Name,Opponent 2 Name,Player Score,Opponent Score"
    " / Open,Group A,Pia Roy,Raj Das,Olu Ade,Mei Lin,8,21 / Open,Final,Pia Roy,Raj Das,Kim Lee,Tom Fox,21,9":
        "Pia Roy+Raj Das 8-21 Olu Ade+Mei Lin, Pia Roy+Raj Das 21-9 Kim Lee+Tom Fox",
    'Home 1,Home 2,Away 1,Away 2,Sets,Winner / Pia,Raj,Olu,Mei,"21/9,21/17",Pia / Olu,Raj,Pia,Mei,"21/10,21/16",Olu':
        "Pia+Raj 21-9 Olu+Mei, Pia+Raj 21-17 Olu+Mei, Olu+Raj 21-10 Pia+Mei, Olu+Raj 21-16 Pia+Mei",
    "Winner 1,Winner 2,Loser 1,Loser 2,Score / Pia,Raj,Olu,Mei,10-6 / Pia,Pia,Olu,Olu,10-4":
        "Pia+Raj 10-6 Olu+Mei, Pia 10-4 Olu",
    "Player 1,Player 2,Winner / Søren Orr,Raj Das,Soeren Orr / Raj Das,Pia Marsh,Pia Marsch / Pia Marsh,Raj Das,Raj":
        "Søren Orr 1-0 Raj Das, Raj Das 0-1 Pia Marsh, Pia Marsh 0-1 Raj Das",
    "Player 1,Player 2,Winner,Breaker / Pia,Raj,Pia,Raj / Olu,Raj,Raj,Olu / Pia,Olu,Pia,None":
        "Pia 1-0 Raj, Olu 0-1 Raj, Pia 1-0 Olu",
    "winnerId,loserId,winnerName,loserName,winnerScore,loserScore,winnerEloChange"
    " / a81f,b72c,Pia,Raj,11,5,12 / b72c,c11d,Raj,Olu,11,9,14":
        "Pia 11-5 Raj, Raj 11-9 Olu",
    "Your name,Your partner,Who did you play?,Your score,Their score / Pia,Raj,Olu & Mei,21,15 / Olu,Pia,Raj & Kim,18,21":
        "Pia+Raj 21-15 Olu+Mei, Olu+Pia 18-21 Raj+Kim",
    "Home Team,Away Team,Home Player 1,Home Player 2,Away Player 1,Away Player 2,Scores,Winner"
    ' / Owls - 2,Foxes - 2,Pia,Raj,Olu,Mei,"6-7 [5-7], 6-3, 0-1",away':
        "Pia+Raj 6-7 Olu+Mei, Pia+Raj 6-3 Olu+Mei, Pia+Raj 0-1 Olu+Mei",
    "Player,Opponent,Result / Pia,Raj,W 6-3 / Pia,Olu,L 3-6 / Pia,Raj,L 6-1": "Pia 6-3 Raj, Pia 3-6 Olu, Pia 1-6 Raj",
    "Man 1,Lady 1,Man 2,Lady 2,Score / Raj,Pia,Tom,Mei,21-15 / Olu,Kim,Raj,Mei,15-21":
        "Raj+Pia 21-15 Tom+Mei, Olu+Kim 15-21 Raj+Mei",
    "Pair A,Pair B,Set 1,TB 1,Set 2,TB 2,Super tiebreak / Pia/Raj,Olu/Mei,7-6,7-5,6-2,, / Pia/Olu,Raj/Mei,6-3,,6-7,4-7,10-6":
        "Pia+Raj 7-6 Olu+Mei, Pia+Raj 6-2 Olu+Mei, Pia+Olu 6-3 Raj+Mei, Pia+Olu 6-7 Raj+Mei, Pia+Olu 10-6 Raj+Mei",
    "Winning team,Losing team,Team 1 score,Team 2 score / Pia,Olu,21,15 / Olu,Raj,17,21 / Raj,Pia,9,21":
        "Pia 21-15 Olu, Olu 21-17 Raj, Raj 21-9 Pia",
    "P1,P2,P1 G1,P2 G1,P1 G2,P2 G2,P1 G3,P2 G3,P1 total,P2 total / Pia,Raj,11,5,11,7,0,0,22,12":
        "Pia 11-5 Raj, Pia 11-7 Raj",
    "Singles A,Singles B,Doubles A,Doubles B,Score / Pia,Raj,,,21-3 / ,,Pia & Olu,Raj & Mei,21-4 / Olu,Raj,,,21-5"
    " / ,,Pia & Mei,Raj & Olu,11-21":
        "Pia 21-3 Raj, Pia+Olu 21-4 Raj+Mei, Olu 21-5 Raj, Pia+Mei 11-21 Raj+Olu",
}  # fmt: skip
ASKED = {
    "Player 1,Player 2,Character 1,Character 2,Victor / Pia,Raj,Elf,Orc,Pia / Raj,Olu,Orc,Imp,Olu / Olu,Pia,Imp,Elf,Pia":
        "Pia 1-0 Raj, Raj 0-1 Olu, Olu 0-1 Pia",
    "Player1,Player2,Player3,Player4,Score / Pia,Raj,Olu,Mei,21-3 / Pia,Olu,,,21-4":
        "Pia+Raj 21-3 Olu+Mei, Pia 21-4 Olu",
    "Player1,Player2,Player3,Player4,Score / Pia,Raj,Olu,Mei,21-5 / Pia,Olu,,,21-4":
        "Pia+Olu 21-5 Raj+Mei, Pia 21-4 Olu",
    "Challenger,Defender,Games won,Games lost / Pia,Raj,3,1 / Olu,Pia,2,3": "Pia 1-0 Raj, Olu 0-1 Pia",
    "WO,WD,LO,LD,Score / Pia,Raj,Olu,Mei,1 / Olu,Pia,Mei,Raj,9 / Mei,Pia,Raj,Olu,4":
        "Pia+Raj 10-1 Olu+Mei, Olu+Pia 10-9 Mei+Raj, Mei+Pia 10-4 Raj+Olu",
    "Hävisi,Voitti / Pia,Raj / Olu,Pia / Raj,Olu / Pia,Olu": "Raj 1-0 Pia, Pia 1-0 Olu, Olu 1-0 Raj, Olu 1-0 Pia",
}  # fmt: skip


def read(text, **choices):
    return read_sheet(text.replace(" / ", "\n"), **choices)


@pytest.mark.parametrize("text", UNASKED, ids=range(len(UNASKED)))
def test_read_unasked(text):
    sheet = read(text)
    assert (", ".join(played(sheet)), doubts(sheet), sheet.skipped) == (UNASKED[text], "", [])


@pytest.mark.parametrize("text", ASKED, ids=range(len(ASKED)))
def test_read_after_one_question(text):
    [doubt] = read(text).doubts
    answered = [read(text, **told) for told in doubt.answers.values()]
    assert (ASKED[text], "") in [(", ".join(played(sheet)), doubts(sheet)) for sheet in answered]


def test_a_column_of_match_tie_breaks():
    sheet = read("spieler1,spieler2,satz1,satz2,tiebreak / Pia,Raj,6:2,7:5, / Olu,Pia,2:6,6:3,6:10")
    sets = Format(6, cap=7)
    assert [game.score for game in sheet.games] == [
        *(Score(a, b, sets) for a, b in ((6, 2), (7, 5), (2, 6), (6, 3))),
        Score(6, 10, sets, ending="tiebreak"),
    ]
    assert not sheet.doubts


def test_tallies_among_points_count_only_their_winners():
    sheet = read("P1,P2,Score A,Score B / Pia,Raj,21,6 / Raj,Olu,2,0 / Olu,Pia,21,9 / Pia,Olu,0,1")
    assert [(g.score.a, g.score.ending) for g in sheet.games[1::2]] == [(1, "unscored"), (0, "unscored")]
    assert "Row 3: I take 2-0 for the games won" in sheet.notes[0]


def test_games_to_a_fixed_total_have_one_format():
    scores = "3-2", "5-0", "1-4", "2-3", "4-1", "6-3"
    sheet = read("P1,P2,Score / " + " / ".join(f"Pia,Raj,{score}" for score in scores))
    assert ({game.score.format.target for game in sheet.games}, len(sheet.games), sheet.doubts) == (
        {5},
        6,
        [],
    )


def test_a_sheet_of_standings_in_an_unknown_language_gives_no_games(workbook):
    games = [
        ("Pia/Raj", "Olu/Mei", "6-0, 6-2"),
        ("Pia/Raj", "Kim/Tom", "6-1, 6-3"),
        ("Olu/Mei", "Kim/Tom", "6-2, 6-4"),
    ]
    places = [("A", n, f"Pari {chr(65 + n)}", 12 - n, 11, 11 - n, n) for n in range(1, 12)]
    table = [("LOHKO", "SIJA", "PARI", "PUNTOS", "O", "V", "H"), *places]
    sheet = read_sheet(workbook({"Table": table, "Games": [("PAREJA1", "PAREJA2", "RESULTADO"), *games]}))
    assert (len(sheet.games), sheet.doubts, sheet.notes) == (6, [], [])


@pytest.mark.parametrize(
    "text",
    [
        "first_name,last_name,joined / Pia,Roy,2025-09-14 / Raj,Das,2025-09-14 / Pia,,2025-10-15",
        "Nachname;Vorname;Verein / Roy;Pia;TV Nord / Das;Raj;TV Nord / ;Pia;SC Süd",
        "Name,Email,Membership / Pia Roy,pia.roy@example.org,Adult / Raj Das,raj@example.org,Junior / Pia,,Adult",
        "Member,Emergency contact,Paid / Pia Roy,Sam Roy,yes / Raj Das,Anu Das,no / Pia,Jo Wu,yes",
    ],
)
def test_members_lists(text):
    sheet = read(text)
    assert ([member.name for member in sheet.members], sheet.doubts) == (["Pia Roy", "Raj Das", "Pia"], [])
