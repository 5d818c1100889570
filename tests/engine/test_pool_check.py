import json
import re

import msgspec
import pytest

from campaign.engine import (
    Degree,
    Modifier,
    PoolCheck,
    PoolRules,
    Refused,
    Result,
    Tier,
    Winner,
    check_from_dict,
    moved_target,
    opposed_winner,
    system_dice,
)


def loaded(*faces):
    remaining = iter(faces)
    return lambda sides: next(remaining)


def placed(check, faces):
    return [(die.face, die.stacks) for die in check.resolve(faces).dice if die.stacks]


def one_die(amount, kind="other"):
    return Modifier(amount, "one_die", kind)


@pytest.mark.parametrize(
    ("check", "label"),
    [
        (PoolCheck(3, 2), "5d"),
        (PoolCheck(1, 0), "1d −1"),
        (PoolCheck(0, 0), "1d −2"),
        (PoolCheck(9, 3), "10d +2"),
        (PoolCheck(9, 3, rerolls=1), "13d +2"),
        (PoolCheck(3, 2, modifiers=(Modifier(-2, beyond_cap=True),)), "3d"),
        (PoolCheck.free_pool(4), "4d"),
        (PoolCheck.free_pool(12), "10d +2"),
    ],
)
def test_the_label_gives_the_dice_and_the_remainder(check, label):
    assert check.label == label


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: PoolCheck(21, 0), "ability must be a whole number from 0 to 20"),
        (lambda: PoolCheck("3", 0), "ability must be a whole number"),
        (lambda: PoolCheck(1, 6), "tier"),
        (lambda: PoolCheck(1, 1, 0), "DC must be a whole number from 1 to 20"),
        (lambda: PoolCheck(1, 1, 21), "DC"),
        (lambda: PoolCheck(1, 1, target=1), "target"),
        (lambda: PoolCheck(1, 1, target=11), "target"),
        (lambda: PoolCheck(1, 1, rerolls=-1), "rerolls"),
        (lambda: PoolCheck(1, 1, rerolls=8), "26 dice"),
        (lambda: PoolCheck(1, 1, modifiers=(Modifier(0),) * 31), "at most 30 modifiers"),
        (lambda: PoolCheck.free_pool(0), "number of dice"),
        (lambda: Modifier(-21), "from −20 to 20"),
        (lambda: Modifier(1, "every"), "dice, one_die or sweep"),
        (lambda: PoolRules(penalties="lowest"), "roller or highest"),
        (lambda: PoolRules(critical_margin=0), "critical margin"),
    ],
)
def test_what_is_out_of_bounds_is_refused(build, message):
    with pytest.raises(Refused, match=message):
        build()


def test_a_smaller_circumstance_from_the_same_source_is_shown_and_not_counted():
    rain = [
        Modifier(-1, type="circumstance", source="Rain"),
        Modifier(-2, type="circumstance", source=" rain "),
    ]
    check = PoolCheck(5, 2, modifiers=tuple(rain), ability_name="Agility")

    assert check.dice == 5
    assert [(line.label, line.value, line.counted) for line in check.lines] == [
        ("Agility", "5 dice", True),
        ("Adept", "+2 dice", True),
        ("Rain", "−1 die", False),
        ("rain", "−2 dice", True),
    ]
    assert "largest penalty" in check.lines[2].reason


@pytest.mark.parametrize(
    ("targets", "moved"), [([], 8), ([7], 7), ([7, 7], 6), ([7, 9], 8), ([2, 2], 2), ([10, 9], 10)]
)
def test_moved_targets_add_their_shifts(targets, moved):
    assert moved_target(targets) == moved


def test_each_die_says_what_it_counted_for():
    result = PoolCheck(2, 2, modifiers=(one_die(1),), ten_again=True).resolve([1, 7, 10, 3], again=[9])

    assert [(die.face, die.mark, die.worth, die.stacks, die.again) for die in result.dice] == [
        (10, "ten", 2, (), False),
        (7, "hit", 1, (1,), False),
        (3, "miss", 0, (), False),
        (1, "one", -1, (), False),
        (9, "hit", 1, (), True),
    ]
    assert (result.summary, result.faces, result.degree) == ("3 successes", (1, 7, 10, 3), None)


def test_an_idle_bonus_goes_on_the_nearest_miss_and_an_idle_penalty_on_the_lowest_die():
    check = PoolCheck(2, 2, modifiers=(one_die(1, "item"), one_die(-1, "status")))

    assert placed(check, [2, 9, 5, 4]) == [(5, (1,)), (2, (-1,))]


def test_under_highest_every_penalty_goes_on_the_highest_face():
    check = PoolCheck(
        1, 2, modifiers=(one_die(-1, "item"), one_die(-1)), rules=PoolRules(penalties="highest")
    )

    assert placed(check, [2, 9, 5]) == [(9, (-1, -1))]


def test_the_server_rolls_a_die_for_every_ten():
    result = PoolCheck(1, 1, ten_again=True).roll(loaded(10, 10, 10, 3, 9))

    assert (result.faces, result.again, result.total) == ((10, 10), (10, 3, 9), 6)


def test_the_servers_dice_show_every_face_and_no_other():
    assert {system_dice(10) for _ in range(2_000)} == set(range(1, 11))


@pytest.mark.parametrize("text", ["2 8 10", "2,8,0", " 2, 8 ;\t10,\n", "２　８，１０", "02 08 00"])
def test_real_dice_are_read_as_people_type_them(text):
    assert PoolCheck(1, 2).resolve_typed(text).faces == (2, 8, 10)


@pytest.mark.parametrize(
    ("text", "ten_again", "message"),
    [
        ("", False, "needs 3 dice and you entered none"),
        ("2 8", False, "needs 3 dice and you entered 2"),
        ("2 8 10 4", False, "needs 3 dice and you entered 4"),
        ("2 8 11", False, "A d10 has no face 11"),
        ("2 8 x", False, "“x” is not a face"),
        ("2 -8 3", False, "“-8” is not a face"),
        ("1 " * 300, False, "at most 500 characters"),
        ("2 8", True, "After them, type one 10 Again die"),
        ("2 8 10", True, "needs 4 dice and you entered 3. Type the pool's 3 dice first"),
        ("2 8 10 10", True, "needs 5 dice"),
        ("2 8 10 4 10 3", True, "needs 4 dice and you entered 6"),
    ],
)
def test_wrong_real_dice_are_explained(text, ten_again, message):
    with pytest.raises(Refused, match=re.escape(message)):
        PoolCheck(1, 2, ten_again=ten_again).resolve_typed(text)


@pytest.mark.parametrize(
    ("tier", "passes", "critical"),
    [
        (Tier.ADEPT, [], []),
        (Tier.EXPERT, [1], []),
        (Tier.MASTER, [1, 2], [1]),
        (Tier.LEGENDARY, [1, 2, 3], [1, 2]),
    ],
)
def test_high_tiers_pass_low_dcs_with_no_roll(tier, passes, critical):
    checks = [PoolCheck(3, tier, dc) for dc in (None, 1, 2, 3, 4)]

    assert [check.dc for check in checks if check.roll(system_dice).automatic] == passes
    assert [check.dc for check in checks if check.may_rule_critical] == critical


def test_a_pass_with_no_roll_has_no_dice_and_can_be_ruled_critical_where_allowed():
    master = PoolCheck(3, Tier.MASTER, 1)
    result = master.roll(loaded())

    assert (result.total, result.dice, result.degree) == (None, (), Degree.SUCCESS)
    assert master.rule_critical(result).degree is Degree.CRITICAL_SUCCESS
    assert master.judge(master.rule_critical(result), 2).degree is Degree.SUCCESS
    with pytest.raises(Refused, match="ruled critical"):
        master.with_dc(2).rule_critical(result)
    with pytest.raises(Refused, match="only up to DC 2"):
        master.judge(result, 3)
    with pytest.raises(Refused, match="no dice to add to"):
        master.late_reroll(result, system_dice)


def test_a_dc_set_afterwards_judges_the_dice_even_for_an_expert():
    check = PoolCheck(0, Tier.EXPERT)
    result = check.judge(check.resolve([2, 3, 4]), 1)

    assert result.degree is Degree.FAILURE
    assert check.judge(result, None).degree is None
    assert check.with_dc(1).late_reroll(result, loaded(2, 3, 4))[1].degree is Degree.FAILURE


def test_a_late_reroll_keeps_the_dice_and_places_stacks_again():
    check = PoolCheck(1, 1, 5, modifiers=(one_die(1),), ten_again=True)
    first = check.resolve([10, 4], again=[8])

    larger, result = check.late_reroll(first, loaded(7, 10, 2, 5))

    assert (larger.rerolls, result.faces, result.again) == (1, (10, 4, 7, 10, 2), (8, 5))
    assert [die.face for die in result.dice if die.stacks] == [7]
    assert (first.total, result.total, result.degree) == (3, 6, Degree.SUCCESS)
    assert check.late_reroll_typed(first, "7 0 2 5") == (larger, result)


def test_a_late_reroll_may_not_pass_the_limit_on_dice():
    check = PoolCheck(7, 1, rerolls=5)
    result = check.roll(system_dice)

    assert not check.may_reroll(result)
    with pytest.raises(Refused, match="at most 25"):
        check.late_reroll(result, system_dice)


def test_the_higher_net_wins_an_opposed_check():
    hit, miss = PoolCheck(0, 1).resolve([8]), PoolCheck(0, 1).resolve([2])

    assert opposed_winner(hit, miss) is Winner.FIRST
    assert opposed_winner(miss, hit) is Winner.SECOND
    assert opposed_winner(hit, hit) is Winner.TIE
    with pytest.raises(Refused, match="both sides must roll"):
        opposed_winner(hit, PoolCheck(0, 5, 1).roll(system_dice))


def test_a_check_and_its_result_survive_being_stored_as_json():
    modifiers = (Modifier(2, "one_die", "item", "剣術"), Modifier(1, beyond_cap=True))
    check = PoolCheck(9, Tier.ADEPT, 2, modifiers, 1, ten_again=True, rules=PoolRules("final", "highest", 2))
    result = check.roll(system_dice)

    assert check_from_dict(json.loads(json.dumps(check.to_dict()))) == check
    assert msgspec.convert(json.loads(json.dumps(msgspec.to_builtins(result))), Result) == result
