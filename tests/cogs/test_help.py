import re
from itertools import product

import pytest

from benchmarks import help as measure
from bot.client.command import Command
from bot.i18n import LANGUAGES, catalogue
from cogs.help.pages import IDEAS, SHELVES
from cogs.help.search import Index
from tests import reference
from tests.hall import THREE_GAMES


async def test_the_home_screen_does_what_a_member_needs(hall):
    await hall.report(*THREE_GAMES)
    ann = hall.member("Ann")
    await hall.say("!player link A", ann)
    first = await hall.say("!help", ann)
    home = hall.last[0]
    assert (
        "!result Ann Bob vs Chloe Dev 21-15" in first and "elo" not in first and len(first.splitlines()) < 10
    )
    assert await hall.say(hall.chat.bot.user.mention) == first
    await hall.say("!night start 1")
    await hall.restart(hours=1)
    for label, shown in [
        ("My points", "+5.0 ±"),
        ("The table", "1 A +5.0"),
        ("I'm in", "In: A"),
        ("Tonight", "Waiting: A"),
        ("Report a game", "won"),
        ("Statistics", "!evaluate"),
        ("For organisers", "!import"),
    ]:
        assert shown in await hall.press(label, ann, on=home), label
    assert "!config format 15" in await hall.pick("config", member=ann) and hall.last[0].private
    await hall.say("!club new")
    assert "!evaluate" in await hall.press("Statistics", ann, on=home)
    assert "Evencourt" in hall.env.backend.get_message(home.channel, home.id).content


@pytest.mark.parametrize(
    ("word", "found"),
    [
        ("night", "!night swap Ann Bob"),
        ("merge", "!player merge Bobby into Bob"),
        ("!Player merge", "!player merge Bobby into Bob"),
        ("points", "The average player has 0 points"),
        ("handicpa", "!handicap Ann Bob"),
        ("waiting list", "!night every"),
        ("time zone", "!config timezone"),
        ("spreadsheets", "!export"),
        ("new", "!season new"),
        ("all", "!evaluate"),
        ("banana", "nothing about “banana”"),
    ],
)
async def test_help_finds_a_word(hall, word, found):
    assert found in await hall.say(f"!help {word}") and len(hall.last) == 1


async def test_every_page_opens(hall):
    for page in SHELVES + IDEAS:
        reply = await hall.say(f"!help {page.name}")
        assert all(f"!{name}" in reply for name in page.commands.split(", "))


async def test_a_guessed_command_is_offered_and_not_run(hall):
    assert await hall.say("!reslt ann bob 21-3") == "Did you mean !result?"
    assert await hall.scores() == {}
    await hall.press("!result ann bob 21-3")
    assert await hall.say("!delete 1") == "Did you mean !undo?"
    assert "is for You" in await hall.press("!undo 1", hall.member("Bob"))
    assert await hall.scores() == {1: 3}
    assert "Only an organiser" in await hall.say("!merge Ann Bob", hall.member("Eve"))


@pytest.mark.parametrize(
    ("typed", "way"),
    [
        ("!lost", "!result me lost to Ann 17-21"),
        ("!lost 17-21", "name the winners"),
        ("!queue", "Club night"),
        ("!break", "!out"),
        ("!link", "!player link"),
        ("!merge", "!player merge"),
        ("!順位", "!rank"),
    ],
)
async def test_a_members_own_word_finds_the_way(hall, typed, way):
    await hall.say("!night start 2")
    assert way in await hall.say(typed)


async def test_other_bots_commands_are_answered_once_and_only_in_the_clubs_channel(hall):
    await hall.report(THREE_GAMES[0])
    music, bob = hall.chat.guild.create_text_channel("music"), hall.member("Bob")
    for line in "!play a song", "!leave", "!rnak":
        assert await hall.say(line, channel=music) == ""
    assert await hall.say("!play a song") == "I have no command play." and hall.buttons == ["Help"]
    assert await hall.say("!play another", bob) == await hall.say("!!!") == await hall.say("!") == ""
    assert "!out" in await hall.say("!leave") and await hall.say("!leave") == ""
    assert "!out" in await hall.say("!leave", bob)
    for _again in range(2):
        assert await hall.say("!rnak") == "Did you mean !rank?"
        assert "no command" in await hall.say(f"{hall.chat.bot.user.mention} play", channel=music)


async def test_an_example_never_repeats_the_refused_line(hall):
    await hall.say("!night start 1")
    for line in "!next", "!won 21-17", "!night swap Ann Bob", "!player Ann", "!season remove Spring":
        assert not re.search(rf"For example: {line}$", await hall.say(line)), line


async def test_a_refusal_has_its_next_step_as_a_button(hall):
    await hall.report(THREE_GAMES[0])
    await hall.say("!undo")
    for line, button, then in [
        ("!edit 1 21-3", "Restore", "Restored game 1"),
        ("!result A A 21-3", "Pick from menus", "won"),
        ("!in", "Start one", "How many courts"),
    ]:
        await hall.say(line)
        assert then in await hall.press(button, on=hall.last[0]), line
    await hall.press("2 courts")
    await hall.say("!next")
    assert "Desk" in await hall.press("Check players in")


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("report a game", "Record a game: both sides"),
        ("add a result", "Record a game: both sides"),
        ("enter score", "Record a game: both sides"),
        ("record a match", "Record a game: both sides"),
        ("tie", "A game that ended level"),
        ("we finished 14-14", "A game that ended level"),
        ("close a court", "Put a chosen game on a court"),
        ("sit this game out", "Sit out one game"),
        ("where is the desk", "Desk, on the night's board"),
        ("add a match for 3rd place", "!event set plate"),
        ("three are level in the group", "A competition's table goes by"),
        ("neither pair turned up", "Close a match"),
        ("pick the squad", "Pick a league team"),
        ("finish the evening", "End the night"),
        ("I'm here now", "Join the queue"),
        ("where am I in the ladder", "Show the table"),
        ("paid", "Show who came"),
        ("I am away for two weeks", "Take a break or go home"),
        ("change the start time", "Post a sign-up for a single date"),
        ("change the captain", "Post a sign-up for a single date"),
        ("record our league match score", "Pick a league team"),
        ("stop reminders", "Choose whether you are mentioned"),
        ("close for Christmas", "Call off"),
        ("bring a friend", "!in Zed guest"),
        ("rnak", "Show the table"),
        ("typo", "Correct a game"),
        ("excel", "Bring in games"),
        ("japanese", "Choose the bot's language"),
        ("won", "Report a game that the bot put on court"),
        ("player is injured", "Name the winner"),
        ("Where do I downlaod things?", "Get the club's games"),
        ("名前を変えたい", "Change a player's name"),
        ("ｴｸｾﾙに書き出したい", "Get the club's games"),
    ],
)
async def test_a_question_gets_its_answer_first(hall, question, answer):
    assert (await hall.say(f"!help {question}")).startswith(answer)


async def test_a_close_rival_is_one_tap_away(hall):
    assert "Or perhaps: !export" in await hall.say("!help excel")
    assert "!export all" in await hall.pick("export")


async def test_a_question_can_be_put_to_the_bot_by_name(hall):
    for question in "how do I fix a wrong score?", "点数を訂正したい":
        assert "!edit 12" in await hall.say(f"{hall.chat.bot.user.mention} {question}")


async def test_a_long_question_about_nothing_is_not_repeated_whole(hall):
    reply = await hall.say("!help " + "**zzz** " * 100)
    assert reply.startswith("I know nothing about “**zzz**") and len(reply) < 80


def test_a_new_command_is_found_by_what_it_declares():
    shuttles = Command("tubes", "Count the shuttlecocks in the cupboard", ["!tubes"], read=None)
    index = Index([*reference.commands(), shuttles])
    assert index.find("how many shuttlecocks have we got")[0] is shuttles


def test_every_command_is_found_by_its_summary_in_each_language():
    index = Index(reference.commands())
    for code, command in product(LANGUAGES, reference.commands()):
        assert command in index.find(catalogue(code).gettext(command.summary)), (code, command.name)


def test_nine_in_ten_of_the_tuning_questions_are_answered_first():
    index, questions = Index(reference.commands()), measure.sets()["tuning"]
    assert sum(measure.label(index.find(each.text)[0]) in each.right for each in questions) >= 45


def test_no_synonym_stands_for_two_commands():
    words = [word for command in reference.commands() for word in command.synonyms.split()]
    assert len(words) == len(set(words)) > 50
