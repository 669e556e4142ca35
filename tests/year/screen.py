"""What members make of the bot's posts. Whatever depends on its wording is here."""

import re
from dataclasses import dataclass, replace

from tests.year.model import NIGHT, Difference, Fixture, side

REMARK = "great game"

_SIDE = r"((?:Former player \d+|\w+)(?: & (?:Former player \d+|\w+))?)(?: \(([-+]\d+)\))?"
_LINEUP = re.compile(f"{_SIDE} vs {_SIDE}")
_ON_A_BOARD = re.compile(r"(?m)^\*\*(?:Court (\d+)|Result owed)\*\* (.+ vs .+)$")
_ROUNDS = {"Quarter-final": -2, "Semi-final": -1, "Final": 0}
_NEVER_TRUE = r"\(new\)|New player|ignoring|already reported|[Tt]imed|^Cancel$"


@dataclass(frozen=True)
class Shown:
    """A fixture on the screen, and what to tap to report it."""

    fixture: Fixture
    post: object
    control: object
    court: int | None = None


def lineup(text):
    if not (found := _LINEUP.search(text)):
        return None
    a, start_a, b, start_b = found.groups()
    return Fixture(side(a.split(" & ")), side(b.split(" & ")), (int(start_a or 0), int(start_b or 0)))


def control(post, pattern):
    return next((each for each in post.controls if re.search(pattern, each.label)), None)


def find(posts, pattern):
    """The first of those posts with such a button, and the button."""
    return next(((post, found) for post in posts if (found := control(post, pattern))), None)


def question(posts):
    return next((post for post in posts if control(post, "^Cancel$")), None)


def is_night_board(post):
    return post.text.startswith("**Club night**")


def board(post, target):
    """The games on court, and those whose result is owed."""
    owed = iter(each for each in post.controls if each.label.startswith("Owed"))
    stage = NIGHT if is_night_board(post) else "a competition"
    return [
        Shown(
            replace(lineup(line), target=target, stage=stage),
            post,
            control(post, f"^Result {court}$") if court else next(owed, None),
            int(court) if court else None,
        )
        for court, line in _ON_A_BOARD.findall(post.text)
    ]


def check_courts(shown):
    playing = [each for each in shown if each.court]
    courts, players = [each.court for each in playing], [*each.fixture.players for each in playing]
    if len(set(courts)) < len(courts):
        raise Difference("a court has two games", courts)
    if len(set(players)) < len(players):
        raise Difference("someone is on two courts", players)


def open_matches(post, competition):
    """From the menu under `!event matches`. It also notes each knockout match's round."""
    found = []
    for option in post.controls:
        if option.menu and (fixture := lineup(option.label)):
            round = next((n for name, n in _ROUNDS.items() if option.label.endswith(name)), None)
            stage = competition.table_stage if round is None else competition.knockout_stage
            if round is not None:
                competition.rounds[fixture.pairing] = round
            found.append(Shown(replace(fixture, target=competition.target, stage=stage), post, option))
    return found


def champion(honours, name):
    found = re.search(rf"(?m)^\*\*(.+)\*\*\n-# {name}\b", honours.text)
    return found and side(each.split()[0] for each in found[1].split(" & "))


def side_button(post, names):
    return next((each for each in post.controls if side(each.label.split(" & ")) == names), None)


def gives_a_former_player_a_place(post):
    """The small print may name them in a result."""
    return any("Former" in line and not line.startswith(("Can't", "-#")) for line in post.text.splitlines())


def calls_to_court(post):
    return re.search(r"<@\d+>: court", post.text)


def truth_of(game):
    """Rates an answer to a question about that game. Above 0 it is true, and the more so the higher."""
    event = game.stage.partition(",")[0] if game.stage and game.stage != NIGHT else None

    def rate(label):
        label = label.removesuffix(f" · ignoring “{REMARK}”")
        shown = lineup(label)
        if re.search(_NEVER_TRUE, label) or (shown and " · " in label and not (event and event in label)):
            return 0
        if "friendly" in label.lower():
            return 3 * (event is None)
        if shown:
            return 2 * (shown.pairing == game.pairing) * (1 + bool(event and event in label))
        if event and (event in label or "the match" in label):
            return 2 + (event in label)
        named = all(name in label for name in game.players)
        return bool(named or re.search(rf"second game|\bto {game.target}\b", label))

    return rate


def saying(pattern):
    """Rates as true the answers that fit."""
    return lambda label: bool(re.search(pattern, label))


def nothing(_label):
    """No answer is true: the member did not mean it."""
    return False
