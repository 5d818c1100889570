"""A check of the d10 pool system."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, Self

from campaign.engine.abilities import D10_ABILITIES
from campaign.engine.bounds import require_between
from campaign.engine.checks import Degree, Forecast, Line, Odds, Result, pass_or_fail, require_dc
from campaign.engine.dice import Dice, count_dice
from campaign.engine.distribution import Distribution
from campaign.engine.errors import Refused
from campaign.engine.modifiers import (
    DEFAULT_TARGET,
    MAX_MODIFIERS,
    MAX_TARGET,
    MIN_TARGET,
    Modifier,
    outranked,
    signed_dice,
)
from campaign.engine.placement import scored_dice, split_stacks
from campaign.engine.pool import MAX_DICE, POOL_CAP, REROLL_DICE, Pool, build_pool
from campaign.engine.pool_forecast import (
    REQUEST_STEPS,
    USUAL_DCS,
    degree_odds,
    distributions,
    helped_pools,
    pool_forecast,
)
from campaign.engine.pool_odds import Budget, TooCostly
from campaign.engine.scoring import PoolRules, Scoring
from campaign.engine.ten_again import read_throw, require_throw, throw
from campaign.engine.tiers import Tier
from campaign.engine.words import count, signed

MAX_POOL_DC = 20
MAX_REROLLS = (MAX_DICE - 1) // REROLL_DICE
UNTRAINED_DICE = -1
ENDLESS_CEILING = 80  # Where a 10 Again distribution stops: above any total that other checks can reach.

# The highest DC that a tier passes with no roll, and the highest at which the DM may call that critical.
AUTOMATIC_DC: dict[int, int] = {Tier.EXPERT: 1, Tier.MASTER: 2, Tier.LEGENDARY: 3}
CRITICAL_DC: dict[int, int] = {Tier.MASTER: 1, Tier.LEGENDARY: 2}


@dataclass(frozen=True)
class PoolCheck:
    """A `free` pool has no sheet behind it: `ability` is its number of dice, and `tier` plays no part."""

    ability: int
    tier: int
    dc: int | None = None
    modifiers: tuple[Modifier, ...] = ()
    rerolls: int = 0
    ten_again: bool = False
    no_fumbles: bool = False
    force_roll: bool = False
    target: int = DEFAULT_TARGET
    rules: PoolRules = PoolRules()  # noqa: RUF009
    ability_name: str = ""
    free: bool = False

    def __post_init__(self) -> None:
        if self.free:
            require_between(self.ability, 1, MAX_DICE, "The number of dice", "dice")
        else:
            require_between(self.ability, D10_ABILITIES.least, D10_ABILITIES.most, "An ability", "ability")
        require_between(self.tier, Tier.UNTRAINED, Tier.LEGENDARY, "A tier", "tier")
        require_between(self.target, MIN_TARGET, MAX_TARGET, "The target", "target")
        require_between(self.rerolls, 0, MAX_REROLLS, "The number of rerolls", "rerolls")
        if self.dc is not None:
            require_between(self.dc, 1, MAX_POOL_DC, "The DC", "dc")
        if len(self.modifiers) > MAX_MODIFIERS:
            raise Refused(f"A check can have at most {MAX_MODIFIERS} modifiers.", "modifiers")
        if self.dice > MAX_DICE:
            raise Refused(
                f"That makes {self.dice} dice, and a check can have at most {MAX_DICE}. "
                "Drop a reroll or some dice beyond the cap."
            )

    @classmethod
    def free_pool(cls, dice: int, **options: Any) -> Self:
        """So many dice with no sheet. It takes the same options as any other check."""
        return cls(ability=dice, tier=Tier.UNTRAINED, free=True, **options)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        modifiers = tuple(Modifier(**modifier) for modifier in data.get("modifiers", ()))
        rules = PoolRules(**data["rules"]) if "rules" in data else cls.rules
        return cls(**data | {"modifiers": modifiers, "rules": rules})

    def to_dict(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)} | {
            "tier": int(self.tier),
            "modifiers": [dict(vars(modifier)) for modifier in self.modifiers],
            "rules": dict(vars(self.rules)),
        }

    def with_dc(self, dc: int | None) -> Self:
        return replace(self, dc=dc)

    # The pool

    @cached_property
    def pool(self) -> Pool:
        tier_dice = 0 if self.free else self.tier or UNTRAINED_DICE
        return build_pool(self.ability + tier_dice, self.modifiers, self.rerolls)

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.target, self.pool.sweep, self.no_fumbles, self.rules.modified_faces)

    @property
    def dice(self) -> int:
        return self.pool.dice

    @property
    def label(self) -> str:
        remainder = self.pool.remainder
        return f"{self.dice}d {signed(remainder)}" if remainder else f"{self.dice}d"

    @property
    def action(self) -> str:
        return "Pass with no roll" if self.automatic else f"Roll {count_dice(self.dice)}"

    @property
    def lines(self) -> tuple[Line, ...]:
        ignored = outranked(self.modifiers)
        modifiers = [modifier.line(index not in ignored) for index, modifier in enumerate(self.modifiers)]
        return (*self._sheet_lines(), *modifiers, *self._pool_lines())

    def _sheet_lines(self) -> list[Line]:
        if self.free:
            return [Line("Pool", count_dice(self.ability))]
        return [
            Line(self.ability_name or "Ability", count_dice(self.ability)),
            Line(Tier(self.tier).label, signed_dice(self.tier or UNTRAINED_DICE)),
        ]

    def _pool_lines(self) -> list[Line]:
        lines = []
        if remainder := self.pool.remainder:
            label = (
                f"{count_dice(remainder)} over {POOL_CAP}"
                if remainder > 0
                else f"{count_dice(-remainder)} short"
            )
            lines.append(Line(label, f"{signed(remainder)} to one die"))
        if self.rerolls:
            lines.append(Line(count(self.rerolls, "reroll"), signed_dice(self.rerolls * REROLL_DICE)))
        if self.target != DEFAULT_TARGET:
            lines.append(Line("Target", f"{self.target} or more"))
        if self.ten_again:
            lines.append(Line("10 Again", "each 10 rolls again"))
        if self.no_fumbles:
            lines.append(Line("No fumbles", "a 1 costs nothing"))
        return lines

    # No roll needed

    @property
    def automatic(self) -> bool:
        return not self.force_roll and self._within(AUTOMATIC_DC)

    @property
    def may_rule_critical(self) -> bool:
        return self.automatic and self._within(CRITICAL_DC)

    def rule_critical(self, result: Result) -> Result:
        if not (result.automatic and self.may_rule_critical):
            raise Refused(
                "Only a pass with no roll can be ruled critical: a Master's at DC 1, "
                "or a Legendary character's at DC 2 or less."
            )
        return replace(result, degree=Degree.CRITICAL_SUCCESS)

    def _within(self, limits: dict[int, int]) -> bool:
        return not self.free and self.dc is not None and self.dc <= limits.get(self.tier, 0)

    def _automatic_result(self) -> Result:
        return Result(None, Degree.SUCCESS, lines=self.lines, automatic=True, summary="No roll needed")

    # Rolling

    def roll(self, dice: Dice) -> Result:
        if self.automatic:
            return self._automatic_result()
        return self.resolve(*throw(self.dice, self.ten_again, dice))

    def resolve_typed(self, text: str) -> Result:
        if self.automatic:
            return self._automatic_result()
        return self.resolve(*read_throw(self.dice, self.ten_again, text))

    def resolve(self, faces: Sequence[int], again: Sequence[int] = ()) -> Result:
        if self.automatic:
            return self._automatic_result()
        require_throw(self.dice, self.ten_again, faces, again)
        dice = scored_dice(faces, again, self.scoring, *split_stacks(self.pool.stacks, self.rules.penalties))
        net = sum(die.worth for die in dice)
        summary = count(net, "success", "successes")
        return Result(net, self._degree(net), dice, self.lines, tuple(faces), tuple(again), summary=summary)

    def judge(self, result: Result, dc: int | None) -> Result:
        """Dice that were rolled decide, even under a DC that would have needed no roll."""
        check = self.with_dc(dc)
        if result.total is not None:
            return replace(result, degree=check._degree(result.total))
        if not check.automatic:
            raise Refused(
                f"This check has no dice, and {Tier(self.tier).label} passes without them "
                f"only up to DC {AUTOMATIC_DC[self.tier]}. Ask for a roll instead.",
                "dc",
            )
        return result if check.may_rule_critical else replace(result, degree=Degree.SUCCESS)

    def _degree(self, net: int) -> Degree | None:
        return None if self.dc is None else self.rules.degree(net, self.dc)

    # A reroll after seeing the dice

    def may_reroll(self, result: Result) -> bool:
        return not result.automatic and self.dice + REROLL_DICE <= MAX_DICE

    def late_reroll(self, result: Result, dice: Dice) -> tuple[Self, Result]:
        """The check with one more reroll, and its result: the old dice stay and three join them."""
        check = self._with_reroll(result)
        faces, again = throw(REROLL_DICE, self.ten_again, dice)
        return check, check.resolve(result.faces + faces, result.again + again)

    def late_reroll_typed(self, result: Result, text: str) -> tuple[Self, Result]:
        """The same with real dice. Only the new ones are typed."""
        check = self._with_reroll(result)
        faces, again = read_throw(REROLL_DICE, self.ten_again, text)
        return check, check.resolve(result.faces + faces, result.again + again)

    def _with_reroll(self, result: Result) -> Self:
        if result.automatic:
            raise Refused("This check passed with no roll, so there are no dice to add to.")
        # A DC set after the roll may be one that needs no roll. The dice still decide.
        return replace(self, rerolls=self.rerolls + 1, force_roll=self.force_roll or self.automatic)

    # Odds

    def odds(self) -> Odds:
        dc = require_dc(self.dc)
        if self.automatic:
            return pass_or_fail(Fraction(1))
        return degree_odds(self.distribution(dc + self.rules.critical_margin), dc, self.rules)

    def distribution(self, ceiling: int = ENDLESS_CEILING) -> Distribution:
        """Net successes when the dice are rolled. Under 10 Again, `ceiling` stands for that many or more."""
        return distributions([self.pool], self.scoring, self.rules, self.ten_again, ceiling, Budget())[0]

    def forecast(self, steps: float = REQUEST_STEPS) -> Forecast | None:
        if self.automatic:
            return Forecast(self.odds(), {})
        helped = helped_pools(self.pool)
        pools = [self.pool, *helped.values()]
        ceiling = USUAL_DCS[-1] if self.dc is None else self.dc + self.rules.critical_margin
        try:
            nets, *better = distributions(
                pools, self.scoring, self.rules, self.ten_again, ceiling, Budget(steps)
            )
        except TooCostly:
            return None
        return pool_forecast(nets, dict(zip(helped, better, strict=True)), self.dc, self.rules)
