"""The sheet itself, and making and editing it."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from campaign.access import TableRequest, at_table, require_dm
from campaign.engine.money import gp
from campaign.prompts import Done, posted, prompt
from characters import access
from characters.forms import NotesForm, OwnerForm, StatusForm
from characters.models import Character, Notice, Status
from characters.services import roster
from characters.sheet import Sheet
from characters.systems import load_sheet, skills_in_use, system_of


@at_table()
def list_characters(request: TableRequest) -> HttpResponse:
    characters = Character.objects.known_to(request.member).select_related("owner__user")
    listed = characters.defer("notes", "private_notes").order_by("folded_name")
    return render(request, "characters/list.html", {"characters": listed})


@at_table()
def mine(request: TableRequest) -> HttpResponse:
    """The Sheet tab: one's only character in play, or else the list."""
    own = list(request.member.characters.exclude(status=Status.RETIRED).only("campaign", "owner")[:2])
    if len(own) == 1 and not request.member.is_dm:
        return redirect(own[0])
    return redirect("characters:list", request.campaign.pk)


@at_table()
def show(request: TableRequest, character_id: int) -> HttpResponse:
    related = ("place",) if request.campaign.has_training else ("character_class", "race")
    character = access.character_to_see(request, character_id, *related)
    may_edit = character.is_run_by(request.member)
    if not may_edit:
        character.private_notes = ""
    context = {"character": character, "sheet": load_sheet(request.campaign, character), "may_edit": may_edit}
    return render(request, "characters/sheet.html", context)


@at_table()
def new(request: TableRequest) -> HttpResponse:
    npc = "npc" in request.GET
    if npc:
        require_dm(request)
    owner = None if request.member.is_dm else request.member
    sheet = roster.blank_sheet(request.campaign, owner, npc=npc)
    sheet.skills = skills_in_use(request.campaign)
    return _build(request, sheet, "New NPC" if npc else "New character", _list_url(request))


@at_table()
def edit(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id)
    sheet = load_sheet(request.campaign, character)
    return _build(request, sheet, f"Edit {character.name}", character.get_absolute_url())


def _build(request: TableRequest, sheet: Sheet, title: str, back: str) -> HttpResponse:
    is_new = not sheet.character.pk
    form = system_of(request.campaign).sheet_form(posted(request), sheet, request.member)

    def save(changes: dict[str, Any]) -> Done:
        reason = changes.get("reason", roster.STARTING_POSITION if sheet.character.is_draft else "")
        form.apply(roster.save_sheet(request.action, sheet, changes, reason), changes, reason)
        return Done(url=sheet.character.get_absolute_url()) if is_new else Done("Saved.")

    return prompt(
        request,
        form,
        save,
        title=title,
        button="Create the sheet" if is_new else "Save",
        back=back,
        template="characters/build.html",
    )


@at_table()
def notes(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id)

    def save(changes: dict[str, Any]) -> str:
        roster.save_notes(character, changes)
        return "Notes saved."

    form = NotesForm(posted(request), character)
    back = character.get_absolute_url()
    return prompt(request, form, save, title=f"{character.name}’s notes", button="Save notes", back=back)


@at_table(dm=True)
def accept(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id)

    def perform(_: dict[str, Any]) -> str:
        roster.accept(request.action, character)
        return f"{character.name} has joined the party."

    form, back = forms.Form(posted(request)), character.get_absolute_url()
    summary = f"Level {character.level}, with {gp(character.gold)}."
    return prompt(
        request,
        form,
        perform,
        title=f"Accept {character.name}",
        button="Accept",
        back=back,
        intro=summary,
        premise=summary,
    )


@at_table()
def discard(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id)

    def perform(_: dict[str, Any]) -> Done:
        roster.discard(character)
        return Done("The draft is deleted.", _list_url(request))

    return prompt(
        request,
        forms.Form(posted(request)),
        perform,
        title=f"Delete the draft of {character.name}?",
        intro="This cannot be undone.",
        button="Delete the draft",
        danger=True,
        back=reverse("characters:sheet", args=[request.campaign.pk, character_id]),
    )


@at_table()
def status(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id)
    return prompt(
        request,
        StatusForm(posted(request), initial={"status": character.status}),
        lambda data: roster.set_status(request.action, character, **data),
        title=f"Is {character.name} in play?",
        button="Save",
        back=character.get_absolute_url(),
    )


@at_table(dm=True)
def hand_over(request: TableRequest, character_id: int) -> HttpResponse:
    character = access.character_to_edit(request, character_id)
    return prompt(
        request,
        OwnerForm(posted(request), character),
        lambda data: roster.hand_over(request.action, character, **data),
        title=f"Hand over {character.name}",
        intro="The new player can edit the sheet, roll from it and read its private notes.",
        button="Hand over",
        back=character.get_absolute_url(),
    )


class _ReadForm(forms.Form):
    up_to = forms.IntegerField(widget=forms.HiddenInput)


@at_table(even_archived=True)
def dismiss_news(request: TableRequest) -> HttpResponse:
    def perform(data: dict[str, Any]) -> None:
        # Only what was on the page: news that came since has not been read.
        Notice.objects.filter(character__owner=request.member, pk__lte=data["up_to"]).delete()

    back = request.campaign.get_absolute_url()
    return prompt(
        request, _ReadForm(posted(request)), perform, title="Clear the news", button="Clear", back=back
    )


def _list_url(request: TableRequest) -> str:
    return reverse("characters:list", args=[request.campaign.pk])
