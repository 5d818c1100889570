"""What is chosen on a d20 sheet: class, race, ranks, Expertise and specialties."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from campaign.actions import Action
from campaign.engine import ranks
from campaign.engine.errors import Refused
from campaign.models import Event, Member, Skill
from characters import ledger
from characters.d20 import refunds
from characters.d20.sheet import D20Sheet
from characters.models import Change, Character, Specialty
from characters.services import levels

ORIGINS = {"character_class": "Class", "race": "Race"}


def plan(sheet: D20Sheet, member: Member, wanted: Mapping[int, int]) -> ranks.Spending:
    character = sheet.character
    return ranks.Spending(sheet.build, wanted, member.is_dm or character.is_draft or character.may_respec)


def spend(action: Action, sheet: D20Sheet, wanted: Mapping[int, int]) -> None:
    """`wanted` holds the new bought ranks of some skills, by their keys."""
    character = sheet.character
    spending = plan(sheet, action.member, wanted)
    if spending.obstacle:
        raise Refused(spending.obstacle)
    saved = spending.saved
    moved = {skill: amount for skill in wanted if (amount := wanted[skill] - saved.bought.get(skill, 0))}
    if not moved:
        return
    refunds.write(sheet, spending.build)
    event = action.event("ranks")
    Change.objects.bulk_create(
        Change(
            event=event,
            character=character,
            kind=Change.Kind.RANK,
            skill_id=skill,
            subject=saved.skills[skill],
            amount=amount,
            balance=wanted[skill],
            reason="Points spent" if amount > 0 else "Points taken back",
        )
        for skill, amount in moved.items()
    )
    if character.owner_id != action.member.pk:
        ledger.notify(event, character, f"The DM changed {character.name}’s ranks. The timeline shows how.")
    elif character.may_respec and min(moved.values()) < 0:
        character.may_respec = False
        character.save(update_fields=["may_respec"])
        ledger.record(event, character, Change.Kind.OTHER, "Used the respec")


def allow_respec(action: Action, character: Character, *, allowed: bool) -> None:
    if allowed and (character.is_draft or character.npc):
        raise Refused(f"{character.name}’s ranks can already be moved freely.")
    if character.may_respec == allowed:
        return
    character.may_respec = allowed
    character.save(update_fields=["may_respec"])
    event = action.event("respec")
    verb = "allowed" if allowed else "withdrew"
    ledger.record(event, character, Change.Kind.OTHER, f"The DM {verb} a respec")
    ledger.notify(event, character, f"The DM {verb} a respec for {character.name}.")


def set_expertise(action: Action, sheet: D20Sheet, skills: Collection[Skill]) -> None:
    build = sheet.build
    for skill in skills:
        if not build.may_have_expertise(skill.pk):
            raise Refused(f"Expertise needs a class skill, and {skill.name} is not one.", "expertise")
    chosen = frozenset(skill.pk for skill in skills)
    refunds.write(sheet, replace(build, expertise=chosen))
    former, names = ({build.skills[skill] for skill in each} for each in (build.expertise, chosen))
    _record(action, sheet.character, "Expertise in", former, names)


def set_specialties(action: Action, sheet: D20Sheet, specialties: Collection[Specialty]) -> None:
    character = sheet.character
    # A retired specialty is not on offer, and is the character's again if it comes back.
    character.specialties.set([*specialties, *character.specialties.filter(retired=True)])
    names = {specialty.name for specialty in specialties}
    _record(action, character, "the specialty", set(sheet.specialties), names)
    sheet.specialties = sorted(names, key=str.casefold)


def _record(action: Action, character: Character, what: str, former: set[str], chosen: set[str]) -> None:
    if former == chosen:
        return
    event = action.event("edit")
    for name in sorted(former ^ chosen):
        verb = "Took" if name in chosen else "Gave up"
        ledger.record(event, character, Change.Kind.OTHER, f"{verb} {what} {name}")


def rebuild(
    event: Event,
    sheet: D20Sheet,
    member: Member,
    level: int,
    origins: Mapping[str, object],
    reason: str,
    confirm: refunds.Confirm,
) -> None:
    """Change the level, class and race together, so that only what the end result forbids is refunded."""
    character, before = sheet.character, sheet.build
    levels.record(event, character, level, reason)
    told = [f"{ORIGINS[name]}: {origin or 'none'}" for name, origin in origins.items()]
    for words in told:
        ledger.record(event, character, Change.Kind.OTHER, words, reason=reason)
    for name, origin in origins.items():
        setattr(character, name, origin)
    character.save(update_fields=list(origins))
    D20Sheet.load_rest([sheet])

    changed = sheet.build
    if not (character.is_draft or character.npc) or changed.made_legal() != changed:
        confirm("This changes the sheet:", [shift.words for shift in ranks.shifts(before, changed)])
    found = refunds.settle(event, sheet, before, changed, reason or "A change of class or race")
    if told and character.owner_id != member.pk:
        refunds.tell_player(event, character, "The DM changed a sheet", [*map(ranks.Shift, told), *found])
