"""Parses percentages and ranges as people type them."""

import math
import re

_NUMBER = r"(\d{1,12}(?:[.,]\d{1,12})?|\.\d{1,12})\s*(%?)"
_RANGE = re.compile(rf"(?:{_NUMBER})?\s*(\.\.\.?|[-–—−…]|to)?\s*(?:{_NUMBER})?")


def parse_percentage(typed: str | float) -> float:
    """Return the fraction that "1%" or 0.01 stands for. Raises ValueError."""
    low, high = parse_range(f"{typed:f}" if isinstance(typed, float) else str(typed).lstrip("± "), True)
    if low != high:
        raise ValueError(f"expected one percentage, like 1%, not {typed}")
    return low


def parse_range(typed: str, is_rate: bool) -> tuple[float, float]:
    """Return the ends of a range such as "55..70%", "55–70%", "..5%", "20..", ">=20" or "55%".

    An open end is infinite. Raises ValueError.
    """
    text = " ".join(typed.lower().split())[:100]
    found = _RANGE.fullmatch(re.sub("^(?:>=?|≥|at least) ?(.*)", r"\1..", re.sub("^(?:<=?|≤|at most)", "..", text)))
    if (
        not found
        or not (found[1] or found[4])
        or (found[4] and not found[3])
        or (found[3] in ("-", "−") and not found[1])
    ):
        raise ValueError(f"expected a figure or a range, like {'55..70%' if is_rate else '20..30'}, not {typed!r}")
    if any(re.fullmatch(r"[1-9]\d*,\d{3}", number or "") for number in (found[1], found[4])):
        raise ValueError(f"the comma in {typed!r} could mark thousands or decimals; leave it out, or use a point")
    percent = bool(found[2] or found[5])
    if percent and not is_rate:
        raise ValueError(f"this is a count and not a rate, so {typed!r} cannot have a %")
    low, high = (float(n.replace(",", ".")) / (100 if percent else 1) if n else None for n in (found[1], found[4]))
    high = high if found[3] else low
    if is_rate and max(low or 0, high or 0) > (1 if percent else 0.999999):
        raise ValueError(
            f"{typed!r} is over 100%" if percent else f"write a rate with its sign, as in {typed.strip()}%"
        )
    if low is not None and high is not None and low > high:
        raise ValueError(f"{typed!r} runs backwards")
    return -math.inf if low is None else low, math.inf if high is None else high
