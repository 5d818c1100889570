from collections.abc import Sequence
from functools import cached_property
from typing import Self

from django.db.models import QuerySet

from campaign.engine import (
    Modifier,
    ModifierForm,
    ModifierType,
    PoolCheck,
    PoolRules,
    core_levels,
    moved_target,
)
from campaign.engine.abilities import D10_ABILITIES
from campaign.engine.tiers import Tier
from campaign.engine.words import count
from campaign.models import Event, Skill
from campaign.prepared import prepared
from characters import ledger
from characters.d10 import boosts
from characters.models import CoreLevelTaken, Effect
from characters.sheet import Sheet


def _modifiers(effect: Effect) -> list[Modifier]:
    amounts = {
        ModifierForm.DICE: effect.dice,
        ModifierForm.ONE_DIE: effect.one_die,
        ModifierForm.SWEEP: effect.sweep,
    }
    kind = ModifierType(effect.modifier_type)
    return [
        Modifier(amount, form, kind, effect.name, effect.beyond_cap and form is ModifierForm.DICE)
        for form, amount in amounts.items()
        if amount
    ]


@prepared
def _core_levels_of(*characters: int) -> QuerySet[CoreLevelTaken]:
    return CoreLevelTaken.objects.filter(character__in=characters)


class D10Sheet(Sheet):
    abilities = D10_ABILITIES

    @classmethod
    def load_waiting(cls, sheets: Sequence[Self]) -> None:
        taken = _core_levels_of(*(sheet.character.pk for sheet in sheets))
        for sheet in sheets:
            sheet.core_levels = [each for each in taken if each.character_id == sheet.character.pk]

    def tier(self, skill: Skill) -> int:
        return self.proficiency(skill).tier

    def check(self, skill: Skill, ability: str = "") -> PoolCheck:
        ability = self.ability_for(skill, ability)
        effects = self.effects_on(skill, ability)
        return PoolCheck(
            ability=self.character.abilities[ability],
            tier=self.tier(skill),
            modifiers=tuple(modifier for effect in effects for modifier in _modifiers(effect)),
            ten_again=any(effect.ten_again for effect in effects),
            no_fumbles=any(effect.no_fumbles for effect in effects),
            target=moved_target([effect.target for effect in effects if effect.target]),
            rules=self._rules,
            ability_name=self.abilities.names[ability],
        )

    def label(self, skill: Skill) -> str:
        """Most skills share their pool with others, so each pool is worked out once for the page."""
        ability = self.ability_for(skill)
        pool = (
            self.character.abilities[ability],
            self.tier(skill),
            *map(id, self.effects_on(skill, ability)),
        )
        if pool not in self._labels:
            self._labels[pool] = super().label(skill)
        return self._labels[pool]

    @cached_property
    def _labels(self) -> dict[tuple[int, ...], str]:
        return {}

    @cached_property
    def _rules(self) -> PoolRules:
        return self.campaign.pool_rules

    def standing(self, skill: Skill) -> str:
        return Tier(self.tier(skill)).label

    def is_trained(self, skill: Skill) -> bool:
        return self.tier(skill) > Tier.UNTRAINED

    def describe(self, effect: Effect) -> list[str]:
        extras = {
            f"target {effect.target}": effect.target,
            "10 Again": effect.ten_again,
            "no fumbles": effect.no_fumbles,
        }
        return [modifier.text for modifier in _modifiers(effect)] + [text for text in extras if extras[text]]

    @cached_property
    def core_levels(self) -> list[CoreLevelTaken]:
        return _core_levels_of(self.character.pk)

    @property
    def owed_core_levels(self) -> list[int]:
        if self.character.npc:
            return []
        return core_levels.owed(self.character.level, [taken.level for taken in self.core_levels])

    def lost_at(self, level: int) -> list[str]:
        lost = []
        tiers: dict[int, int] = {}
        for taken in reversed(self.core_levels):
            if taken.level <= level:
                break
            skill = taken.boosted
            if skill and (tier := tiers.get(skill.pk, self.tier(skill))):
                ledger.check_not_held(self.character, skill, self.proficiency(skill))
                tiers[skill.pk] = tier - 1
                lost.append(f"{taken}: {skill.name} goes from {Tier(tier).label} to {Tier(tier - 1).label}")
            else:
                lost.append(str(taken))
        return lost

    def follow_level(self, event: Event, former_level: int) -> None:
        level = self.character.level
        for taken in reversed(self.core_levels):
            if taken.level > level:
                boosts.take_back(event, self.character, taken, f"Level lowered to {level}")
        self.core_levels = [taken for taken in self.core_levels if taken.level <= level]

    @property
    def waiting(self) -> str:
        owed = len(self.owed_core_levels)
        return f"{'Core level' if owed == 1 else count(owed, 'core level')} to choose" if owed else ""
