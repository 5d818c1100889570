from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaign import live
from tests.accounts.doors import host, is_signed_in, sign_in
from tests.cast import PASSWORD, account, client_for, words

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("Zoë Al'Ûma", "ZOË AL'ûMA"),
        ("Zoë Al'Ûma", " zoe\N{COMBINING DIAERESIS}  al’ûma "),
        ("剣術", "剣術"),
        ("Straße", "STRASSE"),
        ("Борис", "борис"),
    ],
)
def test_a_name_matches_however_it_is_capitalised_or_typed(name, typed, client):
    account(name)
    assert sign_in(typed, client=client).url == reverse("home")
    assert name in words(client.get(reverse("account")))


def test_a_wrong_password_and_an_unknown_name_get_the_same_words_and_keep_the_name():
    account("Wren")
    for name in ("Wren", "Nobody"):
        response = sign_in(name, "not the password")
        assert "That name and password do not match." in words(response)
        assert f'value="{name}"' in response.text
        assert "not the password" not in response.text


@pytest.mark.parametrize("name", ["", "a\0b", "x" * 41, "x" * 100_000, "\ufdfa" * 40], ids=len)
def test_an_impossible_name_gets_a_message_beside_the_field(name):
    assert 'id="id_username_error"' in sign_in(name).text


def test_signing_in_leads_back_to_the_page_asked_for_but_never_to_another_site():
    account("Wren")
    for wanted, reached in (("/accounts/", "/accounts/"), ("https://elsewhere.example/", "/")):
        data = {"username": "Wren", "password": PASSWORD, "next": wanted}
        assert Client().post(reverse("login"), data).url == reached


def test_the_page_points_to_the_terminal_only_until_there_is_a_host(client):
    assert "link printed in the terminal" in words(client.get(reverse("login")))
    host()
    assert "terminal" not in words(client.get(reverse("login")))


def test_ten_wrong_passwords_stop_one_address_for_five_minutes_and_nobody_else():
    account("Zoë")
    account("Osk")
    for name in ("Zoë", "ZOË") * 5:
        sign_in(name, "a wrong guess")

    refused = sign_in("Zoë")
    assert refused.status_code == 429
    assert "Wait 5 minutes" in words(refused)
    assert sign_in("Osk").status_code == 302
    assert sign_in("Zoë", REMOTE_ADDR="192.0.2.7").status_code == 302
    assert sign_in("Zoë").status_code == 429

    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=6))
    assert sign_in("Zoë").status_code == 302


def test_after_signing_out_a_copy_of_the_sign_in_fetches_nothing(cast, monkeypatch):
    signals = []
    monkeypatch.setattr(live, "announce", lambda campaign, **how: signals.append((campaign, how)))
    client, copy = client_for(cast.player), Client()
    copy.cookies["sessionid"] = client.cookies["sessionid"].value
    assert client.get(reverse("logout")).status_code == 405
    assert is_signed_in(copy)

    client.post(reverse("logout"))

    for page in ("table", "campaign:stream", "rolls:catch_up"):
        assert copy.get(cast.url(page)).url.startswith(reverse("login"))
    assert signals == [(cast.campaign.pk, {"reauthorise": True})]
