"""How long the editor takes over a frame while it is painted in and the background games run."""

import time
from itertools import cycle

from benchmarks.test_frame_time import SECONDS, time_frames  # noqa: F401
from rogueboard.editor import start_analyst
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.scenarios.editing.painting import Brush, Tool
from tests.window.conftest import display  # noqa: F401

SECONDS_BETWEEN_EDITS = 1.5


def test_frames_of_the_editor(time_frames):  # noqa: F811
    """The pointer crosses the board, so every frame is drawn. Each edit is made in a frame, and counts in its time."""
    brushes = cycle([Brush(Tool.WALL), Brush(Tool.ENEMY, "hound"), Brush(Tool.TERRAIN, "ice"), Brush(Tool.ERASE)])
    last_edit = []

    def paint(screen):
        if not (hasattr(screen, "board") and (last_edit or screen.model.figures.rating)):
            return False
        now, camera = time.perf_counter(), screen.view.camera
        screen.host.ui.pointer, screen.host.dirty = camera.point(now % 8, 4.5), True
        if not last_edit or now - last_edit[-1] > SECONDS_BETWEEN_EDITS:
            last_edit.append(now)
            screen.board.begin((3, 4), next(brushes), is_shifted=False, key="SPACE")  # The next frame ends the stroke.
        return True

    request = LaunchRequest(edit="enemies/level-5", start_analyst=start_analyst)
    time_frames("the editor, enemies/level-5", request, 2 * SECONDS, paint)
