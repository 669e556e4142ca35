"""The slash form of the commands: what Discord is told of them, what it sends back, and autocomplete."""

from typing import Any

import discord
from discord import AppCommandOptionType as Type

from bot.client.command import Command, Commands, SlashOption
from bot.client.performing import Typed
from bot.club.record import Record
from bot.club.rights import RIGHTS, Role
from bot.games.names import name_key
from bot.i18n import LANGUAGES, catalogue

Payload = dict[str, Any]

_TYPES = {"text": Type.string, "member": Type.user, "file": Type.attachment}
_MOST_CHOICES = 25
_LONGEST_CHOICE = 100


def _described(name: str, description: str) -> Payload:
    """Gives a command's name and translated descriptions. The name is the same in every language, as when typed."""
    translations = {code: catalogue(code).gettext(description) for code in LANGUAGES[1:]}
    return {"name": name, "description": description, "description_localizations": translations}


def _option(option: SlashOption) -> Payload:
    payload = _described(option.name, option.hint) | {
        "type": _TYPES[option.kind].value,
        "required": option.required,
    }
    if option.players or option.words:
        payload["autocomplete"] = True
    return payload


def _leaf(command: Command, name: str) -> Payload:
    options = sorted(command.options, key=lambda option: not option.required)
    return _described(name, command.summary) | {"type": 1, "options": list(map(_option, options))}


def payloads(commands: Commands) -> list[Payload]:
    found = []
    for command in commands.under(""):
        payload = _leaf(command, command.name)
        if command.slash:
            under = [_leaf(each, each.name.split()[-1]) for each in commands.under(command.name)]
            payload["options"] = [_leaf(command, command.slash), *under]
        if RIGHTS[commands.actions[command.name].__name__] == Role.MANAGER:
            payload["default_member_permissions"] = str(discord.Permissions(manage_guild=True).value)
        # In servers only, and only where the bot itself was installed.
        found.append(payload | {"contexts": [0], "integration_types": [0]})
    return found


def given(commands: Commands, data: Payload) -> tuple[Command | None, list[Payload]]:
    """The command that an interaction names, and its options."""
    command, options = commands.by_name.get(data["name"]), data.get("options", [])
    if command and command.slash and options:
        [chosen] = options
        if chosen["name"] != command.slash:
            command = commands.by_name.get(f"{command.name} {chosen['name']}")
        options = chosen.get("options", [])
    return command, options


def typed(command: Command, options: list[Payload]) -> Typed:
    fields = {
        option["name"]: f"<@{option['value']}>" if option["type"] == Type.user.value else str(option["value"])
        for option in options
    }
    return Typed(command, fields.pop(command.text.name, "") if command.text else "", fields)


def completions(option: SlashOption, record: Record, typed: str) -> list[str]:
    """Completes the last word of the text as a player's name or a keyword."""
    if len(typed) > _LONGEST_CHOICE:
        return []
    candidates = {word: word for word in option.words}
    if option.players:
        known = record.roster.known
        busiest = sorted(record.roster.by_key.items(), key=lambda entry: -record.played[entry[1].id])
        candidates |= {key: p.name for key, p in busiest if p.id in known and p.status != "forgotten"}
    # A name may be several words, so every word may be where it starts.
    starts = [0, *(i + 1 for i, character in enumerate(typed) if character in " \u3000+&/,、・")][-3:]
    lines = []
    for start in starts:
        begun, before = name_key(typed[start:]), typed[:start]
        used = f" {name_key(before)} "
        lines += [
            before + name
            for key, name in candidates.items()
            if key.startswith(begun) and f" {key} " not in used
        ]
    # Enter sends the first choice, so that is the line as typed unless it ends in half a word.
    if typed.strip() and (
        not lines or not typed[starts[-1] :] or name_key(typed[starts[-1] :]) in candidates
    ):
        lines.insert(0, typed.strip())
    return [line for line in dict.fromkeys(lines) if len(line) <= _LONGEST_CHOICE][:_MOST_CHOICES]
