import json
from fractions import Fraction
from itertools import product

import pytest

from campaign.engine import (
    Bonus,
    D20Check,
    D20Mode,
    Degree,
    Refused,
    all_succeed_chance,
    allowed_modes,
    check_from_dict,
    choose_leader,
    helper_check,
    leader_check,
    led_group_chance,
    opposed_odds,
    possible_leaders,
    require_helpers,
    require_mode,
    system_dice,
    take_20_time,
)

FACES = range(1, 21)


def check_at(modifier, dc=None, **options):
    return D20Check((Bonus("Skill", modifier),), dc, **options)


def every_result(check):
    return [check.resolve(faces) for faces in product(FACES, repeat=check.dice)]


def share(outcomes):
    return Fraction(sum(outcomes), len(outcomes))


def test_a_total_at_the_dc_succeeds_and_no_face_is_special():
    assert check_at(6, 17).resolve([11]).degree is Degree.SUCCESS
    assert check_at(6, 17).resolve([10]).degree is Degree.FAILURE
    assert check_at(6, 7).resolve([1]).degree is Degree.SUCCESS
    assert check_at(6, 27).resolve([20]).degree is Degree.FAILURE


def test_a_negative_number_prints_one_minus_sign():
    check = check_at(-4)

    assert (check.label, check.lines[0].value, check.resolve([1]).summary) == ("−4", "−4", "Total −3")


def test_disadvantage_keeps_the_lower_die():
    result = check_at(2, disadvantage=True).resolve_typed("15, 4")

    assert result.total == 6
    assert [die.mark for die in result.dice] == ["dropped", "plain"]
    assert [die.worth for die in check_at(2, disadvantage=True).resolve([4, 4]).dice] == [4, 0]


@pytest.mark.parametrize(("mode", "total"), [("take_10", 13), ("take_20", 23)])
def test_taking_a_number_rolls_no_die(mode, total):
    result = check_at(3, mode=mode, disadvantage=True).roll(system_dice)

    assert (result.total, result.dice, result.lines[-1].counted) == (total, (), False)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: check_at(0).resolve_typed("0"), "A d20 has no face 0"),
        (lambda: check_at(0).resolve_typed("3 4"), "needs 1 die"),
        (lambda: check_at(0, disadvantage=True).resolve_typed("3"), "needs 2 dice"),
        (lambda: check_at(0, mode="take_10").resolve_typed("3"), "uses no die"),
        (lambda: check_at(0, mode="take_15"), "roll, take_10 or take_20"),
        (lambda: check_at(201), "from −200 to 200"),
        (lambda: check_at(0, 0), "DC"),
        (lambda: D20Check((Bonus("", 1),) * 41), "at most 40"),
        (lambda: require_mode("take_20", never_20=True), "never take 20"),
        (lambda: require_mode("take_10", allow_10=False), "not allowed taking 10"),
        (lambda: require_helpers(3, limit=2), "allows 2 helpers and has 3"),
        (lambda: require_helpers(1, limit=0), "allows 0 helpers"),
    ],
)
def test_what_the_rules_forbid_is_refused(attempt, message):
    with pytest.raises(Refused, match=message):
        attempt()


def test_the_skill_and_the_dm_decide_what_may_be_taken():
    assert allowed_modes() == tuple(D20Mode)
    assert allowed_modes(never_20=True) == ("roll", "take_10")
    assert allowed_modes(allow_10=False, allow_20=False) == ("roll",)


def test_a_result_can_be_judged_under_another_dc():
    result = check_at(2).resolve([10])

    assert [check_at(2).judge(result, dc).degree for dc in (12, 13, None)] == ["success", "failure", None]


@pytest.mark.parametrize("options", [{}, {"disadvantage": True}, {"mode": "take_10"}, {"mode": "take_20"}])
def test_odds_equal_plain_enumeration(options):
    check, rival = check_at(3, **options), check_at(5)
    totals = [result.total for result in every_result(check)]
    margins = [total - other.total for total in totals for other in every_result(rival)]

    for dc in range(1, 26):
        assert check.with_dc(dc).forecast().success == share([total >= dc for total in totals])
    assert check.forecast().by_dc[15] == share([total >= 15 for total in totals])
    assert opposed_odds(check, rival).win == share([margin > 0 for margin in margins])
    assert opposed_odds(check, rival).tie == share([margin == 0 for margin in margins])


def test_the_highest_modifier_leads_and_the_dm_picks_among_equals():
    party = {"Wren": check_at(5), "Osk": check_at(2), "Ilsabet": check_at(5)}

    assert possible_leaders(party) == ["Wren", "Ilsabet"]
    assert choose_leader(party, "Ilsabet") == "Ilsabet"
    assert choose_leader({"Osk": check_at(2), "Wren": check_at(5)}) == "Wren"
    with pytest.raises(Refused, match="Pick one to lead"):
        choose_leader(party)
    with pytest.raises(Refused, match="must lead"):
        choose_leader(party, "Osk")


def test_each_helper_who_makes_dc_10_gives_the_leader_two():
    helpers = [helper_check(check_at(1)).resolve([face]) for face in (8, 9, 20)]

    assert leader_check(check_at(5, 15), helpers).modifier == 9


def test_group_odds_equal_plain_enumeration():
    leader, helpers = check_at(4, 18), [check_at(1), check_at(-2)]
    helper_rolls = product(*(every_result(helper_check(helper)) for helper in helpers))
    led = [result for rolls in helper_rolls for result in every_result(leader_check(leader, rolls))]

    assert led_group_chance(leader, helpers) == share([result.degree.passed for result in led])
    assert all_succeed_chance([check_at(0, 11), check_at(5, 11)]) == Fraction(1, 2) * Fraction(3, 4)


@pytest.mark.parametrize(
    ("typed", "taken"),
    [
        ("30 seconds", "10 minutes"),
        ("30s", "10 minutes"),
        (" 2 Min. ", "40 minutes"),
        ("1.5 hours", "1 day 6 hours"),
        ("1,5 h", "1 day 6 hours"),
        ("1m30s", "30 minutes"),
        ("1 minute and 4 seconds", "21 minutes 20 seconds"),
        ("an hour", "20 hours"),
    ],
)
def test_taking_20_takes_twenty_times_as_long(typed, taken):
    assert take_20_time(typed) == taken


@pytest.mark.parametrize(
    "typed", ["", "30", "soon", "-5 min", "0 s", "1.5 s", "1,000 s", "2 moons", "366 days", "1 s " * 20]
)
def test_a_time_that_is_unclear_or_out_of_range_is_refused(typed):
    with pytest.raises(Refused) as refusal:
        take_20_time(typed)

    assert refusal.value.field == "duration"


def test_a_check_survives_being_stored_as_json():
    check = check_at(-1, 12, mode=D20Mode.TAKE_10, disadvantage=True)

    assert check_from_dict(json.loads(json.dumps(check.to_dict()))) == check
