"""Two people acting at the same moment, in real threads against the real database."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from campaign.accounts import resets, services
from campaign.accounts.host import setup_path
from campaign.members import seats
from campaign.models import ServerPolicy, User
from tests.accounts.doors import NEW_PASSWORD, host, invite_link, newcomer
from tests.cast import PASSWORD, account, client_for

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def dawdle(monkeypatch):
    """Makes each request wait for the other just after a function returns, if the locks let it."""

    def after(module, name):
        both_here, function = threading.Barrier(2), getattr(module, name)

        def waiting(*args, **kwargs):
            result = function(*args, **kwargs)
            if connection.in_atomic_block:
                with suppress(threading.BrokenBarrierError):
                    both_here.wait(0.3)
            return result

        monkeypatch.setattr(module, name, waiting)

    return after


def successes(*requests):
    start = threading.Barrier(len(requests))

    def post(client, url, form):
        start.wait()
        try:
            return client.post(url, form).status_code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(requests)) as threads:
        return list(threads.map(lambda request: post(*request), requests)).count(302)


@pytest.fixture
def two_dms(cast, dawdle):
    cast.campaign.members.filter(pk=cast.player.pk).update(role="dm")
    dawdle(seats, "last_dm_obstacle")
    dawdle(services, "deletion_obstacles")
    return client_for(cast.dm), client_for(cast.player)


@pytest.mark.parametrize("ways", ["leave leave", "demote demote", "delete delete", "leave delete"])
def test_of_two_dms_going_at_once_one_stays(cast, two_dms, ways):
    def going(way, client, seat):
        return {
            "leave": (client, cast.url("campaign:leave"), {}),
            "demote": (client, cast.url("campaign:set_role", seat), {"role": "player"}),
            "delete": (client, reverse("delete_account"), {"current_password": PASSWORD}),
        }[way]

    assert successes(*map(going, ways.split(), two_dms, (cast.dm, cast.player))) == 1
    assert cast.campaign.members.filter(role="dm").count() == 1


def test_of_two_hosts_stepping_down_at_once_one_stays(dawdle):
    ServerPolicy.objects.create()  # Racing to make this row would line the two up, lock or no lock.
    dawdle(services, "last_host_obstacle")
    hosts = host("first"), host("second")
    assert successes(*((client_for(user), reverse("set_host", args=[user.pk]), {}) for user in hosts)) == 1
    assert User.objects.filter(is_host=True).count() == 1


@pytest.mark.parametrize("policy_exists", [False, True])
def test_two_people_at_the_set_up_link_make_one_host(dawdle, policy_exists):
    if policy_exists:
        ServerPolicy.objects.create()
    dawdle(services, "create")
    link = setup_path()
    assert successes((Client(), link, newcomer("Wren")), (Client(), link, newcomer("Osk"))) == 1
    assert User.objects.get().is_host


def test_a_reset_link_sent_twice_at_once_works_once(dawdle):
    dawdle(resets, "owner_of")
    link = resets.path_for(account("Wren"))
    assert successes(*((Client(), link, {"password": NEW_PASSWORD}) for _ in range(2))) == 1


def test_two_newcomers_cannot_take_one_name(cast):
    link = invite_link(cast)
    assert successes((Client(), link, newcomer("Zoë")), (Client(), link, newcomer("ZOË"))) == 1
    assert cast.campaign.members.count() == 4
