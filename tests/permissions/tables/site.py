from tests.permissions.rows import ANYONE, DM, MEMBERS, SIGNED_IN, Row

ROWS = [
    Row("home", SIGNED_IN, in_campaign=False),
    Row("campaigns", SIGNED_IN, in_campaign=False),
    Row("new_campaign", SIGNED_IN, in_campaign=False),
    Row("manifest", ANYONE, in_campaign=False),
    Row("table", MEMBERS),
    Row("hide_checklist", DM),
    Row("advance_date", DM, system="d20"),
    Row("settings", DM),
    Row("edit_campaign", DM),
    Row("archive", DM),
    Row("campaign:stream", MEMBERS),
    Row("campaign:places", MEMBERS, system="d10"),
]
