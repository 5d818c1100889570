"""Keeping sheets legal when a level, a class, a race or one of the campaign's lists changes."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from django.utils.text import Truncator

from campaign import limits
from campaign.actions import Action
from campaign.engine import ranks
from campaign.models import Event
from characters import ledger
from characters.models import Change, Character, Proficiency
from characters.sheet import Sheet

if TYPE_CHECKING:
    from characters.d20.sheet import D20Sheet

# Gets a heading and the consequences. It raises to stop the change.
Confirm = Callable[[str, Sequence[str]], None]


def write(sheet: Sheet, build: ranks.Build) -> None:
    """The only code that changes bought ranks and Expertise."""
    changed = []
    for skill in {*sheet.proficiencies, *build.bought, *build.expertise}:
        former = sheet.proficiencies.get(skill) or Proficiency()
        rank, expertise = build.bought.get(skill, 0), skill in build.expertise
        if (former.rank, former.expertise) != (rank, expertise):
            changed.append(
                Proficiency(character=sheet.character, skill_id=skill, rank=rank, expertise=expertise)
            )
    Proficiency.objects.bulk_create(
        changed,
        update_conflicts=True,
        unique_fields=["character", "skill"],
        update_fields=["rank", "expertise"],
    )
    sheet.proficiencies |= {standing.skill_id: standing for standing in changed}


def settle(
    event: Event, sheet: Sheet, before: ranks.Build, changed: ranks.Build, reason: str
) -> list[ranks.Shift]:
    """Give back what `changed` does not allow, and write each difference into the history."""
    after = changed.made_legal()
    write(sheet, after)
    found = ranks.shifts(before, changed)
    rows = []
    for shift in found:
        row = Change(event=event, character=sheet.character, reason=reason)
        if shift.skill is None:
            row.kind, row.subject = Change.Kind.OTHER, shift.words
        else:
            row.kind, row.skill_id = Change.Kind.RANK, shift.skill
            row.subject = after.skills.get(shift.skill) or before.skills[shift.skill]
            row.amount, row.balance = shift.ranks, after.grounding(shift.skill).rank
        rows.append(row)
    Change.objects.bulk_create(rows)
    return found


def in_words(found: Sequence[ranks.Shift]) -> str:
    return " ".join(f"{shift.words}." for shift in found)


def tell_player(event: Event, character: Character, reason: str, found: Sequence[ranks.Shift]) -> None:
    if found:
        text = f"{reason}. For {character.name}: {in_words(found)}"
        ledger.notify(event, character, Truncator(text).chars(limits.NOTE))


def follow_lists(
    action: Action, before: Sequence["D20Sheet"], after: Sequence["D20Sheet"], reason: str, confirm: Confirm
) -> None:
    touched = [
        (new, old.build, found)
        for old, new in zip(before, after, strict=True)
        if (found := ranks.shifts(old.build, new.build))
    ]
    lines = [f"{sheet.character.name}: {in_words(found)}" for sheet, _, found in touched]
    confirm("This changes these sheets:", lines)
    if not touched:
        return
    event = action.event("lists", reason)
    for sheet, former, found in touched:
        settle(event, sheet, former, sheet.build, reason)
        tell_player(event, sheet.character, reason, found)
