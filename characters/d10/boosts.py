"""Taking core levels, and taking them back."""

from campaign.actions import Action
from campaign.engine import core_levels
from campaign.engine.errors import Refused
from campaign.engine.tiers import Tier
from campaign.engine.words import count
from campaign.models import Event, Skill
from characters import ledger
from characters.models import Change, Character, CoreLevel, CoreLevelTaken

BOOST = "boost"


def take(action: Action, character: Character, level: int, core: CoreLevel, skill: Skill | None) -> Event:
    if character.is_draft:
        raise Refused("Core levels are chosen once the DM has accepted the character.")
    if level not in core_levels.owed(character.level, {taken.level for taken in character.core_levels.all()}):
        raise Refused(f"{character.name} has no core level waiting from level {level}.")
    if skill:
        if not core.skills.filter(pk=skill.pk).exists():
            raise Refused(f"{skill.name} is not one of the skills of {core.name}.")
        if obstacle := core_levels.boost_obstacle(
            level, skill.name, ledger.proficiency(character, skill).tier
        ):
            raise Refused(obstacle)

    event = action.event(
        BOOST, f"{character.name} took {core.name}{f', raising {skill.name}' if skill else ''}"
    )
    taken = character.core_levels.create(level=level, name=core.name, boosted=skill, event=event)
    ledger.record(event, character, Change.Kind.OTHER, f"Took the core level {taken}")
    if skill:
        ledger.change_tier(event, character, skill, 1, f"Boost from {taken}")
    return event


def take_back(
    event: Event, character: Character, taken: CoreLevelTaken, reason: str, *, undoing: bool = False
) -> None:
    ledger.record(event, character, Change.Kind.OTHER, f"Gave back {taken}", reason=reason)
    if taken.boosted and ledger.proficiency(character, taken.boosted).tier > Tier.UNTRAINED:
        ledger.change_tier(event, character, taken.boosted, -1, reason, undoing=undoing)
    taken.delete()


def settle_draft(character: Character, still_owed: int) -> None:
    """A draft's tiers are its starting position: all but `still_owed` core levels count as taken."""
    reached = core_levels.reached(character.level)
    if still_owed > len(reached):
        raise Refused(
            f"Level {character.level} has reached {count(len(reached), 'core level')}.", "still_owed"
        )
    # An imported draft may bring core levels with their names, so no more rows change than must.
    wanted = len(reached) - still_owed
    kept = list(character.core_levels.filter(level__in=reached).values_list("level", flat=True))[:wanted]
    character.core_levels.exclude(level__in=kept).delete()
    CoreLevelTaken.objects.bulk_create(
        CoreLevelTaken(character=character, level=level)
        for level in core_levels.owed(character.level, kept)[: wanted - len(kept)]
    )
