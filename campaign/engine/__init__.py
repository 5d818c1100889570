"""The rules of both systems. Pure Python: no Django, no I/O."""

from campaign.engine.checks import (
    Check,
    Degree,
    Die,
    Forecast,
    Line,
    Mark,
    Odds,
    Result,
    success_chance,
)
from campaign.engine.d20 import Bonus, D20Check, D20Mode, allowed_modes, require_mode
from campaign.engine.dice import Dice, system_dice
from campaign.engine.durations import take_20_time
from campaign.engine.errors import Refused
from campaign.engine.groups import (
    all_succeed_chance,
    choose_leader,
    helper_check,
    leader_check,
    led_group_chance,
    possible_leaders,
    require_helpers,
)
from campaign.engine.modifiers import Modifier, ModifierForm, ModifierType, moved_target
from campaign.engine.opposed import Winner, opposed_odds, opposed_winner
from campaign.engine.plain_dice import PlainDice
from campaign.engine.pool_check import PoolCheck
from campaign.engine.scoring import ModifiedFaces, Penalties, PoolRules
from campaign.engine.stored import check_from_dict
from campaign.engine.tiers import Tier

__all__ = [
    "Bonus",
    "Check",
    "D20Check",
    "D20Mode",
    "Degree",
    "Dice",
    "Die",
    "Forecast",
    "Line",
    "Mark",
    "ModifiedFaces",
    "Modifier",
    "ModifierForm",
    "ModifierType",
    "Odds",
    "Penalties",
    "PlainDice",
    "PoolCheck",
    "PoolRules",
    "Refused",
    "Result",
    "Tier",
    "Winner",
    "all_succeed_chance",
    "allowed_modes",
    "check_from_dict",
    "choose_leader",
    "helper_check",
    "leader_check",
    "led_group_chance",
    "moved_target",
    "opposed_odds",
    "opposed_winner",
    "possible_leaders",
    "require_helpers",
    "require_mode",
    "success_chance",
    "system_dice",
    "take_20_time",
]
