"""Draws a campaign world's map: its scenery, the trail across it and a node for each stage."""

import itertools
import math
from collections.abc import Callable
from typing import Any, NamedTuple, cast

from PIL import Image

from rogueboard.renderers import assets, board_art, palette
from rogueboard.renderers.window.drawing.rects import Point, Rect, lerp
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.souls.camp_scene import draw_boss
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.souls.scenario import RunScenario
from rogueboard.scenarios.view import BoardInfo
from rogueboard.systems.looks import is_picture

_ASPECT, _DOT_GAP = 1.4, 17
_SHADOW = (70, 64, 96)


def map_theme(scenario: CampaignScenario, world: str) -> str:
    """Return the name of the scenery that a world is drawn with."""
    table = scenario.settings.world[world]
    return table.theme if table.theme and not is_picture(table.theme) else scenario.kind_of(table.stages[0]).theme


def map_sprite(scenario: CampaignScenario, world: str) -> str:
    """Return the sprite of a world's map: its own picture, or else its theme's."""
    own = assets.own_sprite(scenario.settings.world[world].map or "", "cover")
    return own or f"map-{map_theme(scenario, world)}"


def _map_image(name: str, size: tuple[int, int]) -> Image.Image:
    """Return a map's picture, large enough to cover `size`. Only a few sizes are drawn, so resizing stays quick."""
    width = min(2100, 210 * math.ceil(max(size[0], size[1] * _ASPECT) / 210))
    return board_art.on_night(assets.render_sprite(name, width, round(width / _ASPECT)))


def draw_map(ui: Ui, scenario: CampaignScenario, world: str, room: Rect) -> None:
    """Cover `room` with a world's map, and the rest of the window with the panel's colour."""
    draw_scenery(ui, map_sprite(scenario, world), room)


def draw_scenery(ui: Ui, name: str, room: Rect) -> None:
    """Cover `room` with the map sprite of that name, and the rest of the window with the panel's colour."""
    whole, size = ui.pixels(ui.whole)[2:], ui.pixels(room)[2:]
    ui.sprite_batch.blit_background(
        "map",
        (name, whole, size),
        lambda: assets.pad_with_panel(assets.scale_to_cover(_map_image(name, size), size), whole),
    )


def draw_map_thumbnail(ui: Ui, scenario: CampaignScenario, world: str, room: Rect) -> None:
    """Draw the right-hand part of a world's map, where its trail ends."""
    name, size = map_sprite(scenario, world), ui.pixels(room)[2:]
    region = ui.sprite_batch.picture_region(
        ("thumbnail", name), size, lambda: assets.scale_to_cover(_map_image(name, size), size, 0.9), is_slow=True
    )
    ui.put(region, room)


def node_positions(room: Rect, count: int) -> list[Point]:
    """Return the positions of `count` stages, in a zigzag that ends on its upper row."""
    span = min(room.width - 240, 190 * (count - 1))
    return [
        (
            room.centre[0] + span * (number / max(1, count - 1) - 0.5),
            room.y + room.height * (0.79 if (count - number) % 2 == 0 else 0.6),
        )
        for number in range(count)
    ]


def point_on_trail(start: Point, end: Point, share: float) -> Point:
    """Return the point a `share` of the way between two nodes, on a curve that is level at both ends."""
    return lerp(start, end, share)[0], lerp(start, end, share * share * (3 - 2 * share))[1]


def draw_trail(ui: Ui, points: list[Point], walked: int) -> None:
    """Draw a dotted trail through the points, with its first `walked` legs in gold."""
    for leg, (start, end) in enumerate(itertools.pairwise(points)):
        dots = round(math.dist(start, end) / _DOT_GAP)
        for dot in range(1, dots):
            spot = point_on_trail(start, end, dot / dots)
            ui.disc(spot, 11, palette.INK, 0.8 if leg < walked else 0.3)
            ui.disc(spot, 7, palette.GOLD if leg < walked else palette.PAPER, 1 if leg < walked else 0.6)


def opponent_sprites(stage: BoardInfo) -> list[tuple[str, int]]:
    """Return the picture and hue of each opponent on a board."""
    if stage.boss:
        return [(assets.boss_sprite(stage.boss), 0)]
    return [assets.enemy_sprite(name, kind.look) for name, kind in stage.enemies.items()] or [("black-king", 0)]


class StageNode(NamedTuple):
    """A stage as it stands on the map."""

    campaign: Campaign
    key: str
    foot: Point  # The middle of its base
    size: float
    chosen: bool
    clock: float  # Seconds, for animation


OpponentDrawer = Callable[[Ui, StageNode, Any], None]  # Takes the stage's scenario last.


def draw_board_opponent(ui: Ui, node: StageNode, scenario: BoardScenario) -> None:
    """Draw the boss or the enemy that stands for a board on the map."""
    campaign, key, (x, y), size, chosen, clock = node
    is_cleared = key in campaign.ledger.cleared
    name, hue = _node_sprite(campaign, key, scenario)
    if is_cleared and scenario.stage.boss:
        name = assets.boss_sprite(scenario.stage.boss, "beaten")
    side = size * (1.1 if scenario.stage.boss else 0.85)
    bob = 2.5 * math.sin(3 * clock) if chosen and not is_cleared else 0
    figure = Rect(x - side / 2, y - side + 0.04 * size + bob, side, side)
    ui.put(ui.art(name, side, side, hue), figure, palette.WHITE if campaign.is_open(key) else _SHADOW)


def draw_run_opponent(ui: Ui, node: StageNode, scenario: RunScenario) -> None:
    """Draw the boss that stands for a Souls run on the map: its first, or its last once it is cleared."""
    look = "entity" if node.key in node.campaign.ledger.cleared else "ash-knight"
    draw_boss(ui, look, node.foot, 1.2 * node.size, node.clock, shade=0 if node.campaign.is_open(node.key) else 0.8)


def draw_stage_node(ui: Ui, node: StageNode, button: Button, draw_opponent: OpponentDrawer | None) -> None:
    """Draw a stage on the map as a button: its opponent, its title, and whether it is locked or cleared."""
    campaign, key, foot, size, chosen, _ = node
    scenario, (x, y) = campaign.scenario, foot
    result, is_open = campaign.ledger.cleared.get(key), campaign.is_open(key)
    rect = Rect(x - 0.6 * size, y - size, 1.2 * size, 1.3 * size + 26)
    ui.buttons.append((rect, button))
    lit = rect.contains(ui.pointer) or ui.focus == button.label
    if chosen:
        ui.picture("glow", Rect.around((x, y - 0.3 * size), 2 * size), palette.YELLOW, 0.7)
    ui.picture(f"map-base-{map_theme(scenario, scenario.world_of[key])}", Rect.around(foot, 1.4 * size, 0.7 * size))
    if draw_opponent:
        draw_opponent(ui, node, scenario.scenario(key, campaign.difficulty))
    badge = Rect.around((x + 0.5 * size, y), 30)
    if result and result.has_star:
        ui.picture("map-star", badge.inset(-3))
    elif result:
        ui.disc(badge.centre, 29, palette.INK)
        ui.disc(badge.centre, 24, palette.GREEN)
        ui.picture("icon-check", badge.inset(7), palette.INK)
    elif not is_open:
        ui.picture("map-lock", badge)
    words = button.label if size > 80 or lit or chosen else button.label.partition(".")[0]
    plate = Rect.around((x, y + 0.3 * size + 18), min(230, ui.measure(words, 15, "SemiBold") + 22), 26)
    if lit:
        ui.box(plate.inset(-3), palette.WHITE, radius=16)
    ui.box(plate, palette.GOLD if chosen else palette.NIGHT, radius=13)
    ink = palette.INK if chosen else palette.PAPER if is_open else palette.MUTED
    ui.text(words, plate.centre, 15, ink, "SemiBold", 0.5, room=plate.width - 16)


def _node_sprite(campaign: Campaign, key: str, played: BoardScenario) -> tuple[str, int]:
    """Return the picture and hue of a board's boss, or of an enemy that is new in it, or of its first enemy."""
    scenario, stage = campaign.scenario, played.stage
    if stage.boss or not stage.enemies:
        return opponent_sprites(stage)[0]
    earlier = [other for other in scenario.route[: scenario.route.index(key)] if scenario.kind_of(other).has_board]
    boards = (cast(BoardScenario, scenario.scenario(other, campaign.difficulty)) for other in earlier)
    known = {kind for board in boards for kind in board.stage.enemies}
    kinds = [table["enemy"] for table in played.resolved["spawn"] if table["count"]] or list(stage.enemies)
    kind = next((kind for kind in kinds if kind not in known), kinds[0])
    return assets.enemy_sprite(kind, stage.enemies[kind].look)
