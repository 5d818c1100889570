"""Holding a database to what the clients were told."""

from collections import Counter
from collections.abc import Iterator
from io import BytesIO

from django.db.models import F, Sum

from benchmarks.stress.journal import Deed, Kind
from benchmarks.stress.seeding import FIRST_DAY, STARTING_GOLD
from campaign.engine import PoolCheck, Refused
from campaign.models import Campaign, Receipt
from characters.models import Change, Character, Proficiency
from rolls.models import Entry
from tenday.transfer import exporting, reading
from training.models import Bank, Passage, State, Training
from training.services import records


def faults(certain: Counter[Deed], possible: Counter[Deed]) -> list[str]:
    """The database must hold all the `certain` deeds, none beyond the `possible`, and each of them whole."""
    found: Counter[Deed] = Counter()
    problems = []
    for campaign in Campaign.objects.order_by("pk"):
        found.update(_deeds(campaign))
        for check in (_ledgers, _gold, _days, _trainings):
            problems += [f"{campaign.name}: {problem}" for problem in check(campaign)]
    problems += [f"Lost: {deed}" for deed in certain - found]
    problems += [f"Done too often, or though refused: {deed}" for deed in found - possible]
    if (receipts := Receipt.objects.count()) != found.total():
        problems.append(f"{receipts} forms are recorded as carried out, but {found.total()} were.")
    return problems


def _deeds(campaign: Campaign) -> Iterator[Deed]:
    for entry in campaign.entries.filter(kind="check"):
        check = entry.stored_check
        assert isinstance(check, PoolCheck)
        yield Deed(campaign.pk, Kind.ROLL, check.modifiers[-1].source)
    gold = Change.objects.filter(character__campaign=campaign, kind=Change.Kind.GOLD)
    for reason, amount in gold.filter(event__kind="gold", amount__gt=0).values_list("reason", "amount"):
        yield Deed(campaign.pk, Kind.PAYMENT, reason.split()[-1], amount)
    for training in Training.objects.filter(character__campaign=campaign):
        yield Deed(campaign.pk, Kind.REQUEST, training.note)
    charges = gold.filter(event__kind=records.APPROVAL, event__steps__state=State.REQUESTED)
    for trade, amount in charges.values_list("event__steps__training__trade", "amount"):
        yield Deed(campaign.pk, Kind.APPROVAL, trade, -amount)
    for passage in Passage.objects.filter(event__campaign=campaign):
        yield Deed(campaign.pk, Kind.DAYS, amount=passage.days)


def _ledgers(campaign: Campaign) -> Iterator[str]:
    """An import's own checks add up every gold, tier and day ledger, row by row, and compare the sheets."""
    file = BytesIO()
    exporting.write_campaign(campaign.pk, file)
    try:
        reading.read_campaign(file)
    except Refused as refusal:
        yield str(refusal)


def _gold(campaign: Campaign) -> Iterator[str]:
    """Gold only changes hands or goes to the trainer."""
    purses = list(campaign.characters.values_list("gold", flat=True))
    paid = sum(Training.objects.filter(character__campaign=campaign).values_list("price", flat=True))
    if missing := STARTING_GOLD * len(purses) - sum(purses) - paid:
        yield f"{missing} hundredths of gold are unaccounted for."


def _days(campaign: Campaign) -> Iterator[str]:
    """Every day that passed moved the date, and each character either trained on it or banked it."""
    passed = Passage.objects.filter(event__campaign=campaign).aggregate(days=Sum("days", default=0))["days"]
    if campaign.day != FIRST_DAY + passed:
        yield f"It is day {campaign.day}, after {passed} days."
    for character in campaign.characters.all():
        banked = sum(character.banks.values_list("days", flat=True))
        trained = sum(character.trainings.values_list("days", flat=True))
        if banked + trained != passed:
            yield f"{character.name} banked {banked} and trained {trained} of {passed} days."


def _trainings(campaign: Campaign) -> Iterator[str]:
    """Everyone began untrained, so each tier comes from one finished training."""
    finished = Training.objects.filter(character__campaign=campaign, state=State.FINISHED)
    earned = Counter(finished.values_list("character", "skill"))
    standings = Proficiency.objects.filter(character__campaign=campaign)
    held = Counter({(each.character_id, each.skill_id): each.tier for each in standings})
    if held != earned:
        yield "The tiers are not those of the finished trainings."


def unnoticed_damage(acknowledged: Counter[Deed]) -> list[str]:
    """Damage a sound database in each way in turn, and name those that the audit lets through."""
    numbers = (
        (Character.objects, "gold"),
        (Change.objects.filter(kind=Change.Kind.GOLD), "balance"),
        (Proficiency.objects.filter(tier=1), "tier"),
        (Bank.objects, "days"),
        (Campaign.objects, "day"),
    )
    unnoticed = []
    for rows, name in numbers:
        row = rows.model._default_manager.filter(pk=rows.earliest("pk").pk)
        row.update(**{name: F(name) + 1})
        if not faults(acknowledged, acknowledged):
            unnoticed.append(f"A wrong “{name}” in {rows.model.__name__} went unnoticed.")
        row.update(**{name: F(name) - 1})
    unnoticed += faults(acknowledged, acknowledged)
    Entry.objects.filter(kind="check").latest("pk").delete()
    if not faults(acknowledged, acknowledged):
        unnoticed.append("A lost roll went unnoticed.")
    return unnoticed
