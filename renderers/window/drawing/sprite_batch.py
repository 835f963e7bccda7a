"""Draws textured rectangles in the order given, in as few draw calls as it can. Pixels count from the top left.

A later rectangle covers an earlier one.
"""

import struct
from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from PIL import Image
from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from rogueboard.renderers.window.drawing.painter import TEXT_SECONDS, Painter
from rogueboard.renderers.window.drawing.textures import TextureRegion, Textures

_VERTEX_SHADER = """#version 330 core
layout(location = 0) in vec4 box;
layout(location = 1) in vec4 source;
layout(location = 2) in vec4 opaque;
layout(location = 3) in vec4 colour;
layout(location = 4) in vec2 angle_and_wash;
uniform vec2 screen;
out vec2 texel;
flat out vec4 tint;
flat out float wash;
void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1), span = source.zw - source.xy;
    vec2 wanted = source.xy + corner * span;
    texel = clamp(wanted, opaque.xy, opaque.zw);
    corner += (texel - wanted) / (span + vec2(equal(span, vec2(0.0))));
    float c = cos(angle_and_wash.x), s = sin(angle_and_wash.x);
    vec2 point = box.xy + 0.5 * box.zw + mat2(c, s, -s, c) * ((corner - 0.5) * box.zw);
    gl_Position = vec4((point / screen * 2.0 - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
    tint = vec4(colour.rgb / 255.0, colour.a);
    wash = angle_and_wash.y;
}"""
_FRAGMENT_SHADER = """#version 330 core
in vec2 texel;
flat in vec4 tint;
flat in float wash;
uniform sampler2D sheet;
out vec4 pixel;
void main() {
    vec4 seen = texture(sheet, texel);
    pixel = vec4(wash > 0.0 ? mix(seen.rgb, tint.rgb * seen.a, wash) : seen.rgb * tint.rgb, seen.a) * tint.a;
}"""
_ATTRIBUTES = (4, 4, 4, 4, 2)
_QUAD = struct.Struct(f"{sum(_ATTRIBUTES)}f")
_MAX_BACKGROUNDS = 3  # A game's, and those of the menus that open over it
_LARGE_PIXELS = 25_000  # A drawing of this size takes about ten milliseconds.

Size = tuple[int, int]


_BLANK = TextureRegion(0, (0, 0, 0, 0), (0, 0, 0, 0), 0, 0)  # It is never drawn.


class _Background(NamedTuple):
    """A background on the graphics card. `subject` is what it shows, whatever its size."""

    subject: Hashable
    texture: gl.GLuint
    size: Size


class SpriteBatch:
    """Queues textured quads, and draws each run that shares a texture in one instanced call."""

    def __init__(self) -> None:
        """Create the OpenGL objects that the batch draws with. It needs a current context."""
        self.painter, self.textures = Painter(), Textures()
        self._program = ShaderProgram(Shader(_VERTEX_SHADER, "vertex"), Shader(_FRAGMENT_SHADER, "fragment"))
        self._last_sizes: dict[Hashable, Size] = {}  # Of each subject's newest picture
        self._quads = bytearray()
        self._texture, self._width, self._height = -1, 0, 0
        self._needs_clear = False  # A background that covers the last frame saves clearing it.
        self._backgrounds: dict[Hashable, _Background] = {}  # The one that was shown last comes last.
        self._background_framebuffer = gl.GLuint()
        gl.glGenFramebuffers(1, self._background_framebuffer)
        self._vertices, self._buffer = gl.GLuint(), gl.GLuint()
        gl.glGenVertexArrays(1, self._vertices)
        gl.glGenBuffers(1, self._buffer)
        gl.glBindVertexArray(self._vertices)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        for place, size in enumerate(_ATTRIBUTES):
            gl.glEnableVertexAttribArray(place)
            gl.glVertexAttribPointer(place, size, gl.GL_FLOAT, False, _QUAD.size, 4 * sum(_ATTRIBUTES[:place]))
            gl.glVertexAttribDivisor(place, 1)

    def begin(self, width: int, height: int, background: tuple[int, int, int]) -> None:
        """Start a frame of that size in pixels."""
        self._width, self._height = width, height
        self.painter.begin()
        self.textures.begin()
        self._program.use()
        self._program["screen"] = width, height
        gl.glViewport(0, 0, width, height)
        gl.glBindVertexArray(self._vertices)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        red, green, blue = background
        gl.glClearColor(red / 255, green / 255, blue / 255, 1)
        self._needs_clear = True

    def texture_region(self, key: Hashable, make: Callable[[], Image.Image]) -> TextureRegion:
        """Return the picture that is cached under the key, calling `make` at once if there is none."""
        return self.textures.get(key) or self.textures.add(key, make())

    def text_region(self, key: Hashable, make: Callable[[], Image.Image]) -> TextureRegion | None:
        """Return the line of text that is cached under the key, or None if the frame has no time left to make it."""
        if region := self.textures.get(key):
            return region
        picture = self.painter.small(make, TEXT_SECONDS)
        return self.textures.add(key, picture) if picture else None

    def picture_region(
        self, subject: Hashable, size: Size, make: Callable[[], Image.Image], is_slow: bool = False
    ) -> TextureRegion:
        """Return the picture of the subject at that size, or until the painter has made it, another size or a blank.

        `make` runs on another thread if the picture is large or `is_slow`, so it must read nothing that may change.
        """
        if region := self.textures.get(key := (subject, size)):
            return region
        is_large = is_slow or size[0] * size[1] > _LARGE_PIXELS
        if picture := self.painter.large(key, make) if is_large else self.painter.small(make):
            self._last_sizes[subject] = size
            return self.textures.add(key, picture)
        stand_in = self.textures.get((subject, self._last_sizes.get(subject))) or _BLANK
        return stand_in._replace(width=size[0], height=size[1])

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
        if region.texture != self._texture:
            if not region.texture:
                return
            self.flush()
            self._texture = region.texture
        self._quads += _QUAD.pack(*box, *region.source, *region.opaque_bounds, *colour, alpha, angle, wash)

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
            self._blit(shown, corner, (self._width, self._height))
        elif others := [known for known in self._backgrounds.values() if known.subject == subject]:
            self._blit(others[-1], (0, 0), others[-1].size)
        return shown is not None

    def _blit(self, background: _Background, corner: tuple[int, int], size: Size) -> None:
        """Copy a part of the background over the whole window."""
        self._needs_clear = False
        self.flush()
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._background_framebuffer)
        gl.glFramebufferTexture2D(
            gl.GL_READ_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, background.texture, 0
        )
        part = *corner, corner[0] + size[0], corner[1] + size[1]
        gl.glBlitFramebuffer(*part, 0, self._height, self._width, 0, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, 0)

    def _upload_background(self, key: Hashable, subject: Hashable, size: Size, pixels: bytes) -> None:
        """Upload a background. If there are too many, it takes the texture of the one that was shown longest ago."""
        if len(self._backgrounds) == _MAX_BACKGROUNDS:
            texture = self._backgrounds.pop(next(iter(self._backgrounds))).texture
        else:
            gl.glGenTextures(1, texture := gl.GLuint())
        gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
        gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, pixels)
        self._backgrounds[key] = _Background(subject, texture, size)

    def clip(self, box: tuple[int, int, int, int] | None) -> None:
        """Confine later quads to the box, or lift the limit if it is None."""
        self.flush()
        if box is None:
            gl.glDisable(gl.GL_SCISSOR_TEST)
        else:
            x, y, width, height = box
            gl.glEnable(gl.GL_SCISSOR_TEST)
            gl.glScissor(x, self._height - y - height, max(0, width), max(0, height))

    def flush(self) -> None:
        """Draw the queued quads."""
        if self._needs_clear:
            self._needs_clear = False
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        if self._quads:
            gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture)
            gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
            gl.glBufferData(gl.GL_ARRAY_BUFFER, len(self._quads), bytes(self._quads), gl.GL_STREAM_DRAW)
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(self._quads) // _QUAD.size)
            self._quads.clear()


def _background_pixels(make: Callable[[], Image.Image]) -> tuple[Size, bytes]:
    """Make a picture, and return its size and its pixels in the window's own order, so that a blit is a plain copy."""
    picture = make().convert("RGBA")
    return picture.size, picture.tobytes("raw", "BGRA")
