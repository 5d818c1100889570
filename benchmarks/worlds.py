"""Campaigns of a given size. The bulk is written straight to the tables, with ledgers that add up."""

import random
from dataclasses import dataclass
from itertools import cycle, islice

from campaign.actions import Action, acting
from campaign.engine import Modifier
from campaign.engine.situation import Situation
from campaign.engine.teaching import Rank
from campaign.engine.words import fold
from campaign.models import Event, Settlement
from characters.d10 import boosts
from characters.models import Change, Character, Effect, Tracker
from characters.services import effects, levels, trackers
from characters.systems import load_sheet, load_sheets
from rolls import calls, log, rolling
from rolls.models import Entry, Kind
from rolls.planning import Attempt, Wish
from tests.cast import Cast
from tests.school import School
from training.models import Trainer, TrainerRank

BATCH = 2_000
POPULATIONS = (45, 300, 720, 1_500, 3_800, 9_000, 18_500, 64_000)


@dataclass(frozen=True)
class Size:
    characters: int
    settlements: int
    trainers: int
    rolls: int
    ledger_rows: int

    def times(self, factor: int) -> "Size":
        return Size(*(factor * amount for amount in vars(self).values()))


USUAL = Size(characters=6, settlements=20, trainers=40, rolls=500, ledger_rows=300)
LARGE = Size(characters=60, settlements=5_000, trainers=5_000, rolls=100_000, ledger_rows=10_000)


def build(system: str, size: Size) -> Cast:
    """The player's own character has trackers, effects, news, a core level and a training under way."""
    chance = random.Random(1)
    cast: Cast = Cast.gather(system)
    party = [cast.hero, cast.friend]
    party += [cast.character(f"Companion {n}", cast.other, gold=900_00) for n in range(size.characters - 2)]
    with acting(cast.dm) as action:
        _equip(action, cast.hero)
        _pay(action, party, size.ledger_rows)
    if cast.campaign.has_training:
        _settle(cast, size, chance)
        _train(cast, party)
    with acting(cast.dm, lambda sides: chance.randint(1, sides)) as action:
        _roll(action, party, size.rolls, chance)
    return cast


def _equip(action: Action, hero: Character) -> None:
    for name in ("Hit points", "Hero Points"):
        trackers.save(action, Tracker(character=hero), {"name": name, "amount": 20})
    effects.save(action, Effect(character=hero, name="Luck", one_die=1, bonus=1))
    effects.save(
        action, Effect(character=hero, name="Cloak", dice=1, bonus=2), action.campaign.skills.all()[:3]
    )
    levels.set_level(action, load_sheet(action.campaign, hero), 7)
    if action.campaign.has_training:
        boosts.settle_draft(hero, 0)


def _pay(action: Action, party: list[Character], rows: int) -> None:
    payday = {"campaign": action.campaign, "kind": "gold", "author": action.author, "day": 1}
    events = Event.objects.bulk_create((Event(**payday) for _ in range(rows)), BATCH)
    changes = []
    for each, character in zip(events, cycle(party)):
        character.gold += 1_00
        details = {"kind": Change.Kind.GOLD, "amount": 1_00, "balance": character.gold, "reason": "Wages"}
        changes.append(Change(event=each, character=character, **details))
    Change.objects.bulk_create(changes, BATCH)
    Character.objects.bulk_update(party, ["gold"])


def _settle(cast: Cast, size: Size, chance: random.Random) -> None:
    def named(kind: str, number: int) -> dict[str, object]:
        name = f"{chance.choice('ABCDEFGHKLMNOPRSTVW')}{kind} {number}"
        return {"campaign": cast.campaign, "name": name, "folded_name": fold(name)}

    places = Settlement.objects.bulk_create(
        (
            Settlement(**named("ton", n), population=chance.choice(POPULATIONS), hidden=n % 10 == 9)
            for n in range(size.settlements)
        ),
        BATCH,
    )
    homes = islice(cycle(places), size.trainers)
    trainers = Trainer.objects.bulk_create(
        (Trainer(**named("ara", n), place=home) for n, home in enumerate(homes)), BATCH
    )
    skills = list(cast.campaign.skills.all())
    TrainerRank.objects.bulk_create(
        (
            TrainerRank(trainer=trainer, skill=skill, rank=chance.choice(list(Rank)))
            for trainer in trainers
            for skill in chance.sample(skills, 2)
        ),
        BATCH,
    )


def _train(cast: Cast, party: list[Character]) -> None:
    """Half of the party trains, and one in six waits for the DM."""
    school = School(cast)
    for place, name in ((school.hamlet, "Tern’s Rest"), (school.town, "Oxley")):
        place.name = name  # Each timed page founds a school of its own, under the first names.
        place.save()
    for number, character in enumerate(party):
        school.move(school.town, character)
        if number % 2 == 0:
            school.start(skill="Athletics", who=character)
        elif number % 6 == 3:
            school.ask(skill="Athletics", who=character)
    school.rest(1, *party)
    school.credit(4, school.hamlet)


def _roll(action: Action, party: list[Character], rolls: int, chance: random.Random) -> None:
    sheets = load_sheets(action.campaign, party)
    skills = [skill for skill in sheets[0].skills if not skill.needs_specialty]
    lit = Situation((Modifier(2, type="circumstance", source="Good light"),))

    def make(number: int) -> Entry:
        sheet, skill = sheets[number % len(sheets)], chance.choice(skills)
        wish = Wish(lit if number % 2 else Situation(), dc=chance.randint(1, 3))
        check = Attempt(action.campaign, sheet, skill).check(wish)
        return log.fill(log.draft(action, Kind.CHECK, sheet.character, skill), check, check.roll(action.dice))

    for start in range(0, rolls, BATCH):
        Entry.objects.bulk_create(make(number) for number in range(start, min(start + BATCH, rolls)))
    for part in calls.call_each(action, calls.Call(party[:4], skills[0], dc=2)).parts.all():
        rolling.roll(action, Attempt.answering(action.campaign, part), Wish())
    Entry.objects.bulk_create(make(number) for number in range(8))
