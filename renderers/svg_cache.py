"""Turns SVG into pixels, and keeps them in the cache, since reading them is ten times as fast as drawing them."""

import hashlib
import io
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from typing import Any

import resvg_py
from PIL import Image
from PIL.PngImagePlugin import PngImageFile

from rogueboard.ecs.jit import cache
from rogueboard.renderers.svg_worker import draw_png

png_drawer = ContextVar("png_drawer", default=draw_png)  # A thread may set an `SvgWorker`'s method instead.

_FOLDER = "sprites"  # It is pruned alone, so that pictures never push machine code out.
_writer = ThreadPoolExecutor(1, "sprite-cache")  # A frame need not wait for the disk.


def rasterize(svg: str, **options: Any) -> Image.Image:
    """Return the drawing as an RGBA image. The options are resvg's. Raises ValueError."""
    key = hashlib.sha256(repr((resvg_py.__version__, options, svg)).encode()).hexdigest()[:24]
    path = cache.folder() / _FOLDER / f"sprite-{key}.bin"
    if not (png := cache.read(path)):
        png = png_drawer.get()(svg, options)
        _writer.submit(cache.write, path, png)
    return PngImageFile(io.BytesIO(png)).convert("RGBA")
