"""Brings each language's file up to date with the code: `python -m tests.catalogue`."""

import ast
from pathlib import Path

from babel.messages import Catalog, pofile

from bot.i18n import LOCALES
from tests.reference import commands

ROOT = Path(__file__).parents[1]


def template():
    """Every message and example in the source. Babel's own extractor would miss the examples."""
    found, examples = Catalog(), [example for command in commands() for example in command.examples]
    for path in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/*.py")]):
        calls = (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call))
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            if getattr(call.func, "id", None) in ("_", "N_", "ngettext") and isinstance(
                call.args[0], ast.Constant
            ):
                found.add((call.args[0].value, call.args[1].value) if call.args[1:] else call.args[0].value)
            elif getattr(call.func, "id", None) == "UserError" and call.args[1:]:
                examples.append(getattr(call.args[1], "value", ""))
            examples += [getattr(word.value, "value", "") for word in call.keywords if word.arg == "example"]
    for example in examples:
        if isinstance(example, str) and example.removeprefix("!") not in ("", *(c.name for c in commands())):
            found.add(example)
    return found


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file, locale=path.stem)


if __name__ == "__main__":
    for path in LOCALES.glob("*.po"):
        catalogue = read(path)
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            pofile.write_po(file, catalogue, width=0, ignore_obsolete=True)
