"""The one error that the spells raise from compiled code."""


class TriggerQueueOverflow(Exception):
    """One action has set off more abilities than a chain may hold. The rows of Link say which."""
