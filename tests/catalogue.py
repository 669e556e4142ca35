"""Brings each language's files up to date with the code: `python -m tests.catalogue`."""

import ast
from pathlib import Path

from babel.messages import Catalog, pofile

from bot.i18n import LOCALES
from tests.reference import cogs, commands

ROOT = Path(__file__).parents[1]
HOMES = {"ratings": "standings", "draws": "night", "chat": "client", "cli": "client"}


def home(path):
    """The feature, or else the package, whose file gets the new messages of a module."""
    folders = [part for part in path.relative_to(ROOT).parts[1:-1] if part != "club"]
    return HOMES.get(folders[0], folders[0]) if folders else "record"


def template():
    """Every message and example, with its home. Babel's own extractor would miss the examples."""
    found, examples = {}, []
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]):
        for call in ast.walk(ast.parse(path.read_text("utf-8"))):
            if not isinstance(call, ast.Call):
                continue
            name, texts = getattr(call.func, "id", None), [getattr(each, "value", None) for each in call.args]
            if name in ("_", "N_", "ngettext") and isinstance(texts[0], str):
                found.setdefault((texts[0], texts[1]) if texts[1:] else texts[0], home(path))
            given = [getattr(word.value, "value", None) for word in call.keywords if word.arg == "example"]
            examples += [
                (text, home(path)) for text in [*given, *(texts[1:2] if name == "UserError" else ())]
            ]
    for module, listed in cogs():
        where = home(Path(module.__file__).resolve())
        examples += [(example, where) for command, _roles in listed for example in command.examples]
    bare = ("", *(command.name for command in commands()))
    for example, where in examples:
        if isinstance(example, str) and example.removeprefix("!") not in bare:
            found.setdefault(example, where)
    return found


def read(language):
    """Each message by its id, with the name of its file."""
    found = {}
    for path in sorted(language.glob("*.po")):
        with path.open("rb") as file:
            messages = pofile.read_po(file, locale=language.name)
        found |= {message.id: (message, path.stem) for message in messages if message.id}
    return found


def update(language):
    known, files = read(language), {}
    for id, where in template().items():
        message, where = known.get(id, (None, where))
        files.setdefault(where, Catalog(language.name)).add(id, message and message.string)
    for where, messages in files.items():
        with (language / f"{where}.po").open("wb") as file:
            pofile.write_po(file, messages, width=0, omit_header=True, sort_output=True)


if __name__ == "__main__":
    for language in LOCALES.glob("*/"):
        update(language)
