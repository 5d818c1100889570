from tests.permissions.rows import DM, MEMBERS, OWNER, SIGNED_IN, Row

ROWS = [
    Row("import_campaign", SIGNED_IN, in_campaign=False),
    Row("export_campaign", DM),
    Row("delete_campaign", DM),
    Row("hand_over_characters", DM),
    Row("import_character", MEMBERS),
    Row("export_character", OWNER, lambda cast: [cast.hero]),
    Row("imported_character", OWNER, lambda cast: [cast.hero]),
]
