"""A whole evening from one tablet, and what it leaves in the channel."""

from bot.ratings.simulation import first_names
from tests.nights import begin, courts, four, named, tap_result, waiting


async def task(hall, label, *picks):
    await hall.press("Desk")
    await hall.press("Games")
    await hall.press(label)
    for pick in picks:
        said = await hall.pick(pick, on=hall.last[0])
    return said


async def test_a_tapped_evening_leaves_at_most_five_messages_and_only_call_ups_notify(hall):
    names = first_names(16)
    members = [hall.member(name) for name in names[:3]]
    await hall.say("!player add " + ", ".join(names[3:]))
    await hall.say("!night")
    before, sent = len(hall.chat.channel.history()), len(hall.env.http_requests)
    await hall.press("Start one")
    await hall.press("1 court")
    for member in members:
        await hall.press("I'm in", member)
        if "Cancel" in hall.buttons:
            await hall.press("New player", member)
    await hall.press("Desk")
    await hall.pick(*names[3:], menu="Check in")
    await hall.press("Set-up")
    await hall.pick("Court 3", "Court 4", menu="Use just")
    assert "games among equals" in await hall.pick("Turn on games among equals")
    board = await hall.press("Next games")
    assert list(courts(board)) == [3, 4]

    on_court, behind = courts(board)[3][0][0], waiting(board)[0]
    board = await task(hall, "Swap two", on_court, behind)
    assert courts(board)[3][0][0] == behind
    following = named(board)
    board = await task(hall, "Redraw", "Court 4")
    assert courts(board)[4] == following
    first = waiting(board)[0]
    board = await task(hall, "Replace someone", following[0][0])
    assert first in four(courts(board)[4])
    rester = named(board)[0][0]
    assert rester not in four(named(await task(hall, "Sit one out", rester)))
    board = await task(hall, "Keep together", *names[:2])
    assert f"{names[0]} with {names[1]}" in board

    for game in range(6):
        winner = courts(board)[3 + game % 2][0][0]
        board = await tap_result(hall, 3 + game % 2, winner, game, members[game % 3])
        assert any(post.text.startswith("**Club night") and f"21-{game}" in post.text for post in hall.last)
    await hall.restart(seconds=5)
    assert "Only its reporter" in await hall.press("Undo 6", hall.member("A stranger"))
    await hall.press("Undo 6", members[2])
    await tap_result(hall, 4, winner, 19)
    await hall.press("Desk")
    await hall.press("Set-up")
    assert "Then closed" in await hall.pick("Court 3", menu="Close a court")
    board = await hall.press("End the night")
    await hall.press("Result 3")
    await hall.press("No result")
    summary = await tap_result(hall, 4, courts(board)[4][0][0], 18)
    assert "7 games" in summary and all(
        f"21-{score}\n" in summary + "\n" for score in (0, 1, 2, 3, 4, 19, 18)
    )

    assert len(hall.chat.channel.history()) - before == 1
    bodies = [
        r.json.get("data", r.json) for r in hall.env.http_requests[sent:] if r.method == "POST" and r.json
    ]
    public = [body for body in bodies if "flags" in body and not body["flags"] & 64]
    loud = [body for body in public if not body["flags"] & 4096]
    assert loud and all(": court " in body["content"] for body in loud)
    assert "Court 3 free\nCourt 4 free" in await hall.press("Start another night")


async def test_a_tapped_result_is_confirmed_from_the_board(hall):
    ann, bob = hall.member("Ann"), hall.member("Bob")
    for line in "config confirm on", "night start 1 rounds":
        await hall.say(f"!{line}")
    for member in ann, bob:
        await hall.press("I'm in", member)
    await hall.say("!court 1 Ann vs Bob")
    before = len(hall.chat.channel.history())
    assert "to be confirmed" in await tap_result(hall, 1, "Ann", 9, ann)
    await hall.press("Confirm a result", bob)
    await hall.press("Confirm 1", bob)
    assert (
        await hall.scores() == {1: 9} and len(hall.chat.channel.history()) == before - 1
    )  # the call-up has gone


async def test_the_desk_is_one_tap_away_while_the_night_ends_and_only_its_host_ends_it(hall):
    await begin(hall)
    bob = hall.member("Bob")
    await hall.press("Desk", bob)
    await hall.press("Games", bob)
    await hall.press("Replace someone", bob)
    assert "Only an organiser" in await hall.pick("A", member=bob, on=hall.last[0])
    await hall.press("Desk", bob)
    await hall.press("Set-up", bob)
    assert "Only an organiser" in await hall.press("End the night", bob)
    await hall.say("!night end")
    assert "Desk" in hall.buttons
    await hall.press("Desk")
    await hall.press("Set-up")
    assert "The club night is over" in await hall.press("End now", on=hall.last[0])


async def test_the_fullest_board_with_buttons_beside_its_courts_fits(hall):
    await hall.say("!config confirm on")
    playing = await begin(hall, "8 rounds", ", ".join(first_names(40)))
    for court in 1, 2:
        await tap_result(hall, court, playing[court][0][0], 5)
    await hall.say("!night set 9")
    await hall.say("!court 9 closed")
    await hall.say("!next")
    assert "Undo 2" in hall.buttons and "Confirm a result" in hall.buttons
