"""What a d10 is worth and what a number of successes means. Rolls and odds both ask here."""

from dataclasses import dataclass
from enum import StrEnum

from campaign.engine.bounds import require_between, require_choice
from campaign.engine.checks import Degree
from campaign.engine.dice import D10

FACES = range(1, D10 + 1)
FUMBLE, MISS, HIT, DOUBLE = -1, 0, 1, 2
MAX_CRITICAL_MARGIN = 10


class ModifiedFaces(StrEnum):
    """Whether "a 10" and "a 1" mean the face or the result."""

    RESCUE = "rescue"
    NATURAL = "natural"
    FINAL = "final"


class Penalties(StrEnum):
    """Where negative stacks go."""

    ROLLER = "roller"
    HIGHEST = "highest"


@dataclass(frozen=True, init=False)
class PoolRules:
    modified_faces: ModifiedFaces = ModifiedFaces.RESCUE
    penalties: Penalties = Penalties.ROLLER
    critical_margin: int = 3

    def __init__(
        self,
        modified_faces: str = modified_faces,
        penalties: str = penalties,
        critical_margin: int = critical_margin,
    ) -> None:
        require_between(critical_margin, 1, MAX_CRITICAL_MARGIN, "The critical margin", "critical_margin")
        vars(self).update(
            modified_faces=require_choice(modified_faces, ModifiedFaces, "Modified faces", "modified_faces"),
            penalties=require_choice(penalties, Penalties, "Penalties", "penalties"),
            critical_margin=critical_margin,
        )

    def thresholds(self, dc: int) -> tuple[int, int, int]:
        """The least net that makes a plain failure, a success and a critical success."""
        return min(0, dc - self.critical_margin + 1), dc, dc + self.critical_margin

    def degree(self, net: int, dc: int) -> Degree:
        reached = sum(net >= threshold for threshold in self.thresholds(dc))
        return list(Degree)[reached]


@dataclass(frozen=True)
class Scoring:
    target: int
    sweep: int
    no_fumbles: bool
    modified_faces: ModifiedFaces

    def worth(self, face: int, placed: int = 0) -> int:
        """The successes of a pool die that carries `placed` in stacks. More never makes it worse."""
        result = face + self.sweep + placed
        if self.modified_faces == "final":
            fumbles, doubles = result <= 1, result >= D10
        else:
            fumbles = face == 1 and (result <= 1 or self.modified_faces == "natural")
            doubles = face == D10
        if fumbles:
            return MISS if self.no_fumbles else FUMBLE
        if result < self.target:
            return MISS
        return DOUBLE if doubles else HIT

    def again_worth(self, face: int) -> int:
        return HIT if face + self.sweep >= self.target else MISS
