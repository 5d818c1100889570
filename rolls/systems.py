"""What rolling needs to know of each system. Its templates are in `templates/rolls/<its name>/`."""

from collections.abc import Callable
from dataclasses import dataclass

from campaign.engine import Bonus, Check, D20Check, PoolCheck
from campaign.engine.d20 import MAX_BONUS, MAX_D20_DC
from campaign.engine.dice import D10, D20
from campaign.engine.pool import MAX_DICE
from campaign.engine.pool_check import MAX_POOL_DC
from campaign.models import Campaign, SystemName


@dataclass(frozen=True)
class Bare:
    """A check with no sheet behind it, made from one number."""

    title: str
    label: str
    least: int
    most: int
    usual: int
    check: Callable[[Campaign, int], Check]


@dataclass(frozen=True)
class Rolling:
    sides: int
    usual_dcs: tuple[int, ...]
    most_dc: int
    bare: Bare
    # The optional fields that its roll panel and its calls offer.
    panel_fields: tuple[str, ...]
    call_fields: tuple[str, ...]


def _free_pool(campaign: Campaign, dice: int) -> Check:
    return PoolCheck.free_pool(dice, rules=campaign.pool_rules)


def _bare_d20(campaign: Campaign, modifier: int) -> Check:
    return D20Check((Bonus("Modifier", modifier),))


SYSTEMS: dict[str, Rolling] = {
    SystemName.D10: Rolling(
        sides=D10,
        usual_dcs=(1, 2, 3, 4, 5),
        most_dc=MAX_POOL_DC,
        bare=Bare("Free pool", "Dice", 1, MAX_DICE, 4, _free_pool),
        panel_fields=("reroll", "more_rerolls", "tracker", "target", "ten_again", "no_fumbles", "force_roll"),
        call_fields=("force_roll",),
    ),
    SystemName.D20: Rolling(
        sides=D20,
        usual_dcs=(5, 10, 15, 20, 25),
        most_dc=MAX_D20_DC,
        bare=Bare("Free check", "Modifier", -MAX_BONUS, MAX_BONUS, 0, _bare_d20),
        panel_fields=("mode", "duration", "disadvantage", "specialty", "tenuous"),
        call_fields=("allow_10", "allow_20", "disadvantage", "led", "leader", "most_helpers"),
    ),
}


def rolling_of(campaign: Campaign) -> Rolling:
    return SYSTEMS[campaign.system]
