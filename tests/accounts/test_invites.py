from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign.accounts.links import Link
from campaign.members import invites
from campaign.models import Invite, User
from tests.accounts.doors import invite_link, newcomer
from tests.cast import PASSWORD, client_for, submit, words


def days_left():
    return round((Invite.objects.get().expires_at - timezone.now()) / timedelta(days=1))


def test_one_link_makes_accounts_for_the_whole_group_and_lands_each_on_the_table(cast):
    link = invite_link(cast)
    for name in ("Zoë Al'Ûma", "剣術", "<b>Bob</b>"):
        client = Client()
        assert submit(client, link, **newcomer(name)).url == cast.url("table")
        assert "<b>Bob" not in client.get(cast.url("campaign:members")).text
        assert cast.campaign.members.get(user__username=name).role == "player"


def test_someone_with_an_account_signs_in_and_joins_only_by_pressing_the_button(cast, client):
    link = invite_link(cast)
    credentials = {"username": "outsider", "password": PASSWORD, "next": link}
    assert "Join as outsider" in words(client.post(reverse("login"), credentials, follow=True))
    assert client.get(cast.url("table")).status_code == 404
    assert submit(client, link).url == cast.url("table")
    assert client.get(cast.url("table")).status_code == 200


def test_a_dm_who_follows_the_link_stays_a_dm(cast):
    assert client_for(cast.dm).post(invite_link(cast)).url == cast.url("table")
    assert cast.campaign.members.get(user=cast.dm.user).is_dm


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("PLAYER", "Someone on this server has that name"),
        ("ｐｌａｙｅｒ", "Someone on this server has that name"),
        ("play\N{ZERO WIDTH SPACE}er", "invisible character"),
        ("...", "at least one letter"),
        ("  ", "Enter your name"),
        ("x" * 41, "at most 40"),
    ],
)
def test_an_unusable_name_is_refused_with_the_cause(cast, client, name, why):
    assert why in words(client.post(invite_link(cast), newcomer(name)))
    assert User.objects.count() == 4


def test_a_link_lasts_a_week_unless_the_dm_says_otherwise(cast):
    link, dm = invite_link(cast), client_for(cast.dm)
    assert days_left() == 7
    submit(dm, cast.url("campaign:invite_life"), days=30)
    assert days_left() == 30
    submit(dm, cast.url("campaign:invite_life"), days=0)
    assert Invite.objects.get().expires_at is None
    assert invite_link(cast) == link


def test_an_expired_link_says_so_and_is_never_revived(cast, client):
    link = invite_link(cast)
    Invite.objects.update(expires_at=timezone.now())
    assert "It has expired. Ask your DM for a new link." in words(client.post(link, newcomer()))
    assert "The last link has expired." in words(client_for(cast.dm).get(cast.url("campaign:members")))
    assert client.get(invite_link(cast)).status_code == 200
    assert client.get(link).status_code == 410
    assert User.objects.count() == 4


@pytest.mark.parametrize("page", ["campaign:revoke_invite", "campaign:replace_invite"])
def test_a_revoked_or_replaced_link_says_so_and_admits_nobody(cast, client, page):
    link = invite_link(cast)
    submit(client_for(cast.dm), cast.url(page))
    for visitor in (client, client_for(cast.outsider)):
        assert "revoked or replaced" in words(visitor.post(link, newcomer()))
    assert (User.objects.count(), cast.campaign.members.count()) == (4, 3)


def test_nobody_joins_a_full_or_archived_campaign(cast, client, monkeypatch):
    link = invite_link(cast)
    monkeypatch.setattr(invites, "MOST_MEMBERS", 3)
    assert "at most 3 people" in words(client.post(link, newcomer()))
    client_for(cast.dm).post(cast.url("archive"), {"archived": True})
    assert "archived" in words(client.post(link, newcomer()))
    assert User.objects.count() == 4


def test_only_a_dm_sees_the_link_and_it_has_the_public_address(cast, settings):
    settings.PUBLIC_URL = "https://tenday.example"
    link = invite_link(cast)
    page = client_for(cast.dm).get(cast.url("campaign:members"))
    assert f'value="https://tenday.example{link}"' in page.text
    assert "Only this computer" not in page.text
    assert link not in client_for(cast.player).get(cast.url("campaign:members")).text


@pytest.mark.parametrize(
    ("address", "local"),
    [
        ("127.0.0.1:8000", True),
        ("localhost", True),
        ("[::1]:8000", True),
        ("0.0.0.0:8000", True),
        ("192.168.1.20:8000", False),
        ("localhost.example", False),
    ],
)
def test_an_address_that_only_this_computer_can_open_is_recognised(address, local):
    assert Link(f"http://{address}/join/x/").local_only == local
