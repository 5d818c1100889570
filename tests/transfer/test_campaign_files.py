import json
import threading

import pytest
from django.apps import apps
from django.db import connection
from django.urls import reverse

from campaign.actions import acting
from campaign.models import Campaign, Invite, Member, ServerPolicy
from rolls import rolling
from tenday import campaigns
from tenday.cli import OWN_APPS
from tenday.transfer import exporting
from tenday.transfer.tables import SETTINGS, TABLES
from tests.cast import account, client_for, submit, words
from tests.transfer.used import download, import_as, upload, well_used

pytestmark = pytest.mark.django_db
both_systems = pytest.mark.parametrize("system", ["d10", "d20"])

# What belongs to a server. A model or field that is named in neither has to make the journey.
MODELS_THAT_STAY = {"User", "Member", "Invite", "Receipt", "ServerPolicy", "FormerPlayer"}
FIELDS_THAT_STAY = {
    "Campaign.awaits_rolls",
    "Campaign.revision",
    "Campaign.state_revision",
    "Character.owner",
    "Entry.roller",
}


def stored(campaign_id):
    """Every value of every row as the ORM reads it, with each id replaced by its row's position."""
    rows = {table.model: list(table.rows_of(campaign_id)) for table in (SETTINGS, *TABLES)}
    positions = {(model, row.pk): at for model in rows for at, row in enumerate(rows[model])}

    def value(row, field):
        if field.many_to_many:
            return sorted(positions[type(each), each.pk] for each in getattr(row, field.name).all())
        raw = getattr(row, field.attname)
        return positions[field.related_model, raw] if field.is_relation and raw else raw

    return {
        f"{model.__name__}.{field.name}": [value(row, field) for row in rows[model]]
        for model in rows
        for field in (*model._meta.concrete_fields, *model._meta.many_to_many)
        if not field.primary_key and f"{model.__name__}.{field.name}" not in FIELDS_THAT_STAY
    }


def test_every_model_travels_or_is_known_to_stay():
    own = {model.__name__ for model in apps.get_models() if model._meta.app_label in OWN_APPS}
    assert own - MODELS_THAT_STAY == {table.model.__name__ for table in (SETTINGS, *TABLES)}


def test_every_field_travels_or_is_known_to_stay():
    left_out = {
        f"{table.model.__name__}.{field.name}"
        for table in (SETTINGS, *TABLES)
        for field in table.model._meta.concrete_fields
        if field not in table.fields and field.name not in ("id", "campaign", "folded_name")
    }
    assert left_out == FIELDS_THAT_STAY


@both_systems
@pytest.mark.parametrize("used", [False, True])
def test_export_import_export_gives_the_same_content(system, used):
    dm = well_used(system) if used else campaigns.start(account("dm"), "New", system)
    original = stored(dm.campaign_id)
    file = download(dm)
    heir = import_as("heir", file)
    assert heir.is_dm
    assert json.loads(download(heir)) == json.loads(file)
    assert stored(heir.campaign_id) == original == stored(dm.campaign_id)


def test_the_well_used_campaigns_have_rows_in_every_table():
    files = [json.loads(download(well_used(system))) for system in ("d10", "d20")]
    assert [table.name for table in TABLES if not any(file.get(table.name) for file in files)] == []


def test_a_file_saved_again_by_an_editor_imports_the_same():
    file = json.loads(download(well_used("d20")))
    text = json.dumps(file, indent="\t", sort_keys=True).replace("\n", "\r\n")
    assert json.loads(download(import_as("heir", text.encode("utf-8-sig")))) == file


def test_no_account_or_token_travels_and_names_are_never_matched(cast):
    Invite.objects.update_or_create(campaign=cast.campaign, defaults={"token": "a-secret-token"})
    file = download(cast.dm)
    assert b"a-secret-token" not in file
    assert cast.dm.user.password.encode() not in file
    campaign = import_as("player", file).campaign
    assert [str(member) for member in campaign.members.all()] == ["player"]
    assert not campaign.characters.exclude(owner=None).exists()


@both_systems
def test_characters_are_handed_over_and_secret_rolls_stay_with_the_dm(system):
    heir = import_as("heir", download(well_used(system)))
    campaign = heir.campaign
    newcomer = campaign.members.create(user=account("player"))
    hero = campaign.characters.get(former_player__name="player")
    url = reverse("hand_over_characters", args=[campaign.pk])
    assert "Was played by player" in words(client_for(heir).get(url))
    assert submit(client_for(heir), url, **{f"character_{hero.pk}": newcomer.pk}).status_code == 302
    assert newcomer.characters.get() == hero

    log = reverse("rolls:log", args=[campaign.pk])
    for secret in ("A private matter", "A blind matter"):
        assert secret in words(client_for(heir).get(log))
        assert secret not in words(client_for(newcomer).get(log))
    assert "the DM calls for" in words(client_for(newcomer).get(log))


def test_the_host_decides_who_may_import(cast):
    file = download(cast.dm)
    ServerPolicy.objects.update_or_create(pk=1, defaults={"anyone_starts_campaigns": False})
    before = Campaign.objects.count()
    assert upload(cast.player, reverse("import_campaign"), file).status_code == 403
    assert Campaign.objects.count() == before


@pytest.mark.django_db(transaction=True)
def test_an_export_is_one_snapshot_and_keeps_no_writer_waiting(cast):
    before = download(cast.dm)

    def roll():
        with acting(cast.dm) as action:
            rolling.roll_plain(action, "d6", "", "everyone")
            action.campaign.skills.update(description="Changed meanwhile")
        connection.close()

    class Interrupted(list):
        def write(self, piece):
            if not self:
                writer = threading.Thread(target=roll)
                writer.start()
                writer.join()
            self.append(piece)

    exporting.write_campaign(cast.campaign.pk, pieces := Interrupted())
    assert b"".join(pieces) == before
    assert b"Changed meanwhile" in download(cast.dm)


@both_systems
def test_deleting_takes_the_name_and_leaves_nothing_but_other_campaigns(system, monkeypatch):
    original = well_used(system)
    kept = stored(original.campaign_id)
    counts = {model: model.objects.count() for model in apps.get_models(include_auto_created=True)}
    dm = import_as("dm", download(original))
    Campaign.objects.filter(pk=dm.campaign_id).update(archived=True, name="Wren’s road")
    signals = []
    monkeypatch.setattr("campaign.live.announce", lambda *args, **kwargs: signals.append((args, kwargs)))
    client, url = client_for(dm), reverse("delete_campaign", args=[dm.campaign_id])

    assert "That is not its name" in words(submit(client, url, name="Another road"))
    assert Member.objects.filter(pk=dm.pk).exists()
    assert submit(client, url, name="wren's road ").url == reverse("campaigns")
    connection.check_constraints()
    grown = {model.__name__ for model, count in counts.items() if model.objects.count() != count}
    assert grown == {"Session", "Receipt"}
    assert stored(original.campaign_id) == kept
    assert ((dm.campaign_id,), {"reauthorise": True}) in signals
