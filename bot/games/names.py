"""What makes two spellings the same name, and which names look alike."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot import limits
from bot.errors import UserError
from bot.i18n import _

_KATAKANA_TO_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_SAME = _KATAKANA_TO_HIRAGANA | {ord(mark): ord("'") for mark in "’‘ʼ"}
_JOINER = "\u200d"  # holds an emoji together


def tidy(text: str) -> str:
    """NFKC, single spaces, and no invisible characters that would make equal names differ."""
    text = " ".join(unicodedata.normalize("NFKC", text).split())
    if text.isprintable():
        return text
    return "".join(c for c in text if c == _JOINER or unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Equal for two spellings of one name: letter case, kana script and a trailing さん do not count."""
    key = tidy(name).casefold().translate(_SAME)
    return key.removesuffix("さん").strip() or key


def new_name(text: str) -> str:
    """The name as a new player gets it."""
    name = tidy(text).strip()
    name = name.removesuffix("さん").strip() or name
    if not name.strip(_JOINER):
        raise UserError(_("A name cannot be empty."))
    if len(name) > limits.NAME_LENGTH:
        message = _("A name has at most {limit} characters, and “{name}…” has more.")
        raise UserError(message.format(limit=limits.NAME_LENGTH, name=name[: limits.NAME_LENGTH]))
    return name


def look_alikes(key: str, known: Iterable[str]) -> list[str]:
    """The known keys that `key` may be a slip for, closest first."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if len(key) < 2:
        return []
    slips = 1 if len(key) < 8 else 2
    close = process.extract(key, list(known), scorer=OSA.distance, score_cutoff=slips, limit=None)
    return [other for other, distance, _place in close if distance and _may_be_slip(key, other)][:3]


def relatives(key: str, known: Iterable[str]) -> list[str]:
    """The known keys that begin with `key`, or that it begins with: Max and Maximilian, 山田 and 山田太郎."""

    def related(short: str, long: str) -> bool:
        return (
            len(short) >= (3 if short.isascii() else 2) and long.startswith(short) and not long[-1].isdigit()
        )

    return [other for other in known if related(*sorted((key, other), key=len))][:3]


def _may_be_slip(key: str, other: str) -> bool:
    # Numbered players differ on purpose, and so do two-character names such as Bo and Jo, or 山田 and 山本.
    numbered = key.rstrip("0123456789") == other.rstrip("0123456789") and key[-1].isdigit()
    return not numbered and len(other) > 1 and max(len(key), len(other)) > 2
