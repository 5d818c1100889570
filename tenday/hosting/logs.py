"""Logs that are safe to paste into a request for help."""

import logging
import re

TOKEN_IN_PATH = re.compile(r"((?:/|%2F)(?:join|setup|reset)(?:/|%2F))[^\s/'\"&]+", re.IGNORECASE)


class DiscreetFormatter(logging.Formatter):
    """Hides the secret part of invite, set-up and reset links, in tracebacks too."""

    def format(self, record: logging.LogRecord) -> str:
        return TOKEN_IN_PATH.sub(r"\1[hidden]", super().format(record))
