"""What the engine raises. A call that raises has changed nothing."""


class RegretlessError(ValueError):
    """Input that cannot be used. The message names the cause."""
