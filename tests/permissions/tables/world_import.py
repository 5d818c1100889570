from tests.permissions.rows import DM, Row

ROWS = [Row("import_world", DM, system="d10")]
