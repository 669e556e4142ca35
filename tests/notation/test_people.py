import random

import pytest

from benchmarks import typists
from bot.errors import UserError
from bot.games.names import short_names
from bot.notation.grammar.people import (
    read_new_names,
    read_people,
    read_person,
    read_person_and_name,
    read_teams,
    read_two,
)
from bot.notation.readings import UnknownPlayer
from tests.notation.club import EMPTY, FULL, JAPANESE, SINGLE, Club, labels

LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"


def check_in(club, text, create=True):
    return read_people(text, club.context, create=create, words=["guest", "mixed"])


@pytest.mark.parametrize(
    ("club", "typed", "clear", "words"),
    [
        (FULL, "", "Colin Hart", set()),
        (FULL, "sorry late", "Colin Hart", set()),
        (FULL, "I'm here with Emma", "Colin Hart,Emma Stone", set()),
        (FULL, "Tom K", "Tom King", set()),
        (FULL, "Will May V Patel please", "Will Young,May Cooper,V Patel", set()),
        (FULL, "Tom K, Tom, Emma, Emma", "Tom King,Emma Stone,Tom Baker", set()),
        (FULL, "1. Tom\n2. Tom", "Tom Baker,Tom King", set()),
        (FULL, "Emma Ian Mixed", "Emma Stone,Ian Ross", {"mixed"}),
        (FULL, "Marco Rossi guest", "+Marco Rossi", {"guest"}),
        (SINGLE, "Marco Rossi guest", "+Marco Rossi", {"guest"}),
        (SINGLE, "Ann Eve Fay", "Ann,+Eve,+Fay", set()),
        (Club("Mei|Lin|Mei Lin"), "Mei Lin", "Mei Lin", set()),
        (Club("A|B|C|D"), "AB CD Eve", "A,B,C,D,+Eve", set()),
        (EMPTY, " ".join(LETTERS), ",".join(f"+{letter}" for letter in LETTERS), set()),
        (JAPANESE, "鈴木と佐藤、田中さん遅れます", "鈴木一郎,佐藤 健,田中美咲", set()),
    ],
)
def test_a_list_with_no_doubt(club, typed, clear, words):
    people = check_in(club, typed)
    assert (sorted(club.spell(people.clear).split(",")), people.doubtful, people.words) == (
        sorted(clear.split(",")),
        None,
        words,
    )


@pytest.mark.parametrize("joint", [", ", " ", "\n"])
def test_a_whole_night_checks_in_by_short_names(joint):
    club = Club("|".join(player.name for player in typists.club("full names", 100, random.Random(1))))
    people = check_in(club, joint.join(short_names(club.players).values()))
    assert people.doubtful is None and [who.player for who in people.clear] == list(range(1, 101))


@pytest.mark.parametrize(
    ("typed", "clear", "first"),
    [
        ("me, Tom, Emma", "Colin Hart,Emma Stone", "Tom King"),
        ("Emam Ian Kaet", "Ian Ross", "Emma Stone,Kate Wood"),
        ("emma, raj singh, Tom", "Emma Stone", "+Raj Singh,Tom King"),
        ("Emma Smith, Ian", "Ian Ross", "+Emma Smith"),
        ("Emma but not Ian", "Emma Stone", ""),
        ("zed", "", "+Zed"),
        ("Won", "", "+Won"),
        ("@Kim Ian", "Ian Ross", "+Kim@42"),
    ],
)
def test_a_doubtful_name_never_holds_up_the_others(typed, clear, first):
    people = check_in(FULL, typed)
    assert (FULL.spell(people.clear), FULL.asked(people.doubtful)[0]) == (clear, first)


def test_a_name_that_may_be_a_remark_leaves_the_sender():
    assert FULL.asked(check_in(FULL, "will be late").doubtful) == ["Colin Hart", "Will Young"]


def test_together_keeps_the_typed_order_and_offers_a_full_name():
    assert FULL.asked(check_in(FULL, "Ian Tom Emma").together())[1] == "Ian Ross,Tom Baker,Emma Stone"
    assert labels(check_in(SINGLE, "Raj Patel").together())[1:] == ["Raj Patel is one person"]


def test_repeats_and_strangers():
    with pytest.raises(UserError, match="E is named twice"):
        check_in(EMPTY, "E E")
    with pytest.raises(UserError, match="A is named twice"):
        check_in(EMPTY, "A B C A").together()
    with pytest.raises(UnknownPlayer):
        check_in(FULL, "Zed", create=False)
    people = check_in(FULL, "Emma Zed", create=False)
    assert (FULL.spell(people.clear), people.doubtful.question) == (
        "Emma Stone",
        "I do not know a player called Zed.",
    )
    with pytest.raises(UnknownPlayer):
        people.together()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", "Colin Hart"),
        ("tom k", "Tom King"),
        ("Emam", "Emma Stone"),
        ("emma's", "Emma Stone"),
        ('"V Patel"', "V Patel"),
    ],
)
def test_one_person(typed, meant):
    assert FULL.taken(read_person(typed, FULL.context, create=False)) == meant


def test_one_person_who_is_not_known():
    assert SINGLE.taken(read_person("Zed", SINGLE.context, create=True)) == "+Zed"
    assert SINGLE.asked(read_person("@Zed", SINGLE.context, create=True)) == ["+Zed"]
    with pytest.raises(UnknownPlayer):
        read_person("Zed", SINGLE.context, create=False)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Emma Ian", "Emma Stone,Ian Ross"),
        ("Tom K into Tom Baker", "Tom King,Tom Baker"),
        ("Emma Stone Tom B", "Emma Stone,Tom Baker"),
        ("Emma V Patel", "Emma Stone,V Patel"),
        ("Zed Young like me", "+Zed Young,Colin Hart"),
    ],
)
def test_two_people(typed, meant):
    assert FULL.taken(read_two(typed, FULL.context, create=True, between=["into", "like"])) == meant


@pytest.mark.parametrize(
    ("typed", "cause"), [("Ann like Zed", "called Zed"), ("Ann", "two players"), ("Ann Ann", "twice")]
)
def test_two_people_refused(typed, cause):
    with pytest.raises(UserError, match=cause):
        read_two(typed, SINGLE.context, create=True, between=["like"])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", "Sam"),
        ("Ann Bob Chloe", "Ann; Bob; Chloe"),
        ("Ann, Bob and Chloe", "Ann; Bob; Chloe"),
        ("me and Bob", "Sam,Bob"),
        ("Ann & Bob, Chloe & Dev", "Ann,Bob; Chloe,Dev"),
        ("Ann/Bob Chloe/Dev", "Ann,Bob; Chloe,Dev"),
        ("Ann Bob\nChloe Dev", "Ann,Bob; Chloe,Dev"),
    ],
)
def test_teams(typed, meant):
    assert SINGLE.taken(read_teams(typed, SINGLE.context, create=False)) == meant


def test_a_team_is_at_most_a_pair():
    with pytest.raises(UserError, match="or a pair"):
        read_teams("Ann & Bob & Dev", SINGLE.context, create=False)


def test_a_full_competition_enters_at_once():
    club = Club("|".join(player.name for player in typists.club("full names", 256, random.Random(1))))
    names = list(short_names(club.players).values())
    text = ", ".join(f"{a} & {b}" for a, b in zip(names[::2], names[1::2], strict=True))
    assert len(read_teams(text, club.context, create=False).options[0].value) == 128


@pytest.mark.parametrize(
    ("club", "typed", "meant", "offered"),
    [
        (SINGLE, "May Cooper, rob dean", "+May Cooper,+Rob Dean", []),
        (SINGLE, "A B C", "+A,+B,+C", []),
        (EMPTY, "Ann Bob Chloe", "+Ann,+Bob,+Chloe", ["Ann Bob Chloe is one person"]),
        (SINGLE, '"Mei Lin" Chleo and ann', "+Mei Lin,+Chleo,Ann", []),
        (SINGLE, "Raj Patel", "+Raj,+Patel", ["Raj Patel is one person"]),
        (SINGLE, "tom k", "+Tom K", ["Tom and K are two people"]),
        (FULL, "Raj Singh", "+Raj Singh", ["Raj and Singh are two people"]),
        (FULL, "Jan van Dijk", "+Jan van Dijk", []),
        (FULL, "1. Tom Smith\n2. emma stone", "+Tom Smith,Emma Stone", []),
    ],
)
def test_new_names(club, typed, meant, offered):
    readings = read_new_names(typed, club.context)
    assert (club.taken(readings), labels(readings)[1:]) == (meant, offered)


def test_a_whole_clubs_list_is_added():
    names = [player.name for player in typists.club("full names", 280, random.Random(1))]
    assert [who.name for who in read_new_names("\n".join(names), EMPTY.context).options[0].value] == names


RENAMED = Club("Ann|Bob|Tom King|Tom Baker|Cy Lee|Cy Young|Former player 1")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ann Ann Lee", "Ann,Ann Lee"),
        ("Bob to Bob Lee", "Bob,Bob Lee"),
        ("Bob Qwerty", "Bob,Qwerty"),
        ("Tom K Tommy", "Tom King,Tommy"),
        ("Cy Lee Cyrus", "Cy Lee,Cyrus"),
        ("Former player 1 Eve", "Former player 1,Eve"),
        ("Annie", "Ann,Annie"),
        ("me Minette", "Ann,Minette"),
        ('Bob "me"', "Bob,me"),
    ],
)
def test_a_person_and_a_name(typed, meant):
    assert RENAMED.taken(read_person_and_name(typed, RENAMED.context)) == meant


def test_the_sender_is_not_renamed_by_mistake():
    assert RENAMED.asked(read_person_and_name("Ann Smith", RENAMED.context)) == ["Ann,Ann Smith", "Ann,Smith"]
    assert RENAMED.asked(read_person_and_name("Zed Zeddy", RENAMED.context))
    with pytest.raises(UnknownPlayer):
        read_person_and_name("Zed to Zeddy", RENAMED.context)
