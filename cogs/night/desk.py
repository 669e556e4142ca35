"""The desk's taps. Each does what the typed command does, and then shows the desk again."""

from dataclasses import replace

from bot.client.call import Call
from bot.client.command import Cog, filled_in, tap
from bot.club.action import Action
from bot.club.night import desk, hall, play
from bot.club.night.actions import (
    ChangeGames,
    CheckIn,
    CheckOut,
    DropWishes,
    EndNight,
    MakeWish,
    OpenDesk,
    Redraw,
    ReplacePlayer,
    SetCourts,
    SetOptions,
    SetUp,
    SitOut,
    Swap,
    TypeNames,
)
from bot.club.record.options import Options
from bot.club.undo.actions import TakeBack
from bot.errors import UserError
from bot.games.player import Who
from bot.i18n import _
from bot.replies.reply import Button, Reply
from cogs.night import read
from cogs.night.show import desk as show
from cogs.night.show import replies


def _undo(call: Call) -> list[Button]:
    return [Button(_("Undo"), TakeBack(made.id)) for made in call.request.made[-1:]]


class Desk(Cog):
    async def _do(self, call: Call, action: Action) -> Reply | None:
        return await self.commands.handlers[type(action)](call, action)

    @tap
    async def people(self, call: Call, action: OpenDesk) -> Reply:
        said = None
        if action.arrived:
            came = await self._do(call, CheckIn(tuple(map(Who, action.arrived)), event=action.event))
            said = came and Reply(came.text)
        elif action.left:
            said = await self._do(call, CheckOut(tuple(map(Who, action.left)), action.event))
        return show.people(call.record, hall.need(call.record, action.event), action.page, said, _undo(call))

    @filled_in(read.typed_names)
    async def type_names(self, call: Call, action: TypeNames) -> Reply:
        hall.need(call.record, action.event)
        return show.names_form(action)

    @tap
    async def games(self, call: Call, action: ChangeGames) -> Reply:
        night = hall.need(call.record, action.event)
        step = replace(action, chosen=action.chosen + action.picked, picked=())
        if not step.task:
            return show.tasks(call.record, night)
        if len(step.chosen) < show.TASKS[step.task][2]:
            return show.task(call.record, night, step)
        said = await self._task(call, step)
        return show.people(call.record, hall.need(call.record, action.event), 0, said, _undo(call))

    async def _task(self, call: Call, step: ChangeGames) -> Reply | None:
        first, players, night = step.chosen[0], tuple(map(Who, step.chosen)), hall.need(call.record)
        match step.task:
            case "swap":
                swapped = await play.swap(call.club, call.request, Swap(*players))
                return replies.changed(call.record, swapped)
            case "redraw":
                await play.redraw(call.club, call.request, Redraw(first))
                await self.advance_after(call)
                after, court = hall.need(call.record), night.fixtures[first].court
                games = [f for f in after.having("playing", "queued") if f.court == court]
                return replies.changed(call.record, games[:1])
            case "replace":
                for game in night.playing:
                    if first in game.players:
                        return await self._do(call, ReplacePlayer(game.id, first))
                raise UserError(_("{name} is not on a court.").format(name=call.record.name(first)))
            case "together" | "apart":
                return await self._do(call, MakeWish(step.task, *players))
            case "rest":
                return await self._do(call, SitOut(players, step.event))
        return await self._do(call, DropWishes(players))

    @tap
    async def set_up(self, call: Call, action: SetUp) -> Reply | None:
        night, said = hall.need(call.record, action.event), None
        if action.end and (night.event.closing or not night.having("playing", "owed")):
            return await self._do(call, EndNight(action.event))
        if action.end:
            await play.end(call.club, call.request, EndNight(action.event))
            said = Reply(_("Last games. The summary comes when their results are in."))
        elif court := action.open or action.close:
            said = await self._do(call, SetCourts((court,), open=bool(action.open)))
        elif action.options or action.courts:
            options = action.options or Options(numbers=action.courts)
            await desk.set_options(call.club, call.request, SetOptions(options))
        return show.set_up(call.record, hall.need(call.record, action.event), said, _undo(call))
