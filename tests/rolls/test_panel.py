import pytest

from campaign.engine import PoolCheck
from campaign.models import Campaign
from tests.cast import HTMX, client_for, form_in, submit, words
from tests.rolls.table import hero_points, latest, log, modifiers, panel_url, preview, roll, rule, send

RAIN = ("-1", "Rain", "dice", "circumstance")


@pytest.fixture
def adept(cast):
    cast.hero = cast.character("Ila", cast.player, AGI=3, INS=1, PRE=4, tiers={"Stealth": 2, "Thievery": 4})
    return cast


def test_the_panel_shows_the_sum_and_the_odds_before_the_roll(adept):
    text = words(preview(adept, dc="2", **modifiers(RAIN)))
    assert "Agility 3 dice Adept +2 dice Rain circumstance −1 die" in text
    assert "40% to succeed One more die: 48% A reroll: 60%" in text
    assert "Roll 4 dice" in text
    assert not adept.campaign.entries.exists()


def test_with_no_dc_the_panel_gives_the_chance_of_each(adept):
    assert "DC 248%" in words(preview(adept))


def test_odds_that_would_hold_others_up_are_left_out_and_the_roll_still_works(adept, monkeypatch):
    monkeypatch.setattr(PoolCheck, "forecast", lambda check: None)
    assert "would take too long" in words(preview(adept, dc="2"))
    assert len(roll(adept, dc="2").result.faces) == 5


def test_a_modifier_that_does_not_count_is_struck_out_with_the_reason(adept):
    response = preview(adept, **modifiers(RAIN, ("-2", " rain", "dice", "circumstance")))
    assert "<s>Rain</s>" in response.text
    assert "Only the largest penalty" in response.text
    assert "Roll 3 dice" in response.text


def test_the_higher_of_two_abilities_is_preselected_and_the_other_can_be_picked(adept):
    url = panel_url(adept, "Perception")
    assert form_in(client_for(adept.player).get(url), url)["ability"] == ["PRE"]
    assert "Instinct 1 die Untrained −1 die 1 die short −1 to one die" in words(
        preview(adept, "Perception", ability="INS")
    )
    assert "Select a valid choice" in words(send(adept, "Perception", ability="AGI"))


def test_real_dice_are_counted_and_marked_in_the_log(adept):
    entry = roll(adept, dc="2", faces="7, 0 8 1 4", **modifiers(("1", "Picks", "one_die", "item")))
    assert (entry.result.total, entry.degree) == (3, "success")
    assert "3 successes against DC 2 · Entered by hand" in log(adept, adept.other)
    assert "7+1 ✓" in log(adept, adept.other)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"faces": "8 9"}, "needs 5 dice and you entered 2"),
        ({"faces": "8 9 11 1 1"}, "no face 11"),
        ({"other_dc": "21"}, "DC: Enter a whole number from 1 to 20"),
        (modifiers(("21", "", "dice", "item")), "from −20 to 20"),
        (modifiers(*[RAIN] * 31), "at most 30 modifiers"),
        ({"more_rerolls": "7"}, "at most 25"),
    ],
)
def test_a_roll_past_the_rules_is_refused_with_the_cause(adept, fields, message):
    assert message in words(send(adept, **fields))
    assert not adept.campaign.entries.exists()


def test_the_panel_works_without_scripts_and_a_resend_rolls_once(adept):
    player, url = client_for(adept.player), panel_url(adept)
    form = form_in(player.get(url), url)
    first, second = player.post(url, form), player.post(url, form)
    assert first.url == second.url == adept.campaign.entries.get().get_absolute_url()


def test_a_master_passes_dc_2_with_no_dice_and_the_dm_may_demand_them(adept):
    assert "No roll needed" in words(preview(adept, "Thievery", dc="2"))
    entry = roll(adept, "Thievery", dc="2")
    assert (entry.degree, entry.faces) == ("success", "")
    assert "Only a pass with no roll can be ruled critical" in words(rule(adept, "critical", entry))
    rule(adept, "demand", entry)
    assert len(entry.result.faces) == 7


def test_the_dm_may_rule_a_masters_pass_at_dc_1_critical(adept):
    entry = roll(adept, "Thievery", dc="1")
    rule(adept, "critical", entry)
    assert entry.degree == "critical_success"


def test_a_dc_set_afterwards_judges_the_dice_even_where_the_tier_would_have_passed(adept):
    entry = roll(adept, "Thievery", faces="2 2 2 2 2 2 9")
    assert entry.degree == ""
    for dc, degree in ((2, "failure"), (1, "success"), (2, "failure")):
        rule(adept, "set_dc", entry, dc=dc)
        assert entry.degree == degree


def test_a_roll_keeps_the_house_rules_it_was_made_under(adept):
    entry = roll(adept, faces="8 8 8 2 2")
    Campaign.objects.update(critical_margin=1)
    rule(adept, "set_dc", entry, dc=2)
    assert entry.degree == "success"
    assert roll(adept, faces="8 8 8 2 2", dc=2).degree == "critical_success"


def test_rerolls_spend_points_keep_the_dice_and_are_paid_back_when_void(adept):
    points = hero_points(adept)
    entry = roll(adept, dc="3", reroll="on", tracker=points.pk, faces="2 2 2 2 2 2 2 9")
    rule(adept, "reroll", entry, by=adept.player, tracker=points.pk, faces="10 3 3")
    points.refresh_from_db()
    assert (entry.faces, entry.degree, points.value) == ("2 2 2 2 2 2 2 9 10 3 3", "success", 0)
    assert "Paid from Hero Points" in log(adept)

    assert "Hero Points is at 0" in words(rule(adept, "reroll", entry, by=adept.player, tracker=points.pk))
    assert len(entry.result.faces) == 11

    assert "Give a reason" in words(rule(adept, "void", entry))
    rule(adept, "void", entry, reason="Wrong skill")
    rule(adept, "void", entry, reason="Twice")
    points.refresh_from_db()
    assert points.value == 2
    assert "Void: Wrong skill" in log(adept)


def test_a_late_reroll_needs_the_latest_roll_the_house_rule_and_dice_that_were_seen(adept):
    first, blind = roll(adept), roll(adept, audience="blind")
    Campaign.objects.update(late_rerolls=False)
    for entry, message in (
        (first, "has rolled since"),
        (blind, "only beforehand"),
        (roll(adept), "allow no reroll"),
    ):
        assert message in words(rule(adept, "reroll", entry, by=adept.player))
        assert len(entry.result.faces) == 5


def test_a_free_pool_needs_no_sheet(cast):
    fields = {"place": "box", "base": "12", "name": "A guard", "faces": "6 2 2 2 2 2 2 2 2 2", "dc": "1"}
    client_for(cast.dm).post(cast.url("rolls:free"), fields, headers=HTMX)
    assert "A guard Success" in log(cast)


def test_plain_dice_are_summed(cast):
    submit(client_for(cast.player), cast.url("rolls:plain"), expression="2D6 + 3", faces="4 5", note="Damage")
    assert latest(cast).result.total == 12
    assert "player · 2d6+3" in log(cast)


def test_recently_rolled_skills_are_on_the_sheet_latest_first(adept):
    for skill in ("Stealth", "Medicine", "Stealth", "Escape"):
        roll(adept, skill)
    page = client_for(adept.player).get(adept.hero.get_absolute_url()).text
    recent = page.split('id="recent-skills"')[1].split("</nav>")[0]
    assert [link.rpartition(">")[2] for link in recent.split("</a>")[:-1]] == [
        "Escape",
        "Stealth",
        "Medicine",
    ]


def test_the_dms_grid_has_the_partys_pools_and_trackers(adept):
    hero_points(adept)
    text = words(client_for(adept.dm).get(adept.url("rolls:grid")))
    assert "Hero Points 2" in text
    assert "Stealth 2d 1d −2 5d Adept" in text
