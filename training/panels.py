"""What the sheet and the table show of training."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from django.template import engines
from markupsafe import Markup

from campaign.access import TableRequest
from campaign.engine.calendar import SPANS
from characters.d10.sheet import D10Sheet
from characters.models import Status
from training import progress, reports, reviews, undoable
from training.forms.days import TENDAY, PassForm
from training.models import Bank
from training.progress import Progress
from training.services.days import Doings


@dataclass(frozen=True)
class OnTable:
    # For the DM: a `div.entry` for each thing that waits, and how many they are.
    waiting: Markup = field(default_factory=Markup)
    waiting_count: int = 0
    # For the DM: the whole "Pass time" card.
    pass_time: Markup = field(default_factory=Markup)
    # Each character's cell in the party's "Training" column, by the character's number.
    progress: dict[int, Markup] = field(default_factory=dict)


@dataclass
class Standing:
    """One character's trainings and banked days."""

    trainings: list[Progress] = field(default_factory=list)
    banks: list[Bank] = field(default_factory=list)


def _macros(name: str) -> Any:
    return engines.all()[0].get_template(f"training/{name}.html").template.module  # type: ignore[attr-defined]


def standings(party: Sequence[D10Sheet]) -> dict[int, Standing]:
    found: dict[int, Standing] = defaultdict(Standing)
    for each in progress.load(party):
        found[each.training.character_id].trainings.append(each)
    banks = Bank.objects.filter(character__in=[sheet.character.pk for sheet in party], days__gt=0)
    for bank in banks.select_related("place").order_by("-days", "id"):
        found[bank.character_id].banks.append(bank)
    return found


def for_the_dm(request: TableRequest, party: Sequence[D10Sheet], found: dict[int, Standing]) -> OnTable:
    trainings = [each for standing in found.values() for each in standing.trainings]
    banks = [bank for standing in found.values() for bank in standing.banks]
    waiting = reviews.load(request.campaign, trainings, banks)
    active = [sheet for sheet in party if sheet.character.status == Status.ACTIVE]
    pass_time = _macros("pass_time").card(
        request,
        PassForm(None, request.member, active, auto_id="pass-%s"),
        SPANS,
        reports.preview(TENDAY, Doings(active), trainings),
        undoable.events(request.campaign).filter(undone=False).first(),
    )
    return OnTable(_macros("waiting").entries(request, waiting), len(waiting), pass_time)


def on_table(request: TableRequest, party: Sequence[D10Sheet]) -> OnTable:
    found = standings(party)
    table = for_the_dm(request, party, found) if request.member.is_dm else OnTable()
    cell = _macros("parts").cell
    table.progress.update({character: cell(standing) for character, standing in found.items()})
    return table


def on_sheet(request: TableRequest, sheet: D10Sheet) -> Markup:
    if sheet.character.npc or sheet.character.is_draft:
        return Markup()
    trainings = progress.load([sheet])
    return Markup(_macros("parts").on_sheet(request, sheet.character, trainings) if trainings else "")
