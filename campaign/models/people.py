import unicodedata
from typing import Any

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from campaign.engine.words import fold

LONGEST_USERNAME = 40


def tidy_username(name: str) -> str:
    """A phone adds spaces and curls apostrophes where a keyboard does not."""
    return " ".join(unicodedata.normalize("NFC", name).split()).replace("’", "'").replace("‘", "'")


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(folded_username=fold(username or ""))


class User(AbstractBaseUser):
    username = models.CharField(max_length=LONGEST_USERNAME, unique=True)
    # SQLite ignores case only in ASCII.
    folded_username = models.TextField(unique=True, editable=False)
    is_host = models.BooleanField(default=False)
    is_demo = models.BooleanField(default=False)
    # Counts only while the host limits who starts campaigns.
    may_start_campaigns = models.BooleanField(default=False)

    objects = UserManager()

    USERNAME_FIELD = "username"

    class Meta:
        constraints = (
            models.CheckConstraint(
                condition=models.Q(is_host=False) | models.Q(is_demo=False), name="no_demo_account_is_a_host"
            ),
        )

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_username = fold(self.username)
        if "username" in (kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = [*kwargs["update_fields"], "folded_username"]
        super().save(*args, **kwargs)


class ServerPolicy(models.Model):
    """What the host has decided. There is at most one row, and it is the lock on who is a host."""

    id = models.SmallIntegerField(primary_key=True, default=1, editable=False)
    open_sign_up = models.BooleanField(default=False)
    anyone_starts_campaigns = models.BooleanField(default=True)

    class Meta:
        constraints = (models.CheckConstraint(condition=models.Q(id=1), name="one_server_policy"),)
