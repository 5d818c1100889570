"""What every template can call."""

import json
import secrets
from functools import lru_cache
from typing import Any

from django.contrib.messages import get_messages
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.templatetags.static import static
from django.urls import reverse
from heroicons.jinja import heroicon_outline
from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

import characters.panels
import rolls.filters
import rolls.panels
import training.panels
from campaign.engine import money, words
from campaign.engine.pool import REROLL_DICE
from campaign.engine.teaching import LIST_PRICE_PERCENT
from campaign.engine.tiers import Tier
from campaign.models import Campaign

HTMX_CONFIG = {
    "allowEval": False,
    "allowScriptTags": False,
    "includeIndicatorStyles": False,
    "historyCacheSize": 0,
    "historyRestoreAsHxRequest": False,
    "refreshOnHistoryMiss": True,
    "disableInheritance": True,
    "defaultSettleDelay": 0,
    "attributesToSettle": [],
}


@lru_cache(maxsize=20_000)
def url(name: str, *args: int | str) -> str:
    return reverse(name, args=args)


@lru_cache
def icon(name: str, size: int = 20) -> str:
    return heroicon_outline(name, size=size, aria_hidden="true")


def guard(request: HttpRequest) -> Markup:
    """The hidden fields of every form: the CSRF token, and the key that makes a resend harmless."""
    if "tenday.guard" not in request.META:
        request.META["tenday.guard"] = Markup(
            '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
            '<input type="hidden" name="once" value="{}">'
        ).format(get_token(request), secrets.token_urlsafe(12))
    fields: Markup = request.META["tenday.guard"]
    return fields


def with_query(request: HttpRequest, **changes: object) -> str:
    """This page's address with some of its query changed. None removes a part."""
    query = request.GET.copy()
    for name, value in changes.items():
        query.pop(name, None)
        if value is not None:
            query[name] = str(value)
    return f"{request.path}?{query.urlencode()}"


def tabs(campaign: Campaign) -> list[tuple[str, str, str]]:
    training_tabs = [("Training", "academic-cap", "training:overview"), ("World", "map", "world:list")]
    pages = [
        ("Table", "user-group", "table"),
        ("Sheet", "identification", "characters:mine"),
        *(training_tabs if campaign.has_training else []),
        ("Log", "queue-list", "rolls:log"),
        ("Rules", "book-open", "rules"),
    ]
    return [(label, symbol, url(name, campaign.pk)) for label, symbol, name in pages]


def environment(**options: Any) -> Environment:
    options |= {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    jinja = Environment(**options)
    jinja.globals.update(
        url=url,
        static=lru_cache(static),
        icon=icon,
        guard=guard,
        with_query=with_query,
        messages=get_messages,
        tabs=tabs,
        reroll_dice=REROLL_DICE,
        list_price_percent=LIST_PRICE_PERCENT,
        htmx_config=json.dumps(HTMX_CONFIG, separators=(",", ":")),
        # A page shows another app's panel through these, so that imports run one way.
        character_panels=characters.panels,
        roll_panels=rolls.panels,
        training_panels=training.panels,
    )
    jinja.filters.update(
        rolls.filters.FILTERS,
        gp=money.gp,
        gold=money.figure,
        number=words.number,
        signed=words.signed,
        counted=words.count,
        percent=words.percent,
        with_article=words.with_article,
        listed=words.listed,
        tier=lambda tier: Tier(tier).label,
    )
    return jinja
