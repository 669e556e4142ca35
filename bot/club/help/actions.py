"""Asking for help."""

from bot.club.action import Action


class Help(Action):
    topic: str = ""
    as_command: bool = False  # it was typed as one, perhaps for another bot
