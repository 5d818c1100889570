"""Proficiency tiers of the d10 system."""

from enum import IntEnum


class Tier(IntEnum):
    UNTRAINED = 0
    NOVICE = 1
    ADEPT = 2
    EXPERT = 3
    MASTER = 4
    LEGENDARY = 5

    @property
    def label(self) -> str:
        return self.name.title()
