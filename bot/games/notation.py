"""The typed notation: which sides a line names, and what it says about their games."""

import re
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, pairwise, product
from math import prod

from bot import limits
from bot.errors import UserError
from bot.games.names import name_key
from bot.games.tokens import DASH, PEOPLE, Choices, Kind, Token, tokenise
from bot.i18n import _

_BETWEEN_SIDES = (Kind.VERSUS, Kind.BEAT, Kind.LOST, Kind.SCORE, Kind.NUMBER)
_MOST_READINGS = 256
_NO_NAMES = {
    "last",
    "week",
    "night",
    "court",
    "game",
    "match",
    "home",
    "away",
    "final",
    "friendly",
    "league",
    "winner",
    "loser",
}


@dataclass(frozen=True)
class Sides:
    """One way to read who played."""

    a: tuple[Token, ...]
    b: tuple[Token, ...]
    start_a: int = 0
    start_b: int = 0
    unknown_words: int = 0
    doubtful: bool = False  # as when an unknown "Jo" may be one player or two
    ignored: str = ""  # words that this reading takes for a remark

    @property
    def strain(self) -> tuple[int, bool]:
        return self.unknown_words, self.doubtful


@dataclass(frozen=True)
class Line:
    """More than one reading, or a doubtful one, calls for a question."""

    readings: tuple[Sides, ...]
    scores: tuple[tuple[int, int], ...]
    a_won: bool | None  # as "beat" or "lost to" says
    target: int | None
    timed: bool
    day: str | None


def read_report(text: str, known: Container[str]) -> list[Line]:
    """The lines of a report. A line with only scores, or a date, belongs to the one before; at the top, to all."""
    heading: list[Choices] = []
    lines: list[list[Choices]] = []
    for typed in text.splitlines():
        for tokens in _games(tokenise(re.sub(r"(?i)^\s*[!/]result\b", "", typed), known)):
            has_people = any(choices[0][0].kind in PEOPLE for choices in tokens)
            if lines and not (has_people and _scores([choices[0][0] for choices in lines[-1]])):
                lines[-1] += tokens
            elif has_people:
                lines.append(heading + tokens)
            else:
                heading += tokens
    report = [_line(tokens, known) for tokens in lines or [heading]]
    if not all(line.scores for line in report):
        raise UserError(_("The score is missing."))
    if sum(len(line.scores) for line in report) > limits.GAMES_A_REPORT:
        raise UserError(_("One report holds at most {limit} games.").format(limit=limits.GAMES_A_REPORT))
    return report


def _games(tokens: list[Choices]) -> Iterator[list[Choices]]:
    """Several games on a line. A score after names, with more names and a score to come, ends one."""
    kinds, start = [choices[0][0].kind for choices in tokens], 0
    for i, kind in enumerate(kinds):
        named = next((j for j in range(start, i) if kinds[j] in PEOPLE), i)
        before_names = (
            kind is Kind.DAY
            and kinds[i - 1] is Kind.COMMA
            and not set(kinds[i + 1 : i + 2]).isdisjoint(PEOPLE)
        )
        if (kind in PEOPLE or before_names) and Kind.SCORE in kinds[named:i] and Kind.SCORE in kinds[i:]:
            yield tokens[start:i]
            start = i
    yield tokens[start:]


def _refuse_tangles(tokens: list[Token]) -> None:
    """Several scores can be matched to the sides only if they follow both, and one verb covers them all."""
    kinds = [token.kind for token in tokens]
    scored = [i for i, kind in enumerate(kinds) if kind in (Kind.SCORE, Kind.NUMBER)]
    several = kinds.count(Kind.SCORE) > 1 or kinds.count(Kind.NUMBER) > 2
    split = several and not set(kinds[scored[0] : scored[-1]]).isdisjoint(PEOPLE)
    if split or {Kind.BEAT, Kind.LOST} <= set(kinds):
        message = _("I cannot tell who scored what. Name both sides, then give each score in that order.")
        raise UserError(message, "!result Ann Bob 21-15 18-21")


def read_line(text: str, known: Container[str]) -> Line:
    """Two sides, with or without a score."""
    return _line(tokenise(text, known), known)


def read_names(text: str, known: Container[str]) -> list[Token]:
    """A list of people, however they are joined."""
    people: list[Token] = []
    for token in map(_in_a_list, tokenise(text, known)):
        letters = _letters(token)
        if letters and token.text.isupper() and all(name_key(letter.text) in known for letter in letters):
            people += letters
        elif token.kind in PEOPLE:
            people.append(token)
        elif token.kind not in (Kind.AND, Kind.COMMA, Kind.VERSUS):
            raise UserError(_("I expected names, and “{text}” is not one.").format(text=token.text))
    return people


def written(a: Sequence[int], b: Sequence[int], start_a: int = 0, start_b: int = 0, verb: str = "vs") -> str:
    """Two sides by player id, for a button: short, and proof against renaming."""
    sides = (
        " ".join(f"<p{player}>" for player in side) + (f"{start:+}" if start else "")
        for side, start in ((a, start_a), (b, start_b))
    )
    return f" {verb} ".join(sides)


def _in_a_list(choices: Choices) -> Token:
    """V and X are players here, and `me` is always the sender."""
    last = choices[-1][0]
    return (
        last
        if last.kind is Kind.ME or (last.kind is Kind.WORD and last.text in ("V", "X"))
        else choices[0][0]
    )


def _line(tokens: list[Choices], known: Container[str]) -> Line:
    likeliest = [choices[0][0] for choices in tokens]
    _refuse_tangles(likeliest)
    details: dict[Kind, str] = {}
    for token in likeliest:
        if token.kind in (Kind.DAY, Kind.TARGET) and details.setdefault(token.kind, token.text) != token.text:
            message = _("That line says both “{first}” and “{second}”. Put each game on a line of its own.")
            raise UserError(message.format(first=details[token.kind], second=token.text))
    scores, numbers = _scores(likeliest), [t.text for t in likeliest if t.kind is Kind.NUMBER]
    if not scores and len(numbers) == 1 and Kind.TARGET in details:  # "21 to 15"
        scores = ((int(numbers[0]), int(details.pop(Kind.TARGET))),)
    elif numbers and (not scores or any(t.kind is Kind.SCORE for t in likeliest)):
        raise UserError(_("I cannot tell what the number {number} is for.").format(number=numbers[0]))
    verbs = [t.kind is Kind.BEAT for t in likeliest if t.kind in (Kind.BEAT, Kind.LOST)]
    return Line(
        readings=_readings(tokens, known),
        scores=scores,
        a_won=verbs[0] if verbs else None,
        target=int(details[Kind.TARGET]) if Kind.TARGET in details else None,
        timed=any(token.kind is Kind.TIMED for token in likeliest),
        day=details.get(Kind.DAY),
    )


def _scores(tokens: Sequence[Token]) -> tuple[tuple[int, int], ...]:
    typed = [t.text for t in tokens if t.kind is Kind.SCORE] or [
        t.text for t in tokens if t.kind is Kind.NUMBER
    ]
    numbers = [int(number) for text in typed for number in re.findall(r"\d+", text)]
    return () if len(numbers) % 2 else tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _readings(tokens: list[Choices], known: Container[str]) -> tuple[Sides, ...]:
    people = sum(choices[0][0].kind in PEOPLE for choices in tokens)
    if people > 12 or prod(map(len, tokens)) > _MOST_READINGS:
        raise UserError(_("That is too many names for one game. Put each game on a line of its own."))
    literal, remarks = _games_in(tokens, known), _remarks(tokens)
    ignored = " ".join(tokens[i][0][0].text for i in remarks)
    rest = [choices for i, choices in enumerate(tokens) if i not in remarks]
    if remarks and (shorter := _games_in(rest, known)):
        return (*(replace(sides, doubtful=True, ignored=ignored) for sides in shorter), *literal)
    if readings := literal or [
        replace(sides, doubtful=True) for sides in _games_in(_full_names(tokens), known)
    ]:
        return tuple(readings)
    found = list(_splits([choices[0][0] for choices in tokens], known))
    if not found:
        raise UserError(_("I need two sides, with one or two players each."))
    nearest = min(found, key=lambda sides: abs(len(sides.a) - len(sides.b)))
    a, b = (", ".join(map(spelled, side)) for side in (nearest.a, nearest.b))
    message = _(
        "I read {count_a} against {count_b}: {a} vs {b}. A game is singles or doubles. A new name with spaces needs quotes."
    )
    raise UserError(message.format(count_a=len(nearest.a), count_b=len(nearest.b), a=a, b=b))


def spelled(person: Token) -> str:
    """For a question or a refusal, before it is known which player this is."""
    return {Kind.ME: _("you"), Kind.MEMBER: "@…", Kind.PLAYER: "…"}.get(
        person.kind, person.text[: limits.NAME_LENGTH]
    )


def _games_in(tokens: list[Choices], known: Container[str]) -> list[Sides]:
    """The readings that make singles or doubles with the least strain."""
    found = (sides for way in product(*tokens) for sides in _splits(list(chain(*way)), known))
    valid = [sides for sides in found if len(sides.a) == len(sides.b) <= 2]
    least = min((sides.strain for sides in valid), default=None)
    return list(dict.fromkeys(_with_me(sides, known) for sides in valid if sides.strain == least))


def _remarks(tokens: list[Choices]) -> list[int]:
    """The places of unknown words that may be no names, as in "Ann finally beat Bob 21-15 Great game"."""
    likeliest = [choices[0][0] for choices in tokens]
    score = next((i for i, token in enumerate(likeliest) if token.kind is Kind.SCORE), len(tokens))
    # Two known names, or AB CD, before the score are a whole game.
    whole = all(
        token.kind not in (Kind.AND, Kind.COMMA, Kind.WORD) or token.text.isupper()
        for token in likeliest[:score]
    )
    return [
        i
        for i, token in enumerate(likeliest)
        if token.kind is Kind.WORD
        and len(token.text) > 1
        and (
            (token.text.islower() and token.text.isalpha())
            or token.text.lower() in _NO_NAMES
            or (whole and i > score)
        )
    ]


def _full_names(tokens: list[Choices]) -> list[Choices]:
    """Where partners are joined by a mark, as in "Mei Lin & Ann", words side by side may be one new name."""
    if not any(choices[0][0].kind in (Kind.AND, Kind.COMMA) for choices in tokens):
        return []
    joined: list[Choices] = []
    for wordy, group in groupby(tokens, key=lambda choices: choices[0][0].kind in (Kind.WORD, Kind.NAME)):
        run = list(group)
        if wordy and len(run) > 1 and any(choices[0][0].kind is Kind.WORD for choices in run):
            run = [((Token(Kind.NAME, " ".join(choices[0][0].text for choices in run)),),)]
        joined += run
    return joined


def _splits(tokens: list[Token], known: Container[str]) -> Iterator[Sides]:
    places = [i for i, token in enumerate(tokens) if token.kind in PEOPLE]
    gaps = {end: {t.kind for t in tokens[start + 1 : end]} for start, end in pairwise(places)}
    marked = [end for end, kinds in gaps.items() if kinds.intersection(_BETWEEN_SIDES)]
    if len(marked) > 1 or not places or _dangles(tokens, places):
        return
    unknown = sum(tokens[i].kind is Kind.WORD for i in places)
    for cut in marked or [end for end, kinds in gaps.items() if Kind.AND not in kinds]:
        halves = tokens[:cut], tokens[cut:]
        for (a, doubt_a), (b, doubt_b) in product(*(_side(half, known) for half in halves)):
            # "Jo" is hardly J and O in a club where the others have longer names.
            split_in_doubt = (doubt_a and len(a) == 2) or (doubt_b and len(b) == 2)
            if not split_in_doubt or all(len(token.text) == 1 for token in a + b):
                yield Sides(a, b, _start(halves[0]), _start(halves[1]), unknown, doubt_a or doubt_b)


def _dangles(tokens: list[Token], places: list[int]) -> bool:
    """A "v" with nobody after it, "Ann Bob won" with no losers, or a "v" taken for Ann's partner."""
    outside, following = tokens[: places[0]] + tokens[places[-1] :], tokens[places[-1] + 1 :][:1]
    people = [tokens[i] for i in places]
    return (
        any(token.kind is Kind.VERSUS and token.text.isalpha() for token in outside)
        or any(token.kind in (Kind.BEAT, Kind.LOST) and token.text.isascii() for token in following)
        or (
            not {Token(Kind.WORD, "v"), Token(Kind.WORD, "x")}.isdisjoint(people)
            and any(len(token.text) > 2 for token in people)
        )
    )


def _side(tokens: list[Token], known: Container[str]) -> list[tuple[tuple[Token, ...], bool]]:
    """The ways to read one side, each with whether to ask about it."""
    people = tuple(token for token in tokens if token.kind in PEOPLE)
    if len(people) > 1 or people[0].kind is not Kind.WORD:
        return [(people, False)]
    word, letters = people[0].text, _letters(people[0])
    if letters and word.isupper():
        return [(letters, False)]
    halves = [(word[:cut], word[cut:]) for cut in range(1, min(len(word), limits.NAME_LENGTH + 1))]
    pairs = [pair for pair in halves if all(name_key(half) in known for half in pair)]
    if pairs:
        together = [(tuple(Token(Kind.NAME, half) for half in pair), False) for pair in pairs]
        return [*together, (people, True)]
    return [(people, True), (letters, True)] if letters else [(people, False)]


def _letters(token: Token) -> tuple[Token, ...]:
    two = token.kind is Kind.WORD and re.fullmatch("[A-Za-z]{2}", token.text)
    return tuple(Token(Kind.NAME, letter) for letter in token.text.upper()) if two else ()


def _start(tokens: list[Token]) -> int:
    starts = [i for i, token in enumerate(tokens) if token.kind is Kind.START]
    if not starts:
        return 0
    if len(starts) > 1 or starts[0] == 0 or tokens[starts[0] - 1].kind not in PEOPLE:
        raise UserError(
            _("Put the head start once, straight after the side that had it."), "!result AB CD+6 21-19"
        )
    return int(re.sub(f"[{DASH}]", "-", tokens[starts[0]].text).replace(" ", ""))


def _with_me(sides: Sides, known: Container[str]) -> Sides:
    """In "Bob and I beat Ann and Chloe", nobody goes by a letter."""
    i = Token(Kind.WORD, "I"), Token(Kind.WORD, "i")
    if "i" in known or any(len(token.text) < 2 for token in sides.a + sides.b if token not in i):
        return sides
    a, b = (
        tuple(Token(Kind.ME, "I") if token in i else token for token in side) for side in (sides.a, sides.b)
    )
    return replace(sides, a=a, b=b)
