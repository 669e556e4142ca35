"""A competition's name and rules, as an organiser types them."""

import re
from collections.abc import Callable
from dataclasses import replace
from string import capwords
from typing import Any

from bot.club.record.rules import Rules
from bot.errors import UserError
from bot.games.names import look_alikes
from bot.i18n import _
from bot.notation.grammar.phrases import QUOTED
from bot.notation.line import Line
from cogs.roster.read import known_tag

Fields = dict[str, Any]

_N = r"(\d{1,4}|one|two|three|four|five)"
_BEST_OF = (
    rf"(?:best[ -]?of[ -]?|bo){_N}|{_N} ?(?:ゲームマッチ|セットマッチ|本勝負)|(one|1|single) game(?! each)"
)
_NUMBERS = {"single": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5}
# Each pattern gives its fields, from the number in it if it has one. The first that fits is taken.
_RULES: list[tuple[str, Callable[[int], Fields]]] = [
    (rf"(?:final:?|決勝は?) ?(?:{_BEST_OF})", lambda n: {"final_of": n}),
    (rf"(?:{_BEST_OF}) final(?! (?:best|bo\d|one|1))", lambda n: {"final_of": n}),
    (_BEST_OF, lambda n: {"best_of": n}),
    (rf"groups? of {_N}", lambda n: {"kind": "groups", "size": n}),
    (rf"box(?:es)? of {_N}", lambda n: {"kind": "boxes", "size": n}),
    (rf"各{_N}[人名組]", lambda n: {"size": n}),
    (
        r"(?:groups?|pools?)(?: stage)?|予選リーグ|予選|グループ",
        lambda n: {"kind": "groups"},
    ),
    (r"knock[ -]?out|ko|(?:single )?elimination|トーナメント|勝ち抜き", lambda n: {"kind": "knockout"}),
    (r"round[ -]?robin|all[ -]play[ -]all|総当た?り戦?|リーグ戦", lambda n: {"kind": "round robin"}),
    (r"box(?:es)?(?: league)?|ボックス(?:リーグ)?|入れ?替え?戦", lambda n: {"kind": "boxes"}),
    (r"americano|アメリカーノ", lambda n: {"kind": "americano"}),
    (r"singles|シングルス", lambda n: {"singles": True}),
    (r"mixed(?: doubles)?|(?:ミックス|混合)(?:ダブルス)?", lambda n: {"singles": False, "style": "mixed"}),
    (r"doubles|ダブルス", lambda n: {"singles": False, "style": "any"}),
    (
        r"no (?:handicaps?|head ?starts?)|(?:handicaps?|head ?starts?) off|ハンデ ?なし",
        lambda n: {"handicaps": False},
    ),
    (r"(?:handicap(?:s|ped)?|head ?starts?)(?: on)?|ハンデ ?(?:あり|戦)?", lambda n: {"handicaps": True}),
    (r"no courts|courts off|コートなし", lambda n: {"courts": 0}),
    (rf"{_N} ?(?:courts?|面|コート)|(?:courts?|コート) ?{_N}面?", lambda n: {"courts": n}),
    (rf"(?:games? )?to ?{_N}|{_N} ?(?:points|点制?)", lambda n: {"target": n}),
    (rf"top {_N}(?: through)?|上位{_N}[人名組]?", lambda n: {"advance": n}),
    (rf"{_N} ?(?:games?(?: each)?|rounds?|試合)", lambda n: {"games": n}),
    (rf"{_N} ?(?:weeks?|週間?)", lambda n: {"weeks": n}),
    (r"anyone|誰でも", lambda n: {"tag": ""}),
]
_SPELLED = (
    "knockout",
    "groups",
    "boxes",
    "americano",
    "singles",
    "doubles",
    "mixed",
    "handicap",
    "courts",
    "robin",
    "weeks",
)
RENAMING = r"(?i)(?:^|\s)(?:(?:re)?name|名前) "

_MOST_WORDS = 40
_FILLERS = r"(?:(?:with|and|then|on|in|for|only|tag|a)\s+|[,、・]\s*)*"
_END = r"(?:[\s,、・]+|$|(?<=[^\x00-\x7f]))"


def _mended(word: str) -> str:
    return (
        word
        if len(word) < 5 or word in (*_SPELLED, "single")
        else next(iter(look_alikes(word, _SPELLED)), word)
    )


def _rule_at(line: Line, text: str) -> tuple[Fields, str] | None:
    """The rule that the text starts with, and what is left."""
    for pattern, fields in _RULES:
        if found := re.match(rf"{_FILLERS}(?:{pattern}){_END}", text):
            number = next(filter(None, found.groups()), "0")
            return fields(_NUMBERS.get(number) or int(number)), text[found.end() :]
    found = re.match(rf"{_FILLERS}(\w[\w+-]*?)(?:['’]s)?(?: only|のみ|限定)?(?:[\s,、]+|$)", text)
    tag = found and known_tag(line, found[1])
    return ({"tag": tag}, text[found.end() :]) if found and tag else None


def _read(line: Line, text: str) -> tuple[Fields, str]:
    """The rules up to the first word that is none, and the text from there."""
    fields: Fields = {}
    text = " ".join(map(_mended, text.lower().split()))
    while text and (found := _rule_at(line, text)):
        kinds = {fields.get("kind"), found[0].get("kind")} - {None}
        if len(kinds) > 1 and kinds != {"groups", "knockout"}:
            raise UserError(_("That names two formats. Choose one."))
        fields, text = fields | found[0] | ({"kind": "groups"} if len(kinds) > 1 else {}), found[1]
    return fields, text


def take_quoted(text: str) -> tuple[str | None, str]:
    found = re.search(QUOTED, text)
    return (found[0][1:-1], f"{text[: found.start()]} {text[found.end() :]}") if found else (None, text)


def read_rules(line: Line, text: str) -> Rules:
    """They may end with the word `name` and a new name."""
    text, *named = re.split(RENAMING, text, maxsplit=1)
    name = (take_quoted(named[0])[0] or named[0]) if named else None
    fields, rest = _read(line, text)
    if rest:
        message = _(
            "“{text}” is not a rule or a tag. Try knockout, round robin, groups, boxes, americano, singles, mixed,"
            " handicap, “best of 3” or “3 courts”."
        )
        raise UserError(message.format(text=re.sub(f"^{_FILLERS}", "", rest).split()[0][:32]))
    return Rules(name=name, **fields)


def read_new(line: Line) -> Rules:
    """Without quotes, the name is what comes before the rules. A capitalised one, as in Winter Boxes, is in both."""
    words = line.text.split()[:_MOST_WORDS]
    if (quoted := take_quoted(line.text))[0] or not words:
        return replace(read_rules(line, quoted[1]), name=quoted[0])
    read = [_read(line, " ".join(words[i:])) for i in range(len(words))]
    start = next((i for i, (_fields, rest) in enumerate(read) if not rest), len(words))
    # What follows a format, or a name in capitals, is a wrong rule rather than more of the name.
    formats = [
        i for i in range(start) if words[i].islower() and "kind" in _read(line, " ".join(words[i : i + 2]))[0]
    ]
    capitals = [i + 1 for i, word in enumerate(words[:start]) if word[0].isupper() or word.isdecimal()]
    start = min([start, *formats, *capitals[1:][-1:]])
    end = next((i for i in range(start, len(words)) if not (start and words[i].istitle())), len(words))
    name = " ".join(words[:end])
    name = capwords(name) if name[1:].islower() else name
    return replace(read_rules(line, " ".join(words[start:])), name=name or None)
