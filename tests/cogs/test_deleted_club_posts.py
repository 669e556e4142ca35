"""A deleted club posts nothing, and an imported one does not repeat its old news."""

from tests.competitions import begin, play_out


async def test_old_results_are_not_announced_again(hall):
    await begin(hall, "groups of 3 singles", "Ann Bob Chloe Dev Emma Felix")
    assert "Ann wins Cup" in await play_out(hall)
    await begin(hall, "knockout singles 1 court", "Grace Hugo", "Duel")
    await hall.say("/club delete")
    data = hall.last[0].files["club.xlsx"]
    assert await hall.press("Delete the club") == "The club is deleted."
    heard = await hall.upload(data, button="Import the club") + await hall.restart(minutes=5)
    assert "Imported the whole club" in heard and "wins" not in heard and "are over" not in heard
    # The reply says it, and so does the post.
    assert (await hall.say("!result Grace Hugo 21-5")).count("Grace wins Duel") == 2
    assert "Bob wins Cup" in await hall.say("!edit 9 Bob Ann 21-5")
