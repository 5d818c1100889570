"""The People page, and what is done on it."""

from collections import defaultdict
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse

from campaign.access import TableRequest, at_table
from campaign.accounts import links
from campaign.members import invites, seats
from campaign.members.forms import InviteLifeForm, RemoveForm, RoleForm
from campaign.models import Invite, Member, Role
from campaign.prompts import Done, posted, prompt, show


def _page(request: TableRequest) -> str:
    return reverse("campaign:members", args=[request.campaign.pk])


def _member(request: TableRequest, member_id: int) -> Member:
    return get_object_or_404(request.campaign.members.select_related("user"), pk=member_id)


@at_table()
def people(request: TableRequest) -> HttpResponse:
    campaign = request.campaign
    played = defaultdict(list)
    for character in (
        campaign.characters.filter(owner__isnull=False).values("pk", "name", "owner").order_by("pk")
    ):
        played[character["owner"]].append(character)
    invite = Invite.objects.filter(campaign=campaign).first() if request.member.is_dm else None
    context = {
        "members": list(campaign.members.select_related("user").order_by("role", "user__folded_username")),
        "played": played,
        "invite": invite,
        "link": links.to_share(request, invite.get_absolute_url()) if invite and not invite.expired else None,
    }
    return render(request, "members/people.html", context)


@at_table(dm=True, even_archived=True)
def set_role(request: TableRequest, member_id: int) -> HttpResponse:
    member = _member(request, member_id)

    def perform(data: dict[str, Any]) -> str:
        seats.set_role(request.action, member, data["role"])
        return f"{member} is now {'a DM' if data['role'] == Role.DM else 'a player'}."

    form = RoleForm(posted(request), initial={"role": member.role})
    return prompt(request, form, perform, title=f"{member}’s role", button="Save", back=_page(request))


@at_table(dm=True, even_archived=True)
def remove(request: TableRequest, member_id: int) -> HttpResponse:
    member = _member(request, member_id)
    if member == request.member:
        return _leave(request)

    def perform(data: dict[str, Any]) -> str:
        seats.remove(request.action, member)
        if data.get("revoke"):
            invites.revoke(request.action)
        return f"{member} is no longer in the campaign."

    kind = RemoveForm if invites.working(request.campaign) else forms.Form
    return prompt(
        request,
        kind(posted(request)),
        perform,
        title=f"Remove {member}",
        intro="They lose sight of the campaign at once. Their characters stay with the DM, "
        "who can hand them to another player, and the history keeps their name.",
        button="Remove",
        danger=True,
        back=_page(request),
    )


@at_table(even_archived=True)
def leave(request: TableRequest) -> HttpResponse:
    return _leave(request)


def _leave(request: TableRequest) -> HttpResponse:
    def perform(data: dict[str, Any]) -> Done:
        seats.remove(request.action, request.member)
        return Done(f"You have left {request.campaign}.", reverse("campaigns"))

    title, back = f"Leave {request.campaign}", _page(request)
    if obstacle := seats.last_dm_obstacle(request.member):
        return show(request, "accounts/not_yet.html", {"title": title, "back": back, "obstacles": [obstacle]})
    intro = (
        "Your characters stay with the DM, and coming back takes an invite. "
        "To keep a copy of a character, export it from its sheet first."
    )
    form = forms.Form(posted(request))
    return prompt(request, form, perform, title=title, intro=intro, button="Leave", danger=True, back=back)


@at_table(dm=True)
def invite(request: TableRequest) -> HttpResponse:
    def perform(data: dict[str, Any]) -> str:
        invites.offer(request.action)
        return "The invite link is ready."

    form = forms.Form(posted(request))
    return prompt(request, form, perform, title="Invite players", button="Make a link", back=_page(request))


@at_table(dm=True)
def invite_life(request: TableRequest) -> HttpResponse:
    return prompt(
        request,
        InviteLifeForm(posted(request)),
        lambda data: invites.set_life(request.action, data["days"]),
        title="How long the link works",
        button="Save",
        back=_page(request),
    )


@at_table(dm=True)
def replace_invite(request: TableRequest) -> HttpResponse:
    def perform(data: dict[str, Any]) -> str:
        invites.replace(request.action, data["days"])
        return "The new link is ready, and the old one no longer works."

    return prompt(
        request,
        InviteLifeForm(posted(request)),
        perform,
        title="Replace the invite link",
        intro="The old link stops working. Those who have joined stay.",
        button="Replace it",
        back=_page(request),
    )


@at_table(dm=True, even_archived=True)
def revoke_invite(request: TableRequest) -> HttpResponse:
    def perform(data: dict[str, Any]) -> str:
        invites.revoke(request.action)
        return "The invite link no longer works."

    return prompt(
        request,
        forms.Form(posted(request)),
        perform,
        title="Revoke the invite link",
        intro="The link stops working. Those who have joined stay.",
        button="Revoke it",
        danger=True,
        back=_page(request),
    )
