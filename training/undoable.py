"""Which events can be undone, and what stands in the way of the rest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from django.db.models import Max, QuerySet

from campaign.engine.money import gp
from campaign.engine.words import count, number
from campaign.models import Campaign, Event
from characters.d10 import boosts
from characters.models import Change, CoreLevelTaken
from training.models import Bank, Step
from training.models.trainings import DROPPED
from training.services import records

Kind = Change.Kind
KINDS = {
    records.APPROVAL: "an approval",
    records.DAYS: "a passing of days",
    records.CREDIT: "a credit of days",
    records.CANCELLATION: "a cancellation",
    records.TRANSFER: "a transfer",
    boosts.BOOST: "a core level",
}
DATE_KINDS = (records.DAYS, records.DATE)


def events(campaign: Campaign) -> QuerySet[Event]:
    return Event.objects.filter(campaign=campaign.pk, kind__in=list(KINDS)).order_by("-id")


def obstacles(campaign: Campaign, candidates: Sequence[Event]) -> dict[int, str]:
    """For each event, by its number: why it cannot be undone, or nothing. Many cost no more queries."""
    if not candidates:
        return {}
    since = _Since(campaign, candidates)
    return {event.pk: next(since.in_the_way_of(event), "") for event in candidates}


def _named(event: Event, fallback: str = "") -> str:
    return f"“{event.summary or fallback or event.kind.capitalize()}” (day {number(event.day)})"


class _Since:
    """What some events did, and the last thing that has happened since to each thing they touched."""

    def __init__(self, campaign: Campaign, candidates: Sequence[Event]) -> None:
        ids = [event.pk for event in candidates]
        self.changes: dict[int, list[Change]] = defaultdict(list)
        # Each event's skills, as (character, skill), with the words for them.
        self.skills: dict[int, dict[tuple[int, int | None], str]] = defaultdict(dict)
        changes = Change.objects.filter(event__in=ids, kind__in=(Kind.GOLD, Kind.DAYS, Kind.TIER))
        for change in changes.select_related("character").defer(
            "character__notes", "character__private_notes"
        ):
            self.changes[change.event_id].append(change)
            if change.kind == Kind.TIER:
                words = f"{change.character.name}’s {change.subject}"
                self.skills[change.event_id][change.character_id, change.skill_id] = words
        steps = Step.objects.filter(event__in=ids).values_list(
            "event",
            "training__character",
            "training__skill",
            "training__character__name",
            "training__skill__name",
        )
        for event, character, skill, name, skill_name in steps:
            self.skills[event][character, skill] = f"{name}’s {skill_name}"

        banks = Bank.objects.filter(character__campaign=campaign.pk)
        self.banked: dict[tuple[int, int | None], int] = {
            (who, place): days for who, place, days in banks.values_list("character", "place", "days")
        }
        self.boosts_held = set(CoreLevelTaken.objects.filter(event__in=ids).values_list("event", flat=True))
        self._read_later(campaign, min(ids))

    def _read_later(self, campaign: Campaign, first: int) -> None:
        later = Event.objects.filter(campaign=campaign.pk, pk__gt=first, undone=False).exclude(
            kind=records.UNDO
        )
        self.date_moved = later.filter(kind__in=DATE_KINDS).order_by("-id").first()

        # A request that was declined or withdrawn has left nothing behind.
        steps = Step.objects.filter(event__in=later).exclude(training__state__in=DROPPED)
        last_steps = steps.values("training__character", "training__skill").annotate(last=Max("id"))
        self.skill_changed: dict[tuple[int, int | None], Event] = {
            (step.training.character_id, step.training.skill_id): step.event
            for step in Step.objects.filter(pk__in=last_steps.values("last")).select_related(
                "event", "training"
            )
        }

        changes = Change.objects.filter(event__in=later)
        changes = changes.filter(kind=Kind.TIER) | changes.filter(
            amount__lt=0, kind__in=(Kind.GOLD, Kind.DAYS)
        )
        last_changes = changes.values("character", "kind", "skill", "place").annotate(last=Max("id"))
        self.spent: dict[tuple[int, str, int | None], Change] = {}
        for change in Change.objects.filter(pk__in=last_changes.values("last")).select_related("event"):
            if change.kind != Kind.TIER:
                self.spent[change.character_id, change.kind, change.place_id] = change
                continue
            key = change.character_id, change.skill_id
            if key not in self.skill_changed or self.skill_changed[key].pk < change.event_id:
                change.event.summary = change.event.summary or change.reason
                self.skill_changed[key] = change.event

    def in_the_way_of(self, event: Event) -> Iterator[str]:
        if event.undone:
            yield "That has already been undone."
        if event.kind == records.DAYS and self.date_moved and self.date_moved.pk > event.pk:
            yield f"The date has moved since. In the way: {_named(self.date_moved)}."
        for key, words in self.skills[event.pk].items():
            later = self.skill_changed.get(key)
            if later and later.pk > event.pk:
                way_out = " Decline that request first." if later.kind == records.REQUEST else ""
                yield f"{words} has changed since. In the way: {_named(later)}.{way_out}"
        if event.kind == boosts.BOOST and event.pk not in self.boosts_held:
            yield "That core level was taken back when the character’s level was lowered."
        for change in self.changes[event.pk]:
            if lack := self._lack(change):
                spending = self.spent.get((change.character_id, change.kind, change.place_id))
                cause = f" In the way: {_named(spending.event, spending.reason)}." if spending else ""
                yield f"{lack}{cause}"

    def _lack(self, change: Change) -> str:
        character = change.character
        if change.kind == Kind.GOLD and character.gold < change.amount:
            return f"{character.name} has {gp(character.gold)} and cannot give back {gp(change.amount)}."
        days = self.banked.get((character.pk, change.place_id), 0)
        if change.kind == Kind.DAYS and days < change.amount:
            return (
                f"{character.name} has {count(days, 'day')} banked in {change.subject} "
                f"and cannot give back {number(change.amount)}."
            )
        return ""
