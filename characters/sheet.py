"""A character with all that its checks depend on. Each system has its own kind of sheet."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Self

from campaign.engine.abilities import Abilities, better
from campaign.engine.checks import Check
from campaign.engine.errors import Refused
from campaign.models import Campaign, Event, Skill
from characters.models import Character, Effect, Proficiency

_UNTRAINED = Proficiency()


@dataclass(frozen=True)
class StandingEffect:
    """A standing effect with the skills chosen for it."""

    effect: Effect
    skill_ids: frozenset[int]

    def reaches(self, skill: Skill, ability: str) -> bool:
        if self.skill_ids:
            return skill.pk in self.skill_ids
        return self.effect.ability in ("", ability)


@dataclass
class Sheet(ABC):
    abilities: ClassVar[Abilities]

    campaign: Campaign
    character: Character
    skills: Sequence[Skill]
    proficiencies: dict[int, Proficiency] = field(default_factory=dict)
    effects: list[StandingEffect] = field(default_factory=list)

    @classmethod
    def load_rest(cls, sheets: Sequence[Self]) -> None:
        """Read what only this system needs, in a fixed number of queries."""
        return

    @classmethod
    def load_waiting(cls, sheets: Sequence[Self]) -> None:
        """Read what `waiting` needs for many sheets at once."""
        return

    @abstractmethod
    def check(self, skill: Skill, ability: str = "") -> Check:
        """The skill's check as the sheet stands, standing effects included, with no DC."""

    @abstractmethod
    def standing(self, skill: Skill) -> str:
        """How good the character is, in a word or two: "Adept", "Rank 3"."""

    @abstractmethod
    def is_trained(self, skill: Skill) -> bool: ...

    @abstractmethod
    def describe(self, effect: Effect) -> list[str]:
        """What an effect does, such as "+1 die"."""

    @abstractmethod
    def lost_at(self, level: int) -> list[str]:
        """What going to that level would take back, in words. Raises Refused where it cannot be done."""

    @abstractmethod
    def follow_level(self, event: Event, former_level: int) -> None:
        """Take back what the new level no longer allows."""

    @property
    @abstractmethod
    def waiting(self) -> str:
        """What the player has yet to choose, such as "Core level to choose", or nothing."""

    def specialties_for(self, skill: Skill) -> Sequence[str]:
        """Those of which the skill's check needs one. Raises Refused if the character has none."""
        return ()

    def proficiency(self, skill: Skill) -> Proficiency:
        return self.proficiencies.get(skill.pk, _UNTRAINED)

    def ability_for(self, skill: Skill, wanted: str = "") -> str:
        return wanted if wanted in skill.abilities else better(self.character.abilities, skill.abilities)

    def effects_on(self, skill: Skill, ability: str) -> list[Effect]:
        return [each.effect for each in self.effects if each.effect.active and each.reaches(skill, ability)]

    def label(self, skill: Skill) -> str:
        try:
            return self.check(skill).label
        except Refused:  # Too many effects. The roll panel says why.
            return "!"

    def reach(self, standing: StandingEffect) -> str:
        if standing.skill_ids:
            names = [skill.name for skill in self.skills if skill.pk in standing.skill_ids]
            return ", ".join(names) or "retired skills"
        ability = standing.effect.ability
        return f"{self.abilities.names[ability]} checks" if ability else "every check"
