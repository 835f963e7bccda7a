"""The window of `render_mode="human"`."""

import time

from PIL import Image

from rogueboard.renderers.window import NoDisplay, open_window
from rogueboard.scenarios.errors import RogueboardError


class Viewer:
    """A window that shows pictures at a steady rate. It has no event loop, and handles events only in `show`."""

    def __init__(self, frames_a_second: int) -> None:
        """Open the window. Raises RogueboardError if there is no display."""
        try:
            self.window = open_window()
        except NoDisplay as error:
            raise RogueboardError(f'render_mode: "human" needs a window, but {error}; use "rgb_array"') from None
        self._interval, self._due = 1 / frames_a_second, 0.0
        self._is_open = True

    def show(self, picture: Image.Image) -> None:
        """Draw the picture, as large as fits. Once the user has closed the window, do nothing."""
        import pyglet

        if not self._is_open:
            return
        window = self.window
        window.switch_to()
        window.dispatch_events()
        if window.has_exit:
            self.close()
            return
        width, height = window.get_size()
        scale = min(width / picture.width, height / picture.height)
        across, up = round(scale * picture.width), round(scale * picture.height)
        pixels = picture.convert("RGBA").transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()
        texture = pyglet.image.ImageData(*picture.size, "RGBA", pixels).get_texture()
        window.clear()
        texture.blit((width - across) // 2, (height - up) // 2, width=across, height=up)
        texture.delete()
        time.sleep(max(0.0, self._due - time.perf_counter()))
        self._due = time.perf_counter() + self._interval
        window.flip()

    def close(self) -> None:
        self._is_open = False
        self.window.close()
