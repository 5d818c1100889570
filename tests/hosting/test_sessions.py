import time
from datetime import timedelta
from unittest import mock

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from tenday.sessions import DAY


@pytest.fixture
def user(django_user_model):
    return django_user_model.objects.create(username="Mira")


def test_a_sign_in_is_not_saved_again_on_the_same_day(client, user):
    client.force_login(user)
    assert "sessionid" not in client.get("/").cookies


def test_use_on_a_later_day_renews_a_sign_in_for_ninety_days_once(client, user):
    with mock.patch("time.time", return_value=time.time() - 2 * DAY):
        client.force_login(user)
    Session.objects.update(expire_date=timezone.now() + timedelta(days=88))

    assert client.get("/").cookies["sessionid"]["max-age"] == 90 * DAY
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=89)
    assert "sessionid" not in client.get("/").cookies


def test_a_visitor_who_is_signed_out_leaves_no_session(client, db):
    client.get("/")
    assert not Session.objects.exists()
