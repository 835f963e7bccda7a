"""Draws one world of a run's route: its nodes, the roads between them, and the player's king."""

import math
from collections.abc import Callable
from functools import partial

from rogueboard.renderers import assets, palette
from rogueboard.renderers.window.campaign import map_art
from rogueboard.renderers.window.drawing.rects import Point, Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.scenarios.app.rogue.wording import danger_of
from rogueboard.scenarios.rogue.route import LANES
from rogueboard.scenarios.rogue.scenario import RogueScenario
from rogueboard.scenarios.rogue.view import NodeView, RogueView
from rogueboard.scenarios.view import Boss
from rogueboard.systems.looks import is_picture

DANGER_COLOURS = palette.GREEN, palette.GOLD, palette.AMBER, palette.ROSE
REWARD_SPRITES = {"pieces": "rook", "character": "face-cirno", "relic": "relic-gem"}

_SHADOW = (70, 64, 96)
_NODE, _BOSS, _DOT_GAP = 66, 116, 14
_FIRST_LANE, _LAST_LANE = 0.55, 0.875  # As shares of the map's height, where its ground is


def world_theme(view: RogueView) -> str:
    """Return the name of the scenery of the world that the run is in."""
    theme = view.worlds[view.world].theme
    return "overworld" if is_picture(theme) else theme


def draw_scenery(ui: Ui, view: RogueView, room: Rect) -> None:
    """Cover `room` with the scenery of the world that the run is in."""
    own = assets.own_sprite(view.worlds[view.world].theme, "cover")
    map_art.draw_scenery(ui, own or f"map-{world_theme(view)}", room)


def node_label(node: NodeView) -> str:
    """Return the label of a node's button."""
    return f"{node.title} {node.key}"


def boss_sprite(node: NodeView, mood: str = "") -> str:
    """Return the portrait of a boss's node."""
    return assets.boss_sprite(Boss(node.title, node.portrait, (), {}), mood)


class RouteMap:
    """The world that a view is in, laid out from left to right."""

    def __init__(self, scenario: RogueScenario, view: RogueView) -> None:
        self._scenario, self._view = scenario, view
        self.nodes = {key: node for key, node in view.nodes.items() if node.world == view.worlds[view.world].key}
        self.path = [key for key in view.path if key in self.nodes]
        self._ahead = set(view.nodes[view.path[-1]].next if view.path else view.ways)  # All that can still be reached
        for key, node in self.nodes.items():
            if key in self._ahead:
                self._ahead.update(node.next)
        self._first, self._last = (pick(node.step for node in self.nodes.values()) for pick in (min, max))

    def is_ahead(self, key: str) -> bool:
        """Return whether some road still leads to the node."""
        return key in self._ahead

    def _foot(self, room: Rect, node: NodeView | None) -> Point:
        """Return the middle of a node's base, or with None the point at which the world is entered."""
        lane = node.lane if node and not node.is_boss else (LANES - 1) / 2
        across = (node.step - self._first + 1) / (self._last - self._first + 1) if node else 0
        down = _FIRST_LANE + (_LAST_LANE - _FIRST_LANE) * lane / (LANES - 1)
        return room.x + 64 + (room.width - 184) * across, room.y + room.height * down

    def draw(self, ui: Ui, room: Rect, chosen: str, pick: Callable[[str], object], clock: float) -> None:
        """Draw the scenery, the roads, the king, and each node as a button that calls `pick` with its key."""
        draw_scenery(ui, self._view, room)
        starts = [key for key, node in self.nodes.items() if node.step == self._first]
        roads = [("", key) for key in starts] + [(key, end) for key, node in self.nodes.items() for end in node.next]
        for start, end in roads:
            if end in self.nodes:
                self._draw_road(ui, room, start, end, chosen)
        ui.picture(f"map-base-{world_theme(self._view)}", Rect.around(self._foot(room, None), 1.2 * _NODE, 0.6 * _NODE))
        for key, node in self.nodes.items():
            self._draw_node(ui, self._foot(room, node), node, key == chosen, partial(pick, key), clock)
        self._draw_king(ui, room)

    def _draw_road(self, ui: Ui, room: Rect, start: str, end: str, chosen: str) -> None:
        """Draw a dotted road: gold if it was taken or is chosen, and faint if it can no longer be taken."""
        walked, here = ["", *self.path], self.path[-1] if self.path else ""
        is_gold = (start in walked and end in walked) or (start == here and end == chosen)
        is_open = start == here or start in self._ahead
        feet = self._foot(room, self.nodes.get(start)), self._foot(room, self.nodes[end])
        dots = round(math.dist(*feet) / _DOT_GAP)
        for dot in range(1, dots):
            spot = map_art.point_on_trail(*feet, dot / dots)
            if is_gold or is_open:
                ui.disc(spot, 11 if is_gold else 8, palette.INK, 0.8 if is_gold or start == here else 0.35)
                ui.disc(spot, 7 if is_gold else 5, palette.GOLD if is_gold else palette.PAPER)
            else:
                ui.disc(spot, 5, palette.INK, 0.2)

    def _draw_node(
        self, ui: Ui, foot: Point, node: NodeView, is_chosen: bool, pick: Callable[[], object], clock: float
    ) -> None:
        """Draw a node: its base, its strongest enemy or its boss, its title and its kinds of reward."""
        (x, y), size = foot, _BOSS if node.is_boss else _NODE
        rect = Rect(x - 0.8 * size, y - 0.85 * size, 1.6 * size, 0.85 * size + 46)
        ui.buttons.append((rect, Button(node_label(node), pick)))
        is_done = any(battle.node == node.key for battle in self._view.battles)
        is_live = node.key in self._ahead or (node.key in self.path and not is_done)
        if is_chosen or node.key in self._view.ways:
            ui.picture("glow", Rect.around((x, y - 0.25 * size), 2 * size), palette.YELLOW, 0.8 if is_chosen else 0.3)
        base = Rect.around(foot, 1.4 * size, 0.7 * size)
        ui.picture(f"map-base-{world_theme(self._view)}", base, alpha=1 if is_live or is_done else 0.45)
        if node.is_boss or not is_done:
            name, hue = self._sprite(node, is_done)
            side, bob = 0.9 * size, 2.5 * math.sin(3 * clock) if is_chosen and is_live else 0
            figure = Rect(x - side / 2, y - side + 0.06 * size + bob, side, side)
            tint, alpha = (palette.WHITE, 1.0) if is_live or is_done else (_SHADOW, 0.5)
            ui.put(ui.art(name, side, side, hue), figure, tint, alpha)
        elif node.key != self.path[-1]:
            ui.picture("icon-flag", Rect(x - 9, y - 32, 36, 36), palette.GOLD)
        is_lit = rect.contains(ui.pointer) or ui.focus == node_label(node)
        if is_live or is_lit or is_chosen:
            self._draw_plate(ui, (x, y + 0.25 * size + 15), node, is_chosen, is_lit)
        if is_live and not node.is_boss:
            for place, kind in enumerate(dict.fromkeys(node.rewards)):
                spot = x + 0.62 * size + 21 * place, y - 8
                ui.disc(spot, 30, palette.INK)
                ui.disc(spot, 26, palette.LIT)
                ui.picture(REWARD_SPRITES[kind], Rect.around(spot, 22))

    def _sprite(self, node: NodeView, is_done: bool) -> tuple[str, int]:
        """Return the picture and hue of a node's boss, or of the enemy with the most HP."""
        if node.is_boss:
            return boss_sprite(node, "beaten" if is_done else ""), 0
        types = self._scenario.cast.enemies
        kind, _ = max(node.enemies, key=lambda entry: (types[entry[0]].hp, entry[1]))
        return assets.enemy_sprite(kind, types[kind].look)

    def _draw_plate(self, ui: Ui, centre: Point, node: NodeView, is_chosen: bool, is_lit: bool) -> None:
        """Draw a node's title, with a skull for each degree of its danger."""
        danger = danger_of(self._scenario, node)
        skulls = 0 if node.is_boss else danger + 1
        width = min(130, ui.measure(node.title, 14, "SemiBold"))
        plate = Rect.around(centre, width + 22 + 13 * skulls + (4 if skulls else 0), 24)
        if is_lit or is_chosen:
            ui.box(plate.inset(-3), palette.GOLD if is_chosen else palette.WHITE, radius=15)
        ui.box(plate, palette.NIGHT, radius=12)
        ink = palette.PAPER if node.key in self._view.ways or is_chosen or node.is_boss else palette.MUTED
        ui.text(node.title, (plate.x + 11, centre[1]), 14, ink, "SemiBold", room=width + 1)
        for skull in range(skulls):
            ui.picture(
                "icon-skull", Rect(plate.x + 16 + width + 13 * skull, centre[1] - 6, 12, 12), DANGER_COLOURS[danger]
            )

    def _draw_king(self, ui: Ui, room: Rect) -> None:
        """Draw the player's king on the node that he has won last, or beside the one that is being fought for."""
        here = self.nodes[self.path[-1]] if self.path else None
        (x, y), side = self._foot(room, here), 64
        if here and (here.is_boss or len(self._view.path) > len(self._view.battles)):
            x -= 0.85 * (_BOSS if here.is_boss else _NODE)
        ui.put(ui.art("king", side, side), Rect(x - side / 2, y - side + 6, side, side))
