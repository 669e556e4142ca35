"""Commands, buttons and races, on one running bot."""

import asyncio

import pytest

from tests.process.stage import answers, evencourt, hold, query, scores

pytestmark = pytest.mark.asyncio(loop_scope="session")

SHEET = b"date,a1,a2,b1,b2,score_a,score_b\n2026-01-05,A,B,C,D,21,11\n2026-01-05,A,C,B,D,21,12\n"


async def test_typed_mention_and_slash_commands_share_one_club(wire, alice):
    [typed] = await wire.say(alice, "!result AB CD 21-15")
    await wire.say(alice, f"<@{wire.me['id']}> result AC BD 21-5")
    await wire.slash(alice, "result", {"game": "AD BC 19-21"})
    [table] = await wire.slash(alice, "rank")
    assert "A & B beat C & D 21-15" in typed.content and typed.body["allowed_mentions"] == {"parse": []}
    assert "1 A +5.0" in " ".join(table.content.split()) and not table.ephemeral
    [offered] = await wire.slash(alice, "result", {"game": "A "}, focus="game")
    assert "A B" in [choice["value"] for choice in offered.body["choices"]]
    [mistake] = await wire.slash(alice, "result", {"game": "AB AC 21-15"})
    assert mistake.ephemeral and not wire.rejected


async def test_an_edit_corrects_its_game_and_closes_its_question(wire, alice):
    await wire.say(alice, "!result AB CD 21-15")
    [reply] = await wire.edit(wire.last_sent, "!result AB CD 21-16")
    assert "Game 1 corrected" in reply.content
    [question] = await wire.say(alice, "!result AC BD 12-12")
    await wire.edit(wire.last_sent, "!result AC BD 21-12")
    [late] = await wire.click(alice, question, question.components[0]["label"])
    assert "closed" in late.content and scores(wire) == [16, 12]


async def test_a_redelivered_event_gets_no_second_reply(wire, alice):
    await wire.say(alice, "!result AB CD 21-15")
    message = wire.last_sent
    await wire.slash(alice, "result", {"game": "AC BD 21-5"})
    interaction = wire.last_sent
    for id in message, interaction:
        await wire.redeliver(id)
    await wire.say(alice, "!rank")
    assert len(answers(wire, message) + answers(wire, interaction)) == 2 and scores(wire) == [15, 5]


async def test_two_phones_reporting_one_court_together_give_one_game(wire, alice, bob):
    for line in "!night start 1", "!in A B C D", "!next":
        *_moved, board = await wire.say(wire.guild.owner, line, expect=lambda reply: reply.cause)
    boxes = []
    for member in alice, bob:
        [sides] = await wire.click(member, board, "Result 1")
        [pad] = await wire.click(member, sides, sides.components[0]["label"])
        boxes.append((member, *await wire.click(member, pad, "Type it")))
    answered = lambda reply: reply.cause and reply.content  # noqa: E731
    replies = await asyncio.gather(
        *(wire.submit(member, box, "21-12", expect=answered) for member, box in boxes)
    )
    said = sorted((reply.ephemeral, "already" in reply.content) for *_others, reply in replies)
    assert said == [(True, False), (True, True)] and scores(wire) == [12]


async def test_two_who_press_for_the_last_place_get_one_place_and_one_wait(wire, alice, bob):
    await wire.say(wire.guild.owner, "!night on tomorrow 19:00 courts 1 max 2")
    channel = wire.guild.channels["general"]
    post = await wire.until(
        lambda: next((r for r in wire.replies if r.channel_id == channel and "2 places" in r.content), None)
    )
    await wire.click(wire.guild.owner, post, "Coming")
    replies = await asyncio.gather(*(wire.click(member, post, "Coming") for member in (alice, bob)))
    assert sorted("waiting list" in reply.content for [reply] in replies) == [False, True]


async def test_reports_at_the_same_moment_each_get_their_own_number(wire):
    members = list(wire.guild.members.values()) * 4
    replies = await asyncio.gather(*(wire.say(m, f"!result AB CD 21-{i}") for i, m in enumerate(members)))
    stored = scores(wire)
    assert sorted(stored) == list(range(16))
    assert all(f"Game {stored.index(i) + 1} " in reply.content for i, [reply] in enumerate(replies))


async def test_both_sides_reporting_at_once_gives_one_game_and_a_question(wire, alice, bob):
    replies = await asyncio.gather(
        wire.say(alice, "!result AB CD 21-15"), wire.say(bob, "!result CD AB 15-21")
    )
    assert sum("second game?" in reply.content for [reply] in replies) == 1 and scores(wire) == [15]


async def test_two_presses_of_undo_undo_once(wire, alice):
    [report] = await wire.say(alice, "!result AB CD 21-15")
    await asyncio.gather(*(wire.click(member, report, "Undo") for member in (alice, wire.guild.owner)))
    assert scores(wire) == [] and "Undid" in wire.messages[report.message_id]["content"]


@pytest.mark.parametrize(("presses", "stored"), [((0, 0), [12]), ((0, -1), [12]), ((-1, 0), [])])
async def test_only_the_first_answer_to_a_question_counts(wire, alice, presses, stored):
    [question] = await wire.say(alice, "!result AB CD 12-12")
    labels = [question.components[i]["label"] for i in presses]
    [first], [second] = await asyncio.gather(*(wire.click(alice, question, label) for label in labels))
    assert (first.kind, second.ephemeral, scores(wire)) == ("edit", True, stored)


async def test_slow_sums_defer_and_hold_up_nobody_else(wire, alice, bob):
    await wire.say(alice, "!result Slow Bea 21-15")
    hold(wire).touch()
    await wire.slash(alice, "weekly", expect=0)
    slow = wire.last_sent
    for _repeat in range(12):
        [refusal] = await wire.say(alice, "!weekly")
        assert "still working" in refusal.content
    [quick] = await wire.say(bob, "!rank")
    [elsewhere] = await wire.say(wire.other.owner, "!result AB CD 21-15")
    assert "Slow" in quick.content and "Game 1" in elsewhere.content
    await wire.until(lambda: wire.rest.interactions[slow].loading, "deferral")
    hold(wire).unlink()
    [news] = await wire.until(lambda: answers(wire, slow))
    assert list(news.files) == ["week.png"] and not news.ephemeral and not wire.rejected


async def test_an_error_after_a_deferral_is_private(wire, alice):
    hold(wire).touch()
    await wire.say(alice, "!result Slow Bea 21-15", expect=0)
    await wire.until(lambda: scores(wire) == [15])  # or the next command may overtake it
    await wire.slash(alice, "result", {"game": "Slow Slow 21-15"}, expect=0)
    interaction = wire.rest.interactions[wire.last_sent]
    await wire.until(lambda: interaction.loading, "deferral")
    hold(wire).unlink()
    [error] = await wire.until(lambda: answers(wire, wire.last_sent))
    assert error.ephemeral and interaction.original["id"] not in wire.messages


async def test_a_failing_solver_loses_no_game_and_stops_no_other_club(wire, alice):
    [report] = await wire.say(alice, "!result Boom Bea 21-15")
    [table] = await wire.slash(alice, "rank")
    assert "It is stored" in report.content and scores(wire) == [15]
    assert "Sorry" in table.content and table.ephemeral
    [saved] = await wire.say(wire.guild.owner, "!season new Spring")
    assert "That was saved" in saved.content
    [elsewhere] = await wire.say(wire.other.owner, "!result AB CD 21-15")
    assert "+1.5" in elsewhere.content


async def test_the_command_line_works_beside_the_bot_which_notices(wire, alice, tmp_path):
    await wire.say(alice, "!result AB CD 21-15")
    (tmp_path / "games.csv").write_bytes(SHEET)
    await evencourt(wire, "import", tmp_path / "games.csv", "--server", wire.guild.id)
    [table] = await wire.say(alice, "!rank")
    [report] = await wire.say(alice, "!result AB CD 21-3")
    assert "3 games" in table.content and "Game 4" in report.content
    export = await evencourt(wire, "export", "--server", wire.guild.id)
    assert [line.split(",")[6] for line in export.splitlines()[1:]] == ["11", "12", "15", "3"]
    await evencourt(wire, "backup", tmp_path / "copy.db")
    games = "SELECT * FROM games"
    assert query(tmp_path / "copy.db", games) == query(wire.env["EVENCOURT_DB"], games)
