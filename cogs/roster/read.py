"""Commands about players."""

import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice, product

lazy from rapidfuzz.fuzz import WRatio

from bot.club.action import Action, Option, Question
from bot.club.roster.actions import (
    Alias,
    Forget,
    Grade,
    Link,
    ListPlayers,
    Merge,
    RemovePlayers,
    Rename,
    SetLevel,
    SetStatus,
    Tag,
    Unlink,
)
from bot.club.roster.listing import likeliest_first
from bot.errors import UserError
from bot.games.names import name_key
from bot.games.player import Player, Status, Who
from bot.i18n import _, ngettext
from bot.notation.grammar.people import (
    read_new_names,
    read_people,
    read_person,
    read_person_and_name,
    read_two,
)
from bot.notation.grammar.phrases import DASH
from bot.notation.line import Line, split_page
from bot.notation.names.directory import Fit
from bot.notation.readings import Readings

_TAG_LENGTH = 20
_MOST_WAYS = 8
_SEXES = dict.fromkeys(("m", "male", "man", "men", "男", "男子", "男性"), "m")
_SEXES |= dict.fromkeys(("f", "w", "female", "woman", "women", "ladies", "女", "女子", "女性"), "f")
_OFF = ("none", "off", "なし")


def tags_in_use(line: Line) -> set[str]:
    return {tag for player in line.record.roster.known.values() for tag in player.tags}


def known_tag(line: Line, word: str) -> str | None:
    """The tag in use that a word means: `juniors` finds `junior`."""
    word, used = word.lower(), tags_in_use(line)
    return next(
        (tag for tag in (word, _SEXES.get(word), word.removesuffix("s"), f"{word}s") if tag in used), None
    )


def players(line: Line) -> Action:
    word, page = split_page(line.text)
    if word.isdecimal() and len(word) < 4:
        return ListPlayers(page=int(word))
    if word.lower() in ("", "all") or known_tag(line, word):
        return ListPlayers(known_tag(line, word), page)
    raise UserError(_("Nobody has the tag {tag}.").format(tag=word[:_TAG_LENGTH]), "!player tag Ann junior")


def known_people(line: Line, text: str | None = None) -> Readings[tuple[Who, ...]]:
    return read_people(line.text if text is None else text, line.context, create=False).together()


def one_player(make: Callable[[Who], Action]) -> Callable[[Line], Action]:
    """A reader for a command about one player, or the sender."""
    return lambda line: line.pick(read_person(line.text, line.context, create=False), make)


def with_status(status: Status) -> Callable[[Line], Action]:
    def read(line: Line) -> Action:
        named = known_people(line) if status == "retired" else read_new_names(line.text, line.context)
        action = line.pick(named, lambda players: SetStatus(players, status))
        _ask_about_first_names(line, named.options[0].value, status)
        return action

    return read


def _ask_about_first_names(line: Line, players: tuple[Who, ...], status: Status) -> None:
    """Asks before adding an Omar, who would take the games that were meant for Omar Khan."""
    directory = line.context.directory
    new = [who for who in players if who.name and not who.player and f'"{who.name}"' not in line.text]
    fits = {who: [id for id, fit in directory.find(who.name or "").items() if fit is Fit.PART] for who in new}
    if doubted := [who for who in new if fits[who] and " " not in (who.name or "")]:
        options = []
        for ids in islice(product(*(fits[who] for who in doubted)), _MOST_WAYS):
            meant = dict(zip(doubted, map(Who, ids), strict=True))
            action = SetStatus(tuple(meant.get(who, who) for who in players), status)
            options.append(Option(", ".join(map(line.record.name, ids)), action))
        label = ngettext("New player: {names}", "New players: {names}", len(doubted)).format(
            names=", ".join(who.name or "" for who in doubted)
        )
        raise Question(_("Who do you mean?"), [*options, Option(label, SetStatus(players, status))])


def remove(line: Line) -> Action:
    return line.pick(known_people(line), RemovePlayers)


def rename(line: Line) -> Action:
    return line.pick(read_person_and_name(line.text, line.context), lambda named: Rename(*named))


def alias(line: Line) -> Action:
    return line.pick(read_person_and_name(line.text, line.context), lambda named: Alias(*named))


unlink = one_player(Unlink)


def link(line: Line) -> Action:
    rest, mentioned = line.mentioned()
    member, name = (
        mentioned or line.request.member or 0,
        re.sub(r"(?i)(?:^| )(?:to )?me$| to$", "", rest.text),
    )
    if name:
        return line.pick(
            read_person(name, line.context, create=False), lambda who: Link(who.player or 0, member)
        )
    text = (
        _("Which player is {name}?").format(name=line.request.mentions.get(member))
        if mentioned
        else _("Which player are you?")
    )
    if options := [Option(player.name, Link(player.id, member)) for player in _unlinked(line, member)]:
        raise Question(text, options)
    raise UserError(
        _("There is no player without an account. Report a game to join."), "!result me Bob 21-15"
    )


def _unlinked(line: Line, member: int) -> list[Player]:
    """The players without an account, those whose names are most like the member's first."""
    name = name_key(line.request.mentions.get(member, line.request.member_name))
    free = [player for player in likeliest_first(line.record) if not player.member]
    return sorted(free, key=lambda player: -WRatio(name, name_key(player.name), score_cutoff=70))


def merge(line: Line) -> Action:
    return line.pick(
        read_two(line.text, line.context, between=("into", "to", "->", "→")), lambda two: Merge(*two)
    )


def level(line: Line) -> Action:
    """Reads `Zed +3`, `Rob like Kev` or `Zed off`. With no words, it opens the grades."""
    if not line.text:
        return Grade()
    if off := re.fullmatch(rf"(?i)(.+) (?:{'|'.join(_OFF)})", line.text):
        return line.pick(read_person(off[1], line.context, create=False), lambda who: SetLevel(who, off=True))
    text = re.sub(r"^(.+?)(?: |は)(.+)と同じ$", r"\1 like \2", re.sub(r"(?i) same as ", " like ", line.text))
    if re.search(r"(?i) (?:like|as) ", text):
        both = read_two(text, line.context, create=True, between=("like", "as"))
        return line.pick(both, lambda two: SetLevel(two[0], like=two[1]))
    number = re.search(
        rf"(?<![\d+{DASH}])(?:(?<=\s)|(?=[+{DASH}]))([+{DASH}]?) ?(\d{{1,3}}(?:[.,]\d+)?)$", line.text
    )
    if not number or not number.start():
        raise UserError(_("Give the player, then their level in points above or below the average."))
    points = float(number[2].replace(",", ".")) * (1 if number[1] in ("", "+") else -1)
    named = read_person(line.text[: number.start()].strip(), line.context, create=True)
    return line.pick(named, lambda who: SetLevel(who, points))


def tag(line: Line) -> Action:
    """Reads `Ann Chloe f`, `Ann f junior`, `Ann junior off` or `Ann none`."""
    words, roster = line.text.replace("、", ",").split(), line.record.roster
    in_names = {word for player in roster.known.values() for word in name_key(player.name).split()} | {
        *roster.by_key
    }

    def is_tag(word: str) -> bool:
        return name_key(word) not in in_names and (
            word.lower() in _SEXES or word.lower() in tags_in_use(line)
        )

    off = words[-1].lower() in _OFF
    last = words.pop()
    tags = [] if off else [last]
    if not off and name_key(last) in in_names and last.lower() not in _SEXES:
        raise UserError(_("End with the tag: m, f, or any word such as junior."))
    while words and is_tag(words[-1].rstrip(",")):
        tags.insert(0, words.pop().rstrip(","))
    if not all(re.fullmatch(rf"\w[\w+\-]{{0,{_TAG_LENGTH - 1}}}", tag) for tag in tags):
        raise UserError(_("A tag is one word of at most {limit} characters.").format(limit=_TAG_LENGTH))
    chosen = tuple(dict.fromkeys(_SEXES.get(tag.lower(), tag.lower()) for tag in tags))
    return line.pick(known_people(line, " ".join(words)), lambda players: Tag(players, chosen, off))


def forget(line: Line) -> Action:
    """Reads a player or an account. For an account with no player, it asks which name goes with it."""
    rest, mentioned = line.mentioned()
    roster = line.record.roster
    if not mentioned and rest.text.lower() not in ("", "me"):
        # The name may be left only in games that are undone.
        if player := roster.by_key.get(name_key(rest.text)):
            return Forget(player=player.id)
        return line.pick(
            read_person(rest.text, line.context, create=False), lambda who: Forget(player=who.player)
        )
    if mentioned:
        rest.only_remarks()
    account = Forget(mentioned or line.request.member)
    if account.member in roster.by_member or (mentioned and not line.request.organiser):
        return account
    sure = replace(account, sure=True)
    options = [
        Option(player.name, replace(sure, player=player.id))
        for player in _unlinked(line, account.member or 0)
    ]
    if not options:
        return account
    text = _(
        "This removes the account for good, and a name with it. Their games stay, under no name. Which name?"
    )
    raise Question(text, [Option(_("Forget only the account"), sure), *options])
