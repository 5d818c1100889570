class Refused(ValueError):
    """A rule says no. The message is for the user: it names the rule and the way out."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
