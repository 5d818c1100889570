"""The demo's settlements and trainers, and a month of training among them."""

from collections.abc import Sequence
from itertools import cycle
from typing import Any

from campaign.actions import Action, acting
from campaign.engine import Dice
from campaign.engine.money import PIECE
from campaign.engine.teaching import Rank
from campaign.models import Member, Skill
from characters import ledger
from characters.d10.sheet import D10Sheet
from characters.models import Character
from characters.systems import load_d10_sheet
from training.models import Training
from training.services import approval, days, requests, world
from training.services.requests import Offer

SETTLEMENTS: list[tuple[str, int, str, dict[str, Any]]] = [
    ("Tern’s Rest", 45, "The Salt Marsh", {"notes": "Nine houses on stilts, and a ferry."}),
    ("Fenwick", 300, "The Salt Marsh", {}),
    ("Oxley", 720, "The Downs", {}),
    ("Marrowgate", 1_500, "The Downs", {"notes": "The toll town where the Salt Road crosses the river."}),
    ("Brackwater", 3_800, "The Salt Marsh", {}),
    ("Highcairn", 9_000, "The Greyspine", {}),
    ("Port Sable", 18_500, "The Amber Coast", {}),
    ("Vessary", 64_000, "The Amber Coast", {"notes": "The capital, at the end of the road."}),
    ("The Hollow Spire", 12, "The Greyspine", {"hidden": True, "dm_notes": "Old Quill knows the way."}),
]
TRAINERS: list[tuple[str, str | None, dict[str, Rank], dict[str, Any]]] = [
    ("Nan Sedge", "Tern’s Rest", {"Survival": Rank.ADEPT, "Medicine": Rank.ADEPT}, {"price_percent": 50}),
    ("Pell the Poacher", "Fenwick", {"Stealth": Rank.MASTER, "Survival": Rank.EXPERT}, {}),
    ("Mother Ysolde", "Fenwick", {"Medicine": Rank.EXPERT}, {}),
    ("Garrick Thorne", "Oxley", {"Animal Handling": Rank.EXPERT}, {"unwilling": True}),
    (
        "Old Quill",
        "Marrowgate",
        {"Stealth": Rank.MASTER, "Thievery": Rank.EXPERT},
        {"notes": "Keeps the pawnshop by the bridge.", "dm_notes": "Reports to the Vessary guild."},
    ),
    ("Hedda Voss", "Marrowgate", {"Athletics": Rank.EXPERT, "Combat Maneuvers": Rank.ADEPT}, {}),
    ("Brother Anselm", "Marrowgate", {"Magecraft": Rank.MASTER, "Academics": Rank.EXPERT}, {}),
    ("Captain Ilo Marsh", "Brackwater", {"Intimidation": Rank.MASTER, "Carousing": Rank.EXPERT}, {}),
    ("Abbess Keziah", "Highcairn", {"Meditation": Rank.LEGEND, "Discipline": Rank.MASTER}, {}),
    (
        "The Grey Heron",
        "Port Sable",
        {"Stealth": Rank.LEGEND, "Deception": Rank.MASTER},
        {"price_percent": 120},
    ),
    ("Magister Orrin", "Vessary", {"Magecraft": Rank.GRANDMASTER, "Linguistics": Rank.LEGEND}, {}),
    ("Dame Corvina", "Vessary", {"Diplomacy": Rank.LEGEND, "Athletics": Rank.LEGEND}, {}),
    ("The Unseen", "The Hollow Spire", {"Stealth": Rank.GRANDMASTER}, {"exceptional": True}),
    ("Jory the Guide", None, {"Survival": Rank.EXPERT, "Perception": Rank.ADEPT}, {}),
]


def _mixed(*faces: int) -> Dice:
    """The same few faces over and over, so that every demo turns out alike."""
    turns = cycle(faces)
    return lambda sides: next(turns)


def build(dm: Member, party: Sequence[Character]) -> None:
    """Starts on day 18 and ends on day 43."""
    wren, osk, ilsabet = party
    with acting(dm) as action:
        _settle(action)
        event = action.event("move")
        for sheet in _sheets(action, party):
            ledger.move(event, sheet.character, action.campaign.settlements.get(name="Fenwick"))

    _approve(dm, _ask(dm, ilsabet, "Medicine", "Mother Ysolde"), 250)
    with acting(dm, _mixed(9, 4, 10, 6, 8, 3)) as action:
        days.pass_days(action, 7, days.Doings(_sheets(action, party)))
    with acting(dm) as action:
        marrowgate = action.campaign.settlements.get(name="Marrowgate")
        days.pass_days(
            action, 4, days.Doings(travelling={each.character: marrowgate for each in _sheets(action, party)})
        )

    _approve(dm, _ask(dm, wren, "Stealth", "Old Quill"), 1_000)
    with acting(dm, _mixed(8, 5, 3, 7, 2, 6, 4)) as action:
        days.pass_days(action, 10, days.Doings(_sheets(action, party)))
    for character, deed in ((osk, "Worked at the mill"), (ilsabet, "Copied a ritual")):
        with acting(character.owner or dm) as action:
            days.spend(action, character, marrowgate, 10, deed)
    with acting(dm) as action:
        days.pass_days(action, 4, days.Doings(_sheets(action, party)))

    _ask(dm, osk, "Athletics", "Hedda Voss", Offer(note="I could mend the mill race as part of the fee."))
    _ask(dm, ilsabet, "Magecraft", "Brother Anselm")


def _settle(action: Action) -> None:
    skills: dict[str, Skill] = {skill.name: skill for skill in action.campaign.skills.all()}
    places = {
        name: world.add_settlement(action, name, population, region=region, **details)
        for name, population, region, details in SETTLEMENTS
    }
    for name, home, ranks, details in TRAINERS:
        place = places[home] if home else None
        world.add_trainer(
            action, name, place, {skills[skill]: rank for skill, rank in ranks.items()}, **details
        )


def _sheets(action: Action, party: Sequence[Character]) -> list[D10Sheet]:
    """Read afresh: each step changes purses and places."""
    return [load_d10_sheet(action.campaign, Character.objects.get(pk=character.pk)) for character in party]


def _ask(dm: Member, character: Character, skill: str, trainer: str, offer: Offer | None = None) -> Training:
    with acting(character.owner or dm) as action:
        (sheet,), campaign = _sheets(action, [character]), action.campaign
        return requests.ask(
            action, sheet, campaign.skills.get(name=skill), campaign.trainers.get(name=trainer), offer
        )


def _approve(dm: Member, training: Training, pieces: int) -> None:
    assert training.trainer
    with acting(dm) as action:
        (sheet,) = _sheets(action, [training.character])
        approval.approve(action, sheet, training, approval.Terms(training.trainer, pieces * PIECE))
