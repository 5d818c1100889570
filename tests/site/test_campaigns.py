import pytest
from django.test import Client

from campaign.models import Campaign
from tests.cast import HTMX, account, client_for, submit, words
from tests.rolls.table import send


@pytest.mark.django_db
def test_any_account_starts_a_campaign_as_its_dm_and_is_shown_what_to_do_next():
    client = client_for(account("ada"))
    table = submit(client, "/campaigns/new/", name="The Salt Road", day="1,200").url
    campaign = Campaign.objects.get()
    assert (campaign.day, campaign.system, campaign.members.get().role) == (1200, "d10", "dm")
    assert client.get("/").url == table
    assert "Invite your players" in words(client.get(table))
    submit(client, f"{table}checklist/hide/")
    assert "Invite your players" not in words(client.get(table))


def test_setting_the_date_credits_nobody_with_days(cast):
    submit(client_for(cast.dm), cast.url("edit_campaign"), day="43")
    assert "Day 43" in words(client_for(cast.player).get(cast.url("table")))
    assert not cast.hero.changes.filter(kind="days").exists()


def test_an_archived_campaign_is_read_but_not_changed_until_it_is_opened_again(cast):
    dm = client_for(cast.dm)
    dm.post(cast.url("archive"), {"archived": "true"})
    refusal = send(cast)
    assert (refusal.status_code, refusal.text[:26]) == (403, "This campaign is archived.")
    assert client_for(cast.player).get(cast.hero.get_absolute_url()).status_code == 200
    dm.post(cast.url("archive"), {"archived": "false"})
    assert send(cast).status_code == 200


def test_error_pages_are_tendays_own(cast, monkeypatch):
    player = client_for(cast.player)
    assert "Only a DM of this campaign" in words(player.get(cast.url("settings")))
    for url in ("/nowhere/", f"/c/{10**30}/", cast.url("characters:sheet", 10**30)):
        assert "There is nothing at that address" in words(player.get(url))
        assert "There is nothing at that address" in words(player.post(url))

    monkeypatch.setattr("tenday.views.table.load_sheets", None)
    player.raise_request_exception = False
    page, fragment = player.get(cast.url("table")), player.get(cast.url("table"), headers=HTMX)
    assert page.status_code == fragment.status_code == 500
    assert "Something went wrong" in words(page)
    assert fragment.text.startswith("Tenday ran into a fault.")


def test_a_form_without_its_token_is_explained(cast):
    client = Client(enforce_csrf_checks=True)
    client.cookies = client_for(cast.player).cookies
    assert "That form has expired" in words(client.post(cast.url("characters:gold", cast.hero)))


def test_one_account_runs_only_so_many_campaigns(cast, monkeypatch):
    monkeypatch.setattr("campaign.limits.CAMPAIGNS_OF_A_DM", 1)
    assert "runs at most 1 campaigns" in words(submit(client_for(cast.dm), "/campaigns/new/", name="Another"))
    assert submit(client_for(cast.player), "/campaigns/new/", name="Mine").status_code == 302
