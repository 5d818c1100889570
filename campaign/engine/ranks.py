"""Ranks and skill points of the d20 system."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from campaign.engine.d20 import Bonus
from campaign.engine.errors import Refused
from campaign.engine.words import count, number, signed

CLASS_BONUS = 3
EXPERTISE_BONUS = 3  # On top of the class bonus, which it doubles.


@dataclass(frozen=True)
class Grounding:
    """What a character brings to one skill."""

    level: int
    bought: int = 0
    racial: bool = False
    class_skill: bool = False
    expertise: bool = False

    @property
    def rank(self) -> int:
        return self.level if self.racial else self.bought

    @property
    def bonuses(self) -> list[Bonus]:
        bonuses = [Bonus("Racial rank" if self.racial else "Rank", self.rank)]
        if self.class_skill and self.rank:
            bonuses.append(Bonus("Class skill", CLASS_BONUS))
            if self.expertise:
                bonuses.append(Bonus("Expertise", EXPERTISE_BONUS))
        return bonuses


def require_specialty(name: str, skill: str, specialties: Sequence[str]) -> None:
    if not specialties:
        raise Refused(
            f"{skill} needs a specialty, and {name} has none. Choose one on the sheet.", "specialty"
        )


@dataclass(frozen=True)
class Build:
    """A character's level, class, race and choices. `skills` names those in use, by their keys."""

    level: int
    points_per_level: int = 0
    skills: Mapping[int, str] = field(default_factory=dict)
    class_skills: frozenset[int] = frozenset()
    racial_skills: frozenset[int] = frozenset()
    bought: Mapping[int, int] = field(default_factory=dict)
    expertise: frozenset[int] = frozenset()
    specialties: Sequence[str] = ()

    @property
    def points(self) -> int:
        return self.points_per_level * self.level

    @cached_property
    def spent(self) -> int:
        return sum(self.bought.values())

    @property
    def left(self) -> int:
        return self.points - self.spent

    def grounding(self, skill: int) -> Grounding:
        if skill not in self.skills:
            return Grounding(self.level)
        return Grounding(
            self.level,
            self.bought.get(skill, 0),
            racial=skill in self.racial_skills,
            class_skill=skill in self.class_skills,
            expertise=skill in self.expertise,
        )

    def most_bought(self, skill: int) -> int:
        return self.level if skill in self.skills and skill not in self.racial_skills else 0

    def may_have_expertise(self, skill: int) -> bool:
        return skill in self.skills and skill in self.class_skills

    def made_legal(self) -> Self:
        """Without what the rules do not allow. Points that are missing come off the highest ranks.

        Among equals, a skill outside the class goes first, and then the last by name.
        """
        bought = {skill: min(rank, self.most_bought(skill)) for skill, rank in self.bought.items()}
        for _ in range(sum(bought.values()) - self.points):
            highest = max(
                bought, key=lambda key: (bought[key], key not in self.class_skills, self.skills.get(key, ""))
            )
            bought[highest] -= 1
        return replace(
            self,
            bought={skill: rank for skill, rank in bought.items() if rank},
            expertise=frozenset(filter(self.may_have_expertise, self.expertise)),
        )


@dataclass(frozen=True)
class Stop:
    """As far as a rank can go one way, and why no further."""

    rank: int
    reason: str


@dataclass(frozen=True)
class Spending:
    """Ranks that are wanted and not yet saved. Without `may_lower`, saved ranks stay spent."""

    saved: Build
    wanted: Mapping[int, int]
    may_lower: bool

    @cached_property
    def build(self) -> Build:
        return replace(self.saved, bought={**self.saved.bought, **self.wanted})

    def floor(self, skill: int) -> Stop:
        name, saved = self.saved.skills[skill], self.saved.bought.get(skill, 0)
        if skill in self.saved.racial_skills:
            return self._cap(skill)
        if saved and not self.may_lower:
            return Stop(saved, f"Rank {saved} in {name} is saved, and stays unless the DM allows a respec.")
        return Stop(0, f"{name} cannot go below rank 0.")

    def ceiling(self, skill: int) -> Stop:
        cap = self._cap(skill)
        affordable = self.build.bought.get(skill, 0) + max(self.build.left, 0)
        if cap.rank <= affordable:
            return cap
        return Stop(affordable, "No points are left. Take one back from another skill, or gain a level.")

    def _cap(self, skill: int) -> Stop:
        name, level = self.saved.skills[skill], self.saved.level
        if skill in self.saved.racial_skills:
            return Stop(0, f"{name} is a racial skill: its rank is always the level, and takes no points.")
        return Stop(self.saved.most_bought(skill), f"{name} stops at rank {level}: no rank passes the level.")

    @property
    def obstacle(self) -> str:
        """Why this cannot be saved, or nothing."""
        for skill, rank in self.wanted.items():
            if skill not in self.saved.skills:
                return "One of those skills is no longer in use."
            if rank < (floor := self.floor(skill)).rank:
                return floor.reason
            if rank > (cap := self._cap(skill)).rank:
                return cap.reason
        if (left := self.build.left) < 0:
            return f"That is {count(-left, 'point')} more than the {number(self.build.points)} there are."
        return ""


@dataclass(frozen=True)
class Shift:
    """One way in which a sheet differs after a change. `ranks` is how far the skill's rank moved."""

    words: str
    skill: int | None = None
    ranks: int = 0


def shifts(before: Build, changed: Build) -> list[Shift]:
    """All that a change does to a sheet, once what it makes illegal has been given back."""
    after = changed.made_legal()
    found: list[Shift] = []
    if (before.points, before.left) != (after.points, after.left):
        had = "" if before.points == after.points else f" instead of {number(before.points)}"
        found.append(Shift(f"{count(after.points, 'skill point')}{had}, with {number(after.left)} to spend"))
    for skill, name in {**before.skills, **after.skills}.items():
        found += _skill_shifts(skill, name, before, changed, after)
    found += [
        Shift(f"Loses the specialty {name}") for name in before.specialties if name not in after.specialties
    ]
    found += [
        Shift(f"Gains the specialty {name}") for name in after.specialties if name not in before.specialties
    ]
    return found


def _skill_shifts(skill: int, name: str, before: Build, changed: Build, after: Build) -> Iterator[Shift]:
    old, new = before.grounding(skill), after.grounding(skill)
    if old.rank != new.rank:
        words = f"{name} goes from rank {old.rank} to {new.rank}"
        why = _cause(skill, old, changed, new)
        yield Shift(f"{words} ({why})" if why else words, skill, new.rank - old.rank)
    if new.racial and old.bought:
        yield Shift(f"{name} is now free, which gives back {count(old.bought, 'point')}")
    if old.class_skill != new.class_skill and new.rank:
        yield Shift(
            f"{name} {'gains' if new.class_skill else 'loses'} the class bonus of {signed(CLASS_BONUS)}"
        )
    if old.expertise and not new.expertise:
        yield Shift(f"Expertise in {name} ends")


def _cause(skill: int, old: Grounding, changed: Build, new: Grounding) -> str:
    """Nothing for a mere lack of points, which is said once for the whole sheet."""
    if skill not in changed.skills:
        return "the skill is retired"
    if new.racial:
        return "a racial skill follows the level"
    if old.racial:
        return "it is no longer a racial skill"
    return "no rank passes the level" if new.rank == new.level else ""
