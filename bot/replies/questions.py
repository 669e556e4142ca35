"""A question's answers as buttons, and as menus when there are many."""

from collections.abc import Sequence

from bot.club.action import Answer
from bot.i18n import _
from bot.replies import text
from bot.replies.reply import MENU_LENGTH, Button, Choice, Menu, Reply

_MOST_BUTTONS = 9
_LIKELIEST = 3  # they get buttons even when the rest need menus
_MENUS_A_PAGE = 4


def asked(prompt: int, question: str, labels: Sequence[str], page: int = 0) -> Reply:
    """Puts a question. Its `labels` come likeliest first, and go into menus in alphabetical order."""
    first = len(labels) if len(labels) <= _MOST_BUTTONS else _LIKELIEST
    buttons = [Button(label, Answer(prompt, i), replaces=True) for i, label in enumerate(labels[:first])]
    rest = sorted(
        (Choice(label, i) for i, label in enumerate(labels) if i >= first), key=lambda c: c.label.casefold()
    )
    groups = [rest[start : start + MENU_LENGTH] for start in range(0, len(rest), MENU_LENGTH)]
    pages = -(-len(groups) // _MENUS_A_PAGE)
    menus = [
        Menu(_("Something else") if len(groups) == 1 else span(group), Answer(prompt), "choice", group)
        for group in groups[page * _MENUS_A_PAGE :][:_MENUS_A_PAGE]
    ]
    if pages > 1:
        buttons.append(Button(_("More"), Answer(prompt, page=(page + 1) % pages), replaces=True))
    return Reply(
        text.escape(question), [*buttons, Button(_("Cancel"), Answer(prompt, -1), replaces=True)], menus=menus
    )


def span(choices: Sequence[Choice]) -> str:
    return f"{text.short(choices[0].label, 24)} – {text.short(choices[-1].label, 24)}"
