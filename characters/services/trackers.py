from typing import Any

from campaign import limits
from campaign.actions import Action
from campaign.engine import trackers
from campaign.engine.errors import Refused
from campaign.engine.words import fold, number
from campaign.models import Event
from characters import ledger
from characters.models import Change, Tracker


def save(action: Action, tracker: Tracker, changes: dict[str, Any]) -> None:
    """Add or edit a tracker. Its value moves by `amount`, so two people's changes add up."""
    siblings = tracker.character.trackers.exclude(pk=tracker.pk)
    if siblings.count() >= limits.TRACKERS:
        raise Refused(f"A sheet holds at most {limits.TRACKERS} trackers.")
    tracker.name = changes.get("name", tracker.name)
    if siblings.filter(folded_name=fold(tracker.name)).exists():
        raise Refused(f"This sheet already tracks {tracker.name}.", "name")
    tracker.maximum = changes.get("maximum", tracker.maximum)
    unless_told = 0 if tracker.pk else tracker.maximum or 0
    tracker.save()
    event = action.event("tracker")
    if "maximum" in changes:
        limit = "none" if tracker.maximum is None else number(tracker.maximum)
        ledger.record(event, tracker.character, Change.Kind.OTHER, f"Maximum of {tracker.name}: {limit}")
    move(
        event,
        tracker,
        changes.get("amount", unless_told),
        changes.get("reason", ""),
    )


def move(event: Event, tracker: Tracker, amount: int, reason: str = "", *, past_maximum: bool = False) -> int:
    """Returns how far it really moved."""
    after = trackers.moved(tracker.name, tracker.value, amount, None if past_maximum else tracker.maximum)
    if moved := after - tracker.value:
        tracker.value = after
        tracker.save(update_fields=["value"])
        details = {"amount": moved, "balance": after, "reason": reason}
        ledger.record(event, tracker.character, Change.Kind.TRACKER, tracker.name, **details)
    return moved


def spend(event: Event, tracker: Tracker, points: int, reason: str) -> None:
    trackers.check_can_spend(tracker.name, tracker.value, points)
    move(event, tracker, -points, reason)


def remove(action: Action, tracker: Tracker) -> None:
    subject = f"Stopped tracking {tracker.name}, at {number(tracker.value)}"
    ledger.record(action.event("tracker"), tracker.character, Change.Kind.OTHER, subject)
    tracker.delete()
