"""Small tools for sentences that players read."""

import re


def capitalize_first(words: str) -> str:
    """Return the words with a capital first letter, and the rest as they are."""
    return words[:1].upper() + words[1:]


def with_article(noun: str) -> str:
    """Return the noun after "a" or "an", as in "a rook", "an amazon" and "a unicorn"."""
    return f"an {noun}" if re.match("(?i)[aeio]|u(?!ni)", noun) else f"a {noun}"


def pluralize(count: int, one: str, many: str = "") -> str:
    """Return the count with its noun, as in "1 turn" and "2 turns". `many` is for an irregular plural."""
    return f"{count:,} {one if count == 1 else many or one + 's'}"
