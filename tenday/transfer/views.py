from tempfile import TemporaryFile
from typing import Any

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.http import FileResponse, HttpResponse
from django.urls import reverse

from campaign.access import TableRequest, UserRequest, at_table, signed_in
from campaign.accounts.policy import campaign_obstacle
from campaign.actions import acting
from campaign.engine.words import count
from campaign.prompts import Done, posted, prompt, show
from campaign.spreadsheets import attachment
from characters import access
from characters.services import roster
from tenday.transfer import character_files, character_import, deleting, exporting, importing
from tenday.transfer.files import CAMPAIGN, CHARACTER
from tenday.transfer.forms import DeleteForm, FileForm, PlayersForm
from tenday.transfer.reading import read_campaign

JSON = "application/json"


@at_table(dm=True, locks=False, even_archived=True)
def export_campaign(request: TableRequest) -> FileResponse:
    # Through a file, so that neither the memory nor the snapshot is held for a slow download.
    file = TemporaryFile(dir=settings.DATA_DIR)  # noqa: SIM115 The response closes it.
    exporting.write_campaign(request.campaign.pk, file)
    file.seek(0)
    response = FileResponse(file, content_type=JSON)
    response.block_size = 2**18
    response["Content-Disposition"] = attachment(request.campaign.name, "json")
    return response


@signed_in
def import_campaign(request: UserRequest) -> HttpResponse:
    if obstacle := campaign_obstacle(request.user):
        raise PermissionDenied(obstacle)

    def perform(data: dict[str, Any]) -> Done:
        campaign = importing.import_campaign(request.user, data["file"]).campaign
        return Done(f"{campaign.name} is imported.", reverse("hand_over_characters", args=[campaign.pk]))

    return prompt(
        request,
        FileForm(posted(request), request.FILES, CAMPAIGN, read_campaign),
        perform,
        title="Import a campaign",
        intro="It arrives as a new campaign, with its whole history and you as its DM. "
        "You then invite the players and hand them their characters.",
        button="Import",
        back=reverse("campaigns"),
    )


@at_table(dm=True)
def hand_over_characters(request: TableRequest) -> HttpResponse:
    form = PlayersForm(posted(request), request.campaign)

    def perform(data: dict[str, Any]) -> str:
        chosen = {name: member for name, member in data.items() if member}
        for name, member in chosen.items():
            roster.hand_over(request.action, form.characters[name], member)
        return f"Handed over {count(len(chosen), 'character')}."

    return prompt(
        request,
        form,
        perform,
        title="Hand over the characters",
        button="Hand over" if form.fields and len(form.members) > 1 else "",
        back=request.campaign.get_absolute_url(),
        template="transfer/players.html",
    )


@at_table(dm=True, even_archived=True)
def delete_campaign(request: TableRequest) -> HttpResponse:
    campaign = request.campaign

    def perform(_: dict[str, Any]) -> Done:
        deleting.delete_campaign(request.action)
        return Done(f"{campaign.name} is deleted.", reverse("campaigns"))

    return prompt(
        request,
        DeleteForm(posted(request), campaign),
        perform,
        title=f"Delete {campaign.name}?",
        button="Delete the campaign",
        danger=True,
        back=reverse("settings", args=[campaign.pk]),
        template="transfer/delete.html",
    )


@at_table(locks=False, even_archived=True)
def export_character(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id)
    content = character_files.write_character(character.pk, request.member)
    return HttpResponse(content, JSON, headers={"Content-Disposition": attachment(character.name, "json")})


@at_table(locks=False)
def import_character(request: TableRequest) -> HttpResponse:
    campaign = request.campaign

    def perform(data: dict[str, Any]) -> Done:
        with acting(request.member) as action:
            character = character_import.import_character(action, data["file"])
        if character_import.left_out(character):
            return Done(url=reverse("imported_character", args=[campaign.pk, character.pk]))
        return Done(f"{character.name} is imported.", character.get_absolute_url())

    form = FileForm(
        posted(request), request.FILES, CHARACTER, lambda file: character_files.read_character(file, campaign)
    )
    return prompt(
        request,
        form,
        perform,
        title="Import a character",
        intro="The sheet arrives as a draft for the DM to accept. Its history"
        f"{', banked days and trainings stay' if campaign.has_training else ' stays'} behind. "
        "You are told of anything else that this campaign has no match for.",
        button="Import",
        back=reverse("characters:list", args=[campaign.pk]),
    )


@at_table()
def imported_character(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id)
    context = {"character": character, "left_out": character_import.left_out(character)}
    return show(request, "transfer/imported.html", context)
