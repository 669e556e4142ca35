"""What the tests of the club night share."""

import re

TWELVE = "A B C D E F G H I J K L"


def courts(text):
    """By court number, the two sides."""
    found = re.findall(r"(?m)^Court (\d+) ([^·\n]+?) vs (.+?)$", re.sub(r" \([-+]\d+\)", "", text))
    return {int(court): (a.split(" & "), b.split(" & ")) for court, a, b in found}


async def begin(hall, options="2", players=TWELVE):
    await hall.say(f"!night start {options}")
    await hall.say(f"!in {players}")
    return courts(await hall.say("!next"))


async def tap_result(hall, court, winner, losers_score, member=None):
    """Three taps."""
    await hall.press(f"Result {court}", member)
    await hall.press(next(label for label in hall.buttons if winner in label.split(" & ")), member)
    return await hall.press(str(losers_score), member)


def named(text):
    """The next game's two sides, if the board names one."""
    found = re.search(r"(?m)^Next: (.+?) vs (.+?)$", text)
    return found and (found[1].split(" & "), found[2].split(" & "))


def waiting(text):
    """The queue behind the next game, in its order."""
    lines = re.findall(r"(?m)^(.+?) · \d+ games?(?: · \d+ min)?$", text.partition("aiting:")[2])
    return [*line.split(", ") for line in lines]


def four(game):
    return {*game[0], *game[1]}
