"""What other pages show of the rolls."""

from dataclasses import dataclass

from campaign.access import TableRequest
from campaign.engine import Refused
from campaign.models import Skill
from characters.sheet import Sheet
from rolls import shown
from rolls.models import Entry, Kind
from rolls.outlook import Outlook, outlook
from rolls.planning import Attempt, Wish
from rolls.systems import rolling_of

RECENT_ENTRIES = 6
RECENT_SKILLS = 4
ROLLS_LOOKED_AT = 30
PROMPTS_AT_ONCE = 8


def recent_entries(request: TableRequest) -> list[shown.Shown]:
    entries = shown.in_the_log(request.member).defer(*shown.NEVER_SHOWN).order_by("-id")
    return shown.show_all(list(entries[:RECENT_ENTRIES]), request.member)


def recent_skills(request: TableRequest, sheet: Sheet) -> list[Skill]:
    rolls = Entry.objects.known_to(request.member).filter(
        character=sheet.character, kind=Kind.CHECK, waiting=False
    )
    latest_first = dict.fromkeys(rolls.order_by("-at").values_list("skill", flat=True)[:ROLLS_LOOKED_AT])
    skills = {skill.pk: skill for skill in sheet.skills}
    return [skills[pk] for pk in latest_first if pk in skills][:RECENT_SKILLS]


def free_title(request: TableRequest) -> str:
    return rolling_of(request.campaign).bare.title


@dataclass(frozen=True)
class Prompt:
    part: shown.Shown
    call_kind: str
    note: str
    outlook: Outlook | None = None
    specialties: tuple[str, ...] = ()
    # Why it cannot be rolled yet.
    obstacle: str = ""


def prompts(request: TableRequest) -> tuple[Prompt | None, list[shown.Shown]]:
    """The checks that the DM is waiting for from one's own characters: the newest in full, and the rest."""
    if not request.campaign.awaits_rolls:
        return None, []
    waiting = Entry.objects.filter(
        campaign=request.campaign.pk, waiting=True, character__owner=request.member.pk
    )
    waiting = waiting.select_related("call", "character", "skill")
    parts = list(waiting.order_by("-call", "leads", "id")[:PROMPTS_AT_ONCE])
    if not parts:
        return None, []
    return _prompt(request, parts[0]), [shown.show(part, request.member) for part in parts[1:]]


def _prompt(request: TableRequest, part: Entry) -> Prompt:
    assert part.call
    heading = (shown.show(part, request.member), part.call.kind, part.call.note)
    attempt = Attempt.answering(request.campaign, part)
    try:
        seen = outlook(attempt, Wish(), request.member)
    except Refused as refusal:
        return Prompt(*heading, obstacle=str(refusal))
    helpers_first = "You lead. Helpers roll first." if any(each.waiting for each in attempt.helpers()) else ""
    return Prompt(*heading, seen, tuple(attempt.specialties), helpers_first)
