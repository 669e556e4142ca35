"""Cuts a typed line into names, joining words, scores and the rest."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from bot import limits
from bot.errors import UserError
from bot.games.days import PLAIN_DAY, WORDED_DAY
from bot.games.names import name_key, tidy
from bot.i18n import _


class Kind(Enum):
    WORD = auto()  # a name, or two run together
    NAME = auto()  # exactly one name
    ME = auto()
    MEMBER = auto()  # a Discord mention
    PLAYER = auto()  # a player's id, as buttons write it
    AND = auto()  # joins partners
    COMMA = auto()  # joins partners, or parts the sides
    VERSUS = auto()
    BEAT = auto()
    LOST = auto()
    SCORE = auto()
    NUMBER = auto()
    START = auto()
    TARGET = auto()
    TIMED = auto()
    DAY = auto()
    FILLER = auto()


PEOPLE = (Kind.WORD, Kind.NAME, Kind.ME, Kind.MEMBER, Kind.PLAYER)


@dataclass(frozen=True, slots=True)
class Token:
    kind: Kind
    text: str


# The ways to read one stretch of the line, likeliest first. "V" is a player or "versus".
Choices = tuple[tuple[Token, ...], ...]

DASH = r"\-‐‑‒–—―−ー~〜"  # for use inside a pattern's [ ]
_SCORE = rf"\d+ ?[{DASH}:対] ?\d+(?!\d)"
_BREAKS = r" +&/,、・;=\"“”「」『』"
_END = rf"(?=$|[{_BREAKS}.。!?:()])"
_MARKS = [
    (Kind.NAME, rf'["“”„「『]([^"“”「」『』]+)["“”」』](?:さん)?|[\'‘](\S.*?)[\'’]{_END}'),
    (Kind.MEMBER, r"<@!?(\d{1,19})>(?:さん)?"),
    (Kind.PLAYER, r"<p(\d{1,9})>"),
    (Kind.FILLER, r"<a?:\w+:\d+>"),
    (Kind.DAY, rf"(?:on )?({PLAIN_DAY})(?![a-z\d])"),
    (Kind.SCORE, f"({_SCORE})"),
]
_PHRASES = [
    (
        Kind.TARGET,
        r"(?:games? |up |first )?to ?(\d+)(?: ?(?:points|pts))?(?![\d:-])|(\d+)点(?:制|マッチ|先取)?",
    ),
    (Kind.START, rf"([+{DASH}] ?\d+)(?!\d| ?[{DASH}:]\d)"),
    (Kind.LOST, rf"(lost|loses?)(?: (?:to|against|vs))?{_END}"),
    (Kind.BEAT, rf"(beats?|defeat(?:ed|s)?|def|bt|d\.|(?:won|wins?) (?:against|over|vs)|won|>){_END}"),
    (Kind.VERSUS, rf"(vs\.|v/s|(?:vs?|versus|against|play(?:ed|s)|(?-i:x)|[{DASH}×|対]){_END})"),
    (Kind.AND, rf"([+&・]|(?:and|with|と){_END})"),
    (Kind.COMMA, r"([,、/])"),
    (Kind.ME, rf"(me|myself|私|自分|僕|俺|わたし)(?:{_END}|(?=[と対]|-\d))"),
    (Kind.TIMED, rf"(timed(?: game)?|時間制){_END}"),
    (Kind.FILLER, rf"([.。!?:;=()\[\]]|score{_END})"),
]
_MARK_PATTERNS = [(kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in _MARKS]
_PHRASE_PATTERNS = [(kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in _PHRASES]
_WORDED_DAY = re.compile(rf"(?:on )?({WORDED_DAY}){_END}", re.IGNORECASE)
_WORD = re.compile(rf"=?(?:[^{_BREAKS}<()]|<(?![@p]))+(?: ?\([^\d+{DASH}()][^()]*\))?")
_NAME_END = re.compile(rf"$|[{_BREAKS}.。!?:()対と]|[{DASH}]\d|(?<=\D){_SCORE}")
_SIDES_IN_A_WORD = re.compile(r"(?<=\S)対(?=\S)|(?<=[A-Z]{2})(?:vs?|-)(?=[A-Z]{2})|(?<=[^ -~])(?i:vs)")
_PARTNERS_IN_A_WORD = re.compile(r"(?:(?<=[^ぁ-ん])|(?<=さん))と(?=[^ぁ-ん])")
_LONGEST_LINE = 4000


def tokenise(line: str, known: Container[str]) -> list[Choices]:
    """`known` holds the `name_key` of every name and alias in the club."""
    line = tidy(line)
    if len(line) > _LONGEST_LINE:
        raise UserError(_("That line is too long."))
    found: list[Choices] = []
    at, after_score = 0, False
    while at < len(line):
        if line[at] == " ":
            at += 1
            continue
        choices, at = _next(line, at, known, after_score)
        after_score |= choices[0][0].kind is Kind.SCORE
        if choices[0][0].kind is not Kind.FILLER:
            found.append(choices)
    return found


def _next(line: str, at: int, known: Container[str], after_score: bool) -> tuple[Choices, int]:
    if mark := _match(_MARK_PATTERNS, line, at):
        return ((mark[0],),), mark[1]
    if re.compile("<[@#]").match(line, at):
        raise UserError(_("A role or a channel cannot play. Name the players."))
    phrase = _match(_PHRASE_PATTERNS, line, at)
    end = next(_known_ends(line, at, known), None)
    if end and not (phrase and phrase[1] > end):
        return _known_name(line[at:end], known, phrase[0] if phrase and phrase[1] == end else None), end
    if phrase:
        token, end = phrase
        # U V W X are four players, and VS may be V and S.
        may_be_letters = re.fullmatch("[A-Z]{2}|[A-Za-z]", line[at:end])
        return ((token,), (Token(Kind.WORD, token.text),)) if may_be_letters else ((token,),), end
    if after_score and (day := _WORDED_DAY.match(line, at)):
        return ((Token(Kind.DAY, day[1]),),), day.end()
    return _unknown_word(line, at)


def _match(patterns: list[tuple[Kind, re.Pattern[str]]], line: str, at: int) -> tuple[Token, int] | None:
    for kind, pattern in patterns:
        if match := pattern.match(line, at):
            return Token(kind, match[match.lastindex or 0]), match.end()
    return None


def _known_ends(line: str, at: int, known: Container[str]) -> Iterator[int]:
    """Where a known name that starts here could end, longest first."""
    for end in range(min(len(line), at + limits.NAME_LENGTH + len(" さん")), at, -1):
        if line[end - 1] == " " or not _NAME_END.match(line, end):
            continue
        # The と of さとう ends no name.
        if name_key(line[at:end]) in known and not re.compile("と[ぁ-ん]").match(line, end):
            yield end


def _known_name(name: str, known: Container[str], keyword: Token | None) -> Choices:
    choices: list[tuple[Token, ...]] = [(Token(Kind.NAME, name),)]
    if keyword:
        choices.append((keyword,))
    words = name.split()
    for cut in range(1, len(words)):
        parts = " ".join(words[:cut]), " ".join(words[cut:])
        if all(name_key(part) in known for part in parts):
            choices.append(tuple(Token(Kind.NAME, part) for part in parts))
    return tuple(choices)


def _unknown_word(line: str, at: int) -> tuple[Choices, int]:
    match = _WORD.match(line, at)
    if not match:
        raise UserError(_("The mark {mark} has no partner.").format(mark=line[at]))
    word = match[0]
    if sides := _SIDES_IN_A_WORD.match(line, at):
        return ((Token(Kind.VERSUS, sides[0]),),), sides.end()
    if partners := _PARTNERS_IN_A_WORD.match(line, at):
        return ((Token(Kind.AND, partners[0]),),), partners.end()
    cuts = [_SIDES_IN_A_WORD.search(word), _PARTNERS_IN_A_WORD.search(word, 1)]
    # CD21-15 ends in a score. But where the line has a score of its own, p04-8 ends in a minus start.
    own_score = re.search(rf"(?<![\w{DASH}]){_SCORE}", line)
    cuts.append(re.search(rf"(?<=\S)[{DASH}]\d+$" if own_score else rf"(?<=\D){_SCORE}", word))
    word = word[: min((cut.start() for cut in cuts if cut), default=len(word))]
    end = at + len(word)
    word = word.rstrip(".。!?:") or word
    if word.isdecimal():
        return ((Token(Kind.NUMBER, word),),), end
    if not any(c.isalnum() or c.isascii() for c in word):
        return ((Token(Kind.FILLER, word),),), end
    if word.startswith("@") and word not in ("@", "@everyone", "@here"):
        return ((Token(Kind.FILLER, "@"),),), at + 1
    return ((Token(Kind.WORD, word),),), end
