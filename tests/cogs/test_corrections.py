import asyncio
import tempfile
from pathlib import Path

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.hall import THREE_GAMES, Hall

FIVE = "AB CD 21-15", "AE BC 21-8", "AC BD 21-5", "DE AB 21-12", "AD BC 19-21"


async def test_undoing_games_equals_never_having_had_them(hall):
    await hall.report(*FIVE)
    assert "Undid games 2, 4" in await hall.say("!undo 2, 4")
    assert await hall.points() == {"A": 5, "C": 3, "B": -2, "D": -6}
    assert "Game 6" in await hall.report("A B 21-3")
    assert "Undid game 6" in await hall.say("!undo")
    assert "Restored games 2, 4" in await hall.say("!undo")
    assert "Undid game 5" in await hall.say("!undo")
    assert "Restored game 5" in await hall.press("Restore")
    assert "undone already" in await hall.say("!undo 6")


async def test_undo_takes_back_a_whole_report_of_the_senders(hall):
    bob = hall.member("Bob")
    await hall.say("!result AB CD 21-15 18-21", bob)
    await hall.report("AB CD 21-3")
    assert "Undid games 1-2" in await hall.say("!undo", bob)
    assert "nothing to undo" in await hall.say("!undo", bob)


async def test_edit_keeps_the_day_and_the_history(hall):
    await hall.report("AB CD 21-12 yesterday", *THREE_GAMES[1:])
    assert "Game 1 corrected · 7 Jan 2027" in await hall.say("!edit 1 21-15")
    assert await hall.points() == {"A": 5, "C": 3, "B": -2, "D": -6}
    history = await hall.say("!games 1")
    assert "edited by You\nBefore: A & B beat C & D 21-12" in history


async def test_a_partial_edit_keeps_the_rest_and_never_turns_the_winner_unasked(hall):
    await hall.report("Ann Chloe 15-21")
    assert "Which side won" in await hall.say("!edit 1 17-21")
    assert "Chloe beat Ann 21-17" in await hall.press("Chloe")
    assert "Chloe beat Ann 21-17\nGame 1 corrected · 7 Jan" in await hall.say("!edit 1 yesterday")


async def test_editing_the_message_corrects_its_games(hall):
    await hall.report("AB CD 21-15 21-3")
    message = hall.last_sent
    await hall.report("AC BD 21-5")
    for text, scores in ("AB CD 21-16", ["16", "5"]), ("AB CD 21-17 21-4 21-6", ["17", "4", "5", "6"]):
        await hall.wait(seconds=1)
        await hall.chat.you.edit(message, f"!result {text}")
        assert "Game 1 corrected" in hall.news()
        assert [row.split(",")[6] for row in await hall.export()] == scores


async def test_editing_one_line_leaves_the_rest_as_it_stands(hall):
    await hall.report("Ann Bob 21-15\nChloe Dev 21-18")
    message = hall.last_sent
    for line in "!edit 1 21-5", "!player rename Chloe Zoe", "!config format 15":
        await hall.say(line)
    for score in 19, 18:
        await hall.wait(seconds=1)
        await hall.chat.you.edit(message, f"!result Ann Bob 21-15\nChloe Dev 21-{score}")
        assert "Game 2 corrected" in hall.news()
        assert [row[11:].split(",yes")[0] for row in await hall.export()] == [
            "Ann,,Bob,,21,5,21",
            f"Zoe,,Dev,,21,{score},21",
        ]
    await hall.say("!club new")
    await hall.wait(seconds=1)
    await hall.chat.you.edit(message, "!result Ann Bob 21-3")
    assert "used before" in hall.news() and await hall.export() == []


async def test_only_a_loser_who_was_linked_before_the_report_can_confirm(hall):
    ann, bob, chloe, dev = map(hall.member, ("Ann", "Bob", "Chloe", "Dev"))
    await hall.say("!player add Bob, Chloe, Dev")
    await hall.say("!config confirm on")
    for member in bob, dev:
        assert "is linked" in await hall.say(f"!player link {member.name}", member)
    await hall.say("!result Ann Bob vs Chloe Dev 21-1", ann)
    await hall.say("!player link Chloe", chloe)
    for member in bob, chloe:
        assert "Only an organiser, or an opponent" in await hall.say("!confirm 1", member)
    assert "Ann +5.0" in await hall.say("!confirm 1", dev)


async def test_mending_a_refused_message_records_it(hall):
    await hall.say("!result AB CD 210-15")
    await hall.wait(seconds=1)
    await hall.chat.you.edit(hall.last_sent, "!result AB CD 21-15")
    assert "Game 1 ·" in hall.news()


async def test_who_may_correct(hall):
    role = hall.chat.guild.create_role("Captains")
    ann, bob, eve, captain = *map(hall.member, ("Ann", "Bob", "Eve")), hall.member("Cap", roles=[role])
    await hall.say("!result Ann Zed 21-15", bob)
    for member in eve, ann, captain:
        assert "Only its reporter" in await hall.press("Undo", member) and hall.last[0].private
    await hall.say(f"!player link Ann {ann.mention}")
    await hall.say(f"!config organisers {role.mention}")
    for score, member in enumerate((bob, ann, captain)):
        assert "corrected" in await hall.say(f"!edit 1 21-{score}", member)
    assert "Manage Server" in await hall.say("!config minimum 1", captain)


async def test_a_club_can_require_confirmation(hall):
    ann, bob, cy = map(hall.member, ("Ann", "Bob", "Cyd"))
    await hall.say("!config confirm on")
    assert "once an opponent confirms" in await hall.say(
        f"!result me {bob.mention} vs {cy.mention} Dev 21-15", ann
    )
    assert await hall.points() == {} and "Waiting for" in await hall.say("!games")
    for member in ann, bob:
        assert "or an opponent" in await hall.press("Confirm", member)
    await hall.press("Confirm", cy)
    assert (await hall.points())["Ann"] == 1.5
    await hall.say("!edit 1 Cyd Dev vs Ann Bob 21-0", cy)
    assert "or an opponent" in await hall.say("!confirm 1", cy)


async def test_results_typed_while_the_bot_was_down_are_recorded_once(hall):
    await hall.report("AB CD 21-15")
    await hall.say("!result AB AB 21-15")
    await hall.chat.stop()
    for line in "!result AC BD 21-5", "!rank", "!result AD BC 12-12":
        await hall.chat.you.send(hall.chat.channel, line)
    await hall.chat.start(hall.env.now().replace(day=10))
    caught_up = hall.news()
    assert "Game 2 · 8 Jan 2027" in caught_up and "What was it?" in caught_up and len(hall.last) == 2
    assert await hall.restart(minutes=1) == ""
    await hall.press("A timed game")
    assert [row[:10] for row in await hall.export()] == ["2027-01-08"] * 3


async def test_games_by_player_and_day(hall):
    await hall.report("AB CD 21-15 yesterday", *(f"A E 21-{n}" for n in range(11)))
    assert "1 A & B beat" in await hall.say("!games B") and "beat E" not in await hall.say("!games yesterday")
    assert "11 games · Page 1 of 2" in await hall.say("!games A today")
    assert "2 A beat E 21-0" in await hall.press("Next")


NAMES = "Ann", "Bob", "Chloe", "Dev", "Eve", "Fay"
games = st.tuples(st.permutations(NAMES), st.sampled_from([1, 2]), st.integers(0, 19), st.integers(1, 8))
steps = st.tuples(
    st.sampled_from(["report"] * 4 + ["edit", "undo", "restore", "merge", "import", "restart"]),
    games,
    st.integers(0, 30),
)


@settings(max_examples=8, phases=[Phase.generate])
@given(st.lists(steps, min_size=12, max_size=30))
def test_any_history_equals_a_club_rebuilt_from_scratch(history):
    with tempfile.TemporaryDirectory() as folder:
        kept, figures = asyncio.run(live_through(Path(folder, "lived.db"), history))
        assert asyncio.run(rebuilt(Path(folder, "fresh.db"), kept)) == figures


def typed(game):
    a, b, low, day = game
    return f"{' '.join(a)} vs {' '.join(b)} 21-{low} 2027-01-0{day}"


async def figures_of(hall):
    rated = await (await hall.chat.bot.clubs.at(hall.chat.guild.id)).rated()
    points = {
        p.name: round(rated.points(p.id), 6)
        for p in rated.record.roster.by_id.values()
        if rated.record.played[p.id]
    }
    return points, await hall.say("!rank all"), await hall.export()


async def live_through(path, history):
    """Keeps its own list of the games, by the rules in the manual."""
    log, undone, same = [], set(), {name: name for name in NAMES}

    def merged(game):
        return [same[p] for p in game[0]], [same[p] for p in game[1]], *game[2:]

    def standing():
        return [merged(game) for i, game in enumerate(log) if i not in undone]

    def valid(game):
        return len({*game[0], *game[1]}) == 2 * len(game[0])

    async with Hall.open(path) as hall:
        await hall.say(f"!player add {' '.join(NAMES)}")
        for action, (order, size, low, day), pick in history:
            game, i = (order[:size], order[size : 2 * size], low, day), pick % max(len(log), 1)
            one, other = same[order[0]], same[order[1]]
            if action == "report":
                await hall.say(f"!result {typed(game)}")
                log += [game] * valid(merged(game))
            elif action == "import" and valid(merged(game)):
                cells = [f"2027-01-0{day}", *[*game[0], ""][:2], *[*game[1], ""][:2], "21", str(low)]
                await hall.say(
                    "!import",
                    files=[("a.csv", f"date,a1,a2,b1,b2,score_a,score_b\n{','.join(cells)}".encode())],
                )
                a, b, *rest = merged(game)
                if not any(({*g[0]}, {*g[1]}, *g[2:]) == ({*a}, {*b}, *rest) for g in standing()):
                    await hall.press("Import")
                    log.append(game)
            elif action == "edit" and log:
                await hall.say(f"!edit {i + 1} {typed(game)}")
                log[i] = game if i not in undone and valid(merged(game)) else log[i]
            elif action == "undo" and log:
                await hall.say(f"!undo {i + 1}")
                undone.add(i)
            elif action == "restore" and log:
                await hall.say(f"!restore {i + 1}")
                undone -= {i} if valid(merged(log[i])) else set()
            elif action == "merge":
                await hall.say(f"!player merge {one} {other}")
                if not any({one, other} <= {*g[0], *g[1]} for g in standing()):
                    same = {name: other if to == one else to for name, to in same.items()}
            elif action == "restart":
                await hall.restart(minutes=1)
        return sorted(standing(), key=lambda game: game[3]), await figures_of(hall)


async def rebuilt(path, kept):
    async with Hall.open(path) as hall:
        for game in kept:
            await hall.report(typed(game))
        return await figures_of(hall)
