from playwright.sync_api import expect

from campaign.actions import acting
from characters.models import Character
from characters.systems import load_d20_sheet
from rolls import rolling
from rolls.models import Entry
from rolls.planning import Attempt, Wish
from tests.browser.players import PHONE, browser_for, dialog, press, visit
from tests.cast import Cast, loaded
from tests.d20.table import Table


def tap(page, name, times=1):
    for _ in range(times):
        # A stopped button still answers, with its reason.
        button = page.get_by_role("button", name=name)
        button.evaluate("button => button.scrollIntoView({block: 'center'})")
        button.tap(force=True)


def build_a_rogue(player, cast):
    player.goto(cast.url("characters:new"))
    player.get_by_label("Name", exact=True).fill("Pip")
    tap(player, "Dexterity: one more", 2)
    player.get_by_label("Class").select_option(label="Rogue: 6 points a level")
    player.get_by_label("Race").select_option(label="Halfling: Hide")
    press(player, "Create the sheet")
    press(player, "Spend points")
    stop, tally = player.locator("#rank-stop"), player.locator("#rank-tally")
    expect(tally).to_have_text("6 points left")
    player.wait_for_load_state()

    tap(player, "Move Silently: one more", 2)
    expect(stop).to_contain_text("Move Silently stops at rank 1")
    tap(player, "Hide: one more")
    expect(stop).to_contain_text("Hide is a racial skill")
    for skill in ("Bluff", "Climb", "Listen", "Search", "Swim"):
        tap(player, f"{skill}: one more")
    expect(tally).to_have_text("0 points left")
    expect(tally).to_be_in_viewport()
    tap(player, "Open Lock: one more")
    expect(stop).to_contain_text("No points are left")
    tap(player, "Swim: one less")
    expect(tally).to_have_text("1 point left")
    tap(player, "Open Lock: one more")
    press(player, "Save")
    expect(player.locator("#points")).to_contain_text("6 of 6 skill points spent")
    return Character.objects.get(name="Pip")


def level_up(dm, player, cast):
    visit(dm, cast.url("table"))
    press(dm, "Accept Pip")
    expect(player.locator("#draft")).to_have_count(0)
    dm.locator("#table-menu summary").click()
    press(dm, "Level up")
    dialog(dm).locator("[type=submit]").click()
    expect(player.locator("#points-waiting")).to_contain_text("6 skill points to spend")
    expect(player.locator(".skill", has_text="Hide")).to_contain_text("Racial rank +2")
    press(player, "Spend points")
    expect(player.locator("#rank-tally")).to_have_text("6 points left")
    player.wait_for_load_state()
    tap(player, "Move Silently: one less")
    expect(player.locator("#rank-stop")).to_contain_text("unless the DM allows a respec")
    tap(player, "Move Silently: one more")
    expect(player.locator(".rank", has_text="Move Silently")).to_contain_text("+7 =")
    press(player, "Save")
    expect(player.locator(".skill", has_text="Move Silently").locator(".pool")).to_have_text("+7")


def type_a_die(page, face):
    dialog(page).get_by_text("More", exact=True).click()
    dialog(page).get_by_label("Real dice").fill(str(face))
    dialog(page).locator(".roll-foot .main").click()
    expect(dialog(page)).to_contain_text("Total")
    press(dialog(page), "Close")


def sneak_past_on_a_tie(dm, player):
    dm.locator("#table-menu summary").click()
    press(dm, "Opposed check")
    dialog(dm).locator("[name=first]").select_option(label="Pip")
    dialog(dm).locator("[name=first_skill]").select_option(label="Move Silently")
    dialog(dm).locator("[name=base]").fill("3")
    press(dialog(dm), "Call it")
    press(dm, "Roll for them: A guard")
    type_a_die(dm, 14)
    press(player.locator("#prompts"), "Options")
    type_a_die(player, 10)
    expect(player.locator("#log")).to_contain_text("The DM decides")
    press(dm, "Mixed outcome")
    dialog(dm).get_by_label("What happens").fill("Pip is past, but the guard is uneasy.")
    dialog(dm).locator("[type=submit]").click()
    expect(player.locator("#log")).to_contain_text("Pip is past, but the guard is uneasy.")


def lead_the_group(dm, player, cast):
    press(dm, "Call a check")
    dialog(dm).locator("[name=skill]").select_option(label="Move Silently")
    dialog(dm).locator("[name=dc]").fill("20")
    dialog(dm).get_by_label("As a group").check()
    press(dialog(dm), "Call it")
    expect(player.locator("#prompts")).to_contain_text("You lead. Helpers roll first.")
    for helper, face in ((cast.hero, 7), (cast.friend, 9)):
        with acting(cast.dm, loaded(face)) as action:
            part = Entry.objects.get(character=helper, waiting=True)
            rolling.roll(action, Attempt.answering(action.campaign, part), Wish())
    player.reload()
    press(player.locator("#prompts").locator("form", has_text="Roll d20 +9"), "Options")
    type_a_die(player, 11)
    effort = dm.locator("#log .entry", has_text="Group check")
    expect(effort).to_have_count(1)
    expect(effort.locator(".part", has_text="Pip")).to_contain_text("Total 20")
    expect(effort.locator(".chip").first).to_have_text("Success")


def test_a_character_is_built_levels_up_sneaks_past_on_a_tie_and_leads_a_group(server, new_context):
    cast = Cast.gather("d20")
    newcomer = cast.campaign.members.create(user=cast.outsider)
    dm = browser_for(new_context, server, cast.dm)
    player = browser_for(new_context, server, newcomer, PHONE)

    pip = build_a_rogue(player, cast)
    level_up(dm, player, cast)
    sneak_past_on_a_tie(dm, player)
    lead_the_group(dm, player, cast)

    pip.refresh_from_db()
    assert load_d20_sheet(cast.campaign, pip).waiting == "5 skill points to spend"
    assert dm.faults == player.faults == []


def test_what_an_edit_of_a_class_takes_away_comes_into_view_on_a_phone(server, new_context):
    table = Table(Cast.gather("d20"))
    table.spend(character=table.ranger("Ilvane", table.cast.player), Hide=3, Spot=3)
    dm = visit(browser_for(new_context, server, table.cast.dm, PHONE), table.cast.url("d20:lists"))
    press(dm, "Edit Ranger")
    dialog(dm).get_by_label("Points a level", exact=True).fill("1")
    press(dialog(dm), "Save")
    expect(dialog(dm).get_by_text("Hide goes from rank 3 to 2")).to_be_in_viewport()
