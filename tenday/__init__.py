"""The site: settings, the `tenday` command, the server and whatever spans every app."""

__version__ = "0.1.0"
