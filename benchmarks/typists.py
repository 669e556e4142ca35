"""Seeded clubs, and known games typed the way people might type them. All of it is model-written."""

import random
import unicodedata
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from bot.games.player import Player

TODAY = date(2027, 1, 8)
KINDS = ("single names", "full names", "clashing first names", "keyword names", "Japanese")


def _listed(text: str) -> list[str]:
    return [item.replace("_", " ") for item in text.split()]


FIRST = _listed("""
    Aaron Abdul Adam Aisha Alan Alex Alice Amir Amy Andrew Ann Anna Arjun Ben Beth Bob Callum Carl Carla
    Carol Chen Chloe Chris Christine Claire Colin Dan Daniel David Dev Diana Ed Elena Ella Emily Emma
    Eric Erica Fatima Felix Fiona Frank Gemma George Grace Hannah Harry Helen Hugo Ian Imran Iris Jack
    James Jane Jo John José Julia Kate Kevin Kim Laura Lee Leo Liam Lin Lucy Maria Mario Martin Max Mei
    Mia Mohammed Nadia Neil Nina Olga Omar Paul Paula Pete Priya Rachel Raj Rob Ruth Ryan Sam Sarah
    Scott Simon Siobhán Sue Tim Tina Tom Uma Victor Wei Xavier Yusuf Zoë
""")
LAST = _listed("""
    Adams Ahmed Ali Allen Baker Bell Brown Campbell Carter Chan Chen Clark Cooper Davies Edwards Evans
    Fischer Fox García Green Gupta Hall Harris Hart Hill Hughes Jackson James Johnson Jones Kaur Kelly
    Khan Kim King Kowalski Lee Lewis Li Martin McDonald Mitchell Moore Morgan Müller Murphy Nguyen Novak
    O'Brien Parker Patel Price Reid Roberts Ross Rossi Scott Shah Silva Singh Smith Smith-Jones Stone
    Tan Taylor Thomas Turner Vance Walker Ward Watson White Wilson Wong Wood Wright Xu Young
""")
KEYWORD_NAMES = _listed("""
    Won_Kim May_Cooper V_Patel Will_Best Beat_Keller June_Day Sun_Li Jan_Court Mark_Long Andy_To
    April_Love Win_Aung Tuesday_Hall Victor_Good Joy_Guest Ret_Varma Lucky_Singh Won Beat Sat Max_Timed
    Ann_Won X Tom_Late
""")
SURNAMES = _listed("""
    佐藤 鈴木 高橋 田中 伊藤 渡辺 山本 中村 小林 加藤 吉田 山田 佐々木
    山口 松本 井上 木村 林 清水 森 長谷川 池田 大久保 勝田
""")
GIVEN = _listed("""
    太郎 花子 翔太 美咲 健 大輔 陽子 さくら ゆうと 直樹 愛 健太郎 あおい
    拓也 はるか 勝 ひとみ 誠 七海 ケン
""")
REMARKS = _listed("""
    great_game gg what_a_match! close_one thanks_all 🏸 😅😅 phew good_game_guys well_played so_tired_now
    rematch_pls that_was_brutal lol finally! Epic_rallies shuttles_were_rubbish my_legs_are_jelly cheers
    unbelievable_scenes (tight) Cracking_match banger
""")
JAPANESE_REMARKS = _listed("""
    ナイスゲーム お疲れ様でした 接戦でした ありがとうございました 楽しかった！
    笑 🏸 いい試合 くやしい
""")
_NEIGHBOURS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")


@dataclass(frozen=True)
class Typed:
    text: str
    a: tuple[int, ...]
    b: tuple[int, ...]
    scores: tuple[tuple[int, int], ...]
    day: date
    slip: bool
    ambiguous: bool  # a name as typed, or two side by side, fits somebody else as well


def club(kind: str, size: int, rng: random.Random) -> list[Player]:
    """The first player is the sender, with account 1."""
    names = dict.fromkeys(rng.sample(KEYWORD_NAMES, 12) if kind == "keyword names" else ())
    firsts = rng.sample(FIRST, max(size // 4, 6)) if kind == "clashing first names" else FIRST
    style = rng.choice(["{0}{1}", "{0} {1}", "{0}"])
    while len(names) < size:
        if kind == "Japanese":
            name = style.format(rng.choice(SURNAMES), rng.choice(GIVEN))
            name = rng.choice(GIVEN) if name in names else name
        elif kind == "single names":
            name = rng.choice(FIRST)
            name += f" {rng.choice(LAST)[0]}" if name in names else ""
        else:
            name = f"{rng.choice(firsts)} {rng.choice(LAST)}"
        names[name] = None
    return [Player(i, name, member=1 if i == 1 else None) for i, name in enumerate(names, 1)]


def _plain(text: str) -> str:
    text = "".join(c for c in unicodedata.normalize("NFD", text) if not "\u0300" <= c <= "\u036f")
    return unicodedata.normalize("NFC", text).replace("'", "")


def _words(name: str) -> list[str]:
    surname = next((s for s in SURNAMES if name.startswith(s) and name[len(s) :] in GIVEN), None)
    return [surname, name[len(surname) :]] if surname else name.split()


class Typist:
    def __init__(self, players: list[Player], japanese: bool, rng: random.Random) -> None:
        self.players, self.japanese, self.rng = players, japanese, rng
        self._words = {p.id: [_plain(word).lower() for word in _words(p.name)] for p in players}

    def fitting(self, typed: str) -> set[int]:
        """Whom a person with the roster in hand could take this for. It shares no code with the reader."""
        words = [_plain(word).lower() for word in typed.split()]
        tests = [
            lambda own: "".join(own) == "".join(words),
            lambda own: words[0] in own and len(words) == 1,
            lambda own: (
                own[0] == words[0] and len(words) == 2 and own[-1].startswith(words[1]) and len(own) > 1
            ),
            lambda own: len(words) == 1 and any(word.startswith(words[0]) for word in own),
        ]
        return next(
            (found for test in tests if (found := {p for p, own in self._words.items() if test(own)})), set()
        )

    def _name(self, player: Player) -> str:
        """A form that the typist knows to be somebody else's whole name is not used."""
        rng, words = self.rng, _words(player.name)
        forms = [player.name, words[0], words[0], words[0]]
        if len(words) > 1 and len(words[0]) > 1:
            forms += [words[-1]] if len(words[-1]) > 1 else []
            forms += [] if self.japanese else [f"{words[0]} {words[-1][0]}"]
        if len(words[0]) > 5 and not self.japanese:
            forms.append(words[0][:4])
        form = rng.choice(forms)
        careless = rng.random() < 0.25
        fitting = self.fitting(form)
        usable = player.id in fitting and (careless or len(fitting) == 1) and (len(form) > 1 or self.japanese)
        return form if usable else player.name

    def _slip(self, name: str) -> str:
        rng = self.rng
        at = rng.randrange(len(name) - 1)
        if not (name[at : at + 2].isalpha() and name.isascii()):
            return name
        row = next(row for row in _NEIGHBOURS if name[at].lower() in row)
        beside = row[abs(row.index(name[at].lower()) - 1)]
        slipped = (
            name[:at]
            + rng.choice(
                [name[at + 1] + name[at], name[at + 1], name[at] * 2 + name[at + 1], beside + name[at + 1]]
            )
            + name[at + 2 :]
        )
        # Nobody could notice a slip that spells another member.
        return name if self.fitting(slipped) - self.fitting(name) else slipped

    def line(self) -> Typed:
        rng = self.rng
        people = rng.sample(self.players, rng.choice([2, 4, 4]))
        names = [self._name(player) for player in people]
        half = len(people) // 2
        ambiguous = any(len(self.fitting(name)) > 1 for name in names)
        slip, victim = False, rng.randrange(len(names))
        if rng.random() < 0.15 and len(names[victim]) > 3 and not self.japanese:
            slipped = self._slip(names[victim])
            slip, names[victim] = slipped != names[victim], slipped
        for i, player in enumerate(people):
            if player.member and rng.random() < 0.7:
                names[i] = rng.choice(["私", "自分"] if self.japanese else ["me", "Me", "<@1>"])
        scores = self._scores()
        yesterday = rng.random() < 0.08
        text = (self._japanese if self.japanese else self._english)(
            names[:half], names[half:], scores, yesterday
        )
        side_by_side = (f"{x} {y}" for x, y in pairwise(names))
        ambiguous |= any(pair.lower() in text.lower() and self.fitting(pair) for pair in side_by_side)
        ids = tuple(player.id for player in people)
        return Typed(text, ids[:half], ids[half:], scores, TODAY - timedelta(yesterday), slip, ambiguous)

    def _scores(self) -> tuple[tuple[int, int], ...]:
        rng = self.rng
        won = rng.choice([[1], [1], [1], [1], [0], [0], [1, 1], [1, 0, 1], [0, 1, 0]])
        losers = [rng.choice([*range(4, 20), 20, 22]) for _ in won]
        return tuple((max(21, n + 2), n)[:: 1 if w else -1] for w, n in zip(won, losers, strict=True))

    def _english(
        self, a: list[str], b: list[str], scores: tuple[tuple[int, int], ...], yesterday: bool
    ) -> str:
        rng = self.rng
        joint = rng.choice([" ", " ", " & ", " and ", "/", " + ", ", ", "&"])
        a_won = scores[-1][0] > scores[-1][1]
        verbs = ["beat", "beat", "def", "won against", "bt"] if a_won else ["lost to"]
        verb = rng.choice(["vs", "vs", "v", "vs.", "against", "-", "", None, *verbs])
        if verb == "lost to" and rng.random() < 0.5:
            scores = tuple(pair[::-1] for pair in scores)
        dash = rng.choice(["-", "-", "-", "-", ":", " - ", "–", " " if len(scores) == 1 else "-"])
        score = rng.choice([" ", ", "]).join(f"{x}{dash}{y}" for x, y in scores)
        if len(scores) > 1 and verb in verbs and rng.random() < 0.4:
            score = f"2-{len(scores) - 2} ({score})"
        first, second = joint.join(a), joint.join(b)
        text = (
            f"{first} {score} {second}"
            if verb is None
            else f"{first} {verb} {second}{rng.choice([' ', ' ', ', ', ': '])}{score}"
        )
        text += " yesterday" * yesterday
        if rng.random() < 0.25:
            text += rng.choice([" ", ", ", ". ", " - "]) + rng.choice(REMARKS)
        case = rng.choice([str, str, str.lower, str.lower, str.lower, str.capitalize, str.upper, _plain])
        return " ".join(case(text).split())

    def _japanese(
        self, a: list[str], b: list[str], scores: tuple[tuple[int, int], ...], yesterday: bool
    ) -> str:
        rng = self.rng
        joint, honorific = rng.choice(["・", "と", "、", "　", "＆"]), rng.choice(["", "", "さん", "くん"])
        first, second = (
            joint.join(name + honorific * (name not in ("私", "自分")) for name in side) for side in (a, b)
        )
        dash = rng.choice(["-", "-", "ー", "対", "－"])
        score = rng.choice(["、", "　"]).join(f"{x}{dash}{y}" for x, y in scores)
        if rng.random() < 0.3:
            score = score.translate(str.maketrans("0123456789", "０１２３４５６７８９"))
        verb = rng.choice(
            ["勝ち", "勝ちました", "勝利"] if scores[-1][0] > scores[-1][1] else ["負け", "負けました"]
        )
        forms = [
            "{0} 対 {1} {2}",
            "{0}対{1}　{2}",
            "{0} vs {1} {2}",
            "{0}vs{1}{2}",
            "{0}　{2}　{1}",
            "{0}が{1}に{2}で{3}",
        ]
        text = "昨日 " * yesterday + rng.choice(forms).format(first, second, score, verb)
        return text + (f"　{rng.choice(JAPANESE_REMARKS)}" if rng.random() < 0.25 else "")
