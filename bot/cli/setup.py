"""`setup`: from a token to a running bot, for someone who is not a programmer."""

import base64
import getpass
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path

from dotenv import set_key
from tzlocal import get_localzone

from bot import environment
from bot.client.run import invite_link
from bot.errors import UserError
from bot.i18n import _
from cogs.settings.read import read_timezone

# Discord resets a token after 1,000 connections in a day, so restarts are kept slower than that.
_UNIT = """[Unit]
Description=Evencourt
After=network-online.target
Wants=network-online.target

[Service]
User={user}
WorkingDirectory={folder}
ExecStart="{program}" run
Restart=on-failure
RestartSec=120

[Install]
WantedBy=multi-user.target
"""


def setup(options: Namespace) -> None:
    environment.load()
    print(_("1. Open https://discord.com/developers/applications and choose New Application."))
    print(_("2. On its Bot page, turn on Message Content Intent, and save."))
    print(_("3. On the same page, choose Reset Token, and copy the token."))
    token, application = _ask(getpass.getpass, _("Paste the token (it stays hidden): "), _read_token)
    here = str(get_localzone())
    prompt = _("Time zone (Enter for {zone}): ").format(zone=here)
    zone = _ask(input, prompt, lambda text: read_timezone(here if text.lower() in ("", "y", "yes") else text))
    file = Path(".env").resolve()
    file.touch(mode=0o600)
    file.chmod(0o600)
    set_key(file, "DISCORD_TOKEN", token, quote_mode="never")
    set_key(file, "TZ", zone, quote_mode="never")
    print("\n" + _("Saved in {path}. Keep it private: the token controls the bot.").format(path=file))
    print(_("Invite the bot to your server: {link}").format(link=invite_link(application)))
    print(_("Then start it from this folder: {command} run").format(command=sys.argv[0]))
    print("\n" + _("To keep it running on Linux, save this as /etc/systemd/system/evencourt.service:") + "\n")
    print(
        _UNIT.format(
            user=getpass.getuser(), folder=file.parent, program=Path(sys.executable).with_name("evencourt")
        )
    )
    print(_("Then run: sudo systemctl enable --now evencourt"))


def _ask[T](ask: Callable[[str], str], prompt: str, read: Callable[[str], T]) -> T:
    while True:
        try:
            return read(ask(prompt).strip())
        except UserError as error:
            print(error)
        except EOFError:
            raise UserError(_("Set-up was stopped, and nothing was saved.")) from None


def _read_token(text: str) -> tuple[str, int]:
    """The token, and the bot's id, which is its first part."""
    token = text.strip("'\"").removeprefix("Bot ")
    try:
        first, _second, _third = token.split(".")
        if token.isascii() and " " not in token:
            return token, int(base64.urlsafe_b64decode(first + "=="))
    except ValueError:
        pass
    raise UserError(
        _("That is not a bot token. It is on the Bot page, and has three parts with dots between.")
    )
