"""Writes docs/commands.md from the cogs: `python -m tests.reference`."""

from importlib import import_module
from pathlib import Path

from bot.client.bot import COGS
from bot.client.command import Cog

PAGE = Path(__file__).parents[1] / "docs" / "commands.md"
INTRO = """# Commands

Each works typed with `!`, after a mention of the bot, and as a slash command whose one option takes the same text.
This page is generated from the code by `python -m tests.reference`.
"""
WHO = {"anyone": "", "organiser": " *Organisers.*", "manager": " *Manage Server.*"}


def cogs():
    for name in COGS:
        module = import_module(f"cogs.{name}")
        [cog] = [c for c in vars(module).values() if isinstance(c, type) and Cog in c.__bases__]
        if cog.__cog_commands__:
            yield module.__doc__.rstrip("."), cog.__cog_commands__


def page():
    out = [INTRO]
    for title, commands in cogs():
        out += [f"## {title}\n", "| Command | Does | Examples |", "|---|---|---|"]
        for command in commands:
            spec, fallback = command.extras["spec"], getattr(command, "fallback", None)
            name = f"`!{command.qualified_name}`" + (f" or `/{command.name} {fallback}`" if fallback else "")
            does = f"{spec.summary}. {spec.details or ''}".strip() + WHO[spec.who]
            out.append(f"| {name} | {does} | {'<br>'.join(f'`{example}`' for example in spec.examples)} |")
        out.append("")
    return "\n".join(out)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
