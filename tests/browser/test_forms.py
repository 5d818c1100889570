"""What the scripts add to the forms, and the forms without them."""

import pytest
from playwright.sync_api import expect

from characters.models import Change, Character
from tests.browser.players import PAST_THE_REPEAT_GUARD, PHONE, browser_for, dialog, press, visit
from tests.server import wait_until


@pytest.fixture
def sheet(cast, server, new_context):
    cast.hero.trackers.create(name="HP", value=10)
    page = visit(browser_for(new_context, server, cast.player), cast.hero.get_absolute_url())
    yield page
    assert page.faults == []


def double_click(page, target):
    """150 ms apart by the clicks' own clocks, however busy the machine is."""
    box = target.bounding_box()
    session = page.context.new_cdp_session(page)
    start = page.evaluate("Date.now()") / 1000
    for count, delay in ((1, 0), (2, 0.15)):
        for kind in ("mousePressed", "mouseReleased"):
            point = {"x": box["x"] + 10, "y": box["y"] + 10, "button": "left", "clickCount": count}
            session.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": start + delay, **point})
        page.wait_for_timeout(150)
    page.wait_for_timeout(PAST_THE_REPEAT_GUARD)


def test_a_double_click_rolls_once_and_a_later_click_rolls_again(cast, sheet):
    sheet.locator(".skill", has_text="Stealth").click()
    double_click(sheet, sheet.locator("#panel-go"))
    expect(sheet.locator("#log .die")).to_have_count(2)
    assert cast.campaign.entries.count() == 1
    sheet.locator("#panel-go").click()
    expect(sheet.locator("#log .die")).to_have_count(4)
    expect(sheet.locator("#recent-skills a")).to_have_text(["Stealth"])


def test_a_double_click_pays_once(cast, sheet):
    press(sheet, "2,000 gp: record gold")
    dialog(sheet).get_by_label("Amount").fill("10")
    double_click(sheet, dialog(sheet).get_by_role("button", name="Record"))
    expect(sheet.locator("#heading")).to_contain_text("1,990 gp")
    assert Character.objects.get(pk=cast.hero.pk).gold == 1990_00


def hold_posts(page):
    """As a slow connection would, until the test lets each go on."""
    held = []

    def hold(route):
        if route.request.method == "POST" and "/odds/" not in route.request.url:
            held.append(route)
        else:
            route.fallback()

    page.route("**/*", hold)
    return held


def next_held(page, held):
    wait_until(lambda: page.wait_for_timeout(20) or held, "a form is sent")
    return held.pop()


def test_every_quick_tap_on_a_tracker_counts_once_however_slow_or_lost_the_reply(sheet):
    held = hold_posts(sheet)
    for name in ("one less",) * 4 + ("one more",):
        sheet.get_by_role("button", name=f"HP: {name}").click()
    sheet.locator(".skill", has_text="Stealth").click()
    first = next_held(sheet, held)
    first.fetch()
    first.abort()
    for _ in range(5):
        next_held(sheet, held).continue_()
    expect(sheet.locator("#trouble")).to_be_hidden()
    wait_until(lambda: Change.objects.filter(kind="tracker").count() == 5, "every tap is in")
    expect(sheet.locator(".tracker b")).to_have_text("7")


def test_a_refusal_is_shown_even_if_its_dialog_was_closed_meanwhile(sheet):
    held = hold_posts(sheet)
    press(sheet, "2,000 gp: record gold")
    dialog(sheet).get_by_label("Amount").fill("9,999")
    press(dialog(sheet), "Record")
    press(dialog(sheet), "Cancel")
    next_held(sheet, held).continue_()
    expect(dialog(sheet)).to_contain_text("7,999 gp short")


def test_what_is_typed_during_a_slow_save_stays(sheet):
    held = hold_posts(sheet)
    press(sheet, "Edit the notes")
    notes = dialog(sheet).get_by_label("Private notes")
    notes.fill("first")
    press(dialog(sheet), "Save notes")
    notes.fill("first and second")
    next_held(sheet, held).continue_()
    expect(sheet.locator("#notes")).to_contain_text("first")
    expect(notes).to_have_value("first and second")


def test_slash_finds_a_skill_by_its_use_and_enter_rolls_it(sheet):
    sheet.keyboard.press("/")
    sheet.keyboard.type("pick a lock")
    expect(sheet.locator(".skill:visible")).to_contain_text(["Thievery"])
    sheet.keyboard.press("Enter")
    expect(sheet.locator("#panel-go")).to_be_focused()
    sheet.keyboard.press("Enter")
    expect(sheet.locator("#panel-result .die")).to_have_count(2)
    expect(sheet.locator("#panel-go")).to_be_focused()
    sheet.keyboard.press("Escape")
    expect(sheet.locator(".skill", has_text="Thievery")).to_be_focused()


def test_an_error_stands_beside_its_field_in_the_dialog(sheet):
    press(sheet, "2,000 gp: record gold")
    amount = dialog(sheet).get_by_label("Amount")
    amount.fill("a few")
    press(dialog(sheet), "Record")
    expect(amount).to_have_accessible_description("Enter an amount of gold, such as 250, 1,000 or 0.5.")
    expect(amount).to_have_value("a few")
    expect(amount).to_be_focused()


def test_modifiers_are_added_with_buttons_and_an_effect_reaches_the_open_panel(cast, sheet):
    cast.hero.effects.create(name="Boots", dice=3, active=False)
    visit(sheet, sheet.url).locator(".skill", has_text="Stealth").click()
    panel = sheet.locator("#panel")
    press(panel, "Dice or bonus: one less")
    expect(panel.locator("#panel-go")).to_have_text("Roll 1 die")
    panel.get_by_text("More", exact=True).click()
    press(panel, "+ Another modifier")
    sheet.keyboard.type("2")
    panel.get_by_label("Form of the modifier").last.select_option("sweep")
    expect(panel).to_contain_text("+2 to every die")
    sheet.get_by_role("switch", name="Boots").click()
    expect(panel.locator("#panel-go")).to_have_text("Roll 4 dice")


def test_a_roll_takes_two_taps_on_a_phone_and_its_result_is_in_view(cast, server, new_context):
    page = visit(browser_for(new_context, server, cast.player, PHONE), cast.hero.get_absolute_url())
    page.locator(".skill", has_text="Stealth").tap()
    page.locator("#panel-go").tap()
    expect(page.locator("#panel-result .die").first).to_be_in_viewport(ratio=1)


def test_rolling_and_paying_work_without_scripts(cast, server, new_context):
    page = browser_for(new_context, server, cast.player, java_script_enabled=False)
    page.goto(cast.hero.get_absolute_url())
    press(page, "2,000 gp: record gold")
    page.get_by_label("Amount").fill("1,000")
    press(page, "Record")
    expect(page.locator("#heading")).to_contain_text("1,000 gp")
    page.locator(".skill", has_text="Stealth").click()
    page.get_by_label("Dice or bonus", exact=True).first.fill("2")
    press(page, "Odds")
    press(page, "Roll 4 dice")
    expect(page.locator(".die")).to_have_count(4)


@pytest.mark.parametrize("job", ["roll", "pay", "pass days"])
def test_a_second_tap_while_the_first_is_on_its_way_does_nothing(job, cast, server, new_context):
    dm = visit(browser_for(new_context, server, cast.dm), cast.hero.get_absolute_url())
    if job == "roll":
        dm.locator(".skill", has_text="Stealth").click()
        button, done = dm.locator("#panel-go"), cast.campaign.entries
    elif job == "pay":
        press(dm, "2,000 gp: record gold")
        dialog(dm).get_by_label("Amount").fill("10")
        button, done = (
            dialog(dm).get_by_role("button", name="Record"),
            cast.campaign.events.filter(kind="gold"),
        )
    else:
        button, done = (
            visit(dm, cast.url("table")).locator("#pass-go"),
            cast.campaign.events.filter(kind="days"),
        )

    held = hold_posts(dm)
    button.click()
    dm.wait_for_timeout(PAST_THE_REPEAT_GUARD)
    button.click()
    with dm.expect_response(lambda response: response.request.method == "POST"):
        held.pop().continue_()
    dm.wait_for_timeout(PAST_THE_REPEAT_GUARD)
    assert (done.count(), held) == (1, [])


def test_escape_does_not_throw_typed_notes_away_but_cancel_does(sheet):
    press(sheet, "Edit the notes")
    dialog(sheet).get_by_label("Private notes").press_sequentially("Hush")
    sheet.keyboard.press("Escape")
    sheet.keyboard.press("Escape")
    expect(dialog(sheet)).to_contain_text("not saved yet")
    expect(dialog(sheet).get_by_label("Private notes")).to_have_value("Hush")
    press(dialog(sheet), "Cancel")
    expect(dialog(sheet)).to_have_count(0)
    expect(sheet.locator("#trouble")).to_be_hidden()


def test_a_picker_lists_more_of_one_name_and_keeps_the_choice(cast, server, new_context):
    twins = [cast.campaign.settlements.create(name="Aldby", population=100 + number) for number in range(90)]
    cast.campaign.settlements.create(name="Zennor", population=100)
    page = visit(browser_for(new_context, server, cast.dm, PHONE), cast.url("characters:move_party"))
    places, more = page.get_by_label("To", exact=True), page.get_by_role("button", name="List more places")
    page.get_by_label("Search the places").fill("aldby")
    expect(places).to_have_value(str(twins[0].pk))
    places.select_option(str(twins[7].pk))

    more.click()
    expect(places).to_be_focused()
    more.click()
    expect(more).to_be_hidden()

    listed = places.locator("option").evaluate_all("options => options.map(option => option.value)")
    assert listed == ["", *(str(twin.pk) for twin in twins)]
    expect(places).to_have_value(str(twins[7].pk))
    assert page.faults == []
