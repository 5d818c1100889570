"""What the rules page draws on. It gets the engine's own modules, so that no number is written twice."""

from typing import Any

from campaign.engine import (
    Bonus,
    D20Check,
    PoolCheck,
    Tier,
    abilities,
    core_levels,
    d20,
    durations,
    groups,
    modifiers,
    pool,
    pool_check,
    pool_forecast,
    ranks,
    schedules,
    settlements,
    teaching,
)
from campaign.models import Campaign, SystemName
from characters.systems import skills_in_use
from tenday.rules import examples
from tenday.rules.house import SETTINGS
from training.rates import rates_of

EXAMPLE_FACES = (2, 4, 4, 7, 8, 9, 10)
EXAMPLE_LEVEL = 3
EXAMPLE_ABILITY = 2


def of(campaign: Campaign) -> dict[str, Any]:
    own = _d10(campaign) if campaign.system == SystemName.D10 else _d20(campaign)
    return {"abilities": abilities, "skills": skills_in_use(campaign), **own}


def _d10(campaign: Campaign) -> dict[str, Any]:
    rules = campaign.pool_rules
    return {
        "core_levels": core_levels,
        "modifiers": modifiers,
        "pool": pool,
        "pool_check": pool_check,
        "usual_dcs": pool_forecast.USUAL_DCS,
        "schedules": schedules,
        "sizes": settlements.SIZES,
        "teaching": teaching,
        "tiers": list(Tier),
        "rates": rates_of(campaign),
        "cores": campaign.core_levels.filter(retired=False).prefetch_related("skills"),
        "settings": {setting.name: setting for setting in SETTINGS},
        "pools": [PoolCheck(3, Tier.ADEPT), PoolCheck(0, Tier.UNTRAINED), PoolCheck(8, Tier.MASTER)],
        "examples": {
            "counting": examples.thrown(rules, "With no modifiers", (10, 8, 7, 3, 1)),
            "again": examples.thrown(
                rules, "With a new 10 and then a 9", EXAMPLE_FACES, (10, 9), ten_again=True
            ),
            "modified_faces": examples.modified_faces(rules),
            "penalties": examples.penalties(rules),
            "critical_margin": examples.critical_margin(rules),
        },
    }


def _d20(campaign: Campaign) -> dict[str, Any]:
    level, ability = EXAMPLE_LEVEL, Bonus("Ability", EXAMPLE_ABILITY)
    trainings = {
        "A class skill with no rank": ranks.Grounding(level, class_skill=True),
        "A class skill at rank 1": ranks.Grounding(level, 1, class_skill=True),
        f"A class skill at rank {level}, with Expertise": ranks.Grounding(
            level, level, class_skill=True, expertise=True
        ),
        "A racial skill outside the class": ranks.Grounding(level, racial=True),
    }
    tenuous = D20Check((ability,), disadvantage=True).resolve((17, 6))
    return {
        "d20": d20,
        "durations": durations,
        "groups": groups,
        "ranks": ranks,
        "classes": campaign.classes.filter(retired=False).prefetch_related("skills"),
        "races": campaign.races.filter(retired=False).prefetch_related("skills"),
        "specialties": campaign.specialties.filter(retired=False),
        "example_level": level,
        "example_ability": ability.amount,
        "sums": {words: D20Check((ability, *each.bonuses)) for words, each in trainings.items()},
        "tenuous": examples.Example(
            f"With a modifier of {ability.amount:+}: {tenuous.summary.lower()}.", tenuous
        ),
    }
