"""The only code that changes a character's gold, tiers or place. Each change adds a row of history."""

from campaign.engine import money
from campaign.engine.errors import Refused
from campaign.engine.tiers import Tier
from campaign.models import Event, Settlement, Skill
from characters.models import Change, Character, Notice, Proficiency

CAMP = "Camp"


def record(event: Event, character: Character, kind: str, subject: str = "", **details: object) -> Change:
    return Change.objects.create(event=event, character=character, kind=kind, subject=subject, **details)


def notify(event: Event, character: Character, text: str) -> None:
    """Leave news for the character's player to find when they next look."""
    if character.owner_id:
        Notice.objects.create(character=character, text=text, day=event.day)


def change_gold(event: Event, character: Character, amount: int, reason: str) -> None:
    if not amount:
        return
    character.gold = money.purse_after(character.name, character.gold, amount)
    character.save(update_fields=["gold"])
    record(event, character, Change.Kind.GOLD, amount=amount, balance=character.gold, reason=reason)


def proficiency(character: Character, skill: Skill) -> Proficiency:
    return Proficiency.objects.get_or_create(character=character, skill=skill)[0]


def check_not_held(character: Character, skill: Skill, standing: Proficiency) -> None:
    if standing.held:
        raise Refused(
            f"{character.name} is training {skill.name}, so its tier cannot change "
            "until that training ends or the DM cancels it."
        )


def change_tier(
    event: Event, character: Character, skill: Skill, amount: int, reason: str, *, undoing: bool = False
) -> Proficiency:
    standing = proficiency(character, skill)
    check_not_held(character, skill, standing)
    if not Tier.UNTRAINED <= standing.tier + amount <= Tier.LEGENDARY:
        raise Refused(f"{skill.name} is {Tier(standing.tier).label} and can go no further that way.")
    standing.tier += amount
    standing.tier_changes += -1 if undoing else 1
    standing.save(update_fields=["tier", "tier_changes"])
    details = {"skill": skill, "amount": amount, "balance": standing.tier, "reason": reason}
    record(event, character, Change.Kind.TIER, skill.name, **details)
    return standing


def hold_tier(character: Character, skill: Skill, *, held: bool) -> None:
    Proficiency.objects.update_or_create(character=character, skill=skill, defaults={"held": held})


def move(event: Event, character: Character, place: Settlement | None, reason: str = "") -> None:
    """A hidden settlement is hidden no longer once a player's character has been there."""
    former = character.place_id
    if former == (place.pk if place else None):
        return
    if place and not character.npc:
        place.reveal()
    character.place = place
    character.save(update_fields=["place"])
    name = place.name if place else CAMP
    record(event, character, Change.Kind.PLACE, name, place=place, former_place_id=former, reason=reason)
