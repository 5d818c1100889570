import re
from datetime import timedelta
from io import StringIO

import pytest
from axes.models import AccessAttempt
from django.contrib.auth.tokens import default_token_generator
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from campaign.accounts.host import setup_path
from tests.accounts.doors import NEW_PASSWORD, host, is_signed_in, sign_in
from tests.cast import PASSWORD, account, client_for, submit, words

pytestmark = pytest.mark.django_db


def link_in(text):
    return re.search(r"/accounts/reset/[\w-]+/", text)[0]


def reset_link(user):
    return link_in(client_for(host()).get(reverse("reset_link", args=[user.pk])).text)


def change(client, current=PASSWORD, new=NEW_PASSWORD):
    return submit(client, reverse("change_password"), current_password=current, password=new)


def test_changing_a_password_signs_out_every_device_but_this_one():
    laptop, phone = client_for(account("Wren")), client_for(account("Wren"))
    assert change(laptop).status_code == 302
    assert (is_signed_in(laptop), is_signed_in(phone)) == (True, False)
    assert (sign_in("Wren").status_code, sign_in("Wren", NEW_PASSWORD).status_code) == (200, 302)


@pytest.mark.parametrize(
    ("new", "why"), [("short", "too short"), ("password123", "too common"), ("xy" * 251, "at most 500")]
)
def test_a_weak_or_overlong_password_is_refused_with_the_cause(new, why):
    assert why in words(change(client_for(account("Wren")), new=new))
    assert sign_in("Wren").status_code == 302


def test_guesses_at_the_present_password_are_slowed_and_never_stored():
    client = client_for(account("Wren"))
    assert "That is not your password." in words(change(client, "a wrong guess"))
    for _ in range(9):
        change(client, "a wrong guess")
    assert "Wait 5 minutes" in words(change(client))
    stored = str(list(AccessAttempt.objects.values()))
    assert [secret for secret in ("a wrong guess", NEW_PASSWORD, PASSWORD) if secret in stored] == []


def test_a_reset_link_works_once_and_signs_the_other_devices_out(client):
    phone = client_for(account("Wren"))
    link = reset_link(account("Wren"))
    assert Client().get(link).status_code == 200  # A chat app's preview must not use it up.

    submit(client, link, password=NEW_PASSWORD)

    assert (is_signed_in(client), is_signed_in(phone)) == (True, False)
    assert "Ask whoever hosts" in words(Client().post(link, {"password": "a third password"}))
    assert sign_in("Wren", NEW_PASSWORD).status_code == 302


def test_a_reset_ends_a_lockout(client):
    wren = account("Wren")
    for _ in range(10):
        sign_in("Wren", "a wrong guess")
    submit(client, reset_link(wren), password=NEW_PASSWORD)
    assert sign_in("Wren", NEW_PASSWORD).status_code == 302


@pytest.mark.parametrize(("days", "status"), [(2, 200), (4, 410)])
def test_a_reset_link_lasts_three_days(days, status, client, monkeypatch):
    link = reset_link(account("Wren"))
    later = default_token_generator._now() + timedelta(days=days)
    monkeypatch.setattr(default_token_generator, "_now", lambda: later)
    assert client.get(link).status_code == status


def test_a_reset_link_fits_only_its_own_account(client):
    wren, osk = account("Wren"), account("Osk")
    link = reset_link(wren)
    for number in (osk.pk, "9" * 30, "x"):
        assert client.get(link.replace(f"/{wren.pk}-", f"/{number}-")).status_code == 410


def test_the_command_prints_a_working_link_at_the_public_address(client, settings):
    settings.PUBLIC_URL = "https://tenday.example"
    account("Zoë Al'Ûma")
    printed = StringIO()
    call_command("reset_password", "zoë", "al'ûma", stdout=printed)
    assert "https://tenday.example/accounts/reset/" in printed.getvalue()
    submit(client, link_in(printed.getvalue()), password=NEW_PASSWORD)
    assert is_signed_in(client)


def test_the_command_names_the_host_when_it_finds_nobody():
    host("Maren")
    with pytest.raises(CommandError, match=r"No account is named “Marin”.*hosted by Maren"):
        call_command("reset_password", "Marin")


def test_password_managers_are_told_which_password_is_which(client):
    def purposes(page):
        return re.findall(r'autocomplete="([\w-]+)"', page.text)

    new = ["username", "new-password"]
    assert purposes(client.get(setup_path())) == new
    assert purposes(client.get(reset_link(account("Wren")))) == new
    assert purposes(client.get(reverse("login"))) == ["username", "current-password"]
    changing = client_for(account("Wren")).get(reverse("change_password"))
    assert purposes(changing) == ["username", "current-password", "new-password"]
