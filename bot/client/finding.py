"""From a word that is no command to the commands that it may be about."""

import re
from collections import Counter

from bot.client.command import Command, Commands
from bot.games.names import look_alikes
from bot.i18n import _

# Other words for a command. What follows them means the same after the command itself.
_SYNONYMS = {
    "result": "report score game match record played 結果 報告 スコア",
    "won": "win winner beat 勝ち 勝った",
    "undo": "delete cancel oops mistake wrong 取消 取り消し",
    "edit": "fix correct change 訂正 修正",
    "games": "history results log 履歴",
    "rank": "ladder league 順位 順位表 ランキング",
    "predict": "odds chance forecast 予想",
    "handicap": "headstart ハンデ",
    "pair": "teams pairs balance ペア 組み合わせ",
    "in": "join here checkin back coming signup 参加",
    "out": "break leave rest pause bye checkout 休憩 退出",
    "night": "tonight courts session 練習会",
    "event": "cup championship bracket boxes 大会 トーナメント",
    "player": "points rating プロフィール ポイント",
    "player link": "claim register iam",
    "export": "backup download",
    "help": "commands start ヘルプ 使い方",
}
_MEANT = {word: name for name, words in _SYNONYMS.items() for word in words.split()}
_MOST_FOUND = 4


def meant(commands: Commands, word: str) -> Command | None:
    """The one command that `word` stands for: by another name, without its group, or with a slip."""
    if word in _MEANT:
        return commands.by_name[_MEANT[word]]
    under = subcommands(commands, word)
    return under[0] if len(under) == 1 else None if under else slip_for(commands, word)


def slip_for(commands: Commands, word: str) -> Command | None:
    names = [spelling for each in commands.under("") for spelling in (each.name, *each.aliases)]
    return next((commands.find(name)[0] for name in look_alikes(word, names)), None)


def subcommands(commands: Commands, word: str) -> list[Command]:
    return [each for name, each in commands.by_name.items() if name.partition(" ")[2] == word]


def about(commands: Commands, words: str) -> list[Command]:
    """Finds the command that the words name, or else those whose description has them."""
    if found := commands.find(words)[0] or meant(commands, words):
        return [found]
    if under := subcommands(commands, words):
        return under
    described = {
        name: f"{_(c.summary)} {_(c.details or c.summary)}".lower() for name, c in commands.by_name.items()
    }
    fit: Counter[str] = Counter()
    for word in words.split():
        stem = re.escape(re.sub(r"(?<=\w{4})(s|ing|ed)$", "", word))
        having = [name for name, text in described.items() if re.search(f"(?<![a-z]){stem}", text)]
        fit.update(dict.fromkeys(having, len(described) // max(len(having), 1)))  # a rare word says more
    best = fit.most_common(_MOST_FOUND)
    return [commands.by_name[name] for name, score in best if score == best[0][1]]
