"""`Compositor`: keeps the last frame's pixels, and draws again only the parts that the next one changes.

Software OpenGL pays for every pixel that it draws, and copies far faster than it draws.
"""

from collections.abc import Hashable, Sequence
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

from pyglet import gl
from pyglet.graphics.shader import Shader, ShaderProgram

from rogueboard.renderers.window.drawing import damage
from rogueboard.renderers.window.drawing.damage import ATTRIBUTES, QUAD, Draw, Edges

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
    gl_Position = vec4(point / screen * 2.0 - 1.0, 0.0, 1.0);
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

Size = tuple[int, int]


class Ground(NamedTuple):
    """What lies under a frame's quads: a `part` of a texture whose picture `key` names, or else the plain colour."""

    size: Size
    colour: tuple[int, int, int]
    key: Hashable = None
    texture: int = 0
    part: Edges = (0, 0, 0, 0)


class Compositor:
    """Draws frames into a texture whose first row is the top one, and copies that to the window."""

    def __init__(self) -> None:
        """Create the OpenGL objects that it draws with. It needs a current context."""
        self._program = ShaderProgram(Shader(_VERTEX_SHADER, "vertex"), Shader(_FRAGMENT_SHADER, "fragment"))
        self._size: Size = (0, 0)
        self._ground: Ground | None = None
        self._draws: Sequence[Draw] = ()
        self._texture, self._framebuffer, self._ground_framebuffer = gl.GLuint(), gl.GLuint(), gl.GLuint()
        gl.glGenTextures(1, self._texture)
        gl.glGenFramebuffers(1, self._framebuffer)
        gl.glGenFramebuffers(1, self._ground_framebuffer)
        self._vertices, self._buffer = gl.GLuint(), gl.GLuint()
        gl.glGenVertexArrays(1, self._vertices)
        gl.glGenBuffers(1, self._buffer)
        gl.glBindVertexArray(self._vertices)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        for place, size in enumerate(ATTRIBUTES):
            gl.glEnableVertexAttribArray(place)
            gl.glVertexAttribPointer(place, size, gl.GL_FLOAT, False, QUAD.size, 4 * sum(ATTRIBUTES[:place]))
            gl.glVertexAttribDivisor(place, 1)

    def invalidate(self) -> None:
        """Have the next frame drawn in full."""
        self._ground = None

    def warm_up(self) -> None:
        """Stretch a texture once. Software OpenGL compiles code for that, which would hold up the first resizing."""
        gl.glGenTextures(1, texture := gl.GLuint())
        upload(texture, (3, 3), bytes(36))  # A side that is a power of two would get other code.
        ground = Ground(self._size, (0, 0, 0), None, texture.value, (0, 0, 3, 3))
        self._begin(ground)
        self._draw_ground(ground, (0, 0, 1, 1))
        gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, 0)
        gl.glDeleteTextures(1, texture)
        self.invalidate()

    def compose(self, ground: Ground, draws: Sequence[Draw]) -> None:
        """Put a frame in the window's back buffer. `draws` is kept, so it must not be changed afterwards."""
        width, height = ground.size
        window = 0, 0, width, height
        regions = damage.damaged_regions(self._draws, draws, window) if ground == self._ground else [window]
        self._ground, self._draws = ground, draws
        if regions:
            self._begin(ground)
            for region in regions:  # These come first, since each copy waits for all the drawing before it.
                self._draw_ground(ground, region)
            for (texture, clip), run in groupby(draws, itemgetter(0, 1)):
                quads = b"".join(map(itemgetter(2), run))
                seen = [damage.intersection(clip or window, region) for region in regions]
                parts = [quads] if regions == [window] else damage.touching(quads, seen)
                for region, part in zip(seen, parts, strict=True):
                    self._draw_quads(texture, region, part)
            gl.glDisable(gl.GL_SCISSOR_TEST)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, 0)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._framebuffer)
        gl.glBlitFramebuffer(*window, 0, height, width, 0, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, 0)

    def _begin(self, ground: Ground) -> None:
        """Set OpenGL up to draw into the texture, at the frame's size."""
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, self._framebuffer)
        if ground.size != self._size:
            self._size = ground.size
            upload(self._texture, ground.size, None)
            gl.glFramebufferTexture2D(
                gl.GL_DRAW_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, self._texture, 0
            )
        self._program.use()
        self._program["screen"] = ground.size
        gl.glViewport(0, 0, *ground.size)
        gl.glBindVertexArray(self._vertices)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFunc(gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)

    def _draw_ground(self, ground: Ground, region: Edges) -> None:
        """Cover a region with the ground."""
        if not ground.texture:
            red, green, blue = ground.colour
            _scissor(region)
            gl.glClearColor(red / 255, green / 255, blue / 255, 1)
            gl.glClear(gl.GL_COLOR_BUFFER_BIT)
            return
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._ground_framebuffer)
        gl.glFramebufferTexture2D(gl.GL_READ_FRAMEBUFFER, gl.GL_COLOR_ATTACHMENT0, gl.GL_TEXTURE_2D, ground.texture, 0)
        left, top, right, bottom = ground.part
        if (right - left, bottom - top) == ground.size:
            gl.glDisable(gl.GL_SCISSOR_TEST)  # With it, software OpenGL would draw rather than copy.
            source = left + region[0], top + region[1], left + region[2], top + region[3]
            gl.glBlitFramebuffer(*source, *region, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        else:
            _scissor(region)
            gl.glBlitFramebuffer(*ground.part, 0, 0, *ground.size, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)

    @staticmethod
    def _draw_quads(texture: int, region: Edges, quads: bytes) -> None:
        """Draw quads that share a texture, inside a region, in one instanced call."""
        if quads:
            _scissor(region)
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
            gl.glBufferData(gl.GL_ARRAY_BUFFER, len(quads), quads, gl.GL_STREAM_DRAW)
            gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(quads) // QUAD.size)


def upload(texture: gl.GLuint, size: Size, pixels: bytes | None) -> None:
    """Fill a texture with BGRA pixels. That is the window's own order, so a blit is a plain copy."""
    gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
    gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, gl.GL_RGBA, *size, 0, gl.GL_BGRA, gl.GL_UNSIGNED_BYTE, pixels)


def _scissor(region: Edges) -> None:
    """Confine drawing to a region."""
    left, top, right, bottom = region
    gl.glEnable(gl.GL_SCISSOR_TEST)
    gl.glScissor(left, top, right - left, bottom - top)
