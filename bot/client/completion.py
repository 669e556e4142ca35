"""Autocomplete for slash options: the last word of the text becomes a player's name or a keyword."""

from typing import TYPE_CHECKING, Any, cast

import discord
from discord.app_commands import Choice

from bot.client.call import home_of
from bot.games.names import name_key

if TYPE_CHECKING:
    from discord.ext.commands.hybrid import HybridAppCommand

    from bot.client.bot import Evencourt

_MOST_CHOICES = 25
_LONGEST_CHOICE = 100


async def complete(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    if interaction.guild_id is None or interaction.channel is None or len(typed) > _LONGEST_CHOICE:
        return []
    option = cast("HybridAppCommand[Any, ..., None]", interaction.command).wrapped.extras["spec"].option
    candidates = {word: word for word in option.words}
    if option.players:
        bot = cast("Evencourt", interaction.client)
        record = (await bot.clubs.at(interaction.guild_id, home_of(interaction.channel))).record
        busiest = sorted(record.known.items(), key=lambda entry: -record.played[entry[1].id])
        candidates |= {key: player.name for key, player in busiest if player.status != "forgotten"}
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
    fitting = [line for line in dict.fromkeys(lines) if len(line) <= _LONGEST_CHOICE]
    return [Choice(name=line, value=line) for line in fitting[:_MOST_CHOICES]]
