"""Who may reach a view. An outsider gets 404; a member who may look but not change gets 403."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import BigIntegerField, QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotAllowed
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from campaign import actions
from campaign.fields import row_number
from campaign.models import Campaign, Member, Settlement, Skill, User
from campaign.prepared import prepared

View = Callable[..., HttpResponseBase]
METHODS = ("GET", "HEAD", "POST")


class Gone(Http404):
    """A 404 whose message is for the user."""


class UserRequest(HttpRequest):
    user: User
    htmx: HtmxDetails


class TableRequest(UserRequest):
    member: Member
    campaign: Campaign
    action: actions.Action  # on a POST


def signed_in(view: View) -> View:
    @wraps(view)
    def guarded(request: UserRequest, **kwargs: Any) -> HttpResponseBase:
        if request.method not in METHODS:
            return HttpResponseNotAllowed(METHODS)
        if request.user.is_authenticated:
            if any(
                isinstance(value, int) and value > BigIntegerField.MAX_BIGINT for value in kwargs.values()
            ):
                raise Http404
            return view(request, **kwargs)
        if request.htmx:
            # No redirect: the page stays as it is, with what was typed, and says what happened.
            return HttpResponse(status=401)
        return redirect_to_login(request.get_full_path())

    return guarded


def at_table(
    *, dm: bool = False, system: str | None = None, locks: bool = True, even_archived: bool = False
) -> Callable[[View], View]:
    """Admit the members of the campaign in the address.

    A POST runs whole under the campaign's lock, so all that the view loads is current. One that only
    previews, or that has slow reading to do before it calls `actions.acting` itself, passes `locks=False`.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: TableRequest, campaign_id: int, **kwargs: Any) -> HttpResponseBase:
            posts = request.method == "POST"
            with transaction.atomic() if posts and locks else nullcontext():
                _seat(request, campaign_id, locked=posts and locks)
                if system and request.campaign.system != system:
                    raise Http404
                if dm:
                    require_dm(request)
                if posts and request.campaign.archived and not even_archived:
                    raise PermissionDenied("This campaign is archived. A DM can reopen it in its settings.")
                return view(request, **kwargs)

        return signed_in(guarded)

    return decorate


@prepared
def _seat_of(campaign: int, user: int) -> QuerySet[Member]:
    return Member.objects.filter(campaign=campaign, user=user)


def _seat(request: TableRequest, campaign_id: int, *, locked: bool) -> None:
    campaign = actions.lock(campaign_id) if locked else None
    if campaign and (seats := _seat_of(campaign_id, request.user.pk)):
        member = seats[0]
        member.campaign = campaign
        request.action = actions.Action(campaign, member)
    else:
        member = get_object_or_404(
            Member.objects.select_related("campaign"), campaign=campaign_id, user=request.user.pk
        )
    member.user = request.user
    request.member, request.campaign = member, member.campaign


def require_dm(request: TableRequest) -> None:
    if not request.member.is_dm:
        raise PermissionDenied("Only a DM of this campaign can do that.")


@prepared
def _skill(campaign: int, number: int) -> QuerySet[Skill]:
    return Skill.objects.filter(campaign=campaign, pk=number).order_by()


def skill(request: TableRequest, skill_id: int, *, in_use: bool = False) -> Skill:
    found = _skill(request.campaign.pk, skill_id)
    if not found or (in_use and found[0].retired):
        raise Http404
    return found[0]


def settlement(request: TableRequest, settlement_id: int) -> Settlement:
    return get_object_or_404(Settlement.objects.known_to(request.member), pk=settlement_id)


def number_in_query(request: HttpRequest, name: str) -> int | None:
    """A row's number or a page marker from the query string. Anything else counts as absent."""
    return row_number(request.GET.get(name))
