import pytest
import simcord
from hypothesis import settings

from tests.hall import Hall

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("quick")
# simcord looks only every 50 ms whether a timer has finished, which is most of what a test would take.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.002


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path):
    """No test may reach the developer's token, database or time zone."""
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setenv("EVENCOURT_DB", str(tmp_path / "club.db"))
    monkeypatch.setenv("TZ", "UTC")
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
async def hall(tmp_path, caplog):
    async with Hall.open(tmp_path / "club.db") as opened:
        yield opened
    failures = [record for record in caplog.get_records("call") if record.exc_info]
    assert opened.expects_failure or not failures, failures[0].exc_text
