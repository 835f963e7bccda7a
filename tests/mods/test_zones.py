"""A mod's zones, wherever a board is drawn."""

import io

import pytest
from rich.console import Console

import rogueboard as rb
from rogueboard.renderers.export import images
from rogueboard.renderers.terminal.renderer import TerminalRenderer
from tests.mods.conftest import enable_mods
from tests.window.conftest import display, launch  # noqa: F401

ZONES = """
class Rules(Keys, mod=mine):
    lava: Zone = key("a4:b5", "the lava", colour="red")
    goal: Zone = key(["h5", "h7"], "the goal", colour="green")
    camp: Zone = key("e4", "the camp")

@mine.processor("start")
class Idle(esper.Processor):
    def process(self, w):
        pass
"""


def tint(marked, bare):
    """Which of red, green and blue gained most, or "white" if they all gained."""
    gains = [after - before for after, before in zip(marked[:3], bare[:3], strict=True)]
    return "white" if min(gains) > 0 else ("red", "green", "blue")[gains.index(max(gains))] if any(gains) else None


def test_the_terminal_marks_each_zone_and_says_what_it_is(written):
    written(ZONES)
    game = rb.load("chess", 1, enable_mods("mine"))
    lines = str(game).splitlines()
    assert lines[1].endswith("p  =p")
    assert lines[3].split() == ["5", "::", "::", ".", ".", ".", ".", ".", "=="]
    assert [line.strip() for line in lines[9:12]] == [":: the lava (a4:b5)", "== the goal (h5, h7)", "%% the camp (e4)"]
    console = Console(file=io.StringIO(), force_terminal=True, color_system="truecolor", no_color=False)
    TerminalRenderer(console).board(game.scene())
    assert "\x1b[38;2;229;56;59m  :: the lava" in console.file.getvalue()


def test_a_picture_from_a_replay_has_the_mods_colours(written, tmp_path):
    written(ZONES)
    rb.load("chess", 1, enable_mods("mine")).replay().save(tmp_path / "game.json")
    marked = images.render_scene(next(iter(rb.read_replay(tmp_path / "game.json").scenes()))[0])
    bare = images.render_scene(rb.load("chess", 1).scene())
    points = [(16 + 72 * x + 36, 64 + 72 * (7 - y) + 50) for x, y in [(1, 3), (7, 4), (4, 3), (3, 3)]]
    assert [tint(marked.getpixel(point), bare.getpixel(point)) for point in points] == ["red", "green", "white", None]


@pytest.mark.window
def test_the_window_has_the_mods_colours(launch, written):  # noqa: F811
    written(ZONES)
    player = launch("chess", enable_mods("mine"))
    # Tiles four files apart have the same flagstone.
    pairs = [("b4", "f4"), ("h5", "d5")]
    assert [tint(*(player.colour(tile, 0.5, 0.3) for tile in pair)) for pair in pairs] == ["red", "green"]


@pytest.mark.parametrize(
    ("field", "message"),
    [
        ('lava: Zone = key("a4", "the lava", colour="crimson")', "one of white, red, .* not 'crimson'"),
        ('turns: int = key(1, "the turns", colour="red")', "only a Zone has a colour"),
    ],
)
def test_a_bad_colour_is_refused(field, message, written):
    with pytest.raises(rb.ScenarioError, match=message):
        written(f"class Rules(Keys, mod=mine):\n    {field}")
