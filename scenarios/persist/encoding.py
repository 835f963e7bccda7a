"""Decodes the text files that people write, whose encoding is not known."""

import codecs
import logging

NOT_TEXT = "the file is binary, or UTF-16 with no byte-order mark; unpack it, or save it again as UTF-8"

_USUAL = ["utf-8", "windows-1252", "latin-1"]

# The library logs a complaint about an empty file.
logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())


def decode(content: bytes) -> str:
    """Return the text, in the encoding of its byte-order mark, or else the first of three common ones that fits."""
    from bs4.dammit import UnicodeDammit  # Here, so that a command that reads no such file starts without it

    if content in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):  # The library misses a mark with nothing after it.
        return ""
    return UnicodeDammit(content, user_encodings=_USUAL).unicode_markup or ""


def encode_like(text: str, original: bytes) -> bytes:
    """Return the text in a file's encoding, with its byte-order mark. If that cannot hold the text, it is UTF-8."""
    from bs4.dammit import EncodingDetector, UnicodeDammit

    unmarked, marked_as = EncodingDetector.strip_byte_order_mark(original)
    encoding = marked_as or UnicodeDammit(original, user_encodings=_USUAL).original_encoding or "utf-8"
    content = original[: len(original) - len(unmarked)] + text.encode(encoding, "replace")
    return content if decode(content) == text else text.encode(errors="replace")
