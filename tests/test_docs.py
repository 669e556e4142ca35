"""The manual's examples run, and its reference is current."""

import re
from datetime import date

import pytest

from bot.chat import demo
from bot.cli import parser
from bot.environment import Environment
from bot.replies.text import plain
from tests import reference
from tests.hall import Hall

DOCS = reference.PAGE.parent
PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]


def chats(page):
    return "".join(re.findall(r"(?s)```chat\n(.*?)```", page.read_text("utf-8")))


@pytest.mark.parametrize("page", list(filter(chats, PAGES)), ids=lambda page: page.name)
async def test_examples_give_the_replies_shown(hall, page):
    for exchange in re.split(r"(?m)^> ", chats(page))[1:]:
        line, _newline, shown = exchange.strip().partition("\n")
        reply = await hall.say(line)
        assert reply and "For example:" not in reply and "Cancel" not in hall.buttons, line
        assert shown in ("", plain(hall.last[0].text))


async def test_every_line_of_the_notation_table_is_recorded(hall):
    table = (DOCS / "notation.md").read_text("utf-8").split("## ")[1]
    lines = [line for row in re.findall(r"(?m)^\| (`.*?) \|", table) for line in re.findall("`(.+?)`", row)]
    await hall.say("!result me Zed 21-0")
    assert len(lines) > 15
    for line in lines:
        assert " beat " in await hall.report(line)


async def test_every_commands_examples_are_understood(tmp_path):
    """Typed and as slash commands, in the demo club. Some are refused there, but none may fail."""
    await demo.fill(tmp_path / "demo.db", date(2027, 1, 8))
    examples = [example for command in reference.commands() for example in command.examples]
    async with Hall.open(tmp_path / "demo.db") as hall:
        assert "more than luck" in await hall.say("!chemistry")
        for example in examples:
            for prefix in "!" if example == "!import" else "!/":
                reply = await hall.say(prefix + example[1:])
                assert reply and "Sorry" not in reply and "申し訳" not in reply, example


def test_the_command_reference_is_current():
    assert reference.PAGE.read_text("utf-8") == reference.page()


def test_the_command_line_and_the_settings_are_documented(capsys):
    hosting = "".join((DOCS / page).read_text("utf-8") for page in ("hosting.md", "spreadsheets.md"))
    for verb in re.findall(r"(?m)^    (\w+) ", parser().format_help()):
        with pytest.raises(SystemExit):
            parser().parse_args([verb, "--help"])
        options = set(re.findall(r"--[a-z-]+", capsys.readouterr().out)) - {"--help"}
        assert all(word in hosting for word in [f"evencourt {verb}", *options]), verb
    example = (DOCS.parent / ".env.example").read_text()
    assert re.findall(r"(?m)^(\w+)=", example) == [name.upper() for name in Environment.model_fields]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
