import pytest

from tenday.rules import examples
from tenday.rules.house import SETTINGS
from tests.cast import client_for, form_in, submit, words

CHANGES = {
    "modified_faces": "final",
    "penalties": "highest",
    "critical_margin": 5,
    "late_rerolls": False,
    "training_check": "off",
    "cap_binds_training": True,
}


def settings_of(campaign):
    campaign.refresh_from_db()
    return {name: getattr(campaign, name) for name in CHANGES}


def test_every_house_rule_can_be_changed_and_changed_back(cast):
    dm, defaults = client_for(cast.dm), settings_of(cast.campaign)
    assert defaults == {setting.name: setting.default for setting in SETTINGS}
    for wanted in (CHANGES, defaults):
        assert submit(dm, cast.url("house_rules"), **wanted).status_code == 302
        assert settings_of(cast.campaign) == wanted


def test_the_table_is_told_of_a_change(cast):
    submit(client_for(cast.dm), cast.url("house_rules"), penalties="highest")
    log = words(client_for(cast.player).get(cast.url("rolls:log")))
    assert "Penalties to one die: on the highest die." in log
    assert "Critical margin" not in log


def test_an_old_page_keeps_what_another_changed_and_shows_a_clash(cast):
    dm, url = client_for(cast.dm), cast.url("house_rules")
    old_page = form_in(dm.get(url), url)
    submit(dm, url, critical_margin=5, late_rerolls=False)
    dm.post(url, old_page | {"penalties": "highest"})
    assert "Meanwhile this was changed to “5”" in words(dm.post(url, old_page | {"critical_margin": 2}))
    kept = {"critical_margin": 5, "late_rerolls": False, "penalties": "highest"}
    assert kept.items() <= settings_of(cast.campaign).items()


@pytest.mark.parametrize("wrong", [{"critical_margin": 0}, {"penalties": "lowest"}, {"late_rerolls": ""}])
def test_a_choice_that_is_not_on_offer_saves_nothing(cast, wrong):
    before = settings_of(cast.campaign)
    assert submit(client_for(cast.dm), cast.url("house_rules"), **CHANGES | wrong).status_code == 200
    assert settings_of(cast.campaign) == before


def test_the_examples_are_worked_out_for_each_choice(cast):
    worked = examples.of_house_rules(cast.campaign)
    nets = {
        name: {value: example.result.total for value, example in worked[name].items()}
        for name in ("modified_faces", "penalties", "late_rerolls")
    }
    assert nets == {
        "modified_faces": {"rescue": 2, "natural": 1, "final": 3},
        "penalties": {"roller": 2, "highest": 1},
        "late_rerolls": {True: 2, False: 1},
    }
    page = words(client_for(cast.dm).get(cast.url("house_rules")))
    for line in (
        "a net of 5 or more is a critical success, and −1 or less",
        "a net of 7 or more is a critical success, and −3 or less",
        "in 7 to 15 days",
        "in 7 days or more",
        "in 11 days",
        "Expert needs level 20",
    ):
        assert line in page


@pytest.mark.parametrize("faces", ["rescue", "natural", "final"])
def test_no_two_choices_have_the_same_example(cast, faces):
    cast.campaign.modified_faces = faces
    for by_value in examples.of_house_rules(cast.campaign).values():
        assert len({example.words for example in by_value.values()}) == len(by_value)
