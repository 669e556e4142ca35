"""Writes docs/commands.md from the cogs: `python -m tests.reference`."""

from importlib import import_module
from pathlib import Path

from bot.client.command import action_of
from bot.club.rights import RIGHTS, Role
from cogs.features import FEATURES

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
INTRO = """# Commands

Each works typed with `!`, after a mention of the bot, and as a slash command whose first option takes the same text.
This page is generated from the code by `python -m tests.reference`.
"""
WHO = {Role.ORGANISER: " *Organisers.*", Role.MANAGER: " *Manage Server.*"}


def cogs():
    """Each cog's module, and its commands with the roles that may use them."""
    for cog in FEATURES.cogs:
        methods = [method for _name, method in cog.methods()]
        commands = [
            (command, RIGHTS[action_of(method).__name__]) for method in methods for command in method.commands
        ]
        if commands:
            yield import_module(cog.__module__), commands


def commands():
    return [command for _module, found in cogs() for command, _roles in found]


def page():
    out = [INTRO]
    for module, found in cogs():
        out += [f"## {module.__doc__.rstrip('.')}\n", "| Command | Does | Examples |", "|---|---|---|"]
        for command, roles in found:
            name = f"`!{command.name}`" + (f" or `/{command.name} {command.slash}`" if command.slash else "")
            does = f"{command.summary}. {command.details or ''}".strip() + WHO.get(roles, "")
            out.append(f"| {name} | {does} | {'<br>'.join(f'`{example}`' for example in command.examples)} |")
        out.append("")
    return "\n".join(out)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
