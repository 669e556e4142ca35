"""Which player a typed name means, and when somebody becomes a new one."""

from dataclasses import replace

import pytest

from bot.errors import UserError
from bot.games.player import Player
from bot.notation.grammar.results import read_report, read_sides
from bot.notation.names.directory import Directory
from bot.notation.readings import UnknownPlayer
from tests.notation.club import EMPTY, FULL, FULL_NAMES, JAPANESE, SINGLE, Club, labels


def test_first_names_in_a_club_of_full_names():
    assert FULL.stores("Colin Emma vs Ian Alan 21-18") == "Colin Hart,Emma Stone / Ian Ross,Alan Reid 21-18"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("tom king", "Tom King"),
        ("king", "Tom King"),
        ("Tom K", "Tom King"),
        ("Tom K.", "Tom King"),
        ("TomK", "Tom King"),
        ("T. Baker", "Tom Baker"),
        ("Baker Tom", "Tom Baker"),
        ("tomking", "Tom King"),
        ('"Tom K"', "Tom King"),
        ("chris", "Christopher Lee"),
        ("jose garcia", "José García"),
        ("may", "May Cooper"),
        ("will", "Will Young"),
        ("V Patel", "V Patel"),
        ("@Emma Stone", "Emma Stone"),
        ("@Sam", "Colin Hart"),
        ("I", "Colin Hart"),
    ],
)
def test_a_name_that_fits_one_player(typed, meant):
    assert FULL.stores(f"{typed} vs Ian 21-3") == f"{meant} / Ian Ross 21-3"
    assert FULL.stores(f"Ian 21-3 {typed}") == f"Ian Ross / {meant} 21-3"


@pytest.mark.parametrize(
    ("club", "typed", "offered"),
    [
        (SINGLE, "Chleo", ["Chloe", "New player: Chleo"]),
        (SINGLE, "Anna", ["Ann", "New player: Anna"]),
        (SINGLE, "Mmaxi", ["Maximilian", "New player: Mmaxi"]),
        (Club("Sam|Max|山田"), "Maximilian", ["Max", "New player: Maximilian"]),
        (Club("Sam|Max|山田"), "山田太郎", ["山田", "New player: 山田太郎"]),
        (Club("Sam|大久保|山田"), "大久", ["大久保", "New player: 大久"]),
        (Club("Sam|Caroline"), "Carol", ["Caroline", "New player: Carol"]),
        (Club("Sam|Tom B|Tom K"), "Tom", ["Tom B", "Tom K", "New player: Tom"]),
        (Club("Sam Hill|Ann Allen"), "Anna", ["Ann Allen", "New player: Anna"]),
        (FULL, "Tom", ["Tom King", "Tom Baker"]),
        (FULL, "mike", ["Michael Brown", "New player: Mike"]),
        (FULL, '"Emma"', ["Emma Stone", "New player: Emma"]),
        (JAPANESE, "佐々木", ["佐々木愛", "佐々木直樹"]),
    ],
)
def test_a_name_in_doubt_gets_a_question(club, typed, offered):
    readings = club.report(f"{typed} vs me 21-3")
    assert readings.question and labels(readings) == offered


def test_a_beginning_is_taken_with_a_button_for_a_newcomer():
    readings = SINGLE.report("Max Bob 21-15")
    assert SINGLE.taken(readings) == "Maximilian / Bob 21-15" and labels(readings)[1:] == ["New player: Max"]


def test_slips_in_full_names_are_one_question():
    assert FULL.asks("Emma Stnoe vs Tom Bakre 21-17")[0] == "Emma Stone / Tom Baker 21-17"


def test_unknown_full_names():
    typed = "Raj Singh vs Lucy Wong 21-16"
    assert FULL.asks(typed)[0] == "+Raj Singh / +Lucy Wong 21-16"
    readings = EMPTY.report(typed)
    assert EMPTY.taken(readings) == "+Raj,+Singh / +Lucy,+Wong 21-16"
    assert labels(readings)[1:] == ["Raj Singh is one person"]
    assert EMPTY.spell(readings.options[1].value) == "+Raj Singh / +Lucy Wong 21-16"


@pytest.mark.parametrize(
    ("club", "typed", "meant"),
    [
        (FULL, "Emma Jones v Ian Wood 21-9", "+Emma Jones / +Ian Wood 21-9"),
        (FULL, "emma best v ian 21-9", "+Emma Best / Ian Ross 21-9"),
        (FULL, "Zed v Ian 21-9", "+Zed / Ian Ross 21-9"),
        (SINGLE, "Raj Patel vs Ann 21-15", "+Raj Patel / Ann 21-15"),
        (SINGLE, "Tom B & Ann vs Tom K & Bob 21-15", "+Tom B,Ann / +Tom K,Bob 21-15"),
        (SINGLE, "Ann Bob vs Cleo Won 21-15", "Ann,Bob / +Cleo,+Won 21-15"),
        (SINGLE, "ann bob vs chloe zed 21-15", "Ann,Bob / Chloe,+Zed 21-15"),
        (SINGLE, "@Ann @Zed 21-15", "Ann / +Zed 21-15"),
        (EMPTY, "さくらとゆうき対たけしとみか 21-15", "+さくら,+ゆうき / +たけし,+みか 21-15"),
    ],
)
def test_a_newcomer_who_is_not_the_plain_reading_gets_a_question(club, typed, meant):
    assert meant in club.asks(typed)[:2]


@pytest.mark.parametrize(
    ("club", "typed", "meant"),
    [
        (SINGLE, "Ann Zed vs Bob Yan 21-15", "Ann,+Zed / Bob,+Yan 21-15"),
        (SINGLE, "Zed, Yan 21-15 Xavi, Walt", "+Zed,+Yan / +Xavi,+Walt 21-15"),
        (SINGLE, "Ann vs zed 21-15", "Ann / +Zed 21-15"),
        (SINGLE, "zed yan 21-15", "+Zed / +Yan 21-15"),
        (FULL, '"Zed Young" vs Ian 21-15', "+Zed Young / Ian Ross 21-15"),
        (EMPTY, "Jo (L) & Anne-Marie vs 翔太 & Toby 21-15", "+Jo (L),+Anne-Marie / +翔太,+Toby 21-15"),
        (EMPTY, "_net_ **ace vs @everyone a```b 21-15", "+_net_,+**ace / +@everyone,+a```b 21-15"),
        (EMPTY, "me B vs C D 21-15", "+Sam@7,+B / +C,+D 21-15"),
        (Club("Wilhelmina|B|C|D"), "Wilhelmina C vs B D 21-5", "Wilhelmina,C / B,D 21-5"),
    ],
)
def test_plain_new_names_are_not_doubted(club, typed, meant):
    assert club.stores(typed) == meant


def test_names_and_score_are_one_question_and_new_names_get_a_capital():
    assert SINGLE.asks("mei priya vs tom james 15-11")[0] == "+Mei,Priya / +Tom,James 15-11(to 15)"


def test_two_unknown_letters_get_a_question():
    assert labels(EMPTY.report("ab cd 21-15")) == ["Ab vs Cd", "A & B vs C & D"]
    assert Club("A|B|C|D").stores("ac bd 21-15") == "A,C / B,D 21-15"


def test_those_here_tonight_come_first_and_the_retired_last():
    tonight = Club(FULL_NAMES, tonight=["Tom Baker", "Ian Ross"])
    assert tonight.stores("Tom Ian 21-3") == "Tom Baker / Ian Ross 21-3"
    assert len(tonight.asks("Tom Ian 21-3 yesterday")) == 2
    assert Club(FULL_NAMES, retired=["Tom King"]).stores("Tom Ian 21-3") == "Tom Baker / Ian Ross 21-3"
    assert len(Club("Ian|Tom|Tom King", retired=["Tom"]).asks("Tom Ian 21-3")) == 2


def test_activity_only_orders_the_options():
    club = Club(FULL_NAMES, activity=lambda player: player)
    assert labels(club.report("Tom Ian 21-3")) == ["Tom Baker", "Tom King"]


def test_a_name_means_one_player_throughout_a_report():
    assert FULL.asks("Tom Ian 21-15\nTom Kate 21-3") == [
        f"{tom} / Ian Ross 21-15; {tom} / Kate Wood 21-3" for tom in ("Tom King", "Tom Baker")
    ]
    assert FULL.stores("Tom vs Tom B 21-3") == "Tom King / Tom Baker 21-3"
    assert set(FULL.stores("Tom Tom vs Ian Alan 21-3").split(" / ")[0].split(",")) == {
        "Tom King",
        "Tom Baker",
    }


def test_a_game_on_court_settles_who_played():
    club = Club(FULL_NAMES, on_court=["Colin Hart,Emma Stone / Ian Ross,Tom Baker", "Tom King / Kate Wood"])
    assert club.stores("tom kate 21-3") == "Tom King / Kate Wood 21-3"
    assert club.stores("we beat ian and tom 21-3") == "Colin Hart,Emma Stone / Ian Ross,Tom Baker 21-3"
    assert club.asks("we beat kate and priya 21-3")[0] == "Colin Hart,Emma Stone / Kate Wood,Priya Shah 21-3"


def test_a_keyword_that_is_also_a_name():
    club = Club("Kevin Ross|Beat|Max Timed|Claire|Claire V|Leo|Raj Patel|V Patel")
    assert len(club.asks("kevin beat timed 21-15")) > 1
    assert len(club.asks("claire v leo 21-15")) == 2
    assert club.stores("Claire V vs Leo 21-15") == "Claire V / Leo 21-15"
    assert club.stores("Leo V Patel 21-15") == "Leo / V Patel 21-15"
    assert club.stores("Beat beat Leo 21-15") == "Beat / Leo 21-15"


@pytest.mark.parametrize(
    ("names", "typed", "meant"),
    [
        ("Jane|Jo V|Tina|Zoe", "Jane + oJ V def Tina + Zoe 21-18", None),
        ("Ryan|Mark|Beat|Satish", "ryan, mark 21-19 beat, sat", "Ryan,Mark / Beat,Satish 21-19"),
        (
            "Helen|Ian|Will|Mark Long|Mark Ray",
            "helen/ian 21-16 will/mark l utter scenes",
            "Helen,Ian / Will,Mark Long 21-16",
        ),
        ("April|Andy To|Beat|Ian", "april to def ian 21-15", None),
        ("Elena|Ian|V Patel|Ella Patel|Joe", "elena ian v patel joe 21-6", None),
        ("Ben Patel|Ben Martin|Martin Chen|Ian|Joe", "Ben Martin Chen vs Ian Joe 21-3", None),
        ("Kim Moore|Kim Ali|Ian", "Ian 14-21 im A", None),
        ("Colin Martin|Martin Ali|Amir Scott|Joe Young", "colin martin a - scott young 21-3", None),
    ],
)
def test_a_player_is_never_dropped_unasked_as_a_keyword_or_a_remark(names, typed, meant):
    club = Club(names)
    readings = club.report(typed)
    assert readings.question or club.taken(readings) == meant


def test_a_strained_reading_is_asked_about():
    club = Club("James Scott|James Lee|Scott Ray|Ann Hill|Bob Hall")
    assert club.stores("James Scott vs Ann 21-3") == "James Scott / Ann Hill 21-3"
    assert "James Lee,Scott Ray / Ann Hill,Bob Hall 21-3" in club.asks("James Scott vs Ann Bob 21-3")
    assert Club("Ann|Bob|Won").asks("Ann Won Bob 21-3") == ["Ann / Bob 21-3"]
    assert SINGLE.asks("Ann, Bob Chloe Dev 21-3") == ["Ann,Bob / Chloe,Dev 21-3"]


def test_a_joining_word_shows_that_a_keyword_is_a_name():
    club = Club("Tuesday Hall|Lucky Singh|Beat Keller|Jo Ray|Zoe Moore")
    assert (
        club.stores("tuesday + lucky beat jo + zoe 21-3")
        == "Tuesday Hall,Lucky Singh / Jo Ray,Zoe Moore 21-3"
    )


def test_any_unlinked_player_can_be_picked_likeliest_first():
    names = [f"Player{n}" for n in range(399)]
    club = Club("|".join([*names, "Sam Hill"]), linked=False, activity=lambda player: player)
    readings = club.report("me vs Player0 21-3")
    assert readings.question == "Which player are you?"
    assert labels(readings) == ["Sam Hill", "New player: Sam", *names[:0:-1]]
    assert club.spell(readings.options[0].value) == "Sam Hill@7 / Player0 21-3"


def test_two_accounts_are_never_one_player():
    club = Club("Ann|Bob|Cy", linked=False)
    for option in club.report("me Cy 21-3\n@Kim Cy 21-4").options:
        first, second = (result.a[0] for result in option.value)
        assert (first.member, second.member) == (7, 42) and (first.player, first.name) != (
            second.player,
            second.name,
        )


def test_aliases_and_former_players():
    players = [
        Player(1, "Bob", ("Robert", "me"), member=9),
        Player(2, "Former player 2", status="forgotten"),
        Player(3, "Sam", member=7),
    ]
    context = replace(EMPTY.context, directory=Directory(players))
    [result] = read_report("robert Former player 2 21-3", context).options[0].value
    assert (result.a[0].player, result.b[0].player) == (1, 2)
    assert read_report("me Bob 21-3", context).options[0].value[0].a[0].player == 3
    with pytest.raises(UserError, match="Bob is named twice"):
        read_report("Robert <@9> 21-3", context)
    with pytest.raises(UnknownPlayer):
        read_sides("Former vs Bob", context, create=False)


def test_a_query_creates_nobody():
    def sides(text):
        return read_sides(text, SINGLE.context, create=False)

    assert SINGLE.taken(sides("Chleo & Ann vs Dev & Bob to 15")) == "Chloe,Ann / Dev,Bob to 15"
    assert SINGLE.asked(sides("Anna vs Dev")) == ["Ann / Dev"]
    for typed in "Zed vs Dev", "Ann zed vs Bob yan":
        with pytest.raises(UnknownPlayer, match=r"(?i)called zed"):
            sides(typed)
    assert EMPTY.taken(read_sides("AB CD", EMPTY.context, create=True)) == "+A,+B / +C,+D"
