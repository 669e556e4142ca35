from datetime import date

import pytest

from tests.year import sessions


@pytest.mark.parametrize("monday", [date(2027, 3, 22), date(2027, 10, 25)], ids=["spring", "autumn"])
async def test_a_fortnight_across_a_change_of_the_clocks(tmp_path, monday):
    done = await sessions.play(tmp_path / "year.db", monday.month, monday, 14)
    assert done["reminders"] and done["downtime"]
