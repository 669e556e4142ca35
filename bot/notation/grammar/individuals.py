"""Reads commands about one player, or two: where each name is all of its part of the text."""

import re
from collections.abc import Callable, Collection
from typing import NamedTuple

from bot.errors import UserError
from bot.games.names import name_words, new_name
from bot.games.player import Who
from bot.i18n import _
from bot.notation.choices import Draft, Picks, settle
from bot.notation.grammar.phrases import MENTION, QUOTED, Kind, numbers_in, phrase_at, tidied
from bot.notation.names.context import Context
from bot.notation.names.naming import Names, Person, filled
from bot.notation.names.vocabulary import is_remark
from bot.notation.readings import Readings

_PLEASE = ",? (?:please|pls|thanks)"
_MOST_GAPS = 16
_UNJOINED = 6  # for passing over the word that stands between two names


class _Cut(NamedTuple):
    """One way to cut a text in two."""

    left: str
    right: str
    cost: float = 0
    joined: bool = False  # at a word such as "into"
    doubtful: bool = False


def read_person(text: str, context: Context, *, create: bool) -> Readings[Who]:
    """The whole text as one player. No text means the sender."""
    [person] = filled([whole_name(_one_line(text) or "me", Names(context, create=create))])
    return _settled([Draft(0, (person,), "{}", lambda picks: picks[person].who)])


def read_two(
    text: str, context: Context, *, create: bool = False, between: Collection[str] = ()
) -> Readings[tuple[Who, Who]]:
    """Two players: `Ann Bob`, or `Bobby into Bob`. With `create`, the first may be new."""
    newcomers, names = Names(context, create=create), Names(context, create=False)

    def draft(cut: _Cut) -> Draft[tuple[Who, Who]]:
        first, second = filled([whole_name(cut.left, newcomers), whole_name(cut.right, names)])

        def build(picks: Picks) -> tuple[Who, Who]:
            names.refuse_repeats(both := (picks[first].who, picks[second].who))
            return both

        return Draft(cut.cost + first.cost + second.cost, (first, second), "{} · {}", build)

    cuts = _cuts(_one_line(text), {*between, "and", "&", ",", "vs", "v", "と", "、", "対"})
    return _settled(_possible(cuts, draft, UserError(_("Name two players."))))


def read_person_and_name(text: str, context: Context) -> Readings[tuple[Who, str]]:
    """A player and a new name: `Ann Ann Lee` or `Ann to Ann Lee`. A name alone is for the sender."""
    text, names = _one_line(text), Names(context, create=False)
    cuts = _cuts(text, ("to", "as", "is", "=", "->", "→", ",", "を"))
    # Ann Lee Annie is about Ann Lee, not about Ann.
    longest = max((len(c.left) for c in cuts if not c.cost and whole_name(c.left, names).known), default=0)
    ways = [cut._replace(cost=cut.cost + _UNJOINED * (len(cut.left) < longest)) for cut in cuts]
    if not any(cut.joined for cut in cuts) and not re.match(f"{MENTION}|(?i:me) ", text):
        ways.append(_for_the_sender(text, context))

    def draft(cut: _Cut) -> Draft[tuple[Who, str]]:
        [person], name = (
            filled([whole_name(cut.left, names)]),
            new_name(_unquoted(re.sub(f"{_PLEASE}$", "", cut.right))),
        )
        layout = "{} → " + name.replace("{", "{{").replace("}", "}}")
        return Draft(
            cut.cost + person.cost, (person,), layout, lambda picks: (picks[person].who, name), cut.doubtful
        )

    return _settled(_possible(ways, draft, UserError(_("Give the player, then the name."))))


def _for_the_sender(text: str, context: Context) -> _Cut:
    name = re.sub(r"(?i)^to ", "", text)
    words, player = name_words(name), context.directory.by_member.get(context.sender)
    own = {
        *name_words(context.sender_name),
        *name_words(context.directory.players[player].name if player else ""),
    }
    # From Ann, "Ann Lee" may well be her full name, but "Ann Annie" is not.
    full_name = len(words) == 2 and words[0] in own and words[0][0] != words[1][0]
    # "Zed Zeddy" may be about somebody whom the club does not know.
    sure = len(words) < 2 or name != text or not own.isdisjoint(words)
    return _Cut("me", name, 0 if name != text else -1 if full_name else _UNJOINED, doubtful=not sure)


def whole_name(text: str, names: Names) -> Person:
    phrase = phrase_at(text, 0)
    kind = phrase.kind if phrase and phrase.text == text else None
    if kind is Kind.ME and (len(text) > 1 or names.directory.exact(text) is None):
        return names.sender
    if kind is Kind.MENTION:
        return names.mentioned(numbers_in(text)[0])
    if names.directory.exact(text) is not None:
        return names.named(text)
    if kind is Kind.QUOTED:
        return names.named(_unquoted(text), quoted=True)
    if text.startswith(("<@", "<#")):
        raise UserError(_("A role or a channel cannot play. Name the players."))
    text = re.sub(rf"(?i)(?<=\S)(?:['’]s|{_PLEASE}|くん|君|ちゃん)?[.?!。]{{0,3}}$", "", text[:100], count=1)
    if text.startswith("@") and text[1:]:
        return names.displayed_as(text[1:]) or names.named(text[1:])
    words = text.split()
    # One word in a club of full names, or several among single names, may not be what it seems.
    usual = (len(words) > 1) == names.directory.full_names or len(text) == 1
    return names.named(text, plain=usual and not text.islower() and not any(map(is_remark, words)))


def _one_line(text: str) -> str:
    return tidied(text).replace("\n", " ")


def _unquoted(text: str) -> str:
    return text[1:-1].strip() if re.fullmatch(QUOTED, text) else text


def _cuts(text: str, joints: Collection[str]) -> list[_Cut]:
    """Each way to cut the text in two, with a cost if it passes over a joining word."""
    quoted = [match.span() for match in re.finditer(QUOTED, text[:200])]
    marks = "|".join(
        rf" {joint} " if joint.isascii() and joint.isalpha() else rf" ?{re.escape(joint)} ?"
        for joint in joints
    )
    gaps = [
        gap
        for gap in re.finditer(rf"(?i)({marks})| |(?<=>)(?=<@)", text[:200])
        if gap.start() > 0
        and gap.end() < len(text)
        and not any(start < gap.start() < end for start, end in quoted)
    ][:_MOST_GAPS]
    joined = any(gap[1] for gap in gaps)
    cuts = []
    for gap in gaps:
        cuts.append(
            _Cut(text[: gap.start()], text[gap.end() :], _UNJOINED * (joined and not gap[1]), bool(gap[1]))
        )
        if gap[0].strip().istitle() and gap[0].endswith(" "):  # Ann V Patel
            cuts.append(_Cut(text[: gap.start()], text[gap.start() + 1 :]))
            cuts.append(_Cut(text[: gap.end() - 1], text[gap.end() :]))
    return cuts


def _possible[T](cuts: list[_Cut], draft: Callable[[_Cut], Draft[T]], otherwise: UserError) -> list[Draft[T]]:
    drafts, refusals = [], []
    for cut in sorted(cuts, key=lambda cut: cut.cost):
        try:
            drafts.append(draft(cut))
        except UserError as refusal:
            refusals.append(refusal)
    if not drafts:
        raise next(iter(refusals), otherwise)
    return drafts


def _settled[T](drafts: list[Draft[T]]) -> Readings[T]:
    return settle([drafts], _("Who do you mean?")).map(lambda found: found[0])
