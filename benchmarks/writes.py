"""What a game night asks most: the panel's fragments, and the writes. Each write is committed to disk."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from benchmarks.timing import Browser, Environ, Job, Timed, floor_of, measure, send
from campaign.models import Campaign
from characters.models import Character
from tests.cast import Cast
from training.models import State, Training


class Table:
    """The next request of each kind, with whatever must happen first."""

    def __init__(self, cast: Cast) -> None:
        self.cast = cast
        self.player, self.dm = Browser(cast.player), Browser(cast.dm)
        self.skill = cast.skill("Stealth" if cast.campaign.has_training else "Listen")
        self.party = [character.pk for character in Character.objects.party(cast.campaign)]
        self.switch = cycle(("false", "true"))

    def _panel(self, name: str) -> str:
        return f"{self.cast.url(name, self.cast.hero)}?skill={self.skill.pk}"

    def _in_the_rain(self, name: str) -> Environ:
        rain = {"modifier_amount": -1, "modifier_source": "Rain", "modifier_type": "circumstance"}
        return self.player.post(self._panel(name), place="panel", dc=2, audience="everyone", **rain)

    def open_the_panel(self) -> Environ:
        return self.player.get(self._panel("rolls:panel"), htmx=True)

    def odds(self) -> Environ:
        return self._in_the_rain("rolls:odds")

    def roll(self) -> Environ:
        return self._in_the_rain("rolls:panel")

    def catch_up(self) -> Environ:
        known = Campaign.objects.get(pk=self.cast.campaign.pk).revision
        send(self.roll())
        return self.dm.get(f"{self.cast.url('rolls:catch_up')}?log&since={known}", htmx=True)

    def call_a_check(self) -> Environ:
        fields = {"skill": self.skill.pk, "dc": 2, "characters": self.party[:4], "audience": "everyone"}
        return self.dm.post(self.cast.url("rolls:call"), **fields)

    def the_sheet_while_called(self) -> Environ:
        if not self.cast.hero.entries.filter(waiting=True).exists():
            send(self.call_a_check())
        return self.player.get(self.cast.hero.get_absolute_url())

    def answer_a_call(self) -> Environ:
        send(self.call_a_check())
        part = self.cast.hero.entries.filter(waiting=True).latest("id")
        return self.player.post(self.cast.url("rolls:answer", part))

    def record_gold(self) -> Environ:
        return self.player.post(self.cast.url("characters:gold", self.cast.hero), direction="gain", amount=1)

    def step_a_tracker(self) -> Environ:
        hero = self.cast.hero
        return self.player.post(
            self.cast.url("characters:step_tracker", hero, hero.trackers.first()), amount=1
        )

    def switch_an_effect(self) -> Environ:
        url = self.cast.url("characters:switch_effect", self.cast.hero, self.cast.hero.effects.first())
        return self.player.post(url, active=next(self.switch))

    def pay_the_party(self) -> Environ:
        return self.dm.post(
            self.cast.url("characters:award"), amount=1, direction="gain", characters=self.party
        )

    def _stealth(self, state: str) -> Training | None:
        return Training.objects.filter(character=self.cast.hero, skill=self.skill, state=state).first()

    def ask_for_training(self) -> Environ:
        if approved := self._stealth(State.APPROVED):
            send(self.dm.post(self.cast.url("training:cancel", approved), refund=1))
        if waiting := self._stealth(State.REQUESTED):
            send(self.player.post(self.cast.url("training:withdraw", waiting)))
        quill = self.cast.campaign.trainers.get(name="Old Quill")
        return self.player.post(
            self.cast.url("training:ask", self.cast.hero, self.skill, quill), offer="gold"
        )

    def approve(self) -> Environ:
        send(self.ask_for_training())
        waiting = self._stealth(State.REQUESTED)
        assert waiting
        return self.dm.post(self.cast.url("training:approve", waiting), price=1, trainer=waiting.trainer_id)

    def preview_a_tenday(self) -> Environ:
        return self.dm.post(self.cast.url("training:pass_preview"), days=10, doing="downtime")

    def _last_days(self) -> Environ | None:
        event = self.cast.campaign.events.filter(kind="days", undone=False, day__gt=2).last()
        return self.dm.post(self.cast.url("training:undo", event)) if event else None

    def pass_a_tenday(self) -> Environ:
        if undo := self._last_days():
            send(undo)
        return self.dm.post(self.cast.url("training:pass_days"), days=10, doing="downtime")

    def undo_a_tenday(self) -> Environ:
        send(self.pass_a_tenday())
        undo = self._last_days()
        assert undo
        return undo

    def jobs(self) -> list[Job]:
        shared = [
            self.open_the_panel,
            self.odds,
            self.roll,
            self.catch_up,
            self.the_sheet_while_called,
            self.call_a_check,
            self.answer_a_call,
        ]
        sheets = [self.record_gold, self.step_a_tracker, self.switch_an_effect, self.pay_the_party]
        training = [
            self.ask_for_training,
            self.approve,
            self.preview_a_tenday,
            self.pass_a_tenday,
            self.undo_a_tenday,
        ]
        return [*shared, *sheets, *(training if self.cast.campaign.has_training else [])]


def run(casts: Sequence[Cast]) -> Iterator[Timed]:
    floor = floor_of(casts[0])
    for jobs in zip(*(Table(cast).jobs() for cast in casts), strict=True):
        yield measure(jobs[0].__name__.replace("_", " "), floor, jobs)
