"""What the words of a column's header say about it."""

import re
from dataclasses import dataclass
from functools import lru_cache

_MEANINGS = {
    "date": "date dates when timestamp datetime evening night datum fecha data 日付 日時 年月日 月日 試合日"
    " 開催日 日程",
    "year": "year 年",
    "month": "month 月",
    "day": "day 日",
    "time": "time hour zeit uhrzeit heure hora 時刻 時間",
    "score": "score scores points point pts goals goal punkte tore puntos スコア 得点 点数 ポイント 点",
    "result": "result results outcome ergebnis resultado résultat uitslag 結果 勝敗",
    "game": "game set g s gm leg satz ゲーム セット",
    "team": "team teams pair side t doubles equipo équipe pareja チーム ペア 組",
    "player": "player players name names p surname forename user member members attack attacker offence offense defence defense"
    " defender front back forward striker keeper goalie spieler joueur jugador 選手 名前 氏名 会員 プレイヤー"
    " プレーヤー 前衛 後衛",
    "partner": "partner teammate mate パートナー 相方",
    "winner": "winner winners winning win won w victor sieger gewinner gagnant ganador 勝者 勝ち 勝利 勝",
    "loser": "loser losers runner losing lose loss lost l verlierer perdant perdedor 敗者 負け 敗北 敗 負",
    "opponent": "opponent opponents opp opposition against them their conceded gegner 対戦相手 相手 失点",
    "colour": "red blue white black yellow green home away host guest visitor left right heim gast 赤 青 白"
    " 紅 左 右",
    "id": "id ids no nr num number 番号",
    "void": "forfeit forfeited walkover retired void deleted cancelled canceled 棄権 不戦勝",
    "other": "note notes comment comments remark remarks memo court table venue location place round week"
    " season diff difference margin delta change rating ratings elo rank ranking seed mu sigma total sum"
    " average avg duration minutes mins length target handicap start index row type format mode category"
    " event division league tournament referee umpire scorer by reporter wins losses played games sets streak odds"
    " expected probability status weekday club country nationality age before after 備考 メモ コート"
    " 会場 場所 差 合計 レート レーティング 順位 種目 審判 記録者 曜日 勝率 勝数 敗数 試合数 回戦",
    "sex": "sex gender 性別 男女",
    "level": "level grade ability standard strength skill class レベル ランク 級 クラス",
    "tags": "tag tags group groups section タグ グループ 所属 区分",
    "filler": "of the on at final my our for match 試合 第 目 名",
}
_MEANING = {word: meaning for meaning, words in _MEANINGS.items() for word in words.split()}
_MARKS = {"a": 1, "b": 2, "c": 3, "d": 4, "one": 1, "two": 2, "first": 1, "second": 2, "x": 1, "y": 2}
_MARKS |= {str(number): number for number in range(1, 10)}
_JAPANESE = sorted((word for word in _MEANING if word >= "\u3000"), key=len, reverse=True)
_TOKEN = re.compile("|".join([*_JAPANESE, r"[a-zß-ɏͰ-ӿ]+|\d+|[^\W_]"]))
_LONG = "|".join(sorted((w for w in _MEANING if len(w) > 2 and w.isascii()), key=len, reverse=True))
_RUN_TOGETHER = re.compile(f"({_LONG})({_LONG}|[ab])")


@dataclass(frozen=True)
class Header:
    """`marks` number the column among its like: A1 gives 1 and 1, Team B gives 2."""

    tokens: tuple[str, ...]
    meanings: frozenset[str]
    marks: tuple[int, ...]

    def says(self, *meanings: str) -> bool:
        return not self.meanings.isdisjoint(meanings)

    def mark_of(self, meaning: str) -> int | None:
        """The mark that follows a word: the team of "Player 1, team B" is 2."""
        for word, after in zip(self.tokens, self.tokens[1:], strict=False):
            if _MEANING.get(word) == meaning and after in _MARKS:
                return _MARKS[after]
        return None

    @property
    def side_word(self) -> str:
        """A word that names a side outright: winner, loser, opponent, red, home."""
        for word in self.tokens:
            meaning = _MEANING.get(word)
            if meaning in ("winner", "loser", "opponent", "colour"):
                return word if meaning == "colour" else meaning
        return ""

    @property
    def is_plain(self) -> bool:
        """Made of header words alone, so unlikely to be a name or a note."""
        return bool(self.meanings) and all(word in _MEANING or word in _MARKS for word in self.tokens)


@lru_cache(4096)
def read_header(text: str) -> Header:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).casefold().replace("#", " no ")
    spaced = re.sub(r"played[\W_]*(on|at)|date[\W_]*played", "date", spaced)
    spaced = (
        re.sub(r"((?<=\d)(st|nd|rd|th)|['’]s)\b", "", spaced).replace("w/l", "result").replace("+/-", "diff")
    )
    tokens: list[str] = []
    for word in _TOKEN.findall(spaced):
        parts = None if word in _MEANING else _RUN_TOGETHER.fullmatch(word)
        tokens += parts.groups() if parts else [word]
    meanings = frozenset(_MEANING[word] for word in tokens if word in _MEANING)
    return Header(tuple(tokens), meanings, tuple(_MARKS[word] for word in tokens if word in _MARKS))
