from characters.models.core_levels import CoreLevel, CoreLevelTaken
from characters.models.d20 import CharacterClass, Race, Specialty
from characters.models.history import Change, Notice
from characters.models.sheets import IN_PLAY, Character, Effect, Proficiency, Status, Tracker

__all__ = [
    "IN_PLAY",
    "Change",
    "Character",
    "CharacterClass",
    "CoreLevel",
    "CoreLevelTaken",
    "Effect",
    "Notice",
    "Proficiency",
    "Race",
    "Specialty",
    "Status",
    "Tracker",
]
