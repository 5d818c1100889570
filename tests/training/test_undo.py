import pytest

from campaign.engine import Refused
from characters.models import Character
from characters.services import levels
from tenday import campaigns
from tests.cast import client_for, submit, words
from tests.school import fresh, passing


def test_an_undone_approval_is_a_request_again_and_leaves_no_tier_whose_gold_came_back(cast, school):
    school.credit(9, school.town)
    training = school.ask(school.town)
    before = school.state()
    event = school.approve(training, trainer=school.quill, dice=passing, quest="Find the bell")
    assert cast.tier(cast.hero, "Stealth") == 1

    submit(client_for(cast.dm), cast.url("training:undo", event))

    assert school.state() == before
    assert not event.entries.filter(void_reason="").exists()
    news = cast.hero.notices.last().text
    for fact in ("is Untrained in Stealth again", "has 2,000 gp", "9 days banked", "waits for approval"):
        assert fact in news


def test_undoing_days_takes_back_the_date_the_days_the_tier_and_the_journey(cast, school):
    school.start()
    before = school.state()
    rest, journey = school.rest(10), school.travel(3, school.hamlet)

    with pytest.raises(Refused, match=r"The date has moved since\. In the way: “3 days of travel”"):
        school.undo(rest)
    school.undo(journey)
    school.undo(rest)

    assert school.state() == before
    with pytest.raises(Refused, match="already been undone"):
        school.undo(rest)


def test_setting_the_date_by_hand_is_in_the_way_of_undoing_days(cast, school):
    event = school.rest(10)
    with school.acting() as action:
        campaigns.set_date(action, 50)

    with pytest.raises(Refused, match="The date was set to day 50"):
        school.undo(event)


def test_novice_cannot_be_undone_from_under_adept(cast, school):
    school.credit(30, school.town)
    novice = school.approve(school.ask())
    school.approve(school.ask())
    assert cast.tier(cast.hero, "Stealth") == 2

    reason = (
        "Wren Ashby’s Stealth has changed since. In the way: “Approval of Stealth to Adept for Wren Ashby”"
    )
    with pytest.raises(Refused, match=reason):
        school.undo(novice)
    assert reason in words(client_for(cast.dm).get(cast.url("training:history")))


def test_a_later_request_is_in_the_way_until_it_is_withdrawn(cast, school):
    school.start()
    event = school.rest(5)
    later = school.ask()

    with pytest.raises(Refused, match="asked for Stealth to Adept"):
        school.undo(event)
    client_for(cast.player).post(cast.url("training:withdraw", later))
    school.undo(event)

    assert cast.tier(cast.hero, "Stealth") == 0


def test_days_or_a_refund_that_were_spent_cannot_be_taken_back(cast, school):
    rest = school.rest(4, cast.friend)
    school.spend(1, None, cast.friend)
    cancellation = school.cancel(school.start(), 50_00)
    school.pay(-1_990_00, reason="A horse")

    with pytest.raises(
        Refused, match=r"3 days banked in Camp and cannot give back 4\. In the way: .*Carousing"
    ):
        school.undo(rest)
    with pytest.raises(Refused, match=r"has 10 gp and cannot give back 50 gp\. In the way: “A horse”"):
        school.undo(cancellation)


def test_an_undone_cancellation_gives_the_days_back(cast, school):
    training = school.start()
    school.rest(3)
    before = school.state()

    school.undo(school.cancel(training, 20_00))

    assert school.state() == before


def test_an_undone_boost_can_be_chosen_again_and_revives_the_request_that_it_made_lapse(cast, school):
    Character.objects.filter(pk=cast.hero.pk).update(level=5)
    training = school.ask()
    before = school.state()

    school.undo(school.boost(5))

    assert school.state() == before
    school.approve(training)
    assert fresh(training).state == "approved"


def test_a_boost_that_a_lower_level_took_back_is_not_taken_back_twice(cast, school):
    Character.objects.filter(pk=cast.hero.pk).update(level=5)
    event = school.boost(5)
    with school.acting() as action:
        levels.set_level(action, school.sheet(), 4)

    with pytest.raises(Refused, match="Level lowered to 4"):
        school.undo(event)
