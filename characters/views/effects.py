from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404

from campaign.access import TableRequest, at_table
from campaign.prompts import posted, prompt
from characters import access
from characters.models import Effect
from characters.services import effects
from characters.systems import system_of


def _effect(request: TableRequest, character_id: int, effect_id: int | None) -> Effect:
    character = access.character_to_edit(request, character_id)
    if effect_id is None:
        return Effect(character=character)
    return get_object_or_404(character.effects, pk=effect_id)


@at_table()
def edit(request: TableRequest, character_id: int, effect_id: int | None = None) -> HttpResponse:
    effect = _effect(request, character_id, effect_id)
    system = system_of(request.campaign)
    return prompt(
        request,
        system.effect_form(posted(request), request.campaign, system.sheet.abilities, effect),
        lambda changes: effects.save(request.action, effect, changes.get("skills")),
        title="Edit the effect" if effect_id else "New standing effect",
        button="Save",
        back=effect.character.get_absolute_url(),
        template="characters/effect.html",
        context={"removable": bool(effect_id)},
    )


class _SwitchForm(forms.Form):
    active = forms.BooleanField(label="Switched on", required=False)


@at_table()
def switch(request: TableRequest, character_id: int, effect_id: int) -> HttpResponse:
    effect = _effect(request, character_id, effect_id)
    return prompt(
        request,
        _SwitchForm(posted(request), initial={"active": effect.active}),
        lambda data: effects.switch(request.action, effect, **data),
        title=effect.name,
        button="Save",
        back=effect.character.get_absolute_url(),
    )


@at_table()
def remove(request: TableRequest, character_id: int, effect_id: int) -> HttpResponse:
    effect = _effect(request, character_id, effect_id)
    return prompt(
        request,
        forms.Form(posted(request)),
        lambda _: effects.remove(request.action, effect),
        title=f"Remove {effect.name}?",
        intro="To keep it for later, switch it off instead.",
        button="Remove",
        danger=True,
        back=effect.character.get_absolute_url(),
    )
