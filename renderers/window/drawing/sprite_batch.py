"""Draws textured rectangles in the order given, in as few draw calls as it can. Pixels count from the top left.

A later rectangle covers an earlier one.
"""

import struct
from collections.abc import Callable, Hashable
from typing import NamedTuple

from PIL import Image
from pyglet import gl, image
from pyglet.graphics.shader import Shader, ShaderProgram
from pyglet.image.atlas import AllocatorException, TextureAtlas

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
_ATLAS_SIZE, _MAX_IN_ATLAS, _MAX_STANDALONE_TEXTURES = 2048, 400_000, 12


class TextureRegion(NamedTuple):
    """A picture on the graphics card. It is valid only until the next `texture_region`, so ask again for each use."""

    texture: int
    source: tuple[float, float, float, float]  # Of the whole picture
    # Only this part is stored and drawn, since a transparent pixel costs as much as any other.
    opaque_bounds: tuple[float, float, float, float]
    width: int
    height: int

    def part(self, left: float, top: float, right: float, bottom: float) -> "TextureRegion":
        """Return a part of the region, whose edges are given as fractions of it."""
        texture, (u, v, far_u, far_v), opaque, width, height = self
        across, down = far_u - u, far_v - v
        source = u + left * across, v + top * down, u + right * across, v + bottom * down
        return TextureRegion(texture, source, opaque, width, height)


class SpriteBatch:
    """Queues textured quads, and draws each run that shares a texture in one instanced call."""

    def __init__(self) -> None:
        """Create the OpenGL objects that the batch draws with. It needs a current context."""
        self._program = ShaderProgram(Shader(_VERTEX_SHADER, "vertex"), Shader(_FRAGMENT_SHADER, "fragment"))
        self._atlas = TextureAtlas(_ATLAS_SIZE, _ATLAS_SIZE)
        self._regions: dict[Hashable, TextureRegion] = {}
        self._standalone: dict[Hashable, image.Texture] = {}  # Too large to share the atlas
        self._quads = bytearray()
        self._texture = self._width = self._height = 0
        self._needs_clear = False  # A background that covers the last frame saves clearing it.
        self._background_key: Hashable = None
        self._background_framebuffer, self._background_texture = gl.GLuint(), gl.GLuint()
        gl.glGenFramebuffers(1, self._background_framebuffer)
        gl.glGenTextures(1, self._background_texture)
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
        """Return the picture that is cached under the key, calling `make` for it if there is none."""
        if key not in self._regions:
            self._upload(key, make())
        return self._regions[key]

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
            self.flush()
            self._texture = region.texture
        self._quads += _QUAD.pack(*box, *region.source, *region.opaque_bounds, *colour, alpha, angle, wash)

    def blit_background(self, key: Hashable, make: Callable[[], Image.Image], corner: tuple[int, int] = (0, 0)) -> None:
        """Cover the window with a picture, from its `corner` on. Software OpenGL copies far faster than it draws."""
        self._needs_clear = False
        self.flush()
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._background_framebuffer)
        if key != self._background_key:
            self._background_key, picture = key, make().convert("RGBA")
            gl.glBindTexture(gl.GL_TEXTURE_2D, self._background_texture)
            pixels = picture.tobytes("raw", "BGRA")  # The window's own order, which makes it a plain copy
            gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *picture.size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, pixels)
            gl.glFramebufferTexture2D(
                gl.GL_READ_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self._background_texture, 0
            )
        (x, y), width, height = corner, self._width, self._height
        gl.glBlitFramebuffer(x, y, x + width, y + height, 0, height, width, 0, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, 0)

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

    def _upload(self, key: Hashable, picture: Image.Image) -> None:
        """Upload the picture's opaque part, to the atlas or to a texture of its own. A full atlas is emptied first."""
        left, top, right, bottom = picture.getbbox() or (0, 0, 1, 1)
        left, top = max(0, left - 1), max(0, top - 1)  # A clear pixel all round keeps its edges smooth.
        width, height = min(picture.width, right + 1) - left, min(picture.height, bottom + 1) - top
        opaque = picture.crop((left, top, left + width, top + height))
        # Premultiplied alpha keeps dark fringes off anything that is drawn between pixels.
        data = image.ImageData(width, height, "RGBA", opaque.convert("RGBa").tobytes())
        if width * height > _MAX_IN_ATLAS or max(width, height) > _ATLAS_SIZE - 2:
            if len(self._standalone) == _MAX_STANDALONE_TEXTURES:
                self.flush()
                oldest = next(iter(self._standalone))
                self._standalone.pop(oldest).delete()
                del self._regions[oldest]
            region = self._standalone[key] = data.get_texture()
            for side in gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T:
                gl.glTexParameteri(gl.GL_TEXTURE_2D, side, gl.GL_CLAMP_TO_EDGE)
        else:
            try:
                region = self._atlas.add(data, border=1)
            except AllocatorException:
                self.flush()
                self._atlas.texture.delete()
                self._atlas = TextureAtlas(_ATLAS_SIZE, _ATLAS_SIZE)
                self._regions = {known: self._regions[known] for known in self._standalone}
                region = self._atlas.add(data, border=1)
        corners = region.tex_coords
        kept = corners[0], corners[1], corners[6], corners[7]
        whole = -left / width, -top / height, (picture.width - left) / width, (picture.height - top) / height
        self._regions[key] = TextureRegion(region.id, kept, kept, *picture.size).part(*whole)
