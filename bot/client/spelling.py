"""Rewrites the commands in a reply as slash commands, for a bot that `!` lines never reach."""

import re
from dataclasses import replace

from bot.client.command import Commands
from bot.replies.reply import Reply

# In code, a whole command line; elsewhere only its name.
_COMMAND = re.compile(r"`!([a-z][^`\n]*)`|(?<![!-~])!([a-z][a-z0-9]*(?: [a-z]+)?)")


class Spelling:
    def __init__(self, commands: Commands, *, typed: bool) -> None:
        self._commands, self._typed = commands, typed
        self.ids: dict[str, str] = {}  # of the slash commands, once Discord has given them

    def __call__(self, reply: Reply) -> Reply:
        if self._typed:
            return reply
        sections = [replace(section, text=self._spelled(section.text)) for section in reply.sections]
        return replace(reply, text=self._spelled(reply.text), sections=sections)

    def _spelled(self, text: str) -> str:
        return _COMMAND.sub(self._slash, text)

    def _slash(self, found: re.Match[str]) -> str:
        command, rest = self._commands.find(found[1] or found[2])
        if not command:
            return found[0]
        name = " ".join(filter(None, (command.name, command.slash)))
        line = f"/{name} {rest}".rstrip()
        if found[1] and not rest and (id := self.ids.get(name.split()[0])):
            return f"</{name}:{id}>"  # which can be tapped
        return f"`{line}`" if found[1] else line
