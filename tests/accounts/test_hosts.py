import time
from datetime import timedelta

import pytest
from django.db import IntegrityError
from django.test import Client
from django.urls import reverse

from campaign.accounts.host import setup_path
from campaign.models import Campaign, User
from tests.accounts.doors import host, is_signed_in, newcomer
from tests.cast import account, client_for, submit, words

pytestmark = pytest.mark.django_db


def test_the_link_makes_a_host_who_is_signed_in_and_led_to_a_new_campaign(client):
    response = submit(client, setup_path(), **newcomer())
    assert response.url == reverse("new_campaign")
    assert client.get(reverse("host")).status_code == 200
    assert setup_path() is None


def test_every_printed_link_works_until_there_is_a_host_and_none_afterwards(client):
    first, second = setup_path(), setup_path()
    assert first != second
    assert client.post(first, newcomer()).status_code == 302
    for link in (first, second):
        assert "already has its host" in words(Client().post(link, newcomer("Late")))
    assert User.objects.count() == 1


def test_a_clipped_or_old_link_makes_no_host(client, monkeypatch):
    link = setup_path()
    assert client.post(f"{link[:-2]}/", newcomer()).status_code == 410
    later = time.time() + timedelta(days=8).total_seconds()
    monkeypatch.setattr(time, "time", lambda: later)
    assert "Start Tenday again" in words(client.post(link, newcomer()))
    assert not User.objects.exists()


def test_a_demo_account_never_becomes_a_host():
    demo = User.objects.create(username="demo-dm", is_demo=True)
    client = client_for(demo)
    client.post(setup_path(), newcomer())
    assert "never be a host" in words(client.post(reverse("set_host", args=[demo.pk]), {"on": True}))
    assert [user.username for user in User.objects.filter(is_host=True)] == ["Zoë Al'Ûma"]
    with pytest.raises(IntegrityError):
        User.objects.update(is_host=True)


def test_the_last_host_steps_down_only_after_making_another():
    first, second = host(), account("Osk")
    client = client_for(first)
    own, theirs = (reverse("set_host", args=[user.pk]) for user in (first, second))
    assert "First make someone else a host" in words(submit(client, own))
    submit(client, theirs)
    assert submit(client, own).url == reverse("account")
    assert list(User.objects.filter(is_host=True)) == [second]


def test_a_host_has_no_seat_in_other_peoples_campaigns(cast):
    assert client_for(host()).get(cast.url("table")).status_code == 404


def test_sign_up_is_by_invite_unless_the_host_opens_it(client):
    admin = client_for(host())
    assert client.post(reverse("sign_up"), newcomer()).status_code == 403
    assert reverse("sign_up") not in client.get(reverse("login")).text

    submit(admin, reverse("server_policy"), open_sign_up=True)
    assert reverse("sign_up") in client.get(reverse("login")).text
    submit(client, reverse("sign_up"), **newcomer())
    assert is_signed_in(client)
    assert client.get(reverse("host")).status_code == 403

    submit(admin, reverse("server_policy"), open_sign_up=False)
    assert Client().post(reverse("sign_up"), newcomer("Late")).status_code == 403


def test_the_host_may_limit_campaigns_to_chosen_people():
    admin, wren = client_for(host()), account("Wren")
    submit(admin, reverse("server_policy"), anyone_starts_campaigns=False)

    def start(client):
        return client.post(reverse("new_campaign"), {"name": "Fenwick", "system": "d10", "day": 1})

    assert "the host chooses who may start campaigns" in words(start(client_for(wren)))
    assert not Campaign.objects.exists()
    assert start(admin).status_code == 302
    submit(admin, reverse("set_founder", args=[wren.pk]))
    assert start(client_for(wren)).status_code == 302
    submit(admin, reverse("set_founder", args=[wren.pk]))
    assert start(client_for(wren)).status_code == 200


def test_the_list_of_accounts_is_searched_and_paged_in_a_fixed_number_of_queries(
    django_assert_max_num_queries,
):
    admin = client_for(host())
    for name in ["Zoë", *(f"Guest {number:02}" for number in range(60))]:
        User.objects.create(username=name)

    with django_assert_max_num_queries(5):
        second = words(admin.get(reverse("host"), {"page": 2}))
    assert all(text in second for text in ("62 accounts", "Page 2 of 3", "Guest 25", "Guest 49"))
    assert "Guest 50" not in second
    assert "1 account found" in words(admin.get(reverse("host"), {"q": "ZOË", "page": "x"}))
    assert "0 accounts found" in words(admin.get(reverse("host"), {"q": "%\0"}))
