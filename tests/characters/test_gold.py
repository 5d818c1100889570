import csv
import io
import re

import pytest
from django.db import IntegrityError, transaction

from characters.models import Character
from tests.cast import HTMX, client_for, form_in, submit, words


def purse(character):
    """The sheet's figure, which must equal the sum of its ledger."""
    gold = Character.objects.get(pk=character.pk).gold
    assert gold == sum(character.changes.filter(kind="gold").values_list("amount", flat=True))
    return gold


def record(cast, direction, amount, **fields):
    url = cast.url("characters:gold", cast.hero)
    return submit(client_for(cast.player), url, direction=direction, amount=amount, **fields)


def test_a_tenth_added_ten_times_is_exactly_one(cast):
    for _ in range(10):
        record(cast, "gain", "0.1")
    assert purse(cast.hero) == 2001_00


def test_gold_never_goes_below_zero(cast):
    assert "has 2,000 gp, which is 0.01 gp short" in words(record(cast, "spend", "2,000.01"))
    record(cast, "spend", "2000 gp")
    assert purse(cast.hero) == 0
    with pytest.raises(IntegrityError), transaction.atomic():
        Character.objects.update(gold=-1)


def test_a_gift_leaves_one_purse_and_enters_another(cast):
    record(cast, "give", " 250 ", to=cast.friend.pk, reason="The ferry")
    assert (purse(cast.hero), purse(cast.friend)) == (1750_00, 650_00)
    assert cast.friend.changes.latest("id").reason == "From Wren Ashby: The ferry"
    assert "Choose who gets it" in words(record(cast, "give", "1"))


def test_a_resend_pays_once_but_a_changed_form_pays_again(cast):
    player, url = client_for(cast.player), cast.url("characters:gold", cast.hero)
    form = form_in(player.get(url), url) | {"direction": "spend", "amount": "10"}
    player.post(url, form, headers=HTMX)
    again = player.post(url, form, headers=HTMX)
    assert "already done" in again["HX-Trigger"]
    assert purse(cast.hero) == 1990_00
    player.post(url, form | {"amount": "5"})
    assert purse(cast.hero) == 1985_00


def test_a_refused_form_can_be_sent_again_once_it_would_work(cast):
    player, url = client_for(cast.player), cast.url("characters:gold", cast.hero)
    form = form_in(player.get(url), url) | {"direction": "spend", "amount": "3000"}
    assert "short" in words(player.post(url, form))
    record(cast, "gain", "1000")
    player.post(url, form)
    assert purse(cast.hero) == 0


def test_the_party_is_paid_in_one_action_and_a_split_loses_nothing(cast):
    dm, url = client_for(cast.dm), cast.url("characters:award")
    submit(dm, url, amount="100")
    submit(dm, url, amount="0.05", split="on")
    assert (purse(cast.hero), purse(cast.friend)) == (2100_03, 500_02)


def test_if_one_cannot_pay_nobody_is_charged(cast):
    response = submit(client_for(cast.dm), cast.url("characters:award"), amount="500", direction="spend")
    assert "Osk Brannock has 400 gp" in words(response)
    assert (purse(cast.hero), purse(cast.friend)) == (2000_00, 400_00)


def test_the_timelines_balances_chain_across_pages_and_end_at_the_sheets_figure(cast):
    for _ in range(45):
        record(cast, "spend", "1")
    player, url, balances = (
        client_for(cast.player),
        f"{cast.url('characters:timeline', cast.hero)}?topic=gold",
        [],
    )
    while url:
        page = player.get(url)
        balances += re.findall(r'data-label="now">([\d,]+) gp', page.text)
        url = next(iter(re.findall(r'href="([^"]+)">Older', page.text)), "").replace("&amp;", "&")
    assert balances == [f"{gold:,}" for gold in range(1955, 2001)]


@pytest.mark.parametrize("reason", ["=1+1", "+1", "-1", "@SUM(A1)"])
def test_the_timelines_csv_keeps_text_as_text_and_numbers_as_numbers(cast, reason):
    record(cast, "spend", "12.5", reason=reason)
    response = client_for(cast.other).get(cast.url("characters:timeline_csv", cast.hero))
    last = list(csv.DictReader(io.StringIO(response.content.decode("utf-8-sig"))))[-1]
    assert (last["Change"], last["Balance"], last["Why"], last["By"]) == (
        "-12.5",
        "1987.5",
        f"'{reason}",
        "player",
    )
