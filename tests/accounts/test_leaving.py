import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaign import live
from campaign.models import User
from tests.accounts.doors import host, invite_link, is_signed_in
from tests.cast import PASSWORD, account, client_for, submit, words
from tests.rolls.table import roll

WAY_OUT = "First make someone else a DM"


@pytest.fixture
def closed_streams(monkeypatch):
    closed = []

    def announce(campaign_id, reauthorise=False):
        if reauthorise:
            closed.append(campaign_id)

    monkeypatch.setattr(live, "announce", announce)
    return closed


def delete_account(client, password=PASSWORD):
    return client.post(reverse("delete_account"), {"current_password": password})


def test_a_leavers_characters_stay_with_the_dm(cast, closed_streams):
    player = client_for(cast.player)
    assert submit(player, cast.url("campaign:leave")).url == reverse("campaigns")
    assert player.get(cast.url("table")).status_code == 404
    cast.hero.refresh_from_db()
    assert (cast.hero.owner, cast.hero.gold) == (None, 2_000_00)
    assert closed_streams == [cast.campaign.pk]


def test_a_removed_player_cannot_come_back_by_the_old_link(cast, closed_streams):
    link, player = invite_link(cast), client_for(cast.player)
    submit(client_for(cast.dm), cast.url("campaign:remove_member", cast.player))
    assert player.post(link).status_code == 410
    assert player.get(cast.url("campaign:stream")).status_code == 404
    assert closed_streams == [cast.campaign.pk]


def test_a_promoted_player_has_a_dms_rights_until_demoted(cast, closed_streams):
    dm, player = client_for(cast.dm), client_for(cast.player)
    submit(dm, cast.url("campaign:set_role", cast.player), role="dm")
    assert player.get(cast.url("settings")).status_code == 200
    assert player.get(reverse("reset_link", args=[cast.other.user_id])).status_code == 403
    submit(dm, cast.url("campaign:set_role", cast.player), role="player")
    assert player.get(cast.url("settings")).status_code == 403
    assert closed_streams == [cast.campaign.pk]


def test_the_last_dm_is_told_the_way_out_and_may_take_it_even_when_archived(cast):
    dm = client_for(cast.dm)
    dm.post(cast.url("archive"), {"archived": True})
    attempts = [
        dm.post(cast.url("campaign:leave")),
        dm.post(cast.url("campaign:remove_member", cast.dm)),
        dm.post(cast.url("campaign:set_role", cast.dm), {"role": "player"}),
        delete_account(dm),
    ]
    assert [WAY_OUT in words(response) for response in attempts] == [True] * 4
    assert cast.campaign.members.get(role="dm") == cast.dm

    submit(dm, cast.url("campaign:set_role", cast.player), role="dm")
    assert delete_account(dm).url == reverse("login")
    assert cast.campaign.members.get(role="dm") == cast.player


def test_the_last_host_cannot_delete_their_account(db):
    client = client_for(host())
    assert "First make someone else a host" in words(delete_account(client))
    host("second")
    assert delete_account(client).status_code == 302


def test_a_deleted_account_is_signed_out_everywhere_and_its_history_stays_readable(cast, closed_streams):
    cast.player.user.username = "Maren"
    cast.player.user.save(update_fields=["username"])
    laptop, phone = client_for(cast.player), client_for(cast.player)
    submit(laptop, cast.url("characters:gold", cast.hero), direction="spend", amount="10")
    roll(cast)
    assert "That is not your password." in words(delete_account(laptop, "a wrong guess"))

    delete_account(laptop)

    assert not User.objects.filter(username="Maren").exists()
    assert (is_signed_in(laptop), is_signed_in(phone)) == (False, False)
    assert closed_streams == [cast.campaign.pk]
    dm = client_for(cast.dm)
    assert "Maren" in words(dm.get(cast.url("characters:timeline", cast.hero)))
    assert "Stealth" in words(dm.get(cast.campaign.entries.get().get_absolute_url()))


def test_the_people_page_takes_the_same_queries_however_many_play(cast):
    dm = client_for(cast.dm)

    def queries():
        with CaptureQueriesContext(connection) as captured:
            dm.get(cast.url("campaign:members"))
        return len(captured)

    few = queries()
    for number in range(5):
        cast.character(f"Hero {number}", cast.campaign.members.create(user=account(f"Guest {number}")))
    assert queries() == few
