"""From an empty server to a trained character, by a DM at a desk and a player on a phone."""

import re

from playwright.sync_api import expect

from campaign.accounts.host import setup_path
from rolls.models import Entry
from tests.browser.players import PAST_THE_REPEAT_GUARD, PHONE, browser_for, dialog, press, visit
from tests.cast import PASSWORD


def tab(page, name):
    page.get_by_role("navigation", name="Campaign").get_by_role("link", name=name).click()
    expect(page.locator(".tabs [aria-current]")).to_have_text(name)
    expect(page.locator("html")).to_have_attribute("data-connection", "live")


def make_account(page, link, name, button):
    page.goto(link)
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    press(page, button)


def gather(dm, player):
    make_account(dm, setup_path(), "Maren", "Make my account")
    dm.get_by_label("Name of the campaign").fill("The Salt Road")
    press(dm, "Start it")
    press(dm, "Invite your players")
    press(dm, "Make an invite link")
    make_account(player, dm.locator("#invite-link").input_value(), "Zoë", "Make my account and join")
    tab(dm, "Table")

    press(player, "Build a character")
    for label, value in (("Name", "Wren Ashby"), ("Agility", "3"), ("Gold", "1,200 gp")):
        player.get_by_label(label, exact=True).fill(value)
    player.get_by_label("Stealth").select_option(label="Adept")
    press(player, "Create the sheet")
    expect(player.locator("#draft")).to_be_visible()
    press(dm, "Accept Wren Ashby")
    expect(player.locator("#draft")).to_have_count(0)


def roll_in_the_rain(dm, player):
    player.evaluate("window.sameDocument = true")
    player.locator(".skill", has_text="Stealth").click()
    panel = player.locator("#panel")
    press(panel, "Dice or bonus: one less")
    panel.get_by_label("Source of the modifier").fill("Rain")
    panel.get_by_role("radio", name="2", exact=True).check()
    expect(panel).to_contain_text("40% to succeed")
    press(panel, "Roll 4 dice")
    expect(panel.locator(".die")).to_have_count(4)
    faces = [str(die.face) for die in Entry.objects.get().result.dice]
    expect(panel.locator(".die")).to_have_text(faces)
    expect(dm.locator("#log .die")).to_have_text(faces)
    expect(dm.locator("#log")).to_contain_text("Rain −1 die")
    assert player.evaluate("window.sameDocument")
    press(panel, "Close")


def found(dm, name, population, trainer):
    tab(dm, "World")
    press(dm, "New settlement")
    dialog(dm).get_by_label("Name").fill(name)
    dialog(dm).get_by_label("Population").fill(population)
    dialog(dm).locator("button[type=submit]").click()
    press(dm, "Add a trainer")
    dialog(dm).get_by_label("Name", exact=True).fill(trainer)
    dialog(dm).get_by_label("Skill", exact=True).select_option(label="Stealth")
    dialog(dm).get_by_role("radio", name="Master", exact=True).check()
    dialog(dm).locator("button[type=submit]").click()
    expect(dm.get_by_role("heading", name=trainer)).to_be_visible()


def ask_for_expert(dm, player):
    found(dm, "Fenwick", "300", "Pell")
    found(dm, "Marrowgate", "1,500", "Old Quill")
    press(dm, "Move the party here")
    press(dialog(dm), "Move")
    expect(dm.locator("#about")).to_contain_text("Wren Ashby")

    tab(player, "World")
    press(player, "Fenwick")
    reason = "is a Hamlet and teaches up to Adept. Expert needs a Small Town or larger, such as Marrowgate."
    expect(player.locator("main")).to_contain_text(reason)
    tab(player, "World")
    press(player, "Marrowgate")
    press(player, "Ask Old Quill to teach Wren Ashby Stealth")
    expect(player.locator("main")).to_contain_text("has asked for Expert")


def train(dm, player):
    tab(dm, "Table")
    tab(player, "Sheet")
    press(dm, "Approve for 1,000 gp")
    expect(player.locator("#heading")).to_contain_text("200 gp")
    dm.get_by_label("A day").check()
    press(dm, "Go to day 2")
    expect(player.locator("#trainings")).to_contain_text("1 of at most 40 days")
    for day in (12, 22, 32, 42, 52):
        dm.wait_for_timeout(PAST_THE_REPEAT_GUARD)
        press(dm, f"Go to day {day}")
    expect(player.locator("#today")).to_have_text("Day 52")
    stealth = player.locator(".skill", has_text="Stealth")
    expect(stealth.get_by_role("img")).to_have_accessible_name("Expert")
    stealth.click()
    press(player.locator("#panel"), "Roll 6 dice")
    expect(player.locator("#panel .die")).to_have_count(6)
    tab(dm, "Log")
    expect(dm.locator("#entries")).to_contain_text("Stealth training")
    expect(dm.locator("#entries > li", has_text="reached Expert")).to_have_count(1)
    press(player.locator("#panel"), "Close")


def set_level(dm, level):
    dm.get_by_label("More for this character").click()
    press(dm, "Set the level")
    dialog(dm).get_by_label("Level", exact=True).fill(str(level))
    dm.wait_for_timeout(PAST_THE_REPEAT_GUARD)
    dialog(dm).get_by_role("button", name="Set the level").click()
    expect(dm.locator("#heading")).to_contain_text(f"Level {level}")


def boost(player, skill):
    dialog(player).get_by_role("radio", name=re.compile(f"^{skill}")).check()
    player.wait_for_timeout(PAST_THE_REPEAT_GUARD)
    press(dialog(player), "Take the core level")


def take_core_levels(dm, player):
    visit(dm, player.url)
    set_level(dm, 5)
    dm.get_by_label("More for this character").click()
    press(dm, "Grant or correct a tier")
    dialog(dm).get_by_label("Skill").select_option(label="Escape (Untrained)")
    dialog(dm).get_by_label("Why").fill("A feat")
    press(dialog(dm), "Change the tier")
    expect(player.locator(".skill", has_text="Escape").get_by_role("img")).to_have_accessible_name("Novice")

    press(player, "Choose for level 5")
    boost(player, "Escape")
    expect(dialog(player).get_by_role("alert")).to_contain_text("capped at Novice")
    boost(player, "Thievery")
    thievery = player.locator(".skill", has_text="Thievery").get_by_role("img")
    expect(thievery).to_have_accessible_name("Novice")

    set_level(dm, 10)
    press(player, "Choose for level 10")
    boost(player, "Thievery")
    expect(thievery).to_have_accessible_name("Adept")


def test_the_whole_d10_loop(server, new_context):
    dm, player = browser_for(new_context, server), browser_for(new_context, server, device=PHONE)
    for step in (gather, roll_in_the_rain, ask_for_expert, train, take_core_levels):
        step(dm, player)
    assert dm.faults == player.faults == []
