"""For a server that shares the tests' database: the real settings, with quick passwords."""

from tenday.settings import *  # noqa: F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
