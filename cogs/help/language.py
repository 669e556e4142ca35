"""Boils a question or a description down to terms, so that two ways of saying one thing meet."""

import re
import unicodedata
from collections.abc import Iterator

from bot.games.names import KANJI

# Words that mean the same wherever a club uses them. What leads to one command is among that command's `keywords`.
_ALIKE = """
    add create new another extra more 追加 増や 増え 新し 新規 作成 作り 作る 作っ
    change alter modify adjust switch update amend 変更 変え 切り替 切替
    remove delete erase wipe rid scrap 削除 消し 消す 消去 消せ 消え
    cancel scrub 取り消 取消 中止 キャンセル
    wrong mistake mistaken incorrect 違う 逆 accident accidentally error oops typo mistyped 間違 まちが ミス 誤
    fix correct mend 訂正 修正 直し 直す 直せ
    record report log submit input 入力 報告 記録 登録
    show see view list display look find 表示 見た 見る 見せ 見られ 一覧 確認 知り 調べ
    start begin began open launch 開始 始め 始ま はじめ 開く 開き
    end finish over 終了 終わ 終え おわ
    stop disable mute 止め 停止 オフ やめ
    choose pick select chose 選ぶ 選び 選ん 選択 選考 決め
    swap exchange trade 交換 入れ替 入替
    leave left quit 抜け
    join 参加
    win won winner beat beaten victory 勝
    lose lost loss loser defeat 負 敗
    game match 試合 ゲーム マッチ
    result score scoreline 勝敗 結果 スコア 点数 得点
    points rating rated ポイント レーティング レート
    rank table ladder leaderboard standings ranking position 順位表 順位 ランキング ランク 何位
    night session evening tonight practice 練習会 練習 今夜 今日
    event tournament competition comp cup championship tourney knockout 大会 トーナメント 選手権
    player member person people someone somebody anyone 選手 メンバー 会員 部員 プレイヤー 人
    organiser organizer admin administrator moderator mod committee 運営 管理者 幹事
    partner pair パートナー ペア 相方 組み 組む 組ん 組め
    opponent rival 相手
    court コート
    name 名前 氏名
    guest visitor visiting friend ゲスト ビジター 友達 友人 体験
    mention ping notification notify alert buzz 通知 メンション
    spreadsheet excel xlsx csv sheet workbook file エクセル スプレッドシート ファイル
    weekly 毎週 週間
    week 週 今週 来週
    month monthly 今月 先月 月間
    season year term シーズン 年度
    past old previous earlier last ago yesterday 過去 以前 昔 昨日 先週 前回 去年
    day date monday tuesday wednesday thursday friday saturday sunday tomorrow weekend 明日 日付
    fair even balanced balance equal 公平 互角 均等
    twice duplicate duplicated 重複 二重 二人 二回 二度
    best strongest 最強 一番
    injured injury hurt ill sick 怪我 けが ケガ 負傷
    everything whole entire 全部 全て すべて 全体
    not no never cannot without nobody ない ません なし ず
    why なぜ なんで どうして 理由
    who whom 誰 だれ
    when いつ
    i me my myself mine 私 自分 僕 俺
    next 次
    same 同じ
    men man male gents 男子 男性
    ladies lady women woman female 女子 女性
    fewer less reduce 減
"""
# These count only as part of a declared phrase, such as "sign up".
_SMALL = """
    a an the i else we us our you your he him his she her it its they them their this that these those there is am are was
    were be been do does did have has had can could will would should shall may must want need like please get got
    make made put go to of for from with at by as in on off up down out into about and or but so if than then not who
    when what where which how all any some just only still too very much many one bot use now also thing way let 今
"""
_UNCUT = ("evening", "standing", "here", "note")  # which are not even, stand, her and not
_SUFFIX = re.compile(r"(?<=\w{3})(?:ing|ed|(?<![su])s)$")
_TAIL = re.compile(r"(?<=\w{3})(?:e|(?<=(\w))\1)$")


def _stem(word: str) -> str:
    """Cuts an English word's ending, crudely but alike for all its forms: swap, swaps, swapped."""
    if (singular := word.removesuffix("s")) in _UNCUT:
        return singular
    word = _SUFFIX.sub("", re.sub(r"(?<=\w\w)ie[sd]$", "y", word))
    return _TAIL.sub("", _SUFFIX.sub("", word))


_GROUPS = [[*map(_stem, line.split())] for line in _ALIKE.strip().splitlines()]
_MEANING = {word: group[0] for group in _GROUPS for word in group}
_JAPANESE = "|".join(sorted((word for word in _MEANING if not word.isascii()), key=len, reverse=True))
_WORD = re.compile(rf"{_JAPANESE}|[a-z][a-z0-9]*|[ァ-ヶー]{{2,}}|(?P<kanji>(?:(?!{_JAPANESE})[{KANJI}])+)")
_REWRITTEN = (
    (r"n['’]t\b|\b(?:ca|do|does|did|is)nt\b", " not"),
    (r"['’][a-z]+", ""),
    (r"\b(\d+) ?- ?\1\b", " tie "),
    (r"\d+ ?- ?\d+", " score "),
    (r"(?<=[ぁ-ん])方法?|方法", " "),  # "the way to"
    (r"\b(?:to|until) \d+\b", " to target "),
    (r"how come", "why"),
    (r"[月火水木金土日]曜日?", " day "),
)
SMALL_WORDS = frozenset(map(_stem, _SMALL.split()))
SPELLINGS = frozenset(_MEANING)


def stems(text: str) -> Iterator[str]:
    """The words of a text without their endings. Japanese has no spaces, so unknown kanji are taken two by two."""
    text = unicodedata.normalize("NFKC", text).casefold()
    for pattern, plainer in _REWRITTEN:
        text = re.sub(pattern, plainer, text)
    for found in _WORD.finditer(text):
        if run := found["kanji"]:
            yield from (run[at : at + 2] for at in range(max(len(run) - 1, 1)))
        else:
            yield _stem(found[0])


def meaning(stem: str) -> str:
    return _MEANING.get(stem, stem)


def terms(text: str) -> frozenset[str]:
    return frozenset(map(meaning, stems(text)))
