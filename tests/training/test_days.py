import random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.engine import Refused
from characters.models import Character
from tests.cast import HTMX, Cast, client_for, form_in, submit, words
from tests.school import School, fresh, passing


def seeded(seed):
    source = random.Random(seed)
    return lambda sides: source.randint(1, sides)


def checks(cast):
    return list(
        cast.campaign.entries.filter(kind="training")
        .order_by("id")
        .values_list("day", "name", "subject", "faces")
    )


def test_a_passed_check_raises_the_tier_once_and_the_rest_is_banked(cast, school):
    training = school.start()

    school.rest(10, dice=passing)
    school.rest(10, dice=passing)

    assert (cast.tier(cast.hero, "Stealth"), fresh(training).days, school.banked()) == (
        1,
        2,
        {"Marrowgate": 18},
    )
    assert checks(cast) == [(3, "Wren Ashby", "Stealth", "10 10")]
    assert "Wren Ashby reached Novice in Stealth" in words(client_for(cast.other).get(cast.url("rolls:log")))
    assert cast.hero.notices.last().text == "Wren Ashby reached Novice in Stealth, after 2 days."


@pytest.mark.django_db
@pytest.mark.parametrize("seed", range(3))
def test_ten_days_at_once_equal_one_day_ten_times(seed):
    outcomes = []
    for spans in ([10], [1] * 10):
        cast = Cast.gather("d10")
        school, dice, party = School(cast), seeded(seed), (cast.hero, cast.friend)
        for who in party:
            school.start(who=who)
            school.start(skill="Athletics", who=who)
        for span in spans:
            school.rest(span, *party, dice=dice)
        trainings = [list(who.trainings.order_by("id").values_list("state", "days")) for who in party]
        outcomes.append(
            (checks(cast), trainings, [school.banked(who) for who in party], fresh(cast.campaign).day)
        )

    assert outcomes[0] == outcomes[1]


def test_a_split_party_rests_travels_and_is_left_out_in_one_action(cast, school):
    scout, sleeper, away = (cast.character(name) for name in ("Scout", "Sleeper", "Away"))
    Character.objects.filter(pk=away.pk).update(status="away")
    training = school.start()
    elsewhere = School(Cast.gather("d10"))
    elsewhere.start()
    untouched, dm = elsewhere.state(), client_for(cast.dm)
    plan = {
        "days": "1",
        "doing": "downtime",
        f"doing_{cast.friend.pk}": "travel",
        f"doing_{scout.pk}": "second",
        f"doing_{sleeper.pk}": "out",
        "destination": school.hamlet.pk,
        "second_destination": school.town.pk,
    }

    preview = words(dm.post(cast.url("training:pass_preview"), plan, headers=HTMX))
    submit(dm, cast.url("training:pass_days"), **plan)

    for expected in ("Stealth: 1 more day, no check yet", "to Fenwick", "to Marrowgate", "Go to day 2"):
        assert expected in preview
    assert fresh(training).days == 1
    assert (fresh(cast.friend).place, fresh(scout).place) == (school.hamlet, school.town)
    assert [school.banked(who) for who in (cast.hero, cast.friend, scout, sleeper, away)] == [{}] * 5
    assert elsewhere.state() == untouched
    summary = words(dm.get(cast.url("training:summary", cast.campaign.events.get(kind="days"))))
    assert "Wren Ashby trained Stealth for 1 day. Osk Brannock travelled to Fenwick." in summary


def test_a_resend_of_pass_days_does_it_once(cast):
    dm, url = client_for(cast.dm), cast.url("training:pass_days")
    sent = form_in(dm.get(cast.url("table")), url)

    assert [dm.post(url, sent).status_code for _ in range(2)] == [302, 302]
    assert (fresh(cast.campaign).day, cast.hero.banks.get().days) == (11, 10)


@pytest.mark.parametrize("days", ["0", "-1", "3651", "1.5", ""])
def test_days_out_of_range_are_refused_beside_the_field(cast, days):
    response = submit(client_for(cast.dm), cast.url("training:pass_days"), days=days)

    assert "Enter a whole number from 1 to 3,650." in words(response)
    assert fresh(cast.campaign).day == 1


def test_the_queries_of_passing_days_do_not_grow_with_the_days(cast, school):
    counts = []
    for who, span in ((cast.hero, 6), (cast.friend, 3_650)):
        school.start(who=who)
        with CaptureQueriesContext(connection) as queries:
            school.rest(span, who)
        counts.append(len(queries))

    assert counts[0] == counts[1]


def test_a_journey_pauses_a_training_and_loses_nothing(cast, school):
    training = school.start()
    school.rest(1)
    school.travel(3, school.hamlet)
    school.rest(4)

    assert (fresh(training).days, school.banked()) == (1, {"Fenwick": 4})
    sheet = words(client_for(cast.player).get(cast.hero.get_absolute_url()))
    assert "Paused Days count only while Wren Ashby is in Marrowgate." in sheet


def test_a_trainer_who_travels_with_the_party_teaches_in_camp_but_not_on_the_road(cast, school):
    training = school.start(school.trainer("Jory", None, Stealth=2))
    school.travel(2, None)
    school.rest(3)

    assert fresh(training).days == 3


def test_a_day_feeds_the_first_training_in_the_players_order(cast, school):
    stealth, athletics = school.start(), school.start(skill="Athletics")
    school.rest(1)
    client_for(cast.player).post(cast.url("training:move_up", athletics))
    school.rest(3)

    assert (fresh(stealth).days, fresh(athletics).days) == (1, 3)
    assert "Athletics comes first." in words(client_for(cast.player).get(cast.url("training:overview")))


@pytest.mark.parametrize(("spend_banked", "left", "tier"), [(True, 3, 1), (False, 8, 0)])
def test_approval_spends_the_days_banked_where_the_trainer_is(cast, school, spend_banked, left, tier):
    school.credit(8, school.town)
    school.credit(9, school.hamlet)

    school.approve(school.ask(), spend_banked=spend_banked)

    assert school.banked() == {"Marrowgate": left, "Fenwick": 9}
    assert (cast.tier(cast.hero, "Stealth"), len(checks(cast)), fresh(cast.campaign).day) == (
        tier,
        3 * tier,
        1,
    )


def test_a_transfer_keeps_days_and_price_and_spends_what_is_banked_there(cast, school):
    training = school.start()
    school.rest(1)
    school.credit(2, school.hamlet)

    school.transfer(training, school.pell)

    training = fresh(training)
    assert (training.trainer, training.days, training.price, school.banked()) == (school.pell, 3, 50_00, {})
    with pytest.raises(Refused, match="does not teach Stealth"):
        school.transfer(training, school.trainer("Nan", None, Medicine=3))


def test_cancelling_refunds_what_the_dm_chooses_and_loses_the_days(cast, school):
    training = school.start()
    school.rest(3)

    submit(client_for(cast.dm), cast.url("training:cancel", training), refund="20")

    assert (fresh(cast.hero).gold, fresh(training).days, school.banked()) == (1_970_00, 0, {})
    school.grant(1)
    assert cast.tier(cast.hero, "Stealth") == 1


def test_banked_days_can_be_spent_with_a_note_but_not_overdrawn(cast, school):
    school.rest(4)
    player, url = client_for(cast.player), cast.url("training:spend", cast.hero, cast.hero.banks.get())

    assert "has only 4 days banked in Camp" in words(submit(player, url, days="5", note="Fishing"))
    submit(player, url, days="3", note="Fishing")

    assert school.banked() == {None: 1}
    assert "Fishing" in words(player.get(cast.url("characters:timeline", cast.hero)))


def test_a_training_keeps_the_terms_and_house_rules_that_it_was_approved_under(cast, school):
    training = school.start()
    submit(client_for(cast.dm), cast.url("training:rate", 1), price="900", least_days="20", last_day="30")
    school.house_rules(training_check="off", modified_faces="final")

    school.rest(5)

    assert (fresh(training).price, fresh(training).state, len(checks(cast))) == (50_00, "finished", 3)
    assert cast.campaign.entries.filter(kind="training").first().stored_check.rules.modified_faces == "rescue"
    assert "Novice 900 gp" in words(client_for(cast.player).get(cast.url("world:settlement", school.town)))


def test_shrinking_a_settlement_pauses_a_training_and_leaves_its_terms_alone(cast, school):
    school.start()
    before = school.state()["trainings"]

    submit(client_for(cast.dm), cast.url("world:edit_settlement", school.town), population="5")
    school.rest(3)

    assert school.state()["trainings"] == before
    assert "Paused Marrowgate is a Wilderness" in words(
        client_for(cast.player).get(cast.url("training:overview"))
    )


def test_effects_that_make_a_skill_unrollable_pause_it_and_stop_nobody_else(cast, school):
    school.start()
    other = school.start(who=cast.friend)
    for name in "ab":
        cast.hero.effects.create(name=name, dice=20, beyond_cap=True)

    school.rest(1, cast.hero, cast.friend)

    assert fresh(other).days == 1
    page = client_for(cast.player).get(cast.url("training:skill", cast.hero, cast.skill("Stealth")))
    assert "Stealth cannot be rolled as the sheet stands." in words(page)


@pytest.mark.parametrize(
    ("mode", "length", "standing", "prospect"),
    [
        ("shortens", "2 to 5 days, about 3", "3 of at most 5 days", "will finish"),
        ("required", "2 days or more, about 3", "3 days so far", "up to 10 checks, >99% to finish"),
        ("off", "4 days, with no check", "3 of 4 days", "will finish"),
    ],
)
def test_the_pages_follow_the_house_rule_for_checks(cast, school, mode, length, standing, prospect):
    school.house_rules(training_check=mode)
    school.move(school.town)
    dm = client_for(cast.dm)
    plan = words(dm.get(cast.url("training:skill", cast.hero, cast.skill("Stealth")), {"goal": 5}))

    submit(dm, cast.url("training:approve", school.ask()))
    school.rest(3)

    assert length in plan
    table = words(dm.get(cast.url("training:overview")))
    assert standing in table
    assert f"Stealth: {prospect}" in table
    assert length.split(",")[0] in words(dm.get(cast.url("training:prices")))


def test_prices_and_days_must_be_in_order_and_can_go_back_to_the_rulebooks(cast):
    dm = client_for(cast.dm)

    assert "cannot come before day 50" in words(submit(dm, cast.url("training:rate", 3), least_days="50"))
    submit(dm, cast.url("training:rate", 5), price="50,000", least_days="100", last_day="400")
    assert "50,000 gp 100 to 400 days" in words(dm.get(cast.url("training:prices")))
    submit(dm, cast.url("training:reset_rates"))
    assert "You name the price" in words(dm.get(cast.url("training:prices")))
