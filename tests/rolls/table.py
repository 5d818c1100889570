"""Rolling through the pages, with real dice so that the results are known."""

from tests.cast import HTMX, client_for, submit, words


def panel_url(cast, skill="Stealth", character=None, name="rolls:panel"):
    return f"{cast.url(name, character or cast.hero)}?skill={cast.skill(skill).pk}"


def modifiers(*rows):
    """Each row is an amount, a source, a form and a type."""
    return {
        f"modifier_{column}": [row[index] for row in rows]
        for index, column in enumerate(("amount", "source", "form", "type"))
    }


def preview(cast, skill="Stealth", character=None, **fields):
    url = panel_url(cast, skill, character, "rolls:odds")
    return client_for(cast.player).post(url, {"place": "panel", **fields}, headers=HTMX)


def send(cast, skill="Stealth", character=None, by=None, **fields):
    url = panel_url(cast, skill, character)
    return client_for(by or cast.player).post(url, {"place": "panel", **fields}, headers=HTMX)


def roll(cast, *args, **fields):
    response = send(cast, *args, **fields)
    assert "tenday:rolled" in response.get("HX-Trigger-After-Swap", ""), words(response)
    return latest(cast)


def latest(cast):
    return cast.campaign.entries.filter(call=None).latest("id")


def call(cast, skill="Stealth", **fields):
    response = submit(client_for(cast.dm), cast.url("rolls:call"), skill=cast.skill(skill).pk, **fields)
    assert response.status_code == 302, words(response)
    return latest(cast)


def answer(cast, entry, character, by=None, **fields):
    part = entry.parts.get(character=character, waiting=True)
    return client_for(by or character.owner).post(cast.url("rolls:answer", part), fields)


def rule(cast, ruling, entry, by=None, **fields):
    response = client_for(by or cast.dm).post(cast.url(f"rolls:{ruling}", entry), fields)
    if type(entry).objects.filter(pk=entry.pk).exists():
        entry.refresh_from_db()
    return response


def log(cast, member=None, **query):
    return words(client_for(member or cast.player).get(cast.url("rolls:log"), query))


def hero_points(cast, value=2):
    submit(
        client_for(cast.player),
        cast.url("characters:new_tracker", cast.hero),
        name="Hero Points",
        amount=value,
    )
    return cast.hero.trackers.get()
