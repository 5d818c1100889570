import pytest
from django.db import IntegrityError, transaction

from campaign.engine import Refused
from characters.models import Character
from tests.cast import HTMX, client_for, form_in, submit, words
from tests.school import fresh
from training.models import TrainerRank, Training

HAMLET_CANNOT = (
    "Fenwick is a Hamlet and teaches up to Adept. Expert needs a Small Town or larger, such as Marrowgate."
)


def test_an_adept_is_told_before_any_click_why_the_hamlet_cannot_teach_expert(cast, school):
    school.grant(2)
    player = client_for(cast.player)

    assert HAMLET_CANNOT in words(player.get(cast.url("world:settlement", school.hamlet)))
    page = words(player.get(cast.url("training:skill", cast.hero, cast.skill("Stealth"))))
    assert HAMLET_CANNOT in page
    assert "Days count only once Wren Ashby is in Marrowgate." in page
    for teacher in (school.pell, school.hamlet):
        with pytest.raises(Refused, match="Fenwick is a Hamlet"):
            school.ask(teacher)


def test_one_tap_asks_and_charges_nothing(cast, school):
    response = client_for(cast.player).post(
        cast.url("training:ask", cast.hero, cast.skill("Stealth"), school.quill)
    )

    assert response.status_code == 302
    assert list(cast.hero.trainings.values_list("tier", "state", "trainer")) == [
        (1, "requested", school.quill.pk)
    ]
    assert fresh(cast.hero).gold == 2_000_00


def test_an_offer_reaches_the_dm(cast, school):
    url = cast.url("training:ask_anyone", cast.hero, cast.skill("Stealth"))
    player = client_for(cast.player)

    assert "Say what the trade would be." in words(submit(player, url, place=school.town.pk, offer="trade"))
    submit(player, url, place=school.town.pk, offer="trade", offered_gold="20", note="<b>My mule</b>")

    assert "Offers 20 gp and a trade. “<b>My mule</b>”" in words(client_for(cast.dm).get(cast.url("table")))


def test_one_tap_takes_an_offered_quest_whole(cast, school):
    url = cast.url("training:ask", cast.hero, cast.skill("Stealth"), school.quill)
    player, dm = client_for(cast.player), client_for(cast.dm)

    refused = words(submit(player, url, offer="quest", note="x" * 301))
    assert "at most 300 characters. This has 301." in refused
    assert "x" * 301 in refused
    submit(player, url, offer="quest", note="x" * 149 + "\r\n\r\n" + "y" * 150)
    approve = cast.url("training:approve", cast.hero.trainings.get())
    dm.post(approve, form_in(dm.get(cast.url("table")), approve))

    assert cast.hero.trainings.get().quest == "x" * 149 + " " + "y" * 150


def test_a_skill_has_one_open_training(cast, school):
    training = school.ask()

    with pytest.raises(Refused, match="has already asked for Stealth to Novice"):
        school.ask(school.pell)
    training.pk = None
    with pytest.raises(IntegrityError), transaction.atomic():
        training.save()


def test_a_withdrawn_or_declined_request_frees_the_skill(cast, school):
    client_for(cast.player).post(cast.url("training:withdraw", school.ask()))
    submit(client_for(cast.dm), cast.url("training:decline", school.ask()), reason="Quill is ill")
    school.ask()

    assert list(cast.hero.trainings.order_by("id").values_list("state", flat=True)) == [
        "withdrawn",
        "declined",
        "requested",
    ]
    assert "declined Wren Ashby’s request for Stealth to Novice: Quill is ill" in cast.hero.notices.get().text


def test_a_request_lapses_when_the_tier_changes_even_if_it_changes_back(cast, school):
    training = school.ask()
    school.grant(1)
    school.grant(0)

    assert "This request lapsed" in words(client_for(cast.player).get(cast.hero.get_absolute_url()))
    assert "wants Stealth" not in words(client_for(cast.dm).get(cast.url("table")))
    with pytest.raises(Refused, match="has lapsed"):
        school.approve(training)
    assert school.ask().tier == 1


@pytest.mark.parametrize(
    ("details", "reason"),
    [
        ({"draft": True}, "once the DM has accepted"),
        ({"npc": True}, "An NPC does not train"),
        ({"tiers": {"Stealth": 5}}, "the highest tier"),
    ],
)
def test_some_characters_cannot_train(cast, school, details, reason):
    character = cast.character("Moth", **details)

    with pytest.raises(Refused, match=reason):
        school.ask(who=character)
    assert reason in words(
        client_for(cast.dm).get(cast.url("training:skill", character, cast.skill("Stealth")))
    )


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda school: school.cast.campaign.skills.update(retired=True), "Stealth is retired"),
        (lambda school: school.cast.campaign.settlements.update(population=50), "Marrowgate is a Thorp"),
        (lambda school: school.cast.campaign.trainers.update(unwilling=True), "unwilling"),
        (lambda school: TrainerRank.objects.update(rank=2), "Adept needs an Expert"),
        (lambda school: TrainerRank.objects.all().delete(), "does not teach Stealth"),
        (lambda school: school.house_rules(cap_binds_training=True), "Adept needs level 10"),
        (lambda school: school.pay(-1_990_00), "Wren Ashby has 10 gp, 240 short"),
    ],
)
def test_approving_checks_every_rule_again(cast, school, change, reason):
    school.grant(1)
    training = school.ask()
    change(school)
    before = school.state()

    assert reason in words(client_for(cast.dm).get(cast.url("table")))
    with pytest.raises(Refused, match=reason):
        school.approve(training, 250_00)
    assert school.state() == before


def test_approval_charges_the_typed_price_and_holds_the_tier(cast, school):
    training, dm = school.ask(), client_for(cast.dm)

    preview = dm.post(cast.url("training:approve_preview", training), {"price": "1 200,5"}, headers=HTMX)
    submit(dm, cast.url("training:approve", training), price="1 200,5", quest="Find the bell")

    assert "Approve for 1,200.5 gp" in words(preview)
    assert fresh(cast.hero).gold == 799_50
    with pytest.raises(Refused, match="is training Stealth"):
        school.grant(3)


def test_a_quest_is_owed_until_the_dm_ticks_it_off(cast, school):
    training, dm = school.start(price=0, quest="Find the bell"), client_for(cast.dm)
    school.rest(5)

    assert "Quest owed: Find the bell" in words(dm.get(cast.url("training:overview")))
    dm.post(cast.url("training:quest", training), {"done": "on"})
    assert "Quest owed" not in words(dm.get(cast.url("training:overview")))


def test_approving_anyone_names_a_resident_or_makes_one_up(cast, school):
    dm = client_for(cast.dm)
    known, unknown = school.ask(school.town), school.ask(school.town, "Medicine")

    submit(dm, cast.url("training:approve", known))
    submit(dm, cast.url("training:approve", unknown), new_trainer="Nan Sedge")

    assert fresh(known).trainer == school.quill
    made = TrainerRank.objects.get(trainer=fresh(unknown).trainer)
    assert (made.trainer.name, made.trainer.place, made.rank) == ("Nan Sedge", school.town, 2)


def test_legendary_needs_the_dms_own_price_and_days(cast, school):
    school.grant(4)
    url = cast.url("training:approve", school.ask(school.trainer("The Unseen", None, Stealth=6)))
    dm = client_for(cast.dm)

    assert submit(dm, url).text.count('aria-invalid="true"') == 3
    assert "cannot come before day 90" in words(submit(dm, url, price="0", least_days="90", last_day="60"))
    submit(dm, url, price="0", least_days="60", last_day="90")
    school.rest(90)

    assert cast.tier(cast.hero, "Stealth") == 5


def test_where_a_check_is_required_a_hopeless_training_is_refused(cast, school):
    school.house_rules(training_check="required")
    clumsy = cast.character("Moth", gold=2_000_00, tiers={"Stealth": 2})
    clumsy.effects.create(name="Lame", dice=-1)

    with pytest.raises(Refused, match="cannot reach DC 3"):
        school.approve(school.ask(who=clumsy))


def test_a_training_paid_for_before_moving_in_costs_nothing_more(cast, school):
    school.grant(2)
    school.move(school.town)
    dm, url = client_for(cast.dm), cast.url("training:enter", cast.hero, cast.skill("Stealth"))

    assert "It would have ended on day 40." in words(submit(dm, url, days_done="40"))
    submit(dm, url, days_done="14")
    school.rest(6)

    assert Character.objects.get(pk=cast.hero.pk).gold == 2_000_00
    assert (Training.objects.get().days, cast.campaign.entries.filter(kind="training").count()) == (20, 1)
