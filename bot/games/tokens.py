"""Cuts a typed line into names, joining words, scores and the rest."""

import re
from collections.abc import Container
from dataclasses import dataclass
from enum import Enum, auto

from bot import limits
from bot.errors import UserError
from bot.games.days import NAMED_DAY, NUMERIC_DAY, SHORT_DAY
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
_SCORE = rf"\d+(?: ?[{DASH}:対] ?|\.)\d+(?!\d)"
_BREAKS = r" +&/,、・;=\"“”「」『』"
_END = rf"(?=$|[{_BREAKS}.。!?:()])"
_LONGEST_LINE = 4000


def _patterns(*kinds: tuple[Kind, str]) -> list[tuple[Kind, re.Pattern[str]]]:
    """In order of precedence. A token's text is its pattern's last group."""
    return [(kind, re.compile(pattern, re.IGNORECASE)) for kind, pattern in kinds]


# Never a name.
_MARKS = _patterns(
    (Kind.NAME, rf'["“”„「『]([^"“”「」『』]+)["“”」』](?:さん)?|[\'‘](\S.*?)[\'’]{_END}'),
    (Kind.MEMBER, r"<@!?(\d{1,19})>(?:さん)?"),
    (Kind.PLAYER, r"<p(\d{1,9})>"),
    # A server's emoji, a list's numbering, and a label.
    (Kind.FILLER, r"<a?:\w+:\d+>|^\d\d?[.)] |^【[^】]*】|^(?:試合)?結果:?"),
    (Kind.DAY, rf"(?:on )?({NUMERIC_DAY})(?![a-z\d])"),
    (Kind.SCORE, f"({_SCORE})点?"),
)
# Unless a player has that name.
_PHRASES = _patterns(
    (Kind.DAY, rf"(?:on )?({NAMED_DAY})(?:[のは]|{_END})"),
    (
        Kind.TARGET,
        r"(?:games? |up |first )?to ?(\d+)(?: ?(?:points|pts))?(?![\d:-])|(\d+)点(?:制|マッチ|先取)",
    ),
    (Kind.NUMBER, r"(\d+)点"),
    (Kind.START, rf"([+{DASH}] ?\d+)(?!\d| ?[{DASH}:]\d| \d+$)"),
    (Kind.LOST, rf"(lost|loses?|beaten by|で?負け(?:た|ました)?)(?: (?:to|against|vs))?{_END}"),
    (Kind.BEAT, rf"(beats?|defeat(?:ed|s)?|def|bt|d\.|(?:won|wins?) (?:against|over|vs)|won|-?>){_END}"),
    (Kind.BEAT, rf"(で?(?:勝ち(?:ました)?|勝った|勝利)){_END}"),
    (Kind.VERSUS, rf"(vs\.|v/s|(?:vs?|versus|against|play(?:ed|s)|(?-i:x)|[{DASH}×|対が]){_END})"),
    (Kind.AND, rf"([+&・]|(?-i:w/ )|(?:and|with|と){_END})"),
    (Kind.COMMA, r"([,、/])"),
    (Kind.ME, rf"(me|myself|私|自分|僕|俺|わたし)(?:{_END}|(?=[と対が]|-\d))"),
    (Kind.TIMED, rf"(timed(?: game)?|時間制){_END}"),
    (Kind.FILLER, rf"(?:on )?(?:court|game|match|round) ?#?\d+(?![\d{DASH}]|:\d)"),
    (Kind.FILLER, rf"(?:(?:(?:wo)?men['’]?s |mixed )?(?:singles|doubles)|シングルス|ダブルス){_END}"),
    (
        Kind.FILLER,
        rf"[.。!?:;=()\[\]]|(?:\*|score|by|please|pls|thanks|again|too|now|then|に|でした|です|参加します){_END}",
    ),
)
_AFTER_SCORE = _patterns((Kind.DAY, rf"(?:on )?({SHORT_DAY}){_END}"))
# Japanese puts no spaces between a name and what follows it.
_AFTER_NAME = _patterns(
    (Kind.AND, "と"),
    (Kind.VERSUS, "[がは対×]|vs(?=[^ -~])"),
    (Kind.COMMA, r"[-ー](?=[^\d ])"),
    (Kind.FILLER, "に|くん|君|ちゃん|ペア|組"),
)
_NAME_END = re.compile(rf"$|[{_BREAKS}.。!?:()]|[{DASH}]\d|(?<=\D){_SCORE}|(?<=[^ -~])\d+点")
_MID_WORD = re.compile("[A-Za-z][a-uw-z]| ")  # a quick test that no name ends after this character
_WORD = re.compile(rf"=?(?:[^{_BREAKS}<()]|<(?![@p]))+(?: ?\([^\d+{DASH}()][^()]*\))?")
# Where an unknown word is plainly two: a particle between kanji, or AB-CD.
_SEAM = re.compile(
    r"[対×]|(?<=[^ -~])(?i:vs)|(?:(?<=[^ぁ-ん])|(?<=さん))[とがには](?![ぁ-ん])|ペア(?![ァ-ー])|"
    r"(?<=[A-Z]{2})(?:vs?|-)(?=[A-Z]{2})"
)
_SEAM_KINDS = {"と": Kind.AND, "に": Kind.FILLER, "ペア": Kind.FILLER}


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
        touches_name = (
            at and line[at - 1] != " " and found and found[-1][0][0].kind in (Kind.NAME, Kind.ME, Kind.MEMBER)
        )
        if mark := _match(_MARKS + _AFTER_NAME if touches_name else _MARKS, line, at):
            choices: Choices = ((mark[0],),)
            at = mark[1]
        else:
            choices, at = _word(line, at, known, _AFTER_SCORE + _PHRASES if after_score else _PHRASES)
        after_score |= choices[0][0].kind is Kind.SCORE
        if choices[0][0].kind is not Kind.FILLER:
            found.append(choices)
    return found


def _word(
    line: str, at: int, known: Container[str], phrases: list[tuple[Kind, re.Pattern[str]]]
) -> tuple[Choices, int]:
    if line.startswith(("<@", "<#"), at):
        raise UserError(_("A role or a channel cannot play. Name the players."))
    phrase, end = _match(phrases, line, at), _known_end(line, at, known)
    # A longer phrase wins over a name, as in "May 3". But "Won vs Bob", with its capital, is about Won.
    if end and (not phrase or phrase[1] <= end or (phrase[0].kind is Kind.BEAT and line[at].isupper())):
        return _known_name(line[at:end], known, phrase[0] if phrase and phrase[1] == end else None), end
    if not phrase:
        return _unknown_word(line, at)
    token, end = phrase
    # U V W X are four players, and VS may be V and S.
    may_be_letters = re.fullmatch("[A-Z]{2}|[A-Za-z]", line[at:end])
    return ((token,), (Token(Kind.WORD, token.text),)) if may_be_letters else ((token,),), end


def _match(patterns: list[tuple[Kind, re.Pattern[str]]], line: str, at: int) -> tuple[Token, int] | None:
    for kind, pattern in patterns:
        if match := pattern.match(line, at):
            return Token(kind, match[match.lastindex or 0]), match.end()
    return None


def _known_end(line: str, at: int, known: Container[str]) -> int | None:
    """Where the longest known name that starts here ends."""
    for end in range(min(len(line), at + limits.NAME_LENGTH + len(" さん")), at, -1):
        if _MID_WORD.match(line, end - 1):
            continue
        if name_key(line[at:end]) in known and _ends_name(line, end, known):
            return end
    return None


def _ends_name(line: str, end: int, known: Container[str]) -> bool:
    if _NAME_END.match(line, end):
        return True
    if not (particle := _match(_AFTER_NAME, line, end)):
        return False
    token, rest = particle
    # The と of さとう and the hyphen of Anne-Marie end no name, unless another that we know follows.
    inside_a_name = token.kind is Kind.COMMA or (
        token.kind is not Kind.FILLER and "ぁ" <= line[rest : rest + 1] <= "ん"
    )
    return not inside_a_name or any(
        name_key(line[rest : rest + n]) in known for n in range(1, limits.NAME_LENGTH)
    )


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
    if at and line[at - 1] != " " and (seam := _SEAM.match(line, at)):
        return ((Token(_SEAM_KINDS.get(seam[0], Kind.VERSUS), seam[0]),),), seam.end()
    cuts = [_SEAM.search(word, 1)]
    # CD21-15 ends in a score. But where the line has a score of its own, p04-8 ends in a minus start.
    own_score = re.search(rf"(?<![\w{DASH}]){_SCORE}", line)
    cuts.append(re.search(rf"(?<=\S)[{DASH}]\d+$" if own_score else rf"(?<=\D){_SCORE}", word))
    word = word[: min((cut.start() for cut in cuts if cut), default=len(word))]
    end = at + len(word)
    word = word.rstrip(".。!?:") or word
    if word.isdecimal() and len(word) < 10:
        return ((Token(Kind.NUMBER, word),),), end
    if not any(c.isalnum() or c.isascii() for c in word):
        return ((Token(Kind.FILLER, word),),), end
    if word.startswith("@") and word not in ("@", "@everyone", "@here"):
        return ((Token(Kind.FILLER, "@"),),), at + 1
    return ((Token(Kind.WORD, word),),), end
