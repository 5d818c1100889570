"""The one place that decides how much of a log entry a member sees. Templates get only a Shown."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from django.db.models import Q, QuerySet

from campaign.engine import Degree, Result, Winner
from campaign.engine.words import count
from campaign.models import Member
from rolls import calls
from rolls.models import Audience, Entry, Kind

SOMEONE = "Someone"
NEVER_SHOWN = ("check_data", "terms_data", "faces")


@dataclass(frozen=True)
class Verdict:
    text: str
    tone: str = ""  # good, bad, gold or plain


@dataclass(slots=True)
class Shown:
    pk: int
    kind: str
    at: datetime
    day: int
    name: str
    subject: str
    audience: str
    void_reason: str
    waiting: bool
    leads: bool
    dc_hidden: bool
    author: str = ""
    note: str = ""
    dc: int | None = None
    result: Result | None = None
    by_hand: bool = False
    spent: str = ""
    verdict: Verdict | None = None
    tied: bool = False
    parts: list["Shown"] = field(default_factory=list)


TONES = {
    Degree.CRITICAL_FAILURE: "bad",
    Degree.FAILURE: "bad",
    Degree.SUCCESS: "good",
    Degree.CRITICAL_SUCCESS: "gold",
}


def sees_dice(member: Member) -> Q:
    """Of the entries known to a member, those whose dice they see."""
    return Q() if member.is_dm else ~Q(audience=Audience.BLIND)


def sees_outcome(member: Member) -> Q:
    return Q() if member.is_dm else sees_dice(member) & Q(dc_hidden=False)


def in_the_log(member: Member) -> QuerySet[Entry]:
    """A call is one entry. A player who may not see the whole call sees their own part by itself."""
    whole = Q(call=None)
    return Entry.objects.known_to(member).filter(
        whole if member.is_dm else whole | ~Q(audience=Audience.EVERYONE)
    )


def show_all(entries: Sequence[Entry], member: Member) -> list[Shown]:
    parts = defaultdict(list)
    if call_ids := [entry.pk for entry in entries if entry.is_call]:
        for part in (
            Entry.objects.known_to(member).filter(call__in=call_ids).defer(*NEVER_SHOWN).order_by("id")
        ):
            parts[part.call_id].append(part)
    return [show(entry, member, parts[entry.pk]) for entry in entries]


def show(entry: Entry, member: Member, parts: Sequence[Entry] = ()) -> Shown:
    dm = member.is_dm
    masked = entry.npc and not dm
    shown = Shown(
        pk=entry.pk,
        kind=entry.kind,
        at=entry.at,
        day=entry.day,
        name=SOMEONE if masked else entry.name,
        subject=entry.subject,
        audience=entry.audience,
        void_reason=entry.void_reason,
        waiting=entry.waiting,
        leads=entry.leads,
        dc_hidden=entry.dc_hidden,
        author=entry.author,
    )
    if entry.audience == Audience.BLIND and not dm:
        shown.verdict = Verdict("Blind", "plain")
        return shown
    judged = dm or not entry.dc_hidden
    shown.note, shown.by_hand = entry.note, entry.by_hand
    shown.dc = entry.dc if judged else None
    shown.spent = "" if masked else entry.spent
    if entry.result_data:
        result = entry.result
        if masked or not judged:
            result = replace(
                result, degree=result.degree if judged else None, lines=() if masked else result.lines
            )
        shown.result = result
        shown.verdict = Verdict(result.degree.label, TONES[result.degree]) if result.degree else None
    if entry.is_call:
        _sum_up(shown, parts, member)
    return shown


def _sum_up(call: Shown, parts: Sequence[Entry], member: Member) -> None:
    # Earlier rounds first; then the first side of an opposed check, or the helpers before their leader.
    last = call.kind == Kind.LED
    ordered = sorted(
        parts, key=lambda part: (not part.void_reason, not part.void_reason and part.leads == last)
    )
    call.parts = [show(part, member) for part in ordered]
    standing = [part for part in call.parts if not part.void_reason]
    degrees = [part.result.degree for part in standing if part.result and part.result.degree]
    if waiting := sum(part.waiting for part in standing):
        call.verdict = Verdict(f"Waiting for {waiting}", "plain")
    elif call.kind == Kind.OPPOSED:
        _judge_opposed(call, standing, calls.winner([part for part in ordered if not part.void_reason]))
    elif call.kind == Kind.LED:
        call.verdict = standing[-1].verdict if standing else None
    elif len(degrees) > 1:
        passed = sum(degree.passed for degree in degrees)
        everyone = passed == len(degrees)
        words = "All succeed" if everyone else f"{passed} of {count(len(degrees), 'succeeds', 'succeed')}"
        call.verdict = Verdict(words, "good" if everyone else "bad")


def _judge_opposed(call: Shown, sides: Sequence[Shown], winner: Winner | None) -> None:
    if winner is Winner.TIE:
        call.tied = not call.note
        call.verdict = Verdict("A tie" if call.tied else "Mixed outcome", "gold")
    elif winner:
        call.verdict = Verdict(f"{sides[winner is Winner.SECOND].name} wins", "good")
