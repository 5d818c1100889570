from tests.cast import client_for, submit, words
from tests.rolls.table import answer, call, hero_points, latest, log, modifiers, panel_url, roll, rule


def table(cast, member):
    return words(client_for(member).get(cast.url("table")))


def oppose(cast, **fields):
    sides = {"first": cast.hero.pk, "first_skill": cast.skill("Stealth").pk}
    response = submit(client_for(cast.dm), cast.url("rolls:opposed"), **sides | fields)
    assert response.status_code == 302, words(response)
    return latest(cast)


def against_osk(cast):
    return oppose(cast, second=cast.friend.pk, second_skill=cast.skill("Athletics").pk)


def test_each_called_player_is_prompted_and_the_answers_stand_side_by_side(cast):
    entry = call(cast, dc="1", **modifiers(("1", "Fog", "dice", "circumstance")))
    assert "Wren Ashby, the DM calls for Stealth 3d · DC 1" in table(cast, cast.player)
    assert "Osk Brannock, the DM calls" not in table(cast, cast.player)

    answer(cast, entry, cast.hero, faces="9 2 2", dc="5")
    assert "the DM calls" not in table(cast, cast.player)
    assert "Waiting for 1" in log(cast)
    answer(cast, entry, cast.friend, by=cast.dm, faces="2")
    assert "1 of 2 succeed" in log(cast)

    rule(cast, "set_dc", entry, dc=2)
    assert "0 of 2 succeed" in log(cast)


def test_a_call_is_answered_once(cast):
    part = call(cast, dc="1").parts.get(character=cast.hero)
    rule(cast, "answer", part, by=cast.player, faces="2 2")
    assert "already been rolled" in words(rule(cast, "answer", part, by=cast.player, faces="10 10"))
    assert part.faces == "2 2"


def test_the_dm_can_demand_a_roll_that_the_tier_would_pass(cast):
    expert = cast.character("Ila", cast.player, AGI=1, tiers={"Stealth": 3})
    for fields, dice in (({}, 0), ({"force_roll": "on"}, 4)):
        entry = call(cast, dc="1", characters=[expert.pk], **fields)
        answer(cast, entry, expert)
        assert len(entry.parts.get().result.faces) == dice


def test_behind_a_hidden_dc_a_pass_by_tier_stands_and_does_not_show(cast):
    cast.hero = expert = cast.character("Ila", cast.player, AGI=1, tiers={"Stealth": 3})
    points = hero_points(cast)
    entry = call(cast, dc="1", dc_hidden="on", characters=[expert.pk])
    assert "Roll 4 dice" in table(cast, cast.player)
    answer(cast, entry, expert, faces="1 1 2 2")
    part = entry.parts.get()
    rule(cast, "reroll", part, by=cast.player, tracker=points.pk, faces="2 2 2")
    assert (part.degree, part.result.total) == ("success", -2)
    assert "No roll needed" not in log(cast)

    rule(cast, "reveal", entry)
    points.refresh_from_db()
    assert "No roll needed Success" in log(cast)
    assert points.value == 2


def test_a_void_answer_is_asked_for_again_and_a_void_call_asks_nothing(cast):
    entry = call(cast, dc="1")
    answer(cast, entry, cast.hero)
    rule(cast, "void", entry.parts.get(waiting=False), reason="Forgot the fog")
    assert "the DM calls" in table(cast, cast.player)
    rule(cast, "void", entry, reason="Never mind")
    assert not cast.campaign.entries.filter(waiting=True).exists()


def test_someone_who_is_absent_can_be_left_out(cast):
    entry = call(cast, dc="1")
    rule(cast, "leave_out", entry.parts.get(character=cast.friend))
    assert [part.name for part in entry.parts.all()] == ["Wren Ashby"]


def test_the_higher_net_wins_an_opposed_check(cast):
    entry = against_osk(cast)
    assert "Wren Ashby wins 37%, a tie 27%, Osk Brannock wins 37%" in table(cast, cast.player)
    answer(cast, entry, cast.hero, faces="8 2")
    assert "a tie 26%, Osk Brannock wins 21%" in table(cast, cast.other)
    answer(cast, entry, cast.friend, faces="10 2")
    assert "Opposed check Osk Brannock wins" in log(cast)


def test_a_tie_waits_for_the_dm_to_roll_again_or_rule_it_mixed(cast):
    entry = against_osk(cast)
    assert "no tie" in words(rule(cast, "reroll_tie", entry))
    for ruling, fields in (("reroll_tie", {}), ("mixed", {"note": "Heard, but not seen"})):
        answer(cast, entry, cast.hero, faces="8 2")
        answer(cast, entry, cast.friend, faces="9 3")
        assert "Opposed check A tie" in log(cast)
        rule(cast, ruling, entry, **fields)
    assert "Opposed check Mixed outcome" in log(cast)
    assert "Heard, but not seen" in log(cast)


def test_a_side_with_no_sheet_rolls_as_soon_as_the_player_has(cast):
    entry = oppose(cast, name="A sentry", base="3", second_amount="-1", second_source="Drowsy")
    answer(cast, entry, cast.hero)
    sentry = entry.parts.get(character=None)
    assert (sentry.name, len(sentry.result.faces)) == ("A sentry", 2)


def test_a_dc_marked_hidden_before_it_is_set_stays_hidden(cast):
    entry = call(cast, dc_hidden="on")
    rule(cast, "set_dc", entry, dc=4)
    assert "hidden DC" in table(cast, cast.player)
    assert "DC 4" not in table(cast, cast.player)


def test_a_dc_can_be_hidden_as_it_is_set(cast):
    rule(cast, "set_dc", roll(cast, faces="8 8"), dc=4, hidden="on")
    assert "2 successes against a hidden DC" in log(cast)
    assert "Failure" not in log(cast)


def test_a_higher_dc_asks_again_whoever_passed_the_lower_with_no_roll(cast):
    expert = cast.character("Ila", cast.player, AGI=1, tiers={"Stealth": 3})
    entry = call(cast, dc="1", characters=[expert.pk])
    answer(cast, entry, expert)
    rule(cast, "set_dc", entry, dc=3)
    assert "Ila, the DM calls for Stealth 4d · DC 3" in table(cast, cast.player)


def test_an_answer_shows_who_won_and_a_withdrawn_call_says_so(cast):
    player = client_for(cast.player)
    entry = against_osk(cast)
    answer(cast, entry, cast.friend, faces="2 2")
    assert "Wren Ashby wins" in words(player.get(answer(cast, entry, cast.hero, faces="8 2").url))

    entry = call(cast, dc="1")
    assert "The DM has called for this skill" in words(player.get(panel_url(cast)))
    part = entry.parts.get(character=cast.hero)
    rule(cast, "void", entry, reason="Never mind")
    assert "may have withdrawn it" in words(player.post(cast.url("rolls:answer", part)))


def test_a_dc_is_not_hidden_while_a_pass_with_no_roll_would_give_it_away(cast):
    expert = cast.character("Ila", cast.player, AGI=1, tiers={"Stealth": 3})
    called = call(cast, dc="1", characters=[expert.pk])
    answer(cast, called, expert)
    alone = roll(cast, character=expert, dc="1")
    for entry, passed in ((called, called.parts.get()), (alone, alone)):
        assert "would give a hidden DC away" in words(rule(cast, "set_dc", entry, dc=3, hidden="on"))
        assert (entry.dc, entry.dc_hidden) == (1, False)
        rule(cast, "demand", passed)
        rule(cast, "set_dc", entry, dc=3, hidden="on")
        assert (entry.dc, entry.dc_hidden) == (3, True)
