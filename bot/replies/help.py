"""The greeting on a new server."""

from bot.i18n import _
from bot.replies.reply import Reply
from bot.replies.text import lines


def greeting() -> Reply:
    return Reply(
        lines(
            _("Hello! Report a game with `/result Ann Bob vs Chloe Dev 21-15`."),
            _("Then `/rank` shows the table, and `/handicap` makes any game even."),
            _("`/help` has the rest. There is nothing to set up."),
        )
    )
