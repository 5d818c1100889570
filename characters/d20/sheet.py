from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Self

from django.db import connection

from campaign.engine import Bonus, D20Check, ranks
from campaign.engine.abilities import D20_ABILITIES
from campaign.engine.words import count, signed
from campaign.models import Event, Skill
from characters.d20 import refunds
from characters.models import Effect
from characters.sheet import Sheet

# Every sheet and roll needs these lists, and the ORM takes longer to write the union than to run it.
_ORIGINS = """
    SELECT 'points', id, points_per_level, '' FROM characters_characterclass WHERE id IN ({0})
    UNION ALL
    SELECT 'class', characterclass_id, skill_id, '' FROM characters_characterclass_skills
    WHERE characterclass_id IN ({0})
    UNION ALL
    SELECT 'race', race_id, skill_id, '' FROM characters_race_skills WHERE race_id IN ({0})
    UNION ALL
    SELECT 'specialty', character_id, 0, name FROM characters_character_specialties
    JOIN characters_specialty ON characters_specialty.id = specialty_id
    WHERE NOT retired AND character_id IN ({0})
"""


class D20Sheet(Sheet):
    abilities = D20_ABILITIES

    points_per_level = 0
    class_skills: frozenset[int] = frozenset()
    racial_skills: frozenset[int] = frozenset()
    specialties: Sequence[str] = ()

    @classmethod
    def load_rest(cls, sheets: Sequence[Self]) -> None:
        if not sheets:
            return
        characters = [sheet.character for sheet in sheets]
        classes = [each.character_class_id for each in characters]
        keys = [*classes, *classes, *(each.race_id for each in characters), *(each.pk for each in characters)]
        numbers: dict[tuple[str, int | None], list[int]] = defaultdict(list)
        specialties: dict[int, list[str]] = defaultdict(list)
        with connection.cursor() as cursor:
            cursor.execute(_ORIGINS.format(", ".join(["%s"] * len(sheets))), keys)
            for kind, key, value, name in cursor.fetchall():
                if kind == "specialty":
                    specialties[key].append(name)
                else:
                    numbers[kind, key].append(value)
        for sheet, character in zip(sheets, characters, strict=True):
            sheet.points_per_level = sum(numbers["points", character.character_class_id])
            sheet.class_skills = frozenset(numbers["class", character.character_class_id])
            sheet.racial_skills = frozenset(numbers["race", character.race_id])
            sheet.specialties = sorted(specialties[character.pk], key=str.casefold)

    @property
    def build(self) -> ranks.Build:
        """The sheet as the engine sees it. Its points are right however few of the skills were loaded."""
        standings = self.proficiencies.items()
        return ranks.Build(
            self.character.level,
            self.points_per_level,
            {skill.pk: skill.name for skill in self.skills},
            self.class_skills,
            self.racial_skills,
            {skill: standing.rank for skill, standing in standings if standing.rank},
            frozenset(skill for skill, standing in standings if standing.expertise),
            self.specialties,
        )

    def grounding(self, skill: Skill) -> ranks.Grounding:
        proficiency = self.proficiency(skill)
        return ranks.Grounding(
            self.character.level,
            proficiency.rank,
            racial=skill.pk in self.racial_skills,
            class_skill=skill.pk in self.class_skills,
            expertise=proficiency.expertise,
        )

    def check(self, skill: Skill, ability: str = "") -> D20Check:
        ability = self.ability_for(skill, ability)
        return D20Check(self._bonuses(skill, ability, self.grounding(skill)))

    def _bonuses(self, skill: Skill, ability: str, grounding: ranks.Grounding) -> tuple[Bonus, ...]:
        effects = [Bonus(effect.name, effect.bonus) for effect in self.effects_on(skill, ability)]
        score = Bonus(self.abilities.names[ability], self.character.abilities[ability])
        return (score, *grounding.bonuses, *effects)

    def total(self, skill: Skill, grounding: ranks.Grounding) -> tuple[str, list[str]]:
        """The skill's modifier with that grounding, and its parts: "+6" of "DEX +2", "Rank +1" and so on."""
        ability = self.ability_for(skill)
        score, *rest = bonuses = self._bonuses(skill, ability, grounding)
        parts = [f"{bonus.label} {signed(bonus.amount)}" for bonus in rest if bonus.amount]
        return signed(sum(bonus.amount for bonus in bonuses)), [f"{ability} {signed(score.amount)}", *parts]

    def specialties_for(self, skill: Skill) -> Sequence[str]:
        if not skill.needs_specialty:
            return ()
        ranks.require_specialty(self.character.name, skill.name, self.specialties)
        return self.specialties

    def standing(self, skill: Skill) -> str:
        return f"Rank {self.grounding(skill).rank}"

    def is_trained(self, skill: Skill) -> bool:
        return self.grounding(skill).rank > 0

    def describe(self, effect: Effect) -> list[str]:
        return [signed(effect.bonus)]

    def lost_at(self, level: int) -> list[str]:
        if level >= self.character.level:
            return []
        build = self._whole_build()
        return [shift.words for shift in ranks.shifts(build, replace(build, level=level))]

    def follow_level(self, event: Event, former_level: int) -> None:
        build = self._whole_build()
        reason = f"Level {'raised' if build.level > former_level else 'lowered'} to {build.level}"
        found = refunds.settle(event, self, replace(build, level=former_level), build, reason)
        if build.level < former_level:
            refunds.tell_player(event, self.character, reason, found)

    def _whole_build(self) -> ranks.Build:
        """With every skill in use: one that was merely not loaded must not count as retired."""
        in_use = self.campaign.skills.filter(retired=False)
        return replace(self.build, skills=dict(in_use.values_list("pk", "name")))

    @property
    def waiting(self) -> str:
        left = 0 if self.character.npc else self.build.left
        return f"{count(left, 'skill point')} to spend" if left > 0 else ""
