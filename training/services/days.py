"""Passing days, crediting them, and spending banked ones."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from campaign.actions import Action
from campaign.engine import Refused, calendar
from campaign.engine.bounds import require_between
from campaign.engine.words import count, number
from campaign.models import Event, Settlement
from characters import ledger
from characters.d10.sheet import D10Sheet
from characters.models import Character, Status
from rolls import log
from training import progress
from training.models import Passage
from training.services import feeding, records


@dataclass(frozen=True)
class Doings:
    """How the party spends the days. Whoever is in neither list is left out. No destination is camp."""

    resting: Sequence[D10Sheet] = ()
    travelling: Mapping[Character, Settlement | None] = field(default_factory=dict)

    def describe(self, days: int) -> str:
        kinds = [kind for kind, who in (("downtime", self.resting), ("travel", self.travelling)) if who]
        return f"{count(days, 'day')} of {' and '.join(kinds)}" if kinds else count(days, "day")


def pass_days(action: Action, days: int, doings: Doings) -> Event:
    campaign = action.campaign
    resting = sorted(doings.resting, key=lambda sheet: sheet.character.pk)
    for character in [*(sheet.character for sheet in resting), *doings.travelling]:
        if character.npc or character.status != Status.ACTIVE:
            raise Refused(f"{character.name} is not an active member of the party.")
    since, campaign.day = campaign.day, calendar.day_after(campaign.day, days)
    campaign.save(update_fields=["day"])
    event = action.event(records.DAYS, doings.describe(days))
    Passage.objects.create(event=event, days=days)

    queues = progress.queues(resting, progress.load(resting))
    for sheet, spare in zip(resting, feeding.feed(action, event, queues, days, since=since), strict=True):
        records.change_bank(event, sheet.character, sheet.character.place, spare, "Downtime")
    for character, destination in doings.travelling.items():
        ledger.move(event, character, destination, f"{count(days, 'day')} of travel")
    log.notice(action, event, f"{event.summary} passed. It is day {number(campaign.day)}.", "Date").save()
    return event


def credit(action: Action, sheet: D10Sheet, place: Settlement | None, days: int, reason: str = "") -> Event:
    """Days of downtime in that place, with the date left as it is."""
    character = sheet.character
    require_between(days, 1, calendar.MOST_DAYS_AT_ONCE, "The number of days", "days")
    if character.npc or character.is_draft:
        raise Refused("Only a character in the party has downtime.")
    if place:
        place.reveal()
    event = action.event(records.CREDIT, f"{count(days, 'day')} credited to {character.name}")
    news = f"The DM gave {character.name} {count(days, 'day')} of downtime in {place or 'camp'}"
    ledger.notify(event, character, f"{news}: {reason}" if reason else f"{news}.")
    queue = [each for each in progress.load([sheet]) if each.can_be_fed(place.pk if place else None)]
    (spare,) = feeding.feed(action, event, [queue], days)
    records.change_bank(event, character, place, spare, reason or "From the DM")
    return event


def spend(action: Action, character: Character, place: Settlement | None, days: int, note: str) -> None:
    """Banked days go on something else, or the DM clears them."""
    if days < 1:
        raise Refused("Spend at least one day.", "days")
    what = f"{count(days, 'day')} banked in {place or 'camp'}"
    event = action.event(records.SPENDING, f"{character.name} spent {what}: {note}")
    records.change_bank(event, character, place, -days, note)
    if character.owner_id != action.member.pk:
        ledger.notify(event, character, f"The DM cleared {what} for {character.name}: {note}")
