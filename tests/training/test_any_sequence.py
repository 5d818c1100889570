"""Whatever a table does, in whatever order, the books balance and an undo is exact."""

import random
from collections import Counter, defaultdict
from contextlib import suppress

import pytest

from campaign.engine import Refused
from campaign.models import Event
from characters.models import Change, Character, Proficiency
from training import undoable
from training.models import Bank, Training

SKILLS = ("Stealth", "Athletics")
STEPS = 120


class Table:
    def __init__(self, school, seed):
        self.school, self.random = school, random.Random(seed)
        self.party = (school.cast.hero, school.cast.friend)
        self.places = (school.town, school.town, school.hamlet, None)
        self.trainers = (school.quill, school.pell, school.trainer("Jory", None, Stealth=6, Athletics=6))
        self.done = Counter()
        # The events since the last deed that cannot be undone, each with the state before it.
        self.trail = []
        Character.objects.update(level=40)

    def dice(self, sides):
        return self.random.randint(1, sides)

    def pick(self, options):
        if not options:
            raise Refused("Nothing to pick from.")
        return self.random.choice(list(options))

    def training(self, state):
        return self.pick(Training.objects.filter(state=state).order_by("id"))

    def ask(self):
        self.school.ask(
            self.pick((*self.trainers, self.school.town)), self.pick(SKILLS), self.pick(self.party)
        )

    def approve(self):
        terms = {
            "trainer": self.pick(self.trainers),
            "spend_banked": self.dice(4) > 1,
            "least_days": 2,
            "last_day": 14,
        }
        return self.school.approve(self.training("requested"), self.dice(200_00), dice=self.dice, **terms)

    def rest(self):
        return self.school.rest(self.dice(8), *self.party[: self.dice(2)], dice=self.dice)

    def travel(self):
        return self.school.travel(self.dice(3), self.pick(self.places), self.pick(self.party))

    def credit(self):
        return self.school.credit(self.dice(5), self.pick(self.places), self.pick(self.party), self.dice)

    def move(self):
        self.school.move(self.pick(self.places), self.pick(self.party))

    def spend(self):
        self.school.spend(self.dice(4), self.pick(self.places), self.pick(self.party))

    def grant(self):
        self.school.grant(self.dice(2) - 1, self.pick(SKILLS), self.pick(self.party))

    def boost(self):
        return self.school.boost(5 * self.dice(8), self.pick(SKILLS), self.pick(self.party))

    def cancel(self):
        return self.school.cancel(self.training("approved"), self.dice(100_00))

    def transfer(self):
        return self.school.transfer(self.training("approved"), self.pick(self.trainers), self.dice)

    def undo_any(self):
        self.school.undo(self.pick(undoable.events(self.school.cast.campaign)[:8]))

    def undo_last(self):
        event, before = self.trail.pop()
        self.school.undo(event)
        assert self.school.state() == before
        self.done["undo_last"] += 1

    def step(self):
        if self.trail and self.dice(4) == 1:
            return self.undo_last()
        often = (self.ask, self.approve, self.rest) * 3 + (self.boost, self.cancel)
        rarely = (
            self.travel,
            self.credit,
            self.move,
            self.spend,
            self.grant,
            self.boost,
            self.cancel,
            self.transfer,
        )
        deed, before = self.pick((*often, *rarely, self.undo_any, self.undo_any)), self.school.state()
        with suppress(Refused):
            event = deed()
            self.trail = [*self.trail, (event, before)] if event else []
            self.done[deed.__name__] += 1
            return None
        assert self.school.state() == before
        return None


def ledger_totals():
    totals = defaultdict(int)
    for change in Change.objects.filter(kind__in=("gold", "days", "tier")).order_by("id"):
        account = (change.kind, change.character_id, change.skill_id or change.place_id)
        totals[account] += change.amount
        assert totals[account] == change.balance >= 0
    return {account: total for account, total in totals.items() if total}


def balances():
    rows = [
        *(("gold", who, None, gold) for who, gold in Character.objects.values_list("pk", "gold")),
        *(("days", *row) for row in Bank.objects.values_list("character", "place", "days")),
        *(("tier", *row) for row in Proficiency.objects.values_list("character", "skill", "tier")),
    ]
    return {row[:3]: row[3] for row in rows if row[3]}


def check_no_day_is_spent_twice():
    fed = Counter()
    for event in Event.objects.filter(kind__in=("days", "approval", "transfer")).prefetch_related(
        "changes", "passages"
    ):
        gained = Counter()
        for change in event.changes.all():
            gained[change.character_id] += change.amount if change.kind in ("days", "training") else 0
        assert set(gained.values()) <= {0, sum(passage.days for passage in event.passages.all())}
    for who, amount in Change.objects.filter(kind="training").values_list("character", "amount"):
        fed[who] += amount
    for who, days in Training.objects.values_list("character", "days"):
        fed[who] -= days
    assert not any(fed.values())


def check_tiers_were_earned():
    approved = set(Training.objects.filter(state="approved").values_list("character", "skill", "tier"))
    held = Proficiency.objects.filter(held=True).values_list("character", "skill", "tier")
    assert approved == {(who, skill, tier + 1) for who, skill, tier in held}
    trained = Change.objects.filter(kind="tier", reason__startswith="Trained", event__undone=False)
    assert trained.count() == Training.objects.filter(state="finished").count()
    paid = Change.objects.filter(kind="gold", event__kind="approval", event__undone=False)
    assert -sum(paid.values_list("amount", flat=True)) == sum(
        Training.objects.values_list("price", flat=True)
    )


@pytest.mark.parametrize("seed", range(2))
def test_the_books_balance_after_every_step(school, seed):
    table = Table(school, seed)

    for _ in range(STEPS):
        table.step()
        assert ledger_totals() == balances()
        check_no_day_is_spent_twice()
        check_tiers_were_earned()

    assert {"ask", "approve", "rest", "undo_last", "undo_any", "boost", "move"} <= set(table.done)
    assert Change.objects.filter(reason__startswith="Trained").exists()
