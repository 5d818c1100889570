"""Exact odds against icepool, and the slowest legal checks. Times are CPU time, with nothing cached."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from statistics import geometric_mean
from time import process_time

from benchmarks.icepool_odds import clear_icepool_caches, icepool_odds
from campaign.engine import ModifiedFaces, Modifier, ModifierType, Penalties, PoolCheck, PoolRules, Tier
from campaign.engine.modifiers import MAX_AMOUNT
from campaign.engine.pool import MAX_DICE, POOL_CAP, REROLL_DICE

DC = 3
POOL_SIZES = (1, 3, 6, 10, 15, 25)
BONUSES = (1, 2, 1, 3, 2)
MIXED = (2, -1, 1, -2, 3)
VARIANTS = {
    "bonuses": (BONUSES, PoolRules(), False),
    "mixed signs": (MIXED, PoolRules(), False),
    "house rules": (MIXED, PoolRules("final", "highest"), False),
    "10 Again": (BONUSES, PoolRules(), True),
}
SEARCH_ROUNDS = 2_000


def make_check(dice: int, stacks: Sequence[int], rules: PoolRules, ten_again: bool) -> PoolCheck:
    """A fifth stack can only be the remainder: a penalty on a small pool, a bonus on a large one."""
    modifiers = [
        Modifier(amount, "one_die", kind) for amount, kind in zip(stacks, ModifierType, strict=False)
    ]
    capped = min(dice, POOL_CAP)
    if len(stacks) > len(ModifierType):
        capped = POOL_CAP if dice >= POOL_CAP else 1
        modifiers.append(Modifier(abs(stacks[-1]) * (1 if dice >= POOL_CAP else -1)))
    modifiers.append(Modifier(min(dice - capped, MAX_AMOUNT), beyond_cap=True))
    return PoolCheck(capped - 1, Tier.NOVICE, DC, tuple(modifiers), ten_again=ten_again, rules=rules)


def best_time(work: Callable[[PoolCheck], object], check: PoolCheck, *, clear: bool = False) -> float:
    """The quickest of up to seven runs, each on a fresh copy of the check."""
    times: list[float] = []
    while len(times) < 7 and sum(times) < 0.05:
        if clear:
            clear_icepool_caches()
        start = process_time()
        work(replace(check))
        times.append(process_time() - start)
    return min(times)


def ratio(check: PoolCheck) -> float:
    expected = check.odds()

    def yardstick(fresh: PoolCheck) -> None:
        if icepool_odds(fresh, DC) != expected:
            raise AssertionError(f"icepool disagrees about {fresh}")

    return best_time(yardstick, check, clear=True) / best_time(PoolCheck.odds, check)


def compare_with_icepool() -> None:
    print(f"Odds: times faster than icepool. Each class is the mean of: {', '.join(VARIANTS)}.")
    print("stacks" + "".join(f"{dice:>8}d" for dice in POOL_SIZES))
    ratios: dict[PoolCheck, float] = {}
    for stacks in range(len(BONUSES) + 1):
        row = f"{stacks:>6}"
        for dice in POOL_SIZES:
            checks = {
                make_check(dice, amounts[:stacks], rules, again)
                for amounts, rules, again in VARIANTS.values()
            }
            in_class = {check: ratio(check) for check in checks}
            ratios |= in_class
            row += f"{geometric_mean(in_class.values()):>9.1f}"
        print(row)
    finite = [times for check, times in ratios.items() if not check.ten_again]
    print(
        f"Geometric mean of {len(ratios)} checks: {geometric_mean(ratios.values()):.1f} "
        f"({geometric_mean(finite):.1f} without 10 Again). Lowest single check: {min(ratios.values()):.1f}."
    )


def demanding_check(chance: random.Random) -> PoolCheck:
    """Five stacks and 10 Again, on the largest pool that can still take a reroll."""
    stacks = [chance.choice((-6, -3, -2, 1, 2, 3, 4, 5, 6, 7, 9)) for _ in BONUSES]
    rules = PoolRules(chance.choice(list(ModifiedFaces)), chance.choice(list(Penalties)), critical_margin=10)
    check = make_check(MAX_DICE - REROLL_DICE, stacks, rules, ten_again=True)
    sweep = Modifier(chance.randint(-2, 4), "sweep")
    return replace(check, dc=20, target=chance.randint(6, 10), modifiers=(*check.modifiers, sweep))


def slowest_known() -> PoolCheck:
    """The worst that climbing from the slowest random checks has reached."""
    rules = PoolRules("final", "highest", critical_margin=10)
    check = make_check(MAX_DICE - REROLL_DICE, (5, -3, 6, 9, 9), rules, ten_again=True)
    return replace(check, dc=20, target=3, modifiers=(*check.modifiers, Modifier(-4, "sweep")))


def time_once(check: PoolCheck) -> float:
    start = process_time()
    check.forecast()
    return process_time() - start


def report_panel_times() -> None:
    everyday = make_check(6, BONUSES[:1], PoolRules(), ten_again=False)
    print(
        f"The panel's odds for 6 dice and a stack: {best_time(PoolCheck.forecast, everyday) * 1000:.2f} ms."
    )
    chance = random.Random(0)
    suspects = sorted((demanding_check(chance) for _ in range(SEARCH_ROUNDS)), key=time_once)[-10:]
    times = {check: best_time(PoolCheck.forecast, check) for check in [*suspects, slowest_known()]}
    slowest = max(times, key=times.__getitem__)
    print(
        f"Slowest legal check found: {times[slowest] * 1000:.1f} ms for the panel "
        f"({'odds shown' if slowest.forecast() else 'odds left out'}), "
        f"{best_time(PoolCheck.odds, slowest) * 1000:.1f} ms for its own odds.\n"
        f"  {slowest.dice} dice, stacks {slowest.pool.stacks}, sweep {slowest.pool.sweep}, "
        f"target {slowest.target}, 10 Again, {slowest.rules.modified_faces}, {slowest.rules.penalties}."
    )


def run() -> None:
    compare_with_icepool()
    report_panel_times()


if __name__ == "__main__":
    run()
