"""A DM and a player on a phone take one skill from Untrained to Legendary."""

import re

from playwright.sync_api import expect

from tests.browser.players import PAST_THE_REPEAT_GUARD, PHONE, browser_for, dialog, press, visit
from tests.cast import Cast
from tests.school import fresh

WORLD = b"Name;Population\r\nFenwick;300\r\nMarrowgate;1500\r\nVessary;64 000\r\n"


def import_a_world(dm, cast):
    visit(dm, cast.url("world:list"))
    press(dm, "Import")
    dm.get_by_label("CSV file").set_input_files(
        {"name": "world.csv", "mimeType": "text/csv", "buffer": WORLD}
    )
    press(dm, "Preview")
    dm.get_by_label("New places start hidden").uncheck()
    dm.get_by_role("button", name="Import", exact=True).click()
    expect(dm.get_by_role("link", name="Vessary")).to_be_visible()
    return {place.name: place for place in cast.campaign.settlements.all()}


def suggest_trainers(dm, cast, place, name):
    """The first suggestion has the best rank that the place allows. It becomes a teacher of Stealth."""
    visit(dm, cast.url("world:settlement", place))
    press(dm, "Suggest trainers")
    first = dialog(dm).get_by_role("group", name="Suggestion 1")
    first.get_by_label("Name").fill(name)
    first.get_by_label("Skill").select_option(label="Stealth")
    for other in dialog(dm).get_by_role("group").all()[1:]:
        if other.locator("option:checked", has_text="Stealth").count():
            other.get_by_label("Keep").uncheck()
    press(dialog(dm), "Keep")
    expect(dm.get_by_role("heading", name=name)).to_be_visible()


def today(dm):
    return int(dm.locator("#today").inner_text().split()[1])


def pass_time(dm, span, days, to=None):
    card, later = dm.locator("#pass-time"), today(dm) + days
    dm.wait_for_timeout(PAST_THE_REPEAT_GUARD)
    card.get_by_label(span).check()
    if to:
        card.get_by_label("Travel", exact=True).check()
        card.get_by_label("Travel to").select_option(str(to.pk))
        expect(card).to_contain_text(f"to {to.name}")
    press(card, f"Go to day {later}")
    expect(dm.locator("#today")).to_have_text(f"Day {later}")
    for usual in ("A tenday", "Downtime"):
        expect(card.get_by_label(usual, exact=True)).to_be_checked()
    expect(card.get_by_role("button")).to_have_accessible_name(f"Go to day {later + 10}")


def rest_long(dm, days):
    later = today(dm) + days
    dm.wait_for_timeout(PAST_THE_REPEAT_GUARD)
    press(dm, "Another number of days, or a split party")
    dialog(dm).get_by_role("textbox", name="Days").fill(str(days))
    press(dialog(dm), f"Go to day {later}")
    expect(dm.locator("#today")).to_have_text(f"Day {later}")


def expect_tier(player, tier):
    expect(player.locator("#heading")).to_contain_text(f"Wren Ashby is {tier},")


def pause_and_undo(dm, player, places):
    pass_time(dm, "A day", 1)
    expect(player.locator("#current")).to_contain_text("1 of at most 15 days")
    pass_time(dm, "A day", 1, to=places["Marrowgate"])
    expect(player.locator("#current")).to_contain_text("Days count only while Wren Ashby is in Fenwick.")
    press(dm, "Summary")
    expect(dialog(dm).get_by_label("For the group’s chat")).to_have_value(
        re.compile("travelled to Marrowgate")
    )
    press(dialog(dm), "Close")
    press(dm, "Undo")
    press(dialog(dm), "Undo")
    expect(player.locator("#current")).not_to_contain_text("Paused")
    expect(dm.locator("#last-event")).to_contain_text("1 day of downtime")


def test_one_skill_from_untrained_to_legendary(server, new_context):
    cast = Cast.gather("d10")
    dm, player = (
        browser_for(new_context, server, cast.dm),
        browser_for(new_context, server, cast.player, PHONE),
    )
    places = import_a_world(dm, cast)
    for place, name in (("Fenwick", "Pell"), ("Marrowgate", "Old Quill"), ("Vessary", "The Unseen")):
        suggest_trainers(dm, cast, places[place], name)
    visit(dm, cast.url("table"))
    pass_time(dm, "A day", 1, to=places["Fenwick"])

    visit(player, cast.url("training:overview"))
    player.get_by_role("link", name="Stealth").click()
    press(player, "Legendary")
    expect(player.locator("#plan")).to_contain_text("11,300 gp")
    press(player, "Request this step from Pell")
    press(dm, "Approve for 50 gp")
    pass_time(dm, "A tenday", 10)
    expect_tier(player, "Novice")

    press(player, "Ask Pell")
    dm.get_by_label("days banked there").uncheck()
    press(dm, "Approve for 250 gp")
    pause_and_undo(dm, player, places)
    pass_time(dm, "A month", 30)
    expect_tier(player, "Adept")

    expect(player.locator("#teachers")).to_contain_text("Fenwick is a Hamlet and teaches up to Adept.")
    press(player, "Ask Old Quill")
    press(dm, "Approve for 1,000 gp")
    pass_time(dm, "A day", 1, to=places["Marrowgate"])
    rest_long(dm, 40)
    expect_tier(player, "Expert")

    pass_time(dm, "A tenday", 10, to=places["Vessary"])
    press(player, "Ask the DM for someone here")
    expect(dm.locator("#waiting")).to_contain_text("9,300 short")
    dm.get_by_label("Price").fill("600")
    press(dm, "Approve for 600 gp")
    rest_long(dm, 120)
    expect_tier(player, "Master")

    press(player, "Make an offer to The Unseen")
    dialog(player).get_by_label("A quest").check()
    dialog(player).get_by_label("A note for the DM").fill("Steal the moon")
    press(dialog(player), "Ask")
    press(dm, "Set the terms")
    for label, value in (("Price", "0"), ("Least days", "200"), ("Last day", "200")):
        dialog(dm).get_by_label(label, exact=True).fill(value)
    press(dialog(dm), "Approve")
    expect(player.locator("#current")).to_contain_text("Quest owed: Steal the moon")
    rest_long(dm, 200)

    expect_tier(player, "Legendary")
    assert fresh(cast.hero).gold == 100_00
    assert dm.faults == player.faults == []
