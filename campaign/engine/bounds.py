"""Refusing values that lie outside the rules."""

from enum import StrEnum
from typing import TypeVar

from campaign.engine.errors import Refused
from campaign.engine.words import listed, number

Choice = TypeVar("Choice", bound=StrEnum)


def require_between(value: int, least: int, most: int, name: str, field: str) -> None:
    if not isinstance(value, int) or not least <= value <= most:
        raise Refused(f"{name} must be a whole number from {number(least)} to {number(most)}.", field)


def require_choice(value: str, choices: type[Choice], name: str, field: str) -> Choice:
    try:
        return choices(value)
    except ValueError:
        raise Refused(f"{name} must be {listed(list(choices), 'or')}.", field) from None
