"""On the board: the card that announces a capture's duel, and asks whether to fight it."""

from rogueboard.renderers import palette, pictures
from rogueboard.renderers.window.arena.actor import COLOURS
from rogueboard.renderers.window.arena.contest import CURTAIN, Contest, draw_curtain
from rogueboard.renderers.window.board import BoardView
from rogueboard.renderers.window.rects import Rect
from rogueboard.renderers.window.screen import Host
from rogueboard.renderers.window.widgets import Button, Deed, Ui
from rogueboard.scenarios.game import Game
from rogueboard.scenarios.notation import AUTO
from rogueboard.scenarios.playable import HUMAN
from rogueboard.scenarios.scene import Unit
from rogueboard.systems.board.geometry import tile_xy

_SIZE = 500, 244
_PATIENCE = 2.5  # Seconds that a duel between bots waits to be watched


class Challenge:
    """It lasts for one duel."""

    def __init__(self, host: Host, game: Game, view: BoardView, settle: Deed) -> None:
        question, duel = view.scene.status.question, game.duel
        assert question and question.target and duel
        self.host, self.view, self.duel, self._settle = host, view, duel, settle
        self.attacker, self.defender = (view.scene.occupants[tile_xy(t)] for t in (question.tile, question.target))
        self.odds, self._played = game.odds(AUTO) or 0.0, HUMAN in duel.seats.values()
        self._waited = 0.0
        self._closing: float | None = None  # Seconds since the curtain began to close

    @property
    def stake(self) -> str:
        attacker, defender = self.attacker, self.defender
        return f"{attacker.side.title()}'s {attacker.kind} attacks the {defender.kind} on {defender.tile}"

    @property
    def closing(self) -> bool:
        return self._closing is not None

    def update(self, seconds: float) -> None:
        self._waited += seconds
        if self._closing is None:
            if self.duel.outcome or (not self._played and self._waited > _PATIENCE):
                self._settle()
        elif self._closing < CURTAIN:
            self._closing += seconds
        else:
            self.host.visit(Contest(self.host, self.duel, self.stake, self._settle))
            self._closing = None

    def _enter(self) -> None:
        self._closing = 0.0
        self.host.speaker.play("swing")

    def draw(self, ui: Ui) -> None:
        camera = self.view.camera
        tiles = [camera.rect(unit.x, unit.y) for unit in (self.attacker, self.defender)]
        for tile in tiles:
            ui.frame(tile, palette.RED, 4)
        if self._closing is not None:
            ui.shut_out(0)
            draw_curtain(ui, self._closing / CURTAIN)
            return
        port = camera.port
        above, below = min(tile.y for tile in tiles) - port.y, port.bottom - max(tile.bottom for tile in tiles)
        top = port.y + 8 if above > below else port.bottom - _SIZE[1] - 8  # Away from the two pieces
        room = ui.card(Rect(port.centre[0] - _SIZE[0] / 2, top, *_SIZE), palette.RED).inset(-6)
        ui.text(self.stake, (room.centre[0], room.y + 10), 21, weight="Bold", align=0.5, room=room.width)
        bar = Rect(room.x + 104, room.y + 88, room.width - 208, 12)
        self._corner(ui, self.attacker, self.odds, bar, 0)
        self._corner(ui, self.defender, 1 - self.odds, bar, 1)
        ui.text("Odds when bots fight it", (bar.centre[0], bar.bottom + 16), 14, palette.MUTED, align=0.5)
        skip = Button("Auto-resolve" if self._played else "Skip", self._settle, "dice", "X")
        enter = Button("Fight" if self._played else "Watch", self._enter, "duel", primary=True)
        ui.row(Rect(room.x, room.bottom - 50, room.width, 50), [skip, enter])

    def _corner(self, ui: Ui, unit: Unit, odds: float, bar: Rect, right: int) -> None:
        edge, colour = bar.right if right else bar.x, COLOURS.get(unit.side, palette.GOLD)
        face = Rect.around((edge + (56 if right else -56), bar.y - 4), 92)
        ui.box(face, (138, 122, 160))
        ui.picture(pictures.piece_picture(unit.kind, unit.side), face)
        ui.fill(Rect(edge - right * odds * bar.width, bar.y, odds * bar.width, bar.height), colour)
        ui.text(f"{odds:.0%}", (edge, bar.y - 24), 30, colour, "Black", right)
