from collections.abc import Sequence
from typing import Self

from campaign.engine import Bonus, D20Check, ranks
from campaign.engine.abilities import D20_ABILITIES
from campaign.engine.words import signed
from campaign.models import Event, Skill
from characters.models import Character, CharacterClass, Effect, Race
from characters.sheet import Sheet


class D20Sheet(Sheet):
    abilities = D20_ABILITIES

    class_skills: frozenset[int] = frozenset()
    racial_skills: frozenset[int] = frozenset()
    specialties: Sequence[str] = ()

    @classmethod
    def load_rest(cls, sheets: Sequence[Self]) -> None:
        characters = [sheet.character for sheet in sheets]
        classes = CharacterClass.objects.filter(pk__in={each.character_class_id for each in characters})
        races = Race.objects.filter(pk__in={each.race_id for each in characters})
        chosen = Character.specialties.through.objects.filter(character__in=characters)
        by_class, by_race = list(classes.values_list("pk", "skills")), list(races.values_list("pk", "skills"))
        specialties = list(chosen.values_list("character", "specialty__name"))
        for sheet, character in zip(sheets, characters, strict=True):
            sheet.class_skills = frozenset(
                skill for pk, skill in by_class if pk == character.character_class_id
            )
            sheet.racial_skills = frozenset(skill for pk, skill in by_race if pk == character.race_id)
            sheet.specialties = sorted(name for pk, name in specialties if pk == character.pk)

    def training(self, skill: Skill) -> ranks.Training:
        proficiency = self.proficiency(skill)
        return ranks.Training(
            self.character.level,
            proficiency.rank,
            racial=skill.pk in self.racial_skills,
            class_skill=skill.pk in self.class_skills,
            expertise=proficiency.expertise,
        )

    def check(self, skill: Skill, ability: str = "") -> D20Check:
        ability = self.ability_for(skill, ability)
        effects = [Bonus(effect.name, effect.bonus) for effect in self.effects_on(skill, ability)]
        score = Bonus(self.abilities.names[ability], self.character.abilities[ability])
        return D20Check((score, *self.training(skill).bonuses, *effects))

    def specialties_for(self, skill: Skill) -> Sequence[str]:
        if not skill.needs_specialty:
            return ()
        ranks.require_specialty(self.character.name, skill.name, self.specialties)
        return self.specialties

    def standing(self, skill: Skill) -> str:
        return f"Rank {self.training(skill).rank}"

    def is_trained(self, skill: Skill) -> bool:
        return self.training(skill).rank > 0

    def describe(self, effect: Effect) -> list[str]:
        return [signed(effect.bonus)]

    def lost_at(self, level: int) -> list[str]:
        return []

    def follow_level(self, event: Event, former_level: int) -> None:
        pass

    @property
    def waiting(self) -> str:
        return ""
