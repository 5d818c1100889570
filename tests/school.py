"""A small world of trainers, and the services of training in a few words each."""

from campaign.actions import acting
from campaign.engine import system_dice
from campaign.engine.teaching import Rank
from campaign.models import Campaign, Event
from characters import ledger
from characters.d10 import boosts, grants
from characters.models import Character
from characters.services import purse
from characters.systems import load_d10_sheet
from training.models import Bank, Training
from training.services import approval, changes, days, requests, undo, world


def failing(sides):
    return 2


def passing(sides):
    return 10


class School:
    """Fenwick is a Hamlet and Marrowgate a Small Town. Each has a Master of Stealth.

    Every step reads its rows afresh, as a request would.
    """

    def __init__(self, cast):
        self.cast = cast
        self.hamlet, self.town = self.settlement("Fenwick", 300), self.settlement("Marrowgate", 1_500)
        self.pell = self.trainer("Pell", self.hamlet, Stealth=Rank.MASTER)
        self.quill = self.trainer("Old Quill", self.town, Stealth=Rank.MASTER, Athletics=Rank.MASTER)

    def acting(self, dice=system_dice):
        return acting(self.cast.dm, dice)

    def sheet(self, character=None):
        character = Character.objects.get(pk=(character or self.cast.hero).pk)
        return load_d10_sheet(character.campaign, character)

    def house_rules(self, **rules):
        Campaign.objects.filter(pk=self.cast.campaign.pk).update(**rules)

    def settlement(self, name, population, **details):
        with self.acting() as action:
            return world.add_settlement(action, name, population, **details)

    def trainer(self, name, place, **ranks_and_details):
        ranks = {self.cast.skill(key): rank for key, rank in ranks_and_details.items() if key.istitle()}
        details = {key: value for key, value in ranks_and_details.items() if not key.istitle()}
        with self.acting() as action:
            return world.add_trainer(action, name, place, ranks, **details)

    def grant(self, tier, skill="Stealth", who=None):
        with self.acting() as action:
            grants.grant(action, self.sheet(who).character, self.cast.skill(skill), tier, "A feat")

    def boost(self, level, skill="Stealth", who=None):
        with self.acting() as action:
            core = action.campaign.core_levels.filter(skills__name=skill).first()
            return boosts.take(action, self.sheet(who).character, level, core, self.cast.skill(skill))

    def pay(self, amount, who=None, reason=""):
        with self.acting() as action:
            purse.adjust(action, self.sheet(who).character, amount, reason)

    def move(self, place, who=None):
        with self.acting() as action:
            ledger.move(action.event("move"), self.sheet(who).character, place)

    def ask(self, teacher=None, skill="Stealth", who=None, **offer):
        with self.acting() as action:
            teacher = fresh(teacher or self.quill)
            return requests.ask(
                action, self.sheet(who), self.cast.skill(skill), teacher, requests.Offer(**offer)
            )

    def approve(self, training, price=50_00, *, trainer=None, dice=failing, spend_banked=True, **terms):
        with self.acting(dice) as action:
            training = fresh(training)
            terms = approval.Terms(fresh(trainer or training.trainer), price, **terms)
            return approval.approve(
                action, self.sheet(training.character), training, terms, spend_banked=spend_banked
            )

    def start(self, teacher=None, skill="Stealth", who=None, **terms):
        """Go to the trainer, ask, and have it approved."""
        self.move((teacher or self.quill).place, who)
        training = self.ask(teacher, skill, who)
        self.approve(training, **terms)
        return fresh(training)

    def cancel(self, training, refund=0):
        with self.acting() as action:
            return changes.cancel(action, fresh(training), refund)

    def transfer(self, training, trainer, dice=failing, **options):
        with self.acting(dice) as action:
            training = fresh(training)
            return changes.transfer(
                action, self.sheet(training.character), training, fresh(trainer), **options
            )

    def rest(self, span, *who, dice=failing):
        with self.acting(dice) as action:
            return days.pass_days(action, span, days.Doings([self.sheet(each) for each in who or [None]]))

    def travel(self, span, place, who=None):
        with self.acting() as action:
            return days.pass_days(action, span, days.Doings(travelling={self.sheet(who).character: place}))

    def credit(self, span, place, who=None, dice=failing):
        with self.acting(dice) as action:
            return days.credit(action, self.sheet(who), place, span)

    def spend(self, span, place, who=None):
        with self.acting() as action:
            days.spend(action, self.sheet(who).character, place, span, "Carousing")

    def undo(self, event):
        with self.acting() as action:
            undo.undo(action, Event.objects.get(pk=event.pk))

    def banked(self, who=None):
        banks = Bank.objects.filter(character=who or self.cast.hero, days__gt=0)
        return dict(banks.values_list("place__name", "days"))

    def state(self):
        """Everything that an undo must put back."""
        characters = Character.objects.filter(campaign=self.cast.campaign).order_by("id")
        return {
            "day": fresh(self.cast.campaign).day,
            "trainings": list(Training.objects.filter(character__in=characters).order_by("id").values()),
            **{character.name: self._standing(character) for character in characters},
        }

    def _standing(self, character):
        proficiencies = character.proficiencies.order_by("skill").values_list(
            "skill", "tier", "tier_changes", "held"
        )
        return (
            character.gold,
            character.place_id,
            self.banked(character),
            [row for row in proficiencies if any(row[1:])],
            list(character.core_levels.values_list("level", "name")),
        )


def fresh(row):
    return type(row).objects.get(pk=row.pk)
