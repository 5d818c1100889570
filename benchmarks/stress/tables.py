"""What a client needs to know of the campaign it plays in."""

from dataclasses import dataclass

from django.urls import reverse


@dataclass(frozen=True)
class Person:
    session: str
    character: int | None = None  # The DM has none.


@dataclass(frozen=True)
class Table:
    campaign: int
    dm: Person
    players: list[Person]
    skills: list[int]
    trainer: int
    front_page: str

    @property
    def people(self) -> list[Person]:
        return [self.dm, *self.players]

    def url(self, name: str, *ids: int | None) -> str:
        return reverse(name, args=[self.campaign, *ids])

    def page_of(self, person: Person) -> str:
        return self.url("characters:sheet", person.character) if person.character else self.front_page

    def panel(self, player: Person, skill: int) -> str:
        return f"{self.url('rolls:panel', player.character)}?skill={skill}"
