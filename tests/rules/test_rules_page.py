import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.engine import groups, pool
from tests.cast import Cast, client_for, submit, words


def read(cast):
    return words(client_for(cast.player).get(cast.url("rules")))


def test_the_d10_page_has_the_rulebooks_tables(cast):
    page = read(cast)
    for line in (
        "Large City 12,001 to 25,000 Master",
        "Expert Master 1,000 gp 10 to 40 days 10 days",
        "Master up to DC 2 up to DC 1",
        "Levels 20 to 29 Expert",
        "With a new 10 and then a 9, this is 6 successes",
        "Ability 0, Untrained 1d −2",
    ):
        assert line in page
    assert "skill point" not in page


def test_the_d20_page_has_the_worked_numbers(d20_cast):
    page = read(d20_cast)
    assert "no rank +2 A class skill at rank 1 +6 A class skill at rank 3, with Expertise +11" in page
    assert "outside the class +5" in page
    assert "30 seconds becomes 10 minutes" in page
    assert "House rule" not in page


def test_rulings_are_marked_in_words_and_the_rulebook_is_not(cast):
    items = re.findall(r"<li>(.*?)</li>", client_for(cast.player).get(cast.url("rules")).text, re.DOTALL)
    marked = {
        phrase: "Tenday’s ruling" in next(item for item in items if phrase in item)
        for phrase in ("shifts add up", "for show", "until the DM reveals", "gains stop", "A 10 is two")
    }
    assert [phrase for phrase in marked if not marked[phrase]] == ["A 10 is two"]


def test_the_page_follows_the_house_rules(cast):
    changes = {"modified_faces": "final", "critical_margin": 4, "training_check": "off"}
    submit(client_for(cast.dm), cast.url("house_rules"), **changes)
    page = read(cast)
    assert "House rule Any result of 1 or less removes a success" in page
    assert "With +1 to every die, this is 3 successes" in page
    assert "beats the DC by 4 or more" in page
    assert "Expert Master 1,000 gp 25 days" in page
    assert "Checks every" not in page


def test_the_page_follows_the_campaigns_prices(cast):
    cast.campaign.rates.create(tier=2, price=333_00, least_days=8, last_day=9, fixed_days=8, check_every=1)
    assert "Adept House rule Expert 333 gp 8 to 9 days" in read(cast)
    assert "in 8 to 9 days" in words(client_for(cast.dm).get(cast.url("house_rules")))


def test_the_pages_follow_the_engine(cast, d20_cast, monkeypatch):
    monkeypatch.setattr(pool, "POOL_CAP", 12)
    monkeypatch.setattr(groups, "HELP_DC", 11)
    assert "A pool stops at 12 dice" in read(cast)
    assert "Each helper rolls against DC 11" in read(d20_cast)


@pytest.mark.django_db
@pytest.mark.parametrize(("system", "kind"), [("d10", "core_levels"), ("d20", "races")])
def test_the_page_lists_what_is_in_use_with_the_same_few_queries(system, kind):
    cast = Cast.gather(system)
    player = client_for(cast.player)
    player.get(cast.url("rules"))
    with CaptureQueriesContext(connection) as before:
        player.get(cast.url("rules"))
    few = len(before)
    juggling = cast.campaign.skills.create(name="<Juggling>", ability="STR")
    gone = cast.campaign.skills.create(name="Gone skill", ability="STR", retired=True)
    getattr(cast.campaign, kind).create(name="Tumbler").skills.add(juggling, gone)
    getattr(cast.campaign, kind).create(name="Gone row", retired=True)
    with CaptureQueriesContext(connection) as after:
        page = words(player.get(cast.url("rules")))
    assert len(after) == few
    assert "Tumbler <Juggling>" in page
    assert "Gone" not in page


@pytest.mark.django_db
@pytest.mark.parametrize("system", ["d10", "d20"])
def test_the_contents_list_every_section_in_order(system):
    cast = Cast.gather(system)
    html = client_for(cast.player).get(cast.url("rules")).text
    sections = re.findall(r'<section id="([\w-]+)" class="card prose topic"', html)
    assert sections
    assert re.findall(r'<li><a href="#([\w-]+)">', html) == sections
