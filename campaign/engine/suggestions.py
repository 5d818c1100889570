"""A handful of trainers who fit a settlement's size."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from campaign.engine.dice import Dice
from campaign.engine.errors import Refused
from campaign.engine.settlements import SIZES, Size
from campaign.engine.teaching import Rank, least_rank
from campaign.engine.tiers import Tier
from campaign.engine.words import fold

# The fewest and the most to suggest, by the highest tier that the settlement teaches.
HANDFULS = {
    Tier.NOVICE: (2, 4),
    Tier.ADEPT: (3, 5),
    Tier.EXPERT: (4, 6),
    Tier.MASTER: (5, 7),
    Tier.LEGENDARY: (6, 8),
}
MOST_SUGGESTED = max(most for _, most in HANDFULS.values())
COUNTRY_SKILLS = ("survival", "medicine")

GIVEN_NAMES = (
    *("Alder", "Anwen", "Bastian", "Brisa", "Cade", "Corvin", "Dagny", "Doran", "Edda", "Emeric"),
    *("Farah", "Fenn", "Garrick", "Halima", "Idris", "Isolde", "Jory", "Junia", "Kasimir", "Keziah"),
    *("Lio", "Lisbet", "Maro", "Mirel", "Nadim", "Nessa", "Odo", "Orla", "Petra", "Quen"),
    *("Rasmus", "Rhosyn", "Sabe", "Soren", "Tamsin", "Tobiah", "Ulla", "Vasco", "Yara", "Zoran"),
)
FAMILY_NAMES = (
    *("Applegarth", "Barrow", "Blackthorn", "Cinder", "Coldwell", "Dunmore", "Eastmere", "Fallow"),
    *("Flint", "Greaves", "Harrow", "Hollis", "Ironwood", "Kestrel", "Larkin", "Marsh", "Nettle"),
    *("Oakhollow", "Pike", "Quarry", "Reed", "Rook", "Saltby", "Sedge", "Tallow", "Thistle"),
    *("Underhill", "Vane", "Wick", "Yarrow"),
)


@dataclass(frozen=True)
class Suggestion:
    name: str
    skill: str
    rank: Rank


def _pick(options: Sequence[str], dice: Dice) -> str:
    return options[dice(len(options)) - 1]


def invent_name(dice: Dice, taken: Collection[str] = ()) -> str:
    """One whose given name is not among those of `taken`."""
    used = {name.split()[0] for name in taken}
    return f"{_pick([name for name in GIVEN_NAMES if name not in used], dice)} {_pick(FAMILY_NAMES, dice)}"


def suggest(size: Size, skills: Sequence[str], dice: Dice) -> list[Suggestion]:
    """The first teaches all that the size allows, and the last is a tracker or a herbalist."""
    if size.highest_tier not in HANDFULS:
        raise Refused(
            f"No specialists live in a place of under {SIZES[1].least_population} people. "
            "Add a hermit as an exceptional trainer, or a guide who travels with the party."
        )
    if not skills:
        raise Refused("The campaign has no skills in use.")
    fewest, most = HANDFULS[size.highest_tier]
    wanted = min(fewest + dice(most - fewest + 1) - 1, len(skills))
    chosen = [_pick([skill for skill in skills if fold(skill) in COUNTRY_SKILLS] or skills, dice)]
    while len(chosen) < wanted:
        chosen.insert(0, _pick([skill for skill in skills if skill not in chosen], dice))

    people: list[Suggestion] = []
    for skill in chosen:
        # A Grandmaster is one of a kind, even in a Metropolis.
        tier = dice(min(size.highest_tier, Tier.MASTER)) if people else size.highest_tier
        people.append(Suggestion(invent_name(dice, [each.name for each in people]), skill, least_rank(tier)))
    return people
