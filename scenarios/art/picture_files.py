"""Reads a picture from a scenario's or a mod's folder, and from nowhere else."""

import os
import re
from functools import lru_cache
from pathlib import Path, PureWindowsPath

from rogueboard.scenarios.art.picture_store import store_picture
from rogueboard.systems.looks import is_picture, picture_path

MAX_BYTES = 4_000_000


def read_picture(folder: Path, name: str) -> str:
    """Read and check the PNG or SVG file with that path in the folder, and return the look that names it.

    Raises ValueError with the cause.
    """
    return keep_picture(name, picture_content(picture_file(folder, name), name))


def picture_content(file: Path, name: str) -> bytes:
    """Return as much of a picture's file as `keep_picture` needs. Raises ValueError."""
    try:
        with file.open("rb") as opened:
            return opened.read(MAX_BYTES + 1)
    except OSError as error:
        raise ValueError(f"{picture_path(name)}: {error.strerror}") from None


def keep_picture(name: str, content: bytes) -> str:
    """Check and store the content of the picture with that path, and return its look. Raises ValueError."""
    written = picture_path(name).replace("\\", "/")
    try:
        if len(content) > MAX_BYTES:
            raise ValueError(f"the file is over the limit of {MAX_BYTES // 1_000_000} MB")
        return f"{written}#{store_picture(_checked(content, written.lower().endswith('.svg')))}"
    except ValueError as error:
        raise ValueError(f"{written}: {error}") from None


def relative_path(name: str) -> PureWindowsPath:
    """Return a picture's path. Raises ValueError unless it names a PNG or SVG file without leaving its folder."""
    if not is_picture(name):
        raise ValueError(f"{name[:100]!r} is not a .png or .svg file, which a picture must be")
    name = picture_path(name)
    if re.search("[\0-\x1f]", name):  # TOML read the \b of "art\bomber.png" as an escape.
        raise ValueError(f"{name[:100]!r}: there is no such file; write a path with / in place of each backslash")
    path = PureWindowsPath(name)  # This takes either kind of slash.
    if path.anchor or ".." in path.parts or path.parts[0] == "~":
        raise ValueError(f"{name[:200]}: a picture must be inside the scenario's folder, and named from there")
    return path


def picture_file(folder: Path, name: str) -> Path:
    """Return the file that a picture's path names. Raises ValueError unless it is an ordinary file in the folder."""
    file, name = Path(os.path.realpath(folder.joinpath(*relative_path(name).parts))), picture_path(name)
    if not file.is_relative_to(os.path.realpath(folder)):
        raise ValueError(f"{name[:200]}: a symbolic link leads out of the scenario's folder; copy the picture in")
    if not os.path.isfile(file):  # noqa: PTH113
        raise ValueError(f"{name[:200]}: there is no such file in {folder.absolute()}")
    return file


@lru_cache(64)  # A study reads its scenario again for every variant.
def _checked(content: bytes, is_svg: bool) -> bytes:
    """Return the content as it is stored. Raises ValueError if it cannot or may not be drawn."""
    # Only a scenario that has pictures pays for importing Pillow and resvg.
    from rogueboard.scenarios.art.png_files import check_bitmap
    from rogueboard.scenarios.art.svg_files import checked_svg

    if is_svg:
        return checked_svg(content)
    check_bitmap(content)
    return content
