from tests.permissions.rows import DM, MEMBERS, Row

ROWS = [Row("rules", MEMBERS), Row("house_rules", DM, system="d10")]
