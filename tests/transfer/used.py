"""Campaigns in which a bit of everything has happened, and the ways in and out of Tenday."""

import json
import random

from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from campaign.actions import acting
from campaign.engine import Modifier
from campaign.engine.schedules import Rate
from campaign.engine.situation import Situation
from campaign.models import Member
from characters.d10 import boosts
from characters.models import Effect, Tracker
from characters.services import effects, lists, roster, trackers
from characters.systems import load_d10_sheet
from rolls import calls, rolling, rulings
from rolls.planning import Attempt, Wish
from tenday.demo import d10, d20
from tests.cast import account, client_for, words
from training import rates
from training.services import approval, changes, days, requests, undo


def well_used(system):
    """Returns the DM's seat."""
    campaign = {"d10": d10, "d20": d20}[system].build(account("dm"), account("player"))
    dm, player = (campaign.members.get(user__username=name) for name in ("dm", "player"))
    chance = random.Random(4)
    with acting(player, lambda sides: chance.randint(1, sides)) as action:
        _play_in_secret(action)
    with acting(dm, lambda sides: chance.randint(1, sides)) as action:
        _call_and_rule(action, player.characters.first())
        if system == "d10":
            _think_again(action)
        else:
            _retire(action, action.campaign.skills.get(name="Survival"))
    return dm


def _play_in_secret(action):
    hero, skill = action.member.characters.first(), action.campaign.skills.first()
    luck = Tracker(character=hero)
    trackers.save(action, luck, {"name": "Luck", "maximum": 3})
    pools = action.campaign.has_training
    effects.save(action, Effect(character=hero, name="Charm", **{"dice" if pools else "bonus": 1}), [skill])
    roster.save_notes(hero, {"notes": "Ünïcode 🎲 and a \\u0000 in words", "private_notes": "A secret"})
    attempt = Attempt.of(action.campaign, hero, skill)
    rolling.roll(action, attempt, Wish(audience="private", note="A private matter"))
    rolling.roll(action, attempt, Wish(audience="blind", dc=2, note="A blind matter"))
    if pools:
        rolling.reroll(action, rolling.roll(action, attempt, Wish(Situation(ten_again=True))), luck)
    rolling.roll_plain(action, "2d6-1d4+3", "Damage", "everyone")


def _call_and_rule(action, hero):
    skill = action.campaign.skills.first()
    rain = Situation((Modifier(-1, type="circumstance", source="Rain"),))
    call = calls.call_each(action, calls.Call([hero], skill, dc=2, dc_hidden=True, terms=rain))
    answer = rolling.roll(action, Attempt.answering(action.campaign, call.parts.get()), Wish())
    rulings.void(action, answer, "Cocked die")
    calls.call_opposed(action, calls.Side(hero, skill), calls.Side(name="A guard", base=4))


def _think_again(action):
    campaign = action.campaign
    rates.set_rate(campaign, 1, Rate(10_00, 2, 6, 4, 1))
    ilsabet = campaign.characters.get(name="Ilsabet Moor")
    boosts.take(action, ilsabet, 10, campaign.core_levels.first(), None)
    sheet, jory = load_d10_sheet(campaign, ilsabet), campaign.trainers.get(place=None)
    training = requests.ask(action, sheet, campaign.skills.get(name="Survival"), ilsabet.place)
    approval.approve(action, sheet, training, approval.Terms(jory, 5_00, quest="A map"), spend_banked=False)
    undo.undo(action, changes.cancel(action, training, 5_00, "A quarrel"))
    undo.undo(action, days.credit(action, load_d10_sheet(campaign, ilsabet), None, 9))


def _retire(action, skill):
    with lists.sheets_following(action, "A skill was retired", lambda *consequences: None):
        lists.retire_skill(skill, retired=True)


def download(member, name="export_campaign", *rows):
    response = client_for(member).get(reverse(name, args=[member.campaign_id, *(row.pk for row in rows)]))
    assert response["Content-Disposition"].startswith("attachment")
    return response.getvalue()


def upload(person, url, content):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    return client_for(person).post(url, {"file": SimpleUploadedFile("export.json", content)})


def import_as(name, content):
    """Returns the importer's seat."""
    response = upload(account(name), reverse("import_campaign"), content)
    assert response.status_code == 302, words(response)
    return Member.objects.latest("pk")
