"""Draws textured rectangles in the order given, in as few draw calls as it can. Pixels count from the top left.

A later rectangle covers an earlier one.
"""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from PIL import Image
from pyglet import gl

from rogueboard.renderers.window.drawing.compositor import Compositor, Ground, Size, upload
from rogueboard.renderers.window.drawing.damage import QUAD, Draw, Edges
from rogueboard.renderers.window.drawing.painter import TEXT_SECONDS, Painter
from rogueboard.renderers.window.drawing.textures import TextureRegion, Textures

_MAX_BACKGROUNDS = 3  # A game's, and those of the menus that open over it
_LARGE_PIXELS = 25_000  # A drawing of this size takes about ten milliseconds.

_BLANK = TextureRegion(0, (0, 0, 0, 0), (0, 0, 0, 0), 0, 0)  # It is never drawn.


class _Background(NamedTuple):
    """A background on the graphics card. `subject` is what it shows, whatever its size."""

    subject: Hashable
    texture: gl.GLuint
    size: Size


class SpriteBatch:
    """Queues a frame's textured quads, and hands them to the compositor at its end."""

    def __init__(self) -> None:
        """Create the OpenGL objects that the batch draws with. It needs a current context."""
        self.painter, self.compositor = Painter(), Compositor()
        self.textures = Textures(self.compositor.invalidate)
        self._last_sizes: dict[Hashable, Size] = {}  # Of each subject's newest picture
        self._draws: list[Draw] = []
        self._clip: Edges | None = None
        self._ground = Ground((1, 1), (0, 0, 0))
        self._is_resized = False  # Such a frame is slow enough without new sprites, and the next may have another size.
        self._backgrounds: dict[Hashable, _Background] = {}  # The one that was shown last comes last.

    def begin(self, width: int, height: int, background: tuple[int, int, int]) -> None:
        """Start a frame of that size in pixels."""
        self._is_resized = self._ground.size != (width, height)
        self._ground, self._draws, self._clip = Ground((width, height), background), [], None
        self.painter.begin()
        self.textures.begin()

    def end(self) -> None:
        """Draw the frame."""
        self.compositor.compose(self._ground, self._draws.copy())

    def texture_region(self, key: Hashable, make: Callable[[], Image.Image]) -> TextureRegion:
        """Return the picture that is cached under the key, calling `make` at once if there is none."""
        return self.textures.get(key) or self.textures.add(key, make())

    def text_region(self, key: Hashable, make: Callable[[], Image.Image]) -> TextureRegion | None:
        """Return the line of text that is cached under the key, or None if the frame has no time left to make it."""
        return self.textures.get(key) or self.painter.small(lambda: self.textures.add(key, make()), TEXT_SECONDS)

    def picture_region(
        self, subject: Hashable, size: Size, make: Callable[[], Image.Image], is_slow: bool = False
    ) -> TextureRegion:
        """Return the picture of the subject at that size, or until the painter has made it, another size or a blank.

        `make` runs on another thread if the picture is large or `is_slow`, so it must read nothing that may change.
        """
        if region := self.textures.get(key := (subject, size)):
            return region
        stand_in = self.textures.get((subject, self._last_sizes.get(subject)))
        if is_slow or size[0] * size[1] > _LARGE_PIXELS:
            picture = self.painter.large(key, make)
            region = self.textures.add(key, picture) if picture else None
        elif not (stand_in and self._is_resized and self.painter.postpone()):
            region = self.painter.small(lambda: self.textures.add(key, make()))
        if region:
            self._last_sizes[subject] = size
            return region
        return (stand_in or _BLANK)._replace(width=size[0], height=size[1])

    def put(
        self,
        region: TextureRegion,
        box: tuple[float, float, float, float],
        colour: tuple[int, int, int],
        alpha: float = 1.0,
        angle: float = 0.0,
        wash: float = 0.0,
    ) -> None:
        """Queue a quad. The colour multiplies the picture, or with `wash` is mixed into it by that share."""
        if region.texture:
            quad = QUAD.pack(*box, *region.source, *region.opaque_bounds, *colour, alpha, angle, wash)
            self._draws.append((region.texture, self._clip, quad))

    def put_packed(self, texture: int, quads: bytes) -> None:
        """Queue quads that `pack_quad` has made."""
        self._draws.append((texture, self._clip, quads))

    def blit_background(
        self, subject: Hashable, form: Hashable, make: Callable[[], Image.Image], corner: tuple[int, int] = (0, 0)
    ) -> bool:
        """Cover the window with a picture, from its `corner` on. Software OpenGL copies far faster than it draws.

        `form` tells the subject's pictures apart. `make` runs on another thread, so it must read nothing that may
        change. Until it is done, this returns False, and the subject's last picture or the plain colour stands in.
        """
        key = subject, form
        if key not in self._backgrounds and (made := self.painter.large(key, partial(_background_pixels, make))):
            self._upload_background(key, subject, *made)
        if shown := self._backgrounds.pop(key, None):
            self._backgrounds[key] = shown
            width, height = self._ground.size
            self._cover(key, (*corner, corner[0] + width, corner[1] + height))
        elif others := [other for other, known in self._backgrounds.items() if known.subject == subject]:
            self._cover(others[-1], (0, 0, *self._backgrounds[others[-1]].size))
        return shown is not None

    def _cover(self, key: Hashable, part: Edges) -> None:
        """Put a part of a background over the whole window, and so over all that has been queued."""
        self._ground = self._ground._replace(key=key, texture=self._backgrounds[key].texture.value, part=part)
        self._draws = []

    def _upload_background(self, key: Hashable, subject: Hashable, size: Size, pixels: bytes) -> None:
        """Upload a background. If there are too many, it takes the texture of the one that was shown longest ago."""
        if len(self._backgrounds) == _MAX_BACKGROUNDS:
            texture = self._backgrounds.pop(next(iter(self._backgrounds))).texture
        else:
            gl.glGenTextures(1, texture := gl.GLuint())
        upload(texture, size, pixels)
        self.compositor.invalidate()
        self._backgrounds[key] = _Background(subject, texture, size)

    def clip(self, box: tuple[int, int, int, int] | None) -> None:
        """Confine later quads to the box, or lift the limit if it is None."""
        self._clip = box and (box[0], box[1], box[0] + box[2], box[1] + box[3])


def pack_quad(
    region: TextureRegion, box: tuple[int, int, int, int], colour: tuple[int, int, int], alpha: float
) -> bytes:
    """Return an upright quad in the form that `put_packed` takes."""
    return QUAD.pack(*box, *region.source, *region.opaque_bounds, *colour, alpha, 0, 0)


def _background_pixels(make: Callable[[], Image.Image]) -> tuple[Size, bytes]:
    """Make a picture, and return its size and its pixels as `upload` takes them."""
    picture = make().convert("RGBA")
    return picture.size, picture.tobytes("raw", "BGRA")
