"""Each word that the bot knows, put into each command that changes something."""

import re
from dataclasses import fields, is_dataclass
from datetime import timedelta
from types import SimpleNamespace

from bot.club.action import Question
from bot.club.request import Request
from bot.errors import UserError
from bot.games.player import Who
from bot.notation import terms
from bot.notation.line import Line
from tests.hall import FRIDAY
from tests.reference import commands

# Any other command is taken to change something, so a new one is tested unless it is listed here.
QUERIES = {
    "rank", "season", "season report", "predict", "handicap", "pair", "player", "players", "why", "chart", "h2h",
    "chemistry", "compare", "evaluate", "weekly", "games", "event", "event matches", "event honours", "config",
    "club", "export", "help",
}  # fmt: skip
KNOWN = [
    *("Saturday", "on sat", "Tues", "yesterday", "tomorrow", "12 Jan", "jan 12", "2027-01-02", "next week"),
    *(
        "土曜日",
        "明日",
        "昨日",
        "1月12日",
        "来週",
        "max 6",
        "8 places",
        "no limit",
        "定員6",
        "guest",
        "ゲスト",
    ),
    *(
        "courts 3 4",
        "6・7番コート",
        "5 courts",
        "no courts",
        "5面",
        "to 11",
        "11点",
        "rounds",
        "no rounds",
        "ラウンド",
    ),
    *(
        "handicap",
        "handicaps off",
        "ハンデ",
        "singles",
        "no singles",
        "doubles",
        "Mixed",
        "no mixed",
        "level",
    ),
    *(
        "level off",
        "シングルス",
        "ミックス",
        "best of 5",
        "final best of 5",
        "top 3",
        "5 rounds",
        "6 weeks",
        "各5人",
    ),
    *("Knockout", "round robin", "groups", "groups of 5", "boxes", "boxes of 5", "americano", "総当たり"),
    *("double round robin", "24 points in all", "equals", "no equals"),
    *("mexicano", "friendly", "Friendly", "親善試合", "walkover", "timed", "padel", "テニス"),
]
SUNDAY = FRIDAY + timedelta(2)
SERVER = SimpleNamespace(
    role_named=lambda text: None, channel_named=lambda name: None, may_post=lambda _: True
)
# A report checks these against its line-up, and they agree with it.
LINE_UPS = {"singles", "no singles", "シングルス"}, {"doubles", "Mixed", "no mixed", "ミックス"}


def test_every_term_has_a_sample():
    assert all(terms.known_in(word) for word in KNOWN)
    for pattern in terms._KNOWN:
        assert any(re.search(pattern, word, re.I) for word in KNOWN), pattern


def newcomers(value):
    if isinstance(value, Who):
        return {value.name} - {None}
    parts = [getattr(value, field.name) for field in fields(value)] if is_dataclass(value) else value
    return {name for part in parts for name in newcomers(part)} if isinstance(parts, list | tuple) else set()


def reading(command, text, record, request):
    """The action that is done with no question, if there is one."""
    try:
        return command.read(Line(text, record, request, SERVER))
    except UserError, Question:
        return None


def faults(command, record, request):
    for example in command.examples:
        words = re.findall(r'"[^"]*"|\S+', example.removeprefix(f"!{command.name}"))
        plain = reading(command, " ".join(words), record, request)
        if not plain:
            continue
        yield None
        for known in KNOWN:
            if known == "Knockout" and "groups" in words:
                continue  # groups end in one
            english = known.replace("ゲスト", "guest")
            if any(word.lower()[:3] in " ".join(words).lower() for word in english.split()):
                continue  # it may say the same again
            for place in {0, len(words) // 2, len(words)}:
                text = " ".join([*words[:place], known, *words[place:]])
                action = reading(command, text, record, request)
                if action and action == plain and not agrees(known, action):
                    yield f"!{command.name} {text}: ignored"
                elif action and any(known.split()[-1].lower() in name.lower() for name in newcomers(action)):
                    yield f"!{command.name} {text}: a new player"


def agrees(known, action):
    results = getattr(action, "results", None) or [getattr(action, "result", action)]
    side = getattr(results[0], "a", ())
    said = {"ハンデ": "handicaps", "ラウンド": "rounds", "シングルス": "singles"}.get(known, "")
    options = getattr(action, "options", None) or getattr(action, "rules", None)
    return (side and known in LINE_UPS[len(side) - 1]) or getattr(options, said, False)


async def test_a_known_word_changes_the_action_or_gets_a_question_or_a_refusal(hall):
    await hall.say("!player add Ann, Bob, Chloe, Dev, Zed, Bobby")
    await hall.say("!player link Ann")
    await hall.say("!result " + "\n".join(f"Ann Bob Chloe Dev 21-{n}" for n in range(12)))
    for line in "season new Spring", "event new Cup knockout", "night on Thursday 19:00 courts 2":
        await hall.say(f"!{line}")
    between_nights = await hall.record()
    await hall.say("!night start 1")
    await hall.say("!in Ann Bob Chloe Dev")
    await hall.say("!next")
    request = Request(SUNDAY, SUNDAY, member=hall.chat.you.id, channel=1, organiser=True)
    changing = [command for command in commands() if command.name not in QUERIES]
    record = await hall.record()
    found = {command.name: list(faults(command, record, request)) for command in changing}
    for command in changing:
        if command.name in ("in", "out"):
            found[command.name] += faults(command, between_nights, request)
    wrong = [fault for tried in found.values() for fault in tried if fault]
    assert not wrong, "\n".join(wrong)
    assert [name for name, tried in found.items() if not tried] == []
