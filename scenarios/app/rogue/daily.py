"""The daily run, whose seed is the date."""

from datetime import date


def today() -> date:
    """Return the player's own date."""
    return date.today()


def daily_seed() -> int:
    """Return the seed of today's daily run: 20270131 on 31 January 2027."""
    return int(f"{today():%Y%m%d}")


def is_daily_seed(seed: int) -> bool:
    """Return whether a seed is that of today's daily run, or of one to come."""
    try:
        return date(seed // 10000, seed // 100 % 100, seed % 100) >= today()
    except (ValueError, OverflowError):
        return False


def format_day(day: date) -> str:
    """Return a date as the screens show it: "31 Jan 2027"."""
    return f"{day.day} {day:%b %Y}"
