"""Signs exported files with a checksum, so that we can tell our own unedited output from anything else.

The signature is a comment of the file's own format, which other programs ignore.
"""

import hashlib
import re
import zlib
from collections.abc import Callable
from typing import NamedTuple

_SIGNATURE = re.compile(rb"Written by Rogueboard, checksum [0-9a-f]{16}")


class _Format(NamedTuple):
    """How a signature is embedded in one format of file."""

    comment: Callable[[bytes], bytes]  # Wraps a text as a comment.
    offset: int  # Where the comment goes. A negative offset counts from the end.


def _png_comment(text: bytes) -> bytes:
    """Return a PNG tEXt chunk that holds the text."""
    chunk = b"tEXtComment\0" + text
    return (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)


def _gif_comment(text: bytes) -> bytes:
    """Return a GIF comment extension that holds the text."""
    return b"!\xfe" + bytes([len(text)]) + text + b"\0"


def _zip_comment(text: bytes) -> bytes:
    """Return a zip archive's comment. The two bytes that gave its length as 0 follow it, and become a part of it."""
    return (len(text) + 2).to_bytes(2, "little") + text


FORMATS = {
    "toml": _Format(lambda text: b"# " + text + b"\n", 0),
    "pgn": _Format(lambda text: b"% " + text + b"\n", 0),
    "md": _Format(lambda text: b"<!-- " + text + b" -->\n", 0),
    "png": _Format(_png_comment, -12),  # Before the IEND chunk
    "gif": _Format(_gif_comment, -1),  # Before the trailer
    "rogueboard": _Format(_zip_comment, -2),
}


def sign(kind: str, content: bytes) -> bytes:
    """Return the content with its signature."""
    comment, offset = FORMATS[kind]
    text = f"Written by Rogueboard, checksum {hashlib.sha256(content).hexdigest()[:16]}".encode()
    return content[:offset] + comment(text) + content[offset:]


def is_signed(kind: str, content: bytes) -> bool:
    """Return whether the content is exactly as `sign` left it."""
    found = _SIGNATURE.findall(content)  # A pack may hold signed files, which come before its own signature.
    if not found:
        return False
    comment = FORMATS[kind].comment(found[-1 if FORMATS[kind].offset else 0])
    return sign(kind, content.replace(comment, b"", 1)) == content
