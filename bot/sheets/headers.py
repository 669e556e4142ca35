"""What the words of a column's header say about it."""

import re
from functools import lru_cache
from itertools import pairwise

_MEANINGS = {
    "date": "date dates when timestamp datetime evening night datum fecha data dato 日付 日時 年月日 月日 試合日"
    " 開催日 日程 日期",
    "year": "year 年",
    "month": "month 月",
    "day": "day 日",
    "time": "time hour zeit uhrzeit heure hora 時刻 時間",
    "score": "score scores points point pts goals goal punkte tore puntos pontos punti punten marcador placar"
    " スコア 得点 点数 ポイント 点 比分 得分",
    "result": "result results outcome ergebnis resultado résultat resultat risultato uitslag 結果 勝敗",
    "game": "game set g s gm leg satz manche decider ゲーム セット",
    "tally": "games sets sätze juegos jeux",
    "tiebreak": "tiebreak tiebreaker tb stb mtb タイブレーク",
    "team": "team teams pair side t doubles mannschaft equipo équipe equipe pareja dupla squadra チーム ペア 組",
    "player": "player players name names p forename firstname user member members attack attacker offence offense"
    " defence defense defender front back forward man lady woman striker keeper goalie spieler vorname joueur nom prénom jugador"
    " nombre jogador nome giocatore speler naam 選手 名前 氏名 会員 プレイヤー プレーヤー 前衛 後衛 选手 姓名",
    "given": "given 名",
    "surname": "surname last lastname family nachname apellido apellidos 姓",
    "partner": "partner teammate mate partenaire compañero parceiro パートナー 相方",
    "winner": "winner winners winning win won w victor beat sieger gewinner gagnant gagnants vainqueur ganador"
    " ganadores vencedor vincitore winnaar 勝者 勝ち 勝利 勝 胜者",
    "loser": "loser losers runner losing lose loss lost l verlierer perdant perdants perdedor perdedores perdente"
    " verliezer 敗者 負け 敗北 敗 負 负者",
    "opponent": "opponent opponents opp opposition against them their conceded gegner adversaire rival adversário"
    " 対戦相手 相手 失点",
    "colour": "red blue white black yellow green home away host guest visitor left right heim gast local"
    " visitante domicile extérieur 赤 青 白 紅 左 右",
    "id": "id ids no nr num number 番号",
    "void": "forfeit forfeited walkover retired void deleted cancelled canceled 棄権 不戦勝",
    "other": "note notes comment comments remark remarks memo court table venue location place round week"
    " season diff difference margin delta change rating ratings elo rank ranking seed mu sigma total sum"
    " average avg duration minutes mins length target handicap start index row type format mode category"
    " event division league tournament competition stage referee ref umpire schiri arbitre árbitro scorer by"
    " reporter resting sitting bye wins losses played streak odds expected probability status weekday club"
    " country nationality age before after hcap hcp hdcp ハンデ 備考 メモ コート 会場 場所 差 合計 レート レーティング"
    " 順位 種目 審判 記録者 曜日 勝率 勝数 敗数 試合数 回戦",
    "sex": "sex gender 性別 男女",
    "level": "level grade ability standard strength skill class レベル ランク 級 クラス",
    "tags": "tag tags group groups section タグ グループ 所属 区分",
    "filler": "of the on at final my our for match 試合 第 目",
}
_MEANING = {word: meaning for meaning, words in _MEANINGS.items() for word in words.split()}
_SIDES = "winner", "loser", "opponent", "colour"
_MARKS = {"a": 1, "b": 2, "c": 3, "d": 4, "one": 1, "two": 2, "first": 1, "second": 2, "x": 1, "y": 2}
_MARKS |= {str(number): number for number in range(1, 10)}
_PHRASES = {r"played\W*(on|at)|date\W*played": "date", r"((?<=\d)(st|nd|rd|th)|['’]s)\b": "", "#": " no "}
_PHRASES |= {r"w/l": "result", r"\+/-": "diff", r"tie\W*break": "tiebreak", r"\b(won|lost) by": r"\1"}
_JAPANESE = sorted((word for word in _MEANING if word >= "\u3000"), key=len, reverse=True)
_TOKEN = re.compile("|".join([*_JAPANESE, r"[a-zß-ɏͰ-ӿ\u0307]+|\d+|[^\W_]"]))
_LONG = "|".join(sorted((w for w in _MEANING if len(w) > 2 and w.isascii()), key=len, reverse=True))
_RUN_TOGETHER = re.compile(f"({_LONG})({_LONG}|[ab])")


class Header:
    """`marks` number the column among its like: A1 gives 1 and 1, Team B gives 2. `stem` is its other words."""

    def __init__(self, text: str) -> None:
        text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text).casefold()
        for phrase, word in _PHRASES.items():
            text = re.sub(phrase, word, text)
        split = ((w, None if w in _MEANING else _RUN_TOGETHER.fullmatch(w)) for w in _TOKEN.findall(text))
        self.tokens = tokens = tuple([*(parts.groups() if parts else [word]) for word, parts in split])
        self.meanings = frozenset(_MEANING[word] for word in tokens if word in _MEANING)
        self.marks = tuple(_MARKS[word] for word in tokens if word in _MARKS)
        self.stem = tuple(word for word in tokens if word not in _MARKS)
        # Made of header words alone, so unlikely to be a name or a note.
        self.is_plain = bool(self.meanings) and all(word in _MEANING for word in self.stem)
        sides = (w if _MEANING[w] == "colour" else _MEANING[w] for w in tokens if _MEANING.get(w) in _SIDES)
        self.side_word = next(sides, "")  # names a side outright: winner, loser, opponent, red, home
        letter = next((word for word in tokens if word in "ab"), None)
        self.side = self.side_word or self.mark_of("team") or self.mark_of("player") or letter
        self.words = {w for w in (*tokens, self.side_word) if len(w) > 1 or w > "z"}  # that tie it to others

    def says(self, *meanings: str) -> bool:
        return not self.meanings.isdisjoint(meanings)

    def mark_of(self, meaning: str) -> int | None:
        """The mark that follows a word: the team of "Player 1, team B" is 2."""
        after = (mark for word, mark in pairwise(self.tokens) if _MEANING.get(word) == meaning)
        return next((_MARKS[mark] for mark in after if mark in _MARKS), None)

    def fit(self, other: Header) -> int:
        """2 if it is the other header, and 1 if it is a part of it."""
        same = self.tokens == other.tokens and self.stem
        return 2 if same else bool(self.words) and {*self.tokens} <= {*other.tokens}


read_header = lru_cache(4096)(Header)
