"""Loading a training or a trainer and authorising its use are one call."""

from typing import cast

from django.core.exceptions import PermissionDenied
from django.shortcuts import get_object_or_404

from campaign.access import TableRequest, at_table
from campaign.models import SystemName
from characters import access as characters
from characters.d10.sheet import D10Sheet
from characters.models import Character
from characters.systems import load_sheet
from training.models import Trainer, Training

for_members = at_table(system=SystemName.D10)
for_dms = at_table(dm=True, system=SystemName.D10)
previews_for_dms = at_table(dm=True, system=SystemName.D10, locks=False)


def sheet_of(request: TableRequest, character: Character) -> D10Sheet:
    """Without the list of skills, which no rule of training reads."""
    return cast("D10Sheet", load_sheet(request.campaign, character, ()))


def sheet_to_edit(request: TableRequest, character_id: int) -> D10Sheet:
    return sheet_of(request, characters.character_to_edit(request, character_id, "place"))


def training_to_edit(request: TableRequest, training_id: int) -> Training:
    trainings = Training.objects.select_related("character__place", "skill", "trainer__place", "place")
    training = get_object_or_404(trainings, character__campaign=request.campaign.pk, pk=training_id)
    if not training.character.is_run_by(request.member):
        raise PermissionDenied(f"Only {training.character.name}’s player or a DM can do that.")
    return training


def trainer(request: TableRequest, trainer_id: int) -> Trainer:
    return get_object_or_404(Trainer.objects.known_to(request.member).select_related("place"), pk=trainer_id)
