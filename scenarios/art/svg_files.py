"""Checks an SVG file: it must stand alone, and be quick to draw."""

import base64
import re
from collections.abc import Iterator
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import resvg_py

from rogueboard.scenarios.art.png_files import check_bitmap

MAX_ELEMENTS = 20_000  # Counting each time that one is used
MAX_DEPTH = 100

_NAMESPACE = "http://www.w3.org/2000/svg"
_FILTER_STEP_COST = 100  # A step of a filter visits every pixel, so it counts as so many elements.
_SLOW_FILTERS = ("feMorphology", "feConvolveMatrix", "feTurbulence")  # One step of these can take minutes.
_URL = re.compile(r"url\(\s*['\"]?\s*([^'\")]*)", re.IGNORECASE)
_EMBEDDED = re.compile(r"data:[\w/+.-]*;base64,(.*)", re.DOTALL)


def checked_svg(content: bytes) -> bytes:
    """Return the drawing as plain UTF-8 XML, so that what is drawn is what was checked. Raises ValueError."""
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        if b"<!ENTITY" in content and b"SYSTEM" in content:
            raise ValueError("it declares an entity in another file, and an SVG must stand alone") from None
        raise ValueError(f"it is not valid SVG: {error}") from None
    if _local_name(root.tag) != "svg":
        raise ValueError("it is not an SVG drawing; export it again as one")
    _check_size(root)
    for element in root.iter():
        if "}" not in element.tag:  # A drawing that is written by hand often leaves its namespace out.
            element.tag = f"{{{_NAMESPACE}}}{element.tag}"
        _check_element(element)
    text = ElementTree.tostring(root, "unicode")
    try:
        resvg_py.svg_to_bytes(text, width=16, height=16, dpi=96, skip_system_fonts=True)
    except ValueError as error:
        raise ValueError(f"it cannot be drawn: {error}") from None
    return text.encode()


def _local_name(name: str) -> str:
    """Return an element's or an attribute's name without its namespace."""
    return name.rpartition("}")[2]


def _addresses(element: Element) -> Iterator[str]:
    """Yield whatever the element refers to: other elements, embedded data, files or web addresses."""
    if _local_name(element.tag) == "style":
        yield from _URL.findall(style := "".join(element.itertext()))
        yield from re.findall(r"@import\s*['\"]([^'\"]*)", style, re.IGNORECASE)
    for name, value in element.attrib.items():
        if _local_name(name) != "href":
            yield from _URL.findall(value)
        elif _local_name(element.tag) != "a":  # A link is never followed.
            yield value.strip()


def _check_element(element: Element) -> None:
    """Raise ValueError if the element refers to anything outside the file, holds an unfit bitmap, or is slow."""
    name = _local_name(element.tag)
    for address in _addresses(element):
        if name in ("image", "feImage") and (embedded := _EMBEDDED.fullmatch(address)):
            try:
                check_bitmap(base64.b64decode(embedded[1]), ("PNG", "JPEG"))
            except ValueError as error:
                raise ValueError(f"a picture inside it is unfit: {error}") from None
        # The renderer would take an image's "#name" for a file's.
        elif name in ("image", "feImage") or not address.startswith(("#", "data:")):
            raise ValueError(f"it refers to {address[:60]!r}, and an SVG must stand alone; embed that as a PNG")
    if name in _SLOW_FILTERS:
        raise ValueError(f"it uses {name}, which is too slow to draw in a game; export it as a PNG")


def _check_size(root: Element) -> None:
    """Raise ValueError if the drawing is too large or too deep, once every reference is replaced by what it names."""
    by_id = {f"#{element.get('id')}": element for element in reversed(list(root.iter())) if element.get("id")}
    count = 0
    pending = [(root, 1)]
    while pending:
        element, depth = pending.pop()
        name = _local_name(element.tag)
        count += _FILTER_STEP_COST if name.startswith("fe") else 1
        if count + len(pending) > MAX_ELEMENTS:
            raise ValueError(f"it is over the limit of {MAX_ELEMENTS:,} shapes; simplify it, or export it as a PNG")
        if depth > MAX_DEPTH:
            raise ValueError(f"its parts are nested more than {MAX_DEPTH} deep, or one of them uses itself")
        used = [by_id[address] for address in _addresses(element) if address in by_id]
        pending += [(part, depth + 1) for part in (*element, *used)]
