"""The World tab: settlements, their trainers, and what can be learnt where."""

from collections import Counter, defaultdict
from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import render

from campaign import access
from campaign.access import TableRequest, number_in_query
from campaign.engine import Tier, teaching
from campaign.models import Settlement
from campaign.pickers import searched
from characters.models import IN_PLAY, Character
from characters.systems import skills_in_use
from training.access import for_members
from training.finding import TAUGHT_TIERS
from training.models import Trainer, TrainerRank
from training.world import listing

SETTLEMENTS_PER_PAGE = 30
TRAINERS_PER_PAGE = 20
COLUMNS_PER_PAGE = 10


def _page(request: TableRequest, rows: QuerySet[Any], size: int) -> "Page[Any]":
    return Paginator(rows, size).get_page(request.GET.get("page"))


def _places(request: TableRequest) -> QuerySet[Settlement]:
    """Those that match the search, in the order of their names."""
    places = (
        Settlement.objects.known_to(request.member).defer("notes", "dm_notes").order_by("folded_name", "id")
    )
    if wanted := searched(request.GET.get("q", "")):
        # Regions have no folded copy, and SQLite ignores case only in ASCII.
        in_region = Q(region__icontains=wanted) | Q(region__icontains=wanted.title())
        places = places.filter(Q(folded_name__contains=wanted) | in_region)
    tier = number_in_query(request, "teaches")
    if tier is not None and tier in TAUGHT_TIERS:
        places = places.filter(population__gte=teaching.least_population(tier))
    return places


def _trainers(request: TableRequest) -> QuerySet[Trainer]:
    trainers = Trainer.objects.known_to(request.member).select_related("place").order_by("folded_name", "id")
    if not request.member.is_dm:
        trainers = trainers.filter(retired=False)
    if wanted := searched(request.GET.get("q", "")):
        skills = request.campaign.skills.filter(folded_name__contains=wanted)
        teaches = Q(pk__in=TrainerRank.objects.filter(skill__in=skills).values("trainer"))
        trainers = trainers.filter(Q(folded_name__contains=wanted) | teaches)
    return trainers


def _party(request: TableRequest) -> QuerySet[Character]:
    party = Character.objects.filter(campaign=request.campaign.pk, npc=False, status__in=IN_PLAY)
    return party.order_by("id")


@for_members
def settlements(request: TableRequest) -> HttpResponse:
    places = _places(request)
    page = _page(
        request, places if request.member.is_dm else places.filter(retired=False), SETTLEMENTS_PER_PAGE
    )
    residents = Trainer.objects.known_where_found(request.member).filter(
        place__in=[place.pk for place in page], retired=False
    )
    context = {
        "page": page,
        "trainers": Counter(residents.values_list("place", flat=True)),
        "visited": dict(_party(request).exclude(place=None).values_list("place", "place__name")),
        "tiers": TAUGHT_TIERS,
    }
    return render(request, "world/settlements.html", context)


@for_members
def settlement(request: TableRequest, settlement_id: int) -> HttpResponse:
    place = access.settlement(request, settlement_id)
    page = _page(request, _trainers(request).filter(place=place), TRAINERS_PER_PAGE)
    party = list(_party(request).only("name", "place", "owner", "campaign"))
    context = {
        "place": place,
        "page": page,
        "subjects": listing.subjects_of(request, page),
        "visitors": [character for character in party if character.place_id == place.pk],
        "own": [character for character in party if character.owner_id == request.member.pk],
    }
    return render(request, "world/settlement.html", context)


@for_members
def trainers(request: TableRequest) -> HttpResponse:
    found = _trainers(request)
    page = _page(
        request, found.filter(place=None) if "travelling" in request.GET else found, TRAINERS_PER_PAGE
    )
    return render(
        request, "world/trainers.html", {"page": page, "subjects": listing.subjects_of(request, page)}
    )


@for_members
def coverage(request: TableRequest) -> HttpResponse:
    known = Trainer.objects.known_where_found(request.member).filter(retired=False)
    places = _places(request).filter(Exists(known.filter(place=OuterRef("pk"))), retired=False)
    page = _page(request, places, COLUMNS_PER_PAGE)
    shown = known.filter(Q(place__in=[place.pk for place in page]) | Q(place=None))
    subjects: QuerySet[Any] = shown.annotate(skill=F("expertise__skill"), rank=F("expertise__rank"))
    highest: dict[tuple[int, int | None], int] = defaultdict(int)
    for trainer in subjects.exclude(rank=None).select_related("place"):
        cell = trainer.skill, trainer.place_id
        highest[cell] = max(highest[cell], teaching.highest_taught(trainer.as_teacher(trainer.rank)))
    context = {
        "page": page,
        "skills": skills_in_use(request.campaign),
        "columns": [None] * any(place is None for _, place in highest) + [place.pk for place in page],
        "highest": highest,
        "labels": [tier.label for tier in Tier],
    }
    return render(request, "world/coverage.html", context)
