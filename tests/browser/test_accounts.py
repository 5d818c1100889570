"""Getting in, and being out, in a real browser."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.contrib.sessions.models import Session
from django.urls import reverse
from playwright.sync_api import expect

from campaign.accounts.host import setup_path
from campaign.models import User
from characters.models import Character
from tests.accounts.doors import NEW_PASSWORD, invite_link
from tests.browser.players import PAST_THE_REPEAT_GUARD, PHONE, WCAG, browser_for, dialog, press, visit
from tests.cast import PASSWORD


def enter(page, name, button):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name=button).click()


def test_from_the_hosts_link_to_a_player_at_the_table(server, new_context):
    dm = browser_for(new_context, server, permissions=["clipboard-read", "clipboard-write"])
    dm.goto(setup_path())
    enter(dm, "Maren", "Make my account")
    dm.get_by_label("Name of the campaign").fill("The Salt Road")
    press(dm, "Start it")
    dm.wait_for_url(re.compile(r"/c/\d+/$"))
    table = dm.url
    visit(dm, f"{table}people/")
    press(dm, "Make an invite link")
    expect(dm.get_by_role("img", name="Invite link as a QR code")).to_be_visible()
    expect(dm.locator("#invite")).to_contain_text("Only this computer can open this link.")
    press(dm, "Copy")
    expect(dm.locator("#toasts")).to_have_text("Copied.")

    player = browser_for(new_context, server, device=PHONE)
    player.goto(dm.evaluate("navigator.clipboard.readText()"))
    player.get_by_label("Show the password").check()
    expect(player.get_by_label("Password", exact=True)).to_have_attribute("type", "text")
    enter(player, "Zoë Al'Ûma", "Make my account and join")
    expect(player).to_have_url(table)
    expect(dm.locator("#members")).to_contain_text("Zoë Al'Ûma")

    old_link = dm.locator("#invite-link").input_value()
    press(dm, "Replace")
    press(dialog(dm), "Replace it")
    expect(dm.locator("#invite-link")).not_to_have_value(old_link)
    assert dm.faults == player.faults == []


@pytest.fixture
def sheet(cast, server, new_context):
    page = visit(browser_for(new_context, server, cast.player), cast.hero.get_absolute_url())
    yield page
    assert page.faults == []


def lapse_and_sign_in_again(page, button):
    Session.objects.all().delete()
    button.click()
    expect(page.locator("#trouble")).to_contain_text("Your sign-in has lapsed.")
    with page.context.expect_page() as opened:
        page.locator("#trouble a:visible").click()
    enter(opened.value, "PLAYER", "Sign in")
    opened.value.wait_for_url(re.compile(r"/c/\d+/$"))
    opened.value.close()
    page.wait_for_timeout(PAST_THE_REPEAT_GUARD)


def test_a_save_after_a_lapsed_sign_in_keeps_its_input_and_then_works(cast, sheet):
    press(sheet, "Edit the notes")
    notes, save = dialog(sheet).locator("[name=notes]"), dialog(sheet).get_by_role("button", name="Save")
    notes.fill("Owes Osk 5 gp")
    lapse_and_sign_in_again(sheet, save)
    expect(notes).to_have_value("Owes Osk 5 gp")
    assert Character.objects.get(pk=cast.hero.pk).notes == ""

    save.click()
    expect(sheet.locator("#notes")).to_contain_text("Owes Osk 5 gp")
    expect(sheet.locator("#trouble")).to_be_hidden()


def test_a_roll_after_a_lapsed_sign_in_keeps_its_input_and_then_works(cast, sheet):
    sheet.locator(".skill", has_text="Stealth").click()
    with sheet.expect_response(re.compile("/odds/")):
        sheet.get_by_label("Another DC").fill("7")
    lapse_and_sign_in_again(sheet, sheet.locator("#panel-go"))
    expect(sheet.get_by_label("Another DC")).to_have_value("7")
    assert not cast.campaign.entries.exists()

    sheet.locator("#panel-go").click()
    expect(sheet.locator("#log")).to_contain_text("DC 7")
    assert cast.campaign.entries.count() == 1


@pytest.mark.live
def test_a_changed_password_cuts_off_a_live_page_on_another_device(cast, sheet, server, new_context):
    phone = browser_for(new_context, server, cast.player, PHONE)
    phone.goto(reverse("account"))
    press(phone, "Change password")
    phone.get_by_label("Your present password").fill(PASSWORD)
    phone.get_by_label("New password").fill(NEW_PASSWORD)
    press(dialog(phone), "Change it")
    expect(phone.locator("#toasts")).to_contain_text("Your password is changed")
    expect(sheet.locator("#connection")).to_have_text("Signed out")
    visit(phone, cast.url("table"))


def test_the_pages_fit_a_dark_phone_and_pass_axe(cast, server, new_context):
    User.objects.filter(pk=cast.dm.user_id).update(is_host=True, username="W" * 40)
    link = invite_link(cast)
    reset = reverse("reset_link", args=[cast.player.user_id])
    addresses = {
        None: [reverse("login"), link],
        cast.dm: [cast.url("campaign:members"), reverse("host"), reverse("account"), reset],
    }
    for person, pages in addresses.items():
        page = browser_for(new_context, server, person, PHONE, color_scheme="dark")
        for address in pages:
            page.goto(address)
            assert page.evaluate("document.documentElement.scrollWidth") == 360, address
            results = Axe().run(page, options={"runOnly": WCAG})
            assert results.violations_count == 0, results.generate_report()
        assert page.faults == []
