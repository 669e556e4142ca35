"""Small logs written as text."""

from bot.games.game import Game
from bot.games.score import Format, Score
from bot.ratings.log import log_of


def typed_log(text):
    """Games to 21 such as "AB CD 21-15, A C 9-9", a letter a player. Indices follow first appearance."""
    games = []
    for a, b, score in (game.split() for game in text.split(",") if game):
        points, rules = [int(part) for part in score.split("-")], Format.usual(21)
        games.append(
            Game(
                tuple(a),
                tuple(b),
                Score(*points, rules, ending="finished" if rules.finishes(*points) else "timed"),
            )
        )
    return log_of(games, 21)[0]
