from tests.cast import client_for, form_in, submit, words


def add_effect(cast, **fields):
    return submit(client_for(cast.player), cast.url("characters:new_effect", cast.hero), **fields)


def sheet(cast):
    return words(client_for(cast.player).get(cast.hero.get_absolute_url()))


def test_two_peoples_changes_to_a_tracker_add_up_and_gains_stop_at_the_maximum(cast):
    player = client_for(cast.player)
    submit(player, cast.url("characters:new_tracker", cast.hero), name="HP", maximum="30")
    hp = cast.hero.trackers.get()
    url = cast.url("characters:tracker", cast.hero, hp)
    opened_earlier = form_in(player.get(url), url)
    submit(client_for(cast.dm), url, amount="−35", reason="An ogre")
    player.post(url, opened_earlier | {"amount": "+8"})
    submit(player, cast.url("characters:step_tracker", cast.hero, hp), amount="100")
    moves = cast.hero.changes.filter(kind="tracker").order_by("id").values_list("amount", "balance")
    assert list(moves) == [(30, 30), (-35, -5), (8, 3), (27, 30)]


def test_a_sheet_tracks_each_thing_once(cast):
    player, url = client_for(cast.player), cast.url("characters:new_tracker", cast.hero)
    submit(player, url, name="Élan")
    assert "already tracks" in words(submit(player, url, name="élan"))


def test_an_effect_reaches_its_skills_its_ability_or_everything(cast):
    add_effect(cast, name="Boots", dice="2", skills=[cast.skill("Stealth").pk])
    add_effect(cast, name="Grace", dice="1", ability="AGI")
    add_effect(cast, name="Blessing", dice="3")
    for line in ("Stealth AGI 8d", "Thievery AGI 6d", "Medicine LOG 2d"):
        assert line in sheet(cast)


def test_one_tap_switches_an_effect_off(cast):
    add_effect(cast, name="Grace", dice="1", ability="AGI")
    client_for(cast.player).post(
        cast.url("characters:switch_effect", cast.hero, cast.hero.effects.get()), {"active": "false"}
    )
    assert "Stealth AGI 2d" in sheet(cast)


def test_an_effect_carries_every_rule_to_the_panel(cast):
    add_effect(
        cast,
        name="Soul",
        dice="2",
        beyond_cap="on",
        one_die="3",
        sweep="-1",
        target="7",
        ten_again="on",
        no_fumbles="on",
    )
    panel = words(
        client_for(cast.player).get(cast.url("rolls:panel", cast.hero), {"skill": cast.skill("Stealth").pk})
    )
    for line in (
        "+2 dice beyond the cap",
        "+3 to one die",
        "−1 to every die",
        "7 or more",
        "each 10 rolls again",
        "a 1 costs nothing",
    ):
        assert line in panel


def test_an_effect_that_would_make_a_skill_impossible_to_roll_is_refused(cast):
    add_effect(cast, name="Soul", dice="20", beyond_cap="on")
    assert "could not be rolled" in words(add_effect(cast, name="Second soul", dice="4", beyond_cap="on"))
    assert cast.hero.effects.count() == 1
