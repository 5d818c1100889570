"""What is shown, and done, when things have moved on since."""

from tests.cast import HTMX, client_for, form_in, submit, words
from tests.school import fresh


def plan(cast, goal):
    url = cast.url("training:skill", cast.hero, cast.skill("Stealth"))
    return words(client_for(cast.player).get(url, {"goal": goal}))


def test_the_plan_counts_only_the_days_that_are_left(cast, school):
    school.grant(2)
    school.start()
    school.rest(14)
    # Checks on days 20 and 30 at 26.86%, then day 40: 6, 16 or 26 more.
    assert "Days left 6 to 26 days, about 19." in plan(cast, 3)


def test_the_plan_of_a_training_under_way_keeps_the_rules_it_was_approved_under(cast, school):
    cast.hero.effects.create(name="Luck", sweep=1)
    school.start()
    before = plan(cast, 1)
    school.house_rules(modified_faces="natural")
    chance = before.split("Each check at ")[1].split(".")[0]
    assert f"Each check at {chance}." in plan(cast, 1)


def test_the_plan_names_the_level_that_each_step_needs_where_the_cap_binds(cast, school):
    school.house_rules(cap_binds_training=True)
    assert "Adept needs level 10" in plan(cast, 3)
    assert "Expert needs level 20" in plan(cast, 3)


def test_undoing_a_journey_leaves_someone_who_was_moved_on_by_hand(cast, school):
    journey = school.travel(3, school.town)
    school.move(school.hamlet)
    school.undo(journey)
    assert (fresh(cast.hero).place, fresh(cast.campaign).day) == (school.hamlet, 1)


def test_a_request_form_opened_for_one_tier_does_not_ask_for_another(cast, school):
    player = client_for(cast.player)
    url = cast.url("training:ask", cast.hero, cast.skill("Stealth"), school.quill)
    for_novice = form_in(player.get(url), url)
    school.grant(2)
    again = player.post(url, for_novice)
    assert "Something has changed" in words(again)
    assert not cast.hero.trainings.exists()
    player.post(url, form_in(again, url))
    assert cast.hero.trainings.get().tier == 3


def test_terms_opened_under_one_house_rule_are_not_approved_under_another(cast, school):
    training, dm = school.ask(), client_for(cast.dm)
    url = cast.url("training:approve", training)
    under_shortens = form_in(dm.get(url), url)
    school.house_rules(training_check="off")
    again = dm.post(url, under_shortens)
    assert fresh(training).state == "requested"
    dm.post(url, form_in(again, url))
    assert fresh(training).schedule.label == "4 days"


def test_the_oldest_request_waits_first(cast, school):
    school.ask(who=cast.friend)
    school.ask(skill="Athletics")
    school.ask(skill="Athletics", who=cast.friend)
    page = client_for(cast.dm).get(cast.url("table")).text
    places = [
        page.index(f'id="request-{each.pk}"')
        for each in (*cast.friend.trainings.all(), *cast.hero.trainings.all())
    ]
    assert places[0] < places[2] < places[1]


def test_the_preview_warns_that_a_journey_reveals_a_hidden_place(cast, school):
    lair = school.settlement("Lair", 50, hidden=True)
    fields = {"days": 1, "doing": "travel", "destination": lair.pk}
    preview = client_for(cast.dm).post(cast.url("training:pass_preview"), fields, headers=HTMX)
    assert "to Lair, which reveals it" in words(preview)


def test_the_whole_world_is_hidden_but_for_where_the_party_has_been_or_trained(cast, school):
    far, visited = school.settlement("Far", 50), school.settlement("Visited", 50)
    school.move(visited)
    school.move(None)
    school.ask()
    dm, url = client_for(cast.dm), cast.url("world:visibility")
    submit(dm, url, wanted="hide")
    assert set(cast.campaign.settlements.filter(hidden=True)) == {far, school.hamlet}
    submit(dm, url, wanted="reveal")
    assert not cast.campaign.settlements.filter(hidden=True).exists()
