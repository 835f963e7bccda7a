"""Checks a PNG file, or a bitmap inside an SVG file, without decoding its pixels."""

import io
import warnings

from PIL import Image, UnidentifiedImageError

MAX_PIXELS = 4096  # On each side


def check_bitmap(content: bytes, formats: tuple[str, ...] = ("PNG",)) -> None:
    """Raise ValueError unless the content is a whole picture in one of the formats, within the limit on pixels."""
    too_large = f"over the limit of {MAX_PIXELS} × {MAX_PIXELS} pixels"
    try:
        with warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning):
            image = Image.open(io.BytesIO(content), formats=formats)
        if max(image.size) <= MAX_PIXELS:
            return image.verify()
    except Image.DecompressionBombError:
        raise ValueError(f"it is {too_large}") from None
    except UnidentifiedImageError:
        raise ValueError(f"it is not a {' or '.join(formats)} picture; export it again as one") from None
    except (OSError, SyntaxError, ValueError, IndexError):  # Pillow raises each of these for a broken file.
        raise ValueError("it is damaged or cut short") from None
    raise ValueError(f"it is {image.width} × {image.height}, which is {too_large}")
