"""The words that the bot knows: days, times, options, rules and formats.

A reader takes the terms that it can use. One that is left over is never a remark or a new player: among names it
gets a question, and elsewhere `refuse_rest` refuses it.
"""

import re
from collections.abc import Callable, Collection
from datetime import time
from functools import cache
from typing import Any

from bot.errors import UserError
from bot.games.days import COMING_DAY, MONTH, NAMED_DAY, NUMERIC_DAY, PERIOD, SHORT_DAY
from bot.i18n import _

type Fields = dict[str, Any]  # where several words may share a field, its value is a set
type Terms = tuple[tuple[str, Fields | Callable[[str], Fields]], ...]  # the first pattern that fits is taken

_COUNTING = {"single": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
_N = r"(?:\d{1,4}|one|two|three|four|five)"
_TO = "[-–ー~〜]"
# A court's number is not the start of a time, a date or another option.
_UNIT = (
    r"[\d時月人名点週試]|[:./-]\d"
    rf"| ?(?:[ap]m|points|places|players|people|weeks?|games?(?!s? to)|{MONTH}(?! ?\d\d?\b(?!:)|[a-z]))"
)
_COURT = rf"\d\d?(?:{_TO}\d\d?)?(?!{_UNIT})"
_COURTS = rf"(?:{_COURT}番?(?: ?(?:[,、・&+/と]|,? ?and) ?| )){{1,19}}"
_BEST_OF = rf"(?:(?:best[ -]?of[ -]?|bo){_N}|{_N} ?(?:ゲームマッチ|セットマッチ|本勝負)|(?:one|1|single) game(?! each))"
_HANDICAPS = r"(?:handicap(?:s|ped)?|head ?starts?|ハンデ(?:ィキャップ|ィ|戦)?)"


def _number(field: str, **more: object) -> Callable[[str], Fields]:
    def read(text: str) -> Fields:
        [number, *_others] = re.findall(f"{_N}|single", text)
        return {field: _COUNTING.get(number) or int(number), **more}

    return read


def _courts(text: str) -> Fields:
    spans = re.findall(rf"(\d+)(?:{_TO}(\d+))?", text)
    ends = [sorted((int(first), int(last or first))) for first, last in spans]
    numbers = tuple(sorted({court for low, high in ends for court in range(low, high + 1)}))
    return {"courts": len(numbers), "numbers": numbers}


def _clock(text: str) -> Fields:
    hour, minute = re.findall(r"(\d\d?)(?:[:.時]?(\d\d?))?", text.replace("半", "30"))[0]
    half = re.search("[ap]m|午[前後]", text)
    if int(hour) > (12 if half else 23) or int(minute or 0) > 59:
        raise UserError(_("“{text}” is not a time.").format(text=text))
    return {
        "at": time(int(hour) % 12 + 12 * (half[0] in ("pm", "午後")) if half else int(hour), int(minute or 0))
    }


def _switch(word: str, on: Fields, off: Fields) -> Terms:
    return (
        (rf"(?:no|without) {word}|{word}(?: off| ?は?(?:なし|無し|オフ))", off),
        (rf"{word}(?: on(?! {_N} ?court)| ?(?:あり|オン))?", on),
    )


DAYS: Terms = (
    (
        rf"(?:{NUMERIC_DAY}|{COMING_DAY}|{NAMED_DAY}|{SHORT_DAY})(?! (?:out|down)\b|[香子美菜])",
        lambda text: {"days": {text}},
    ),
)
CLOCK: Terms = ((r"(?:午[前後] ?)?\d\d?(?:(?:[:.]\d\d)? ?[ap]m|[:.]\d\d|時(?:半|\d\d?分?)?(?!間))", _clock),)
HOUR: Terms = ((r"\d{1,4}", _clock),)
WEEKLY: Terms = (("every|毎週", {}),)
OFF: Terms = (("off|no|none|false|オフ|なし", {"off": True}),)
PLACES: Terms = (
    (r"no (?:max(?:imum)?|limit)|max(?:imum)? (?:off|none)|定員 ?なし", {"places": 0}),
    (rf"(?:max(?:imum)?|定員) ?{_N}(?:人|名| players| people)?", _number("places")),
    (rf"{_N} ?(?:places|players|people|人|名)", _number("places")),
)
GUEST_WORDS = ("guest", "guests", "visitor", "visitors", "ゲスト", "ビジター")
GUEST: Terms = (("|".join(GUEST_WORDS), {}),)
_PLAY: Terms = (
    (rf"(?:courts?|コート) ?(?:{_COURTS}{_COURT}|(?=\d+{_TO}){_COURT}|{_COURT}(?=番))番?", _courts),
    (rf"(?=[^コ]{{1,60}}+コ)(?:{_COURTS}{_COURT}番?|(?=\d+{_TO}){_COURT}番?|{_COURT}番)コート", _courts),
    (rf"{_N} ?(?:courts?|面|コート)|(?:courts?|コート) ?{_N}面?", _number("courts")),
    (rf"(?:games? )?to ?{_N}(?: points)?|{_N} ?(?:points|点(?:制|マッチ|先取)?)", _number("target")),
    *_switch(_HANDICAPS, {"handicaps": True}, {"handicaps": False}),
    *_switch("(?:singles|シングルス)", {"singles": True}, {"singles": False}),
    ("doubles|ダブルス", {"singles": False}),
    *_switch(
        "(?:mixed(?: doubles)?|(?:ミックス|混合)(?:ダブルス)?)", {"style": "mixed"}, {"not_style": "mixed"}
    ),
)
OPTIONS: Terms = (
    *_PLAY,
    *_switch("(?:rounds|ラウンド制?)", {"rounds": True}, {"rounds": False}),
    *_switch("(?:equals|同レベル|レベル別)", {"equals": True}, {"equals": False}),
    *_switch("(?:level(?: doubles)?|男女別)", {"style": "level"}, {"not_style": "level"}),
)
RULES: Terms = (
    (rf"(?:final:?|決勝は?) ?{_BEST_OF}|{_BEST_OF} final(?! (?:best|bo\d|one|1))", _number("final_of")),
    (_BEST_OF, _number("best_of")),
    (rf"groups? of {_N}", _number("size", kinds={"groups"})),
    (rf"box(?:es)? of {_N}", _number("size", kinds={"boxes"})),
    (rf"各{_N}[人名組]", _number("size")),
    (r"(?:groups?|pools?)(?: stage)?|予選(?:リーグ)?|グループ", {"kinds": {"groups"}}),
    (r"knock[ -]?out|ko|(?:single )?elimination|(?:決勝)?トーナメント|勝ち抜き", {"kinds": {"knockout"}}),
    (r"double[ -]round[ -]?robin", {"kinds": {"round robin"}, "twice": True}),
    (r"round[ -]?robin|all[ -]play[ -]all|総当た?り戦?|リーグ戦", {"kinds": {"round robin"}}),
    (r"box(?:es)?(?: league)?|ボックス(?:リーグ)?|入れ?替え?戦", {"kinds": {"boxes"}}),
    (r"americano|アメリカーノ", {"kinds": {"americano"}}),
    (r"no courts|courts off|コートなし", {"courts": 0}),
    (rf"{_N} points? (?:in )?(?:all|total)|(?:total(?: of)?|合計) ?{_N}(?: points|点)?", _number("total")),
    (rf"{_N} ?(?:points|点(?!先取)(?:制|マッチ)?)", _number("points")),
    *_PLAY,
    (rf"top {_N}(?: through)?|上位{_N}[人名組]?", _number("advance")),
    (rf"{_N} ?(?:games? each|rounds?)", _number("games")),
    (rf"{_N} ?(?:weeks?|週間?)", _number("weeks")),
)
# These mean something only among rules or options. Anywhere else they are remarks: "3 games in a row".
LOOSE_RULES: Terms = (
    (rf"{_N} ?(?:games?|試合)", _number("games")),
    *_switch("(?:plate|consolation|プレート|コンソレーション)", {"plate": True}, {"plate": False}),
    *_switch(
        "(?:(?:third|3rd)[ -]place(?: match| play[ -]?off)?|bronze(?: match)?|[3三]位決定戦)",
        {"third": True},
        {"third": False},
    ),
    ("twice|home (?:and|&) away|[2二]回戦制?|ホーム[&アンド]+アウェ[イー]", {"twice": True}),
    ("once|[1一]回戦制", {"twice": False}),
    ("no date|日付なし", {"undated": True}),
    ("anyone|誰でも", {"tag": ""}),
    ("double", {"singles": False}),
)
LOOSE_OPTIONS: Terms = (
    (r"\d{1,4}", _number("courts")),
    ("any(?: doubles)?", {"style": "any"}),
    ("round", {"rounds": True}),
)
# Formats that clubs play and the bot does not run.
OTHER_FORMATS: Terms = (
    (
        r"(?:double|triple)[ -](?:elim(?:ination)?|knock[ -]?out|ko)|mexicano|mixicano|swiss|monrad"
        r"|king of the (?:court|hill)|ダブル・?エリミネーション|敗者復活戦?|メキシカーノ|スイス(?:式|ドロー)|ラダー",
        lambda text: {"other": {text}},
    ),
)
# Reports, settings and queries read these in their own ways.
_ELSEWHERE = (
    r"friendl(?:y|ies)|フレンドリー|親善|練習試合|walk[ -]?over|w/o|不戦[勝敗]|ret(?:ired)?|棄権|timed|時間制"
    rf"|badminton|pickleball|tennis|squash|padel|バドミントン|ピックルボール|卓球|スカッシュ|テニス|パデル|courts|{PERIOD}"
    r"|january|february|september|october|november|december|\d\d?月"
)
_KNOWN = (*dict(DAYS + PLACES + GUEST + OTHER_FORMATS + RULES + OPTIONS), _ELSEWHERE)
# Too common in remarks to be worth a question: "one game to go", "2 points in it".
_EVERYDAY = re.compile(
    r"(?i)(?:to )?(?:one|two|three|four|five)(?: game| points| people| players)?|[1-5] ?(?:points|点)|group|pool|box|(?-i:Ko)"
)
_FAREWELL = re.compile(r"(?i)(?:see (?:you|ya|u)(?: all)? |また)$")
_JOINTS = re.compile(
    r"(?i)\b(?:with|and|then|on|in|at|for|from|only|a|the|please|pls|thanks)\b|[,、・&/.!。()]"
    r"|お願いします|ください|から|のみ|限定|(?<!\w)[のでにとはをも](?!\w)"
)
_LATIN = r"[\dA-Za-zÀ-ɏ]"


@cache
def _pattern(patterns: tuple[str, ...]) -> re.Pattern[str]:
    """A term neither starts nor ends inside a word or a score. Japanese has no spaces to tell by."""
    edge, either = f"(?:(?<!{_LATIN})|(?!{_LATIN}))", "|".join(f"({pattern})" for pattern in patterns)
    return re.compile(rf"(?=\w){edge}(?:{either}){edge}(?<!\d(?=[:.]\d| ?{_TO} ?\d))", re.I)


def take(
    text: str, terms: Terms, unless: Callable[[re.Match[str]], object] | None = None
) -> tuple[Fields, str]:
    """What these terms say in the text, and the rest of it. Two that contradict each other are refused."""
    fields: Fields = {}
    typed: dict[str, str] = {}

    def taken(found: re.Match[str]) -> str:
        if unless and unless(found):
            return found[0]
        meaning = terms[(found.lastindex or 0) - 1][1]
        for field, value in (meaning(found[0].lower()) if callable(meaning) else meaning).items():
            if isinstance(value, set):
                fields[field] = fields.get(field, set()) | value
            elif fields.setdefault(field, value) != value:
                raise _both(typed[field], found[0])
            typed[field] = found[0]
        return " "

    rest = _pattern(tuple(pattern for pattern, _meaning in terms)).sub(taken, text)
    return fields, rest.strip()


def only(words: Collection[str]) -> str | None:
    """The one word, if there is any. Two are refused."""
    if len(words) > 1:
        raise _both(*sorted(words)[:2])
    return min(words, default=None)


def _both(first: str, second: str) -> UserError:
    return UserError(
        _("That says both “{first}” and “{second}”. Choose one.").format(first=first, second=second)
    )


def known_in(text: str) -> list[tuple[int, int]]:
    """Where the text has a word that some command reads."""
    return [
        found.span()
        for found in _pattern(_KNOWN).finditer(text)
        if not _EVERYDAY.fullmatch(found[0])
        and not (re.fullmatch("next week|来週", found[0]) and _FAREWELL.search(text, 0, found.start()))
    ]


def words_in(rest: str) -> list[str]:
    """What a reader has left, without the words that only join others."""
    return [word for word in _JOINTS.sub(" ", rest).split() if any(map(str.isalnum, word))]


def refuse_rest(rest: str, message: str | None = None) -> None:
    """Refuses the first word that a reader has left. `message` has `{text}` for it."""
    if words := words_in(rest):
        known = [rest[start:end] for start, end in known_in(rest)]
        raise UserError((message or _("I cannot use “{text}” here.")).format(text=[*known, *words][0][:32]))
