"""Campaigns of a DM and four players, all signed in, with a trainer who travels with them."""

from django.conf import settings
from django.db import transaction

from benchmarks.stress.tables import Person, Table
from campaign.actions import Action, acting
from campaign.engine.teaching import Rank
from campaign.models import Member, User
from characters.services import roster
from tenday import campaigns
from tests.cast import client_for
from training.models import Trainer, TrainerRank

NAMES = ("Wren Ashby", "Osk Brannock", "Ilse Varn", "Tam Orrel")
STARTING_GOLD = 100_000_00
FIRST_DAY = 1


@transaction.atomic
def seat_tables(count: int) -> list[Table]:
    return [_seat_table(number) for number in range(count)]


def _seat_table(number: int) -> Table:
    founder = User.objects.create(username=f"dm-{number}", is_host=True)
    dm = campaigns.start(founder, f"Table {number}", day=FIRST_DAY)
    campaign = dm.campaign
    skills = list(campaign.skills.values_list("pk", flat=True))
    trainer = Trainer.objects.create(campaign=campaign, name="Old Maud")
    TrainerRank.objects.bulk_create(
        TrainerRank(trainer=trainer, skill_id=skill, rank=Rank.GRANDMASTER) for skill in skills
    )
    with acting(dm) as action:
        players = [_seat_player(action, name) for name in NAMES]
    return Table(campaign.pk, Person(_sign_in(dm)), players, skills, trainer.pk, campaign.get_absolute_url())


def _seat_player(action: Action, name: str) -> Person:
    user = User.objects.create(username=f"{name.split()[0]}-{action.campaign.pk}")
    member = action.campaign.members.create(user=user)
    sheet = roster.blank_sheet(action.campaign, member, npc=False)
    numbers = {"name": name, "gold": STARTING_GOLD, **dict.fromkeys(sheet.character.abilities, 3)}
    roster.save_sheet(action, sheet, numbers, roster.STARTING_POSITION)
    roster.accept(action, sheet.character)
    return Person(_sign_in(member), sheet.character.pk)


def _sign_in(member: Member) -> str:
    return str(client_for(member).cookies[settings.SESSION_COOKIE_NAME].value)
