"""What makes two spellings the same name, which names look alike, and how short a name can be."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

lazy from rapidfuzz import process
lazy from rapidfuzz.distance import OSA

from bot import limits
from bot.errors import UserError
from bot.games.days import NAMED_DAY
from bot.games.kanji import USUAL_SHAPES
from bot.games.player import Player
from bot.i18n import _

KANJI = "一-鿿㐀-䶿々﨑"  # for use inside a pattern's [ ]

_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_SAME = _KATAKANA_TO_HIRAGANA | {ord(mark): ord("'") for mark in "’‘ʼ"}
_PLAINER = str.maketrans("øłđıゖゕ", "oldiけか", "'-.()" + "".join(map(chr, range(0x300, 0x370))))
_EMOJI = "\u2190-\u27ff\u2900-\u2bff\U0001f000-\U0001faff"
_JOINER = "\u200d"
# Blank letters and variation selectors, which Unicode counts as printable. An emoji keeps what holds it together.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0e\U000e0100-\U000e01ef]"
    f"|(?<![{_EMOJI}])\ufe0f|(?<![{_EMOJI}\ufe0f]){_JOINER}|{_JOINER}(?![{_EMOJI}])"
)
# Most Japanese surnames have two kanji. These are the common ones that do not.
_SHORT_SURNAMES = "林森原関辻東南堀岡西谷星菅堤岸泉柳島北畑牧浜"
_LONG_SURNAMES = re.findall(
    "...",
    "佐々木長谷川五十嵐大久保久保田小野寺宇佐美小笠原佐久間東海林大和田宇都宮小田切波多野海老原日比野阿久津小山田二階堂三田村",
)
_PLAIN_NAME = re.compile(r"[^\W\d_]+(?:[ '’-][^\W\d_]+)*")
# Words that join, part or judge the sides of a line, so that a name made of them could be read two ways.
_RESERVED = re.compile(
    r"(?i)me|myself|i|im|we|us|and|with|vs?|x|versus|against|to|beats?|bt|def|w[io]n|wins|los[et]|ret|wo|timed"
    rf"|私|自分|僕|俺|わたし|ぼく|おれ|[と対がはに]|{NAMED_DAY}"
)


def tidy(text: str) -> str:
    """NFKC, single spaces, and no invisible characters that would make equal names differ or turn text round."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    if not text.isprintable():
        text = "".join(c for c in text if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _INVISIBLE.sub("", text))
    return " ".join(text.split())


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """A key that is equal for two spellings of one name: letter case, kana script and a trailing さん do not count."""
    key = tidy(name).casefold().translate(_SAME)
    return key.removesuffix("さん").strip() or key


def new_name(text: str) -> str:
    """The name as a new player gets it."""
    name = tidy(text)
    name = name.removesuffix("さん").strip() or name
    if not name:
        raise UserError(_("A name cannot be empty."))
    if len(name) > limits.NAME_LENGTH:
        message = _("A name has at most {limit} characters, and “{name}…” has more.")
        raise UserError(message.format(limit=limits.NAME_LENGTH, name=name[: limits.NAME_LENGTH]))
    return name


def look_alikes(key: str, known: Iterable[str]) -> list[str]:
    """The known keys that `key` may be a slip for, closest first."""
    if len(key) < 2:
        return []
    slips = 1 if len(key) < 8 else 2
    close = process.extract(key, list(known), scorer=OSA.distance, score_cutoff=slips, limit=None)
    return [other for other, distance, _place in close if distance and may_be_slip(key, other)][:3]


def may_be_slip(key: str, other: str) -> bool:
    """Whether one may be a slip for the other. Numbered players differ on purpose, as do Bo and Jo, or 山田 and 山本."""
    numbered = key.rstrip("0123456789") == other.rstrip("0123456789") and key[-1].isdigit()
    return not numbered and len(other) > 1 and max(len(key), len(other)) > 2


@lru_cache(maxsize=4096)
def name_words(name: str) -> tuple[str, ...]:
    """The words of a name as a hurried thumb types them: without accents, apostrophes, hyphens or rare kanji."""
    words = unicodedata.normalize("NFD", name_key(name).replace(".", " ")).translate(_PLAINER)
    return tuple(unicodedata.normalize("NFC", words).translate(USUAL_SHAPES).split())


def name_parts(words: tuple[str, ...]) -> set[str]:
    """The first names and surnames in a name. Japanese writes them with no space, so every likely cut counts."""
    if len(words) != 1:
        return {word for word in words if word.isalpha() and (len(word) > 1 or not word.isascii())}
    [word] = words
    cuts: Iterable[int] = ()
    if re.fullmatch(f"[{KANJI}]{{2,6}}", word):
        cuts = (3,) if word[:3] in _LONG_SURNAMES else (1, 2) if word[0] in _SHORT_SURNAMES else (2,)
    elif surname := re.match(f"[{KANJI}]+(?=[ぁ-んー]{{2,}}$)", word):
        cuts = (surname.end(),)
    return {word, *(word[:cut] for cut in cuts), *(word[cut:] for cut in cuts)} - {""}


def short_names(players: Iterable[Player]) -> dict[int, str]:
    """The shortest name that fits nobody else: Colin, Tom K, or failing those the whole name."""
    players = list(players)
    fitting = Counter(form for player in players for form in _forms(player))
    return {player.id: min(_unique(player, fitting), key=len) for player in players}


def _forms(player: Player) -> set[tuple[str, ...]]:
    """All that would be read as this player at least as readily as a first name is."""
    forms: set[tuple[str, ...]] = set()
    for words in map(name_words, (player.name, *player.aliases)):
        forms |= {(part,) for part in name_parts(words) | {"".join(words)}}
        forms |= {(word, later[0]) for i, word in enumerate(words) for later in words[i + 1 :]}
    return forms


def _unique(player: Player, fitting: Counter[tuple[str, ...]]) -> list[str]:
    names = [player.name]
    first, *rest = player.name.split()
    too_short = len(first) < 2 or (len(first) == 2 and first.isupper())  # JP would be J and P
    if rest and player.status != "forgotten" and not too_short and typed_name(first) == first:
        initial = rest[-1][0]
        # Beside a player called K, "Tom K" could be two people.
        clear = initial.isupper() and typed_name(initial) == initial and not fitting[name_words(initial)]
        forms = [first, f"{first} {initial}"] if clear else [first]
        names += [
            form
            for form in forms
            if fitting[words := name_words(form)] == 1 and (form == first or not fitting["".join(words),])
        ]
    return names


def typed_name(name: str) -> str:
    """The name as a suggested line must have it: in quotes if it holds a keyword, a digit or a mark."""
    if _PLAIN_NAME.fullmatch(name) and not any(map(_RESERVED.fullmatch, name.split())):
        return name
    return f"「{name}」" if re.search('["“”]', name) else f'"{name}"'
