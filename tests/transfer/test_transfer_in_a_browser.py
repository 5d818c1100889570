from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from campaign.models import Campaign
from tests.browser.players import PAST_THE_REPEAT_GUARD, PHONE, WCAG, browser_for, dialog, press, visit
from tests.cast import Cast


def check_page(page):
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert Axe().run(page, options={"runOnly": WCAG}).response["violations"] == []
    assert page.faults == []


def saved(page, link, folder):
    with page.expect_download() as started:
        press(page, link)
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def test_a_dm_imports_a_world_and_sees_the_scale_at_work(server, new_context, tmp_path):
    cast = Cast.gather("d10")
    cast.campaign.settlements.create(name="Fenwick", population=100)
    file = tmp_path / "world.csv"
    page = browser_for(new_context, server, cast.dm, PHONE)
    page.goto(cast.url("import_world"))
    file.write_text("Name;Population\nFenwick;1.240\n")
    page.get_by_label("CSV file").set_input_files(file)
    press(page, "Preview")
    expect(page.get_by_text("Row 2: the population “1.240” is ambiguous")).to_be_visible()
    check_page(page)

    file.write_text(f"Name;Population;Region;Notes\nFenwick;1240;Fens;Eels\n{'W' * 80};30 000;{'M' * 80}\n")
    page.get_by_label("CSV file").set_input_files(file)
    press(page, "Preview")
    page.get_by_label("Population scale").fill("10")
    expect(page.get_by_role("row", name="Fenwick")).to_contain_text("Hamlet")
    check_page(page)
    page.get_by_label("New places start hidden").check()
    press(page, "Import")
    page.wait_for_url(f"**{cast.url('world:list')}")
    assert set(cast.campaign.settlements.values_list("population", "hidden")) == {(124, False), (3_000, True)}


def test_a_dm_moves_a_campaign_and_deletes_the_old_one(server, new_context, tmp_path):
    cast = Cast.gather("d10")
    player = visit(browser_for(new_context, server, cast.player), cast.url("table"))
    page = visit(browser_for(new_context, server, cast.dm, PHONE), cast.url("settings"))
    file = saved(page, "Download the campaign", tmp_path)
    assert file.name == "the-d10-road.json"
    press(page, "Delete the campaign")
    page.get_by_label("Type its name").fill("The d10 road")
    check_page(page)
    press(dialog(page), "Delete the campaign")
    expect(page.get_by_text("The d10 road is deleted.")).to_be_visible()
    expect(player.locator("html")).to_have_attribute("data-connection", "gone")

    page.goto("/campaigns/import/")
    cut = {"name": "cut.json", "mimeType": "application/json", "buffer": file.read_bytes()[:900]}
    page.get_by_label("Campaign file").set_input_files(cut)
    press(page, "Import")
    expect(page.get_by_text("The file is cut short")).to_be_visible()
    check_page(page)
    page.wait_for_timeout(PAST_THE_REPEAT_GUARD)
    page.get_by_label("Campaign file").set_input_files(file)
    press(page, "Import")
    expect(page.get_by_text("Was played by player.")).to_be_visible()
    check_page(page)

    seat = Campaign.objects.latest("pk").members.create(user=cast.player.user)
    page.reload()
    page.get_by_label("Wren Ashby").select_option(label="player")
    check_page(page)
    press(page, "Hand over")
    expect(page.get_by_text("Handed over 1 character.")).to_be_visible()
    assert seat.characters.get().name == "Wren Ashby"


def test_a_player_takes_a_character_to_another_table(server, new_context, tmp_path):
    home, away = Cast.gather("d10"), Cast.gather("d10")
    hero = home.character("Ada", home.player, tiers={"Stealth": 2, "Escape": 1})
    away.skill("Stealth").delete()
    page = visit(browser_for(new_context, server, home.player, PHONE), hero.get_absolute_url())
    page.get_by_label("More for this character").click()
    file = saved(page, "Export", tmp_path)
    page.goto(away.url("import_character"))
    page.get_by_label("Character file").set_input_files(file)
    press(page, "Import")
    expect(page.get_by_text("Adept in Stealth")).to_be_visible()
    check_page(page)
    press(page, "Open the sheet")
    expect(page.get_by_role("heading", name="Ada", exact=True)).to_be_visible()
