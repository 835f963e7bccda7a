"""`Textures`: keeps pictures on the graphics card, in atlases or alone, and frees those that go unused."""

from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import NamedTuple

from PIL import Image
from pyglet import gl, image
from pyglet.image.atlas import Allocator, AllocatorException

_ATLAS_SIZE, _MAX_IN_ATLAS = 2048, 400_000
_MAX_PIXELS = 6 * _ATLAS_SIZE**2  # Only the textures that a frame needs may pass this.
_MAX_SPARES = 2


class TextureRegion(NamedTuple):
    """A picture on the graphics card. It may be freed after the frame, so ask again in each."""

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


class _Atlas:
    """A texture that holds many pictures. pyglet's own atlas begins by clearing all of it, which takes two frames."""

    def __init__(self, spare: image.Texture | None) -> None:
        """Start empty, in the `spare` texture if there is one. Software OpenGL takes two frames to make a new one."""
        self.texture = spare or image.Texture.create(_ATLAS_SIZE, _ATLAS_SIZE, blank_data=False)
        self.allocator = Allocator(_ATLAS_SIZE, _ATLAS_SIZE)

    def add(self, picture: Image.Image) -> image.Texture:
        """Add a picture with a clear border, and return its region. Raises AllocatorException if there is no room."""
        x, y = self.allocator.alloc(picture.width + 2, picture.height + 2)
        self.texture.blit_into(_image_data(picture.crop((-1, -1, picture.width + 1, picture.height + 1))), x, y, 0)
        return self.texture.get_region(x + 1, y + 1, *picture.size)


def _image_data(picture: Image.Image) -> image.ImageData:
    """Return a picture's pixels. Premultiplied alpha keeps dark fringes off anything that is drawn between pixels."""
    return image.ImageData(*picture.size, "RGBA", picture.convert("RGBa").tobytes())


class Textures:
    """The uploaded pictures, by key. A texture that this frame or the last has used is never freed."""

    def __init__(self, on_free: Callable[[], object] = lambda: None) -> None:
        """`on_free` is called when a texture is freed, after which its id may stand for other pictures."""
        self._on_free = on_free
        self._regions: dict[Hashable, TextureRegion] = {}
        self._textures: dict[int, image.Texture] = {}  # By id
        self._last_used: dict[int, int] = {}  # The number of a frame, for each texture
        self._frame = self._atlases_made = 0
        self._atlas: _Atlas | None = None  # The one that is being filled
        self._spares: list[image.Texture] = []  # Those of freed atlases
        self._wants_room = False

    def begin(self) -> None:
        """Start a frame."""
        self._frame += 1
        if self._wants_room and self._atlas and (self._atlases_made > 1 or self._atlas.allocator.get_usage() > 0.4):
            for texture in list(self._textures):
                self._free(texture)
            self._atlases_made = 0
        self._wants_room = False

    def make_room(self) -> None:
        """Have the next frame start afresh, unless there is room for a whole screen. One atlas draws fastest."""
        self._wants_room = True

    def get(self, key: Hashable) -> TextureRegion | None:
        """Return the picture with that key, or None if it has not been added or has been freed."""
        if region := self._regions.get(key):
            self._last_used[region.texture] = self._frame
        return region

    def add(self, key: Hashable, picture: Image.Image) -> TextureRegion:
        """Upload the picture's opaque part, to an atlas or to a texture of its own."""
        left, top, right, bottom = picture.getbbox() or (0, 0, 1, 1)
        left, top = max(0, left - 1), max(0, top - 1)  # A clear pixel all round keeps its edges smooth.
        width, height = min(picture.width, right + 1) - left, min(picture.height, bottom + 1) - top
        opaque = picture.crop((left, top, left + width, top + height))
        if width * height > _MAX_IN_ATLAS or max(width, height) > _ATLAS_SIZE - 2:
            region = _image_data(opaque).get_texture()
            for side in gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T:
                gl.glTexParameteri(gl.GL_TEXTURE_2D, side, gl.GL_CLAMP_TO_EDGE)
            self._hold(region)
        else:
            region = self._add_to_atlas(opaque)
        corners = region.tex_coords
        kept = corners[0], corners[1], corners[6], corners[7]
        whole = -left / width, -top / height, (picture.width - left) / width, (picture.height - top) / height
        self._regions[key] = TextureRegion(region.id, kept, kept, *picture.size).part(*whole)
        self._last_used[region.id] = self._frame
        return self._regions[key]

    def _add_to_atlas(self, picture: Image.Image) -> image.Texture:
        """Add a picture to the present atlas, or if that is full, to a new one."""
        if self._atlas:
            with suppress(AllocatorException):
                return self._atlas.add(picture)
        atlas = _Atlas(self._spares.pop() if self._spares else None)
        self._hold(atlas.texture)
        self._atlas, self._atlases_made = atlas, self._atlases_made + 1
        return atlas.add(picture)

    def _hold(self, texture: image.Texture) -> None:
        """Take charge of a new texture, and free those that were used longest ago while there are too many pixels."""
        self._textures[texture.id], self._last_used[texture.id] = texture, self._frame
        for old, frame in sorted(self._last_used.items(), key=lambda item: item[1]):
            if frame >= self._frame - 1 or sum(t.width * t.height for t in self._textures.values()) <= _MAX_PIXELS:
                break
            self._free(old)

    def _free(self, texture: int) -> None:
        """Forget a texture's pictures, and delete it or keep it for the next atlas."""
        if self._atlas and self._atlas.texture.id == texture:
            self._atlas = None
        self._regions = {key: region for key, region in self._regions.items() if region.texture != texture}
        del self._last_used[texture]
        freed = self._textures.pop(texture)
        if freed.width == freed.height == _ATLAS_SIZE and len(self._spares) < _MAX_SPARES:
            self._spares.append(freed)
        else:
            freed.delete()
        self._on_free()
