import re
from html import unescape
from itertools import product

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaign.engine import teaching
from campaign.models import Settlement
from tests.cast import client_for, form_in, submit, words
from tests.school import fresh
from training.models import TrainerRank


def ranks(trainer):
    return dict(trainer.expertise.values_list("skill__name", "rank"))


def test_a_settlements_page_says_who_teaches_what_to_which_tier_for_how_much(cast):
    dm = client_for(cast.dm)
    page = submit(dm, cast.url("world:new_settlement"), name="Zoë’s <b>Rest</b>", population="1,500").url
    place = Settlement.objects.get()

    url = cast.url("world:new_resident", place)
    submit(dm, url, name="剣術", skill=cast.skill("Stealth").pk, rank=6, price_percent="120")

    text = words(client_for(cast.player).get(page))
    assert "Zoë’s <b>Rest</b> A Small Town of 1,500" in text
    assert "Grandmaster of Stealth, teaches up to Expert in a Small Town" in text
    assert "Novice 60 gp · Adept 300 gp · Expert 1,200 gp" in text


def test_editing_a_trainer_keeps_what_another_dm_changed_meanwhile(cast, school):
    dm, url = client_for(cast.dm), cast.url("world:trainer", school.quill)
    forgotten = form_in(dm.get(url), url)
    submit(dm, url, **{f"rank_{cast.skill('Athletics').pk}": "", f"rank_{cast.skill('Escape').pk}": "3"})

    dm.post(url, forgotten | {"name": "Young Quill"})

    assert (fresh(school.quill).name, ranks(school.quill)) == ("Young Quill", {"Stealth": 4, "Escape": 3})


def test_a_trainer_needs_a_skill(cast, school):
    response = submit(
        client_for(cast.dm),
        cast.url("world:trainer", school.pell),
        **{f"rank_{cast.skill('Stealth').pk}": ""},
    )

    assert "at least one skill" in words(response)
    assert ranks(school.pell) == {"Stealth": 4}


def test_suggested_trainers_are_kept_edited_or_dropped(cast, school):
    thorp = school.settlement("Tern’s Rest", 45)
    dm, url = client_for(cast.dm), cast.url("world:suggest", thorp)
    drawn = form_in(dm.get(url), url)
    del drawn["keep_1"]

    dm.post(url, drawn | {"name_0": "Nan Sedge", "name_1": ""})

    assert thorp.trainers.count() == sum(name.startswith("keep_") for name in drawn)
    assert set(ranks(thorp.trainers.get(name="Nan Sedge")).values()) == {2}


def test_the_coverage_grid_shows_the_highest_tier_to_be_had(cast, school):
    school.trainer("Jory", None, Stealth=2)
    school.trainer("Sulk", school.town, Stealth=6, exceptional=True, unwilling=True)

    text = words(client_for(cast.player).get(cast.url("world:coverage")))

    assert "Stealth NoviceAdeptExpert" in text


def test_the_search_for_trainers_agrees_with_the_engine(cast, school):
    places = [
        None,
        school.hamlet,
        school.settlement("Ash", 90_000, retired=True),
        school.settlement("Vessary", 90_000),
    ]
    flags = (False, True)
    for place, rank, exceptional, unwilling, retired in product(places, (2, 4, 6), flags, flags, flags):
        school.trainer(
            "A", place, Stealth=rank, exceptional=exceptional, unwilling=unwilling, retired=retired
        )
    everyone = set(TrainerRank.objects.select_related("trainer__place"))

    for tier in range(1, 6):
        able = {each for each in everyone if teaching.highest_taught(each.teacher) >= tier}
        assert set(TrainerRank.objects.teaching(tier)) == able
        assert set(TrainerRank.objects.not_teaching(tier)) == everyone - able


def pages(cast, school):
    names = ("table", "training:overview", "world:list", "world:trainers", "world:coverage", "rolls:log")
    return [
        *map(cast.url, names),
        cast.url("world:settlement", school.town),
        cast.url("characters:timeline", cast.hero),
        cast.url("characters:sheet", cast.hero),
        f"{cast.url('training:overview')}?character={cast.hero.pk}",
        f"{cast.url('training:skill', cast.hero, cast.skill('Stealth'))}?goal=5",
    ]


@pytest.mark.parametrize("retired", ["characters", "skills", "trainers", "settlements"])
def test_retiring_anything_leaves_every_page_readable(cast, school, retired):
    school.start()
    school.rest(6)
    school.start()
    school.ask(school.town, "Athletics")

    change = {"status": "retired"} if retired == "characters" else {"retired": True}
    getattr(cast.campaign, retired).update(**change)

    for client in map(client_for, (cast.dm, cast.player)):
        assert {client.get(url).status_code for url in pages(cast, school)} == {200}
        assert "Trained with Old Quill" in words(client.get(cast.url("characters:timeline", cast.hero)))


def test_queries_do_not_grow_with_the_world_or_the_party(cast, school):
    def add_students(names):
        for name in names:
            student = cast.character(name, cast.player, gold=500_00)
            school.start(who=student)
            school.ask(school.town, "Athletics", student)
            school.credit(1, school.hamlet, student)
            school.rest(1, student)

    def counts():
        found = {}
        dms_own = [cast.url("training:history"), cast.url("training:pass_days")]
        for member, more in ((cast.dm, dms_own), (cast.player, [])):
            client = client_for(member)
            for url in pages(cast, school) + more:
                client.get(url)
                with CaptureQueriesContext(connection) as queries:
                    client.get(url)
                found[member.role, url] = len(queries)
        return found

    add_students("A")
    few = counts()
    add_students("BCDE")
    for number in range(45):
        school.trainer(f"T{number}", school.settlement(f"S{number}", 30_000), Stealth=6)

    assert {page: count for page, count in counts().items() if count > few[page]} == {}


def test_long_lists_are_searched_and_paged(cast, school):
    for number in range(45):
        school.trainer(f"Tutor {number}", school.settlement(f"Ûma {number:02}", 30_000), Stealth=6)
    dm, stealth = client_for(cast.dm), cast.skill("Stealth")

    assert "Ûma 44" not in words(dm.get(cast.url("world:list")))
    for url in (
        cast.url("world:list"),
        cast.url("world:coverage"),
        cast.url("training:skill", cast.hero, stealth),
    ):
        assert "Ûma 44" in words(dm.get(url, {"q": "ûMA 44"}))
    assert "Ûma 44" in words(dm.get(cast.url("world:list"), {"page": 2}))
    found = words(dm.get(cast.url("training:trainer_options", stealth, 5), {"search": "tutor 44"}))
    assert found == "Tutor 44, Grandmaster, in Ûma 44"


def test_the_trainer_picker_lists_everyone_once_with_the_nearest_first(cast, school):
    school.move(school.town)
    url = cast.url("training:approve", school.ask())
    for number in range(85):
        school.trainer(f"A tutor {number}", school.settlement(f"Ûma {number}", 30_000), Stealth=6)
    dm, listed = client_for(cast.dm), []

    while url:
        options = dm.get(url).text
        listed += map(int, re.findall(r'<option value="(\d+)"', options))
        url = unescape("".join(re.findall(r'<option [^>]*hx-get="([^"]+)"', options)))

    assert sorted(listed) == sorted(cast.campaign.trainers.values_list("pk", flat=True))
    assert listed[0] == school.quill.pk


def test_a_region_is_found_whatever_its_letters(cast, school):
    school.settlement("Vessary", 90_000, region="Île d’Ambre")

    assert "Vessary" in words(client_for(cast.player).get(cast.url("world:list"), {"q": "île"}))


def test_a_plan_finds_the_one_grandmaster_behind_many_cheaper_trainers(cast, school):
    for number in range(20):
        school.trainer(f"Tutor {number}", None, Stealth=2, price_percent=50)
    school.trainer("The Unseen", school.settlement("Vessary", 90_000), Stealth=6, price_percent=200)

    page = client_for(cast.player).get(
        cast.url("training:skill", cast.hero, cast.skill("Stealth")), {"goal": 5}
    )

    master = words(page).split("Expert → Master")[1]
    assert master.startswith(" 20,000 gp (list 10,000 gp) 19,275 gp still to earn")
    assert "Where The Unseen in Vessary." in master
