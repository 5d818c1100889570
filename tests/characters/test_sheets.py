import pytest

from campaign.models import Settlement
from characters.models import Character
from tests.cast import HTMX, client_for, form_in, submit, words


def history(character, kind):
    return list(
        character.changes.filter(kind=kind).order_by("id").values_list("subject", "amount", "balance")
    )


def test_a_player_builds_a_draft_and_the_dm_accepts_it(cast):
    stealth = f"tier_{cast.skill('Stealth').pk}"
    submit(
        client_for(cast.player),
        cast.url("characters:new"),
        name="Ila",
        level="3",
        gold="1,000",
        AGI="4",
        **{stealth: "2"},
    )
    ila = Character.objects.get(name="Ila")
    assert (ila.status, ila.owner, ila.level, ila.gold, ila.abilities["AGI"]) == (
        "draft",
        cast.player,
        3,
        1000_00,
        4,
    )
    assert history(ila, "tier") == [("Stealth", 2, 2)]

    dm = client_for(cast.dm)
    assert "Ila is a draft" in words(dm.get(cast.url("table")))
    submit(dm, cast.url("characters:accept", ila))
    ila.refresh_from_db()
    assert ila.status == "active"
    assert "The DM accepted Ila." in words(client_for(cast.player).get(cast.url("table")))


def test_the_sheet_lists_26_skills_with_their_pools(cast):
    hero = cast.character("Ila", cast.player, AGI=3, INS=1, PRE=4, tiers={"Stealth": 2})
    page = client_for(cast.player).get(hero.get_absolute_url())
    assert page.text.count("data-find=") == 26
    for line in ("Stealth AGI 5d", "Thievery AGI 2d", "Athletics STR 1d −2", "Perception INS / PRE 3d"):
        assert line in words(page)


def test_an_accepted_sheet_keeps_its_level_tiers_and_gold_whatever_its_owner_sends(cast):
    stealth = f"tier_{cast.skill('Stealth').pk}"
    url = cast.url("characters:edit", cast.hero)
    submit(client_for(cast.player), url, level="50", gold="9", AGI="5", reason="A blessing", **{stealth: "5"})
    cast.hero.refresh_from_db()
    assert (cast.hero.level, cast.hero.gold, cast.tier(cast.hero, "Stealth")) == (1, 2000_00, 0)
    change = cast.hero.changes.latest("id")
    assert (change.subject, change.balance, change.reason, change.event.author) == (
        "Agility",
        5,
        "A blessing",
        "player",
    )


def test_a_draft_saved_after_it_was_accepted_changes_no_tier(cast):
    draft, player = cast.character("Ila", cast.player, draft=True), client_for(cast.player)
    url = cast.url("characters:edit", draft)
    typed = form_in(player.get(url), url) | {"level": "9", f"tier_{cast.skill('Stealth').pk}": "5"}
    submit(client_for(cast.dm), cast.url("characters:accept", draft))
    response = player.post(url, typed)
    draft.refresh_from_db()
    assert (draft.level, cast.tier(draft, "Stealth")) == (1, 0)
    assert "accepted Ila while you were editing" in words(response)


@pytest.mark.parametrize(
    ("field", "typed", "message"),
    [
        ("AGI", "21", "from 0 to 20"),
        ("AGI", "", "from 0 to 20"),
        ("level", "0", "from 1 to 100"),
        ("level", "1.000", "from 1 to 100"),
        ("gold", "lots", "such as 250"),
        ("name", " ", "Enter a name"),
        ("name", "x" * 81, "at most 80"),
        ("still_owed", "1", "has reached 0 core levels"),
    ],
)
def test_a_bad_value_gets_a_message_beside_its_field_and_the_input_stays(cast, field, typed, message):
    url = cast.url("characters:new")
    response = submit(client_for(cast.player), url, **{"name": "Ila", "description": "Kept"} | {field: typed})
    assert message in response.text.split(f'id="id_{field}_error"')[1].split("</div>")[0]
    kept = form_in(response, url)
    assert (kept["description"], kept[field]) == (["Kept"], [typed])
    assert cast.campaign.characters.count() == 2


@pytest.mark.parametrize("name", ["Zoë Al'Ûma", "剣術", "<b>Bob</b>"])
def test_names_stay_text(cast, name):
    player = client_for(cast.player)
    submit(player, cast.url("characters:edit", cast.hero), name=name)
    submit(player, f"{cast.url('rolls:panel', cast.hero)}?skill={cast.skill('Stealth').pk}")
    entry = cast.campaign.entries.get()
    for url in (
        cast.hero.get_absolute_url(),
        cast.url("table"),
        cast.url("rolls:log"),
        entry.get_absolute_url(),
    ):
        page = player.get(url)
        assert name in words(page)
        assert "<b>Bob" not in page.text


def test_a_forgotten_tab_puts_back_no_old_number(cast):
    draft, player = cast.character("Ila", cast.player, draft=True, gold=10_00), client_for(cast.player)
    edit, notes = cast.url("characters:edit", draft), cast.url("characters:notes", draft)
    old_edit, old_notes = form_in(player.get(edit), edit), form_in(player.get(notes), notes)
    submit(player, edit, gold="75", AGI="4")
    submit(player, notes, private_notes="A secret")

    player.post(notes, old_notes | {"notes": "Bought rope\r\nand oil"})
    player.post(edit, old_edit | {"description": "Tall"})
    draft.refresh_from_db()
    assert (draft.gold, draft.abilities["AGI"], draft.description) == (75_00, 4, "Tall")
    assert (draft.notes, draft.private_notes) == ("Bought rope\nand oil", "A secret")


def test_a_clash_shows_both_values_and_saving_again_keeps_ones_own(cast):
    player, url = client_for(cast.player), cast.url("characters:notes", cast.hero)
    stale = form_in(player.get(url), url)
    submit(client_for(cast.dm), url, notes="The DM’s words")

    clash = player.post(url, stale | {"notes": "My words"})
    assert "changed to “The DM’s words”" in words(clash)
    assert Character.objects.get(pk=cast.hero.pk).notes == "The DM’s words"
    player.post(url, form_in(clash, url))
    assert Character.objects.get(pk=cast.hero.pk).notes == "My words"


def test_private_notes_reach_only_the_owner_and_the_dm(cast):
    submit(
        client_for(cast.player), cast.url("characters:notes", cast.hero), notes="Open", private_notes="Hush"
    )
    seen = {
        str(each): words(client_for(each).get(cast.hero.get_absolute_url()))
        for each in (cast.dm, cast.player, cast.other)
    }
    assert all("Open" in text for text in seen.values())
    assert [name for name, text in seen.items() if "Hush" in text] == ["dm", "player"]


def test_the_dm_builds_a_sheet_and_hands_it_to_a_player(cast):
    dm = client_for(cast.dm)
    submit(dm, cast.url("characters:new"), name="Ila")
    ila = Character.objects.get(name="Ila")
    assert client_for(cast.other).get(cast.url("characters:edit", ila)).status_code == 403
    submit(dm, cast.url("characters:hand_over", ila), owner=cast.other.pk)
    assert client_for(cast.other).get(cast.url("characters:edit", ila)).status_code == 200


def test_away_and_retired_characters_are_left_out_of_party_actions_until_they_return(cast):
    dm = client_for(cast.dm)
    for status, level in (("away", 1), ("retired", 1), ("active", 2)):
        submit(client_for(cast.player), cast.url("characters:status", cast.hero), status=status)
        submit(dm, cast.url("characters:level_up"))
        assert Character.objects.get(pk=cast.hero.pk).level == level
    assert Character.objects.get(pk=cast.friend.pk).level == 4


def test_a_draft_can_be_deleted_but_an_accepted_character_cannot(cast):
    draft, player = (
        cast.character("Ila", cast.player, draft=True, level=5, tiers={"Stealth": 1}),
        client_for(cast.player),
    )
    submit(player, cast.url("characters:discard", draft))
    assert "Retire the character instead" in words(submit(player, cast.url("characters:discard", cast.hero)))
    assert set(cast.campaign.characters.all()) == {cast.hero, cast.friend}


def test_moving_the_party_reveals_a_hidden_place_but_moving_an_npc_does_not(cast):
    place = cast.campaign.settlements.create(name="Fenwick", population=300, hidden=True)
    dm = client_for(cast.dm)
    submit(dm, cast.url("characters:move", cast.character("Spy", npc=True)), place=place.pk)
    assert Settlement.objects.get().hidden
    assert "Fenwick" not in client_for(cast.player).get(cast.url("campaign:places")).text
    submit(dm, cast.url("characters:move_party"), place=place.pk)
    assert "in Fenwick, a Hamlet" in words(client_for(cast.player).get(cast.hero.get_absolute_url()))
    assert not Settlement.objects.get().hidden


def test_a_picker_offers_a_few_places_and_searches_the_rest(cast):
    for number in range(60):
        cast.campaign.settlements.create(name=f"Aldby {number}", population=100)
    far = cast.campaign.settlements.create(name="Ürgüp", population=100)
    dm = client_for(cast.dm)
    form = dm.get(cast.url("characters:move_party"))
    assert "Ürgüp" not in form.text
    assert 'name="search"' in form.text
    cast.campaign.settlements.create(name="Tern’s Rest", population=45)
    assert "Tern’s Rest" in dm.get(cast.url("campaign:places"), {"search": "tern's"}).text
    assert f'value="{far.pk}" selected' in dm.get(cast.url("campaign:places"), {"search": "ÜRG"}).text


def test_news_is_cleared_only_as_far_as_it_was_read(cast):
    dm, player = client_for(cast.dm), client_for(cast.player)
    submit(dm, cast.url("characters:level_up"))
    read = form_in(player.get(cast.url("table")), cast.url("characters:dismiss_news"))
    submit(dm, cast.url("characters:level_up"))
    player.post(cast.url("characters:dismiss_news"), read, headers=HTMX)
    assert [notice.text for notice in cast.hero.notices.all()] == ["Wren Ashby is now level 3."]
    assert cast.friend.notices.count() == 2
