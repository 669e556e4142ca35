import re

import pytest

from bot import i18n
from bot.client import slash
from bot.i18n import LOCALES
from tests import catalogue, reference
from tests.hall import THREE_GAMES, Hall


def fields(text):
    return set(re.findall(r"\{[^}]*\}", text))


@pytest.mark.parametrize("language", list(LOCALES.glob("*/")), ids=lambda path: path.name)
def test_every_message_is_translated_with_the_same_fields(language):
    translated = catalogue.read(language)
    assert set(catalogue.template()) == set(translated), "run python -m tests.catalogue"
    for id, (found, _file) in translated.items():
        source, strings = (id[-1], found.string) if found.pluralizable else (id, [found.string])
        assert not found.fuzzy and all(string and fields(string) == fields(source) for string in strings), id


async def test_the_club_speaks_its_own_language_or_else_the_servers(hall):
    other, channel = await hall.other_server(preferred_locale="ja")
    assert "2027年1月7日" in await hall.say("！result 山田 佐藤 21-15 昨日", other, channel)
    assert "Game 1" in await hall.report(THREE_GAMES[0])
    await hall.say("!config language English", other, channel)
    assert "Standings" in await hall.say("!rank", other, channel)
    await hall.say("!config language 日本語")
    assert "順位" in await hall.say("!rank")
    assert "twice" not in await hall.say("!result AB AC 21-15")


async def test_slash_descriptions_are_translated(hall):
    parts = slash.payloads(hall.chat.bot.commands)
    for part in parts:
        parts += part.get("options", [])
        japanese = part["description_localizations"]["ja"]
        assert not japanese.isascii() and max(len(japanese), len(part["description"])) <= 100


async def test_japanese_examples_do_what_the_english_ones_do(tmp_path):
    japanese, figures = i18n.catalogue("ja").gettext, {}
    examples = [example for command in reference.commands() for example in command.examples]
    examples = [e for e in examples if not e.startswith(("!config language", "!config timezone", "!help"))]
    for name, say in ("en", str), ("ja", japanese):
        async with Hall.open(tmp_path / f"{name}.db") as hall:
            for score in range(3):
                await hall.say(say("!result Ann Bob vs Chloe Dev 21-15").replace("15", f"{score} 21-9 21-8"))
            figures[name] = [
                (sorted(re.findall(r"\d+", await hall.say(say(example)))), len(hall.last))
                for example in examples
            ]
    assert [e for e, en, ja in zip(examples, *figures.values(), strict=True) if en != ja] == []
