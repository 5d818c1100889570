from django.urls import include, path

from rolls import calls as call_services
from rolls import rulings
from rolls.views import calls, entries, log, panel, party

app_name = "rolls"

one_entry = [
    path("", entries.detail, name="entry"),
    path("result/", panel.result, name="result"),
    path("answer/", panel.panel, name="answer"),
    path("answer/odds/", panel.odds, name="answer_odds"),
    path("reroll/", entries.reroll, name="reroll"),
    path("dc/", entries.set_dc, name="set_dc"),
    path("void/", entries.void, name="void"),
    path("mixed/", entries.mixed, name="mixed"),
    *(
        path(f"{name.replace('_', '-')}/", entries.one_tap, {"service": service, "words": words}, name)
        for name, service, words in (
            ("reveal", rulings.reveal, "Reveal to everyone"),
            ("critical", rulings.rule_critical, "Rule it critical"),
            ("demand", rulings.demand_roll, "Demand a roll"),
            ("reroll_tie", call_services.reroll_tie, "Roll the tie again"),
            ("leave_out", call_services.leave_out, "Leave out"),
        )
    ),
]

urlpatterns = [
    path("log/latest/", log.catch_up, name="catch_up"),
    path("characters/<int:character_id>/roll/", panel.panel, name="panel"),
    path("characters/<int:character_id>/roll/odds/", panel.odds, name="odds"),
    path("log/", log.page, name="log"),
    path("log.csv", log.export, name="export"),
    path("log/<int:entry_id>/", include(one_entry)),
    path("roll/", panel.panel, name="free"),
    path("roll/odds/", panel.odds, name="free_odds"),
    path("dice/", panel.plain_dice, name="plain"),
    path("call/", calls.call, name="call"),
    path("call/opposed/", calls.opposed, name="opposed"),
    path("party/skills/", party.grid, name="grid"),
    path("party/passive/", party.passive, name="passive"),
]
