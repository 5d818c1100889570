"""Making a draft from a character's file, with the skills and lists of the campaign that it joins."""

from dataclasses import dataclass, field, replace
from typing import Any

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from campaign.actions import Action
from campaign.engine import Refused, ranks
from campaign.engine.tiers import Tier
from campaign.engine.words import fold
from campaign.models import Campaign, Event, Skill
from characters import ledger
from characters.d20 import refunds
from characters.d20.sheet import D20Sheet
from characters.models import Change, Character, Effect
from characters.services import effects, roster
from characters.systems import load_sheet, skills_in_use

IMPORTED = "Imported from a file"
LEFT_OUT = "Left out of the import"


@dataclass
class Matcher:
    """Finds the campaign's own things by name, and keeps a line for each that it lacks."""

    campaign: Campaign
    skills: dict[str, Skill]
    left_out: list[str] = field(default_factory=list)

    def skill(self, name: str, lost: str) -> Skill | None:
        skill = self.skills.get(fold(name))
        if skill is None:
            self.left_out.append(f"{lost}: this campaign has no skill called {name}.")
        return skill

    def one_of(self, rows: QuerySet[Any], noun: str, name: str | None) -> Any:
        if name is None:
            return None
        found = list(rows.filter(folded_name=fold(name), retired=False)[:2])
        if len(found) == 1:
            return found[0]
        self.left_out.append(
            f"The {noun} {name}: {'more than one' if found else 'none'} of that name is known here."
        )
        return None


def import_character(action: Action, file: Any) -> Character:
    """What could not be brought along is written into the character's history, under LEFT_OUT."""
    campaign, member, given = action.campaign, action.member, file.character
    # As a draft, a DM's NPC would be shown to the players.
    sheet = roster.blank_sheet(campaign, None if member.is_dm else member, npc=given.npc and member.is_dm)
    character = sheet.character
    character.notes, character.private_notes = given.notes, given.private_notes
    basics = {name: getattr(given, name) for name in ("name", "description", "gold")}
    event = roster.save_sheet(action, sheet, basics | given.abilities | {"level": given.level}, IMPORTED)

    matcher = Matcher(campaign, {skill.folded_name: skill for skill in skills_in_use(campaign)})
    (_bring_tiers if campaign.has_training else _bring_ranks)(event, character, file, matcher)
    for tracker in file.trackers:
        character.trackers.create(**msgspec.structs.asdict(tracker))
        details = {"amount": tracker.value, "balance": tracker.value, "reason": IMPORTED}
        ledger.record(event, character, Change.Kind.TRACKER, tracker.name, **details)
    for effect in file.effects:
        _bring_effect(action, character, effect, matcher)
    for line in matcher.left_out:
        ledger.record(event, character, Change.Kind.OTHER, LEFT_OUT, reason=line)
    return character


def left_out(character: Character) -> list[str]:
    lines = character.changes.filter(kind=Change.Kind.OTHER, subject=LEFT_OUT)
    return list(lines.order_by("id").values_list("reason", flat=True))


def _bring_tiers(event: Event, character: Character, file: Any, matcher: Matcher) -> None:
    places = matcher.campaign.settlements.filter(hidden=False)
    ledger.move(event, character, matcher.one_of(places, "settlement", file.character.place), IMPORTED)
    for standing in file.proficiencies:
        lost = f"{Tier(standing.tier).label} in {standing.skill}"
        if standing.tier and (skill := matcher.skill(standing.skill, lost)):
            ledger.change_tier(event, character, skill, standing.tier, IMPORTED)
        if standing.held:
            matcher.left_out.append(f"The training in {standing.skill}: it stays with its trainer.")
    for taken in file.core_levels:
        boosted = taken.boosted and matcher.skill(taken.boosted, f"The boost from level {taken.level}")
        character.core_levels.create(level=taken.level, name=taken.name, boosted=boosted or None)


def _bring_ranks(event: Event, character: Character, file: Any, matcher: Matcher) -> None:
    campaign, given = matcher.campaign, file.character
    character.character_class = matcher.one_of(campaign.classes.all(), "class", given.character_class)
    character.race = matcher.one_of(campaign.races.all(), "race", given.race)
    character.save(update_fields=["character_class", "race"])
    specialties = [
        matcher.one_of(campaign.specialties.all(), "specialty", name) for name in given.specialties
    ]
    character.specialties.set(filter(None, specialties))

    standings = {}
    for standing in file.proficiencies:
        lost = f"Rank {standing.rank}{' with Expertise' * standing.expertise} in {standing.skill}"
        if (standing.rank or standing.expertise) and (skill := matcher.skill(standing.skill, lost)):
            standings[skill.pk] = standing
    sheet = load_sheet(campaign, character)
    assert isinstance(sheet, D20Sheet)
    wanted = replace(
        sheet.build,
        bought={skill: standing.rank for skill, standing in standings.items()},
        expertise=frozenset(skill for skill, standing in standings.items() if standing.expertise),
    )
    refunds.settle(event, sheet, sheet.build, wanted.made_legal(), IMPORTED)
    matcher.left_out += [f"{shift.words}." for shift in ranks.shifts(wanted, wanted)]


def _bring_effect(action: Action, character: Character, given: Any, matcher: Matcher) -> None:
    values = msgspec.structs.asdict(given)
    named = [matcher.skill(name, f"{given.name}’s effect on {name}") for name in values.pop("skills")]
    skills = [skill for skill in named if skill]
    if named and not skills:  # With no skills it would reach every check.
        matcher.left_out.append(f"The effect {given.name}: none of its skills is known here.")
        return
    try:
        with transaction.atomic():
            effects.save(action, Effect(character=character, **values), skills)
    except Refused as refusal:
        matcher.left_out.append(f"The effect {given.name}: {refusal}")
