"""The pages outside any one campaign."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from campaign.access import UserRequest, signed_in
from campaign.accounts.policy import campaign_obstacle
from campaign.engine.calendar import LAST_DAY
from campaign.fields import WholeNumber, name_field
from campaign.models import SystemName
from campaign.prompts import Done, posted, prompt
from tenday import campaigns

SYSTEMS = [
    (SystemName.D10, "d10 pools: tiers, trainers, settlements and core levels"),
    (SystemName.D20, "d20: ranks and skill points, with classes and races"),
]


class NewCampaignForm(forms.Form):
    name = name_field("Name of the campaign")
    system = forms.ChoiceField(
        label="Rules",
        choices=SYSTEMS,
        initial=SystemName.D10,
        widget=forms.RadioSelect,
        help_text="This cannot be changed later.",
    )
    day = WholeNumber(
        label="Today is day",
        min_value=0,
        max_value=LAST_DAY,
        initial=1,
        help_text="Moving in mid-campaign? Enter the day that you have reached.",
    )


@signed_in
def home(request: UserRequest) -> HttpResponse:
    """Someone who plays in one campaign goes straight to its table."""
    playing = list(
        request.user.memberships.filter(campaign__archived=False).values_list("campaign", flat=True)[:2]
    )
    return redirect("table", playing[0]) if len(playing) == 1 else redirect("campaigns")


@signed_in
def list_campaigns(request: UserRequest) -> HttpResponse:
    seats = request.user.memberships.select_related("campaign").order_by("campaign__archived", "-campaign")
    return render(
        request, "tenday/campaigns.html", {"seats": seats, "obstacle": campaign_obstacle(request.user)}
    )


@signed_in
def new(request: UserRequest) -> HttpResponse:
    def perform(data: dict[str, Any]) -> Done:
        return Done(url=campaigns.start(request.user, **data).campaign.get_absolute_url())

    form = NewCampaignForm(posted(request))
    return prompt(request, form, perform, title="New campaign", button="Start it", back=reverse("campaigns"))


@require_safe
@cache_control(max_age=7 * 24 * 60 * 60)
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {
            "src": static(f"icons/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    content = {
        "name": "Tenday",
        "short_name": "Tenday",
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#f5f1e8",
        "theme_color": "#1d5c56",
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")
