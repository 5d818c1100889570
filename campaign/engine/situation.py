"""What the moment adds to a check from the sheet, whether the roller says so or the DM does."""

from dataclasses import dataclass, replace

from campaign.engine.checks import Check
from campaign.engine.d20 import Bonus, D20Check, D20Mode
from campaign.engine.modifiers import Modifier
from campaign.engine.pool_check import PoolCheck


@dataclass(frozen=True)
class Situation:
    modifiers: tuple[Modifier, ...] = ()

    # d10
    rerolls: int = 0
    ten_again: bool = False
    no_fumbles: bool = False
    force_roll: bool = False
    target: int | None = None

    # d20
    mode: D20Mode = D20Mode.ROLL
    disadvantage: bool = False
    allow_10: bool = True
    allow_20: bool = True

    def applied_to(self, check: Check) -> Check:
        if isinstance(check, D20Check):
            bonuses = (Bonus(each.source or "Circumstance", each.amount) for each in self.modifiers)
            return replace(
                check,
                bonuses=(*check.bonuses, *bonuses),
                mode=self.mode,
                disadvantage=check.disadvantage or self.disadvantage,
            )
        assert isinstance(check, PoolCheck)
        return replace(
            check,
            modifiers=(*check.modifiers, *self.modifiers),
            rerolls=check.rerolls + self.rerolls,
            ten_again=check.ten_again or self.ten_again,
            no_fumbles=check.no_fumbles or self.no_fumbles,
            force_roll=check.force_roll or self.force_roll,
            target=self.target or check.target,
        )
