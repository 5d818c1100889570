"""Taking an event back, by new entries that reverse its own."""

from campaign.actions import Action
from campaign.engine import Tier
from campaign.engine.money import gp
from campaign.engine.words import count, listed, number
from campaign.models import Event
from characters import ledger
from characters.d10 import boosts
from characters.models import Change, Character
from rolls import log
from training import undoable
from training.models import State, Step, Training
from training.progress import require
from training.services import records
from training.services.approval import TERMS

Kind = Change.Kind


def undo(action: Action, event: Event) -> None:
    require(undoable.obstacles(action.campaign, [event])[event.pk])
    campaign = action.campaign
    if passage := event.passages.first():
        campaign.day -= passage.days
        campaign.save(update_fields=["day"])
    reversal = _Reversal(
        action.event(records.UNDO, f"Undid: {event.summary}"), f"Undone: {_public_name(event)}"
    )
    if event.kind == boosts.BOOST:
        reversal.take_back_boost(event)
    else:
        reversal.take_back(event)
    event.undone = True
    event.save(update_fields=["undone"])
    log.void_event(event, "Undone by the DM")
    today = f" It is day {number(campaign.day)} again." if passage else ""
    log.notice(action, reversal.event, f"The DM undid {_public_name(event)}.{today}", "Undone").save()
    for character, facts in reversal.news.items():
        now = f" {character.name} {listed(list(facts.values()))}." if facts else ""
        ledger.notify(reversal.event, character, f"The DM undid {_public_name(event)}.{now}{today}")


def _public_name(event: Event) -> str:
    """An event's summary is for the DM alone."""
    return f"{undoable.KINDS[event.kind]} on day {number(event.day)}"


class _Reversal:
    def __init__(self, event: Event, reason: str) -> None:
        self.event, self.reason = event, reason
        # One object for each character, so that every row sees the purse and place that the last one left.
        self.characters: dict[int, Character] = {}
        # What is true of each character afterwards, by topic.
        self.news: dict[Character, dict[str, str]] = {}

    def _own(self, character: Character) -> Character:
        self.news.setdefault(character, {})
        return self.characters.setdefault(character.pk, character)

    def take_back_boost(self, event: Event) -> None:
        taken = event.core_levels.select_related("character", "boosted").get()
        character = self._own(taken.character)
        boosts.take_back(self.event, character, taken, self.reason, undoing=True)
        if taken.boosted:
            self._tell_tier(character, taken.boosted.name, ledger.proficiency(character, taken.boosted).tier)
        self.news[character]["core level"] = f"has the core level of level {taken.level} to choose"

    def take_back(self, event: Event) -> None:
        changes = event.changes.select_related("character", "skill", "place", "former_place")
        for change in changes.order_by("-id"):
            self._reverse(change, self._own(change.character))
        first_steps: dict[int, Step] = {}
        for step in event.steps.select_related("training__character", "training__skill").order_by("id"):
            first_steps.setdefault(step.training_id, step)
        for step in first_steps.values():
            self._restore(step.training, step)

    def _reverse(self, change: Change, character: Character) -> None:
        news = self.news[character]
        if change.kind == Kind.GOLD:
            ledger.change_gold(self.event, character, -change.amount, self.reason)
            news["gold"] = f"has {gp(character.gold)}"
        elif change.kind == Kind.DAYS:
            records.change_bank(self.event, character, change.place, -change.amount, self.reason)
            days = count(records.banked(character, change.place), "day")
            news["days"] = f"has {days} banked in {change.place or 'camp'}"
        elif change.kind == Kind.TIER and change.skill:
            standing = ledger.change_tier(
                self.event, character, change.skill, -change.amount, self.reason, undoing=True
            )
            self._tell_tier(character, change.skill.name, standing.tier)
        # Someone who has since been moved on by hand stays where they were put.
        elif change.kind == Kind.PLACE and character.place_id == change.place_id:
            ledger.move(self.event, character, change.former_place, self.reason)
            news["place"] = f"is back in {change.former_place or 'camp'}"

    def _tell_tier(self, character: Character, skill: str, tier: int) -> None:
        self.news[character][f"tier of {skill}"] = f"is {Tier(tier).label} in {skill} again"

    def _restore(self, training: Training, step: Step) -> None:
        character = training.character = self._own(training.character)
        records.remember(self.event, training)
        records.change_progress(self.event, training, step.days - training.days, self.reason)
        training.state, training.trainer, training.reason = step.state, step.trainer, ""
        if step.state == State.REQUESTED:
            blank = Training()
            for name in TERMS:
                setattr(training, name, getattr(blank, name))
            now = f"waits for approval of {training}"
        else:
            now = f"has done {count(training.days, 'day')} of {training} with {training.trainer}"
        training.save()
        ledger.hold_tier(character, training.skill, held=step.state == State.APPROVED)
        self.news[character][f"training {training.pk}"] = now
