"""Campaign settings beyond those of the dice pool."""

from enum import StrEnum


class TrainingCheck(StrEnum):
    SHORTENS = "shortens"
    REQUIRED = "required"
    OFF = "off"
