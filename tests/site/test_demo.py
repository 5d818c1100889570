import io

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from campaign.models import Campaign, User
from tests.cast import PASSWORD, account, words

pytestmark = pytest.mark.django_db


def demo(*arguments):
    printed = io.StringIO()
    call_command("demo", *arguments, stdout=printed)
    return printed.getvalue()


def signed_in(name, password):
    client = Client()
    response = client.post("/accounts/login/", {"username": name, "password": password})
    assert response.status_code == 302
    return client


def test_the_demo_is_a_campaign_in_play_for_each_system():
    password = demo().split()[-1]
    d10, d20 = Campaign.objects.order_by("system")
    table = words(signed_in("demo-dm", password).get(d10.get_absolute_url()))
    for sight in ("Day 43", "Osk Brannock wants Athletics", "Stealth to Expert", "successes against DC 2"):
        assert sight in table
    sizes = {place.size.name for place in d10.settlements.all()}
    assert {"Thorp", "Hamlet", "Small Town", "Metropolis"} <= sizes
    assert signed_in("demo-player", password).get(d20.get_absolute_url()).status_code == 200
    assert not User.objects.filter(is_host=True).exists()


def test_a_second_run_sets_the_password_and_doubles_nothing():
    demo("--password", "first")
    demo("--password", "second")
    signed_in("demo-dm", "second")
    assert Campaign.objects.count() == 2


def test_the_demo_leaves_an_account_that_it_did_not_make_alone():
    account("Demo-Player")
    with pytest.raises(CommandError, match="already has an account called Demo-Player"):
        demo("--password", "taken over")
    signed_in("Demo-Player", PASSWORD)
    assert (User.objects.count(), Campaign.objects.count()) == (1, 0)
