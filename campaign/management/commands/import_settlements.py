import io
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from campaign.actions import acting
from campaign.engine.errors import Refused
from campaign.engine.settlements import size_of
from campaign.models import Member, Role
from campaign.world_import.importing import MOST_SCALE, Options, import_places, scaled
from campaign.world_import.reading import Place, read_places


class Command(BaseCommand):
    help = "Read settlements from a CSV file. Without --campaign, only print them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path, metavar="FILE", help="a spreadsheet saved as CSV, or a burgs export")
        add(
            "--campaign",
            type=int,
            metavar="ID",
            help="import into this one: the number after /c/ in its address",
        )
        add("--scale", type=int, default=100, metavar="PERCENT", help="scale every population (default: 100)")
        add("--hidden", action="store_true", help="hide new places from the players")
        add("--public-notes", action="store_true", help="let the players read the file's notes")

    def handle(self, *args: Any, file: Path | str, campaign: int | None, **given: Any) -> None:
        options = Options(given["scale"], given["hidden"], given["public_notes"])
        if not 1 <= options.scale <= MOST_SCALE:
            raise CommandError(f"The scale is a percentage from 1 to {MOST_SCALE:,}.")
        try:
            with Path(file).open("rb") as opened:
                places = read_places(opened)
            report = _listing(places, options) if campaign is None else _import(campaign, places, options)
        except OSError as error:
            raise CommandError(f"{file} cannot be read: {error.strerror}.") from None
        except Refused as refusal:
            raise CommandError(f"Nothing was imported. {refusal}") from None
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # A Windows pipe cannot spell every name.
        self.stdout.write(report)


def _listing(places: list[Place], options: Options) -> str:
    populations = ((place.name, scaled(place, options.scale)) for place in places)
    return "\n".join(f"{name}\t{people}\t{size_of(people).name}" for name, people in populations)


def _import(campaign_id: int, places: list[Place], options: Options) -> str:
    dm = Member.objects.filter(campaign__id__exact=campaign_id, role=Role.DM).first()
    if dm is None:
        raise Refused(f"There is no campaign {campaign_id}. Its number comes after /c/ in its address.")
    with acting(dm) as action:
        if not action.campaign.has_training:
            raise Refused(f"{action.campaign} uses the d20 system, which has no settlements.")
        if action.campaign.archived:
            raise Refused(f"{action.campaign} is archived. A DM can reopen it in its settings.")
        return import_places(action, places, options).summary()
