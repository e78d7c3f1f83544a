"""The short fault run. benchmarks/faults has the run itself, and the command for the long one."""

import sys

import pytest

from benchmarks.faults.run import Plan, fault_run
from tests.conftest import POSTGRES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It fills the disk with Linux's prlimit.")


@pytest.mark.parametrize("engine", ["sqlite", "postgresql"] if POSTGRES else ["sqlite"])
async def test_nothing_is_lost_doubled_or_leaked_under_kills_and_faults(engine):
    plan = Plan(kills=3, updates=900, engine=engine, groups=10, fault_rate=0.15, mean_life=0.6)

    result = await fault_run(plan)

    assert result.audit.violations == []
    assert result.audit.alerts.due > 30
    assert result.audit.news.due > 0
    assert result.audit.boards_checked > 5
    assert result.injected["kill"] == 3
    assert any("Cannot use the database" in line for line in result.log)
    assert any("Taking over" in line for line in result.log)
