"""Turns scrolling into whole rows."""

_ROWS_PER_NOTCH = 2


class ScrollWheel:
    """Adds up the small fractions of a notch that a trackpad sends."""

    def __init__(self) -> None:
        self._remainder = 0.0

    def rows(self, notches: float) -> int:
        """Return the whole rows to scroll by, and keep the rest for the next call."""
        total = self._remainder + _ROWS_PER_NOTCH * notches
        self._remainder = total - round(total)
        return round(total)
