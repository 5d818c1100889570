from tests.permissions.rows import DM, DM_SECRET, OWNER, rows_of
from tests.permissions.tables.characters import hero, npc

rows = rows_of("d20")

ROWS = [
    *rows("spend preview talents", OWNER, hero, system="d20"),
    *rows("spend preview talents", DM_SECRET, npc, system="d20"),
    *rows("respec", DM, hero, system="d20"),
    *rows("lists new_class new_race new_specialty", DM, system="d20"),
    *rows("class retire_class", DM, lambda cast: (cast.campaign.classes.first(),), system="d20"),
    *rows("race retire_race", DM, lambda cast: (cast.campaign.races.first(),), system="d20"),
    *rows("specialty retire_specialty", DM, lambda cast: (cast.campaign.specialties.first(),), system="d20"),
]
