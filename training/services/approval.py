"""Fixing a training's terms and starting it."""

from dataclasses import dataclass

from django.db.models import Max

from campaign.actions import Action
from campaign.engine import Refused, Tier, schedules, teaching
from campaign.engine.money import gp
from campaign.engine.words import listed, number
from campaign.models import Event, Skill
from characters import ledger
from characters.d10.sheet import D10Sheet
from rolls import log
from training import progress
from training.models import State, Trainer, Training
from training.progress import Progress, require
from training.rates import rates_of
from training.services import feeding, records, requests, world

TERMS = (
    *("price", "trade", "quest", "quest_done", "least_days", "last_day", "check_every"),
    *("modified_faces", "penalties", "critical_margin", "position"),
)


@dataclass(frozen=True)
class Terms:
    """Days left as None are the campaign's."""

    trainer: Trainer
    price: int
    trade: str = ""
    quest: str = ""
    least_days: int | None = None
    last_day: int | None = None


def require_waiting(sheet: D10Sheet, training: Training) -> None:
    requests.require_state(training, State.REQUESTED)
    if Progress(training, sheet, None).lapsed:
        raise Refused(f"This request has lapsed: the tier of {training.skill.name} has changed since.")


def approve(
    action: Action, sheet: D10Sheet, training: Training, terms: Terms, *, spend_banked: bool = True
) -> Event:
    character = training.character = sheet.character
    require_waiting(sheet, training)
    require(progress.student_obstacle(sheet, training.skill))
    require(teaching.purse_finding(character.name, character.gold, terms.price).obstacle, "price")

    event = action.event(records.APPROVAL, f"Approval of {training} for {character.name}")
    records.remember(event, training)
    started = _start(action, sheet, training, terms)
    ledger.change_gold(event, character, -terms.price, f"Training {training} with {terms.trainer}")
    log.notice(action, event, f"began training {training} with {terms.trainer}", "Training", character).save()
    news = f"The DM approved {training} for {character.name}, with {terms.trainer}, for {_cost(terms)}."
    ledger.notify(event, character, news)
    if spend_banked:
        feeding.feed_from_bank(action, event, started)
    return event


def enter(action: Action, sheet: D10Sheet, skill: Skill, terms: Terms, days_done: int) -> Training:
    """A training that was paid for, and perhaps begun, before the group moved in. Nothing is charged."""
    training, character = requests.next_training(sheet, skill), sheet.character
    _start(action, sheet, training, terms)
    if training.last_day and days_done >= training.last_day:
        raise Refused(
            f"It would have ended on day {number(training.last_day)}. Grant the tier instead.",
            "days_done",
        )
    event = action.event(records.ENTRY, f"{character.name}’s training of {training} was entered")
    records.remember(event, training)
    records.change_progress(event, training, days_done, "Done before it was entered")
    training.save(update_fields=["days"])
    ledger.notify(
        event, character, f"The DM entered {character.name}’s training of {training}, already paid for."
    )
    return training


def _start(action: Action, sheet: D10Sheet, training: Training, terms: Terms) -> Progress:
    campaign, character, skill = action.campaign, sheet.character, training.skill
    require(
        teaching.first_obstacle(progress.trainer_findings(terms.trainer, skill, training.tier)), "trainer"
    )
    require(progress.roll_obstacle(sheet, skill))
    rate = rates_of(campaign)[training.tier]
    schedule = rate.schedule(campaign.training_check, terms.least_days, terms.last_day)
    if schedule is None:
        raise Refused(f"{Tier(training.tier).label} has no listed length. Name its days.")
    check = schedules.training_check(sheet.check(skill), training.tier)
    require(schedules.endless_obstacle(character.name, schedule, check))

    world.reveal(terms.trainer)
    last_in_line = character.trainings.filter(state=State.APPROVED).aggregate(last=Max("position"))["last"]
    training.state, training.position = State.APPROVED, (last_in_line or 0) + 1
    for source in (terms, schedule, campaign.pool_rules):
        for name, value in vars(source).items():
            setattr(training, name, value)
    training.save()
    ledger.hold_tier(character, skill, held=True)
    return Progress(training, sheet, terms.trainer.expertise.get(skill=skill).rank)


def _cost(terms: Terms) -> str:
    others = [f"a {kind} ({what})" for kind, what in (("trade", terms.trade), ("quest", terms.quest)) if what]
    return listed(([gp(terms.price)] if terms.price else []) + others) or "nothing"
