"""How far the rating methods agree: first what that means for the club's table, then the figures."""

from itertools import combinations

import numpy as np

from bot.club.record import Record
from bot.club.standings.actions import Compare
from bot.i18n import N_, _
from bot.ratings.compare import Comparison
from bot.ratings.methods import METHODS
from bot.replies import charts, text
from bot.replies.reply import Button, File, Reply
from cogs.standings.show.methods import glossary, label

_DISPUTES_SHOWN = 3
# By the median of Kendall's tau with the club's table.
_VERDICTS = (
    (0.6, N_("Other ways of ranking largely agree with the club's table.")),
    (0.3, N_("Other ways of ranking partly agree with the club's table.")),
    (
        -1,
        N_(
            "Other ways of ranking disagree with the club's table: the games are too few, or the players too even."
        ),
    ),
)


def summary(record: Record, found: Comparison) -> Reply:
    """Says how much the order depends on the method, and whose place depends on it most."""
    official, top = record.settings.method, record.settings.top
    own = found.methods.index(official)
    usual = float(np.median(np.delete(found.kendall[own], own)))
    same = _(
        "Take any two players: another method puts them in the same order about {share:.0%} of the time."
    )
    disputes = [each for each in found.disputes if not top or each.worst <= top][:_DISPUTES_SHOWN]
    named = dict.fromkeys(method for each in disputes for method in (each.best_by, each.worst_by))
    places = (
        _("{name}: position {best} by {best_by}, {worst} by {worst_by}").format(
            name=_name(record, each.player),
            best=each.best,
            worst=each.worst,
            best_by=label(each.best_by, official),
            worst_by=label(each.worst_by, official),
        )
        for each in disputes
    )
    words = text.lines(
        f"**{next(_(said) for least, said in _VERDICTS if usual >= least)}**",
        same.format(share=(1 + usual) / 2)
        if found.disputes
        else _("They all put the players in the same order."),
        _leader(record, found, found.leaders[own]),
        f"**{_('They disagree most on')}**" if disputes else None,
        *places,
        glossary(METHODS[method] for method in named if method != official),
    )
    return Reply(words, [Button(_("Show the figures"), Compare(figures=True))])


def _name(record: Record, index: int) -> str:
    return text.escape(record.name(int(record.rated_ids[index])))


def _leader(record: Record, found: Comparison, leaders: frozenset[int]) -> str | None:
    if len(leaders) != 1:
        return None
    return _("{name} is top by {count} of the {methods} methods.").format(
        name=_name(record, min(leaders)),
        count=sum(leaders <= each for each in found.leaders),
        methods=len(found.methods),
    )


def figures(record: Record, found: Comparison) -> Reply:
    """Draws the rank correlations between each two methods, and says how to read them."""
    names = [label(method, record.settings.method) for method in found.methods]
    pairs = sorted(combinations(range(len(names)), 2), key=lambda pair: -found.kendall[pair])
    extremes = [
        line.format(one=names[i], other=names[j], kendall=found.kendall[i, j], spearman=found.spearman[i, j])
        for line, (i, j) in (
            (_("Most alike: {one} and {other} (Kendall {kendall:.2f}, Spearman {spearman:.2f})"), pairs[0]),
            (_("Least alike: {one} and {other} (Kendall {kendall:.2f}, Spearman {spearman:.2f})"), pairs[-1]),
        )
    ]
    words = text.lines(
        f"**{_('How far the methods agree')}**",
        _("1 is the same order, and 0 is no relation. `!evaluate` shows which predicts best."),
        _(
            "Kendall's figure counts the pairs of players that swap, and Spearman's how far each player moves."
        ),
        *extremes,
        glossary(METHODS[method] for method in found.methods),
    )
    alt = text.lines(_("A heat map of the rank correlations between the methods."), *extremes)
    return Reply(
        words, file=File("agreement.png", charts.agreement(names, found.kendall, found.spearman), alt)
    )
