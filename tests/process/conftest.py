import pytest
import pytest_asyncio

from tests.process.stage import hold, hurried
from tests.wire import Guild


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def shared(tmp_path_factory):
    """One process for every test that leaves it running. Each takes a server of its own."""
    guilds = [Guild(channels=("general", "scores"), archived={"thread": "general"}) for _guild in range(100)]
    path = tmp_path_factory.mktemp("shared") / "club.db"
    async with hurried(path, guilds=guilds, env={"TZ": "UTC"}) as wire:
        await wire.until(lambda: len(wire.greetings) == len(guilds), "greetings")
        wire.requests.clear()
        wire.unused = iter(guilds)
        yield wire


@pytest.fixture
def wire(shared):
    wire = shared
    wire.guild, wire.other, wire.log = next(wire.unused), next(wire.unused), ""
    wire.rejected.clear()
    yield wire
    hold(wire).unlink(missing_ok=True)
    unmet, wire.rest.faults = wire.rest.faults, []
    breaches, wire.rest.breaches = wire.rest.breaches, []
    assert not unmet and not wire.unhandled and not breaches
    assert wire.log.count("Traceback") == wire.log.count("ArithmeticError: planted"), wire.log


@pytest.fixture
def alice(wire):
    return wire.guild.members["alice"]


@pytest.fixture
def bob(wire):
    return wire.guild.members["bob"]
