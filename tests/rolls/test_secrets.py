"""A secret is kept if two worlds that differ only in it look the same to a player, byte for byte."""

import re

import pytest
from django.db import connection, transaction

from campaign.models import Campaign
from tests.cast import HTMX, client_for, submit
from tests.rolls.table import answer, call, latest, log, roll, rule, send

NOISE = re.compile(
    r'name="(csrfmiddlewaretoken|once)" value="[^"]*"|<time.*?</time>|\d{4}-\d\d-\d\d[ T]\d\d:\d\d:[\d.]+'
)


def everything(cast, member, replies=()):
    """All that a member can fetch about the rolls and the party."""
    client, entries = client_for(member), list(cast.campaign.entries.order_by("id"))
    characters = list(cast.campaign.characters.order_by("id"))
    filters = [
        "",
        *(f"?outcome={outcome}" for outcome in ("passed", "failed", "critical_success", "critical_failure")),
        *(f"?character={character.pk}" for character in characters),
        f"?skill={cast.skill('Stealth').pk}",
    ]
    urls = [
        *(cast.url(name) for name in ("table", "characters:list", "campaign:stream", "rules")),
        f"{cast.url('rolls:catch_up')}?log&since={Campaign.objects.get(pk=cast.campaign.pk).state_revision}",
        *(cast.url(name) + query for name in ("rolls:log", "rolls:export") for query in filters),
        *(
            cast.url(name, character)
            for name in (
                "characters:sheet",
                "characters:timeline",
                "characters:timeline_csv",
                "characters:gold",
                "export_character",
            )
            for character in characters
        ),
        *(
            cast.url(f"rolls:{name}", entry)
            for name in ("entry", "result", "answer", "answer_odds", "reroll")
            for entry in entries
        ),
    ]
    responses = [*replies, *(client.get(url, headers=HTMX) for url in urls)]
    return [NOISE.sub("", f"{each.status_code} {each.getvalue().decode()}") for each in responses]


def seen_in_worlds(cast, member, *worlds):
    """Each world is played from the same start, and gets the same row numbers."""
    seen, unused = [], None
    for play in worlds:
        with transaction.atomic(), connection.cursor() as cursor:
            if connection.vendor == "postgresql":  # Its sequences do not roll back.
                cursor.execute("SELECT MAX(last_value) + 1 FROM pg_sequences")
                unused = unused or cursor.fetchone()[0]
                cursor.execute("SELECT setval(oid, %s) FROM pg_class WHERE relkind = 'S'", [unused])
            seen.append(everything(cast, member, play() or ()))
            transaction.set_rollback(True)
    return seen


def test_the_comparison_notices_dice_that_are_not_secret(cast):
    first, second = seen_in_worlds(
        cast, cast.other, lambda: [send(cast, faces="8 9")], lambda: [send(cast, faces="1 2")]
    )
    assert first[1:] != second[1:]


@pytest.mark.parametrize(
    ("audience", "member"), [("blind", "player"), ("blind", "other"), ("private", "other")]
)
def test_secret_dice_and_their_outcome_are_in_no_byte(cast, audience, member):
    def world(faces):
        def play():
            reply = send(cast, dc="2", faces=faces, audience=audience)
            return [reply] if member == "player" else []

        return play

    first, second = seen_in_worlds(cast, getattr(cast, member), world("10 10"), world("1 1"))
    assert first == second


@pytest.mark.parametrize("answered", [False, True])
def test_a_hidden_dc_is_in_no_byte_even_where_the_tier_would_pass_it(cast, answered):
    expert = cast.character("Ila", cast.player, AGI=1, tiers={"Stealth": 3})

    def world(dc):
        def play():
            entry = call(cast, dc=dc, dc_hidden="on")
            if answered:
                answer(cast, entry, expert, faces="8 2 2 1")
                answer(cast, entry, cast.friend, faces="10")

        return play

    first, second = seen_in_worlds(cast, cast.player, world("1"), world("7"))
    assert first == second


def test_a_blind_call_tells_its_rollers_nothing(cast):
    def world(faces):
        def play():
            answer(cast, call(cast, dc="1", audience="blind"), cast.hero, by=cast.dm, faces=faces)

        return play

    first, second = seen_in_worlds(cast, cast.player, world("10 10"), world("1 1"))
    assert first == second


def test_a_hidden_npcs_name_and_numbers_are_in_no_byte(cast):
    def world(name, instinct):
        def play():
            npc = cast.character(name, npc=True, gold=50_00, AGI=2, INS=instinct)
            dm = client_for(cast.dm)
            submit(dm, cast.url("characters:new_effect", npc), name=f"{name}’s cloak", dice="1")
            submit(dm, cast.url("characters:gold", npc), direction="give", amount="5", to=cast.hero.pk)
            roll(cast, "Perception", npc, by=cast.dm)
            rule(cast, "reveal", roll(cast, character=npc, by=cast.dm, faces="8 9"))
            call(cast, "Perception", dc="1", characters=[cast.hero.pk, npc.pk])
            sides = {"first": cast.hero.pk, "second": npc.pk}
            skills = {"first_skill": cast.skill("Stealth").pk, "second_skill": cast.skill("Perception").pk}
            submit(dm, cast.url("rolls:opposed"), **sides, **skills)
            assert latest(cast).kind == "opposed"

        return play

    first, second = seen_in_worlds(cast, cast.player, world("Vizier", 1), world("Assassin", 9))
    assert first == second


def test_the_dm_sees_a_blind_roll_and_can_reveal_it(cast):
    entry = roll(cast, dc="1", faces="8 9", audience="blind")
    assert "2 successes" in log(cast, cast.dm)
    assert "Wren Ashby · Stealth Blind" in log(cast)
    assert "Wren Ashby · Stealth" not in log(cast, cast.other)
    rule(cast, "reveal", entry)
    assert "2 successes against DC 1" in log(cast, cast.other)
