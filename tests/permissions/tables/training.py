from tests.permissions.rows import DM, DM_SECRET, MEMBERS, OWNER, rows_of
from tests.school import School


def stealth(cast):
    return cast.hero, cast.skill("Stealth")


def request(cast):
    return (School(cast).ask(),)


def bank(cast):
    School(cast).rest(3)
    return cast.hero, cast.hero.banks.get()


def npc(cast):
    return cast.character("The Toll Keeper", npc=True), cast.skill("Stealth")


def d10_rows(namespace):
    return lambda *args: rows_of(namespace)(*args, system="d10")


training, world = d10_rows("training"), d10_rows("world")

ROWS = [
    *training("overview", MEMBERS),
    *training("skill", MEMBERS, stealth),
    *training("skill", DM_SECRET, npc),
    *training("ask_anyone", OWNER, stealth),
    *training("ask", OWNER, lambda cast: (*stealth(cast), School(cast).quill)),
    *training("withdraw move_up", OWNER, request),
    *training("spend", OWNER, bank),
    *training("approve approve_preview decline cancel transfer quest", DM, request),
    *training("enter", DM, stealth),
    *training("credit", DM, lambda cast: (cast.hero,)),
    *training("trainer_options", DM, lambda cast: (cast.skill("Stealth"), 1)),
    *training("summary undo", DM, lambda cast: (School(cast).rest(1),)),
    *training("pass_days pass_preview history prices reset_rates", DM),
    *training("rate", DM, lambda cast: (3,)),
    *world("list trainers coverage", MEMBERS),
    *world("settlement", MEMBERS, lambda cast: (School(cast).town,)),
    *world("settlement", DM_SECRET, lambda cast: (School(cast).settlement("The Spire", 90, hidden=True),)),
    *world("new_settlement new_trainer visibility", DM),
    *world("edit_settlement suggest new_resident", DM, lambda cast: (School(cast).town,)),
    *world("trainer", DM, lambda cast: (School(cast).quill,)),
]
