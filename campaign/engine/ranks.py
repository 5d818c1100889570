"""Ranks and skill points of the d20 system."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.engine.d20 import Bonus
from campaign.engine.errors import Refused

CLASS_BONUS = 3
EXPERTISE_BONUS = 3  # On top of the class bonus, which it doubles.


@dataclass(frozen=True)
class Training:
    """What a character brings to one skill."""

    level: int
    bought: int = 0
    racial: bool = False
    class_skill: bool = False
    expertise: bool = False

    @property
    def rank(self) -> int:
        return self.level if self.racial else self.bought

    @property
    def bonuses(self) -> list[Bonus]:
        bonuses = [Bonus("Racial rank" if self.racial else "Rank", self.rank)]
        if self.class_skill and self.rank:
            bonuses.append(Bonus("Class skill", CLASS_BONUS))
            if self.expertise:
                bonuses.append(Bonus("Expertise", EXPERTISE_BONUS))
        return bonuses


def require_specialty(name: str, skill: str, specialties: Sequence[str]) -> None:
    if not specialties:
        raise Refused(
            f"{skill} needs a specialty, and {name} has none. Choose one on the sheet.", "specialty"
        )
