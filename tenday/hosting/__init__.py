"""Running Tenday: its data folder, its server and its backups."""
