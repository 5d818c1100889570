"""The lists that a DM edits: skills, core levels, and the like."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from campaign import limits
from campaign.actions import Action
from campaign.engine.errors import Refused
from campaign.engine.words import fold
from campaign.models import Skill
from characters.d20.refunds import Confirm
from characters.systems import load_sheets, system_of


def save_item(item: Any, noun: str, limit: int) -> None:
    """Save a named row of a campaign's list, keeping the names apart and the list within its limit."""
    others = type(item).objects.filter(campaign=item.campaign_id).exclude(pk=item.pk)
    if twin := others.filter(folded_name=fold(item.name)).first():
        hint = " It is retired: bring it back instead." if twin.retired else ""
        raise Refused(f"There is already a {noun} called {twin.name}.{hint}", "name")
    if others.count() >= limit:
        raise Refused(f"That would be {noun} number {limit + 1}, and a campaign holds at most {limit}.")
    item.save()


def save_skill(skill: Skill) -> None:
    if skill.ability == skill.second_ability:
        raise Refused("Choose two different abilities, or none as the second.", "second_ability")
    save_item(skill, "skill", limits.SKILLS)


def retire_skill(skill: Skill, *, retired: bool) -> None:
    trainee = skill.proficiencies.filter(held=True).select_related("character").first()
    if retired and trainee:
        raise Refused(
            f"{trainee.character.name} is training {skill.name}. Let that end, or cancel it, first."
        )
    skill.retired = retired
    skill.save(update_fields=["retired"])


@contextmanager
def sheets_following(action: Action, reason: str, confirm: Confirm) -> Iterator[None]:
    """Edit a list inside this block. `confirm` then sees what that does to the sheets, before it is done."""
    campaign = action.campaign
    follow = system_of(campaign).follow_lists
    if not follow:
        yield
        return
    characters = list(campaign.characters.defer("notes", "private_notes").order_by("folded_name"))
    before = load_sheets(campaign, characters)
    yield
    follow(action, before, load_sheets(campaign, characters), reason, confirm)
