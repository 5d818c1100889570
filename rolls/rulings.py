"""What a DM does to a roll after it is made."""

from campaign.actions import Action
from campaign.engine import PoolCheck, Refused, hidden_dc
from characters.services import trackers
from rolls import calls, log
from rolls.models import Audience, Entry, Kind


def _require_open(entry: Entry) -> None:
    if entry.kind == Kind.TRAINING:
        raise Refused("A training check is final. To take it back, undo the days that it belongs to.")
    if entry.kind == Kind.NOTICE:
        raise Refused("That is not a roll.")
    if entry.void_reason:
        raise Refused("That roll is void.")


def takes_a_dc(entry: Entry) -> bool:
    return entry.kind in (Kind.CHECK, Kind.EACH, Kind.LED) and not entry.call_id and not entry.void_reason


def set_dc(action: Action, entry: Entry, dc: int, *, hidden: bool = False) -> None:
    """A DC that was hidden stays so until it is revealed."""
    _require_open(entry)
    if not takes_a_dc(entry):
        raise Refused("Only a check, or a called check as a whole, has a DC to set.")
    if hidden and (passed := next(filter(passed_by_tier, (entry, *entry.parts.all())), None)):
        raise Refused(
            f"{passed.name} passed with no roll, which would give a hidden DC away. "
            "Open that check and demand a roll first.",
            "hidden",
        )
    entry.dc_hidden |= hidden
    if not entry.is_call:
        _judge_again(entry, dc)
        return
    entry.dc = dc
    entry.save()
    for part in entry.parts.filter(void_reason=""):
        if entry.kind == Kind.LED and not part.leads:
            continue
        part.dc_hidden = entry.dc_hidden
        by_tier = passed_by_tier(part)
        if by_tier and not by_tier.with_dc(dc).automatic:
            calls.ask_again(action, part, dc=dc)
            part.void_reason = "The new DC needs a roll"
            part.save(update_fields=["void_reason"])
        else:
            _judge_again(part, dc)
    log.note_what_waits(action)


def _judge_again(entry: Entry, dc: int) -> None:
    if entry.waiting:
        entry.dc = dc
    else:
        before = entry.stored_check
        # A pass by tier needs its DC beforehand, so dice that counted go on counting.
        check = before.with_dc(dc) if before.automatic else hidden_dc.with_dice(before.with_dc(dc))
        log.fill(entry, check, before.judge(entry.result, dc))
    entry.save()


def is_secret(entry: Entry) -> bool:
    return not entry.call_id and (entry.audience != Audience.EVERYONE or entry.dc_hidden)


def reveal(action: Action, entry: Entry) -> None:
    if not is_secret(entry):
        raise Refused("There is nothing to reveal here. A part of a called check is revealed with the whole.")
    for each in (entry, *entry.parts.all()):
        each.audience, each.dc_hidden = Audience.EVERYONE, False
        if each.result_data and each.check_data and hidden_dc.is_for_show(each.stored_check, each.result):
            each.note = f"The tier passes this DC. The dice ({each.faces}) only kept it hidden."
            each.by_hand = False
            log.fill(each, each.stored_check, each.stored_check.roll(action.dice))
            _return_points(action, each, "The check needed no roll")
        each.save()
    action.redraw_pages()


def passed_by_tier(entry: Entry) -> PoolCheck | None:
    """The check, if it was passed with no roll and still stands."""
    if entry.kind != Kind.CHECK or entry.waiting or entry.void_reason or not entry.result.automatic:
        return None
    check = entry.stored_check
    return check if isinstance(check, PoolCheck) else None


def _require_pass_by_tier(entry: Entry) -> PoolCheck:
    _require_open(entry)
    if check := passed_by_tier(entry):
        return check
    raise Refused("That can be done only to a check that was passed with no roll.")


def rule_critical(action: Action, entry: Entry) -> None:
    check = _require_pass_by_tier(entry)
    entry.note = "The DM ruled it critical."
    log.fill(entry, check, check.rule_critical(entry.result)).save()


def demand_roll(action: Action, entry: Entry) -> None:
    check = hidden_dc.with_dice(_require_pass_by_tier(entry))
    entry.note = "The DM demanded a roll."
    log.fill(entry, check, check.roll(action.dice)).save()


def void(action: Action, entry: Entry, reason: str) -> None:
    """A void answer to a call is asked for again. A void call asks for nothing more."""
    _require_open(entry)
    if entry.waiting:
        raise Refused("That has not been rolled yet.")
    if entry.call:
        calls.ask_again(action, entry)
    entry.parts.filter(waiting=True).delete()
    for each in (entry, *entry.parts.filter(void_reason="")):
        each.void_reason = reason
        _return_points(action, each, "The roll was made void")
        each.save()
    log.note_what_waits(action)


def _return_points(action: Action, entry: Entry, reason: str) -> None:
    for spend in entry.spends.all():
        # Each read is fresh: two points may have come from one tracker.
        trackers.move(action.event("tracker"), spend.tracker, 1, reason, past_maximum=True)
        spend.delete()
    entry.spent = ""
