"""What the bot needs in a channel, and what goes wrong without each."""

import discord

from bot.i18n import N_, _

# By discord.py's name: Discord's, and the cost.
_NEEDED = {
    "view_channel": (N_("View Channel"), N_("no typed commands, board or weekly post")),
    "send_messages": (N_("Send Messages"), N_("no answers to typed commands, board or weekly post")),
    "send_messages_in_threads": (
        N_("Send Messages in Threads"),
        N_("no answers to typed commands in threads"),
    ),
    "attach_files": (N_("Attach Files"), N_("no pictures or exports")),
    "read_message_history": (N_("Read Message History"), N_("what is typed while I am down is not recorded")),
}
PERMISSIONS = discord.Permissions(**dict.fromkeys(_NEEDED, True))


def lacking(allowed: discord.Permissions) -> list[str]:
    """Gives a line for each missing one. Without View Channel, Discord withholds the others whatever they are set to."""
    missing = [name for name in _NEEDED if not getattr(allowed, name)]
    named = [_NEEDED[name] for name in (missing if allowed.view_channel else missing[:1])]
    return [_("{permission}: {cost}").format(permission=_(name), cost=_(cost)) for name, cost in named]


def bar_to_posting(allowed: discord.Permissions, channel: object) -> str | None:
    """The permission that keeps the bot from posting there unasked."""
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    return next(
        (_(_NEEDED[name][0]) for name in ("view_channel", sending) if not getattr(allowed, name)), None
    )
