"""The Training tab, and the page of one character's skill."""

from typing import Any

from django.core.paginator import Paginator
from django.db.models import Exists, OuterRef, Q
from django.http import Http404, HttpResponse
from django.shortcuts import render

from campaign import access as campaign_access
from campaign.access import TableRequest, number_in_query
from campaign.engine import Tier, teaching
from campaign.engine.schedules import Rate
from campaign.models import Skill
from characters.access import character_to_see
from characters.d10.sheet import D10Sheet
from characters.models import IN_PLAY, Character, Status
from characters.systems import load_d10_sheets
from training import access, finding, panels, plans, progress
from training.access import for_members
from training.finding import Lesson
from training.models import State, Training
from training.models.trainers import venue_of
from training.rates import rates_of

ENDED_SHOWN = 20
TRAINERS_PER_PAGE = 10
REFUSALS_SHOWN = 4


@for_members
def overview(request: TableRequest) -> HttpResponse:
    """One's own characters in full and the rest in brief, unless `?character=` picks one."""
    member, wanted = request.member, number_in_query(request, "character")
    # A retired character stays listed while the DM still has a training to settle.
    in_training = Exists(Training.objects.filter(character=OuterRef("pk"), state=State.APPROVED))
    listed = Q(status__in=IN_PLAY) | Q(in_training) | Q(pk=wanted or 0, status=Status.RETIRED)
    characters = Character.objects.filter(listed, campaign=request.campaign.pk, npc=False).select_related(
        "place"
    )
    party = load_d10_sheets(request.campaign, list(characters.defer("notes", "private_notes").order_by("id")))
    if wanted:
        shown = [sheet for sheet in party if sheet.character.pk == wanted]
        if not shown:
            raise Http404
    else:
        shown = [sheet for sheet in party if sheet.character.owner_id == member.pk]
    standings = panels.standings(party)
    ended = Training.objects.filter(
        character__in=[sheet.character.pk for sheet in shown],
        state__in=(State.FINISHED, State.CANCELLED, State.DECLINED),
    )
    context = {
        "shown": shown,
        "others": [] if wanted else [sheet for sheet in party if sheet.character.owner_id != member.pk],
        "standings": standings,
        "ended": list(ended.select_related("skill", "trainer").order_by("-id")[:ENDED_SHOWN]),
        "table": panels.for_the_dm(request, party, standings) if member.is_dm else None,
    }
    return render(request, "training/overview.html", context)


@for_members
def skill(request: TableRequest, character_id: int, skill_id: int) -> HttpResponse:
    character = character_to_see(request, character_id, "place")
    sheet, skill = access.sheet_of(request, character), campaign_access.skill(request, skill_id)
    current, goals = progress.of(sheet, skill), plans.goals(sheet, skill)
    obstacle = progress.student_obstacle(sheet, skill) or progress.roll_obstacle(sheet, skill)
    context: dict[str, Any] = {
        "character": character,
        "skill": skill,
        "tier": sheet.tier(skill),
        "current": current,
        "obstacle": obstacle,
        "may_ask": character.is_run_by(request.member) and not obstacle and not current,
        "goals": goals,
        "plan": None,
    }
    if goals and not skill.retired and not progress.roll_obstacle(sheet, skill):
        rates, wanted = rates_of(request.campaign), number_in_query(request, "goal")
        goal = Tier(wanted) if wanted is not None and wanted in goals else goals[0]
        context |= {"goal": goal, "plan": plans.make(sheet, skill, goal, rates, current)}
        context |= _who_teaches(request, sheet, skill, goals[0], rates[goals[0]])
    return render(request, "training/skill.html", context)


def _who_teaches(
    request: TableRequest, sheet: D10Sheet, skill: Skill, tier: Tier, rate: Rate
) -> dict[str, Any]:
    here, search = sheet.character.place, request.GET.get("q", "")
    teachers = finding.matching(finding.teachers_of(skill), search).nearest_first(sheet.character.place_id)
    page = Paginator(teachers.teaching(tier), TRAINERS_PER_PAGE).get_page(request.GET.get("page"))
    homes = (each.trainer.place for each in page)
    fitting = (home.name for home in homes if home and home.size.highest_tier >= tier)
    example = next(fitting, "") or finding.large_enough(request.campaign, tier)
    unable = teachers.not_teaching(tier)[:REFUSALS_SHOWN]
    return {
        "page": page,
        "search": search,
        "rate": rate,
        "lessons": [Lesson.of(each, skill, tier, rate) for each in page],
        "refusals": [Lesson.of(each, skill, tier, rate, example) for each in unable],
        "here_obstacle": teaching.venue_finding(venue_of(here), tier, example).obstacle if here else "",
        "example": example,
    }
