"""The list of players, and what has become of a name."""

from collections.abc import Sequence
from dataclasses import replace

from bot.club.roster.actions import Forget, ListPlayers
from bot.club.roster.forgetting import Forgotten
from bot.club.roster.listing import Listed
from bot.games.player import Player
from bot.i18n import N_, _, ngettext, show_day
from bot.replies import text
from bot.replies.reply import Button, Reply, paged

_PLAYERS_A_PAGE = 12


def listed(rows: Sequence[Listed], action: ListPlayers) -> Reply:
    if not rows:
        return Reply(
            text.lines(
                _("Nobody is in the club yet. Report a game, or add names:"),
                text.example(N_("!player add Ann Lee, Bob King")),
            )
        )
    shown, buttons, where = paged(rows, action.page, _PLAYERS_A_PAGE, lambda page: replace(action, page=page))
    count = ngettext("{n} player", "{n} players", len(rows)).format(n=len(rows))
    heading = text.dotted(f"**{_('Players')}**", action.tag and text.escape(text.tag(action.tag)), count)
    return Reply(text.lines(heading, *map(_row, shown), text.small(where)), buttons)


def _row(row: Listed) -> str:
    player = row.player
    standing = {"guest": _("guest"), "retired": _("retired")}.get(player.status)
    played = _("played {day}").format(day=show_day(row.last_played)) if row.last_played else None
    visits = (
        ngettext("{n} visit", "{n} visits", row.nights)
        if player.status == "guest"
        else ngettext("{n} night", "{n} nights", row.nights)
    )
    facts = text.dotted(
        _("linked") if player.member else _("not linked"),
        played or (text.games(row.games) if row.games else _("no games")),
        visits.format(n=row.nights) if row.nights else None,
    )
    return text.lines(
        text.dotted(text.escape(player.name), standing, text.listing([*map(text.tag, player.tags)])),
        text.small(facts),
    )


def tagged(players: Sequence[Player]) -> Reply:
    by_tags: dict[tuple[str, ...], list[str]] = {}
    for player in players:
        by_tags.setdefault(player.tags, []).append(player.name)
    lines = [
        (_("Tagged {tag}: {names}") if tags else _("No tag: {names}")).format(
            tag=text.listing([*map(text.tag, tags)]), names=text.listing(names)
        )
        for tags, names in by_tags.items()
    ]
    return Reply(text.lines(*lines))


def forgotten(done: Forgotten) -> Reply:
    if done.name:
        out = [_("The name and account are gone.") if done.account else _("The name is gone.")]
    else:
        out = [_("The account is forgotten.")]
    out.append(_("Nobody's points have changed."))
    buttons = []
    if done.stays:
        said = _(
            "The name {name} is on games from before it was claimed. An organiser can erase it for good."
        )
        out.append(said.format(name=text.escape(done.stays.name)))
        buttons.append(
            Button(
                _("Erase the name"), Forget(player=done.stays.id, sure=True), replaces=True, style="danger"
            )
        )
    for channel in done.elsewhere:
        club = (
            _("the club of {channel}").format(channel=f"<#{channel}>")
            if channel
            else _("the server's main club")
        )
        out.append(_("The name is still in {club}. An organiser can `!forget` it there.").format(club=club))
    return Reply(text.lines(*out), buttons)
