"""The fixed phrases of the notation: joining words, verbs, scores, days and the rest."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from bot.errors import UserError
from bot.games.days import NAMED_DAY, NUMERIC_DAY, SHORT_DAY
from bot.games.names import tidy
from bot.i18n import _
from bot.notation.names.naming import Person


class Kind(Enum):
    PERSON = auto()
    QUOTED = auto()
    MENTION = auto()
    ME = auto()
    WE = auto()
    AND = auto()  # joins partners
    COMMA = auto()  # joins partners, or parts the sides
    NEWLINE = auto()
    VERSUS = auto()
    OBJECT = auto()  # に, which follows the side that was beaten or lost to
    TO = auto()  # comes before the winners, in "21-15 to Bob"
    BEAT = auto()
    LOST = auto()
    WALKOVER = auto()
    RETIRED = auto()
    SCORE = auto()
    NUMBER = auto()
    START = auto()
    TARGET = auto()
    TIMED = auto()
    FRIENDLY = auto()
    DAY = auto()
    COURT = auto()
    OPTION = auto()
    LABEL = auto()  # says what the line must hold: singles, best of 3
    REMARK = auto()
    FILLER = auto()


class Piece(NamedTuple):
    kind: Kind
    text: str
    person: Person | None = None
    unused: bool = False  # a remark that some command would read


VERBS = frozenset({Kind.BEAT, Kind.LOST})
NUMBERS = frozenset({Kind.SCORE, Kind.NUMBER})
FORFEITS = frozenset({Kind.WALKOVER, Kind.RETIRED})

MESSAGE_LENGTH = 4_000
DASH = r"\-‐‑‒–—―−ー~〜"  # for use inside a pattern's [ ]
SCORE = rf"\d{{1,9}}(?: ?[{DASH}:対] ?|[.vx_])\d{{1,9}}(?!\d)"
# After a minus start: 21--3, 21-(-3), (-3)-21 or -3-21.
BELOW_ZERO = (
    rf"\d\d? ?[{DASH}:] ?(?:\([{DASH}]\d\d?\)|[{DASH}]\d\d?(?!\d))"
    rf"|(?:\([{DASH}]\d\d?\) ?|(?<!\S)[{DASH}](?:\d|1[0-4](?=.2)))[{DASH}:] ?\d\d(?!\d)"
)
QUOTED = r'["“”„][^"“”\n]{1,80}["“”]|[「『][^「」『』\n]{1,80}[」』]|[\'‘]\S[^\n]{0,40}?[\'’](?!\w)'
MENTION = r"<@!?\d{1,20}>"
HONORIFIC = "さん|くん|君|ちゃん|選手|先生|先輩|ペア|組|チーム"
JAPANESE_VERB = "不戦[勝敗]|勝[ちって利]|破[りっ]|下し|負け|敗[れ北]|棄権|リタイア"
COUNTING = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

_END = r"(?![^\W\d_]|['’]\w|\d(?<=[a-z]\d)(?!\d*[-:]\d))"
# Japanese puts no space after a word, so a particle ends one too.
_JAPANESE_END = rf"(?:{_END}|(?=[と対がはにをの]|vs))"
# A court's or a game's number is not the first half of a score.
_NUMBERED = rf" ?#?\d{{1,3}}(?!\d|[{DASH}:]\d| ?[{DASH}:]? ?\d+(?!\d| ?[{DASH}:] ?\d| \d))"
_TABLE = (
    (Kind.NEWLINE, r"\n|;"),
    (Kind.QUOTED, QUOTED),
    (Kind.MENTION, MENTION),
    # A server's emoji, a list's numbering, a label, a time of day.
    (
        Kind.FILLER,
        r"<a?:\w{1,32}:\d+>|:[a-z_]{2,32}:|^\d\d?[.)] |^【[^】\n]{0,40}】|^(?:試合)?結果|[!/]result\b",
    ),
    (
        Kind.FILLER,
        r"(?:at |@ ?)?\d\d?(?:[:.]\d\d)? ?[ap]m\b|at \d\d?[:.](?:00|15|30|45)\b|\d\d?時(?:半|\d\d?分)?(?!間)",
    ),
    (Kind.DAY, rf"(?:{NUMERIC_DAY})(?![a-z\d])|(?:{NAMED_DAY})(?:['’]s)?{_JAPANESE_END}"),
    (Kind.SCORE, BELOW_ZERO),
    (Kind.SCORE, rf"(?:7[{DASH}]6|6[{DASH}]7|1[{DASH}]0|0[{DASH}]1)(?:\(\d\d?(?:[{DASH}:]\d\d?)?\))"),
    (Kind.SCORE, rf"(?:7[{DASH}]6|6[{DASH}]7) \(\d\d?(?:[{DASH}:]\d\d?)?\)|{SCORE}点?|\d勝\d敗"),
    (Kind.TARGET, rf"(?:games? |up |first |played )?to ?\d{{1,9}}(?: ?(?:points|pts))?(?![\d:{DASH}])"),
    (Kind.TARGET, r"\d{1,9}点(?:制|マッチ|先取|ゲーム)"),
    (Kind.START, rf"(?:\+ ?\d{{1,9}}|[{DASH}]\d{{1,9}}|[{DASH}] \d{{1,9}}(?= {SCORE}))(?!\d| ?[{DASH}:]\d)"),
    (Kind.START, rf"(?:start(?:ed|ing|s)? (?:on|at|from) |ハンデ ?)[+{DASH}]?\d\d?(?![\d:{DASH}])点?"),
    (Kind.COURT, rf"(?:court|crt|ct|コート){_NUMBERED}|court (?:{'|'.join(COUNTING)})\b|第?\d\d?番?コート"),
    (
        Kind.FILLER,
        rf"(?:game|match|round|set){_NUMBERED}|第?\d(?:試合|ゲーム|セット)目?",
    ),
    (Kind.FILLER, r"in (?:[2-5]|two|three|four|five|straight)(?: games| sets|(?![\w:-]| \d+(?![\d:-])))"),
    (
        Kind.FILLER,
        r"(?:in )?(?:the )?(?:first|second|third|1st|2nd|3rd) (?:game|set)\b|(?:1st|2nd|3rd)(?=:| \d)",
    ),
    (Kind.NUMBER, r"\d{1,9}(?:点|(?: ?(?:points|pts))?(?![\w']))"),
    (Kind.REMARK, rf"well played{_END}|\?+"),
    (Kind.WALKOVER, rf"(?:w/o|w\.o\.?|wo|walk[ -]?over|by (?:default|forfeit)){_END}|不戦[勝敗]"),
    (
        Kind.RETIRED,
        rf"(?:ret(?:ired|ires|irement|d|'d)?|rtd|conceded|withdrew){_END}|(?:途中)?(?:棄権|リタイア)(?:しました)?",
    ),
    (Kind.LOST, rf"(?:lost|loses?|losing|loss|(?:went down|fell)(?= to )){_END}|<(?= )"),
    (
        Kind.LOST,
        r"(?:(?:was|were|got) )?(?:beaten|beat|def\.?|(?!umpired|refereed|watched)[a-z]{3,9}ed) by"
        rf"(?! ?\d| default| forfeit| w[a/]){_END}",
    ),
    (Kind.TO, rf"won by(?! ?\d| default| forfeit| w[a/]| (?:a|{'|'.join(COUNTING)}) ){_END}"),
    (Kind.LOST, r"負け(?:ました|た)?|勝て(?:ません|なかった|ず)|敗れ(?:ました|た)|敗北"),
    (Kind.BEAT, rf"(?:beats?|beaten|defeat(?:ed|s)?|def|bt|d\.(?= )|won|wins?|losers?:){_END}|[-=]?>|→"),
    (Kind.BEAT, rf"(?:thrashed|smashed|hammered|crushed|destroyed|edged|pipped|battered|overcame){_END}"),
    (Kind.BEAT, rf"(?:victor(?:y|ious)|ftw|t(?:ook|akes) it|['’]s game){_END}"),
    (Kind.BEAT, r"勝ち(?:ました)?|勝った|勝利(?:しました)?|(?:破り|下し)ました|破った|下した"),
    (
        Kind.AND,
        rf"[+&・]|w/|(?:(?:played |playing |partnered )?with|and|plus|(?-i:n|snd|amd|adn)){_END}|と{_END}",
    ),
    (
        Kind.VERSUS,
        rf"v/s|(?:vs?|versus|against|play(?:ed|s)|drew(?: with)?|tied(?: with)?|x){_END}|vs(?=[^ -~])|[×🆚]",
    ),
    (Kind.VERSUS, rf"[がは]{_END}|対(?![馬戦])|対戦|(?-i:(?<=[A-Z]{{2}})vs?(?=[A-Z]{{2}}))"),
    (Kind.OBJECT, f"[にを]{_END}"),
    (Kind.TO, rf"(?:to|for|in favou?r of|winners?(?: is| was)?){_END}|勝者"),
    (Kind.COMMA, rf"[,、/|{DASH}]"),
    (Kind.ME, rf"(?:me|myself|i(?:['’]?m| am)?){_END}|(?:私|自分|僕|俺|わたし|ぼく|おれ){_JAPANESE_END}"),
    (Kind.WE, rf"(?:we|us){_END}|(?:私|僕|俺)(?:たち|達|ら)"),
    (
        Kind.FRIENDLY,
        rf"(?<!not )(?<!not a )(?:(?:as |just )?an? )?friendl(?:y|ies)(?: game| match)?{_END}"
        "|練習試合|親善試合|フレンドリー",
    ),
    (Kind.TIMED, rf"(?:timed(?: game)?|on time|time ran out|out of time){_END}|時間(?:制|切れ)"),
    (Kind.LABEL, rf"(?:(?:(?:wo)?men['’]?s |ladies['’]? |mixed )?(?:singles|doubles)|mixed){_END}"),
    (Kind.LABEL, r"(?:男子|女子|混合|ミックス)?(?:シングルス|ダブルス)|ミックス|(?:best of|bo) ?[357]\b"),
    (
        Kind.FILLER,
        rf"(?:(?:no )?scores?(?: was| were)?|(?:スコア|点数)なし|by|on|over|please|pls|plz|again|too|now|then|also|just){_END}",
    ),
    (
        Kind.FILLER,
        rf"(?:{HONORIFIC}|でした|です|で|の|も|['’]s){_END}|[.。!:=()\[\]]|\*(?= )|[^\w -~“”„「『]+",
    ),
)
# What can follow a Japanese name with no space before the next word.
_TOUCHING = (
    (Kind.AND, "と"),
    (Kind.VERSUS, "[対がは]"),
    (Kind.OBJECT, "[にを]"),
    (Kind.FILLER, f"{HONORIFIC}|でした|です|で|の|も"),
)
# Jan, May and Sun play badminton too, and "sat out" is no day.
_AFTER_SCORE = ((Kind.DAY, rf"(?:{SHORT_DAY})(?![\w:{DASH}])(?<!\d[{DASH}])(?! (?:out|down|on|in)\b)"),)


class _Phrases:
    def __init__(self, table: tuple[tuple[Kind, str], ...]) -> None:
        self._kinds = [kind for kind, _pattern in table]
        self._pattern = re.compile("|".join(f"({pattern})" for _kind, pattern in table), re.I | re.M)

    def match(self, text: str, at: int) -> Piece | None:
        found = self._pattern.match(text, at)
        return Piece(self._kinds[(found.lastindex or 0) - 1], found[0]) if found else None


phrase_at = _Phrases(_TABLE).match
particle_at = _Phrases(_TOUCHING).match
short_day_at = _Phrases(_AFTER_SCORE).match


@lru_cache(maxsize=4096)
def starts_a_phrase(word: str) -> bool:
    return phrase_at(word, 0) is not None


def tidied(text: str) -> str:
    """The message, normalised line by line. The limit holds afterwards, as one character may become eighteen."""
    if len(text) <= MESSAGE_LENGTH:
        text = "\n".join(filter(None, map(tidy, text.splitlines())))
    if len(text) > MESSAGE_LENGTH:
        raise UserError(
            _("That message is too long: the limit is {limit:,} characters.").format(limit=MESSAGE_LENGTH)
        )
    return text


def numbers_in(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]
