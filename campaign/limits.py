"""Limits on texts and counts, set well above what a real table needs."""

NAME = 80
LINE = 300
NOTE = 2_000
LONG_TEXT = 50_000

SKILLS = 200
CORE_LEVELS = 100
CHARACTERS = 500
TRACKERS = 30
EFFECTS = 100
