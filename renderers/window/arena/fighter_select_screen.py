"""The screen on which two fighters and an opponent are chosen."""

from collections.abc import Set
from functools import partial

from rogueboard.renderers import palette
from rogueboard.renderers.launch_request import LaunchRequest
from rogueboard.renderers.window.arena import move_list
from rogueboard.renderers.window.arena.backdrop import draw_world
from rogueboard.renderers.window.arena.hud_text import draw_outlined_text
from rogueboard.renderers.window.arena.rig.costumes import costume
from rogueboard.renderers.window.arena.rig.fighter_animator import SIDE_COLOURS
from rogueboard.renderers.window.arena.rig.poses import READY, add_breathing
from rogueboard.renderers.window.arena.rig.skeleton import Skeleton
from rogueboard.renderers.window.arena.scenery import World
from rogueboard.renderers.window.arena.viewport import Viewport
from rogueboard.renderers.window.drawing.rects import Rect
from rogueboard.renderers.window.drawing.widgets import Button, Ui
from rogueboard.renderers.window.screen import Screen, ScreenHost
from rogueboard.scenarios.arena.duel import Duel
from rogueboard.scenarios.arena.view import FighterInfo

_OPPONENTS = {"Novice": "novice", "Average": "average", "Expert": "expert", "A friend": "human"}
_STATS = {
    "health": "The damage that it can take before it falls.",
    "attack": "The damage of its blows, before the foe's defense.",
    "defense": "It softens every blow that lands.",
    "stamina": "What dodges, shots and specials spend.",
}
_CARD_WIDTH, _MAX_IN_A_ROW = 400, 8


class FighterSelectScreen(Screen):
    """Lets the player choose each side's piece and who plays Black, then starts the duel."""

    animates_when_idle = fights = True
    music = "menu"

    def __init__(self, host: ScreenHost, duel: Duel, seed: int | None) -> None:
        super().__init__(host)
        frame = duel.frame()
        self.duel, self.seed = duel, seed
        self.source = duel.scenario.source
        self.ring = frame.ring
        self.opponent = duel.seats["black"]
        self.pieces = {fighter.side: fighter.kind for fighter in frame.fighters}
        self._clock = 0.0

    def update(self, seconds: float, keys: Set[str]) -> bool:
        if not self.host.profile.reduced_motion:
            self._clock += seconds * self.host.profile.animation_speed
        return False

    def key(self, name: str, command: bool) -> None:
        """Cycle White's piece with A and D, and Black's with Left and Right. Escape goes to the menu."""
        steps = {"A": ("white", -1), "D": ("white", 1), "LEFT": ("black", -1), "RIGHT": ("black", 1)}
        if name == "ESCAPE":
            self.host.open(LaunchRequest())
        elif name in steps:
            side, step = steps[name]
            pieces = list(self.ring.kits)
            self._choose(side, pieces[(pieces.index(self.pieces[side]) + step) % len(pieces)])

    def _choose(self, side: str, piece: str) -> None:
        """Set the piece that a side fights as."""
        self.pieces[side] = piece

    def _choose_opponent(self, opponent: str) -> None:
        self.opponent = opponent

    def _start_duel(self) -> None:
        """Launch a duel between the chosen fighters, against the chosen opponent."""
        settings = {f"duel.{side}": piece for side, piece in self.pieces.items()} | {"players.black": self.opponent}
        self.host.open(LaunchRequest(scenario=self.duel.scenario, settings=settings, seed=self.seed))

    def draw(self, ui: Ui) -> None:
        page, viewport = Rect.around(ui.whole.centre, 1130, 720), Viewport.fitted(ui, self.ring)
        draw_world(viewport, World.of(self.ring.staging), self.ring)
        draw_outlined_text(ui, "Choose your fighters", (page.centre[0], page.y + 22), 36, palette.PAPER)
        draw_outlined_text(ui, "VS", viewport.point(self.ring.width / 2, 300), 64, palette.GOLD)
        for side, facing in ("white", 1), ("black", -1):
            kit = self.ring.kits[self.pieces[side]]
            self._draw_card(
                ui, Rect(page.x if facing > 0 else page.right - _CARD_WIDTH, page.y + 62, _CARD_WIDTH, 368), side
            )
            dressed = costume(kit.body, side, kit.look)
            pose = add_breathing(READY._replace(blade=READY.blade + dressed.outfit.rest), self._clock + facing)
            preview = Viewport(ui, viewport.point(self.ring.width / 2 - facing * 150, -8), 1.55 * viewport.zoom)
            Skeleton(dressed, pose, (0, 0), facing, wind=10).draw(preview)
        footer = Rect(page.x, page.bottom - 52, page.width, 50)
        ui.button(footer._replace(width=170), Button("Menu", partial(self.host.open, LaunchRequest()), "menu"))
        if not self.ring.training:
            ui.text("Black is played by", (footer.x + 340, footer.centre[1]), 16, palette.MUTED, "SemiBold", 1)
            places = Rect(footer.x + 354, footer.y, 500, footer.height).columns(len(_OPPONENTS), 8)
            for rect, (label, bot) in zip(places, _OPPONENTS.items(), strict=True):
                chosen = bot == self.opponent
                ui.button_background(
                    rect,
                    Button(label, partial(self._choose_opponent, bot)),
                    palette.PAPER if chosen else palette.RAISED,
                )
                ui.text(label, rect.centre, 17, palette.INK if chosen else palette.PAPER, "SemiBold", 0.5)
        go = Button("Train" if self.ring.training else "Fight", self._start_duel, "duel", primary=True)
        ui.button(Rect(footer.right - 200, footer.y, 200, footer.height), go)

    def _draw_card(self, ui: Ui, rect: Rect, side: str) -> None:
        """Draw one side's card: the piece buttons, then the chosen piece's stats and moves."""
        kits, colour = self.ring.kits, SIDE_COLOURS[side]
        area, kit = ui.card(rect, colour).inset(-8), kits[self.pieces[side]]
        rows = 1 if len(kits) <= _MAX_IN_A_ROW else 2
        across = -(-len(kits) // rows)
        for number, (piece, other) in enumerate(kits.items()):
            row, column = divmod(number, across)
            place = Rect(area.x, area.y + row * 31, area.width, 58 if rows == 1 else 28).columns(across, 6 / rows)[
                column
            ]
            choose = Button(f"{side.title()} {piece}", partial(self._choose, side, piece), tip=piece.title())
            ui.button_background(place, choose, palette.GOLD if piece == kit.key else palette.STONE)
            share = min(1, place.height / 58, place.width / 54)
            head = Viewport(ui, (place.centre[0], place.bottom - 10 * share), 0.82 * share)
            head.put(costume(other.body, side, other.look).portrait, (0, 0))
        width = ui.text(kit.key.title(), (area.x, area.y + 86), 28, weight="Black", room=0.6 * area.width)
        ui.text(kit.role, (area.x + width + 12, area.y + 89), 16, palette.GOLD, "SemiBold")
        for row, (stat, meaning) in enumerate(_STATS.items()):
            y, highest = area.y + 122 + 22 * row, max(getattr(known, stat) for known in kits.values())
            ui.tip(Rect(area.x, y - 11, area.width, 22), meaning, stat.title())
            ui.text(stat.title(), (area.x, y), 15, palette.MUTED, "SemiBold")
            ui.bar(Rect(area.x + 76, y - 4, area.width - 120, 9), getattr(kit, stat) / max(1, highest))
            ui.text(str(getattr(kit, stat)), (area.right, y), 15, weight="Bold", align=1)
        ui.text(
            "A and D" if side == "white" else "Left and Right", (area.right, area.y + 89), 12, palette.MUTED, align=1
        )
        self._draw_moves(ui, area._replace(y=area.y + 206), kit)

    def _draw_moves(self, ui: Ui, area: Rect, kit: FighterInfo) -> None:
        """List the fighter's first four moves, leaving out the roll."""
        own = [e for e in move_list.entries(self.ring, kit.key) if e.move and e.move.kind != "roll"]
        for row, entry in enumerate(own[:4]):
            y, left = area.y + 14 + 32 * row, area.x + 104
            ui.text(entry.title, (area.x, y), 15, weight="Bold", room=100)
            lines = min(2, len(ui.wrap(entry.note, 13, area.right - left)))
            ui.paragraph(entry.note, Rect(left, y - 8.5 * lines, area.right - left, 36), 13, palette.MUTED)
