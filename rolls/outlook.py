"""What a member may know of a check's chances before it is rolled."""

from dataclasses import dataclass
from fractions import Fraction

from campaign.engine import (
    Check,
    D20Check,
    Forecast,
    Line,
    Refused,
    all_succeed_chance,
    leader_check,
    led_group_chance,
    opposed_odds,
)
from campaign.engine.words import percent
from campaign.models import Campaign, Member
from characters.systems import load_sheets
from rolls.models import Audience, Entry, Kind
from rolls.planning import Attempt, Wish


@dataclass(frozen=True)
class Outlook:
    lines: tuple[Line, ...]
    label: str
    action: str
    dc: int | None = None
    automatic: bool = False
    forecast: Forecast | None = None
    # Why there is no forecast.
    withheld: str = ""
    # The chances of the call as a whole.
    together: str = ""


def outlook(attempt: Attempt, wish: Wish, member: Member) -> Outlook:
    part = attempt.part
    blind = part and part.audience == Audience.BLIND and not member.is_dm
    # A helper's bonus would tell how a blind roll went.
    check = attempt.unaided(wish) if blind else attempt.check(wish)
    if part and part.dc_hidden and not member.is_dm:
        check = check.with_dc(None)
        return Outlook(
            check.lines, check.label, check.action, withheld="The DC is hidden, so the odds are too."
        )
    together = ""
    if part and part.call:
        together = call_odds(attempt.campaign, part.call, member, {part.pk: attempt.unaided(wish)})
    forecast = check.forecast()
    withheld = "" if forecast else "These odds would take too long to work out. You can still roll."
    return Outlook(
        check.lines, check.label, check.action, check.dc, check.automatic, forecast, withheld, together
    )


def call_odds(
    campaign: Campaign, call: Entry, member: Member, planned: dict[int, Check] | None = None
) -> str:
    """The chances of a call that is under way, in words. `planned` overrides the checks of some parts."""
    parts = list(
        call.parts.filter(void_reason="").select_related("character", "skill").order_by("-leads", "id")
    )
    secret = call.audience != Audience.EVERYONE or call.dc_hidden or any(part.npc for part in parts)
    if (secret and not member.is_dm) or len(parts) < 2 or not any(part.waiting for part in parts):
        return ""
    if call.dc is None and call.kind != Kind.OPPOSED:
        return ""
    try:
        checks = _waiting_checks(campaign, parts) | (planned or {})
    except Refused:  # That part's own panel says why it cannot be rolled.
        return ""
    if call.kind == Kind.OPPOSED:
        first, second = parts
        odds = opposed_odds(*(checks[part.pk] if part.waiting else part.result for part in parts))
        win, tie, lose = map(percent, (odds.win, odds.tie, odds.lose))
        return f"{first.name} wins {win}, a tie {tie}, {second.name} wins {lose}."
    rolled = [part.result for part in parts if not part.waiting]
    if call.kind == Kind.LED:
        leader, *helpers = (check for check in checks.values() if isinstance(check, D20Check))
        return f"The group succeeds {percent(led_group_chance(leader_check(leader, rolled), helpers))}."
    unbroken = all(result.degree and result.degree.passed for result in rolled)
    return f"All succeed {percent(all_succeed_chance(checks.values()) if unbroken else Fraction(0))}."


def _waiting_checks(campaign: Campaign, parts: list[Entry]) -> dict[int, Check]:
    waiting = [part for part in parts if part.waiting]
    characters = [part.character for part in waiting if part.character]
    sheets = {sheet.character.pk: sheet for sheet in load_sheets(campaign, characters, [])}
    return {
        part.pk: Attempt(campaign, sheets.get(part.character_id or 0), part.skill, part).unaided(Wish())
        for part in waiting
    }
