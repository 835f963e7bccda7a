"""The one error that the spells raise from compiled code."""


class TriggerQueueOverflow(Exception):
    """One action has set off more than MAX_TRIGGERS abilities. The rows of `TriggerEntry` say which."""
