from collections.abc import Iterable

from campaign import limits
from campaign.actions import Action
from campaign.engine.errors import Refused
from campaign.models import Skill
from characters import ledger
from characters.models import Change, Effect
from characters.systems import load_sheet


def save(action: Action, effect: Effect, skills: Iterable[Skill] | None = None) -> None:
    """`skills` replaces the effect's chosen skills; None leaves them."""
    character = effect.character
    verb = "Changed" if effect.pk else "Added"
    if not effect.pk and character.effects.count() >= limits.EFFECTS:
        raise Refused(f"A sheet holds at most {limits.EFFECTS} effects.")
    effect.save()
    if skills is not None:
        effect.skills.set(skills)
    if effect.ability and effect.skills.exists():
        raise Refused("An effect applies to an ability or to chosen skills, not to both.", "ability")
    _record(action, effect, verb)


def switch(action: Action, effect: Effect, *, active: bool) -> None:
    if effect.active != active:
        effect.active = active
        effect.save(update_fields=["active"])
        _record(action, effect, "Switched on" if active else "Switched off")


def remove(action: Action, effect: Effect) -> None:
    ledger.record(action.event("effect"), effect.character, Change.Kind.OTHER, f"Removed {effect.name}")
    effect.delete()


def _record(action: Action, effect: Effect, verb: str) -> None:
    sheet = load_sheet(action.campaign, effect.character)
    if effect.active:
        for skill in sheet.skills:
            for ability in skill.abilities:
                try:
                    sheet.check(skill, ability)
                except Refused as refusal:
                    raise Refused(
                        f"With {effect.name} on, {skill.name} could not be rolled. {refusal}"
                    ) from None
    does = ", ".join(sheet.describe(effect))
    ledger.record(
        action.event("effect"), effect.character, Change.Kind.OTHER, f"{verb} {effect.name}", reason=does
    )
