from tenday.demo import world
from tests.cast import client_for, words
from tests.school import fresh


def test_the_demo_leaves_a_finished_training_one_under_way_and_two_requests(cast):
    cast.campaign.day = 18
    cast.campaign.save()
    party = [
        cast.character("Wren", cast.player, level=7, gold=1_340_00, AGI=3, tiers={"Stealth": 2}),
        cast.character("Osk", cast.other, level=7, gold=410_00, STR=4, tiers={"Athletics": 1}),
        cast.character("Ilsabet", level=10, gold=870_00, LOG=4, tiers={"Magecraft": 2, "Medicine": 1}),
    ]

    world.build(cast.dm, party)

    assert [fresh(character).gold for character in party] == [340_00, 410_00, 620_00]
    assert cast.tier(party[2], "Medicine") == 2
    table = words(client_for(cast.dm).get(cast.url("table")))
    for expected in (
        "Day 43",
        "Stealth to Expert, 14 of at most 40 days",
        "Stealth: one check, 27% to finish",
        "Approve for 250 gp",
        "Ilsabet has 620 gp, 380 short",
        "Last: 4 days of downtime.",
    ):
        assert expected in table
