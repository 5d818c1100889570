"""From who rolls what, and how, to a check. The panel's preview and the roll both come through here."""

from contextlib import suppress
from dataclasses import dataclass, field

from campaign.engine import Check, D20Check, D20Mode, Refused, allowed_modes, leader_check, require_mode
from campaign.engine.situation import Situation
from campaign.models import Campaign, Skill
from characters.models import Character, Tracker
from characters.sheet import Sheet
from characters.systems import load_sheet
from rolls.models import Audience, Entry, Kind
from rolls.systems import rolling_of


@dataclass(frozen=True)
class Wish:
    """What the roller chose in the panel."""

    situation: Situation = field(default_factory=Situation)
    ability: str = ""
    dc: int | None = None
    audience: str = Audience.EVERYONE
    faces: str = ""
    tracker: Tracker | None = None
    specialty: str = ""
    note: str = ""
    # With no sheet
    name: str = ""
    base: int = 0


@dataclass(frozen=True)
class Attempt:
    """A skill from a sheet, or a check with no sheet. `part` is the part of a call that it answers."""

    campaign: Campaign
    sheet: Sheet | None = None
    skill: Skill | None = None
    part: Entry | None = None

    @classmethod
    def of(
        cls, campaign: Campaign, character: Character, skill: Skill, part: Entry | None = None
    ) -> "Attempt":
        return cls(campaign, load_sheet(campaign, character, [skill]), skill, part)

    @classmethod
    def answering(cls, campaign: Campaign, part: Entry) -> "Attempt":
        if part.character and part.skill:
            return cls.of(campaign, part.character, part.skill, part)
        return cls(campaign, part=part)

    @property
    def character(self) -> Character | None:
        return self.sheet.character if self.sheet else None

    @property
    def specialties(self) -> list[str]:
        """Those to choose from. Where the skill needs one and there is none, the check itself says so."""
        with suppress(Refused):
            if self.sheet and self.skill:
                return list(self.sheet.specialties_for(self.skill))
        return []

    @property
    def modes(self) -> tuple[D20Mode, ...]:
        return allowed_modes(**self._limits)

    @property
    def _limits(self) -> dict[str, bool]:
        terms = self.part.terms if self.part else Situation()
        never_20 = bool(self.skill and self.skill.never_twenty)
        return {"never_20": never_20, "allow_10": terms.allow_10, "allow_20": terms.allow_20}

    def unaided(self, wish: Wish) -> Check:
        """The check before any helper's bonus."""
        require_mode(wish.situation.mode, **self._limits)
        if self.sheet and self.skill:
            self.sheet.specialties_for(self.skill)
            check = self.sheet.check(self.skill, wish.ability)
        else:
            base = self.part.base if self.part else wish.base
            check = rolling_of(self.campaign).bare.check(self.campaign, base)
        if self.part:
            check = self.part.terms.applied_to(check)
        return wish.situation.applied_to(check).with_dc(self.part.dc if self.part else wish.dc)

    def check(self, wish: Wish) -> Check:
        check = self.unaided(wish)
        if isinstance(check, D20Check):
            return leader_check(check, [helper.result for helper in self.helpers() if not helper.waiting])
        return check

    def helpers(self) -> list[Entry]:
        call = self.part.call if self.part and self.part.leads else None
        return list(call.parts.filter(leads=False, void_reason="")) if call and call.kind == Kind.LED else []
