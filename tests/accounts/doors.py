"""Steps that the tests of accounts share."""

from django.test import Client
from django.urls import reverse

from campaign.models import Invite
from tests.cast import PASSWORD, account, client_for

NEW_PASSWORD = "seven lanterns by the ford"


def host(name="host"):
    user = account(name)
    user.is_host = True
    user.save()
    return user


def sign_in(name, password=PASSWORD, client=None, **extra):
    return (client or Client()).post(reverse("login"), {"username": name, "password": password}, **extra)


def is_signed_in(client):
    return client.get(reverse("account")).status_code == 200


def newcomer(name="Zoë Al'Ûma", password=PASSWORD):
    return {"username": name, "password": password}


def invite_link(cast):
    client_for(cast.dm).post(cast.url("campaign:invite"))
    return Invite.objects.get(campaign=cast.campaign).get_absolute_url()
