"""A d20 cast, with the steps that its tests share."""

from characters.models import Character
from characters.systems import load_d20_sheet
from tests.cast import client_for, form_in, submit, words


class Table:
    def __init__(self, cast):
        self.cast, self.campaign = cast, cast.campaign
        self.dm, self.player = client_for(cast.dm), client_for(cast.player)

    def ranger(self, name, owner=None, **options):
        character = self.cast.character(name, owner, level=3, DEX=2, WIS=2, **options)
        Character.objects.filter(pk=character.pk).update(
            character_class=self.row("classes", "Ranger"), race=self.row("races", "Elf")
        )
        return character

    def row(self, kind, name):
        return getattr(self.campaign, kind).get(name=name)

    def keys(self, *names):
        return [self.cast.skill(name).pk for name in names]

    def sheet(self, character=None):
        return load_d20_sheet(self.campaign, Character.objects.get(pk=(character or self.cast.hero).pk))

    def ranks(self, character=None):
        build = self.sheet(character).build
        return {build.skills[skill]: rank for skill, rank in build.bought.items()}

    def rank_fields(self, ranks):
        return {f"rank_{self.cast.skill(name).pk}": rank for name, rank in ranks.items()}

    def spend(self, client=None, character=None, **ranks):
        url = self.cast.url("d20:spend", character or self.cast.hero)
        return submit(client or self.player, url, **self.rank_fields(ranks))

    def choose(self, **fields):
        return submit(self.player, self.cast.url("d20:talents", self.cast.hero), **fields)

    def history(self):
        return words(self.player.get(self.cast.url("characters:timeline", self.cast.hero)))

    def news(self):
        return " ".join(self.cast.hero.notices.values_list("text", flat=True))

    def confirmed(self, client, url, character=None, **changes):
        """Send a change, see that nothing happens until it is confirmed, and return what was shown."""
        before = self.sheet(character).build
        warning = submit(client, url, **changes)
        assert "Nothing has changed yet" in words(warning)
        assert self.sheet(character).build == before
        assert client.post(url, form_in(warning, url)).status_code == 302
        after = self.sheet(character).build
        assert after == after.made_legal()
        return words(warning)
