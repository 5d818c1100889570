"""Reading back a check of either system."""

from typing import Any

from campaign.engine.d20 import D20Check
from campaign.engine.pool_check import PoolCheck


def check_from_dict(data: dict[str, Any]) -> PoolCheck | D20Check:
    return D20Check.from_dict(data) if "bonuses" in data else PoolCheck.from_dict(data)
