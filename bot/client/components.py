"""A reply's buttons, menus, sections and forms as Discord's components, and the way back from a tap."""

import json
from collections.abc import Awaitable, Callable
from itertools import count
from re import Match
from typing import Any, Self, cast

import discord
from discord import ui

from bot.client import addresses
from bot.client.addresses import Address
from bot.club.club import Club
from bot.replies.reply import Button, Form, Menu, Reply
from bot.replies.text import clipped

_STYLES = {
    "plain": discord.ButtonStyle.secondary,
    "main": discord.ButtonStyle.primary,
    "danger": discord.ButtonStyle.danger,
}
_IN_A_ROW = 5
_MOST_BYTES = 8000  # Discord fails at about 10 KB of components, though it documents no such limit


class Tap(ui.DynamicItem[ui.Item[Any]], template=addresses.PATTERN):
    """Any of the bot's buttons and menus. All that it needs is in its id, so it outlives a restart."""

    @classmethod
    async def from_custom_id(
        cls, interaction: discord.Interaction, item: ui.Item[Any], match: Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction) -> None:
        on_tap = cast(Callable[[discord.Interaction], Awaitable[None]], cast(Any, interaction.client).on_tap)
        await on_tap(interaction)


class _Maker:
    def __init__(self, club: Club | None, room: int = 100) -> None:
        self._room = room  # for the text of each of a menu's options
        self._history, self._places = (club.id, club.record.club.revision) if club else (0, 0), count()

    def id(self, part: Button | Menu | Form, field: str = "") -> str:
        return Address(addresses.written(part.action), *self._history, part.replaces, field).id(
            next(self._places)
        )

    def button(self, button: Button) -> ui.Button[Any]:
        return ui.Button(
            label=clipped(button.label, 80), custom_id=self.id(button), style=_STYLES[button.style]
        )

    def menu(self, menu: Menu) -> ui.Select[Any]:
        options = [
            discord.SelectOption(
                label=clipped(c.label, self._room),
                value=json.dumps(c.value),
                description=c.note and clipped(c.note, self._room),
            )
            for c in menu.choices
        ]
        return ui.Select(
            custom_id=self.id(menu, f"_{menu.field}" if menu.most else menu.field),
            placeholder=clipped(menu.hint, 150),
            options=options,
            max_values=min(menu.most or 1, len(options)),
        )


def view_of(reply: Reply, club: Club | None) -> ui.View | ui.LayoutView:
    """Builds a reply's components, shortening the options of its menus until they are small enough."""
    for room in 100, 50, 32, 24, 16, 12, 8, 4:
        view = _view(reply, _Maker(club, room))
        if (
            not reply.menus
            or len(json.dumps(view.to_components(), ensure_ascii=False).encode()) <= _MOST_BYTES
        ):
            break
    return view


def _view(reply: Reply, make: _Maker) -> ui.View | ui.LayoutView:
    """Lays a reply out. One with sections takes Components V2, which hold its text too."""
    view: ui.View | ui.LayoutView
    if reply.sections:
        view = ui.LayoutView(timeout=None)
        view.add_item(ui.TextDisplay(reply.text))
        for section in filter(lambda section: section.text, reply.sections):
            text: ui.TextDisplay[Any] = ui.TextDisplay(section.text)
            view.add_item(ui.Section(text, accessory=make.button(section.button)) if section.button else text)
        for menu in reply.menus:
            view.add_item(ui.ActionRow(make.menu(menu)))
        for start in range(0, len(reply.buttons), _IN_A_ROW):
            view.add_item(ui.ActionRow(*map(make.button, reply.buttons[start : start + _IN_A_ROW])))
    else:
        view = ui.View(timeout=None)
        for item in *map(make.menu, reply.menus), *map(make.button, reply.buttons):
            view.add_item(item)
    # Taps are routed by their id. A live view would only sit in discord.py's memory for ever.
    view.stop()
    return view


def same_view(message: discord.Message) -> ui.View | ui.LayoutView:
    view = (ui.LayoutView if message.flags.components_v2 else ui.View).from_message(message, timeout=None)
    view.stop()
    return view


def modal_of(form: Form, club: Club | None) -> ui.Modal:
    modal = ui.Modal(title=clipped(form.title, 45), custom_id=_Maker(club).id(form))
    for field in form.fields:
        box: ui.TextInput[Any] = ui.TextInput(
            custom_id=field.name,
            placeholder=field.example,
            required=field.required,
            max_length=field.length,
            style=discord.TextStyle.paragraph if field.length > 100 else discord.TextStyle.short,
        )
        modal.add_item(ui.Label(text=clipped(field.label, 45), component=box))
    modal.stop()
    return modal


def addresses_in(message: discord.Message) -> list[Address]:
    """Reads the addresses of the buttons in an ordinary message of the bot's."""
    ids = (
        getattr(item, "custom_id", "") for row in message.components for item in getattr(row, "children", ())
    )
    return [address for id in ids if (address := Address.of(id or ""))]
