"""From a word that is no command to the command that was meant."""

from bot.client.command import Command, Commands
from bot.games.names import look_alikes


def meant(commands: Commands, word: str, *, slips: bool = True) -> Command | None:
    """The one command that `word` stands for: by another name, without its group, or with a slip."""
    if named := next((each for each in commands.by_name.values() if word in each.synonyms.split()), None):
        return named
    if under := subcommands(commands, word):
        return under[0] if len(under) == 1 else None
    return slip_for(commands, word) if slips else None


def slip_for(commands: Commands, word: str) -> Command | None:
    names = [spelling for each in commands.under("") for spelling in (each.name, *each.aliases)]
    return next((commands.find(name)[0] for name in look_alikes(word, names)), None)


def subcommands(commands: Commands, word: str) -> list[Command]:
    return [each for name, each in commands.by_name.items() if name.partition(" ")[2] == word]
