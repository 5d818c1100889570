"""A d10 campaign in mid-play, made through the same services that the pages use."""

import random
from dataclasses import dataclass, field

from campaign.actions import Action, acting
from campaign.engine import Modifier
from campaign.engine.money import PIECE
from campaign.engine.situation import Situation
from campaign.models import Campaign, Member, SystemName, User
from characters import ledger
from characters.d10 import boosts
from characters.models import Character, Effect, Tracker
from characters.services import effects, roster, trackers
from rolls import calls, rolling
from rolls.planning import Attempt, Wish
from tenday import campaigns
from tenday.demo import world

NAME = "The Salt Road"


@dataclass(frozen=True)
class Person:
    name: str
    description: str
    level: int
    gold: int
    scores: tuple[int, ...]
    tiers: dict[str, int]
    trackers: dict[str, tuple[int, int | None]] = field(default_factory=dict)
    core_levels_owed: int = 0


WREN = Person(
    "Wren Ashby",
    "A locksmith’s daughter who left before the questions started.",
    level=7,
    gold=1_340,
    scores=(1, 3, 2, 3, 2, 1),
    tiers={
        "Stealth": 2,
        "Thievery": 2,
        "Acrobatics": 1,
        "Deception": 1,
        "Escape": 1,
        "Perception": 1,
        "Survival": 1,
    },
    trackers={"HP": (24, 31), "Hero Points": (2, None)},
)
OSK = Person(
    "Osk Brannock",
    "Hauled salt barges for twenty years. Still smells faintly of them.",
    level=7,
    gold=410,
    scores=(4, 2, 1, 2, 2, 2),
    tiers={"Athletics": 1, "Combat Maneuvers": 2, "Intimidation": 1, "Carousing": 2, "Animal Handling": 1},
    trackers={"HP": (44, 44), "Hero Points": (1, None)},
)
ILSABET = Person(
    "Ilsabet Moor",
    "Sent down from the college, and determined to prove it wrong.",
    level=10,
    gold=870,
    scores=(0, 2, 4, 2, 3, 3),
    tiers={"Magecraft": 2, "Academics": 2, "Medicine": 1, "Linguistics": 1, "Diplomacy": 1, "Meditation": 1},
    trackers={"HP": (19, 26), "Hero Points": (3, None)},
    core_levels_owed=1,
)
TOLL_KEEPER = Person(
    "The Toll-Keeper",
    "Knows who crossed the causeway that night.",
    level=9,
    gold=220,
    scores=(2, 2, 3, 4, 3, 1),
    tiers={"Perception": 3, "Intuition": 2, "Business": 2},
)


def build(dm_account: User, player_account: User) -> Campaign:
    dm = campaigns.start(dm_account, NAME, SystemName.D10, day=18)
    player = dm.campaign.members.create(user=player_account)
    with acting(dm) as action:
        party = [_make(action, WREN, player), _make(action, OSK, None), _make(action, ILSABET, None)]
        _make(action, TOLL_KEEPER, None, npc=True)
        _equip(action, party[0])
    world.build(dm, party)
    _play(dm, player, *(Character.objects.get(pk=each.pk) for each in party))
    return dm.campaign


def _make(action: Action, person: Person, owner: Member | None, *, npc: bool = False) -> Character:
    sheet = roster.blank_sheet(action.campaign, owner, npc=npc)
    character = sheet.character
    fields = {
        "name": person.name,
        "description": person.description,
        "level": person.level,
        "gold": person.gold * PIECE,
    }
    scores = dict(zip(sheet.abilities.names, person.scores, strict=True))
    event = roster.save_sheet(action, sheet, fields | scores, roster.STARTING_POSITION)
    for skill in action.campaign.skills.filter(name__in=person.tiers):
        ledger.change_tier(event, character, skill, person.tiers[skill.name], roster.STARTING_POSITION)
    for name, (value, maximum) in person.trackers.items():
        limit = {"maximum": maximum} if maximum else {}
        trackers.save(action, Tracker(character=character), {"name": name, "amount": value, **limit})
    if not npc:
        boosts.settle_draft(character, person.core_levels_owed)
        roster.accept(action, character)
        character.notices.all().delete()
    return character


def _equip(action: Action, wren: Character) -> None:
    picks = Effect(character=wren, name="Fine picks", one_die=1)
    effects.save(action, picks, action.campaign.skills.filter(name="Thievery"))
    ankle = Effect(
        character=wren,
        name="Twisted ankle",
        kind=Effect.Kind.CONDITION,
        modifier_type="status",
        dice=-1,
        ability="AGI",
        active=False,
    )
    effects.save(action, ankle)
    notes = {
        "notes": "Rope, lantern, three days of hard cheese.\nOwes Osk a dinner.",
        "private_notes": "Has the Toll-Keeper’s second ledger, and has told nobody.",
    }
    roster.save_notes(wren, notes)


def _play(dm: Member, player: Member, wren: Character, osk: Character, ilsabet: Character) -> None:
    chance = random.Random(12)
    skills = {skill.name: skill for skill in dm.campaign.skills.all()}

    def dice(sides: int) -> int:
        return chance.randint(1, sides)

    def roll(action: Action, character: Character, skill: str, dc: int, *modifiers: Modifier) -> None:
        rolling.roll(
            action, Attempt.of(action.campaign, character, skills[skill]), Wish(Situation(modifiers), dc=dc)
        )

    with acting(dm, dice) as action:
        call = calls.Call([wren, osk, ilsabet], skills["Perception"], dc=1, note="Footsteps on the causeway")
        for part in calls.call_each(action, call).parts.order_by("id"):
            rolling.roll(action, Attempt.answering(action.campaign, part), Wish())
        roll(action, ilsabet, "Academics", 2)
        roll(action, osk, "Athletics", 2)
    with acting(player, dice) as action:
        roll(action, wren, "Stealth", 2, Modifier(-1, type="circumstance", source="Wet shingle"))
        roll(action, wren, "Thievery", 2, Modifier(1, type="circumstance", source="Good light"))
