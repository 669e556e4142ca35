"""A correction after the wrong side has played on leaves every entry in one bracket."""

import pytest

from bot.replies.canvas import Canvas
from tests.competitions import begin, latest, report, to_play

SIX, EIGHT = "Ann Bob Cat Dev Eve Fay", "Ann Bob Cat Dev Eve Fay Gus Hal"
GROUPS = "Dev Eve", "Ann Dev", "Ann Eve", "Bob Cat", "Bob Fay", "Cat Fay"


async def played(hall, rules, players, *games):
    await begin(hall, rules, players)
    await report(hall, *(f"{game} 21-10" for game in games))


async def pairs(hall):
    return {" ".join(sorted(match.split(" vs "))) for match in await to_play(hall)}


@pytest.mark.parametrize(
    ("ruling", "left"),
    [("Let it stand", {"Ann Cat", "Eve Fay"}), ("Play it again", {"Ann Cat", "Bob Eve", "Dev Fay"})],
)
async def test_the_plate_and_the_groups_post_wait_for_the_ruling(hall, ruling, left):
    await played(hall, "groups of 3 singles plate 3 courts", SIX, *GROUPS, "Dev Bob")
    assert "groups of Cup are over" not in await hall.say("!edit 1 Eve Dev 21-10")
    assert await pairs(hall) == {"Ann Cat"} and len((await latest(hall)).state.playing) == 1
    await hall.say("!event")
    assert ("Group A: Ann, Eve" in await hall.press(ruling)) == (ruling == "Play it again")
    assert await pairs(hall) == left
    competition = await latest(hall)
    assert competition.through(competition.tables[0]) == [1, 4 if ruling == "Let it stand" else 5]


@pytest.mark.parametrize(
    ("rules", "players", "games", "edit", "waiting", "left"),
    [
        ("groups of 3 plate", SIX, (*GROUPS, "Eve Fay"), "1 Eve Dev", {"Ann Cat"}, {"Ann Cat", "Bob Dev"}),
        (
            "knockout plate", EIGHT, ("Ann Hal", "Dev Eve", "Cat Fay", "Bob Gus", "Ann Dev"), "1 Hal Ann",
            {"Bob Cat", "Eve Fay"}, {"Bob Cat", "Eve Fay", "Gus Hal"},
        ),
        (
            "knockout plate", EIGHT, ("Ann Hal", "Dev Eve", "Cat Fay", "Bob Gus", "Hal Gus"), "1 Hal Ann",
            {"Bob Cat", "Eve Fay"}, {"Bob Cat", "Eve Fay", "Ann Dev"},
        ),
        ("knockout third place", "Ann Bob Cat Dev", ("Ann Dev", "Bob Cat", "Ann Bob"), "1 Dev Ann", set(), {"Cat Dev"}),
        ("knockout third place", "Ann Bob Cat Dev", ("Ann Dev", "Bob Cat", "Dev Cat"), "1 Dev Ann", set(), {"Ann Bob"}),
    ],
)  # fmt: skip
async def test_the_two_change_places_when_a_match_stands(hall, rules, players, games, edit, waiting, left):
    await played(hall, f"{rules} singles", players, *games)
    await hall.say(f"!edit {edit} 21-10")
    assert await pairs(hall) == waiting
    await hall.press("Let it stand")
    assert await pairs(hall) == left


@pytest.mark.parametrize(
    ("ruling", "said", "undone"),
    [
        ("Let it stand", "Final · Ann beat Bob", "letting the result stand"),
        ("Play it again", "To be played again:\nFinal · Dev vs Bob", "the ruling to play it again"),
    ],
)
async def test_a_ruling_names_its_match_and_its_undo_names_it(hall, ruling, said, undone):
    await played(hall, "knockout singles", "Ann Bob Cat Dev", "Ann Dev", "Bob Cat", "Ann Bob")
    await hall.say("!edit 1 Dev Ann 21-10")
    assert said in await hall.press(ruling)
    assert f"Undid {undone}." in await hall.say("!undo")


async def test_each_decision_is_refused_and_undone_in_its_own_words(hall, monkeypatch):
    await begin(hall, "knockout singles handicap")
    refusal = await hall.say("!event close Ann vs Bob")
    assert "No match of Cup is now drawn between these: Ann, Bob." in refusal and "award" not in refusal
    for line, what in (
        ("handicap Dev +8", "the change of handicap"),
        ("close Ann vs Dev", "closing the match"),
        ("award Ann", "awarding the match"),
    ):
        await hall.say(f"!event {line}")
        assert f"Undid {what}." in await hall.say("!undo")
    await hall.say("!event award Ann")
    painted, paint = [], Canvas.paragraph
    monkeypatch.setattr(Canvas, "paragraph", lambda *a, **k: painted.append(a[2]) or paint(*a, **k))
    await hall.say("!event")
    assert "org. marks a side that lost by an organiser's decision" in painted[-1]
