"""Everyday words, so that a remark is not taken for a newcomer. A word that is missing here costs a question."""

import re

from bot.games.names import name_key


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# These may change what a line means, so a line is never stored unasked without them.
_WEIGHTY = _words("""
    not never nearly almost didn't didnt don't dont doesn't doesnt can't cant cannot won't wont isn't isnt aren't
    wasn't wasnt except without maybe might if unless ago week weeks weekend month tomorrow twice times start
    starts started starting handicap headstart wrong ignore correction void cancelled abandoned unfinished
    stopped reverse reversed opposite swapped instead practice joking kidding
""")
# Remarks, and somebody's first name or surname too.
_NAME_LIKE = _words("""
    will may mark good best long day young hard close little love strong sharp lucky happy hope joy so do an he
    no ok ta ha oh go king hall park bird ball back fair early rush wall quick short low rich march
    man boy money summer winter spring sweet bright lane tan
""")
_REMARKS = _words("""
    a about absolute absolutely actually after ages ahead all already also always am amazing another any anyone
    are arrived arriving as at available away awesome awful bad be because been before behind being
    better big bit both brilliant broke broken brutal bus but bye came can car champ champion champions cheers
    class classic club come comeback coming congrats congratulations could count court cracker cracking cup
    decent decider definitely deuce did does doing done down drinks easily easy effort end enjoyed epic even evening ever
    every everybody everyone excellent exhausted fab fantastic far fast feeling few final finals fine finish
    finished first five fluke folks form four friend from fun game games get getting gg ggs going gone
    gonna got great guys gutted had haha hahaha half has have having he's hehe hello her here hey hi him his home
    hot hour hours how hurt i'd i'll i've im in injured injury intense into is it it's its join joining just keen kept
    knackered knee ladder ladies lads last late later league leave leaving left legs let's lets like lmao lol look
    lots lovely luck made make many match matches mate min mins minute minutes more morning much my nail nailbiter
    need needed net new next nice night of off omg omw on once one only oops or other our out outside over
    parking people phew play player players playing point points poor present pretty pub quite racket
    racquet rallies rally ready really rematch result results revenge right round run running same see semi
    serve serves session set sets she she's shocking shortly shot shots should shuttle shuttles smash smashes
    solid some soon sorry sry still streak stuck such super superb sure terrible than thank thanks
    thankyou that that's thats the their them there these they this those though three thriller thx tight till
    time tired took tough tournament traffic train two ty unlucky until up upset us very wait waiting want warm
    warmup was way we'll we're well went were what what's when where which while who why woo woohoo work would
    wow wp yay yeah yep yes yet you you're your
""")
_BY_ITS_ENDING = re.compile(r"[a-z]{3,}(?:[^aeiourl]ly|ally|ully|ely)")
_JAPANESE = re.compile(
    "です|でした|ます|ました|ません|かった|だった|ない[すで]|げーむ|ありがと|疲れ|おつかれ|試合|接戦|熱戦|遅れ|遅刻|おくれ|ごめん"
    "|よろしく|宜しく|お願い|おねがい|楽し|悔し|くやし|たのし|惜し|残念|最高|逆転|圧勝|完敗|到着|参加|早退|帰り|こんばんは|こんにちは|おはよう"
    "|りべんじ|でゅーす|練習|次は|^(?:笑|草|w{2,}|少し|ちょっと|また|やった.*)$"
)
_JAPANESE_WEIGHTY = re.compile(
    "先週|先月|明日|はんで|間違|訂正|中止|中断|欠席|休み|不参加|[来行]けません|来ません|以外"
)

# Nouns for a result, which do not say whose it was.
_VERDICT = re.compile(
    r"(?i)\b(?:favou?r|winners?|victors?|losers?|defeat|way (?:a?round|about)|vice versa)\b|敗|(?<!勝)負|逆(?!転)"
)

# What a nickname may stand for, where it is not simply the name's beginning.
FORMAL_NAMES = {
    short: tuple(formal.split("/"))
    for short, formal in (
        pair.split(":")
        for pair in _words("""
            abby:abigail andy:andrew becky:rebecca beth:elizabeth bill:william billy:william bob:robert
            bobby:robert charlie:charles/charlotte danny:daniel dave:david debbie:deborah ed:edward eddie:edward
            jack:john jake:jacob jamie:james jenny:jennifer jim:james jimmy:james jo:joanna/joanne joe:joseph
            kate:katherine/catherine/kathryn katie:katherine/catherine liz:elizabeth maggie:margaret mick:michael
            mike:michael nick:nicholas/nicola rick:richard steve:stephen sue:susan ted:edward tom:thomas
            tommy:thomas tony:anthony vicky:victoria
        """)
    )
}


def is_weighty(text: str) -> bool:
    key = name_key(text)
    shorthand = re.search(r"\b(?:x\d|\dx)\b|^l$", key)  # twice, and a loss
    return not _WEIGHTY.isdisjoint(key.split()) or bool(shorthand or _JAPANESE_WEIGHTY.search(key))


def names_a_verdict(text: str) -> bool:
    return bool(_VERDICT.search(text))


def is_name_like(word: str) -> bool:
    return word.lower() in _NAME_LIKE


def is_remark(word: str) -> bool:
    """Whether it is an everyday word that nobody is called."""
    if not word.isascii():
        word = name_key(word)
    if not word.isascii():
        return bool(_JAPANESE.search(word) or _JAPANESE_WEIGHTY.search(word))
    key = word.lower()
    return key not in _NAME_LIKE and (
        key in _REMARKS or key in _WEIGHTY or bool(_BY_ITS_ENDING.fullmatch(word))
    )
