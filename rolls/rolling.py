"""Making a roll, and adding a reroll to one."""

from dataclasses import replace

from django.utils import timezone

from campaign.actions import Action
from campaign.engine import PlainDice, PoolCheck, Refused, hidden_dc
from campaign.engine.words import listed
from campaign.models import Member
from characters.models import Tracker
from characters.services import trackers
from rolls import log
from rolls.models import Audience, Entry, Kind
from rolls.planning import Attempt, Wish


def roll(action: Action, attempt: Attempt, wish: Wish) -> Entry:
    entry = attempt.part or log.draft(
        action, Kind.CHECK, attempt.character, attempt.skill, audience=wish.audience, roller=action.member
    )
    if attempt.part:
        _begin_answer(action, attempt, attempt.part)
    elif not attempt.sheet:
        entry.name = wish.name or action.author
    if specialties := attempt.specialties:
        entry.subject += f" ({wish.specialty or specialties[0]})"

    check = attempt.check(wish)
    thrown = hidden_dc.with_dice(check) if entry.dc_hidden else check
    result = thrown.resolve_typed(wish.faces) if wish.faces else thrown.roll(action.dice)
    entry.note = wish.note
    entry.by_hand = bool(wish.faces and result.faces)
    entry.late_rerolls = action.campaign.late_rerolls and isinstance(check, PoolCheck)
    log.fill(entry, check, result).save()
    if wish.tracker and not result.automatic:
        _spend(action, entry, wish.tracker)
    if attempt.part:
        _roll_the_opponent(action, attempt.part)
        log.note_what_waits(action)
    return entry


def _begin_answer(action: Action, attempt: Attempt, part: Entry) -> None:
    if not part.waiting:
        raise Refused("That check has already been rolled.")
    if waiting := [helper.name for helper in attempt.helpers() if helper.waiting]:
        raise Refused(f"Helpers roll first. Still to roll: {listed(waiting)}.")
    part.waiting, part.at, part.author = False, timezone.now(), action.author
    part.roller_id = attempt.character.owner_id if attempt.character else None


def _roll_the_opponent(action: Action, part: Entry) -> None:
    """The DM's side of an opposed check answers by itself, so that nobody waits for it."""
    if part.call and part.call.kind == Kind.OPPOSED:
        for other in part.call.parts.filter(waiting=True):
            if other.npc or not other.character_id:
                roll(action, Attempt.answering(action.campaign, other), Wish())


def _spend(action: Action, entry: Entry, tracker: Tracker) -> None:
    trackers.spend(action.event("tracker"), tracker, 1, "A reroll")
    entry.spends.create(tracker=tracker)
    entry.spent = f"{entry.spent}, {tracker.name}" if entry.spent else tracker.name
    entry.save(update_fields=["spent"])


def roll_plain(action: Action, expression: str, note: str, audience: str, faces: str = "") -> Entry:
    dice = PlainDice.parse(expression)
    result = dice.resolve_typed(faces) if faces else dice.roll(action.dice)
    names = {"name": action.author, "subject": dice.label, "note": note}
    entry = log.draft(
        action, Kind.DICE, audience=audience, roller=action.member, by_hand=bool(faces), **names
    )
    log.fill_dice(entry, result).save()
    return entry


def reroll_obstacle(entry: Entry, member: Member) -> str:
    """Why this member cannot add a reroll to the entry, leaving aside whether it is the latest."""
    if entry.kind == Kind.TRAINING:
        return "A training check is final."
    if entry.kind != Kind.CHECK or entry.waiting or entry.void_reason:
        return "Only a check that has been rolled, and is not void, can take a reroll."
    if not entry.late_rerolls:
        return "This roll was made under rules that allow no reroll after seeing the dice."
    if entry.audience == Audience.BLIND and not member.is_dm:
        return "A blind roll takes a reroll only beforehand."
    check = entry.stored_check
    if not (isinstance(check, PoolCheck) and check.may_reroll(entry.result)):
        return "This check has no dice to add to, or has as many as a check can have."
    return ""


def is_latest(entry: Entry) -> bool:
    later = Entry.objects.filter(kind=Kind.CHECK, waiting=False, void_reason="")
    if entry.character_id:
        return not later.filter(character=entry.character_id, at__gt=entry.at).exists()
    own = later.filter(campaign=entry.campaign_id, character=None, author=entry.author, name=entry.name)
    return not own.filter(pk__gt=entry.pk).exists()


def reroll(action: Action, entry: Entry, tracker: Tracker | None = None, faces: str = "") -> None:
    if obstacle := reroll_obstacle(entry, action.member):
        raise Refused(obstacle)
    if not is_latest(entry):
        raise Refused(f"{entry.name} has rolled since. A reroll can be added only to the latest roll.")
    if entry.call and entry.call.kind == Kind.OPPOSED and entry.call.note:
        raise Refused("The DM has already ruled on this tie.")
    before = entry.stored_check
    assert isinstance(before, PoolCheck)
    check, result = (
        before.late_reroll_typed(entry.result, faces)
        if faces
        else before.late_reroll(entry.result, action.dice)
    )
    entry.by_hand |= bool(faces)
    entry.note = "Reroll added after seeing the dice."
    # A pass by tier behind a hidden DC still stands.
    log.fill(entry, replace(check, force_roll=before.force_roll), result).save()
    if tracker:
        _spend(action, entry, tracker)
