"""A game night: several browsers, one table."""

import pytest
from playwright.sync_api import expect

from campaign.actions import acting
from rolls import rolling
from rolls.planning import Attempt, Wish
from tests.browser.players import PHONE, browser_for, dialog, press, visit
from tests.cast import client_for, submit

pytestmark = pytest.mark.live


@pytest.fixture
def seat(cast, server, new_context):
    pages = []

    def open_page(member, url, *device):
        pages.append(visit(browser_for(new_context, server, member, *device), url))
        return pages[-1]

    yield open_page
    assert [fault for page in pages for fault in page.faults] == []


def pick(page, skill):
    page.locator(".skill", has_text=skill).click()
    expect(page.locator("#panel h2")).to_have_text(skill)
    return page.locator("#panel")


def newest(page):
    return page.locator("#log > li").first


def shown_ids(page):
    return page.locator("#log > li").evaluate_all("items => items.map(item => item.id)")


def roll_unseen(cast):
    with acting(cast.other) as action:
        return rolling.roll(action, Attempt.of(action.campaign, cast.friend, cast.skill("Athletics")), Wish())


def test_a_called_check_a_blind_roll_a_reroll_and_a_reconnect(cast, server, seat):
    dm = seat(cast.dm, cast.url("table"))
    wren = seat(cast.player, cast.hero.get_absolute_url(), PHONE)
    osk = seat(cast.other, cast.friend.get_absolute_url())

    press(dm, "Call a check")
    dialog(dm).get_by_label("Skill").select_option(label="Stealth")
    dialog(dm).get_by_label("DC", exact=True).fill("1")
    press(dm, "Call it")
    press(wren.locator("#prompts"), "Roll 2 dice")
    expect(dialog(wren).locator(".die")).to_have_count(2)
    press(dialog(wren), "Close")
    expect(wren.locator("#prompts")).to_have_count(0)
    expect(newest(dm)).to_contain_text("Waiting for 1")
    press(newest(dm), "Roll for them: Osk Brannock")
    press(dialog(dm), "Roll 1 die")
    press(dialog(dm).filter(has=dm.locator(".die")), "Close")
    expect(newest(osk).locator(".part .die")).to_have_count(3)
    expect(osk.locator("#prompts")).to_have_count(0)

    panel = pick(wren, "Thievery")
    panel.get_by_label("Who sees the roll").select_option("blind")
    press(panel, "Roll 2 dice")
    expect(panel).to_contain_text("Only the DM sees the dice")
    expect(newest(dm).locator(".die")).to_have_count(2)
    expect(newest(wren)).to_contain_text("Blind")
    expect(newest(osk)).not_to_contain_text("Thievery")
    newest(dm).get_by_role("link").click()
    press(dialog(dm), "Reveal")
    expect(newest(osk)).to_contain_text("Wren Ashby · Thievery")
    expect(newest(wren).locator(".die")).to_have_count(2)

    panel = pick(osk, "Athletics")
    press(panel, "Roll 2 dice")
    press(panel, "Add a reroll")
    press(dialog(osk), "Add 3 dice")
    expect(panel.locator(".die")).to_have_count(5)
    expect(newest(dm).locator(".die")).to_have_count(5)

    before = shown_ids(dm)
    server.stop()
    expect(dm.locator("#connection")).to_have_text("Not connected")
    missed = [roll_unseen(cast), roll_unseen(cast)]
    server.start()
    for page in (dm, wren):
        expect(page.locator("#log > li")).to_have_count(len(before) + 2)
        assert shown_ids(page) == [f"entry-{entry.pk}" for entry in reversed(missed)] + before
        expect(page.locator("#connection")).to_be_empty()


def test_offline_a_roll_says_so_keeps_its_input_and_the_page_catches_up_after(cast, seat):
    wren = seat(cast.player, cast.hero.get_absolute_url())
    panel = pick(wren, "Stealth")
    panel.get_by_label("Source of the modifier").fill("Rain")
    wren.context.set_offline(True)
    expect(wren.locator("#connection")).to_have_text("Not connected")
    press(panel, "Roll 2 dice")
    expect(wren.locator("#trouble")).to_contain_text("cannot be reached")
    missed = roll_unseen(cast)
    wren.context.set_offline(False)
    expect(newest(wren)).to_have_id(f"entry-{missed.pk}")
    expect(panel.get_by_label("Source of the modifier")).to_have_value("Rain")


def test_an_update_disturbs_no_typing_focus_or_scrolling(cast, seat):
    dm, wren = seat(cast.dm, cast.url("table")), seat(cast.player, cast.hero.get_absolute_url())
    wren.get_by_label("Find a skill or a use").fill("a")
    source = pick(wren, "Survival").get_by_label("Source of the modifier")
    source.press_sequentially("Heavy ra")
    wren.mouse.wheel(0, 300)
    wren.wait_for_function("() => scrollY > 100")
    wren.wait_for_timeout(200)
    skill = wren.locator(".skill", has_text="Survival")
    place, hidden = skill.bounding_box()["y"], wren.locator("[data-find][hidden]").count()

    press(dm, "Award gold")
    dialog(dm).get_by_label("Amount", exact=True).fill("5")
    press(dm, "Pay")
    expect(wren.locator("#heading")).to_contain_text("2,005 gp")

    wren.keyboard.type("in")
    expect(source).to_have_value("Heavy rain")
    assert skill.bounding_box()["y"] == pytest.approx(place, abs=2)
    assert wren.locator("[data-find][hidden]").count() == hidden


def test_eight_tabs_of_one_browser_all_work_as_others_are_hidden_or_closed(cast, seat):
    first = seat(cast.player, cast.hero.get_absolute_url())
    tabs = [first, *(visit(first.context.new_page(), cast.hero.get_absolute_url()) for _ in range(7))]

    def show(tab, visible):
        """Playwright has every tab in view, so this one is told what a real one would be."""
        tab.evaluate(
            """visible => {
              Object.defineProperty(document, "hidden", { value: !visible, configurable: true });
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            visible,
        )

    def roll_and_see(skill, watching):
        press(pick(first, skill), "Roll 2 dice")
        for tab in watching:
            expect(newest(tab)).to_contain_text(skill)

    roll_and_see("Stealth", tabs)
    tabs.pop().close()
    roll_and_see("Thievery", tabs)
    for tab in tabs[1:]:
        show(tab, False)
    roll_and_see("Escape", [first])
    expect(newest(tabs[1])).to_contain_text("Thievery")
    show(tabs[1], True)
    expect(newest(tabs[1])).to_contain_text("Escape")


def test_a_removed_member_gets_nothing_further(cast, seat):
    dm, osk = seat(cast.dm, cast.url("campaign:members")), seat(cast.other, cast.url("table"))
    dm.goto(cast.url("campaign:remove_member", cast.other))
    dm.locator("#page-form button[type=submit]").click()
    expect(osk.locator("#connection")).to_have_text("No longer here")
    expect(osk.get_by_role("link", name="Go to the start.")).to_be_visible()
    submit(client_for(cast.dm), cast.url("rolls:plain"), expression="d20")
    assert osk.request.get(f"{cast.url('rolls:catch_up')}?log&since=0").status == 404
    expect(osk.locator("#log")).to_contain_text("No rolls yet")


def test_the_panels_result_and_an_open_entry_follow_the_dms_rulings(cast, seat):
    wren, osk = seat(cast.player, cast.hero.get_absolute_url()), seat(cast.other, cast.url("table"))
    press(pick(wren, "Stealth"), "Roll 2 dice")
    newest(osk).get_by_role("link").click()
    expect(dialog(osk).locator(".die")).to_have_count(2)
    dm = seat(cast.dm, cast.url("rolls:void", cast.campaign.entries.get()))
    dm.get_by_label("Why").fill("Too soon")
    press(dm, "Void it")
    expect(wren.locator("#panel-result")).to_contain_text("Void: Too soon")
    expect(dialog(osk)).to_contain_text("Void: Too soon")


def test_a_call_reaches_a_player_who_is_filling_in_a_form(cast, seat):
    wren = seat(cast.player, cast.url("characters:edit", cast.hero))
    wren.get_by_label("Description").fill("Tall")
    dm = seat(cast.dm, cast.url("rolls:call"))
    dm.get_by_label("Skill").select_option(label="Stealth")
    press(dm, "Call it")
    press(wren.locator("#prompts"), "Roll 2 dice")
    expect(wren.locator("#prompts")).to_have_count(0)
    press(dialog(wren).filter(has=wren.locator(".die")), "Close")
    expect(wren.get_by_label("Description")).to_have_value("Tall")
    expect(wren.locator("#main")).to_be_focused()
