"""The demo's d20 campaign, played through the same services as any other."""

from dataclasses import dataclass

from campaign.actions import Action, acting
from campaign.engine import D20Mode, Modifier, money
from campaign.engine.situation import Situation
from campaign.models import Campaign, Member, Skill, SystemName, User
from characters.d20 import choices
from characters.models import Character, Effect, Tracker
from characters.services import effects, levels, purse, roster, trackers
from characters.systems import load_d20_sheet
from rolls import calls, rolling
from rolls.models import Entry
from rolls.planning import Attempt, Wish
from tenday import campaigns

LEVEL = 3


@dataclass(frozen=True)
class Person:
    name: str
    race: str
    character_class: str
    description: str
    abilities: dict[str, int]
    hit_points: int
    # At the party's latest level, whose points the player's own character has yet to spend.
    ranks: dict[str, int]
    expertise: tuple[str, ...] = ()
    specialties: tuple[str, ...] = ()


PIP = Person(
    "Pip Tallow",
    "Halfling",
    "Rogue",
    "A chandler’s runaway daughter, who has never met a lock she could leave alone.",
    {"STR": -1, "DEX": 4, "INT": 2, "WIS": 1, "CHA": 1},
    22,
    {
        "Move Silently": 3,
        "Open Lock": 3,
        "Disable Device": 3,
        "Search": 3,
        "Bluff": 2,
        "Listen": 2,
        "Climb": 2,
    },
    expertise=("Open Lock",),
)
COMPANIONS = (
    Person(
        "Hedda Flint",
        "Dwarf",
        "Fighter",
        "Twenty years a quarry foreman. Still counts everyone twice.",
        {"STR": 4, "CON": 3, "WIS": 1, "CHA": -1},
        41,
        {"Climb": 4, "Endurance": 4, "Intimidate": 3, "Swim": 1},
    ),
    Person(
        "Ilvane Reed",
        "Elf",
        "Ranger",
        "Knows the marsh paths, and prefers them to the people at either end.",
        {"STR": 1, "DEX": 3, "CON": 1, "WIS": 3},
        30,
        {"Survival": 4, "Spot": 4, "Move Silently": 4, "Hide": 4, "Climb": 3, "Lore": 1},
        expertise=("Survival",),
        specialties=("Nature",),
    ),
    Person(
        "Brother Ansel",
        "Human",
        "Scholar",
        "Sent to catalogue the abbey’s library, which turned out to be under water.",
        {"DEX": -1, "INT": 4, "WIS": 2, "CHA": 2},
        19,
        {"Lore": 4, "Heal": 4, "Sense Motive": 4, "Search": 2, "Appraise": 2},
        expertise=("Lore",),
        specialties=("History", "Religion"),
    ),
)
REEVE = Person(
    "Reeve Corbin",
    "Human",
    "Rogue",
    "Collects the marsh tolls, and knows who drowned the abbey.",
    {"DEX": 1, "INT": 2, "WIS": 1, "CHA": 3},
    26,
    {"Bluff": 3, "Appraise": 3, "Sense Motive": 3, "Listen": 3, "Intimidate": 3, "Spot": 3},
)


def build(dm: User, player: User) -> Campaign:
    seat = campaigns.start(dm, "The Drowned Abbey", SystemName.D20, day=12)
    players_seat = Member.objects.create(campaign=seat.campaign, user=player)
    with acting(seat) as action:
        pip = _make(action, PIP, players_seat)
        companions = [_make(action, person, None) for person in COMPANIONS]
        _make(action, REEVE, None, npc=True)
        party = [pip, *companions]
        boots = Effect(character=pip, name="Felt-soled boots", bonus=2)
        effects.save(action, boots, [_skill(action, "Move Silently")])
        pip.notices.all().delete()
        campaigns.advance_date(action, 3)
    _break_in(seat, players_seat, party)
    with acting(seat) as action:
        purse.award(action, party, 300 * money.PIECE, "The abbey’s candlesticks", split=True)
        levels.level_up(
            action, [load_d20_sheet(action.campaign, each) for each in party], 1, "Into the abbey"
        )
        for person, character in zip(COMPANIONS, companions, strict=True):
            _spend(action, character, person)
        calls.call_each(
            action, calls.Call([pip], _skill(action, "Listen"), 15, note="Something in the crypt")
        )
    return seat.campaign


def _skill(action: Action, name: str) -> Skill:
    return action.campaign.skills.get(name=name)


def _make(action: Action, person: Person, owner: Member | None, *, npc: bool = False) -> Character:
    campaign = action.campaign
    blank = roster.blank_sheet(campaign, owner, npc=npc)
    character = blank.character
    character.character_class = campaign.classes.get(name=person.character_class)
    character.race = campaign.races.get(name=person.race)
    numbers = {"level": LEVEL, "gold": 40 * money.PIECE, **person.abilities}
    words = {"name": person.name, "description": person.description}
    roster.save_sheet(action, blank, {**words, **numbers}, roster.STARTING_POSITION)
    _spend(action, character, person)
    sheet = load_d20_sheet(campaign, character)
    choices.set_expertise(action, sheet, [_skill(action, name) for name in person.expertise])
    choices.set_specialties(action, sheet, list(campaign.specialties.filter(name__in=person.specialties)))
    trackers.save(action, Tracker(character=character), {"name": "HP", "maximum": person.hit_points})
    if not npc:
        roster.accept(action, character)
    return character


def _spend(action: Action, character: Character, person: Person) -> None:
    """Buy the person's ranks in order, as far as the level and its points go."""
    sheet = load_d20_sheet(action.campaign, character)
    wanted: dict[int, int] = {}
    for name, rank in person.ranks.items():
        skill = _skill(action, name).pk
        wanted[skill] = min(rank, choices.plan(sheet, action.member, wanted).ceiling(skill).rank)
    choices.spend(action, sheet, wanted)


def _roll(seat: Member, character: Character, skill: str, wish: Wish, *faces: int) -> None:
    """The faces are chosen, so that every demo tells the same story."""
    upcoming = iter(faces)
    with acting(seat, lambda _: next(upcoming)) as action:
        rolling.roll(action, Attempt.of(action.campaign, character, _skill(action, skill)), wish)


def _answer(seat: Member, call: Entry, character: Character, *faces: int) -> None:
    upcoming = iter(faces)
    with acting(seat, lambda _: next(upcoming)) as action:
        rolling.roll(action, Attempt.answering(action.campaign, call.parts.get(character=character)), Wish())


def _break_in(dm: Member, player: Member, party: list[Character]) -> None:
    pip, hedda, ilvane, ansel = party
    _roll(dm, ilvane, "Survival", Wish(Situation(mode=D20Mode.TAKE_10), dc=20, note="The marsh path"))
    _roll(dm, ansel, "Lore", Wish(Situation(disadvantage=True), dc=20, specialty="Religion"), 17, 4)
    _roll(player, pip, "Bluff", Wish(dc=15, note="“We are the bell inspectors.”"), 6)

    with acting(dm) as action:
        rain = Situation((Modifier(-2, source="Heavy rain"),))
        guard = calls.Side(name="The gate guard", base=5, terms=rain)
        sneaking = calls.call_opposed(action, calls.Side(pip, _skill(action, "Move Silently")), guard)
    _answer(player, sneaking, pip, 9, 14)

    with acting(dm) as action:
        climb = calls.Call(party, _skill(action, "Climb"), 20, note="Roped together up the bell tower")
        climbing = calls.call_group(action, climb)
    _answer(player, climbing, pip, 12)
    for character, face in ((ilvane, 15), (ansel, 3), (hedda, 8)):
        _answer(dm, climbing, character, face)

    _roll(player, pip, "Open Lock", Wish(Situation(mode=D20Mode.TAKE_20), dc=30, note="The reliquary"))
