"""The people, characters and helpers that the tests share."""

from dataclasses import dataclass
from html import unescape
from html.parser import HTMLParser

from django.test import Client
from django.urls import reverse
from django.utils.html import strip_tags

from campaign.actions import acting
from campaign.models import Campaign, Member, User
from characters import ledger
from characters.models import Character
from characters.services import roster
from tenday import campaigns

PASSWORD = "a long walk to Marrowgate"
HTMX = {"HX-Request": "true"}


def account(name):
    user = User.objects.filter(username=name).first() or User(username=name)
    if not user.pk:
        user.set_password(PASSWORD)
        user.save()
    return user


def client_for(person):
    """Signed in as a user, or as a member's user."""
    client = Client()
    client.force_login(getattr(person, "user", person), "django.contrib.auth.backends.ModelBackend")
    return client


def loaded(*faces):
    """Dice that show these faces in turn, and fail if asked for more."""
    return lambda sides, faces=iter(faces): next(faces)  # noqa: B008


def words(response):
    """A page's text, as one line."""
    return " ".join(unescape(strip_tags(response.text)).split())


class _Inputs(HTMLParser):
    def __init__(self, action):
        super().__init__()
        self.action, self.inside, self.open, self.values = action, False, None, {}

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.inside = attrs.get("action") == self.action
        elif not self.inside:
            return
        elif tag == "input" and "name" in attrs:
            ticks = attrs.get("type") in ("checkbox", "radio")
            if "checked" in attrs or not ticks:
                self.values.setdefault(attrs["name"], []).append(attrs.get("value", "on" if ticks else ""))
        elif tag in ("select", "textarea"):
            self.open = (tag, attrs["name"])
        elif tag == "option" and ("selected" in attrs or self.open[1] not in self.values):
            self.values[self.open[1]] = [attrs["value"]]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.values[self.open[1]] = [data.removeprefix("\n")]

    def handle_endtag(self, tag):
        self.inside &= tag != "form"
        if tag in ("select", "textarea"):
            self.open = None


def form_in(response, action):
    """What a browser would send if the form with that action were submitted untouched."""
    inputs = _Inputs(action)
    inputs.feed(response.text)
    assert inputs.values, f"No form is sent to {action}."
    return inputs.values


def submit(client, url, **changes):
    """Open the form at an address, change some fields, and send it. A redirect means that it worked."""
    return client.post(url, form_in(client.get(url), url) | changes)


@dataclass
class Cast:
    campaign: Campaign
    dm: Member
    player: Member
    other: Member
    outsider: User
    hero: Character = None  # the player's
    friend: Character = None  # the other player's

    @classmethod
    def gather(cls, system):
        dm = campaigns.start(account("dm"), f"The {system} road", system)
        player, other = (dm.campaign.members.create(user=account(name)) for name in ("player", "other"))
        outsider = campaigns.start(account("outsider"), "Another table", system).user
        cast = cls(dm.campaign, dm, player, other, outsider)
        nimble = {"AGI" if system == "d10" else "DEX": 3}
        cast.hero = cast.character("Wren Ashby", player, gold=2_000_00, **nimble)
        cast.friend = cast.character("Osk Brannock", other, gold=400_00, STR=3)
        return cast

    def character(self, name, owner=None, *, npc=False, draft=False, tiers=None, place=None, **numbers):
        """`numbers` are the level, the gold in hundredths, and abilities by their keys."""
        with acting(self.dm) as action:
            sheet = roster.blank_sheet(action.campaign, owner, npc=npc)
            event = roster.save_sheet(action, sheet, {"name": name, **numbers}, roster.STARTING_POSITION)
            for skill, tier in (tiers or {}).items():
                ledger.change_tier(event, sheet.character, self.skill(skill), tier, roster.STARTING_POSITION)
            ledger.move(event, sheet.character, place)
            if not (draft or npc):
                roster.accept(action, sheet.character)
        sheet.character.notices.all().delete()
        return sheet.character

    def skill(self, name):
        return self.campaign.skills.get(name=name)

    def tier(self, character, skill):
        return character.proficiencies.filter(skill__name=skill).values_list("tier", flat=True).first() or 0

    def url(self, name, *rows):
        return reverse(name, args=[self.campaign.pk, *(getattr(row, "pk", row) for row in rows)])
