"""Nothing hidden is in any byte that a player can fetch."""

import re
from html import unescape

from tests.cast import client_for, submit, words
from tests.school import fresh

SECRET = re.compile("zzyx", re.IGNORECASE)
ADDRESS = re.compile(r'(?:href|action|hx-get)="([/?][^"#]*)')
TOKEN = re.compile(r'name="(csrfmiddlewaretoken|once|was)" value="[^"]*"|data-revision="\d+"')


def crawl(cast, *more):
    """Every page that a player can reach by links, and the searches that could find a secret."""
    player, home = client_for(cast.player), cast.url("table")
    stealth = cast.skill("Stealth").pk
    searches = ["world:list", "world:trainers", "world:coverage"]
    plan = cast.url("training:skill", cast.hero, stealth)
    waiting = [
        home,
        *more,
        *(f"{cast.url(name)}?q={text}" for name in searches for text in ("zz", "stealth")),
        f"{cast.url('world:list')}?teaches=5",
        f"{plan}?goal=5&q=zz",
        f"{cast.url('campaign:places')}?search=zz",
    ]
    pages = {}
    while waiting:
        url = waiting.pop()
        skill = re.search(r"/characters/\d+/training/(\d+)|skill=(\d+)", url)
        if url in pages or not url.startswith(home) or (skill and int(skill[1] or skill[2]) != stealth):
            continue
        response = player.get(url, follow=True)
        pages[url] = TOKEN.sub("", response.getvalue().decode())
        for address in map(unescape, ADDRESS.findall(pages[url])):
            waiting.append(url.split("?")[0] + address if address.startswith("?") else address)
    return pages


def hide_things(school):
    city = school.settlement("Zzyx City", 90_000, hidden=True, region="Zzyxia")
    school.trainer("Zzyx of the City", city, Stealth=6)
    school.trainer("Zzyx the Guide", None, Stealth=6, hidden=True)
    local = school.trainer(
        "Zzyx the Cheap", school.town, Stealth=6, hidden=True, exceptional=True, price_percent=7
    )
    school.cast.campaign.settlements.update(dm_notes="Zzyx")
    school.cast.campaign.trainers.update(dm_notes="Zzyx")
    return city, local


def test_hidden_things_change_no_byte_that_a_player_can_fetch(cast, school):
    school.move(school.town)
    school.rest(3)
    school.ask(school.town, who=cast.friend)
    before = crawl(cast)

    hide_things(school)

    assert cast.url("world:settlement", school.town) in before
    assert crawl(cast) == before


def test_nothing_hidden_shows_in_refusals_news_logs_or_ledgers(cast, school):
    city, local = hide_things(school)
    school.undo(school.approve(school.ask(school.town), trainer=school.quill))
    school.approve(cast.hero.trainings.get(), trainer=school.quill)
    school.rest(9)
    player, ids = client_for(cast.player), (cast.hero, cast.skill("Athletics"))

    refusals = [
        player.post(cast.url("training:ask", *ids, local)),
        player.post(cast.url("training:ask_anyone", *ids), {"place": city.pk}),
        player.get(f"{cast.url('training:ask_anyone', *ids)}?place={city.pk}"),
    ]
    pages = crawl(cast, cast.url("world:settlement", city))

    assert refusals[0].status_code == 404
    assert not [response for response in refusals if SECRET.search(response.text)]
    assert not [url for url, text in pages.items() if SECRET.search(text)]
    assert SECRET.search(client_for(cast.dm).get(cast.url("world:trainers")).text)


def test_a_hidden_trainer_whom_the_dm_names_becomes_known_with_their_home(cast, school):
    spire = school.settlement("The Spire", 90, hidden=True)
    unseen = school.trainer("The Unseen", spire, Stealth=6, hidden=True)

    school.approve(school.ask(), trainer=unseen)

    assert "The Unseen" in words(client_for(cast.other).get(cast.url("world:settlement", spire)))


def test_what_the_players_history_names_cannot_be_hidden_again(cast, school):
    dm, spire = client_for(cast.dm), school.settlement("The Spire", 90, hidden=True)
    school.move(school.hamlet)
    school.move(None)
    school.undo(school.approve(school.ask(school.town), trainer=school.quill))

    def hide(name, row, **changes):
        return words(submit(dm, cast.url(name, row), **changes or {"hidden": "on"}))

    assert "it is in Wren Ashby’s timeline" in hide("world:edit_settlement", school.hamlet)
    assert "Wren Ashby has asked for training there" in hide("world:edit_settlement", school.town)
    assert "already know of Old Quill" in hide("world:trainer", school.quill)
    assert "already know of Old Quill" in hide("world:trainer", school.quill, place=spire.pk)
    hide("world:trainer", school.pell)
    assert fresh(school.pell).hidden


def test_a_trainer_whom_an_undo_would_bring_back_cannot_be_hidden(cast, school):
    school.approve(school.ask(school.pell), trainer=school.quill)

    response = submit(client_for(cast.dm), cast.url("world:trainer", school.pell), hidden="on")

    assert "already know of Pell" in words(response)
