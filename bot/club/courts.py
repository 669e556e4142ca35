"""`!won`: finds the game on court that a result is for, and makes sure that it is not the one after."""

import re

from bot.club import night as nights
from bot.club.club import Club
from bot.club.naming import Naming, look_up
from bot.club.night import Night
from bot.club.reports import Recorded, report
from bot.club.request import Request
from bot.draws.evening import Match
from bot.errors import UserError
from bot.games.notation import written
from bot.games.tokens import DASH
from bot.i18n import _

_SHORTEST_GAME_SECONDS = 4 * 60
_SAME_SCORE_SECONDS = 20 * 60
_SCORE = rf"(\d{{1,4}}) ?(?:[{DASH}:対 ]|to) ?(\d{{1,4}})"
_WON = re.compile(rf"(?:#(\d{{1,9}}) )?(.*?) ?(?<![\d{DASH}]){_SCORE}( \D.*?)?[.!]*", re.DOTALL)


async def won(club: Club, request: Request, text: str) -> Recorded:
    """`21-17` from a winner, `Ann 21-17` from anyone, or `#7 <p3> 21-17` from the button of game 7."""
    night = nights.need(club.record.row)
    typed = _WON.fullmatch(text)
    if not typed:
        raise UserError(_("The score is missing."))
    serial, names, rest = typed[1], typed[2], typed[5] or ""
    low, high = sorted((int(typed[3]), int(typed[4])))
    if re.search(rf"\d ?[{DASH}:] ?\d", names + rest):
        raise UserError(_("Give one game's score. For several games, use !result."))
    if low == high:
        raise UserError(_("A tie has no winners. Report it with !result."))
    if not re.fullmatch(r"(?i)| timed| to ?\d+", rest):
        names, rest = f"{names} {rest}", ""

    court = re.search(r"(?i)(?:court ?|コート)(\d{1,3})", names)
    names = re.sub(
        r"(?i)^(?:we|us)\b|\b(?:beat|against|vs?)\b.+", "", names.replace(court[0], "") if court else names
    )

    def find(naming: Naming) -> tuple[Match, list[int]]:
        if court and not names.strip():
            match = night.evening.on_court(int(court[1]))
            sides = {
                f"{match.serial} {side[0]}": " & ".join(map(naming.name, side)) for side in (match.a, match.b)
            }
            # The answer holds for the game that was on the court when it was asked.
            answer = request.answers.get("side") or request.ask("side", _("Which side won this game?"), sides)
            return night.evening.match(int(answer.split()[0])), [int(answer.split()[1])]
        winners = naming.people(names)
        if serial:
            return night.evening.match(int(serial)), winners
        return _meant(night, naming, winners[0], (low, high)), winners

    match, winners = await look_up(club, request, find)
    if match.state == "finished":
        raise _reported(night, match)
    if not any(set(winners) <= set(side) for side in (match.a, match.b)):
        raise UserError(_("Name only the winners: one of them is enough."))
    start = night.starts.get(match.serial, 0)
    sides = written(match.a, match.b, max(-start, 0), max(start, 0))
    score = f"{high}-{low}" if winners[0] in match.a else f"{low}-{high}"
    return await report(club, request, f"{sides} {score}{rest}", match.serial)


def _meant(night: Night, naming: Naming, player: int, score: tuple[int, int]) -> Match:
    request, record, evening = naming.request, naming.record, night.evening
    last = evening.last_finished(player)
    open_games = [m for m in evening.matches if player in m.players and m.state in ("playing", "unreported")]
    candidates = {str(m.serial): m for m in open_games}
    if not candidates:
        if last:
            raise _reported(night, last)
        raise UserError(_("{name} is not on a court.").format(name=naming.name(player)))
    if last:
        since = request.at.timestamp() - night.reported.get(last.serial, 0)
        theirs = record.ledger[record.ledger.numbers == night.number_of(last)]
        same_score = any(tuple(sorted((game.score.a, game.score.b))) == score for _number, game in theirs)
        if since < (_SAME_SCORE_SECONDS if same_score else _SHORTEST_GAME_SECONDS):
            candidates[str(last.serial)] = last
    # Once the question is out, its answer holds, even if the courts have moved on.
    if answer := request.answers.get("game"):
        return evening.match(int(answer))
    if len(candidates) == 1:
        return open_games[0]
    labels = {
        key: _("{a} vs {b}").format(a=" & ".join(map(naming.name, m.a)), b=" & ".join(map(naming.name, m.b)))
        for key, m in candidates.items()
    }
    if last and str(last.serial) in labels:
        labels[str(last.serial)] = _("Game {number}, already reported").format(number=night.number_of(last))
    return candidates[request.ask("game", _("Which game is this result for?"), labels)]


def _reported(night: Night, match: Match) -> UserError:
    number = night.number_of(match)
    message = _("That game is already in, as game {number}. Edit it if its score is wrong.")
    return UserError(message.format(number=number), f"!edit {number} 21-17")
