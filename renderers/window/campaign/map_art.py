"""A world's map: its scenery, the trail across it, and a station for each stage."""

import itertools
import math

from PIL import Image

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.drawing.rects import Point, Rect, lerp
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.souls.camp_scene import draw_boss
from rogueboard.scenarios.board.scenario import BoardScenario
from rogueboard.scenarios.campaign.campaign import Campaign
from rogueboard.scenarios.campaign.scenario import CampaignScenario
from rogueboard.scenarios.view import BoardInfo

_ASPECT, _DOT_GAP = 1.4, 17
_SHADOW = (70, 64, 96)


def map_theme(scenario: CampaignScenario, world: str) -> str:
    table = scenario.settings.world[world]
    return table.theme or ("depths" if scenario.is_souls_run(table.stages[0]) else "overworld")


def _map_image(name: str, size: tuple[int, int]) -> Image.Image:
    """Large enough to cover the size. It is drawn at a few sizes only, so that resizing stays quick."""
    width = min(2100, 210 * math.ceil(max(size[0], size[1] * _ASPECT) / 210))
    return assets.render_svg(f"map-{name}", width, round(width / _ASPECT))


def draw_map(ui: Ui, scenario: CampaignScenario, world: str, room: Rect) -> None:
    """It covers the room, and beside that is the panel's colour."""
    name, whole, size = map_theme(scenario, world), ui.pixels(ui.whole)[2:], ui.pixels(room)[2:]
    ui.sprite_batch.blit_background(
        (name, whole), lambda: assets.pad_with_panel(assets.scale_to_cover(_map_image(name, size), size), whole)
    )


def draw_map_thumbnail(ui: Ui, scenario: CampaignScenario, world: str, room: Rect) -> None:
    """Of the right of the land, where its stages lead."""
    name, size = map_theme(scenario, world), ui.pixels(room)[2:]
    ui.put(
        ui.sprite_batch.texture_region((name, size), lambda: assets.scale_to_cover(_map_image(name, size), size, 0.9)),
        room,
    )


def node_positions(room: Rect, count: int) -> list[Point]:
    """They zigzag, and the last stands nearest the horizon."""
    span = min(room.width - 240, 190 * (count - 1))
    return [
        (
            room.centre[0] + span * (number / max(1, count - 1) - 0.5),
            room.y + room.height * (0.79 if (count - number) % 2 == 0 else 0.6),
        )
        for number in range(count)
    ]


def point_on_trail(start: Point, end: Point, share: float) -> Point:
    """The trail leaves and reaches each station on the level."""
    return lerp(start, end, share)[0], lerp(start, end, share * share * (3 - 2 * share))[1]


def draw_trail(ui: Ui, points: list[Point], walked: int) -> None:
    for leg, (start, end) in enumerate(itertools.pairwise(points)):
        dots = round(math.dist(start, end) / _DOT_GAP)
        for dot in range(1, dots):
            spot = point_on_trail(start, end, dot / dots)
            ui.disc(spot, 11, palette.INK, 0.8 if leg < walked else 0.3)
            ui.disc(spot, 7, palette.GOLD if leg < walked else palette.PAPER, 1 if leg < walked else 0.6)


def opponent_sprites(stage: BoardInfo) -> list[tuple[str, int]]:
    """Each one's picture and hue."""
    if stage.boss:
        return [(f"boss-{stage.boss.portrait}", 0)]
    return [assets.enemy_sprite(name, kind.look) for name, kind in stage.enemies.items()] or [("black-king", 0)]


def draw_stage_node(
    ui: Ui, campaign: Campaign, key: str, foot: Point, size: float, button: Button, chosen: bool, clock: float
) -> None:
    scenario, (x, y) = campaign.scenario, foot
    result, is_open = campaign.ledger.cleared.get(key), campaign.is_open(key)
    rect = Rect(x - 0.6 * size, y - size, 1.2 * size, 1.3 * size + 26)
    ui.buttons.append((rect, button))
    lit = rect.holds(ui.pointer) or ui.focus == button.label
    if chosen:
        ui.picture("glow", Rect.around((x, y - 0.3 * size), 2 * size), palette.YELLOW, 0.7)
    ui.picture(f"map-base-{map_theme(scenario, scenario.world_of[key])}", Rect.around(foot, 1.4 * size, 0.7 * size))
    played = scenario.scenario(key, campaign.difficulty)
    if isinstance(played, BoardScenario):
        name, hue = _node_sprite(campaign, key, played)
        side, bob = size * (1.1 if played.stage.boss else 0.85), 2.5 * math.sin(3 * clock) * (chosen and not result)
        name += "-beaten" * bool(result and played.stage.boss)
        figure = Rect(x - side / 2, y - side + 0.04 * size + bob, side, side)
        ui.put(ui.art(name, side, side, hue), figure, palette.WHITE if is_open else _SHADOW)
    else:
        draw_boss(ui, "entity" if result else "ash-knight", foot, 1.2 * size, clock, shade=0 if is_open else 0.8)
    badge = Rect.around((x + 0.5 * size, y), 30)
    if result and result.turns and not result.pieces_lost:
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
    """Its boss; or an enemy that no earlier stage has; or else the first to be spawned."""
    scenario, stage = campaign.scenario, played.stage
    if stage.boss or not stage.enemies:
        return opponent_sprites(stage)[0]
    earlier = (scenario.scenario(other, campaign.difficulty) for other in scenario.route[: scenario.route.index(key)])
    known = {kind for other in earlier if isinstance(other, BoardScenario) for kind in other.stage.enemies}
    kinds = [table["enemy"] for table in played.resolved["spawn"] if table["count"]] or list(stage.enemies)
    kind = next((kind for kind in kinds if kind not in known), kinds[0])
    return assets.enemy_sprite(kind, stage.enemies[kind].look)
