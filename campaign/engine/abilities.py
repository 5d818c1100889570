"""The abilities and levels of each system, with their ranges."""

from dataclasses import dataclass

from campaign.engine.errors import Refused
from campaign.engine.words import number

LEAST_LEVEL = 1
MOST_LEVEL = 100


@dataclass(frozen=True)
class Abilities:
    names: dict[str, str]
    least: int
    most: int

    def check(self, scores: dict[str, int]) -> None:
        if set(scores) != set(self.names):
            raise Refused(f"A sheet needs exactly these abilities: {', '.join(self.names)}.")
        for key, score in scores.items():
            if type(score) is not int or not self.least <= score <= self.most:
                raise Refused(f"{self.names[key]} must be {number(self.least)} to {self.most}.", key)


D10_ABILITIES = Abilities(
    {
        "STR": "Strength",
        "AGI": "Agility",
        "LOG": "Logic",
        "INS": "Instinct",
        "PRE": "Presence",
        "SPR": "Spirit",
    },
    least=0,
    most=20,
)

# The d20 rulebook speaks only of ability modifiers, so those are what a sheet holds.
D20_ABILITIES = Abilities(
    {
        "STR": "Strength",
        "DEX": "Dexterity",
        "CON": "Constitution",
        "INT": "Intelligence",
        "WIS": "Wisdom",
        "CHA": "Charisma",
    },
    least=-10,
    most=20,
)


def check_level(level: int) -> None:
    if not LEAST_LEVEL <= level <= MOST_LEVEL:
        raise Refused(f"A level must be {LEAST_LEVEL} to {MOST_LEVEL}.")


def better(scores: dict[str, int], keys: tuple[str, ...]) -> str:
    """Of a skill's abilities, the one that is preselected and that training checks use."""
    return max(keys, key=scores.__getitem__)
